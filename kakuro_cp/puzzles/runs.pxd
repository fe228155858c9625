cimport cython

cdef object _record
cdef tuple _DOMAINS, _EDGE

# A named tuple is indexed faster by a Python int than by a C one.
@cython.locals(across=bint, ahead=object, behind=object, line=tuple, index=Py_ssize_t,
               start=Py_ssize_t, end=Py_ssize_t)
cpdef list runs_along(lines, direction)
