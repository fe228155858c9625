"""Sudoku with one row a line: bare, framed or from a spreadsheet, .sdk and .ss among them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats.alphabets import BLANKS, characters, sudoku_from
from kakuro_cp.formats.reading import (
    PADDING,
    Item,
    ReadOptions,
    as_number,
    attempt,
    fields,
    has_word,
    is_blank,
    is_comment,
    require_cells,
    size_of,
    title_of,
)
from kakuro_cp.formats.source import Line
from kakuro_cp.formats.writing import text_of
from kakuro_cp.puzzles.base import Grid
from kakuro_cp.puzzles.sudoku import BOX_SHAPES, Sudoku
from kakuro_cp.words import counted, listing

_BARS = re.compile("[|!\u2500-\u257f]")
_FRAME = re.compile("[-=+*|!.:' \t\u2500-\u257f]+")
_FRAME_SIGN = re.compile("[=+\u2500\u2501\u2550]|--")
_SECTION = re.compile(r"\[([A-Za-z ]+)\]")
_SAVED_MOVE = re.compile(r"[IE][0-9]{3,5}")
_SIZE_LINES = {(size, size) for size in BOX_SHAPES}
_LONGEST_ROW = 2_000
_ROWS_HELD = 3_600  # A multiple of every size.


class _Row(NamedTuple):
    line: Line
    cells: list[str]


def _cells(text: str) -> list[str]:
    text = text[:_LONGEST_ROW]
    if text.startswith("|") and text.endswith("|"):
        boxed = [cell.strip() for cell in text[1:-1].split("|")]
        if len(boxed) in BOX_SHAPES and all(len(cell) <= 2 for cell in boxed):
            return boxed
    cells = fields(_BARS.sub(" ", text))
    if all(len(cell) <= 1 for cell in cells):
        return cells
    filled = [cell for cell in cells if cell]
    numeric = all(len(cell) == 1 or as_number(cell) is not None for cell in filled)
    spreadsheet = any(delimiter in text for delimiter in ",;") and len(filled) > 1
    if len(cells) >= 9 and (numeric or spreadsheet or all(len(cell) <= 2 for cell in cells)):
        return cells if len(filled) > 1 or len(filled[0]) <= 4 else list(filled[0])
    if len(cells) >= 4 and numeric and all(len(cell) == 1 or cell[-2:] == ".0" for cell in filled):
        return cells
    return list("".join("".join(filled).split()))


def _is_row(text: str, cells: list[str]) -> bool:
    if len(cells) < 3:
        return False
    plain = sum(cell in BLANKS or as_number(cell) is not None for cell in cells)
    if len(cells) >= 11 and all(len(cell) <= 1 and cell.isascii() for cell in cells):
        # In a large grid letters are digits, but words have other letters or both cases.
        letters = "".join(cell for cell in cells if cell.isalpha())
        hexadecimal = set(letters) <= set("abcdefg")
        even = len({len(part) for part in _BARS.sub(" ", text).split()}) == 1
        if (letters.isupper() or hexadecimal) and even and abs(len(cells) - 18) <= 8:
            last = chr(ord("A") + len(cells))
            return all(c in BLANKS or (c.isalnum() and c.upper() <= last) for c in cells)
    # A spreadsheet's NaN or #REF! among the digits is a bad cell, and does not make a title.
    damaged = len(cells) in BOX_SHAPES and plain >= len(cells) - 2 and sum(map(bool, cells)) > 2
    return 2 * plain > len(cells) and (damaged or not has_word(text))


def _is_frame(text: str, cells: list[str]) -> bool:
    """Exactly a row's worth of dashes may be blanks, which only the whole grid can tell."""
    if not (_FRAME.fullmatch(text) and _FRAME_SIGN.search(text)):
        return False
    return not (set(cells) == {"-"} and len(cells) in BOX_SHAPES)


def detect(head: Sequence[Line]) -> bool:
    return any(_paragraphs(head, ""))


def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    """Blank lines may part bands or puzzles, so paragraphs are joined while they fit one grid."""
    pending: list[_Row] = []
    pending_title = ""
    for paragraph, title in _paragraphs(lines, options.title):
        if pending and (title is not None or len(pending) + len(paragraph) > _size(pending)):
            yield from _puzzles(pending, options._replace(title=pending_title))
            pending = []
        if not pending:
            pending_title = title or ""
        pending += paragraph
    if pending:
        yield from _puzzles(pending, options._replace(title=pending_title))


