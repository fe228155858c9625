import cython

from kakuro_cp.kernel.propagators cimport Propagator

cdef int ALL_DIFFERENT, ANY_VALUE, FAILED, FULL, NOT_AT_FIXPOINT
cdef int PROPAGATED, NAKED_SINGLE, HIDDEN_SINGLE, NO_WAY, NO_VALUE, NO_PLACE


@cython.final
cdef class Prober(Propagator):
    cdef int[::1] wanted, began, left, asked
    cdef int length, wiped_out, wiped_out_of
    cdef bint explaining
    cdef list links
    cdef object dead_end

    @cython.locals(constraint=int)
    cpdef stand_at(self, domains)
    cpdef int chain_length(self, int variable, int value, int limit) except -2
    cpdef chain(self, int variable, int value, int limit)

    @cython.locals(base=int, assumed=int, broken=int)
    cdef bint probe(self, int variable, int value, int limit) except -1
    @cython.locals(constraint=int, began=int, outcome=int, event=int)
    cdef int follow(self, int limit) except -2
    @cython.locals(slot=int, end=int, began=int, event=int, asked=int)
    cdef trace_back(self, int broken, int assumed)
    @cython.locals(slot=int, left=int, constraint=int, lost=int)
    cdef explain(self, int event)
    @cython.locals(
        start=int, end=int, once=int, twice=int, at=int, required=int, missing=int, latest=int,
        variable=int, event=int, hidden=int, others=int,
    )
    cdef bint explain_clash(self, int constraint) except -1
    @cython.locals(event=int)
    cdef int last_change(self, int variable) except -2
    @cython.locals(values=int, at=int, spare=int, _=int)
    cdef int required(self, int constraint) except -1
    @cython.locals(placed=int, at=int, domain=int)
    cdef int placed_in(self, int constraint, int besides) except -1
    @cython.locals(at=int)
    cdef want(self, int constraint, int values)
    @cython.locals(at=int, domain=int)
    cdef want_holders(self, int constraint, int besides, int values)
    @cython.locals(at=int)
    cdef want_elsewhere(self, int constraint, int besides, int values)
    @cython.locals(digits=int, at=int, other=int, claim=int)
    cdef tuple want_all(self, int constraint)
    cdef tell(self, int variable, int left, int constraint, int why, tuple rivals)
    cdef end_with(self, int lack, int constraint, int subject, tuple rivals)
