"""Rules about one cell, or about a set of cells."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import eq, gt, lt
from string import ascii_lowercase
from typing import Any, ClassVar

from kakuro_cp.drawing import figures
from kakuro_cp.drawing.shapes import Shape
from kakuro_cp.errors import PuzzleError
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.model import Constraint
from kakuro_cp.rules.base import Cells, Digits, Grid, Rule, repeated
from kakuro_cp.shared.arguments import as_tuple, whole_number
from kakuro_cp.shared.words import Cell


@dataclass(frozen=True)
class Cage(Rule):
    key, name, is_ordered = "killercage", "the cage of {value} at {cell}", False
    sentence = "The digits in a cage differ, and add up to the number in its corner."
    least_value = 1

    cells: Cells
    value: int | None = None

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        yield grid.distinct(self.cells, self.value)

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        held = [digits[cell] for cell in self.cells]
        if len(set(held)) < len(held):
            yield from repeated(digits, self.cells)
        if self.value not in (None, sum(held)):
            yield self.cells

    def alternatives(self, grid: Grid) -> Sequence[int | None]:
        count = len(self.cells)
        return (
            range(sum(grid.digits[:count]), sum(grid.digits[-count:]) + 1)
            if self.value
            else (None,)
        )

    def __str__(self) -> str:
        if self.value is None and "{value}" in self.name:
            return Phrase("the cage at {cell}", cell=self.cells[0])
        return super().__str__()

    def marks(self, grid: Grid) -> Iterator[Shape]:
        """The total makes way for a quadruple on its corner, and for an earlier cage's total."""
        row, col = first = self.cells[0]
        corner = any(
            isinstance(rule, Quadruple) and figures.centre(*rule.cells) == (col, row)
            for rule in grid.rules
        )
        cages = [rule for rule in grid.rules if isinstance(rule, Cage) and rule.cells[0] == first]
        indent = 0.24 * corner + 0.38 * cages.index(self)
        return figures.cage(self.cells, str(self.value or ""), indent)


@dataclass(frozen=True)
class ExtraRegion(Rule):
    key, name, is_ordered = "extraregion", "the extra region at {cell}", False
    sentence = "No digit repeats in a shaded region."

    cells: Cells

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        yield grid.distinct(self.cells)

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        return repeated(digits, self.cells)

    def underlay(self, grid: Grid) -> Iterator[Shape]:
        regions = [rule for rule in grid.rules if isinstance(rule, ExtraRegion)]
        tint = figures.TINTS[regions.index(self) % len(figures.TINTS)]
        yield from figures.shading(self.cells, tint)
        yield from figures.fence(self.cells, figures.GREY)


