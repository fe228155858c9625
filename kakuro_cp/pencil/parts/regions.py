"""A grid divided into regions, each one piece."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, count
from types import NoneType
from typing import Any

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.pencil.parts.checking import pieces
from kakuro_cp.pencil.parts.names import region_at
from kakuro_cp.puzzles.base import Grid
from kakuro_cp.shared.words import Cell, cell_name

_NO_LABELS = NoneType, list, dict, set


def numbered_regions(labels: Sequence[Sequence[Any]], rows: int, cols: int) -> Grid:
    """Any labels as 1, 2, 3 and so on in reading order, so that equal divisions compare so."""
    if (len(labels), len(labels[0])) != (rows, cols):
        raise PuzzleError(f"the regions must have {rows} rows of {cols} labels, as the grid has")
    for label in chain.from_iterable(labels):
        if isinstance(label, _NO_LABELS):
            raise PuzzleError(f"a region's label is a number or a string, not {quoted(label)}")
    numbers = dict(zip(dict.fromkeys(chain.from_iterable(labels)), count(1)))
    regions = tuple([tuple(map(numbers.__getitem__, row)) for row in labels])
    corners = _top_left_corners(regions)
    for label, cells in zip(numbers, cells_by_region(regions)):
        if corners[numbers[label]] > 1 and len(parts := pieces(cells)) > 1:
            first, second = (cell_name(part[0]) for part in parts[:2])
            raise PuzzleError(f"the region {quoted(label)} is in pieces, at {first} and {second}")
    return regions


def _top_left_corners(regions: Grid) -> Counter[int]:
    """How many each region has. Every piece has one, and most regions have no other."""
    return Counter(
        region
        for row, previous in zip(regions, [(0,) * len(regions[0]), *regions])
        for region, left, above in zip(row, (0, *row), previous)
        if left != region != above
    )


def cells_by_region(regions: Sequence[Sequence[int]]) -> list[list[Cell]]:
    """The cells of each region, all in reading order.

    >>> from kakuro_cp.pencil.parts import cells_by_region
    >>> cells_by_region([[1, 1], [2, 1]])
    [[(0, 0), (0, 1), (1, 1)], [(1, 0)]]
    """
    return list(map(list, _cells_by_region(tuple(map(tuple, regions)))))


@lru_cache(maxsize=4)  # A puzzle's reader, model and checker all ask.
def _cells_by_region(regions: Grid) -> list[list[Cell]]:
    cells: dict[int, list[Cell]] = defaultdict(list)
    for row, labels in enumerate(regions):
        for col, label in enumerate(labels):
            cells[label].append((row, col))
    return list(cells.values())


def region_name(cells: Sequence[Cell]) -> str:
    """The label of a region.

    >>> from kakuro_cp.pencil.parts import region_name
    >>> region_name([(0, 2), (1, 2)])
    'the region at r1c3'
    """
    return region_at(cells[0])
