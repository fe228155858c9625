"""Cross-sums whose clues have a hyphen or a colon, as in 17-7, in place of a backslash."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from kakuro_cp.formats.kakuro import grid as kakuro_grid
from kakuro_cp.formats.kakuro.cells import clue_of, is_symbol
from kakuro_cp.formats.reading import TITLE_MARK, Item, ReadOptions, is_blank
from kakuro_cp.formats.source import Line


class ClueSign:
    """The grid reader, for another sign between the two sums."""

    def __init__(self, sign: str) -> None:
        self._sign = sign
        self._clue = (
            rf'(?<![^\s,;|"])(?={sign}?[0-9])([0-9]{{0,2}}){sign}([0-9]{{0,2}})(?![^\s,;|"])'
        )

    def _respelt(self, line: Line) -> Line:
        if self._sign not in line.text or line.text.startswith(TITLE_MARK):
            return line
        return Line(line.number, re.sub(self._clue, r"\1\\\2", line.text))

    def detect(self, head: Sequence[Line]) -> bool:
        """Dates and a Sudoku's blanks also hold these signs, so two rows must fit each other."""
        if sum(self._sign in line.text for line in head) < 2:
            return False
        texts = [self._respelt(line).text for line in head if not is_blank(line.text)]
        rows = [kakuro_grid.cells_of(text) for text in texts if "\\" in text]
        return any(_starts_a_grid(top, second) for top, second in pairwise(rows[:4]))

    def read(self, lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
        return kakuro_grid.read(map(self._respelt, lines), options)


def _starts_a_grid(top: list[str], second: list[str]) -> bool:
    under_clues = [
        below for above, below in zip(top, second) if (clue := clue_of(above)) and any(clue)
    ]
    return (
        len(top) == len(second)
        and all(clue_of(cell) or is_symbol(cell) for cell in top)
        and len(under_clues) > 1
        and all(len(cell) <= 1 for cell in under_clues)
    )
