"""The entries of any grid puzzle, as rows of its own symbols."""

import re
from collections.abc import Sequence

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.reading import as_number, fields, has_word, is_blank
from kakuro_cp.puzzles.base import Grid
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.shared.words import cell_name, counted

_BLANKS = ("", ".", "_", "-", "0", "*", "?")
_MARKS = re.compile(r"[|<>=+^∧∨\u2500-\u257f]")
_RULED_LINE = re.compile(r"[-\s|=+\u2500-\u257f]*(?:--|[=+\u2500-\u257f])[-\s|=+\u2500-\u257f]*")
_SIGN_LINE = re.compile(r"[\s^v∧∨]+")


def read_entries(text: str, puzzle: GridPuzzle) -> Grid:
    """A row to a line, or all the cells on one. Borders and signs between the cells are skipped."""
    symbols = puzzle.layout().symbols
    digit_of = dict.fromkeys(_BLANKS, 0) | {symbol: d for d, symbol in enumerate(symbols, 1)}
    marks = not any(map(_MARKS.search, symbols))
    lines = [line for line in text.splitlines() if line.strip(" ")]
    if len(lines) > puzzle.rows:
        lines = [line for line in lines if not _is_decoration(line, symbols)]
    # An empty row of a spreadsheet is a spacer only if the grid is whole without any.
    if len(written := [line for line in lines if not is_blank(line)]) == puzzle.rows:
        lines = written
    height, width = puzzle.rows, puzzle.cols
    if len(lines) == 1 and len(flat := _squares(lines[0], height * width, marks)) == height * width:
        rows = [flat[start : start + width] for start in range(0, len(flat), width)]
    else:
        rows = [_squares(line, width, marks) for line in lines]
    if len(rows) != height:
        raise PuzzleError(f"the answer has {counted(len(rows), 'row')}, but the puzzle {height}")
    entries = [[0] * width for _ in rows]
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise PuzzleError(f"row {number} has {counted(len(row), 'cell')}, not {width}")
    for r, c in puzzle.cells:
        token = rows[r][c]
        if (digit := _digit(token, digit_of)) is None:
            cause = f"{cell_name((r, c))} holds {quoted(token)}, which is no symbol and no blank"
            raise PuzzleError(cause)
        entries[r][c] = digit
    return tuple(map(tuple, entries))


def _digit(token: str, digit_of: dict[str, int]) -> int | None:
    """A number that is no symbol stands for itself, unless the symbols are such as 0 and 1."""
    number = as_number(token)
    for spelling in token, token.swapcase(), str(number) if number is not None else token:
        if spelling in digit_of:
            return digit_of[spelling]
    is_renumbered = any(text.isdecimal() and text != str(d) for text, d in digit_of.items())
    return None if is_renumbered else number


def _is_decoration(line: str, symbols: Sequence[str]) -> bool:
    if set(line.split()) <= set(symbols):
        return False
    if has_word(line) and not any(map(str.isalpha, symbols)):
        return True
    return line.startswith("# ") or bool(_RULED_LINE.fullmatch(line) or _SIGN_LINE.fullmatch(line))


def _squares(line: str, width: int, skip_marks: bool) -> list[str]:
    found = fields(line)
    if len(found) != width and skip_marks:
        found = fields(_MARKS.sub(" ", line))
    packed = "".join(found)
    return list(packed) if len(found) != width and len(packed) == width else found
