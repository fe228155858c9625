"""A solver for one classic 9×9 Sudoku, which works on a third of the grid at once.

`lanes` solves many far faster, but with a single one it would take over twice as long as this.

A band is three rows, and a segment is the three cells that a row shares with a box. A layer is
one digit in one band, numbered 9 * band + digit - 1, and its places are a mask of 27 cells.
A cell is open until one digit has been placed in it, and struck from the other layers.
"""

from array import array
from collections.abc import Sequence

from kakuro_cp.kernel import band_tables

# Compiling turns these into C arrays and integers.
BAND = band_tables.BAND
COLUMN = band_tables.COLUMN
SIZE = band_tables.SIZE
BOXES = band_tables.BOXES
VIABLE_CELLS = band_tables.VIABLE_CELLS
FORCED_CELLS = band_tables.FORCED_CELLS
LONE_COLUMNS = band_tables.LONE_COLUMNS
CLAIMED_CELLS = band_tables.CLAIMED_CELLS
PEERS = band_tables.PEERS
BIT = band_tables.BIT
BAND_OF = band_tables.BAND_OF
ABOVE = band_tables.ABOVE
BELOW = band_tables.BELOW
DE_BRUIJN = band_tables.DE_BRUIJN
SHIFT = band_tables.SHIFT


def lowest(mask: int) -> int:
    """The position of the lowest bit that is set."""
    return SHIFT[((mask & (~mask + 1)) * DE_BRUIJN) >> 27 & 31]


def size(cells: int) -> int:
    return SIZE[cells & 511] + SIZE[cells >> 9 & 511] + SIZE[cells >> 18]


def columns_of(cells: int) -> int:
    return (cells | cells >> 9 | cells >> 18) & 511


def segments_of(cells: int) -> int:
    return BOXES[cells & 511] | BOXES[cells >> 9 & 511] << 3 | BOXES[cells >> 18] << 6


