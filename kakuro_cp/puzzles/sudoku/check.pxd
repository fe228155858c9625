cimport cython

cdef dict _DIGITS

@cython.locals(row=Py_ssize_t, col=Py_ssize_t)
cpdef list cell_violations(grid, solution, symbol)

@cython.locals(entries=list, digits=list, places=list)
cpdef list repeats(grid, symbol, regions=*)

@cython.locals(is_used=bint[26], place=Py_ssize_t, digit=int)
cdef bint _all_differ(list digits, list places) except -1
