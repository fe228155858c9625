import cython


@cython.final
cdef class Minlex:
    cdef object held
    cdef const unsigned char *grids
    cdef const unsigned char *orders
    cdef int order
    cdef int[81] least
    cdef int[10] labels, labelled
    cdef int[18] twins

    @cython.locals(order=int)
    cpdef list search(self)
    @cython.locals(row=int, col=int, known=int, digit=int, later=int, rest=int, in_band=int)
    cdef void extend(self, int start, int unused, int allowed, int count) noexcept
