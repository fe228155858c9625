import cython

ctypedef long long number


@cython.final
cdef class TrySearch:
    cdef number length, starts, crowd, random, steps, free_count
    cdef number[::1] marks, by_mark, tries, held, changed_at
    cdef number[::1] catches, catchers, weights, free, place

    @cython.locals(second=number)
    cpdef list shorten(self, number steps)
    @cython.locals(
        target=number, best=number, best_gain=number, second=number, row=number, gain=number,
        index=number, is_older=bint,
    )
    cdef step(self)
    @cython.locals(first=number, at=number, start=number, last=number)
    cdef make(self, number second)
    @cython.locals(first=number, at=number, start=number)
    cdef withdraw(self, number second)
