cimport cython

cdef extern from "Python.h":
    int _set "PyObject_GenericSetAttr" (object owner, object name, object value) except -1

cdef object _record, _blank
cdef tuple _DOMAINS, _EDGE

# A named tuple is indexed faster by a Python int than by a C one.
@cython.locals(across=bint, ahead=object, behind=object, line=tuple, index=Py_ssize_t,
               start=Py_ssize_t, end=Py_ssize_t)
cpdef list runs_along(lines, direction)

@cython.locals(row=tuple)
cpdef list square_domains(grid)

@cython.locals(sums=list, numbers=tuple, direction=str, row=Py_ssize_t,
               col=Py_ssize_t, length=Py_ssize_t, first=Py_ssize_t, step=Py_ssize_t)
cpdef list distinct_sums(runs, Py_ssize_t rows, Py_ssize_t cols)
