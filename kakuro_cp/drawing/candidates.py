"""Candidates in their cells, and the numbers by which to name a cell. Lengths are in cells."""

import math
from collections.abc import Iterator, Sequence

from kakuro_cp.drawing.layout import Layout
from kakuro_cp.drawing.shapes import ALERT, DARK, INK, Shape, Text, line

NUMBERS_ROOM = 0.4
"""What the row and column numbers add to the top and the left of a picture."""

_LEGIBLE = 11
"""The least size of a candidate in a drawing."""


def has_clues_in_cells(layout: Layout) -> bool:
    """Whether candidates must leave the top of a cell to a clue, such as a cage's total."""
    cells = set(layout.cells)
    return any(
        isinstance(mark, Text) and (mark.y // 1, mark.x // 1) in cells and mark.y % 1 < 0.4
        for mark in layout.marks
    )


class Spots:
    """A fixed spot for each digit, the same in every cell, as on a telephone's keys."""

    def __init__(self, layout: Layout) -> None:
        self._symbols = layout.symbols
        self._across = math.isqrt(max(1, len(layout.symbols)) - 1) + 1
        down = max(1, math.ceil(len(layout.symbols) / self._across))
        side, clued = 0.88 * (1 - 2 * layout.inset), has_clues_in_cells(layout)
        width, height = (0.85 * side, 0.68 * side) if clued else (side, side)
        self._step = width / self._across, height / down
        self._corner = -width / 2, side / 2 - height - 0.05 * clued
        letters = max(map(len, layout.symbols), default=1)
        self._size = min(0.25, 0.9 * self._step[1], 1.15 * self._step[0] / letters)

    @property
    def least_cell(self) -> int:
        """The side, in a drawing, of a cell whose candidates can be read."""
        return math.ceil(_LEGIBLE / self._size)

    def written(self, digits: Sequence[int], struck: Sequence[int]) -> Iterator[Shape]:
        """Around the centre of a cell."""
        for digit in sorted({*digits, *struck}):
            if not 0 < digit <= len(self._symbols):
                continue
            row, col = divmod(digit - 1, self._across)
            x = self._corner[0] + (col + 0.5) * self._step[0]
            y = self._corner[1] + (row + 0.5) * self._step[1]
            lost, reach = digit in struck, 0.42 * self._size
            yield Text(x, y, self._symbols[digit - 1], self._size, ALERT if lost else INK, lost)
            if lost:
                yield line((x - reach, y + reach), (x + reach, y - reach), ALERT, self._size / 12)


def numbers(layout: Layout) -> Iterator[Shape]:
    """From 1, as in r1c1, and outside the margin."""
    top, left = (-layout.margin - room - 0.6 * NUMBERS_ROOM for room in layout.headroom)
    for row in range(layout.rows):
        yield Text(left, row + 0.5, str(row + 1), 0.24, DARK)
    for col in range(layout.cols):
        yield Text(col + 0.5, top, str(col + 1), 0.24, DARK)
