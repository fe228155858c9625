"""A solver for many classic Sudoku, which holds one in each lane of the processor's vectors.

A band is three rows, and a segment is the three cells that a row shares with a box. A set of cells
in a band is one word: each row has nine bits, and above them a guard bit that catches carries.
A digit takes a cell that is its only place in a row. Until then the cell is open.

A round deduces in all lanes at once. Its loops over the lanes have no branch and no table, so that
the C compiler vectorises them. Each lane that has stopped is then served by itself: it guesses,
backtracks, or loads the next grid. No lane waits for another, and no answer depends on the others.
"""

from typing import Any

try:
    import cython
except ImportError:
    from kakuro_cp.kernel import without_cython as cython

COMPILED: bool = cython.compiled

if not cython.compiled:  # Otherwise the .pxd file defines these.
    LANES = 1
    HAS_AVX2 = HAS_AVX512 = False

UNDECIDED = _UNDECIDED = 3
"""The count of a grid on which the solver gave up. Compiled, only C sees the second name."""

ROW = 0o777
COLUMN = 1 | 1 << 10 | 1 << 20
BAND = ROW * COLUMN
GUARDS = COLUMN << 9
BOX = 0o007 * COLUMN
SEGMENTS = 0o111 * COLUMN
"""The first cell of each segment."""

