cimport cython

cdef extern from *:
    """
    #if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)
    #define HAS __builtin_cpu_supports
    #else
    #define HAS(feature) 0
    #endif
    /* These match the flags in setup.py. */
    #define HAS_AVX2 (HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("popcnt"))
    #define HAS_AVX512 (HAS_AVX2 && HAS("avx512f") && HAS("avx512vl") && HAS("avx512bw"))
    """
    const bint HAS_AVX2, HAS_AVX512

cdef enum:
    LANES = 32

ctypedef unsigned int uint
ctypedef uint[LANES] by_lane
ctypedef uint[10] saved_band
ctypedef by_lane *by_band
ctypedef saved_band *saved_bands

cdef uint ROW, COLUMN, BAND, GUARDS, BOX, SEGMENTS
cdef uint[30] PEERS, COLUMNS
cdef Py_ssize_t IDLE
cdef unsigned char _UNDECIDED

cdef uint size(uint cells) noexcept nogil
cdef uint lowest(uint cells) noexcept nogil
cdef uint rows_under(uint guards) noexcept nogil
@cython.locals(all_but_first=uint)
cdef uint alone_in_row(uint cells) noexcept nogil
@cython.locals(negated=uint)
cdef uint narrowed_to(uint singles, uint cells) noexcept nogil
cdef uint segments_of(uint cells) noexcept nogil
cdef uint in_segments(uint segments) noexcept nogil
cdef uint columns_of(uint cells) noexcept nogil
cdef uint in_columns(uint columns) noexcept nogil
cdef uint next_row(uint word) noexcept nogil
cdef uint next_box(uint word) noexcept nogil
cdef uint next_column(uint word) noexcept nogil
cdef uint permanents(uint matrices, uint turned) noexcept nogil


@cython.final
cdef class LaneSolver:
    cdef by_lane[3][9] places, own
    cdef by_lane[3] taken, open, singles, pairs, triples
    cdef by_lane faults, news, depth, guesses, stopped
    cdef Py_ssize_t[LANES] grid
    cdef saved_band[81][LANES][3] saved
    cdef uint[3][16] holding
    cdef Py_ssize_t total, loaded, finished
    cdef uint patience
    cdef const unsigned char[::1] grids
    cdef unsigned char[::1] solutions, counts

    @cython.locals(index=size_t)
    cpdef bint advance(self, size_t rounds) except -1

    @cython.locals(lane=int, digit=size_t, band=size_t)
    cdef void _round(self) noexcept nogil

    @cython.locals(lane=int, top=uint, middle=uint, bottom=uint, segments=uint, columns=uint)
    cdef void _filter(self, size_t digit) noexcept nogil

    @cython.locals(cells=uint)
    cdef inline uint _places_left(self, size_t band, size_t digit, size_t lane) noexcept nogil

    @cython.locals(alone=uint)
    cdef inline void _keep(self, size_t band, size_t digit, size_t lane, uint cells) noexcept nogil

    @cython.locals(
        lane=int, digit=size_t, open_cells=uint, before=uint, cells=uint, struck=uint,
        once=uint, twice=uint, thrice=uint, more=uint,
    )
    cdef void _count_candidates(self, size_t band) noexcept nogil

    @cython.locals(count=size_t, lane=int, has_stopped=uint)
    cdef size_t _list_stopped(self) noexcept nogil

    @cython.locals(grid=Py_ssize_t, goes_on=bint)
    cdef void _serve(self, size_t lane) noexcept nogil

    @cython.locals(band=size_t, digit=size_t, row=size_t, col=size_t, blanks=uint)
    cdef void _load_next(self, size_t lane) noexcept nogil

    @cython.locals(start=size_t, band=size_t, digit=size_t, row=size_t, col=size_t, cells=uint)
    cdef void _write(self, size_t lane) noexcept nogil

    @cython.locals(
        saved=saved_bands, band=size_t, digit=size_t, choice=uint, cell=uint,
        candidates=uint, first=size_t,
    )
    cdef void _guess(self, size_t lane) noexcept nogil

    @cython.locals(saved=saved_bands, band=size_t, digit=size_t)
    cdef bint _backtrack(self, size_t lane) noexcept nogil

    @cython.locals(
        choices=by_band, best=uint, band=size_t, cells=uint, cell=uint, seen=uint
    )
    cdef uint _best_cell(self, size_t lane) noexcept nogil