def _paragraphs(lines: Iterable[Line], first_title: str) -> Iterator[tuple[list[_Row], str | None]]:
    """Runs of adjacent rows. The title is None unless something marks the start of a puzzle."""
    rows: list[_Row] = []
    title: str | None = first_title
    skipping = False
    for line in lines:
        text = line.text
        section = _SECTION.fullmatch(text.strip(PADDING))
        if section:
            skipping = section[1].lower() in ("state", "pencilmarks", "colours", "colors")
        if skipping or _SAVED_MOVE.fullmatch(text):
            continue
        if is_comment(text):
            if not rows:
                title = title_of(text, title or "") or title
            continue
        cells = _cells(text)
        is_row = len(cells) >= 4 if is_blank(text) else _is_row(text, cells)
        if _is_frame(text, cells):
            continue
        is_size = size_of(text) in _SIZE_LINES and len(fields(text)) == 2
        if is_row := is_row and not is_size:
            rows.append(_Row(line, cells))
        if rows and (not is_row or len(rows) >= _ROWS_HELD):
            yield rows, title
            rows, title = [], None
        if not is_row and not is_blank(text):
            title = (title or "") if section or is_size else title_of(text, title or "")
    if rows:
        yield rows, title


def _size(rows: Sequence[_Row]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0]


def _puzzles(rows: list[_Row], options: ReadOptions) -> Iterator[Item]:
    if _size(rows) == 81:
        for line, cells in rows:
            yield attempt(line.number, _flat, line, cells, options)
        return
    try:
        rows = _tidied(rows)
    except PuzzleError as error:
        yield error.at(rows[0].line.number)
        return
    size = _size(rows)
    for start in range(0, len(rows), size):
        yield attempt(rows[start].line.number, _build, rows[start : start + size], options)


def _flat(line: Line, cells: list[str], options: ReadOptions) -> Sudoku:
    require_cells(line, len(cells), 81)
    return sudoku_from(cells, options, [line.number] * 9)


def _build(rows: list[_Row], options: ReadOptions) -> Sudoku:
    for line, cells in rows:
        require_cells(line, len(cells), len(rows))
    flat = list(chain.from_iterable(row.cells for row in rows))
    return sudoku_from(flat, options, [row.line.number for row in rows])


def _tidied(rows: list[_Row]) -> list[_Row]:
    """Whole grids, without rules of dashes, a numeric title, or a spreadsheet's margins."""
    width = _size(rows)
    if not any("-" in row.cells and set(row.cells) != {"-"} for row in rows):
        undashed = [row for row in rows if set(row.cells) != {"-"}]
        rows = undashed if undashed and len(rows) % width else rows
    if len(rows[0].cells) != width and len(rows) % width == 1 and len(rows) > 1:
        rows = rows[1:]
    if width in BOX_SHAPES and len(rows) % width == 0:
        return rows

    size = max((n for n in BOX_SHAPES if n <= min(width, len(rows))), default=0)
    if size and all(len(row.cells) == width for row in rows):
        columns = _span([any(row.cells[col] for row in rows) for col in range(width)], size)
        span = _span([any(row.cells) for row in rows], size)
        if columns is not None and span is not None and (width == size or width not in BOX_SHAPES):
            return [_Row(row.line, row.cells[columns]) for row in rows[span]]
    if width in BOX_SHAPES:
        for line, cells in rows:
            require_cells(line, len(cells), width)
        raise PuzzleError(f"the Sudoku has {counted(len(rows), 'row')}, but {width} were expected")
    raise PuzzleError(
        f"a grid of {counted(len(rows), 'row')} of {counted(width, 'cell')} is no Sudoku, which "
        f"has {listing(BOX_SHAPES, 'or')} a side"
    )


def _span(filled: list[bool], size: int) -> slice | None:
    """The one stretch of `size` rows or columns that holds all the filled ones."""
    starts = [
        start
        for start in range(len(filled) - size + 1)
        if not any(filled[:start]) and not any(filled[start + size :])
    ]
    if len(starts) > 1:
        raise PuzzleError(
            "there are empty rows or columns on both sides of the grid, so its place is unclear; "
            "delete those that are not part of it"
        )
    return slice(starts[0], starts[0] + size) if starts else None


def write(puzzle: Sudoku, solution: Grid | None) -> str:
    return text_of(characters(puzzle, solution))
