cimport cython

cdef dict _DIGITS
cdef tuple _EDGE

@cython.locals(row=Py_ssize_t, col=Py_ssize_t, squares=tuple, digits=tuple, wanted=object)
cpdef list cell_violations(grid, solution)

# A named tuple is indexed faster by a Python int than by a C one.
@cython.locals(squares=tuple, digits=tuple, ahead=object, behind=object, line=Py_ssize_t,
               start=Py_ssize_t, end=Py_ssize_t, near=long, far=long, is_correct=bint)
cpdef list run_violations(grid, solution, bint unique_combinations, bint free_lines)

@cython.locals(is_used=bint[10], total=long, place=Py_ssize_t, digit=int)
cdef bint _is_correct(tuple digits, Py_ssize_t start, Py_ssize_t end, long near, long far) except -1
