cimport cython

cdef dict _DIGITS
cdef tuple _EDGE
cdef int _NO_DIGIT

# A named tuple is indexed faster by a Python int than by a C one.
@cython.locals(squares=tuple, digits=tuple, ahead=object, behind=object, line=Py_ssize_t,
               start=Py_ssize_t, end=Py_ssize_t, near=long, far=long, digit=int, total=long,
               seen=int, twice=int)
cdef list _doubtful_stretches(grid, solution, bint doubt_all)
