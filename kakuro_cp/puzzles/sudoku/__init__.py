"""Sudoku: every row, column and box holds each digit once."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, product
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, Self, TypeVar

from kakuro_cp.drawing.layout import Layout
from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.model import AllDifferent, Model, domain
from kakuro_cp.puzzles.base import Grid, Puzzle, Violation, cell_names, shape_violations
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.sameness import SameByRules
from kakuro_cp.puzzles.statements import Clue
from kakuro_cp.puzzles.sudoku.check import cell_violations, repeats
from kakuro_cp.puzzles.sudoku.grid import BOX_SHAPES, validated_grid
from kakuro_cp.shared.arguments import as_tuple
from kakuro_cp.shared.records import field_types, plain, read_fields
from kakuro_cp.shared.words import Cell, counted, sentence

if TYPE_CHECKING:  # A classic puzzle need not wait for the rules to be imported.
    from kakuro_cp.puzzles.sudoku.variants import Regions, Variant
    from kakuro_cp.rules import Rule


class Array(Protocol):
    def __array__(self) -> Any: ...


T = TypeVar("T")
Houses = tuple[AllDifferent, ...]
NumberGrid = Array | Sequence[int] | Sequence[Sequence[int]]


class OptionalFields(NamedTuple):
    """What a `Sudoku` may have beyond its digits. The library reads these only from here.

    A subclass may use the same names for attributes of its own, so they are no dataclass fields.
    """

    regions: "Regions | None" = None
    rules: "tuple[Rule, ...]" = ()
    remarks: tuple[str, ...] = ()
    published: Grid | None = None


class _OptionalField(Generic[T]):
    """Reads one of the `OptionalFields`. Unlike a property, it lets a subclass set the name."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, puzzle: "Sudoku | None", owner: Any) -> T:
        value: T = getattr((puzzle or owner).optional_fields, self._name)
        return value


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
    optional_fields: OptionalFields = field(
        default=OptionalFields(), init=False, compare=False, repr=False
    )
    regions = _OptionalField["Regions | None"]()
    rules = _OptionalField["tuple[Rule, ...]"]()
    remarks = _OptionalField[tuple[str, ...]]()
    published = _OptionalField[Grid | None]()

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
        grid = validated_grid(rows, any_size=regions is not None)
        if alphabet and not len(alphabet) == len(set(alphabet)) == len(grid):
            raise PuzzleError(f"{quoted(alphabet)} is not an alphabet of {len(grid)} characters")
        vars(self).update(grid=grid, title=title, alphabet=alphabet)
        if regions is not None or rules != () or remarks or published is not None:
            self._set_optional(regions=regions, rules=rules, remarks=remarks, published=published)

    def _set_optional(self, **given: Any) -> None:
        from kakuro_cp.puzzles.sudoku import variants

        regions, rules, remarks, published = self.optional_fields._replace(**given)
        if given.get("regions") is not None:
            regions = variants.checked_regions(regions, self.rows)
            if self.rows in BOX_SHAPES and variants.cells_of(regions) == _boxes(self.rows):
                regions = None
        vars(self)["optional_fields"] = OptionalFields(
            regions,
            variants.checked_rules(rules),
            tuple(map(str, as_tuple(remarks or (), "the remarks"))),
            None if published is None else validated_grid(published, any_size=True),
        )
        if self.is_variant:
            self._variant().validate()

    @property
    def _regions(self) -> "Regions | None":
        return self.optional_fields.regions

    @property
    def _rules(self) -> "tuple[Rule, ...]":
        return self.optional_fields.rules

    @property
    def is_variant(self) -> bool:
        return bool(self._regions or self._rules)

    @property
    def variant_name(self) -> str:
        keys = {rule.key for rule in self._rules}
        if "killercage" in keys:
            return "killer"
        if self._regions and self._variant().has_irregular_regions():
            return "jigsaw"
        return "diagonal" if keys == {"diagonal+", "diagonal-"} else self.kind

    def _variant(self) -> "Variant":
        from kakuro_cp.puzzles.sudoku import variants

        regions = variants.cells_of(self._regions) if self._regions else _boxes(self.rows)
        return variants.Variant(self.rows, regions, self._rules)

    def _identity(self) -> tuple[object, ...]:
        return self.grid, self._regions, frozenset(self._rules)

    def changed(self, **fields: Any) -> Self:
        if "grid" in fields:
            fields["grid"] = validated_grid(fields["grid"], any_size=self._regions is not None)
        names = (fields.keys() & OptionalFields._fields) - vars(self).keys()
        optional = {name: fields.pop(name) for name in names}
        puzzle = super().changed(**fields)
        if optional:
            puzzle._set_optional(**optional)
        return puzzle

    def clues(self) -> Sequence[Clue]:
        return self._variant().clues() if self._rules else ()

    def rule_behind(self, label: object) -> str:
        return next((rule.in_words(self._variant()) for rule in self._rules if rule is label), "")

    def with_clues(self, clues: Mapping[Any, int | None]) -> Self:
        return self.changed(rules=list(self._variant().with_values(clues))) if clues else self

    def to_fields(self) -> dict[str, Any]:
        """A classic puzzle has only the fields that every release reads; those refuse any other."""
        from kakuro_cp.puzzles.sudoku import variants

        rules = list(map(variants.rule_to_data, self._rules))
        optional = self.optional_fields._asdict() | {"rules": rules}
        used = {name: plain(value) for name, value in optional.items() if value}
        return {"alphabet": self.alphabet} | super().to_fields() | used

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        from kakuro_cp.puzzles.sudoku import variants

        names = (fields.keys() & OptionalFields._fields) - field_types(cls).keys()
        optional = {name: fields[name] for name in names}
        if "rules" in optional:
            optional["rules"] = tuple(variants.rules_from_data(optional["rules"]))
        any_size = optional.get("regions") is not None
        arguments = read_fields(
            cls,
            {name: value for name, value in fields.items() if name not in names},
            grid=lambda rows: rows if cls is Sudoku else validated_grid(rows, any_size),
        )
        return cls(arguments.pop("grid"), **arguments, **optional)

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
        _, _, remarks, published = self.optional_fields
        if published is None or published == solution:
            return list(remarks)
        faults = self.check(published)
        if not faults and solution is None:
            return list(remarks)
        verdict = f"breaks the rules as they were read: {faults[0]}" if faults else "is another one"
        return [*remarks, f"The stored answer differs from ours, and {verdict}."]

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
        regions, rules = self._regions, self._rules
        variant = ", regions" * bool(regions) + f", {counted(len(rules), 'rule')}" * bool(rules)
        return f"<{type(self).__name__} {self.rows}x{self.cols}, {givens} givens{variant}>"


def _boxes(size: int) -> list[tuple[Cell, ...]]:
    return [unit.cells for unit in units(size)[2 * size :]]


def is_number_grid(value: Any) -> bool:
    """Whether a caller means this as the numbers of a Sudoku: an array, rows, or flat numbers."""
    if isinstance(value, list | tuple):
        return bool(value) and not isinstance(value[0], str | Puzzle)
    return hasattr(value, "__len__") and (hasattr(value, "__array__") or hasattr(value, "tolist"))


@cache
def _empty_model(size: int) -> tuple[tuple[int, ...], Houses, Houses, tuple[Cell, ...]]:
    """What all grids of a size share: each given's domain, the lines, all houses, and the names."""
    digits = range(1, size + 1)
    domain_of = (domain(digits), *(domain([digit]) for digit in digits))
    houses = tuple(
        AllDifferent(tuple(row * size + col for row, col in cells), name)
        for name, cells in units(size)
    )
    return domain_of, houses[: 2 * size], houses, cell_names(size, size)
