"""The commonest text of all, one bare cross-sum, read without detection or numbered lines."""

import re

from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats.kakuro_cells import usual_square
from kakuro_cp.formats.reading import ReadOptions, kakuro_from
from kakuro_cp.limits import MAX_KAKURO_SIDE, MAX_LINE_CHARS
from kakuro_cp.puzzles.kakuro import Kakuro, ReadSquares

_START = re.compile(r"[ \n]*(?:kakuro\n *)?(?=# [ #]*[1-9][0-9]?\\)")
_CHARACTERS = re.compile(r"[0-9#.\\ \n]*")


def read(text: str, options: ReadOptions) -> Kakuro | None:
    """None for anything but a faultless grid of #, dots and clues: the grid reader takes those."""
    if options.format or options.kind not in (None, "kakuro") or len(text) > MAX_LINE_CHARS:
        return None
    start = _START.match(text)
    if not start or not _CHARACTERS.fullmatch(text, start.end()):
        return None
    lines = text[start.end() :].rstrip().split("\n", MAX_KAKURO_SIDE)
    rows = [line.split(None, MAX_KAKURO_SIDE) for line in lines]
    if len(set(map(len, rows))) > 1 or max(len(rows), len(rows[0])) > MAX_KAKURO_SIDE:
        return None
    meaning = {token: usual_square(token) for token in set[str]().union(*rows)}
    squares = list(meaning.values())
    if None in squares or squares.count(0) != 1:
        return None
    grid = ReadSquares([tuple(map(meaning.__getitem__, row)) for row in rows])  # type: ignore[arg-type]
    try:
        return kakuro_from(grid, options)
    except PuzzleError:
        return None
