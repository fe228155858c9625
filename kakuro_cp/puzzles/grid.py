"""The contract of a grid puzzle: a model, statements and a layout. Every service works from it."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cache
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Self

from kakuro_cp.drawing.layout import Layout
from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.model import Values
from kakuro_cp.puzzles.base import Grid, Puzzle, aligned, as_rows, fitted
from kakuro_cp.puzzles.statements import Clue, Given, Statement
from kakuro_cp.shared.arguments import whole_number
from kakuro_cp.shared.words import Cell, cell_name

if TYPE_CHECKING:
    from kakuro_cp.drawing.highlights import Highlights
    from kakuro_cp.drawing.shapes import Drawing


class GridPuzzle(Puzzle):
    """A puzzle in which cells take digits from 1 up. A kind adds `model`, `check` and `layout`.

    `grid` holds 0 for an empty cell, a given digit, or any other object for a cell that takes none.
    The model's first variables are the cells, row by row, and a given only narrows its own domain;
    a cell that takes no digit is fixed at 0. `check` names the cells of each violation, and may
    be given a grid with blanks.
    """

    recipe: ClassVar[str] = "kakuro_cp.generators.default:FillAndRemove"
    """What `generate` follows. The default one calls `blank` and `clued`."""
    variants: ClassVar[Mapping[str, str]] = {}
    """Further names for `generate`, each with a recipe that makes this kind."""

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

    def picture(self, solution: Any = None, highlights: "Highlights | None" = None) -> "Drawing":
        from kakuro_cp.drawing.grid import draw_grid

        entries = fitted(solution, self.rows, self.cols)
        return draw_grid(self.full_layout(), self.cells, entries, highlights)

    def clues(self) -> Sequence[Clue]:
        """Its statements other than givens. A kind that has some also implements `with_clues`."""
        return ()

    def rule_behind(self, label: object) -> str:
        """The sentence that a hint quotes for the constraints with this label, if any."""
        return ""

    def with_clues(self, clues: Mapping[Any, int | None]) -> Self:
        """The same puzzle with a new value for each of these clues' sources; None removes one."""
        if clues:
            raise PuzzleError(f"the clues of a {self.kind} puzzle cannot be changed")
        return self

    @classmethod
    def blank(cls, rows: int, cols: int, rng: Random) -> Self:
        """A puzzle with no givens, for `generate` to fill. By default, a square grid of zeros."""
        if rows != cols:
            raise PuzzleError(f"a {cls.kind} puzzle is square, so it cannot be {rows}x{cols}")
        try:
            return cls(((0,) * cols,) * rows)  # type: ignore[call-arg]
        except TypeError as error:
            cause = f"cannot generate a {cls.__name__} unless it defines `blank`: {error}"
            raise PuzzleError(cause) from None

    def clued(self, solution: Grid, rng: Random) -> Self:
        """This blank with clues that hold in `solution`. `generate` removes the spare ones."""
        return self

    def with_givens(self, givens: Mapping[Cell, int]) -> Self:
        """The same puzzle with these cells set; 0 removes a given."""
        grid = [list(row) for row in self.grid]
        for (row, col), digit in givens.items():
            if row not in range(self.rows) or col not in range(self.cols):
                raise PuzzleError(f"{quoted((row, col))} is outside the grid")
            grid[row][col] = whole_number(digit, f"the given at {cell_name((row, col))}", 0)
        return self.changed(grid=tuple(map(tuple, grid)))

    def changed(self, **fields: Any) -> Self:
        """A copy with other values for some fields. It keeps whatever a subclass has added."""
        puzzle = copy(self)
        vars(puzzle).update(fields)
        if validate := getattr(puzzle, "__post_init__", None):
            validate()
        return puzzle

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        """Also refuses a ragged grid, a given that is no symbol, and a clue outside the grid."""
        puzzle = super().from_fields(fields)
        if len(set(map(len, puzzle.grid))) != 1 or not puzzle.cols:
            raise PuzzleError("the grid must have rows, all of the same length")
        for clue in puzzle.clues():
            if not all(0 <= r < puzzle.rows and 0 <= c < puzzle.cols for r, c in clue.cells):
                raise PuzzleError(f"{clue} is outside the grid")
        digits = len(puzzle.layout().symbols)
        for cell, given in puzzle.cells.items():
            whole_number(given, f"the given at {cell_name(cell)}", 0, digits)
        return puzzle

    def statements(self) -> list[Statement]:
        symbol = cache(self.symbol)
        givens = (Given(cell, d, symbol(d)) for cell, d in self.cells.items() if d)
        return [*self.clues(), *givens]

    @property
    def variant_name(self) -> str:
        """The one of its `variants` that it is, or else its kind."""
        return self.kind

    @property
    def rows(self) -> int:
        return len(self.grid)

    @property
    def cols(self) -> int:
        return len(self.grid[0])

    @property
    def cells(self) -> dict[Cell, int]:
        """Each cell that takes a digit, with its given or 0."""
        return {
            (row, col): square
            for row, line in enumerate(self.grid)
            for col, square in enumerate(line)
            if isinstance(square, int)
        }

    @property
    def is_small(self) -> bool:
        return self.rows * self.cols <= 10_000

    @property
    def _fits_a_notebook(self) -> bool:
        return self.is_small

    def variable(self, cell: Cell) -> int:
        return cell[0] * self.cols + cell[1]

    def decode(self, values: Values) -> Grid:
        return as_rows(values[: self.rows * self.cols], self.cols)

    def symbol(self, digit: int) -> str:
        """How its layout writes a digit. A blank is a dot, unless that is a symbol."""
        symbols = self.layout().symbols
        if not digit:
            return "_" if "." in symbols else "."
        return symbols[digit - 1] if 1 <= digit <= len(symbols) else str(digit)

    def filled(self, solution: Grid | None) -> Sequence[Sequence[Any]]:
        """The grid with a solution's digits in the cells that take one."""
        if solution is None:
            return self.grid
        return [
            [digit if isinstance(square, int) else square for square, digit in zip(*rows)]
            for rows in zip(self.grid, solution)
        ]

    def show(self, solution: Grid | None = None) -> str:
        rows, symbol = self.filled(solution), cache(self.symbol)
        return aligned([symbol(s) if isinstance(s, int) else s for s in row] for row in rows)
