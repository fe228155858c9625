"""A grid of variables or conditions, and the groups of its cells that rules speak of."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import product
from operator import itemgetter
from typing import TypeVar

from kakuro_cp.model.conditions import Condition, domain, each_within
from kakuro_cp.shared.words import Cell

T = TypeVar("T")
U = TypeVar("U")

SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


class CellGrid(dict[Cell, T]):
    """A dict from (row, col) to anything, in reading order. Cells may be missing.

    Its methods give cells, and `at` gives what cells hold.

    >>> from kakuro_cp.model import Builder
    >>> digits = Builder().grid(2, 3, range(1, 4))
    >>> [digits.at(row) for row in digits.rows()], digits.neighbours((0, 0))
    ([[0, 1, 2], [3, 4, 5]], [(0, 1), (1, 0)])
    """

    def at(self, cells: Iterable[Cell]) -> list[T]:
        return [self[cell] for cell in cells]

    def map(self, function: Callable[[T], U]) -> "CellGrid[U]":
        return CellGrid(zip(self, map(function, self.values())))

    def equal_to(self: "CellGrid[int]", value: int) -> "CellGrid[Condition]":
        """For a grid of variables, the conditions that they take this value."""
        return CellGrid(zip(self, each_within(self.values(), domain([value]))))

    def __invert__(self: "CellGrid[Condition]") -> "CellGrid[Condition]":
        return self.map(Condition.__invert__)

    def rows(self) -> list[list[Cell]]:
        return self._lines(0)

    def columns(self) -> list[list[Cell]]:
        return self._lines(1)

    def _lines(self, axis: int) -> list[list[Cell]]:
        count = max(map(itemgetter(axis), self), default=-1) + 1
        lines: list[list[Cell]] = [[] for _ in range(count)]
        for cell in self:
            lines[cell[axis]].append(cell)
        return lines

    def neighbours(self, cell: Cell, corners: bool = False) -> list[Cell]:
        """The cells that share a side with it and, with `corners`, those that share a corner."""
        row, col = cell
        steps = SIDES + CORNERS if corners else SIDES
        return [other for down, right in steps if (other := (row + down, col + right)) in self]

    def pairs(self, corners: bool = False) -> list[tuple[Cell, Cell]]:
        """Each two neighbours, once."""
        steps = ((0, 1), (1, 0), (1, -1), (1, 1)) if corners else ((0, 1), (1, 0))
        return [
            (cell, other)
            for cell in self
            for down, right in steps
            if (other := (cell[0] + down, cell[1] + right)) in self
        ]

    def windows(self, height: int, width: int) -> list[list[Cell]]:
        """Each whole rectangle of this size."""
        return list(map(list, _windows(tuple(self), height, width)))

    def ray(self, cell: Cell, step: tuple[int, int]) -> list[Cell]:
        """The cells after this one, by steps of (down, right), up to the edge or a missing cell."""
        cells = []
        while (cell := (cell[0] + step[0], cell[1] + step[1])) in self:
            cells.append(cell)
        return cells


@lru_cache(maxsize=16)
def _windows(cells: tuple[Cell, ...], height: int, width: int) -> list[tuple[Cell, ...]]:
    windows = (tuple(product(range(r, r + height), range(c, c + width))) for r, c in cells)
    return list(filter(set(cells).issuperset, windows))
