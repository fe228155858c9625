"""Sudoku: every row, column and box holds each digit once."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, product
from math import isqrt
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self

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
from kakuro_cp.puzzles.statements import Clue
from kakuro_cp.puzzles.sudoku_check import cell_violations, repeats
from kakuro_cp.shared.records import read_fields
from kakuro_cp.shared.words import Cell, cell_name, listing, sentence

if TYPE_CHECKING:  # A classic puzzle need not wait for the rules to be imported.
    from kakuro_cp.puzzles.variants import Variant
    from kakuro_cp.rules import Rule

BOX_SHAPES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}
"""The height and width of a box, by the size of the grid."""

SIZE_BY_CELLS = {size * size: size for size in BOX_SHAPES}

_OPTIONAL = ("regions", "rules", "remarks", "published")


class Array(Protocol):
    def __array__(self) -> Any: ...


Houses = tuple[AllDifferent, ...]
NumberGrid = Array | Sequence[int] | Sequence[Sequence[int]]


class _CheckedRegions(tuple[tuple[int | None, ...], ...]):
    """Regions that went through `Sudoku`'s own checks."""


class Unit(NamedTuple):
    """A row, column or box."""

    name: str
    cells: tuple[Cell, ...]


@cache
def units(size: int) -> tuple[Unit, ...]:
    """The rows, then the columns, then the boxes. A size that has no boxes gets its rows again."""
    height, width = BOX_SHAPES.get(size, (1, size))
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

    `alphabet` gives the characters that stand for 1, 2, 3 and so on in print. `regions` labels each
    cell with the region that replaces its box, and `rules` are from `kakuro_cp.rules`. `remarks`
    are said beside the verdict, and so is a `published` answer that differs from ours.

    >>> import kakuro_cp as kc
    >>> puzzle = kc.Sudoku([[1, 0, 0, 0], [0, 0, 0, 2], [0, 3, 0, 0], [0, 0, 4, 0]])
    >>> kc.solve(puzzle).solution
    ((1, 2, 3, 4), (3, 4, 1, 2), (4, 3, 2, 1), (2, 1, 4, 3))
    """

    kind = "sudoku"
    recipe = "kakuro_cp.generators.sudoku:SudokuRecipe"
    variants = {  # noqa: RUF012
        "killer": "kakuro_cp.generators.killer:KillerRecipe",
        "jigsaw": "kakuro_cp.generators.jigsaw:JigsawRecipe",
        "diagonal": "kakuro_cp.generators.sudoku:DiagonalRecipe",
    }

    grid: Grid
    title: str = field(default="", compare=False)
    alphabet: str = field(default="", compare=False)
    regions: tuple[tuple[int | None, ...], ...] | None = field(default=None, kw_only=True)
    rules: "tuple[Rule, ...]" = field(default=(), kw_only=True)
    remarks: tuple[str, ...] = field(default=(), compare=False, kw_only=True)
    published: Grid | None = field(default=None, compare=False, kw_only=True)

    def __init__(
        self,
        rows: Iterable[Any] | Array,
        title: str = "",
        alphabet: str = "",
        regions: Iterable[Any] | Array | None = None,
        rules: "Iterable[Rule]" = (),
        remarks: Iterable[str] = (),
        published: Iterable[Any] | None = None,
    ) -> None:
        grid = _validated(rows, any_size=regions is not None)
        if alphabet and not len(alphabet) == len(set(alphabet)) == len(grid):
            raise PuzzleError(f"{quoted(alphabet)} is not an alphabet of {len(grid)} characters")
        vars(self).update(grid=grid, title=title, alphabet=alphabet)
        if regions is not None or rules != ():
            self._set_variant(regions, rules)
        if remarks:
            vars(self)["remarks"] = tuple(map(str, as_tuple(remarks, "the remarks")))
        if published is not None:
            vars(self)["published"] = _validated(published, any_size=True)

    def _set_variant(self, regions: Any, rules: Any) -> None:
        from kakuro_cp.puzzles import variants

        size = self.rows
        regions = None if regions is None else variants.checked_regions(regions, size)
        if regions and size in BOX_SHAPES and variants.cells_of(regions) == _boxes(size):
            regions = None
        checked = regions and _CheckedRegions(regions)
        vars(self).update(regions=checked, rules=variants.checked_rules(rules))
        if self.is_variant:
            self._variant().validate()

    # A subclass may be older than these two fields, and use their names for something else.

    @property
    def _regions(self) -> Any:
        return self.regions if type(self.regions) is _CheckedRegions else None

    @property
    def _rules(self) -> "tuple[Rule, ...]":
        if type(self) is Sudoku or not self.rules:
            return self.rules or ()
        from kakuro_cp.rules import Rule

        are_ours = isinstance(self.rules, tuple | list) and isinstance(self.rules[0], Rule)
        return self.rules if are_ours else ()

    @property
    def is_variant(self) -> bool:
        return bool(self._regions or self._rules)

    def _variant(self) -> "Variant":
        from kakuro_cp.puzzles import variants

        regions = variants.cells_of(self._regions) if self._regions else _boxes(self.rows)
        return variants.Variant(self.rows, regions, self._rules)

    def _identity(self) -> tuple[object, ...]:
        return self.grid, self._regions, frozenset(self._rules)

    def changed(self, **fields: Any) -> Self:
        if "grid" in fields:
            fields["grid"] = _validated(fields["grid"], any_size=self._regions is not None)
        return super().changed(**fields)

    def clues(self) -> Sequence[Clue]:
        return self._variant().clues() if self._rules else ()

    def rule_behind(self, label: object) -> str:
        return next((rule.in_words(self._variant()) for rule in self._rules if rule is label), "")

    def with_clues(self, clues: Mapping[Any, int | None]) -> Self:
        return self.changed(rules=tuple(dict.fromkeys(self._variant().with_values(clues))))

    def to_fields(self) -> dict[str, Any]:
        """A classic puzzle has only the fields that every release reads; those refuse any other."""
        from kakuro_cp.puzzles import variants

        fields = {"alphabet": self.alphabet} | super().to_fields()
        fields["rules"] = [variants.rule_to_data(rule) for rule in self._rules]
        return {name: value for name, value in fields.items() if value or name not in _OPTIONAL}

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        from kakuro_cp.puzzles import variants

        is_classic = fields.get("regions") is None
        arguments = read_fields(
            cls,
            fields,
            regions=lambda rows: rows,
            grid=lambda rows: rows if cls is Sudoku else _validated(rows, not is_classic),
            rules=lambda data: tuple(variants.rules_from_data(data)),
        )
        return cls(arguments.pop("grid"), **arguments)

    def model(self) -> Model:
        """One variable for each cell, row by row, and then any that the rules need."""
        size = self.rows
        domain_of, lines, classic, names = _empty_model(size)
        domains = [domain_of[given] for row in self.grid for given in row]
        if not self.is_variant:
            return Model(domains, classic, names)
        grid = self._variant()
        regions = enumerate(map(grid.variables, grid.regions), 1)
        houses = (
            [*lines, *(AllDifferent(v, f"region {n}") for n, v in regions)]
            if self._regions
            else classic
        )
        constraints = [*houses, *grid.constraints()]
        if not (extra := grid.extra_domains):
            return Model(domains, constraints, names)
        more_names = [f"x{variable}" for variable in range(len(domains), len(domains) + len(extra))]
        return Model(domains + extra, constraints, [*names, *more_names], range(len(domains)))

    def layout(self) -> Layout:
        size, grid = self.rows, self._variant()
        symbols = [self.symbol(digit) for digit in range(1, size + 1)]
        houses = f"Each row, column and {'region' if self._regions else 'box'}"
        return Layout(
            size,
            size,
            symbols,
            list(self.cells),
            [f"{houses} holds every digit from {symbols[0]} to {symbols[-1]} once."],
            list(dict.fromkeys(rule.in_words(grid) for rule in self._rules)),
            grid.regions,
            [shape for rule in self._rules for shape in rule.marks(grid)],
            [shape for rule in self._rules for shape in rule.underlay(grid)],
            max((rule.margin for rule in self._rules), default=0),
        )

    def check(self, solution: Grid) -> list[Violation]:
        size = len(self.grid)
        return shape_violations(solution, size, size) or [
            *cell_violations(self.grid, solution, self.symbol),
            *repeats(solution, self.symbol, self._regions),
            *(self._variant().violations(solution) if self._rules else ()),
        ]

    def obstacle(self) -> str | None:
        clashes = repeats(self.grid, self.symbol, self._regions)
        return sentence(f"the givens clash: {clashes[0]}") if clashes else None

    def notes(self, solution: Grid | None) -> list[str]:
        if self.published is None or self.published == solution:
            return list(self.remarks)
        faults = self.check(self.published)
        if not faults and solution is None:
            return list(self.remarks)
        verdict = f"breaks the rules as they were read: {faults[0]}" if faults else "is another one"
        return [*self.remarks, f"The stored answer differs from ours, and {verdict}."]

    def saved_game_grid(self) -> Grid | None:
        return self.grid if type(self) is Sudoku and not self.is_variant else None

    def symbol(self, digit: int) -> str:
        """How a digit is written in this puzzle's alphabet; a blank is a dot."""
        if 1 <= digit <= len(self.alphabet):
            return self.alphabet[digit - 1]
        return str(digit or ".")

    def show(self, solution: Grid | None = None) -> str:
        size = self.rows
        height, width = (size, size) if self._regions else BOX_SHAPES[size]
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
        variant = ", regions" * bool(self._regions) + f", {len(self._rules)} rules" * bool(
            self._rules
        )
        return f"<{type(self).__name__} {self.rows}x{self.cols}, {givens} givens{variant}>"


