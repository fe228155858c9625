"""The commonest texts, a Sudoku line and a bare cross-sum, read without detection."""

import re

from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats.kakuro.cells import squares_of
from kakuro_cp.formats.reading import ReadOptions, kakuro_from
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.kakuro.grid import ReadSquares
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.shared.limits import MAX_KAKURO_SIDE, MAX_LINE_CHARS

_SUDOKU_LINE = re.compile(r"[0-9.]{81}\r?\n?")
_DIGIT_OF = bytes.maketrans(b".0123456789", bytes([0, *range(10)]))
_KAKURO_START = re.compile(r"[ \n]*(?:kakuro\n *)?(?=# [ #]*[1-9][0-9]?\\)")
_KAKURO_CHARACTERS = re.compile(r"[0-9#.\\ \n]*")


def read(text: str, options: ReadOptions) -> Kakuro | Sudoku | None:
    """None for anything but a faultless text of these two shapes: the full readers take those."""
    if options.format or len(text) > MAX_LINE_CHARS:
        return None
    if options.kind in (None, "sudoku") and _SUDOKU_LINE.fullmatch(text):
        return Sudoku(bytearray(text[:81], "ascii").translate(_DIGIT_OF))
    return _cross_sum(text, options) if options.kind in (None, "kakuro") else None


def _cross_sum(text: str, options: ReadOptions) -> Kakuro | None:
    start = _KAKURO_START.match(text)
    if not start or "." not in text or not _KAKURO_CHARACTERS.fullmatch(text, start.end()):
        return None
    lines = text[start.end() :].rstrip().split("\n", MAX_KAKURO_SIDE)
    rows = [line.split(None, MAX_KAKURO_SIDE) for line in lines]
    if len(set(map(len, rows))) > 1 or max(len(rows), len(rows[0])) > MAX_KAKURO_SIDE:
        return None
    try:
        return kakuro_from(ReadSquares(squares_of(rows)), options)
    except PuzzleError:
        return None
