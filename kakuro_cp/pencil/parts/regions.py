"""A grid divided into regions, each one piece."""

from collections.abc import Sequence
from typing import Any

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.pencil.parts.checking import pieces
from kakuro_cp.puzzles.base import Grid
from kakuro_cp.shared.words import Cell, cell_name


def numbered_regions(labels: Sequence[Sequence[Any]], rows: int, cols: int) -> Grid:
    """Any labels as 1, 2, 3 and so on in reading order, so that equal divisions compare so."""
    if (len(labels), len(labels[0])) != (rows, cols):
        raise PuzzleError(f"the regions must have {rows} rows of {cols} labels, as the grid has")
    numbers: dict[Any, int] = {}
    for label in (label for row in labels for label in row):
        if label is None or isinstance(label, list | dict | set):
            raise PuzzleError(f"a region's label is a number or a string, not {quoted(label)}")
        numbers.setdefault(label, len(numbers) + 1)
    regions = tuple(tuple(map(numbers.__getitem__, row)) for row in labels)
    for label, cells in zip(numbers, cells_by_region(regions)):
        if len(parts := pieces(cells)) > 1:
            first, second = (cell_name(part[0]) for part in parts[:2])
            raise PuzzleError(f"the region {quoted(label)} is in pieces, at {first} and {second}")
    return regions


def cells_by_region(regions: Sequence[Sequence[int]]) -> list[list[Cell]]:
    """The cells of each region, all in reading order.

    >>> from kakuro_cp.pencil.parts import cells_by_region
    >>> cells_by_region([[1, 1], [2, 1]])
    [[(0, 0), (0, 1), (1, 1)], [(1, 0)]]
    """
    cells: dict[int, list[Cell]] = {}
    for row, labels in enumerate(regions):
        for col, label in enumerate(labels):
            cells.setdefault(label, []).append((row, col))
    return list(cells.values())


def region_name(cells: Sequence[Cell]) -> str:
    """The label of a region.

    >>> from kakuro_cp.pencil.parts import region_name
    >>> region_name([(0, 2), (1, 2)])
    'the region at r1c3'
    """
    return Phrase("the region at {cell}", cell=cells[0])
