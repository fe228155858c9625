"""Sudoku: every row, column and box holds each digit once."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, product
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from kakuro_cp.drawing.layout import Layout
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.model import AllDifferent, Model, domain
from kakuro_cp.puzzles.base import Grid, Violation, all_cells, shape_violations
from kakuro_cp.puzzles.statements import Clue
from kakuro_cp.puzzles.sudoku.check import cell_violations, repeats
from kakuro_cp.puzzles.sudoku.data import SudokuData
from kakuro_cp.puzzles.sudoku.earlier import OptionalFields
from kakuro_cp.puzzles.sudoku.grid import BOX_SHAPES
from kakuro_cp.puzzles.sudoku.preamble import unread_prose, without_sentences
from kakuro_cp.shared.words import Cell

if TYPE_CHECKING:  # A classic puzzle need not wait for the rules to be imported.
    from kakuro_cp.puzzles.sudoku.variants import Variant


__all__ = ["OptionalFields", "Sudoku"]  # Stored pickles name both by this module.

Houses = tuple[AllDifferent, ...]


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
    families = {
        "row {number}": (product([row], span) for row in span),
        "column {number}": (product(span, [col]) for col in span),
        "box {number}": (product(range(r, r + height), range(c, c + width)) for r, c in corners),
    }
    return tuple(
        Unit(Phrase(name, number=number), tuple(cells))
        for name, houses in families.items()
        for number, cells in enumerate(houses, 1)
    )


class Sudoku(SudokuData):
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

    def model(self) -> Model:
        """One variable for each cell, row by row, and then any that the rules need."""
        self.require_read()
        size = self.rows
        domain_of, lines, classic, names = _empty_model(size)
        domains = itemgetter(*chain(*self.grid))(domain_of)
        if not self.is_variant:
            return Model.unchecked(domains, classic, names)
        grid = self._variant()
        regions = enumerate(map(grid.variables, grid.regions), 1)
        houses = (
            [*lines, *(AllDifferent(v, _region_name(n)) for n, v in regions)]
            if self.regions
            else classic
        )
        if not self.rules:
            return Model.unchecked(domains, tuple(houses), names)
        constraints = [*houses, *grid.constraints()]
        if not (extra := grid.extra_domains):
            return Model(domains, constraints, names)
        more_names = [f"x{variable}" for variable in range(len(domains), len(domains) + len(extra))]
        return Model([*domains, *extra], constraints, [*names, *more_names], range(len(domains)))

    def sentences(self) -> list[Any]:
        """The rule of every Sudoku, and then those of this one."""
        area = "region" if self.regions else "box"
        houses = f"Each row, column and {area} holds every digit from {{first}} to {{last}} once."
        first, last, grid = self.symbol(1), self.symbol(self.rows), self._variant()
        own = dict.fromkeys(rule.in_words(grid) for rule in self.rules)
        return [Phrase(houses, first=first, last=last), *own]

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
        return Phrase("The givens clash: {clash}.", clash=clashes[0].message) if clashes else None

    def notes(self, solution: Grid | None) -> list[str]:
        remarks, published = self.remarks, self.published
        if published is None or published == solution:
            return list(remarks)
        faults = self.typed_only().check(published)
        if not faults and solution is None:
            return list(remarks)
        if not faults:
            return [*remarks, Phrase("The stored answer differs from ours, and is another one.")]
        note = Phrase(
            "The stored answer differs from ours, and breaks the rules as they were read: {fault}.",
            fault=faults[0].message,
        )
        return [*remarks, note]

    def _validate_variant(self) -> None:
        from kakuro_cp.puzzles.sudoku import variants

        size = self.rows
        regions = None if self.regions is None else variants.checked_regions(self.regions, size)
        if regions and size in BOX_SHAPES and variants.cells_of(regions) == _boxes(size):
            regions = None
        vars(self).update(regions=regions, rules=variants.checked_rules(self.rules))
        if self.is_variant:
            self._variant().validate()

    def with_ruleset(self, prose: str) -> Self:
        """With the setter's words for its rules. They are unread if they may say anything new."""
        if not (rest := without_sentences(prose, self.sentences())):
            return self
        unread = (*unread_prose(rest, self.rows, bool(self.regions)), *self.preamble.unread)
        return self.changed(preamble=replace(self.preamble, ruleset=prose, unread=unread))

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

    def clues(self) -> Sequence[Clue]:
        return self._variant().clues() if self.rules else ()

    def rule_behind(self, label: object) -> str:
        return next((rule.in_words(self._variant()) for rule in self.rules if rule is label), "")

    def with_clues(self, clues: Mapping[Any, int | None]) -> Self:
        return self.changed(rules=list(self._variant().with_values(clues))) if clues else self


@cache
def _region_name(number: int) -> Phrase:
    return Phrase("region {number}", number=number)


def _boxes(size: int) -> list[tuple[Cell, ...]]:
    return [unit.cells for unit in units(size)[2 * size :]]


@cache
def _empty_model(size: int) -> tuple[tuple[int, ...], Houses, Houses, tuple[Cell, ...]]:
    """What all grids of a size share: each given's domain, the lines, all houses, and the names."""
    digits = range(1, size + 1)
    domain_of = (domain(digits), *(domain([digit]) for digit in digits))
    houses = tuple(
        AllDifferent(tuple(row * size + col for row, col in cells), name)
        for name, cells in units(size)
    )
    return domain_of, houses[: 2 * size], houses, all_cells(size, size)
