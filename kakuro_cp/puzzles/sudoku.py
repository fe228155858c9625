"""Sudoku: every row, column and box holds each digit once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, product
from typing import Any, NamedTuple, Protocol, Self

from kakuro_cp.drawing.layout import Layout
from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.model import AllDifferent, Model, domain
from kakuro_cp.puzzles.base import (
    Grid,
    Puzzle,
    Violation,
    as_rows,
    as_tuple,
    shape_violations,
    whole_number,
)
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.sameness import SameByRules
from kakuro_cp.puzzles.sudoku_check import cell_violations, repeats
from kakuro_cp.shared.records import read_fields
from kakuro_cp.shared.words import Cell, cell_name, listing, sentence

BOX_SHAPES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}
"""The height and width of a box, by the size of the grid."""

SIZE_BY_CELLS = {size * size: size for size in BOX_SHAPES}


class Array(Protocol):
    def __array__(self) -> Any: ...


NumberGrid = Array | Sequence[int] | Sequence[Sequence[int]]


class Unit(NamedTuple):
    """A row, column or box."""

    name: str
    cells: tuple[Cell, ...]


@cache
def units(size: int) -> tuple[Unit, ...]:
    """The rows, then the columns, then the boxes."""
    height, width = BOX_SHAPES[size]
    span = range(size)
    corners = product(range(0, size, height), range(0, size, width))
    return (
        *(Unit(f"row {row + 1}", tuple(product([row], span))) for row in span),
        *(Unit(f"column {col + 1}", tuple(product(span, [col]))) for col in span),
        *(
            Unit(f"box {n}", tuple(product(range(top, top + height), range(left, left + width))))
            for n, (top, left) in enumerate(corners, 1)
        ),
    )


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Sudoku(SameByRules, GridPuzzle):
    """A Sudoku from nested lists, an array or flat numbers, with 0 for a blank.

    `alphabet` gives the characters that stand for 1, 2, 3 and so on in print.
    """

    kind = "sudoku"
    recipe = "kakuro_cp.generators.sudoku:SudokuRecipe"

    grid: Grid
    title: str = field(default="", compare=False)
    alphabet: str = field(default="", compare=False)

    def __init__(self, rows: Iterable[Any] | Array, title: str = "", alphabet: str = "") -> None:
        grid = _validated(rows)
        if alphabet and not len(alphabet) == len(set(alphabet)) == len(grid):
            raise PuzzleError(f"{quoted(alphabet)} is not an alphabet of {len(grid)} characters")
        vars(self).update(grid=grid, title=title, alphabet=alphabet)

    def changed(self, **fields: Any) -> Self:
        if "grid" in fields:
            fields["grid"] = _validated(fields["grid"])
        return super().changed(**fields)

    def to_fields(self) -> dict[str, Any]:
        return {"alphabet": self.alphabet} | super().to_fields()

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        arguments = read_fields(
            cls, fields, grid=lambda rows: rows if cls is Sudoku else _validated(rows)
        )
        return cls(arguments.pop("grid"), **arguments)

    def model(self) -> Model:
        """One variable for each cell, row by row."""
        size = self.rows
        domain_of, constraints, names = _empty_model(size)
        domains = [domain_of[given] for row in self.grid for given in row]
        return Model(domains, constraints, names)

    def layout(self) -> Layout:
        size = self.rows
        symbols = [self.symbol(digit) for digit in range(1, size + 1)]
        rule = (
            f"Each row, column and box holds every digit from {symbols[0]} to {symbols[-1]} once."
        )
        boxes = [unit.cells for unit in units(size)[2 * size :]]
        return Layout(size, size, symbols, list(self.cells), [rule], regions=boxes)

    def check(self, solution: Grid) -> list[Violation]:
        size = len(self.grid)
        return shape_violations(solution, size, size) or [
            *cell_violations(self.grid, solution, self.symbol),
            *repeats(solution, self.symbol),
        ]

    def obstacle(self) -> str | None:
        clashes = repeats(self.grid, self.symbol)
        return sentence(f"the givens clash: {clashes[0]}") if clashes else None

    def saved_game_grid(self) -> Grid | None:
        return self.grid if type(self) is Sudoku and self == Sudoku(self.grid) else None

    def symbol(self, digit: int) -> str:
        """How a digit is written in this puzzle's alphabet; a blank is a dot."""
        if 1 <= digit <= len(self.alphabet):
            return self.alphabet[digit - 1]
        return str(digit or ".")

    def show(self, solution: Grid | None = None) -> str:
        size = self.rows
        height, width = BOX_SHAPES[size]
        pad = len(self.symbol(size))
        lines = []
        for index, row in enumerate(solution or self.grid):
            symbols = [self.symbol(digit).rjust(pad) for digit in row]
            boxes = [" ".join(symbols[left : left + width]) for left in range(0, size, width)]
            if index and index % height == 0:
                lines.append("-+-".join("-" * len(box) for box in boxes))
            lines.append(" | ".join(boxes))
        return "\n".join(lines)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        if copy is False:
            raise ValueError("a Sudoku's grid cannot become an array without a copy")
        return numpy.array(self.grid, dtype)

    def __repr__(self) -> str:
        givens = sum(map(bool, chain.from_iterable(self.grid)))
        return f"<{type(self).__name__} {self.rows}x{self.cols}, {givens} givens>"


