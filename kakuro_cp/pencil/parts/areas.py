"""An area of a known size that grows from one cell."""

from collections.abc import Container, Hashable, Mapping
from typing import Any

from kakuro_cp.model import Builder, CellGrid, Clause, Condition, Connected, Count
from kakuro_cp.pencil.parts.kind import Cell

Claims = Mapping[Cell, Container[Cell]]

_CONNECTED_BY_NEIGHBOURS = 3


def reach(grid: CellGrid[Any], root: Cell, size: int | None, claims: Claims) -> CellGrid[int]:
    """The cells that an area of this size can hold, each with its distance from `root`.

    A cell in `claims` can belong only to the areas of the roots that it lists.

    >>> from kakuro_cp.model import Builder
    >>> from kakuro_cp.pencil.parts import reach
    >>> reach(Builder().grid(1, 5, [0]), (0, 1), 3, {(0, 0): []})
    {(0, 1): 0, (0, 2): 1, (0, 3): 2}
    """
    distances, queue = CellGrid({root: 0}), [root]
    for cell in queue:
        if size is None or distances[cell] + 1 < size:
            for other in grid.neighbours(cell):
                if other not in distances and root in claims.get(other, (root,)):
                    distances[other] = distances[cell] + 1
                    queue.append(other)
    return distances


def island(
    builder: Builder, within: CellGrid[int], size: int | None, label: object, clue: Hashable
) -> CellGrid[Condition]:
    """For each cell of a `reach`, the condition that it is in one piece of `size` around the root.

    >>> from kakuro_cp.model import Builder
    >>> from kakuro_cp.pencil.parts import island, reach
    >>> builder = Builder()
    >>> list(island(builder, reach(builder.grid(1, 5, [0]), (0, 0), 2, {}), 2, "an island", None))
    [(0, 0), (0, 1)]
    """
    root, *others = within
    inside = CellGrid({root: Condition((builder.variable([1]), 0b10))})
    inside |= {cell: builder.flag() for cell in others}
    if size is not None:
        builder.add(Count(list(inside.values()), size, size, label, clue))
    for cell in others:
        if within[cell] > 1:
            # The way back to the root may lead outwards first, but only with cells to spare.
            spare = len(within) if size is None else size - 1 - within[cell]
            before = [n for n in inside.neighbours(cell) if spare > 1 or within[n] < within[cell]]
            builder.add(Clause([~inside[cell], *inside.at(before)], label, clue))
    if size is None or size > _CONNECTED_BY_NEIGHBOURS:
        builder.add(Connected({**inside, root: None}, inside.pairs(), label, clue))
    return inside
