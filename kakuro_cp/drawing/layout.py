"""What a grid puzzle looks like, for pictures, booklets, the game and the wording of hints."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from kakuro_cp.shared.words import Cell

if TYPE_CHECKING:
    from kakuro_cp.drawing.shapes import Shape


@dataclass(frozen=True)
class Layout:
    """What a grid puzzle looks like.

    Lengths are in cells: (row, col) covers x from col to col + 1, and y from row to row + 1.

    symbols:      how the values 1, 2, 3 and so on are written.
    cells:        those that take a digit.
    rules:        the rules of the kind, a sentence each.
    extra_rules:  those of this puzzle alone, which are printed beside it.
    regions:      groups of cells with a thick border.
    marks:        shapes to draw above the grid's lines and below digits; polylines go first.
    underlay:     shapes to draw below the lines. A highlight covers polygons with no stroke.
    margin:       the room around the grid that marks need.
    inset:        if not 0, each cell is a box of its own, this far inside its square.
    ruling:       the grid's "lines", or "faint" ones, "dots" at the corners, "none", or a box
                  around each of the `cells`.
    headroom:     further room above and to the left, for long clues.
    """

    rows: int
    cols: int
    symbols: Sequence[str]
    cells: Sequence[Cell]
    rules: Sequence[str] = ()
    extra_rules: Sequence[str] = ()
    regions: Sequence[Sequence[Cell]] = ()
    marks: Sequence["Shape"] = ()
    underlay: Sequence["Shape"] = ()
    margin: float = 0
    inset: float = 0
    ruling: Literal["lines", "faint", "dots", "none", "cells"] = "lines"
    headroom: tuple[float, float] = (0, 0)

    @property
    def all_rules(self) -> list[str]:
        """Those of the kind, then those of this puzzle."""
        return [*self.rules, *self.extra_rules]