def _boxes(size: int) -> list[tuple[Cell, ...]]:
    return [unit.cells for unit in units(size)[2 * size :]]


def is_number_grid(value: Any) -> bool:
    """Whether a caller means this as the numbers of a Sudoku: an array, rows, or flat numbers."""
    if isinstance(value, list | tuple):
        return bool(value) and not isinstance(value[0], str | Puzzle)
    return hasattr(value, "__len__") and (hasattr(value, "__array__") or hasattr(value, "tolist"))


def _rows_of(numbers: Any, any_size: bool) -> Grid:
    # Plain ints are checked much faster than an array's own, and a DataFrame iterates its labels.
    if hasattr(numbers, "to_numpy"):
        numbers = numbers.to_numpy()
    if hasattr(numbers, "tolist") and getattr(numbers, "size", 0) in range(max(SIZE_BY_CELLS) + 1):
        numbers = numbers.tolist()
    items = as_tuple(numbers, "the grid")
    if not items or isinstance(items[0], Iterable):
        return tuple([as_tuple(row, "a row") for row in items])
    if any_size and isqrt(len(items)) ** 2 == len(items):
        return as_rows(items, isqrt(len(items)))
    if len(items) not in SIZE_BY_CELLS:
        raise PuzzleError(f"a Sudoku has {listing(SIZE_BY_CELLS, 'or')} cells, not {len(items):,}")
    return as_rows(items, SIZE_BY_CELLS[len(items)])


def _validated(rows: Any, any_size: bool = False) -> Grid:
    # The readers pass a bytearray, whose entries can only be wrong by being too large.
    size = SIZE_BY_CELLS.get(len(rows)) if type(rows) is bytearray else None
    if size and max(rows) <= size:
        return as_rows(rows, size)
    grid = _rows_of(rows, any_size)
    size = len(grid)
    if size not in BOX_SHAPES and not (any_size and 4 <= size <= 16):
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
def _empty_model(size: int) -> tuple[tuple[int, ...], Houses, Houses, tuple[Cell, ...]]:
    """What all grids of a size share: each given's domain, the lines, all houses, and the names."""
    digits = range(1, size + 1)
    domain_of = (domain(digits), *(domain([digit]) for digit in digits))
    houses = tuple(
        AllDifferent(tuple(row * size + col for row, col in cells), name)
        for name, cells in units(size)
    )
    return domain_of, houses[: 2 * size], houses, tuple(product(range(size), range(size)))
