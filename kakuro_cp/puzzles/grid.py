"""The contract of a pencil puzzle whose cells take digits."""

from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Self

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.model import Values
from kakuro_cp.puzzles.base import Grid, Violation, aligned, as_rows, as_solution, fitted
from kakuro_cp.puzzles.pencil import Entries, PencilPuzzle
from kakuro_cp.puzzles.statements import Given, Statement
from kakuro_cp.shared.arguments import whole_number
from kakuro_cp.shared.words import Cell, cell_name, indefinite

if TYPE_CHECKING:
    from kakuro_cp.drawing.highlights import Highlights
    from kakuro_cp.drawing.shapes import Drawing


class GridPuzzle(PencilPuzzle):
    """A puzzle in which cells take digits from 1 up. A kind adds `model`, `check` and `layout`.

    `grid` holds 0 for an empty cell, a given digit, or any other object for a cell that takes none.
    The model's first variables are the cells, row by row, and a given only narrows its own domain;
    a cell that takes no digit is fixed at 0. `check` names the cells of each violation, and may
    be given a grid with blanks.
    """

    recipe: ClassVar[str] = "kakuro_cp.generators.default:FillAndRemove"
    """What `generate` follows. The default one calls `blank` and `clued`."""
    takes_givens = True

    def picture(self, solution: Any = None, highlights: "Highlights | None" = None) -> "Drawing":
        from kakuro_cp.drawing.grid import draw_grid

        entries = fitted(solution, self.rows, self.cols)
        return draw_grid(self.full_layout(), self.cells, entries, highlights)

    def entries(self, solution: Any) -> Entries:
        """A blank is 0."""
        return {cell: digit for cell, digit in super().entries(solution).items() if digit}

    def solution_of(self, entries: Mapping[Cell, int], blank: Any = 0) -> Grid:
        return super().solution_of(entries, blank)

    def partial_check(self, state: Any) -> list[Violation]:
        from kakuro_cp.puzzles.partial import partial_violations

        return partial_violations(self, as_solution(state))

    def rule_behind(self, label: object) -> str:
        """The sentence that a hint quotes for the constraints with this label, if any."""
        return ""

    @classmethod
    def blank(cls, rows: int, cols: int, rng: Random) -> Self:
        """A puzzle with no givens, for `generate` to fill. By default, a square grid of zeros."""
        if rows != cols:
            raise PuzzleError(
                f"{indefinite(cls.kind)} puzzle is square, so it cannot be {rows}x{cols}"
            )
        try:
            return cls(((0,) * cols,) * rows)  # type: ignore[call-arg]
        except TypeError as error:
            cause = f"cannot generate {indefinite(cls.__name__)} unless it defines `blank`: {error}"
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
    def cells(self) -> dict[Cell, int]:
        """Each cell that takes a digit, with its given or 0."""
        return {
            (row, col): square
            for row, line in enumerate(self.grid)
            for col, square in enumerate(line)
            if isinstance(square, int)
        }

    def variable(self, cell: Cell) -> int:
        return cell[0] * self.cols + cell[1]

    def decode(self, values: Values) -> Grid:
        return as_rows(values[: self.rows * self.cols], self.cols)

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
