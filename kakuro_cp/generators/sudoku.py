"""The sizes and levels at which the default generator makes a Sudoku."""

from kakuro_cp.errors import PuzzleError
from kakuro_cp.generators.default import FillAndRemove
from kakuro_cp.puzzles.base import whole_number
from kakuro_cp.shared.words import listing

SIZES = (4, 6, 9, 12, 16)


class SudokuRecipe(FillAndRemove):
    usual_side = 9

    def size(self, rows: int | None, cols: int | None) -> tuple[int, int]:
        sizes = {whole_number(n, "a Sudoku's size", 1) for n in (rows, cols) if n is not None}
        if len(sizes) > 1:
            raise PuzzleError(f"a Sudoku is square, so it cannot be {rows}x{cols}; give rows alone")
        if (size := min(sizes, default=self.usual_side)) not in SIZES:
            raise PuzzleError(f"a generated Sudoku has {listing(SIZES, 'or')} rows, not {size}")
        return size, size

    def least_share_given(self) -> float:
        """Large grids with fewer givens take far longer to prove, and are harder than need be."""
        return 0.41 if self.rows == 16 else 0

    def levels(self) -> list[str]:
        """Singles solve every 4x4 Sudoku that has one solution."""
        return ["easy"] if self.rows == 4 else super().levels()

    def noun(self) -> str:
        return "Sudoku"
