"""Cells whose digits differ, as the techniques read them from a model's constraints."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from kakuro_cp.shared.masks import made_from

HouseShape = Literal["row", "column", "diagonal", "box", "region"]
LINE_SHAPES = ("row", "column", "diagonal")


@dataclass(eq=False, slots=True)
class Group:
    """Cells whose digits differ.

    total:      what they add up to, or 0. A group that has one is a *sum*.
    direction:  the family of sums to which it belongs, if any.
    digits:     the mask of those that it may hold; `free` has those that it does not hold yet.
    open:       its empty cells, which add up to `rest`.
    usable:     the digits of the combinations that the total and the placed digits leave.
    shape:      set only for a *house*, which has no total and must hold all of its `digits`.
    alike:      the sums that may not hold the same combination as this one, and this one.
    """

    index: int
    name: object
    cells: tuple[int, ...]
    total: int
    direction: str
    digits: int
    free: int
    open: list[int]
    rest: int
    usable: int
    shape: HouseShape | None = None
    alike: Sequence["Group"] = ()
    fitting: list[int] | None = field(default=None, repr=False)
    spots: list[int] | None = field(default=None, repr=False)

    @property
    def placed(self) -> int:
        return self.digits & ~self.free

    @property
    def options(self) -> Sequence[int]:
        """The combinations for the open cells that follow from the total and the placed digits."""
        return made_from(len(self.open), self.rest, self.free)


@lru_cache(maxsize=1024)
def shape_of(cells: tuple[int, ...], width: int) -> HouseShape:
    places = [divmod(cell, width) for cell in cells]
    rows, cols = map(set, zip(*places))
    if len(rows) == 1:
        return "row"
    if len(cols) == 1:
        return "column"
    if any(len({row + slope * col for row, col in places}) == 1 for slope in (1, -1)):
        return "diagonal"
    area = (max(rows) - min(rows) + 1) * (max(cols) - min(cols) + 1)
    return "box" if area == len(cells) else "region"
