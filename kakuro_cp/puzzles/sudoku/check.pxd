cimport cython

cdef dict _BIT

@cython.locals(row=Py_ssize_t, col=Py_ssize_t)
cpdef list cell_violations(grid, solution, symbol)

@cython.locals(places=list, place=Py_ssize_t, bit=int, seen=int, twice=int)
cpdef list repeats(grid, symbol, regions=*)
