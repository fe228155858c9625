cimport cython

ctypedef unsigned int uint

cdef uint BAND, COLUMN, DE_BRUIJN
cdef unsigned char[512] SIZE, BOXES
cdef uint[512] VIABLE_CELLS, FORCED_CELLS, LONE_COLUMNS, CLAIMED_CELLS
cdef uint[27] PEERS, BIT, BAND_OF, ABOVE, BELOW
cdef unsigned char[32] SHIFT

cdef uint lowest(uint mask) noexcept nogil
cdef uint size(uint cells) noexcept nogil
cdef uint columns_of(uint cells) noexcept nogil
cdef uint segments_of(uint cells) noexcept nogil


@cython.final
cdef class BandSolver:
    cdef uint[27] places, filtered
    cdef uint[3] open, pairs, triples
    cdef uint[::1] saved
    cdef uint stale
    cdef Py_ssize_t depth
    cdef long long patience, guesses
    cdef readonly bint gave_up

    @cython.locals(layer=uint, cell=uint, domain=uint, band=size_t)
    cpdef start(self, domains)

    @cython.locals(digits=list, layer=size_t, cells=uint, _=int)
    cpdef list next_solution(self)

    @cython.locals(last_guess=cython.longlong)
    cdef bint _search(self) noexcept nogil

    cdef inline bint _propagate(self) noexcept nogil

    @cython.locals(stale=uint, layer=size_t)
    cdef inline bint _filter_layers(self) noexcept nogil

    @cython.locals(segments=uint, cells=uint, lone=uint, placed=uint, band=size_t, digit=size_t)
    cdef inline bint _filter(self, size_t layer) noexcept nogil

    @cython.locals(struck=uint)
    cdef inline uint _strike(self, size_t layer, uint cells) noexcept nogil

    @cython.locals(
        band=size_t, digit=size_t, layer=size_t, once=uint, twice=uint, thrice=uint, more=uint,
        cells=uint, singles=uint,
    )
    cdef inline bint _place_naked_singles(self) noexcept nogil

    @cython.locals(digit=size_t, top=uint, middle=uint, bottom=uint)
    cdef inline void _claim_columns(self) noexcept nogil

    @cython.locals(choice=uint, cell=uint, layer=size_t, frame=size_t, index=size_t)
    cdef inline void _guess(self) noexcept nogil

    @cython.locals(frame=size_t, index=size_t)
    cdef inline bint _backtrack(self) noexcept nogil

    @cython.locals(
        any_pair=uint, any_triple=uint, best=uint, best_score=uint, band=uint, cells=uint,
        cell=uint, column=uint, score=uint,
    )
    cdef inline uint _best_cell(self) noexcept nogil
