import cython

from kakuro_cp.kernel.store cimport Store

cdef int _UNREACHED, _REACHED, _LIVE


@cython.final
cdef class Automaton:
    cdef int states, length
    cdef int[::1] variables, first, targets, masks, accepting, marks

    @cython.locals(last=int, state=int, position=int, variable=int)
    cdef bint propagate(self, Store store) except -1
    @cython.locals(node=int, position=int, here=int, domain=int, state=int, move=int)
    cdef reach_forwards(self, Store store)
    @cython.locals(here=int, values=int, state=int, move=int, target=int)
    cdef int live_values(self, int position, int domain) except -1
