cimport cython

cdef dict _DIGITS

@cython.locals(row=Py_ssize_t, col=Py_ssize_t)
cpdef list cell_violations(grid, solution, symbol)

@cython.locals(size=int, digits=list, places=list, place=Py_ssize_t, digit=int, times=int[26])
cpdef list repeats(grid, symbol, regions=*)
