import cython

from kakuro_cp.kernel.flow cimport Flow
from kakuro_cp.kernel.propagators cimport Propagator

cdef int FAILED, FIXPOINT, PAUSED, SOLVED, EXHAUSTED, OUT_OF_NODES, NO_CONSTRAINT
cdef int _HORIZON, _BUMP, _FAILURES_A_RESTART, _NO_PLACE
cdef const unsigned char[::1] SIZES, HIGHEST

cdef int value_of(int mask) except -1


@cython.final
cdef class Kernel(Propagator):
    cdef readonly long long nodes, conflicts, solutions
    cdef long long nodes_since_solution, restart_at, luby_round, luby_term
    cdef Flow flow
    cdef int answers, depth, frontier, last_conflict, saved_events, longest_trail
    cdef int[::1] first_order, order, preferred, saved, guessed, tried, marks, frontiers
    cdef long long[::1] weights
    cdef int probed, round_start
    cdef int[::1] unrefuted

    @cython.locals(variable=int)
    cpdef prefer(self, masks)
    @cython.locals(variable=int)
    cpdef begin_search(self, Flow flow=*)
    @cython.locals(outcome=int, place=int)
    cpdef int search(self, long long steps, long long nodes, long long solutions) except -1
    @cython.locals(outcome=int)
    cpdef int probe(self, long long steps) except -1
    @cython.locals(variable=int)
    cpdef list values(self)

    @cython.locals(variable=int, mark=int, untried=int, at=int)
    cdef probe_next_value(self)
    cdef int deduce(self) except -1
    cdef bint is_open(self, int variable) except -1
    @cython.locals(
        domain=int, end=int, best=int, best_size=int, best_weight=cython.longlong, place=int,
        variable=int, size=int,
    )
    cdef int best_open_place(self) except -2
    @cython.locals(variable=int, choices=int)
    cdef guess(self, int place)
    @cython.locals(place=int)
    cdef refute_last_guess(self)
    cdef backtrack(self, int depth)
    @cython.locals(at=int, variable=int)
    cdef save_values(self)
    @cython.locals(variable=int, place=int)
    cdef restart(self)
    @cython.locals(at=int)
    cdef bump_constraint(self)
    @cython.locals(place=int, run=int, at=int)
    cdef bump_cut(self, Flow flow)