class BandSolver:
    """Depth-first search that gives up after `patience` guesses without a solution."""

    def __init__(self, patience: int) -> None:
        self.patience = patience
        self.places = [0] * 27
        self.filtered = [0] * 27  # The places of each layer when it was last filtered.
        self.open = [0] * 3
        self.pairs = [0] * 3  # The cells that have two candidates.
        self.triples = [0] * 3
        self.stale = 0  # The layers that have changed since they were last filtered.
        # 32 words for each of at most 81 guesses: `places` and `open` if it fails, then its layer.
        self.saved = array("I", bytes(4 * 32 * 81))
        self.depth = 0
        self.guesses = 0
        self.gave_up = False

    def start(self, domains: Sequence[int]) -> None:
        """Begin on 81 masks, in which bit v allows the digit v."""
        for layer in range(27):
            self.places[layer] = 0
        for cell in range(81):
            domain = domains[cell] & 0b11_1111_1110
            while domain:
                self.places[cell // 27 * 9 + lowest(domain) - 1] |= 1 << cell % 27
                domain &= domain - 1
        for band in range(3):
            self.open[band] = BAND
        self.depth = 0
        self.gave_up = False
        self.stale = BAND
        self._place_naked_singles()  # If this fails, the search will meet the same fault.

    def next_solution(self) -> list[int] | None:
        """None when there are no more, or if it `gave_up`."""
        if not self._search():
            return None
        digits = [0] * 81
        for layer in range(27):
            cells = self.places[layer]
            for _ in range(3):
                digits[27 * BAND_OF[layer] + lowest(cells)] = layer % 9 + 1
                cells &= cells - 1
        return digits

    def _search(self) -> bool:
        """Go on to the next solution."""
        last_guess = self.guesses + self.patience
        # With nothing stale, the state is the solution that was found last.
        while self.stale or self._backtrack():
            if not self._propagate():
                self.stale = 0
            elif not self.open[0] | self.open[1] | self.open[2]:
                return True
            elif self.guesses >= last_guess:
                self.gave_up = True
                return False
            else:
                self._guess()
        return False

    def _propagate(self) -> bool:
        """Deduce all that can be. False on a contradiction."""
        while self.stale:
            if not self._filter_layers() or not self._place_naked_singles():
                return False
            if not self.stale:
                self._claim_columns()
        return True

    def _filter_layers(self) -> bool:
        # In rounds: layers that do not wait for each other overlap in the processor.
        stale = self.stale
        while stale:
            while stale:
                if not self._filter(lowest(stale)):
                    return False
                stale &= stale - 1
            for layer in range(27):
                stale |= BIT[layer] & -(self.places[layer] != self.filtered[layer])
        self.stale = 0
        return True

    def _filter(self, layer: int) -> bool:
        """Keep the places with which the digit can have each row and each box of the band once."""
        segments = segments_of(self.places[layer])
        cells = self.places[layer] & VIABLE_CELLS[segments]
        # A box that has one column for the digit takes that column from the other bands.
        lone = LONE_COLUMNS[columns_of(cells)]
        self.places[BELOW[layer]] &= ~lone
        self.places[ABOVE[layer]] &= ~lone
        placed = cells & lone & FORCED_CELLS[segments]
        band = BAND_OF[layer]
        self.open[band] &= ~placed
        for digit in range(9):
            self.places[9 * band + digit] &= ~placed
        self.places[layer] = self.filtered[layer] = cells
        return cells != 0

    def _strike(self, layer: int, cells: int) -> int:
        """Take cells from a layer. Gives the layer's bit if it had any of them, or else 0."""
        struck = self.places[layer] & cells
        self.places[layer] ^= struck
        return (struck != 0) << layer

    def _place_naked_singles(self) -> bool:
        """Also finds the `pairs` and `triples`. False if a cell has no candidate."""
        for band in range(3):
            once = twice = thrice = more = 0
            for digit in range(9):
                cells = self.places[9 * band + digit]
                more |= thrice & cells
                thrice |= twice & cells
                twice |= once & cells
                once |= cells
            if once != BAND:
                return False
            self.pairs[band] = twice & ~thrice
            self.triples[band] = thrice & ~more
            singles = self.open[band] & ~twice
            if singles:
                for digit in range(9):
                    layer = 9 * band + digit
                    cells = self.places[layer] & singles
                    while cells:
                        self.places[layer] &= ~PEERS[lowest(cells)]
                        self.stale |= 1 << layer
                        cells &= cells - 1
        return True

    def _claim_columns(self) -> None:
        """A column that has a digit in one box only takes it from the rest of that box."""
        for digit in range(9):
            top = columns_of(self.places[digit])
            middle = columns_of(self.places[digit + 9])
            bottom = columns_of(self.places[digit + 18])
            self.stale |= (
                self._strike(digit, ~CLAIMED_CELLS[511 ^ (middle | bottom)])
                | self._strike(digit + 9, ~CLAIMED_CELLS[511 ^ (top | bottom)])
                | self._strike(digit + 18, ~CLAIMED_CELLS[511 ^ (top | middle)])
            )

    def _guess(self) -> None:
        """Place the first candidate of a cell, and save the state in which it is struck instead."""
        choice = self._best_cell()
        cell = choice % 27
        layer = choice // 27 * 9
        while not self.places[layer] >> cell & 1:
            layer += 1
        frame = 32 * self.depth
        for index in range(27):
            self.saved[frame + index] = self.places[index]
        for index in range(3):
            self.saved[frame + 27 + index] = self.open[index]
        self.saved[frame + layer] ^= 1 << cell
        self.saved[frame + 30] = layer
        self.depth += 1
        self.guesses += 1
        self.stale = self._strike(layer, PEERS[cell])

    def _backtrack(self) -> bool:
        if not self.depth:
            return False
        self.depth -= 1
        frame = 32 * self.depth
        for index in range(27):
            self.places[index] = self.filtered[index] = self.saved[frame + index]
        for index in range(3):
            self.open[index] = self.saved[frame + 27 + index]
        self.stale = 1 << self.saved[frame + 30]
        return True

    def _best_cell(self) -> int:
        """The pair, or else the triple, or else the open cell, that sees the most open cells."""
        any_pair = self.pairs[0] | self.pairs[1] | self.pairs[2]
        any_triple = self.triples[0] | self.triples[1] | self.triples[2]
        best = best_score = 0
        for band in range(3):
            cells = (
                self.pairs[band]
                if any_pair
                else self.triples[band]
                if any_triple
                else self.open[band]
            )
            while cells:
                cell = lowest(cells)
                cells &= cells - 1
                column = COLUMN << cell % 9
                score = size(self.open[band] & PEERS[cell])
                score += size(self.open[(band + 1) % 3] & column)
                score += size(self.open[(band + 2) % 3] & column)
                if score > best_score:
                    best, best_score = 27 * band + cell, score
        return best
