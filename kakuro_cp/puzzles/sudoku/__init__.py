"""Sudoku: every row, column and box holds each digit once."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cache
from itertools import chain, product
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self

from kakuro_cp.drawing.layout import Layout
from kakuro_cp.errors import PuzzleError, TimeLimitError, quoted
from kakuro_cp.meter import Meter
from kakuro_cp.model import AllDifferent, Model, domain
from kakuro_cp.puzzles.base import Grid, Puzzle, Violation, cell_names, shape_violations
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.sameness import SameByRules
from kakuro_cp.puzzles.statements import Clue
from kakuro_cp.puzzles.sudoku import earlier
from kakuro_cp.puzzles.sudoku.check import cell_violations, repeats
from kakuro_cp.puzzles.sudoku.earlier import OptionalFields as OptionalFields
from kakuro_cp.puzzles.sudoku.grid import BOX_SHAPES, validated_grid
from kakuro_cp.puzzles.sudoku.preamble import Preamble, unread_prose, without_sentences
from kakuro_cp.shared.arguments import as_tuple
from kakuro_cp.shared.records import read_fields
from kakuro_cp.shared.words import Cell, counted, sentence

if TYPE_CHECKING:  # A classic puzzle need not wait for the rules to be imported.
    from kakuro_cp.puzzles.sudoku.variants import Regions, Variant
    from kakuro_cp.rules import Rule


class Array(Protocol):
    def __array__(self) -> Any: ...


Houses = tuple[AllDifferent, ...]
NumberGrid = Array | Sequence[int] | Sequence[Sequence[int]]

_OPTIONAL = "regions", "rules", "remarks", "published", "preamble"
_NO_PREAMBLE = Preamble()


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
    are said beside the verdict, and so is a `published` answer that differs from ours. `preamble`
    keeps what a file says around the puzzle.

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
    _: KW_ONLY
    regions: "Regions | None" = field(default=None, repr=False)
    rules: "tuple[Rule, ...]" = field(default=(), repr=False)
    remarks: tuple[str, ...] = field(default=(), compare=False, repr=False)
    published: Grid | None = field(default=None, compare=False, repr=False)
    preamble: Preamble = field(default=_NO_PREAMBLE, compare=False, repr=False)
    _found_unique: object = field(default=None, init=False, compare=False, repr=False)

    def __init__(
        self,
        rows: Iterable[Any] | Array | None = None,
        title: str = "",
        alphabet: str = "",
        regions: Iterable[Any] | Array | None = None,
        rules: "Iterable[Rule]" = (),
        remarks: Iterable[str] = (),
        published: Iterable[Any] | None = None,
        *,
        preamble: Preamble = _NO_PREAMBLE,
        grid: Iterable[Any] | Array | None = None,  # The name that dataclasses.replace gives rows.
    ) -> None:
        vars(self).update(grid=grid if rows is None else rows, title=title, alphabet=alphabet)
        if regions is not None or rules != () or remarks or published is not None:
            vars(self).update(regions=regions, rules=rules, remarks=remarks, published=published)
        if preamble is not _NO_PREAMBLE:
            vars(self).update(preamble=preamble)
        Sudoku.__post_init__(self)

    def __post_init__(self) -> None:
        grid = vars(self)["grid"] = validated_grid(self.grid, any_size=self.regions is not None)
        if (alphabet := self.alphabet) and not len(alphabet) == len(set(alphabet)) == len(grid):
            raise PuzzleError(f"{quoted(alphabet)} is not an alphabet of {len(grid)} characters")
        if self.remarks != ():
            vars(self)["remarks"] = tuple(map(str, as_tuple(self.remarks or (), "the remarks")))
        if self.published is not None:
            vars(self)["published"] = validated_grid(self.published, any_size=True)
        if self.regions is not None or self.rules != ():
            self._validate_variant()

    def _validate_variant(self) -> None:
        from kakuro_cp.puzzles.sudoku import variants

        size = self.rows
        regions = None if self.regions is None else variants.checked_regions(self.regions, size)
        if regions and size in BOX_SHAPES and variants.cells_of(regions) == _boxes(size):
            regions = None
        vars(self).update(regions=regions, rules=variants.checked_rules(self.rules))
        if self.is_variant:
            self._variant().validate()

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(earlier.pickled_fields(state))

    def with_ruleset(self, prose: str) -> Self:
        """With the setter's words for its rules. They are unread if they may say anything new."""
        if not (rest := without_sentences(prose, self.sentences())):
            return self
        unread = (*unread_prose(rest, self.rows, bool(self.regions)), *self.preamble.unread)
        return self.changed(preamble=replace(self.preamble, ruleset=prose, unread=unread))

    def typed_only(self) -> Self:
        if not self.preamble.unread:
            return self
        return self.changed(preamble=replace(self.preamble, unread=()))

    def require_read(self, meter: Meter | None = None, verdict: Any = None) -> None:
        if not self.preamble.unread or self._found_unique == (self._identity(), self.published):
            return
        from kakuro_cp.search import Status, decide

        typed = self.typed_only()
        verdict = verdict or decide(typed.model(), meter or Meter())
        if verdict.status in (Status.UNKNOWN, Status.SOLVED):
            raise TimeLimitError
        if verdict.values is None:
            raise self.preamble.refusal("has no solution")
        if verdict.status is Status.MULTIPLE:
            raise self.preamble.refusal("has more than one solution")
        if self.published not in (None, typed.decode(verdict.values)):
            raise self.preamble.refusal("has another solution than its stored answer")
        vars(self)["_found_unique"] = self._identity(), self.published

    @property
    def is_variant(self) -> bool:
        return bool(self.regions or self.rules)

    @property
    def variant_name(self) -> str:
        keys = {rule.key for rule in self.rules}
        if "killercage" in keys:
            return "killer"
        if self.regions and self._variant().has_irregular_regions():
            return "jigsaw"
        return "diagonal" if keys == {"diagonal+", "diagonal-"} else self.kind

    def _variant(self) -> "Variant":
        from kakuro_cp.puzzles.sudoku import variants

        regions = variants.cells_of(self.regions) if self.regions else _boxes(self.rows)
        return variants.Variant(self.rows, regions, self.rules)

    def _identity(self) -> tuple[object, ...]:
        return self.grid, self.regions, frozenset(self.rules)

    def clues(self) -> Sequence[Clue]:
        return self._variant().clues() if self.rules else ()

    def rule_behind(self, label: object) -> str:
        return next((rule.in_words(self._variant()) for rule in self.rules if rule is label), "")

    def with_clues(self, clues: Mapping[Any, int | None]) -> Self:
        return self.changed(rules=list(self._variant().with_values(clues))) if clues else self

    def to_fields(self) -> dict[str, Any]:
        """A classic puzzle has only the fields that every release reads; those refuse any other."""
        from kakuro_cp.puzzles.sudoku import variants

        fields = {"alphabet": self.alphabet} | super().to_fields()
        fields["rules"] = list(map(variants.rule_to_data, self.rules))
        fields["preamble"] = {name: part for name, part in fields["preamble"].items() if part}
        return {name: value for name, value in fields.items() if value or name not in _OPTIONAL}

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        from kakuro_cp.puzzles.sudoku import variants

        def as_given(value: Any) -> Any:
            return value  # The constructor takes more forms than the annotations say.

        arguments = read_fields(
            cls,
            fields,
            rules=lambda data: tuple(variants.rules_from_data(data)),
            **dict.fromkeys(["grid", "regions", "published"], as_given),
        )
        arguments |= earlier.remarked_fields(arguments.get("remarks", ()))
        return cls(arguments.pop("grid"), **arguments)

    def model(self) -> Model:
        """One variable for each cell, row by row, and then any that the rules need."""
        self.require_read()
        size = self.rows
        domain_of, lines, classic, names = _empty_model(size)
        domains = [domain_of[given] for row in self.grid for given in row]
        if not self.is_variant:
            return Model(domains, classic, names)
        grid = self._variant()
        regions = enumerate(map(grid.variables, grid.regions), 1)
        houses = (
            [*lines, *(AllDifferent(v, f"region {n}") for n, v in regions)]
            if self.regions
            else classic
        )
        constraints = [*houses, *grid.constraints()]
        if not (extra := grid.extra_domains):
            return Model(domains, constraints, names)
        more_names = [f"x{variable}" for variable in range(len(domains), len(domains) + len(extra))]
        return Model(domains + extra, constraints, [*names, *more_names], range(len(domains)))

    def sentences(self) -> list[Any]:
        """The rule of every Sudoku, and then those of this one."""
        houses = f"Each row, column and {'region' if self.regions else 'box'}"
        first, last, grid = self.symbol(1), self.symbol(self.rows), self._variant()
        own = dict.fromkeys(rule.in_words(grid) for rule in self.rules)
        return [f"{houses} holds every digit from {first} to {last} once.", *own]

    def layout(self) -> Layout:
        self.require_read()
        size, grid, sentences = self.rows, self._variant(), self.sentences()
        return Layout(
            size,
            size,
            [self.symbol(digit) for digit in range(1, size + 1)],
            list(self.cells),
            sentences[:1],
            sentences[1:],
            grid.regions,
            [shape for rule in self.rules for shape in rule.marks(grid)],
            [shape for rule in self.rules for shape in rule.underlay(grid)],
            max((rule.margin for rule in self.rules), default=0),
        )

    def check(self, solution: Grid) -> list[Violation]:
        self.require_read()
        size = len(self.grid)
        return shape_violations(solution, size, size) or [
            *cell_violations(self.grid, solution, self.symbol),
            *repeats(solution, self.symbol, self.regions),
            *(self._variant().violations(solution) if self.rules else ()),
        ]

    def obstacle(self) -> str | None:
        clashes = repeats(self.grid, self.symbol, self.regions)
        return sentence(f"the givens clash: {clashes[0]}") if clashes else None

    def notes(self, solution: Grid | None) -> list[str]:
        remarks, published = self.remarks, self.published
        if published is None or published == solution:
            return list(remarks)
        faults = self.typed_only().check(published)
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
        height, width = (size, size) if self.regions else BOX_SHAPES[size]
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
        regions, rules = self.regions, self.rules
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
