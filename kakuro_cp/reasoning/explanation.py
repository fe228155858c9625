"""The steps of a whole path, and the position at which it ends."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from kakuro_cp.drawing.highlights import NOTICE, Highlights
from kakuro_cp.puzzles.base import Grid, Pictured
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.reasoning.steps import Step
from kakuro_cp.reasoning.worksheet import Position
from kakuro_cp.shared.words import Cell

if TYPE_CHECKING:
    from kakuro_cp.drawing.shapes import Drawing


class Explanation(list[Step], Pictured):
    """A list of steps. Its picture shows where they stop, with the open cells in yellow."""

    def __init__(self, steps: Iterable[Step], end: Position) -> None:
        super().__init__(steps)
        self._end = end

    @property
    def puzzle(self) -> GridPuzzle:
        return self._end.puzzle

    @property
    def grid(self) -> Grid:
        """The digits after the last step, with 0 for an open cell."""
        return self._end.grid()

    @property
    def candidates(self) -> dict[Cell, tuple[int, ...]]:
        """The digits that the steps leave to each open cell; empty if they solve the puzzle."""
        return self._end.open_cells()

    def picture(self, solution: Any = None) -> "Drawing":
        left = self.candidates
        marked = Highlights(dict.fromkeys(left, NOTICE), candidates=left or None)
        return self.puzzle.picture(self.grid, marked)

    def _repr_svg_(self) -> str | None:
        """Of a whole path, a notebook shows the steps."""
        return super()._repr_svg_() if self.candidates else None
