"""All the least solids of two views, without search. docs/bar-views.md shows why these are all."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import comb, prod
from typing import NamedTuple

from kakuro_cp.puzzles.base import Grid


class Level(NamedTuple):
    """The columns of one height. Each of `lines` holds one, where it crosses one of `crossing`.

    The lines are the rows or the columns whose view is this height, whichever are more. The first
    `needed` crossing lines have this view too, so each must be used; the others have a higher one.
    """

    height: int
    lines: list[int]
    lines_are_rows: bool
    crossing: list[int]
    needed: int


def levels(front: Sequence[int], side: Sequence[int]) -> Iterator[Level]:
    rows, cols = by_height(front), by_height(side)
    higher_rows: list[int] = []
    higher_cols: list[int] = []
    for height in sorted((rows.keys() | cols.keys()) - {0}, reverse=True):
        own_rows, own_cols = rows.get(height, []), cols.get(height, [])
        if len(own_rows) >= len(own_cols):
            yield Level(height, own_rows, True, own_cols + higher_cols, len(own_cols))
        else:
            yield Level(height, own_cols, False, own_rows + higher_rows, len(own_rows))
        higher_rows += own_rows
        higher_cols += own_cols


def least_solids(front: Sequence[int], side: Sequence[int]) -> Iterator[Grid]:
    """Lazily, for views that have the same maximum."""
    parts = list(levels(front, side))
    for choices in _lazy_product([partial(_choices, level) for level in parts]):
        solid = [[0] * len(side) for _ in front]
        for level, chosen in zip(parts, choices):
            for line, index in zip(level.lines, chosen):
                other = level.crossing[index]
                row, col = (line, other) if level.lines_are_rows else (other, line)
                solid[row][col] = level.height
        yield tuple(map(tuple, solid))


def count_least_solids(front: Sequence[int], side: Sequence[int]) -> int:
    """For each height, by inclusion and exclusion over the needed lines that stay unused."""
    return prod(
        sum(
            (-1) ** unused * comb(needed, unused) * (len(crossing) - unused) ** len(lines)
            for unused in range(needed + 1)
        )
        for _, lines, _, crossing, needed in levels(front, side)
    )


def by_height(view: Sequence[int]) -> dict[int, list[int]]:
    places: dict[int, list[int]] = {}
    for index, height in enumerate(view):
        places.setdefault(height, []).append(index)
    return places


def _choices(level: Level) -> Iterator[tuple[int, ...]]:
    """Each way to give every line a crossing one, such that all the needed ones are used."""
    chosen: list[int] = []
    uses, unused, index = [0] * len(level.crossing), level.needed, 0
    while True:
        left = len(level.lines) - len(chosen)
        if not left:
            yield tuple(chosen)
        elif left == unused:  # Each remaining line has to take a needed one that is unused.
            index = next((i for i in range(index, level.needed) if not uses[i]), len(uses))
        if left and index < len(uses):
            unused -= index < level.needed and not uses[index]
            uses[index] += 1
            chosen.append(index)
            index = 0
        elif chosen:
            index = chosen.pop()
            uses[index] -= 1
            unused += index < level.needed and not uses[index]
            index += 1
        else:
            return


def _lazy_product(
    factors: Sequence[Callable[[], Iterator[tuple[int, ...]]]],
) -> Iterator[list[tuple[int, ...]]]:
    """`itertools.product` would first list each factor, and one can have n! members."""
    wheels = [factor() for factor in factors]
    current = [next(wheel) for wheel in wheels]
    while True:
        yield current
        for position, wheel in enumerate(wheels):
            if following := next(wheel, None):
                current[position] = following
                break
            wheels[position] = factors[position]()
            current[position] = next(wheels[position])
        else:
            return
