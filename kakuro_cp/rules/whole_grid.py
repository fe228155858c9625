"""Rules of the whole grid."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import ClassVar

from kakuro_cp.drawing import figures
from kakuro_cp.drawing.shapes import Polyline, Shape
from kakuro_cp.model import Constraint
from kakuro_cp.rules.base import Digits, Grid, Rule, repeated
from kakuro_cp.shared.words import Cell


@dataclass(frozen=True)
class FallingDiagonal(Rule):
    key, name = "diagonal-", "the falling diagonal"
    sentence = "No digit repeats on the diagonal from the top left."

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        yield grid.distinct((i, i) for i in range(grid.size))

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        return repeated(digits, [(row, col) for row, col in digits if row == col])

    def underlay(self, grid: Grid) -> Iterator[Shape]:
        yield Polyline([(0, 0), (grid.size, grid.size)], figures.BLUE, 0.04)


@dataclass(frozen=True)
class RisingDiagonal(Rule):
    key, name = "diagonal+", "the rising diagonal"
    sentence = "No digit repeats on the diagonal from the bottom left."

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        yield grid.distinct(enumerate(reversed(range(grid.size))))

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        return repeated(digits, [cell for cell in digits if sum(cell) == grid.size - 1])

    def underlay(self, grid: Grid) -> Iterator[Shape]:
        yield Polyline([(0, grid.size), (grid.size, 0)], figures.BLUE, 0.04)


class _ChessMove(Rule):
    moves: ClassVar[Sequence[Cell]]
    squared_distance: ClassVar[int]

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        return map(grid.distinct, grid.pairs(*self.moves))

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        for holders in repeated(digits, digits):
            for (row, col), (other_row, other_col) in combinations(holders, 2):
                if (row - other_row) ** 2 + (col - other_col) ** 2 == self.squared_distance:
                    yield (row, col), (other_row, other_col)


@dataclass(frozen=True)
class AntiKnight(_ChessMove):
    key, name = "antiknight", "the anti-knight rule"
    sentence = "Cells a knight's move apart hold different digits."
    moves, squared_distance = ((1, 2), (1, -2), (2, 1), (2, -1)), 5


@dataclass(frozen=True)
class AntiKing(_ChessMove):
    key, name = "antiking", "the anti-king rule"
    sentence = "Cells that touch at a corner hold different digits."
    moves, squared_distance = ((1, 1), (1, -1)), 2


@dataclass(frozen=True)
class DisjointGroups(Rule):
    key, name = "disjointgroups", "the disjoint-groups rule"
    sentence = "Cells at the same place in their regions hold different digits."

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        return map(grid.distinct, zip(*grid.regions))

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        for place in range(grid.size):
            yield from repeated(digits, [sorted(region)[place] for region in grid.regions])
