"""Cross-sums as a grid of DOWN\\ACROSS clues, in the dialects that people type and export."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.reading import (
    TITLE_MARK,
    Item,
    ReadOptions,
    as_number,
    attempt,
    fields,
    has_word,
    is_blank,
    is_comment,
    kakuro_from,
    require_cells,
    title_of,
)
from kakuro_cp.formats.source import Line
from kakuro_cp.limits import MAX_KAKURO_SIDE
from kakuro_cp.puzzles.kakuro import BLOCK, Block, Kakuro, ReadSquares, Square, check_size

_CLUE = re.compile(r"([0-9]{0,6})[\\/]([0-9]{0,6})")
_CLUE_SIGN = re.compile(r"[0-9][\\/]|[\\/][0-9]")
_WIDEST_ROW = 4 * MAX_KAKURO_SIDE


class _Row(NamedTuple):
    line: Line
    cells: list[str]
    squares: list[Square | None]


@lru_cache(maxsize=4096)
def _square(token: str) -> Square | None:
    if token in ("#", "x", "X"):
        return BLOCK
    if token in (".", "-") or not token.strip("_"):
        return 0
    if match := _CLUE.fullmatch(token):
        return Block(down=int(match[1] or 0), across=int(match[2] or 0))
    digit = as_number(token)
    return digit if digit is not None and digit <= 9 else None


def _row(line: Line) -> _Row:
    cells = fields(line.text)
    if len(cells) > _WIDEST_ROW:
        del cells[_WIDEST_ROW:]
    return _Row(line, cells, list(map(_square, cells)))


def _is_row(row: _Row) -> bool:
    """Whether a line belongs to a grid, if only as a row with a typing mistake."""
    text = row.line.text
    if None not in row.squares:
        return not is_blank(text)
    if text.startswith(TITLE_MARK):
        return False
    filled = [square for cell, square in zip(row.cells, row.squares) if cell]
    if has_word(text) or is_comment(text):
        return 3 * filled.count(None) <= len(filled) and bool(_CLUE_SIGN.search(text))
    return 2 * filled.count(None) <= len(filled) or "\\" in text


def detect(head: Sequence[Line]) -> bool:
    for line in head:
        if _CLUE_SIGN.search(line.text):
            row = _row(line)
            has_clue = any(isinstance(square, Block) and any(square) for square in row.squares)
            if has_clue and _is_row(row) and (len(row.cells) > 1 or "\\" in line.text):
                return True
    return False


def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    """A title, or a blank line followed by a top row of down clues, starts another grid."""
    rows: list[_Row] = []
    above: _Row | None = None
    title, after_blank = options.title, False
    for line in lines:
        row = _row(line)
        is_row = _is_row(row)
        if not is_row and (is_blank(line.text) or is_comment(line.text)):
            after_blank = after_blank or is_blank(line.text)
            if not line.text.startswith(TITLE_MARK):
                continue
        if rows and (after_blank or line.text.startswith(TITLE_MARK)) and _ends(rows, row, is_row):
            yield attempt(rows[0].line.number, _build, rows, above, options._replace(title=title))
            rows, above, title = [], None, ""
        if is_row or rows:
            if len(rows) <= _WIDEST_ROW:
                rows.append(row)
        else:
            above = None if line.text.startswith(TITLE_MARK) else row
            title = title_of(line.text, title)
        after_blank = False
    if rows:
        yield attempt(rows[0].line.number, _build, rows, above, options._replace(title=title))


def _ends(rows: list[_Row], following: _Row, is_row: bool) -> bool:
    if not is_row:
        return len(following.cells) != len(rows[-1].cells) or not any(following.squares)
    double_spaced = all(b.line.number > a.line.number + 1 for a, b in zip(rows, rows[1:3]))
    blocks = [square for square in following.squares if isinstance(square, Block)]
    is_top_row = len(blocks) == len(following.squares) and any(block.down for block in blocks)
    return is_top_row and not double_spaced


def _build(rows: list[_Row], above: _Row | None, options: ReadOptions) -> Kakuro:
    width = len(rows[0].cells)
    if any(len(row.cells) != width for row in rows):
        rows = _without_comments(rows)
        width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    for line, cells, squares in rows:
        if None in squares:
            column = squares.index(None)
            expected = "., a digit, #, or a clue such as 12\\7"
            cause = f"cell {column + 1}, {quoted(cells[column])}, is not one of {expected}"
            raise PuzzleError(cause, line.number)
        require_cells(line, len(cells), width)

    # A spreadsheet's empty margins are not white cells.
    left, right = 0, width
    while not any(row.cells[left] for row in rows):
        left += 1
    while not any(row.cells[right - 1] for row in rows):
        right -= 1
    check_size(len(rows), right - left)
    grid = ReadSquares([tuple(row.squares[left:right]) for row in rows])  # type: ignore[arg-type]
    if above and len(above.cells) == width and any(above.squares) and 0 in grid[0]:
        raise PuzzleError("this is neither a title nor a well-formed top row", above.line.number)
    return kakuro_from(grid, options, [row.line for row in rows])


def _without_comments(rows: list[_Row]) -> list[_Row]:
    """A lone # is an empty comment. So is any # line when the grid draws its blocks otherwise."""
    plain = [row for row in rows if not is_comment(row.line.text)]
    if any(row.cells[0] in ("x", "X", "\\") for row in plain):
        return plain
    return [row for row in rows if row.cells != ["#"]]
