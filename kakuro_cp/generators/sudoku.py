"""The sizes and levels at which the default generator makes a Sudoku, plain or diagonal."""

from random import Random
from typing import Any, ClassVar

from kakuro_cp.errors import PuzzleError
from kakuro_cp.generators.default import FillAndRemove
from kakuro_cp.generators.recipe import Recipe
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.rules import FallingDiagonal, RisingDiagonal
from kakuro_cp.shared.arguments import whole_number
from kakuro_cp.shared.words import listing


class SudokuRecipe(FillAndRemove):
    usual_side = 9
    name: ClassVar[str] = "Sudoku"
    sizes: ClassVar[tuple[int, ...]] = (4, 6, 9, 12, 16)
    levels_at_4x4: ClassVar[tuple[str, ...]] = ("easy",)
    """Singles solve every plain 4x4 Sudoku that has one solution."""

    def size(self, rows: int | None, cols: int | None) -> tuple[int, int]:
        sizes = {whole_number(n, "a Sudoku's size", 1) for n in (rows, cols) if n is not None}
        if len(sizes) > 1:
            raise PuzzleError(f"a Sudoku is square, so it cannot be {rows}x{cols}; give rows alone")
        if (size := min(sizes, default=self.usual_side)) not in self.sizes:
            offered = listing(self.sizes, "or")
            raise PuzzleError(f"a generated {self.name} has {offered} rows, not {size}")
        return size, size

    @classmethod
    def example_options(cls, puzzle: GridPuzzle) -> dict[str, Any]:
        if type(puzzle) is not Sudoku:
            return super().example_options(puzzle)
        return {"rows": 4 if puzzle.rows < 6 else 6}

    @classmethod
    def from_draft(cls, draft: GridPuzzle, **options: Any) -> Recipe:
        """A stored answer is that of the draft's author, and not of the new puzzle."""
        return super().from_draft(draft.changed(published=None), **options)

    def least_share_given(self) -> float:
        """Large grids with fewer givens take far longer to prove, and are harder than need be."""
        return 0.41 if self.rows == 16 else 0

    def levels(self) -> list[str]:
        return list(self.levels_at_4x4) if self.rows == 4 else super().levels()

    def noun(self) -> str:
        return self.name


class DiagonalRecipe(SudokuRecipe):
    name = "diagonal Sudoku"

    def blank(self, rng: Random) -> Sudoku:
        return Sudoku([0] * self.rows**2, rules=[FallingDiagonal(), RisingDiagonal()])
