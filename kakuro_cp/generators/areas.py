"""Connected areas of a square grid, whose cells are numbered row by row."""

from collections.abc import Set
from functools import cache


@cache
def neighbours(size: int) -> tuple[tuple[int, ...], ...]:
    """For each cell, those that share a side with it."""
    return tuple(
        tuple(
            r * size + c
            for r, c in ((row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col))
            if 0 <= r < size and 0 <= c < size
        )
        for row in range(size)
        for col in range(size)
    )


def is_connected(cells: Set[int], size: int) -> bool:
    beside, unreached = neighbours(size), set(cells)
    reached = [unreached.pop()]
    for cell in reached:
        for other in beside[cell]:
            if other in unreached:
                unreached.remove(other)
                reached.append(other)
    return not unreached
