"""Clues outside the grid. Their `cell` is in row or column -1, or in that of the grid's size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations, product
from typing import Any

from kakuro_cp.drawing import figures
from kakuro_cp.drawing.shapes import Shape
from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.model import Constraint, Table
from kakuro_cp.rules.base import Cells, Digits, Grid, Rule
from kakuro_cp.shared.words import Cell

_STEPS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}
_DONE = "done"
"""The state of an automaton that has seen enough."""


class _Outside(Rule):
    margin = 1
    cell: Cell

    def validate(self, grid: Grid) -> None:
        sides = sorted(self.cell)
        is_on_rim = sides[0] == -1 or sides[1] == grid.size
        is_beyond = sides[0] < -1 or sides[1] > grid.size
        if is_beyond or not is_on_rim or not self.places(grid):
            raise PuzzleError(f"{self} must stand just outside the grid, and point into it")


@dataclass(frozen=True)
class LittleKiller(_Outside):
    key, name = "littlekillersum", "the little killer of {value} at {cell}"
    sentence = "A number with a slanting arrow is the sum of its diagonal, where digits may repeat."
    least_value = 1

    cell: Cell
    direction: str
    value: int

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.direction not in tuple(_STEPS):
            raise PuzzleError(f"a direction is UL, UR, DL or DR, not {quoted(self.direction)}")

    @property
    def step(self) -> Cell:
        return _STEPS[self.direction]

    def places(self, grid: Grid) -> Cells:
        (row, col), (down, right) = self.cell, self.step
        ray = ((row + n * down, col + n * right) for n in grid.digits)
        return tuple(cell for cell in ray if 0 <= min(cell) <= max(cell) < grid.size)

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        yield grid.weighted([(1, cell) for cell in self.places(grid)], self.value)

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        (row, col), (down, right) = self.cell, self.step
        cells = [(r, c) for r, c in digits if (r - row) * down == (c - col) * right > 0]
        if sum(digits[cell] for cell in cells) != self.value:
            yield cells

    def alternatives(self, grid: Grid) -> Sequence[int | None]:
        count = len(self.places(grid))
        return range(count, count * grid.size + 1)

    def marks(self, grid: Grid) -> Iterator[Shape]:
        return figures.outside_clue(self.cell, str(self.value), self.step)


@dataclass(frozen=True)
class _Beside(_Outside):
    """A number at one end of a row or column."""

    cell: Cell
    value: int

    def places(self, grid: Grid) -> Cells:
        (row, col), span = self.cell, range(grid.size)
        return tuple(product([row], span) if row in span else product(span, [col] * (col in span)))

    def inwards(self, grid: Grid) -> Cells:
        return self.places(grid)[:: -1 if grid.size in self.cell else 1]

    def facing(self, digits: Digits) -> list[Cell]:
        """For checks: the cells of its line, the nearest first."""
        row, col = self.cell
        cells = [(r, c) for r, c in digits if r == row or c == col]
        return sorted(cells, key=lambda cell: abs(cell[0] - row) + abs(cell[1] - col))


def _sandwich_step(state: tuple[int, int, bool], digit: int, size: int) -> object:
    """A state is the crusts passed, the sum still to add, and whether it is the filling's."""
    crusts, total, adds_filling = state
    if digit in (1, size):
        crusts += 1
    elif (crusts == 1) == adds_filling:
        total -= digit
    return (crusts, total, adds_filling) if crusts <= 2 and total >= 0 else None


