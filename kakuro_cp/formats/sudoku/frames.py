"""The shape of the boxes that a Sudoku's frame draws."""

import re
from collections import Counter
from collections.abc import Sequence

from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats.sudoku.rows import BARS, Row
from kakuro_cp.puzzles.sudoku.grid import BOX_SHAPES

_BARS = re.compile(f"({BARS.pattern}+)")
_SPACES = re.compile(r"(\s+)")
_Borders = frozenset[int]
"""How many cells come before each border between boxes."""


def box_shape(rows: Sequence[Row]) -> tuple[int, int]:
    """The height and width of a box: the usual ones, unless the frame shows others."""
    size = len(rows)
    height, width = usual = BOX_SHAPES[size]
    # The rule below a table's first row says nothing of boxes.
    ruled = _borders([row.above.strip() for row in rows[1:]]) - {1}
    barred = [_borders(_gaps(row.line.text, _BARS, size)) for row in rows]
    odd = [borders for borders in barred if not borders <= _every(width, size)]
    if 2 * len(odd) >= size or not ruled <= _every(height, size):
        heights = [n for n in range(2, size) if size % n == 0]
        for tall in sorted(heights, key=lambda n: n + size // n):
            across = _every(size // tall, size)
            if ruled <= _every(tall, size) and all(borders <= across for borders in barred):
                return tall, size // tall
        raise PuzzleError(f"the frame does not draw equal rectangular boxes of {size} cells")
    if height == width or ruled or any(barred):
        return usual
    # Spacing may be an accident, so it counts only if it shows the boxes on their side.
    spaced = [_borders(_gaps(row.line.text, _SPACES, size)) for row in rows]
    banded = _borders([row.above for row in rows[1:]])
    is_tall = banded == _every(width, size) or set(spaced) == {_every(height, size)}
    return (width, height) if is_tall else usual


def _every(step: int, size: int) -> _Borders:
    return frozenset(range(step, size, step))


def _borders(gaps: Sequence[str]) -> _Borders:
    """Most gaps are within a box, so a border is a gap that is drawn otherwise."""
    inner = Counter(gaps).most_common(1)[0][0] if gaps else ""
    return frozenset(n for n, gap in enumerate(gaps, 1) if gap and gap != inner)


def _gaps(text: str, divider: re.Pattern[str], size: int) -> list[str]:
    """The divider between each cell of a row and the next, or "" where there is none."""
    pieces = divider.split(text.strip())
    pieces = pieces[0 if pieces[0] else 2 : None if pieces[-1] else -2]
    groups, dividers = pieces[::2], pieces[1::2]
    if len(groups) < 2:
        return []
    words = [group.replace(",", " ").split() for group in groups]
    for counts in ([1] * len(groups), list(map(len, words)), [len("".join(w)) for w in words]):
        # The row may start with a label.
        if sum(counts) in (size, size + 1) and all(counts):
            gaps = [g for n, d in zip(counts, [*dividers, ""]) for g in [*[""] * (n - 1), d]]
            return gaps[-size:-1]
    return []
