"""What every published kind does alike: checking its fields, and treating its numbers as clues."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from kakuro_cp.drawing.layout import Layout
from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.pencil.parts import marks, names, outside
from kakuro_cp.pencil.parts.outside import OutsideClue
from kakuro_cp.pencil.parts.regions import cells_by_region, numbered_regions, region_name
from kakuro_cp.puzzles.base import Grid as Grid
from kakuro_cp.puzzles.base import Violation, aligned, wrong_digit
from kakuro_cp.puzzles.pencil import Entries as Entries
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.puzzles.statements import Clue
from kakuro_cp.shared.arguments import as_tuple, whole_number
from kakuro_cp.shared.words import Cell as Cell
from kakuro_cp.shared.words import Place as Place
from kakuro_cp.shared.words import cell_name, indefinite

Squares = Sequence[Sequence[int | str | None]]
"""What is printed in each cell: a number, a sign such as "x", or None."""

Violations = Iterator[Violation]

UNDECIDED = "?"
"""In a half-done answer as text."""


@dataclass(frozen=True, repr=False)
class Kind(PencilPuzzle):
    """A frozen dataclass whose fields are a `grid` of squares, `regions`, or clues outside it.

    Those outside are named `top`, `bottom`, `left` and `right`. A kind adds `model` and
    `violations`, and sets what it needs of these:

    rules:         its rules, a sentence each.
    symbols:       how the values 1, 2 and so on of its places are written.
    largest_side:  the most rows, and the most columns.
    number_range:  the numbers that its grid may hold.
    signs:         a pattern for the other squares that it may hold.
    unknown:       what stands in the place of a number that is taken away.
    """

    rules: ClassVar[Sequence[str]]
    symbols: ClassVar[Sequence[str]] = ("x",)
    largest_side: ClassVar[int] = 100
    number_range: ClassVar[range] = range(0)
    signs: ClassVar[str] = ""
    unknown: ClassVar[str | None] = None
    empty: ClassVar[int | None] = None

    title: str = field(default="", compare=False, kw_only=True)

    def __post_init__(self) -> None:
        fields = vars(self)
        for name in [name for name in ("grid", "regions") if name in fields]:
            fields[name] = rows = [as_tuple(row, "a row") for row in as_tuple(fields[name], name)]
            if len(set(map(len, rows))) != 1 or not rows[0]:
                raise PuzzleError(f"the {name} must have rows, all of the same length")
        sides = [side for side in outside.SIDES if side in fields]
        fields |= {side: as_tuple(fields[side], f"the clues at the {side}") for side in sides}
        self.check_size(self.rows, self.cols)
        if "grid" in fields:
            fields["grid"] = tuple(map(self._plain_row, range(self.rows), self.grid))
        if "regions" in fields:
            fields["regions"] = numbered_regions(fields["regions"], self.rows, self.cols)
        for side in sides:
            clues = outside.one_for_each_line(side, fields[side], self.rows, self.cols)
            fields[side] = tuple(self.plain_outside_clue(clue, side) for clue in clues)

    @classmethod
    def check_size(cls, rows: int, cols: int) -> None:
        """Refuse a size that the kind cannot have. A reader asks before it reads the cells."""
        if not 0 < min(rows, cols) <= max(rows, cols) <= cls.largest_side:
            sides = f"from 1 to {cls.largest_side} rows and columns"
            raise PuzzleError(f"{indefinite(cls.kind)} puzzle has {sides}, not {rows}x{cols}")

    @classmethod
    def require_square(cls, rows: int, cols: int) -> None:
        if rows != cols:
            raise PuzzleError(
                f"{indefinite(cls.kind)} puzzle is square, so it cannot be {rows}x{cols}"
            )

    def _plain_row(self, row: int, squares: Sequence[Any]) -> tuple[Any, ...]:
        plain, empty, numbers = list(squares), self.empty, self.number_range
        for col, square in enumerate(squares):
            if square is None or square == empty:
                plain[col] = empty
            elif type(square) is not int or square not in numbers:
                plain[col] = self._plain_square(square, (row, col))
        return tuple(plain)

    def _plain_square(self, square: Any, cell: Cell) -> int | str:
        if isinstance(square, str) and square and re.fullmatch(self.signs, square):
            return str(square)
        if isinstance(square, str) or not self.number_range:
            cause = f"{cell_name(cell)} holds {quoted(square)}, which no {self.kind} puzzle has"
            raise PuzzleError(cause)
        least, most = self.number_range[0], self.number_range[-1]
        return whole_number(square, f"the number at {cell_name(cell)}", least, most)

    def plain_outside_clue(self, clue: Any, side: str) -> Any:
        most = max(self.rows, self.cols)
        return None if clue is None else whole_number(clue, f"a clue at the {side}", 0, most)

    @abstractmethod
    def violations(self, held: Entries) -> Violations:
        """The rules that these values of the places break, found without the model."""

    def check(self, solution: Grid) -> list[Violation]:
        try:
            entries = self.entries(solution)
        except PuzzleError as error:
            return [Violation(error.cause)]
        places = self.places
        held = entries if len(entries) == len(places) else dict.fromkeys(places, 0) | entries
        if self.solution_of(held) != tuple(map(tuple, solution)):
            return [Violation(Phrase("the solution has a mark where none can go"))]
        return list(self.misfits(held)) or list(self.violations(held))

    def misfits(self, held: Entries) -> Violations:
        """The values that are none of the kind's."""
        most = len(self.symbols)
        for place, value in held.items():
            if not 0 <= value <= most:
                yield wrong_digit(place, value, f"0-{most}")

    def squares(self) -> dict[Cell, Any]:
        """What is printed in each cell that is not empty."""
        rows, empty = enumerate(vars(self).get("grid", ())), self.empty
        return {(r, c): s for r, row in rows for c, s in enumerate(row) if s != empty}

    def numbers(self) -> dict[Cell, int]:
        """The numbers in the grid that are clues."""
        return {cell: square for cell, square in self.squares().items() if type(square) is int}

    def outside_clues(self) -> list[OutsideClue]:
        return list(outside.clues(vars(self), self.rows, self.cols))

    def name_of(self, cell: Cell) -> str:
        """The label of the clue in a cell. The cell itself is the clue's source."""
        return names.clue_at(self.grid[cell[0]][cell[1]], cell)

    def concerns(self, cell: Cell) -> Sequence[Place]:
        """The places that the clue in a cell is about."""
        return [cell]

    def alternatives(self, number: int) -> Iterable[int]:
        """What a setter may have meant in place of a number."""
        return self.number_range[: max(9, 2 * number)]

    def clues(self) -> Sequence[Clue]:
        inner = [
            Clue(
                cell,
                self.name_of(cell),
                tuple(self.concerns(cell)),
                number,
                alternatives=[*self.alternatives(number), None],
                written_at=cell,
            )
            for cell, number in self.numbers().items()
        ]
        return [*inner, *(clue.as_statement() for clue in self.outside_clues())]

    def with_clues(self, clues: Mapping[Any, int | None]) -> Self:
        puzzle, known = self, {clue.source for clue in self.clues()}
        for source, value in clues.items():
            if source not in known:
                raise PuzzleError(f"{quoted(source)} is not a clue of this puzzle")
            puzzle = puzzle.with_clue(source, value)
        return puzzle

    def with_clue(self, source: Any, value: Any) -> Self:
        if source[0] not in outside.SIDES:
            return self.with_square(source, self.unknown if value is None else value)
        side, index = source
        line = list(vars(self)[side])
        line[index] = value
        return self.changed(**{side: line})

    def with_square(self, cell: Cell, square: Any) -> Self:
        grid = [list(row) for row in self.grid]
        grid[cell[0]][cell[1]] = square
        return self.changed(grid=grid)

    def layout(self) -> Layout:
        """Its regions, its clues outside, and its squares as text."""
        beside = self.outside_clues()
        written = [marks.label(cell, square) for cell, square in self.squares().items()]
        return Layout(
            self.rows,
            self.cols,
            self.symbols,
            [],
            self.rules,
            regions=cells_by_region(vars(self).get("regions", ())),
            marks=[*written, *(marks.label(clue.position, clue.value) for clue in beside)],
            headroom=(1, 1) if beside else (0, 0),
        )

    def show(self, solution: Grid | None = None) -> str:
        rows = vars(self).get("grid") or vars(self).get("regions") or [[repr(self)]]
        return aligned(["." if square is None else square for square in row] for row in rows)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.rows}x{self.cols}>"


@dataclass(frozen=True, repr=False)
class RegionRules(Kind):
    """A kind with nothing but `regions`. Each is a clue, whose source is its first cell."""

    regions: Grid

    @property
    def rows(self) -> int:
        return len(self.regions)

    @property
    def cols(self) -> int:
        return len(self.regions[0])

    def clues(self) -> Sequence[Clue]:
        regions = cells_by_region(self.regions)
        return [Clue(r[0], region_name(r), tuple(r), alternatives=()) for r in regions]

    def with_clue(self, source: Any, value: Any) -> Self:
        raise PuzzleError(
            f"a region of {indefinite(self.kind)} puzzle cannot be changed on its own"
        )