def is_number_grid(value: Any) -> bool:
    """Whether a caller means this as the numbers of a Sudoku: an array, rows, or flat numbers."""
    if isinstance(value, list | tuple):
        return bool(value) and not isinstance(value[0], str | Puzzle)
    return hasattr(value, "__len__") and (hasattr(value, "__array__") or hasattr(value, "tolist"))


def _rows_of(numbers: Any) -> Grid:
    # Plain ints are checked much faster than an array's own, and a DataFrame iterates its labels.
    if hasattr(numbers, "to_numpy"):
        numbers = numbers.to_numpy()
    if hasattr(numbers, "tolist") and getattr(numbers, "size", 0) in range(max(SIZE_BY_CELLS) + 1):
        numbers = numbers.tolist()
    items = as_tuple(numbers, "the grid")
    if not items or isinstance(items[0], Iterable):
        return tuple([as_tuple(row, "a row") for row in items])
    if len(items) not in SIZE_BY_CELLS:
        raise PuzzleError(f"a Sudoku has {listing(SIZE_BY_CELLS, 'or')} cells, not {len(items):,}")
    return as_rows(items, SIZE_BY_CELLS[len(items)])


def _validated(rows: Any) -> Grid:
    # The readers pass a bytearray, whose entries can only be wrong by being too large.
    size = SIZE_BY_CELLS.get(len(rows)) if type(rows) is bytearray else None
    if size and max(rows) <= size:
        return as_rows(rows, size)
    grid = _rows_of(rows)
    size = len(grid)
    if size not in BOX_SHAPES:
        raise PuzzleError(f"a Sudoku has {listing(BOX_SHAPES, 'or')} rows, not {size}")
    for number, row in enumerate(grid, 1):
        if len(row) != size:
            raise PuzzleError(f"row {number} has {len(row)} cells, but there are {size} rows")
    entries = list(chain.from_iterable(grid))
    if set(map(type, entries)) == {int} and 0 <= min(entries) <= max(entries) <= size:
        return grid
    names = map(cell_name, product(range(size), range(size)))
    return as_rows([whole_number(v, name, 0, size) for v, name in zip(entries, names)], size)


@cache
def _empty_model(size: int) -> tuple[tuple[int, ...], tuple[AllDifferent, ...], tuple[Cell, ...]]:
    """What all grids of a size share: the domain for each given, the rules and the names."""
    digits = range(1, size + 1)
    domain_of = (domain(digits), *(domain([digit]) for digit in digits))
    constraints = tuple(
        AllDifferent(tuple(row * size + col for row, col in cells), name)
        for name, cells in units(size)
    )
    return domain_of, constraints, tuple(product(range(size), range(size)))
