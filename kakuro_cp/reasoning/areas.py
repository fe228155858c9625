"""Areas of whole houses, whose total is known, and the cells that their cages leave over.

Here a set of cells is a bit mask.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kakuro_cp.reasoning.groups import Group
from kakuro_cp.shared.masks import mask_of, union, values_of

MOST_LEFT_OVER = 4
_MOST_BOXES = 3


class Leftover(NamedTuple):
    """Open `cells` in some houses but not in the `cages` (innies), or the reverse (outies)."""

    houses: Sequence[Group]
    cages: Sequence[Group]
    cells: tuple[int, ...]
    total: int
    is_inside: bool


class _Area(NamedTuple):
    houses: Sequence[Group]
    mask: int
    cages: Sequence[tuple[Group, int]]
    reach: int


class Areas:
    """Each house, each band of neighbouring lines, and each few boxes that touch."""

    def __init__(
        self, groups: Sequence[Group], families: Sequence[Sequence[Group]], width: int
    ) -> None:
        cages, covered = [], 0
        for group in groups:
            if group.total and not (mask := mask_of(group.cells)) & covered:
                cages.append((group, mask))
                covered |= mask
        masks = {group: mask_of(group.cells) for group in groups if group.shape}
        choices = [*([house] for house in masks), *_bands(families), *_blocks(masks, width)]
        self._areas: dict[bool, list[_Area]] = {False: [], True: []}
        seen = set()
        for houses in choices:
            if (mask := union(masks[house] for house in houses)) not in seen:
                seen.add(mask)
                met = [cage for cage in cages if cage[1] & mask]
                area = _Area(houses, mask, met, mask | union(cells for _, cells in met))
                self._areas[len(houses) > 1].append(area)
        self._known: dict[bool, tuple[int, list[Leftover]]] = {}

    def __iter__(self) -> Iterator[Sequence[Group]]:
        """The houses of each."""
        return (area.houses for areas in self._areas.values() for area in areas)

    def leftovers(self, several: bool, placed: Sequence[tuple[int, int]]) -> list[Leftover]:
        """Those of one house, or of `several`, smallest first. Only a new digit changes them."""
        if self._known.get(several, (None,))[0] != len(placed):
            empty = ~mask_of(cell for cell, _ in placed)
            found: dict[tuple[int, ...], Leftover] = {}
            for area in self._areas[several]:
                for leftover in _leftovers(area, empty):
                    found.setdefault(leftover.cells, leftover)
            self._known[several] = len(placed), sorted(found.values(), key=lambda f: len(f.cells))
        return self._known[several][1]


def _leftovers(area: _Area, empty: int) -> Iterator[Leftover]:
    inside, outside = empty & area.mask, empty & area.reach & ~area.mask
    within, meeting, innies, outies, uncaged = [], [], inside, 0, inside
    for cage, mask in area.cages:
        if mask & inside:
            meeting.append(cage)
            uncaged &= ~mask
            if mask & outside:
                outies |= mask & outside
            else:
                within.append(cage)
                innies &= ~mask
    for cages, mask, sign in (within, innies, 1), (meeting, 0 if uncaged else outies, -1):
        if cages and 0 < mask.bit_count() <= MOST_LEFT_OVER:
            total = open_total(area.houses) - sum([cage.rest for cage in cages])
            yield Leftover(area.houses, cages, _cells(mask), sign * total, sign > 0)


def open_total(houses: Sequence[Group]) -> int:
    """A house's `rest` counts down from 0, as it has no total of its own."""
    return sum([house.rest + sum(values_of(house.digits)) for house in houses])


def _cells(mask: int) -> tuple[int, ...]:
    """As `values_of`, which is slow on a long, sparse mask."""
    cells = []
    while mask:
        cells.append(cell := mask.bit_length() - 1)
        mask ^= 1 << cell
    return tuple(cells[::-1])


def _bands(families: Sequence[Sequence[Group]]) -> Iterator[Sequence[Group]]:
    """A band of more than half the lines says little that the other half does not."""
    for lines in families:
        for count in range(2, (len(lines) + 3) // 2):
            yield from (lines[start : start + count] for start in range(len(lines) - count + 1))


def _blocks(masks: dict[Group, int], width: int) -> Iterator[Sequence[Group]]:
    boxes = [house for house in masks if house.shape in ("box", "region")]
    last_column = mask_of(cell for box in boxes for cell in box.cells if cell % width == width - 1)
    blocks = {masks[box]: [box] for box in boxes}
    for _ in range(_MOST_BOXES - 1):
        smaller, blocks = blocks, {}
        for mask, block in smaller.items():
            beside = (mask & ~last_column) << 1 | (mask >> 1) & ~last_column
            beside |= mask << width | mask >> width
            for box in boxes:
                if masks[box] & beside and not masks[box] & mask:
                    blocks.setdefault(mask | masks[box], [*block, box])
        yield from blocks.values()
