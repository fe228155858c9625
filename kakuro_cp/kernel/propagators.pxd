import cython

from kakuro_cp.kernel.automata cimport Automaton
from kakuro_cp.kernel.connectivity cimport Graph
from kakuro_cp.kernel.store cimport Store

cdef int ALL_DIFFERENT, TABLE, SUM, CLAUSE, COUNT, LINEAR, REGULAR, CONNECTED
cdef int FAILED, FIXPOINT, NOT_AT_FIXPOINT, PAUSED, EASY, FULL
cdef int ANY_VALUE, NO_CONSTRAINT, LONGEST_SUM, TOTALS, _FEW_CELLS
cdef const unsigned char[::1] SIZES, HIGHEST

cdef int size_of(int mask) except -1
cdef int highest(int mask) except -1
cdef int lowest(int mask) except -1
@cython.locals(least=cython.longlong, most=cython.longlong)
cdef int within(int domain, long long down, long long up) except -1


cdef class Propagator(Store):
    cdef public int strength
    cdef int digits, unmatched, unvisited
    cdef long long steps
    cdef int[::1] combinations, clue_starts, supported, fitting
    cdef int[16] open, options, matched, leads_to
    cdef dict graphs, automata

    cpdef int propagate(self, long long steps) except -1
    @cython.locals(candidates=int, variable=int)
    cpdef int excess_candidates(self) except? -1
    @cython.locals(exactly=bint, constraint=int, events=int, outcome=int)
    cdef int settle(self) except -1
    @cython.final
    @cython.locals(kind=int, start=int, end=int, outcome=int, automaton=Automaton, graph=Graph)
    cdef int run_propagator(self, int constraint, bint exactly) except -1
    @cython.final
    cdef defer(self, int constraint)
    @cython.final
    @cython.locals(
        certain=int, possible=int, at=int, domain=int, mask=int, low=cython.longlong,
        high=cython.longlong,
    )
    cdef int propagate_count(self, int constraint, int start, int end) except -1
    @cython.final
    @cython.locals(placed=int, once=int, twice=int, at=int, domain=int, hidden=int, kept=int, outcome=int)
    cdef int propagate_all_different(self, int start, int end) except -1
    @cython.final
    @cython.locals(only=int, at=int)
    cdef int propagate_clause(self, int start, int end) except -1
    @cython.final
    @cython.locals(length=int, outcome=int, cell=int, row=cython.longlong, at=cython.longlong)
    cdef int propagate_table(self, int constraint, int start, int end) except -1
    @cython.final
    @cython.locals(
        rise=cython.longlong, fall=cython.longlong, weight=cython.longlong, at=int, domain=int,
        widest=cython.longlong, one_end=cython.longlong, other_end=cython.longlong,
    )
    cdef int propagate_linear(self, int constraint, int start, int end) except -1
    @cython.final
    @cython.locals(
        rest=cython.longlong, count=int, placed=int, once=int, twice=int, at=int, domain=int,
        choices=int, usable=int, needed=int, choice=int, cell=int,
    )
    cdef int propagate_sum(self, int constraint, int start, int end, bint exactly) except -1
    @cython.final
    @cython.locals(clue=int, choices=int, ruled=bint, barred=int, at=int, combination=int, cell=int)
    cdef int list_fitting(self, int constraint, int count, int rest, int placed, int once) except -1
    @cython.final
    @cython.locals(cell=int, choice=int, unsupported=int)
    cdef int propagate_exactly(self, int count, int choices) except -1
    @cython.final
    @cython.locals(cell=int)
    cdef bint match_all(self, int count) except -1
    @cython.final
    @cython.locals(free=int, other=int, digit=int)
    cdef bint match(self, int cell, int count) except -1
    @cython.final
    @cython.locals(cell=int, other=int, digit=int, beyond=int, cycle=int)
    cdef int support_cycles(self, int count) except -1
    @cython.final
    @cython.locals(rise=int, fall=int, paired=int, cell=int, domain=int, other=int)
    cdef int propagate_bounds_and_pairs(self, int count, int rest) except -1
    @cython.final
    cdef bint is_ruled(self, int constraint) except -1
    @cython.final
    @cython.locals(other=int)
    cdef bint is_taken(self, int constraint, int combination) except -1
    @cython.final
    @cython.locals(clue=cython.longlong, only=int, choice=int, combination=int, at=int)
    cdef int only_fitting(self, int constraint, int start, int end, int digits) except -1
    @cython.final
    @cython.locals(digits=int, slot=int, at=int, other=int)
    cdef claim_combination(self, int constraint, int start, int end)
