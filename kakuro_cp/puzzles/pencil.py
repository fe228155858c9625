"""The contract of a pencil puzzle: values in places, statements, and a layout."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar, Self

from kakuro_cp.drawing.layout import Layout
from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.model import Values
from kakuro_cp.puzzles.base import Grid, Puzzle, Violation, all_cells, as_rows
from kakuro_cp.puzzles.statements import Clue, Statement
from kakuro_cp.shared.arguments import as_tuple, whole_number
from kakuro_cp.shared.masks import is_single
from kakuro_cp.shared.words import Place, cell_name, indefinite, stretches

if TYPE_CHECKING:
    from kakuro_cp.drawing.highlights import Highlights
    from kakuro_cp.drawing.shapes import Drawing, Shape

Entries = dict[Place, int]

_EMPTY = Phrase("{places} {count:is|are} empty")
_HOLD = Phrase("{places} {count:is|are} {symbol}")


class PencilPuzzle(Puzzle):
    """A puzzle that is solved by marking a grid. A kind adds `model`, `check`, `layout`, `drawn`.

    A *place* is a cell, (row, col), or an edge halfway between two, such as (0, 1.5). The model's
    first variables are the `places`, in order. A value is 0 for nothing, or the number of one of
    the layout's `symbols`, from 1. Each violation names the places on which it rests.

    A solution is rows of values. With `has_edges` they also hold the edges and corners, so that
    (row, col) is at `[2 * row + 1][2 * col + 1]`.
    """

    has_edges: ClassVar[bool] = False
    takes_givens: ClassVar[bool] = False
    recipe: ClassVar[str] = ""
    """What `generate` follows, as "module:class", if anything."""
    variants: ClassVar[Mapping[str, str]] = {}
    """Further names for `generate`, each with a recipe that makes this kind."""

    words: ClassVar[Sequence[str]] = ()
    """For each value from 0, the template of a `Phrase` saying that `count` `places` have it."""

    grid: Sequence[Sequence[Any]]

    @abstractmethod
    def layout(self) -> Layout:
        """Its size, symbols, regions, marks and rules in words."""

    def full_layout(self) -> Layout:
        """The layout, with any rule that a subclass adds to the model and leaves unsaid."""
        from kakuro_cp.puzzles.added_rules import added_rules

        layout = self.layout()
        added = added_rules(self, "layout", layout.symbols)
        return replace(layout, extra_rules=[*layout.extra_rules, *added])

    @property
    def rows(self) -> int:
        return len(self.grid)

    @property
    def cols(self) -> int:
        return len(self.grid[0])

    @property
    def places(self) -> Sequence[Place]:
        """Where values go: every cell, unless a kind says otherwise."""
        return all_cells(self.rows, self.cols)

    def decode(self, values: Values) -> Grid:
        return self.solution_of(dict(zip(self.places, values)), 0)

    def solution_of(self, entries: Mapping[Place, int], blank: Any = None) -> Grid:
        """The rows that hold these entries. A place without one holds `blank`."""
        height, width = self._shape()
        values = [0] * (height * width)
        for place, position in self._positions().items():
            values[position] = entries.get(place, blank)
        return as_rows(values, width)

    def entries(self, solution: Any) -> Entries:
        """The value of each place that is decided in a solution, or in a mapping from places.

        None stands for a place that is not.
        """
        positions, (height, width) = self._positions(), self._shape()
        if isinstance(solution, Mapping):
            for stray in solution.keys() - positions.keys():
                raise PuzzleError(f"{quoted(stray)} is no place of this {self.kind} puzzle")
            held = {place: solution.get(place) for place in positions}
        else:
            rows = [as_tuple(row, "a solution's row") for row in as_tuple(solution, "a solution")]
            if list(map(len, rows)) != [width] * height:
                raise PuzzleError(f"a solution must have {height} rows of {width} numbers")
            values = list(chain.from_iterable(rows))
            held = dict(zip(positions, map(values.__getitem__, positions.values())))
        if set(map(type, held.values())) == {int}:
            return held  # type: ignore[return-value]
        return {
            place: value if type(value) is int else whole_number(value, cell_name(place), 0)
            for place, value in held.items()
            if value is not None
        }

    def _shape(self) -> tuple[int, int]:
        return (2 * self.rows + 1, 2 * self.cols + 1) if self.has_edges else (self.rows, self.cols)

    def _positions(self) -> Mapping[Place, int]:
        return _positions(tuple(self.places), self._shape()[1], self.has_edges)

    def partial_check(self, state: Any) -> list[Violation]:
        """The rules that a state breaks, whatever goes in its undecided places."""
        entries = self.entries(state)
        found: dict[Violation, None] = {}
        for filler in range(len(self.layout().symbols) + 1):
            for violation in self.check(self.solution_of(entries, filler)):
                if all(place in entries for place in violation.cells):
                    found[violation] = None
        return list(found)

    def symbol(self, value: int) -> str:
        """How its layout writes a value. Nothing is a dot, unless that is a symbol."""
        symbols = self.layout().symbols
        if not value:
            return "_" if "." in symbols else "."
        return symbols[value - 1] if 1 <= value <= len(symbols) else str(value)

    def stated(self, places: Sequence[Place], value: int) -> str:
        """For a hint, the clause which says that these places have this value."""
        template = self.words[value] if self.words else _HOLD if value else _EMPTY
        symbol = "" if self.words else self.symbol(value)
        return Phrase(str(template), places=self.named(places), count=len(places), symbol=symbol)

    def named(self, places: Sequence[Place]) -> list[object]:
        """How a hint lists these places: as cells, or as phrases such as "r1c1 to r1c4"."""
        names: dict[Place, object] = {place: place for place in places}
        for step in (0, 1), (1, 0):
            alone = [place for place, name in names.items() if name is place]
            for first, *others in stretches(alone, step, 3):
                names[first] = Phrase("{first} to {last}", first=first, last=others[-1])
                for place in others:
                    del names[place]
        return list(names.values())

    def drawn(self, place: Place, value: int) -> Iterable["Shape"]:
        """The shapes for a value other than 0 in a place."""
        from kakuro_cp.drawing.shapes import ANSWER, Text

        return [Text(place[1] + 0.5, place[0] + 0.5, self.symbol(value), 0.55, ANSWER)]

    def answer_marks(self, entries: Entries) -> Sequence["Shape"]:
        """Further shapes, for what only a whole solution shows."""
        return ()

    def picture(self, solution: Any = None, highlights: "Highlights | None" = None) -> "Drawing":
        from kakuro_cp.drawing.pencil import draw_entries

        entries = {} if solution is None else self.entries(solution)
        is_partial = len(entries) < len(self.places)
        layout = self.full_layout()
        if solution is not None and not is_partial:
            layout = replace(layout, marks=[*layout.marks, *self.answer_marks(entries)])
        domains = self.model().domains if entries and is_partial else ()
        in_doubt = {place for place, mask in zip(self.places, domains) if not is_single(mask)}
        return draw_entries(layout, entries, self.drawn, in_doubt, highlights)

    def clues(self) -> Sequence[Clue]:
        """Its statements other than givens. A kind that has some also implements `with_clues`."""
        return ()

    def with_clues(self, clues: Mapping[Any, int | None]) -> Self:
        """The same puzzle with a new value for each of these clues' sources; None removes one."""
        if clues:
            raise PuzzleError(f"the clues of {indefinite(self.kind)} puzzle cannot be changed")
        return self

    def statements(self) -> list[Statement]:
        return list(self.clues())

    def with_givens(self, givens: Mapping[Place, int]) -> Self:
        """The same puzzle with these places set, if it `takes_givens`; 0 removes a given."""
        raise PuzzleError(f"{indefinite(self.kind)} puzzle has no givens")

    def changed(self, **fields: Any) -> Self:
        """A copy with other values for some fields. It keeps whatever a subclass has added."""
        puzzle = copy(self)
        vars(puzzle).update(fields)
        if validate := getattr(puzzle, "__post_init__", None):
            validate()
        return puzzle

    @property
    def variant_name(self) -> str:
        """The one of its `variants` that it is, or else its kind."""
        return self.kind

    @property
    def is_small(self) -> bool:
        return self.rows * self.cols <= 10_000

    @property
    def _fits_a_notebook(self) -> bool:
        return self.rows * self.cols <= 10_000


@lru_cache(maxsize=8)
def _positions(places: Sequence[Place], width: int, has_edges: bool) -> Mapping[Place, int]:
    """Where each place is in a solution's rows, laid end to end."""
    if has_edges:
        return {(row, col): int(2 * row + 1) * width + int(2 * col + 1) for row, col in places}
    return {(row, col): row * width + col for row, col in places}
