"""The sizes of a Sudoku, and a caller's numbers as its grid."""

from collections.abc import Iterable
from itertools import chain
from math import isqrt
from typing import Any

from kakuro_cp.errors import PuzzleError
from kakuro_cp.puzzles.base import Grid, all_cells, as_rows
from kakuro_cp.shared.arguments import as_tuple, whole_number
from kakuro_cp.shared.words import cell_name, listing

BOX_SHAPES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}
"""The height and width of a box, by the size of the grid."""

SIZE_BY_CELLS = {size * size: size for size in BOX_SHAPES}

VARIANT_SIZES = range(4, 17)
"""The sizes that may have regions or rules."""


def validated_grid(rows: Any, any_size: bool = False) -> Grid:
    """With `any_size`, the size need not be one that has boxes."""
    # The readers pass a bytearray, whose entries can only be wrong by being too large.
    size = SIZE_BY_CELLS.get(len(rows)) if type(rows) is bytearray else None
    if size and not rows.translate(None, bytes(range(size + 1))):
        return as_rows(rows, size)
    grid = _rows_of(rows, any_size)
    size = len(grid)
    if size not in BOX_SHAPES and not (any_size and size in VARIANT_SIZES):
        sizes = "with regions has 4 to 16" if any_size else f"has {listing(BOX_SHAPES, 'or')}"
        raise PuzzleError(f"a Sudoku {sizes} rows, not {size}")
    for number, row in enumerate(grid, 1):
        if len(row) != size:
            raise PuzzleError(f"row {number} has {len(row)} cells, but there are {size} rows")
    entries = list(chain.from_iterable(grid))
    if set(map(type, entries)) == {int} and 0 <= min(entries) <= max(entries) <= size:
        return grid
    names = map(cell_name, all_cells(size, size))
    return as_rows([whole_number(v, name, 0, size) for v, name in zip(entries, names)], size)


def _rows_of(numbers: Any, any_size: bool) -> Grid:
    # Plain ints are checked much faster than an array's own, and a DataFrame iterates its labels.
    if hasattr(numbers, "to_numpy"):
        numbers = numbers.to_numpy()
    if hasattr(numbers, "tolist") and getattr(numbers, "size", 0) in range(max(SIZE_BY_CELLS) + 1):
        numbers = numbers.tolist()
    items = as_tuple(numbers, "the grid")
    if not items or isinstance(items[0], Iterable):
        return tuple([as_tuple(row, "a row") for row in items])
    if any_size and isqrt(len(items)) ** 2 == len(items):
        return as_rows(items, isqrt(len(items)))
    if len(items) not in SIZE_BY_CELLS:
        raise PuzzleError(f"a Sudoku has {listing(SIZE_BY_CELLS, 'or')} cells, not {len(items):,}")
    return as_rows(items, SIZE_BY_CELLS[len(items)])