@dataclass(frozen=True)
class Sandwich(_Beside):
    key, name = "sandwichsum", "the sandwich of {value} at {cell}"
    sentence = (
        "A number beside a row or column is the sum of the digits between its 1 and its {top}."
    )
    least_value = 0
    largest_listed_size = 12
    """Listing the sets of digits lets hints reason as players do, but a 16x16 has hundreds."""

    def in_words(self, grid: Grid) -> str:
        return Phrase(self.sentence, top=grid.size)

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        if grid.size <= self.largest_listed_size:
            yield from self._by_sets(grid)
        else:
            # The digits outside the crusts make up the rest, and the smaller sum says more.
            rest = sum(grid.digits[1:-1]) - self.value
            adds_filling = self.value <= rest
            start, goal = (0, min(self.value, rest), adds_filling), (2, 0, adds_filling)
            yield grid.scanned(self.places(grid), _sandwich_step, start, goal)

    def _by_sets(self, grid: Grid) -> Iterator[Constraint]:
        """Variables for the places of the two crusts, and for the set of digits between them."""
        line, fillings = grid.variables(self.places(grid)), grid.digits[1:-1]
        first, last, length = (grid.new_variable(range(grid.size)) for _ in range(3))
        spans = list(combinations(range(grid.size), 2))
        yield Table((first, last, length), [(a, b, b - a - 1) for a, b in spans], "")
        sizes = range(len(fillings) + 1)
        sets = [s for n in sizes for s in combinations(fillings, n) if sum(s) == self.value]
        filling = grid.new_variable(range(len(sets) or 1))
        yield Table((filling, length), [(n, len(digits)) for n, digits in enumerate(sets)], "")
        fits = [
            (digit, n, int(digit in digits) if digit in fillings else 2)
            for digit, (n, digits) in product(grid.digits, enumerate(sets))
        ]
        for place, cell in enumerate(line):
            # 0 for outside, 1 for inside and 2 for a crust.
            role = grid.new_variable(range(3))
            roles = [(a, b, 2 if place in (a, b) else int(a < place < b)) for a, b in spans]
            yield Table((first, last, role), roles, "")
            yield Table((cell, filling, role), fits, "")

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        cells = sorted(self.facing(digits))
        crusts = [place for place, cell in enumerate(cells) if digits[cell] in (1, grid.size)]
        if len(crusts) != 2:
            yield cells
        elif sum(digits[cell] for cell in cells[crusts[0] + 1 : crusts[1]]) != self.value:
            yield cells[crusts[0] : crusts[1] + 1]

    def alternatives(self, grid: Grid) -> Sequence[int | None]:
        return range(sum(grid.digits[1:-1]) + 1)

    def marks(self, grid: Grid) -> Iterator[Shape]:
        return figures.outside_clue(self.cell, str(self.value))


def _x_sum_step(state: Any, digit: int, size: int) -> object:
    """A state is how many digits are still to add, or 0 at first, their sum, and those used.

    Above 9x9 there are too many sets of digits, so only the first is kept.
    """
    if state == _DONE:
        return _DONE
    count, total, used = state
    count, total = (count or digit) - 1, total - digit
    free = [other for other in range(1, size + 1) if other != digit and other not in used]
    if digit in used or not sum(free[:count]) <= total <= sum(free[len(free) - count :]):
        return None
    if not count:
        return _DONE
    return count, total, tuple(sorted((*used, digit))) if size <= 9 else used or (digit,)


@dataclass(frozen=True)
class XSum(_Beside):
    key, name = "xsum", "the X-sum of {value} at {cell}"
    sentence = (
        "A circled number outside (X-sum) is the sum of the first X digits from there, "
        "where X is the first of them."
    )
    least_value = 1

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        yield grid.scanned(self.inwards(grid), _x_sum_step, (0, self.value, ()), _DONE)

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        cells = self.facing(digits)
        added = cells[: max(1, digits[cells[0]])]
        if sum(digits[cell] for cell in added) != self.value:
            yield added

    def alternatives(self, grid: Grid) -> Sequence[int | None]:
        return range(1, sum(grid.digits) + 1)

    def marks(self, grid: Grid) -> Iterator[Shape]:
        yield from figures.ring([self.cell])
        yield from figures.outside_clue(self.cell, str(self.value))


def _skyscraper_step(state: tuple[int, int], digit: int, size: int) -> object:
    """A state is the tallest digit so far, and how many were seen."""
    tallest, seen = state
    if digit == tallest:
        return None
    return (digit, seen + 1) if digit > tallest else state


@dataclass(frozen=True)
class Skyscraper(_Beside):
    key, name = "skyscraper", "the skyscraper clue of {value} at {cell}"
    sentence = (
        "A boxed number outside (skyscraper) counts the digits that, from there, are greater "
        "than all before them."
    )
    least_value = 1

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        yield grid.scanned(self.inwards(grid), _skyscraper_step, (0, 0), (grid.size, self.value))

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        cells = self.facing(digits)
        if len(set(accumulate((digits[cell] for cell in cells), max))) != self.value:
            yield cells

    def alternatives(self, grid: Grid) -> Sequence[int | None]:
        return grid.digits

    def marks(self, grid: Grid) -> Iterator[Shape]:
        yield figures.tower(self.cell)
        yield from figures.outside_clue(self.cell, str(self.value))