@dataclass(frozen=True)
class Clone(Rule):
    key, name = "clone", "the clone at {cell}"
    sentence = "Two outlined areas of the same shape hold the same digits in the same places."

    cells: Cells
    clone_cells: Cells

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.cells) != len(self.clone_cells):
            raise PuzzleError(f"the two parts of {self} differ in size")

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        return (grid.related(pair, eq) for pair in zip(self.cells, self.clone_cells))

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        return ((a, b) for a, b in zip(self.cells, self.clone_cells) if digits[a] != digits[b])

    def in_words(self, grid: Grid) -> str:
        if sum(isinstance(rule, Clone) for rule in grid.rules) == 1:
            return Phrase(self.sentence)
        return Phrase(
            "Outlined areas with the same letter hold the same digits in the same places."
        )

    def marks(self, grid: Grid) -> Iterator[Shape]:
        """Where there are several pairs, each has its letter. An area may be in more than one."""
        clones = [rule for rule in grid.rules if isinstance(rule, Clone)]
        for cells in self.cells, self.clone_cells:
            yield from figures.fence(cells, figures.BLUE)
            here = [n for n, rule in enumerate(clones) if min(cells) in rule.corners]
            if clones[1:] and clones[here[0]] == self:
                letters = (ascii_lowercase[n % 26] * (n // 26 + 1) for n in here)
                yield figures.corner_note(min(cells), ",".join(letters))

    @property
    def corners(self) -> tuple[Cell, Cell]:
        return min(self.cells), min(self.clone_cells)


def _listed_digits(values: Any, rule: Rule) -> tuple[int, ...]:
    what = f"a digit of {rule}"
    return tuple(sorted(whole_number(value, what, 1, 16) for value in as_tuple(values, what)))


@dataclass(frozen=True)
class Quadruple(Rule):
    key, name, is_ordered = "quadruple", "the quadruple at {cell}", False
    sentence = "The digits in a circle on a corner all appear in the cells around it."

    cells: Cells
    values: tuple[int, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        vars(self)["values"] = _listed_digits(self.values, self)
        if len(set(self.cells)) != len(self.cells) or len(self.cells) > 4:
            raise PuzzleError(f"{self} must have at most four different cells")

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        """A digit that is needed k times is among any cells that leave out only k - 1."""
        for digit, times in Counter(self.values).items():
            for cells in combinations(self.cells, max(0, len(self.cells) - times + 1)):
                yield grid.somewhere(cells, [digit])
        if len(self.values) == len(self.cells):
            yield from (grid.somewhere([cell], self.values) for cell in self.cells)

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        if Counter(self.values) - Counter(digits[cell] for cell in self.cells):
            yield self.cells

    def marks(self, grid: Grid) -> Iterator[Shape]:
        return figures.quadruple(self.cells, self.values)


@dataclass(frozen=True)
class _Parity(Rule):
    remainder: ClassVar[int]

    cell: Cell

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        yield grid.somewhere([self.cell], grid.digits[1 - self.remainder :: 2])

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        if digits[self.cell] % 2 != self.remainder:
            yield [self.cell]


@dataclass(frozen=True)
class Odd(_Parity):
    key, name, remainder = "odd", "the odd mark at {cell}", 1
    sentence = "A grey circle holds an odd digit."

    def underlay(self, grid: Grid) -> Iterator[Shape]:
        yield figures.disc(self.cell)


@dataclass(frozen=True)
class Even(_Parity):
    key, name, remainder = "even", "the even mark at {cell}", 0
    sentence = "A grey square holds an even digit."

    def underlay(self, grid: Grid) -> Iterator[Shape]:
        yield figures.square(self.cell)


@dataclass(frozen=True)
class OneOf(Rule):
    key, name = "givenPencilMarks", "the choice of digits at {cell}"
    sentence = "A cell with small digits printed in it holds one of them."

    cell: Cell
    values: tuple[int, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        vars(self)["values"] = _listed_digits(self.values, self)

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        yield grid.somewhere([self.cell], self.values)

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        if digits[self.cell] not in self.values:
            yield [self.cell]

    def marks(self, grid: Grid) -> Iterator[Shape]:
        yield figures.corner_note(self.cell, " ".join(map(str, self.values)))


@dataclass(frozen=True)
class _Extreme(Rule):
    sign: ClassVar[int]

    cell: Cell

    def beside(self, grid: Grid) -> list[Cell]:
        """Its side neighbours that do not bear the same mark."""
        row, col = self.cell
        cells = (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)
        inside = [cell for cell in cells if 0 <= min(cell) <= max(cell) < grid.size]
        return [cell for cell in inside if type(self)(cell) not in grid.rules]

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        return (
            grid.related((self.cell, c), gt if self.sign > 0 else lt) for c in self.beside(grid)
        )

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        marked = {rule.cell for rule in grid.rules if isinstance(rule, type(self))}
        for cell, digit in digits.items():
            is_beside = abs(cell[0] - self.cell[0]) + abs(cell[1] - self.cell[1]) == 1
            if is_beside and cell not in marked and self.sign * (digits[self.cell] - digit) <= 0:
                yield self.cell, cell

    def alternatives(self, grid: Grid) -> Sequence[int | None]:
        neighbours = Grid(grid.size, (), ())
        return (None,) if self.beside(grid) == self.beside(neighbours) else ()

    def underlay(self, grid: Grid) -> Iterator[Shape]:
        yield from figures.shading([self.cell], figures.PALE)

    def marks(self, grid: Grid) -> Iterator[Shape]:
        return figures.chevrons(self.cell, self.beside(grid), outward=self.sign > 0)


@dataclass(frozen=True)
class Minimum(_Extreme):
    key, name, sign = "minimum", "the minimum at {cell}", -1
    sentence = "A cell with inward arrows is less than its neighbours without them."


@dataclass(frozen=True)
class Maximum(_Extreme):
    key, name, sign = "maximum", "the maximum at {cell}", 1
    sentence = "A cell with outward arrows is greater than its neighbours without them."


def _point_together(digit: int, target: int, place: int, index: int) -> bool:
    return (digit == place) == (target == index)


@dataclass(frozen=True)
class _Indexer(Rule):
    axis: ClassVar[int]
    """0 if its digit names a row, and 1 if a column."""

    cell: Cell

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        """A line holds the index only once, so its place there also gives the cell's digit."""
        (row, col), index = self.cell, self.cell[self.axis] + 1
        for digit in grid.digits:
            if digit != index:
                target = (row, digit - 1) if self.axis else (digit - 1, col)
                yield grid.related((self.cell, target), _point_together, digit, index)

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        (row, col), place = self.cell, digits[self.cell] - 1
        target, index = ((place, col), row) if self.axis == 0 else ((row, place), col)
        if target in digits and digits[target] != index + 1:
            yield self.cell, target

    def marks(self, grid: Grid) -> Iterator[Shape]:
        return figures.double_arrow(self.cell, is_across=self.axis == 1)


@dataclass(frozen=True)
class RowIndexer(_Indexer):
    key, name, axis = "rowindexer", "the row indexer at {cell}", 0
    sentence = (
        "A digit beside an up-and-down arrow says in which row its column holds the number of "
        "its own row."
    )


@dataclass(frozen=True)
class ColumnIndexer(_Indexer):
    key, name, axis = "columnindexer", "the column indexer at {cell}", 1
    sentence = (
        "A digit above a left-and-right arrow says in which column its row holds the number of "
        "its own column."
    )
