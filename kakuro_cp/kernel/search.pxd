import cython

from kakuro_cp.kernel.propagators cimport Propagator

cdef int FAILED, PAUSED, SOLVED, EXHAUSTED, OUT_OF_NODES, NO_CONSTRAINT, _HORIZON
cdef const unsigned char[::1] SIZES, HIGHEST

cdef int value_of(int mask) except -1


@cython.final
cdef class Kernel(Propagator):
    cdef readonly long long nodes, conflicts, solutions
    cdef long long nodes_since_solution
    cdef int answers, depth, frontier
    cdef int[::1] order, preferred, guessed, tried, marks, frontiers
    cdef long long[::1] weights

    @cython.locals(variable=int)
    cpdef prefer(self, masks)
    @cython.locals(variable=int)
    cpdef begin_search(self)
    @cython.locals(outcome=int, place=int)
    cpdef int search(self, long long steps, long long nodes, long long solutions) except -1
    @cython.locals(variable=int)
    cpdef list values(self)

    @cython.locals(
        domain=int, end=int, best=int, best_size=int, best_weight=cython.longlong, place=int,
        variable=int, size=int,
    )
    cdef int best_open_place(self) except -2
    @cython.locals(variable=int, choices=int)
    cdef guess(self, int place)
    cdef refute_last_guess(self)
    @cython.locals(at=int)
    cdef bump_weights(self)
