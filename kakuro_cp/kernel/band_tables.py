"""Look-up tables for the band solver, whose docstring has the terms.

Cell c of a band is bit c: row c // 9, column c % 9. Segment s is bit s: row s // 3, box s % 3.
"""

from collections.abc import Iterable, Sequence
from itertools import permutations

ROW = 0o777
BAND = 0o777_777_777
COLUMN = 0o001_001_001


def _unions(masks: Iterable[int]) -> list[int]:
    """For each set of positions, as a mask, the union of the masks at those positions."""
    table = [0]
    for mask in masks:
        table += [union | mask for union in table]
    return table


def _by_box(rule: Sequence[int]) -> list[int]:
    """For each set of nine columns, what `rule` makes of the three columns of each box."""
    return [right << 6 | middle << 3 | left for right in rule for middle in rule for left in rule]


def _viable_segments() -> list[int]:
    table = [0] * 512
    for first, second, third in permutations(range(3)):
        matching = 1 << first | 8 << second | 64 << third
        for others in _unions(1 << s for s in range(9) if not matching >> s & 1):
            table[matching | others] |= matching
    return table


_VIABLE = _viable_segments()
_CELLS = _unions(0o7 << 3 * segment for segment in range(9))
_IF_ALONE = [0, 1, 2, 0, 4, 0, 0, 0]
_ALONE = _by_box(_IF_ALONE)

SIZE = [mask.bit_count() for mask in range(512)]

BOXES = _unions(1 << column // 3 for column in range(9))
"""By columns: the boxes that they lie in."""

VIABLE_CELLS = [_CELLS[segments] for segments in _VIABLE]
"""By segments: the cells of those that lie on some matching of the rows to the boxes."""

FORCED_CELLS = [_CELLS[_ALONE[segments]] for segments in _VIABLE]
"""By segments: the cells of those that lie on every such matching."""

LONE_COLUMNS = [columns * COLUMN for columns in _ALONE]
"""By columns: the cells of those that have a box to themselves."""

CLAIMED_CELLS = [columns * COLUMN for columns in _by_box([0o7, *_IF_ALONE[1:]])]
"""By the columns in which a digit must lie: the cells that this leaves to it."""

PEERS = [
    (ROW << cell // 9 * 9 | 0o7 * COLUMN << cell % 9 // 3 * 3) ^ 1 << cell for cell in range(27)
]
"""By cell: the other cells of its row and its box."""

BIT = [1 << layer for layer in range(27)]
BAND_OF = [layer // 9 for layer in range(27)]
ABOVE = [(layer - 9) % 27 for layer in range(27)]
BELOW = [(layer + 9) % 27 for layer in range(27)]
"""By layer: the same digit's layer in the next band, the first band following the last."""

DE_BRUIJN = 0x077CB531
"""Shifted left by 0 to 31, as a 32-bit number, it has different top five bits each time."""

SHIFT = sorted(range(32), key=lambda shift: DE_BRUIJN << shift >> 27 & 31)
"""By those five bits: the shift."""
