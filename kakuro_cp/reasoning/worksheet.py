"""A board that remembers its past, and on which eliminations can be tried and taken back."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from kakuro_cp.puzzles.base import Grid, as_rows
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.reasoning.board import Board
from kakuro_cp.shared.masks import values_of
from kakuro_cp.shared.words import Cell

Losses = Mapping[int, int]
"""The mask of the candidates that each of some cells loses."""

History = dict[int, list[tuple[int, int]]]
"""For each cell that has changed: when, and what it lost."""


class Position(NamedTuple):
    """A moment of a board, whose logs all the steps of a path share.

    The first `known` of the (cell, digit) pairs in `placed` are in the grid. A cell has its `first`
    candidates, less those that `history` has lost before `time`, and less those `supposed` lost.
    """

    puzzle: GridPuzzle
    placed: Sequence[tuple[int, int]]
    known: int
    first: Sequence[int] = ()
    history: History = {}  # noqa: RUF012
    time: int = 0
    supposed: Losses = {}  # noqa: RUF012

    def grid(self) -> Grid:
        digits = [0] * (self.puzzle.rows * self.puzzle.cols)
        for cell, digit in islice(self.placed, self.known):
            digits[cell] = digit
        return as_rows(digits, self.puzzle.cols)

    def open_cells(self) -> dict[Cell, tuple[int, ...]]:
        """Each with its candidates."""
        grid, puzzle = self.grid(), self.puzzle
        cells = ((row, col) for row, col in puzzle.cells if not grid[row][col])
        return {cell: self.candidates_of(puzzle.variable(cell)) for cell in cells}

    def candidates_of(self, cell: int) -> tuple[int, ...]:
        """Empty for a filled cell. This takes no longer in a large grid."""
        mask = self.first[cell] & ~self.supposed.get(cell, 0)
        for time, lost in self.history.get(cell, ()):
            if time < self.time:
                mask &= ~lost
        return values_of(mask)


class Worksheet(Board):
    """While it has a `focus`, techniques look for those eliminations and report no others."""

    focus: Losses | None = None
    supposed: Losses = {}  # noqa: RUF012

    @cached_property
    def _past(self) -> tuple[Sequence[int], History]:
        return self.candidates.copy(), {}

    def now(self) -> Position:
        placed = self.placed
        return Position(
            self.puzzle, placed, len(placed), *self._past, len(self.lost), self.supposed
        )

    def fork(self) -> "Worksheet":
        """A copy, to change without affecting this one."""
        other = Worksheet(self.puzzle, self.worded, self.setting)
        other.enter({self.at(cell): digit for cell, digit in self.placed})
        for cell, mask in enumerate(self.candidates):
            if other.candidates[cell] != mask:
                other.remove(cell, ~mask)
        return other

    def remove(self, cell: int, mask: int) -> None:
        self._past[1].setdefault(cell, []).append((len(self.lost), self.candidates[cell] & mask))
        super().remove(cell, mask)

    def suppose(self, losses: Losses) -> None:
        """Take back what was supposed lost, and suppose these candidates lost in its place."""
        _ = self._past  # The starting candidates must be cached before any is supposed lost.
        candidates, before = self.candidates, self.supposed
        for cell in before.keys() | losses.keys():
            mask = (candidates[cell] | before.get(cell, 0)) & ~losses.get(cell, 0)
            if mask != candidates[cell]:
                candidates[cell] = mask
                for group in self.groups_of[cell]:
                    group.fitting = group.spots = None
        self.supposed = losses

    def removable(self, cells: Iterable[int], mask: int) -> dict[int, int]:
        found = super().removable(cells, mask)
        return found if self.focus is None else common_losses(found, self.focus)


def common_losses(some: Losses, others: Losses) -> dict[int, int]:
    return {cell: both for cell, mask in some.items() if (both := mask & others.get(cell, 0))}


def all_losses(*several: Losses) -> dict[int, int]:
    merged: dict[int, int] = {}
    for losses in several:
        for cell, mask in losses.items():
            merged[cell] = merged.get(cell, 0) | mask
    return merged


def other_losses(losses: Losses, besides: Losses) -> dict[int, int]:
    return {cell: rest for cell, mask in losses.items() if (rest := mask & ~besides.get(cell, 0))}
