import cython

from kakuro_cp.kernel.store cimport Store

cdef int _ALWAYS, ANY_VALUE


@cython.final
cdef class Graph:
    cdef int nodes
    cdef int[::1] first, targets, variables, masks, order, low, needed, parent, next_arc, seen_parent

    @cython.locals(node=int, arc=int, arcs=int)
    cdef load_arcs(self, constraint)
    cdef load_condition(self, int index, condition)
    @cython.locals(root=int, node=int)
    cdef bint propagate(self, Store store) except -1
    @cython.locals(node=int, visits=int, arc=int, target=int)
    cdef bint search_from(self, Store store, int root) except -1
    cdef void visit(self, Store store, int node, int parent, int visits) except *
    @cython.locals(parent=int, edge=int)
    cdef bint leave(self, Store store, int node) except -1
    @cython.locals(variable=int)
    cdef bint may_hold(self, Store store, int condition) except -1
    @cython.locals(variable=int)
    cdef bint must_hold(self, Store store, int condition) except -1
    @cython.locals(variable=int)
    cdef bint require(self, Store store, int condition) except -1