PEERS = [(ROW << cell // 10 * 10 | BOX << cell % 10 // 3 * 3) & BAND for cell in range(30)]
"""By a cell's bit: the cells of its row and its box."""
COLUMNS = [COLUMN << cell % 10 for cell in range(30)]

IDLE = -1


def processor_has() -> dict[str, bool]:
    """For each further build of this module, the fastest first, whether it can run here."""
    return {"avx512": HAS_AVX512, "avx2": HAS_AVX2}


def size(cells: int) -> int:
    """Compilers know this idiom, and make one instruction of it."""
    cells -= cells >> 1 & 0x55555555
    cells = (cells & 0x33333333) + (cells >> 2 & 0x33333333)
    return (((cells + (cells >> 4)) & 0x0F0F0F0F) * 0x01010101) >> 24 & 255


def lowest(cells: int) -> int:
    """The position of the lowest bit that is set."""
    return size(~cells & (cells - 1))


def rows_under(guards: int) -> int:
    return guards - (guards >> 9)


def alone_in_row(cells: int) -> int:
    all_but_first = cells & (cells - COLUMN)
    return cells & ~rows_under((all_but_first + BAND) & GUARDS)


def narrowed_to(singles: int, cells: int) -> int:
    """Of each row, the first of the cells that is among `singles`, or all if none is."""
    singles &= cells
    negated = GUARDS - singles
    return singles & negated | cells & rows_under(negated & GUARDS)


def segments_of(cells: int) -> int:
    return (cells | cells >> 1 | cells >> 2) & SEGMENTS


def in_segments(segments: int) -> int:
    return (segments & SEGMENTS) * 7


def columns_of(cells: int) -> int:
    return (cells | cells >> 10 | cells >> 20) & ROW


def in_columns(columns: int) -> int:
    return (columns & ROW) * COLUMN


def next_row(word: int) -> int:
    """Each bit gets the value of the one below it. The first row follows the last."""
    return word >> 10 | (word & ROW) << 20


def next_box(word: int) -> int:
    return word >> 3 & ~(BOX << 6) & BAND | word << 6 & BOX << 6


def next_column(word: int) -> int:
    """The same within each segment."""
    return word >> 1 & ~(SEGMENTS << 2) & BAND | word << 2 & SEGMENTS << 2


def permanents(matrices: int, turned: int) -> int:
    """For 3×3 matrices of bits, which are also given `turned` by one column, at [r][c]: whether
    the other two rows can be matched to the columns c and c + 1."""
    return next_row(matrices & next_row(turned) | turned & next_row(matrices))


def zeros(length: int, *inner: int) -> list[Any]:
    return [zeros(*inner) if inner else 0 for _ in range(length)]


class LaneSolver:
    """Solves grids of 81 bytes, each 0 to 9. One thread at a time may use it.

    `solutions` and `counts` must start as zeros. Each grid gets its first solution, if it has one,
    and a count: 0, 1, 2, or UNDECIDED if that would take more than `patience` guesses.
    """

    def __init__(
        self, grids: memoryview, solutions: memoryview, counts: memoryview, patience: int
    ) -> None:
        self.total, self.patience = len(counts), patience
        if not len(grids) == len(solutions) == 81 * self.total:
            raise ValueError("each count needs a grid and a solution of 81 bytes")
        self.grids, self.solutions, self.counts = grids, solutions, counts
        self.loaded = self.finished = 0
        if not cython.compiled:  # Otherwise these are C arrays, which start as zeros.
            # By band, digit and lane: where the digit may go, and the cells that it has taken.
            self.places, self.own = zeros(2, 3, 9, LANES)
            # By band and lane: the cells taken so far in this round.
            self.taken = zeros(3, LANES)
            # By band and lane: the open cells, and those with one, two and three candidates.
            self.open, self.singles, self.pairs, self.triples = zeros(4, 3, LANES)
            # By lane: not 0 if this round met a contradiction, or left something to deduce.
            self.faults, self.news = zeros(2, LANES)
            self.grid, self.depth, self.guesses, self.stopped = zeros(4, LANES)
            # By depth, lane and band: nine `places` and the `singles`, in case a guess fails.
            self.saved = zeros(81, LANES, 3, 10)
            # By band and digit: the cells that hold it in the grid that is being loaded.
            self.holding = zeros(3, 16)
        for lane in range(LANES):
            self._load_next(lane)

    def advance(self, rounds: int) -> bool:
        """Work for at most so many rounds. True once all the grids are finished."""
        with cython.nogil:
            while rounds and self.finished < self.total:
                rounds -= 1
                self._round()
                for index in range(self._list_stopped()):
                    self._serve(self.stopped[index])
        return self.finished == self.total

    # All the lanes at once.

    def _round(self) -> None:
        for lane in range(LANES):
            self.faults[lane] = self.news[lane] = 0
            self.taken[0][lane] = self.taken[1][lane] = self.taken[2][lane] = 0
        for digit in range(9):
            self._filter(digit)
        for band in range(3):
            self._count_candidates(band)

    def _filter(self, digit: int) -> None:
        """Keep the places with which the digit can be once in each row, box and column."""
        for lane in range(LANES):
            top = self._places_left(0, digit, lane)
            middle = self._places_left(1, digit, lane)
            bottom = self._places_left(2, digit, lane)

            # In a band, the digit's segments match the rows to the boxes.
            segments = segments_of(top) | segments_of(middle) << 1 | segments_of(bottom) << 2
            segments = next_box(permanents(segments, next_box(segments)))
            top &= in_segments(segments)
            middle &= in_segments(segments >> 1)
            bottom &= in_segments(segments >> 2)

            # In a stack of three boxes, it matches the bands to the columns.
            columns = columns_of(top) | columns_of(middle) << 10 | columns_of(bottom) << 20
            columns = next_column(permanents(columns, next_column(columns)))
            self._keep(0, digit, lane, top & in_columns(columns))
            self._keep(1, digit, lane, middle & in_columns(columns >> 10))
            self._keep(2, digit, lane, bottom & in_columns(columns >> 20))

    def _places_left(self, band: int, digit: int, lane: int) -> int:
        cells = self.places[band][digit][lane] & ~self.taken[band][lane]
        return narrowed_to(self.singles[band][lane], cells)

    def _keep(self, band: int, digit: int, lane: int, cells: int) -> None:
        self.places[band][digit][lane] = cells
        self.own[band][digit][lane] = alone = alone_in_row(cells)
        self.taken[band][lane] |= alone
        # An empty row borrows from its guard.
        self.faults[lane] |= (cells - COLUMN) & GUARDS

    def _count_candidates(self, band: int) -> None:
        """Strike each taken cell from the other digits, and sort the cells by what is left."""
        for lane in range(LANES):
            open_cells = BAND ^ self.taken[band][lane]
            once = twice = thrice = more = struck = 0
            for digit in range(9):
                before = self.places[band][digit][lane]
                cells = before & (open_cells | self.own[band][digit][lane])
                self.places[band][digit][lane] = cells
                struck |= before ^ cells
                more |= thrice & cells
                thrice |= twice & cells
                twice |= once & cells
                once |= cells
            self.open[band][lane] = open_cells
            self.singles[band][lane] = open_cells & ~twice
            self.pairs[band][lane] = twice & ~thrice
            self.triples[band][lane] = thrice & ~more
            self.faults[lane] |= BAND ^ once
            # Another round might still filter something, but an early guess is faster.
            self.news[lane] |= struck | open_cells & ~twice

    def _list_stopped(self) -> int:
        """Fill `stopped` without a branch, which the processor could not predict."""
        count = 0
        for lane in range(LANES):
            self.stopped[count] = lane
            has_stopped = (self.faults[lane] != 0) | (self.news[lane] == 0)
            count += has_stopped & (self.grid[lane] != IDLE)
        return count

    # One lane by itself.

    def _serve(self, lane: int) -> None:
        grid = self.grid[lane]
        if self.faults[lane]:
            goes_on = self._backtrack(lane)
        elif not self.open[0][lane] | self.open[1][lane] | self.open[2][lane]:
            self.counts[grid] += 1
            if self.counts[grid] == 1:
                self._write(lane)
            goes_on = self.counts[grid] == 1 and self._backtrack(lane)
        elif self.guesses[lane] < self.patience:
            self._guess(lane)
            goes_on = True
        else:
            self.counts[grid] = _UNDECIDED
            goes_on = False
        if not goes_on:
            self.finished += 1
            self._load_next(lane)

    def _load_next(self, lane: int) -> None:
        if self.loaded == self.total:
            self.grid[lane] = IDLE
            return
        for row in range(3):
            for col in range(9):
                # The bands take turns, so that one's additions need not wait for each other.
                for band in range(3):
                    digit = self.grids[81 * self.loaded + 27 * band + 9 * row + col] & 15
                    self.holding[band][digit] |= 1 << (10 * row + col)
        for band in range(3):
            blanks = self.holding[band][0]
            for digit in range(9):
                self.places[band][digit][lane] = self.holding[band][digit + 1] | blanks
            self.singles[band][lane] = BAND ^ blanks
            for digit in range(10):
                self.holding[band][digit] = 0
        self.grid[lane] = self.loaded
        self.depth[lane] = self.guesses[lane] = 0
        self.loaded += 1

    def _write(self, lane: int) -> None:
        start = 81 * self.grid[lane]
        for band in range(3):
            for digit in range(9):
                cells = self.places[band][digit][lane]
                for row in range(3):
                    col = lowest(cells >> 10 * row)
                    self.solutions[start + 27 * band + 9 * row + col] = digit + 1

    def _guess(self, lane: int) -> None:
        """Leave a cell its first candidate, and save the state in which it has the others."""
        saved = self.saved[self.depth[lane]][lane]
        for band in range(3):
            for digit in range(9):
                saved[band][digit] = self.places[band][digit][lane]
            saved[band][9] = 0
        choice = self._best_cell(lane)
        band, cell = choice >> 5, 1 << (choice & 31)
        candidates = 0
        for digit in range(9):
            candidates |= (saved[band][digit] & cell != 0) << digit
            self.places[band][digit][lane] &= ~cell
        first = lowest(candidates)
        self.places[band][first][lane] |= cell
        self.singles[band][lane] = cell
        saved[band][first] ^= cell
        saved[band][9] = cell & self.pairs[band][lane]
        self.depth[lane] += 1
        self.guesses[lane] += 1

    def _backtrack(self, lane: int) -> bool:
        if not self.depth[lane]:
            return False
        self.depth[lane] -= 1
        saved = self.saved[self.depth[lane]][lane]
        for band in range(3):
            for digit in range(9):
                self.places[band][digit][lane] = saved[band][digit]
            self.singles[band][lane] = saved[band][9]
        return True

    def _best_cell(self, lane: int) -> int:
        """The pair, or else the triple, or else the open cell, that sees the most open cells.

        It is given as 32 * band + bit.
        """
        if self.pairs[0][lane] | self.pairs[1][lane] | self.pairs[2][lane]:
            choices = self.pairs
        elif self.triples[0][lane] | self.triples[1][lane] | self.triples[2][lane]:
            choices = self.triples
        else:
            choices = self.open
        best = 0
        for band in range(3):
            cells = choices[band][lane]
            while cells:
                cell = lowest(cells)
                cells &= cells - 1
                seen = size(self.open[band][lane] & PEERS[cell])
                seen += size(self.open[(band + 1) % 3][lane] & COLUMNS[cell])
                seen += size(self.open[(band + 2) % 3][lane] & COLUMNS[cell])
                best = max(best, seen << 7 | band << 5 | cell)
        return best & 127
