import cython

cdef int TABLE, SUM, CLAUSE, COUNT, LINEAR, COMBINATION_RULE, NO_CONSTRAINT, ANY_VALUE
cdef object _FARTHEST
cdef dict NATIVE

cdef object _clamped(number)
@cython.locals(filled=cython.int[::1], at=Py_ssize_t)
cdef int[::1] _as_array(numbers)


cdef class Store:
    cdef readonly int variables, constraints, trail_size, current
    cdef readonly bint failed
    cdef int all_values, longest_row, head, tail, deferrals
    cdef int[::1] initial, domains, kinds, first, members, rows, watched, watchers, rule, alike
    cdef int[::1] trail_variable, trail_domain, trail_reason
    cdef int[::1] queue, is_queued, deferred, is_deferred, is_off
    cdef long long[::1] low, high, operands
    cdef dict rings
    cdef public bint tracing
    cdef readonly long long traces
    cdef long long[::1] used, read

    @cython.locals(index=int, kind=int, members=list, operands=list)
    cdef _load(self, constraints)
    @cython.locals(slots=int, members=int, at=int, slot=int, constraint=int, variable=int)
    cdef _index_watchers(self)
    @cython.locals(index=int, member=int, has_rules=bint)
    cdef _join_rules(self, model)
    cdef list _ring_of(self, int constraint)
    @cython.locals(member=int)
    cdef _link(self, list ring)

    @cython.locals(variable=int, constraint=int, empty=bint, masks=list)
    cpdef start(self, domains=*, off=*)
    cpdef wake(self, int constraint)
    cpdef sleep(self, int constraint)
    cpdef set_total(self, int constraint, long long total)
    cpdef restrict(self, int variable, int mask)
    cpdef undo(self, int trail_size)
    @cython.locals(variable=int)
    cpdef list candidates(self)

    @cython.final
    @cython.locals(at=int)
    cdef trace(self)
    @cython.final
    @cython.locals(at=int, other=int)
    cdef rely_on(self, int constraint)
    cdef int valid(self, int index, int count) except -1
    @cython.locals(before=int, at=int)
    cdef bint narrow(self, int variable, int mask) except -1
    @cython.final
    cdef record(self, int slot, int domain)
    @cython.final
    cdef enqueue(self, int constraint)
    @cython.locals(constraint=int)
    cdef int dequeue(self) except -1
    cdef clear_queue(self)
