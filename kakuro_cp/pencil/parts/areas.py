"""An area of a known size that grows from one cell."""

from collections.abc import Container, Hashable, Mapping
from typing import Any

from kakuro_cp.model import Builder, CellGrid, Clause, Condition, Connected, Count
from kakuro_cp.pencil.parts.kind import Cell

Claims = Mapping[Cell, Container[Cell]]

_LONGEST_WALK = 25  # The walks of an island grow with the cube of its size.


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
    if size:
        builder.add(Count(list(inside.values()), size, size, label, clue))
    if size is None or size > _LONGEST_WALK:
        builder.add(Connected({**inside, root: None}, inside.pairs(), label, clue))
        return inside

    # A walk of so many steps within the piece leads from the root to a cell. It can always be
    # made two steps longer, so the longest that the size allows stands for the cell itself.
    walks = {(root, 0): inside[root]}
    for steps in range(1, size):
        for cell, distance in within.items():
            if distance <= steps and (steps - distance) % 2 == 0:
                is_last = cell == root or steps + 2 >= size
                walks[cell, steps] = arrives = inside[cell] if is_last else builder.flag()
                if cell != root:
                    before = filter(
                        None, (walks.get((n, steps - 1)) for n in within.neighbours(cell))
                    )
                    builder.add(Clause([~arrives, *before], label, clue))
                if not is_last:
                    builder.add(Clause([~arrives, inside[cell]], label, clue))
    return inside
