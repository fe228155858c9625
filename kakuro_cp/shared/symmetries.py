"""The symmetries that a pattern of givens may have."""

from collections.abc import Callable, Collection
from typing import Literal

from kakuro_cp.errors import PuzzleError, unknown_name
from kakuro_cp.shared.words import Cell

Symmetry = Literal[
    "none", "rotate180", "rotate90", "mirror", "flip", "diagonal", "antidiagonal", "dihedral"
]

# Each has the images of a point, whose coordinates count down and right from the centre.
SYMMETRIES: dict[str, Callable[[int, int], list[Cell]]] = {
    "none": lambda y, x: [],
    "rotate180": lambda y, x: [(-y, -x)],
    "rotate90": lambda y, x: [(x, -y), (-y, -x), (-x, y)],
    "mirror": lambda y, x: [(y, -x)],
    "flip": lambda y, x: [(-y, x)],
    "diagonal": lambda y, x: [(x, y)],
    "antidiagonal": lambda y, x: [(-x, -y)],
    "dihedral": lambda y, x: [(y, -x), (-y, x), (-y, -x), (x, y), (x, -y), (-x, y), (-x, -y)],
}
_OF_SQUARES = "rotate90", "diagonal", "antidiagonal", "dihedral"


def orbits(cells: Collection[Cell], symmetry: str) -> dict[Cell, tuple[Cell, ...]]:
    """For each cell, those that the symmetry exchanges with it, itself included, in reading order.

    The centre is that of the cells, so a row and a column of clues do not move it.
    """
    if not isinstance(symmetry, str) or symmetry not in SYMMETRIES:
        raise unknown_name("symmetry", symmetry, SYMMETRIES)
    if not cells:
        return {}
    (top, bottom), (left, right) = ((min(axis), max(axis)) for axis in zip(*cells))
    if symmetry in _OF_SQUARES and bottom - top != right - left:
        raise PuzzleError(f"the symmetry {symmetry} needs a square grid")
    # The coordinates are doubled, as the centre may lie between two cells.
    at = {(2 * row - top - bottom, 2 * col - left - right): (row, col) for row, col in cells}
    return {
        cell: tuple(sorted({cell, *(at[i] for i in SYMMETRIES[symmetry](*point) if i in at)}))
        for point, cell in at.items()
    }
