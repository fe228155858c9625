"""Str8ts: each stretch of white cells is a straight."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby, permutations
from typing import Any, Self

import kakuro_cp as kc
from kakuro_cp.model import Builder, Clause, Count, Model, Table, among, equals
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Cell, Entries, Grid, Squares, Violations, checking, marks
from kakuro_cp.pencil.parts.names import clue_at

_LONGEST_TABLE = 4


@dataclass(frozen=True, repr=False)
class Str8ts(parts.DigitPuzzle):
    """A black cell is "x", or such as "5x" if it has a digit."""

    kind = "str8ts"
    signs = "([1-9][0-9]?)?x"
    rules = (
        kc.Phrase("In a grid of n rows, each white cell takes a digit from 1 to n."),
        kc.Phrase("No row or column repeats a digit, counting those on black cells."),
        kc.Phrase("Each stretch of white cells holds consecutive digits, in any order."),
    )

    grid: Squares

    def model(self) -> Model:
        builder = Builder()
        digits = self.digits(builder)
        parts.latin_square(builder, digits)

        for cell, digit in self.numbers().items():
            repeats = [equals(variable, digit) for variable in digits.at(self.concerns(cell))]
            builder.add(Count(repeats, 0, 0, self.name_of(cell), cell))
        for cell, other in self.clashes():
            builder.add(Clause([], self.name_of(cell), frozenset([cell, other])))

        for line in digits.rows() + digits.columns():
            for cells in stretches(line):
                self.add_straight(builder, digits.at(cells), straight_name(cells))
        return builder.model(answer=range(self.rows * self.cols))

    def add_straight(self, builder: Builder, variables: list[int], label: str) -> None:
        """Each digit lies in the window that starts at the least, and each of those is used."""
        length = len(variables)
        if length in (1, self.rows):
            return
        if length <= _LONGEST_TABLE:
            builder.add(Table(variables, straights(length, self.rows), label))
            return
        starts = range(1, self.rows - length + 2)
        least = builder.variable(starts, label)
        window = [(start, start + step) for start in starts for step in range(length)]
        builder.add(*(Table([least, variable], window, label) for variable in variables))
        for digit in range(1, self.rows + 1):
            is_needed = among(least, range(max(0, digit - length + 1), digit + 1))
            builder.add(Clause([~is_needed, *(equals(v, digit) for v in variables)], label))

    def violations(self, held: Entries) -> Violations:
        black = self.numbers()
        for name, line in checking.lines(self.rows, self.cols):
            yield from checking.different(name, held | black, line)
            for is_white, stretch in groupby(line, held.__contains__):
                cells = list(stretch)
                digits = [held[cell] for cell in cells] if is_white else []
                if digits and max(digits) - min(digits) >= len(digits):
                    yield checking.broken(straight_name(cells), cells)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_square(self.rows, self.cols)
        for cell, digit in self.numbers().items():
            if digit > self.rows:
                raise kc.PuzzleError(f"{self.name_of(cell)} is above {self.rows}")

    def numbers(self) -> dict[Cell, int]:
        """The digits on black cells."""
        black = {cell: s for cell, s in self.squares().items() if isinstance(s, str)}
        return {cell: int(square[:-1]) for cell, square in black.items() if square[:-1]}

    def clashes(self) -> list[tuple[Cell, Cell]]:
        black = self.numbers()
        alike = [(a, b) for a in black for b in black if a < b and black[a] == black[b]]
        return [(a, b) for a, b in alike if a[0] == b[0] or a[1] == b[1]]

    def name_of(self, cell: Cell) -> str:
        return clue_at(str(self.grid[cell[0]][cell[1]]).removesuffix("x"), cell)

    def concerns(self, cell: Cell) -> list[Cell]:
        return [(row, col) for row, col in self.cells if row == cell[0] or col == cell[1]]

    def alternatives(self, number: int) -> range:
        return range(1, self.rows + 1)

    def with_clue(self, source: Any, value: Any) -> Self:
        return self.with_square(source, f"{value or ''}x")

    def layout(self) -> kc.Layout:
        black, digits = self.squares().keys() - self.cells.keys(), self.numbers()
        walls = [shape for cell in sorted(black) for shape in marks.wall(cell, digits.get(cell))]
        return replace(super().layout(), underlay=walls)


def stretches(line: Sequence[Cell]) -> Iterator[list[Cell]]:
    """The cells of a line, split wherever one is missing."""
    for _, stretch in groupby(enumerate(line), lambda each: sum(each[1]) - each[0]):
        yield [cell for _, cell in stretch]


@cache
def straights(length: int, size: int) -> Grid:
    windows = (range(start, start + length) for start in range(1, size - length + 2))
    return tuple(digits for window in windows for digits in permutations(window))


def straight_name(cells: Sequence[Cell]) -> str:
    return kc.Phrase("the straight from {first} to {last}", first=cells[0], last=cells[-1])
