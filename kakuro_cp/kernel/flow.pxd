import cython

from kakuro_cp.kernel.propagators cimport Propagator

cdef int ANY_VALUE, FAILED, FIXPOINT, LARGEST_VALUE, PAUSED, NO_CONSTRAINT, SUM
cdef int _FIRST_LEVEL, _FIRST_CAP, _CAP_GROWTH, _UNBOUNDED, _AUGMENTED, _CAPPED, _CUT

@cython.locals(total=int)
cdef int _sum_of_first(int count, int digits, int digit, int step) noexcept
cdef bint _can_move(int level, int step, int domain) noexcept
cdef int _clamped(int level, int domain) noexcept


@cython.final
cdef class Flow:
    cdef int head, tail, seen_events, reach, unclued_runs
    cdef long long stamp
    cdef int[::1] runs, ends, distinct, unclued, levels, loads, low, high, basis
    cdef int[::1] queue, caps, reached, via, step
    cdef long long[::1] stamps

    @cython.locals(cell=int, at=int, run=int, distinct=int)
    cdef int start(self, Propagator store) except -1
    @cython.locals(at=int, cell=int, run=int, cap=int, outcome=int)
    cdef int balance(self, Propagator store) except -1
    @cython.locals(placed=int, count=int, digits=int, at=int, domain=int)
    cdef int bound(self, Propagator store, int run) except -1
    cdef int need(self, int run) except -2
    @cython.locals(done=int, run=int, step=int, at=int, cell=int, other=int, load=int)
    cdef int augment(self, Propagator store, int root, int cap) except -1
    cdef int visit(self, int run, int cell, int step) except -1
    cdef int move_along_path(self, int cell, int run) except -1
    cdef int crossing(self, int cell, int run) except -1
    cdef bint leaves_the_cut(self, int cell, int run) except -1
    cdef int shift(self, int cell, int change) except -1
    cdef int set_level(self, int cell, int level) except -1
    cdef int enqueue(self, int run, int cap) except -1
    @cython.locals(near=int)
    cdef int nearest(self, int cell, int choices) except -1
