"""Sudoku with one row a line: bare, framed, from a spreadsheet or a program, .sdk and .ss."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from string import ascii_uppercase
from typing import NamedTuple

from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats.reading import (
    PADDING,
    Item,
    ReadOptions,
    fields,
    is_blank,
    is_comment,
    item_from,
    require_cells,
    size_of,
    title_of,
)
from kakuro_cp.formats.source import Line
from kakuro_cp.formats.sudoku.alphabets import characters, sudoku_from
from kakuro_cp.formats.sudoku.frames import box_shape
from kakuro_cp.formats.sudoku.qqwing import without_reports
from kakuro_cp.formats.sudoku.rows import Row, cells_of, is_frame, is_row, unbracketed
from kakuro_cp.formats.writing import refuse, text_of
from kakuro_cp.puzzles.base import Grid
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.puzzles.sudoku.grid import BOX_SHAPES
from kakuro_cp.shared.words import counted, listing

_SECTION = re.compile(r"\[([A-Za-z ]+)\]")
PROGRESS = re.compile(r"\[(state|pencilmarks|colou?rs)\]", re.IGNORECASE)
SAVED_MOVE = re.compile(r"[IE][0-9]{3,5}")
_SPREADSHEET_ERROR = re.compile(r'[\s,;"]*#(N/A|[A-Z/0]{3,5}[!?])"?([,;\t]|$)')
_HEAVY_RULE = re.compile("[=\u2501\u2550]")
_CANDIDATES = re.compile("1?2?3?4?5?6?7?8?9?")
_SIZE_LINES = {(size, size) for size in BOX_SHAPES}
_ROWS_HELD = 3_600  # A multiple of every size.


class _Paragraph(NamedTuple):
    """Adjacent rows. The title is None unless something marks the start of a puzzle.

    `strays` are the lines of text since the last row: titles, or else damaged rows.
    """

    rows: list[Row]
    title: str | None
    strays: list[Row]


@without_reports
def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    for rows, title, strays in _grids(paragraphs_of(lines, options.title)):
        if len(rows) == _size(rows) - 1 and strays and _is_in_columns(strays[-1], rows):
            rows = [strays[-1], *rows]
        # A spreadsheet's empty rows around a title are no grid.
        if len(rows) >= _size(rows) or _has_cells(rows):
            yield from _puzzles(rows, options._replace(title=title or ""))


def _grids(paragraphs: Iterable[_Paragraph]) -> Iterator[_Paragraph]:
    """Blank lines may separate bands or puzzles, so paragraphs are joined while they fit a grid."""
    grid: _Paragraph | None = None
    for paragraph in paragraphs:
        rows, title, strays = paragraph
        if grid:
            size = _size(grid.rows)
            missing = size - len(grid.rows)
            # A band with a row too many still belongs here, or later grids would be cut wrongly.
            fits = len(rows) <= missing or len(rows) < min(2 * missing, size - 1)
            if title is None and fits:
                grid.rows.extend(rows)
                continue
            spare = missing - len(rows) - len(strays)
            if rows and strays and (spare == 0 or (len(rows) <= missing and _has_cells(grid.rows))):
                grid.rows.extend([*strays, *rows])
                continue
            if missing == 1 and strays and _is_in_columns(strays[0], grid.rows):
                grid.rows.append(strays.pop(0))
            yield grid
        grid = paragraph if rows else None
    if grid:
        yield grid


def _has_cells(rows: Sequence[Row]) -> bool:
    return any(any(row.cells) for row in rows)


def _is_in_columns(stray: Row, rows: Sequence[Row]) -> bool:
    cells = fields(stray.line.text)
    return len(cells) == _size(rows) and not any(" " in cell for cell in cells)


def paragraphs_of(lines: Iterable[Line], first_title: str) -> Iterator[_Paragraph]:
    rows: list[Row] = []
    strays: list[Row] = []
    title: str | None = first_title
    above = ""
    for line in _without_brackets(without_progress(lines)):
        text = line.text
        if is_comment(text) and not _SPREADSHEET_ERROR.match(text):
            if not rows:
                title = title_of(text, title or "") or title
            continue
        cells = cells_of(text)
        if is_frame(text, cells):
            above = "=" if _HEAVY_RULE.search(text) else "-"
            continue
        is_size = size_of(text) in _SIZE_LINES and len(fields(text)) == 2
        in_grid = len(cells) >= 4 if is_blank(text) else is_row(text, cells) and not is_size
        if in_grid:
            rows.append(Row(line, cells, above))
        above = "" if in_grid else above or " "
        if rows and (not in_grid or len(rows) >= _ROWS_HELD):
            yield _Paragraph(rows, title, strays)
            rows, title, strays = [], None, []
        if is_size or _SECTION.fullmatch(text.strip(PADDING)):
            title = title or ""
        elif not in_grid and not is_blank(text):
            title = title_of(text, title or "")
            in_columns = fields(text)
            stray = Row(line, in_columns if len(in_columns) in BOX_SHAPES else cells)
            strays = [*strays[-max(BOX_SHAPES) :], stray]
    yield _Paragraph(rows, title, strays)


def without_progress(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines of a saved game that are not the player's."""
    skipping = False
    for line in lines:
        if section := _SECTION.fullmatch(line.text.strip(PADDING)):
            skipping = bool(PROGRESS.fullmatch(section[0]))
        if not (skipping or SAVED_MOVE.fullmatch(line.text)):
            yield line


def _without_brackets(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        if (rows := unbracketed(line.text)) is None:
            yield line
            continue
        if "=" in line.text or not rows:
            yield Line(line.number, "")
        yield from (Line(line.number, row) for row in rows)


def _size(rows: Sequence[Row]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0]


def _puzzles(rows: list[Row], options: ReadOptions) -> Iterator[Item]:
    if _size(rows) == 81:
        for row in rows:
            yield item_from([row.line], _flat, row, options)
        return
    try:
        rows = _tidied(rows)
    except PuzzleError as error:
        yield error.at(rows[0].line.number)
        return
    size = _size(rows)
    for start in range(0, len(rows), size):
        grid = rows[start : start + size]
        yield item_from([row.line for row in grid], _build, grid, options)


def _flat(row: Row, options: ReadOptions) -> Sudoku:
    require_cells(row.line, len(row.cells), 81)
    return sudoku_from(row.cells, options, [row.line.number] * 9)


def _build(rows: list[Row], options: ReadOptions) -> Sudoku:
    size = len(rows)
    for row in rows:
        require_cells(row.line, len(row.cells), size)
    flat = list(chain.from_iterable(row.cells for row in rows))
    if size == 9 and sum(bool(_CANDIDATES.fullmatch(cell)) for cell in flat if cell[1:]) > size:
        raise PuzzleError(
            "this is a grid of pencil marks, which does not say which digits are givens"
        )
    regions = None
    if (shape := box_shape(rows)) != BOX_SHAPES[size]:
        height, width = shape
        regions = [r // height * size + c // width for r in range(size) for c in range(size)]
    return sudoku_from(flat, options, [row.line.number for row in rows], regions)


def _tidied(rows: list[Row]) -> list[Row]:
    """Whole grids, without rules of dashes, labels, a numeric title, or a spreadsheet's margins."""
    rows = _unlabelled(_undashed(rows))
    width = _size(rows)
    if len(rows[0].cells) != width and len(rows) % width == 1 and len(rows) > 1:
        rows = rows[1:]
    if width in BOX_SHAPES and len(rows) % width == 0:
        return rows

    size = max((n for n in BOX_SHAPES if n <= min(width, len(rows))), default=0)
    if size and all(len(row.cells) == width for row in rows):
        columns = _span([any(row.cells[col] for row in rows) for col in range(width)], size)
        span = _span([any(row.cells) for row in rows], size)
        if columns is not None and span is not None and (width == size or width not in BOX_SHAPES):
            return [row._replace(cells=row.cells[columns]) for row in rows[span]]
    if width in BOX_SHAPES:
        for row in rows:
            require_cells(row.line, len(row.cells), width)
        raise PuzzleError(f"the Sudoku has {counted(len(rows), 'row')}, but {width} were expected")
    raise PuzzleError(
        f"a grid of {counted(len(rows), 'row')} of {counted(width, 'cell')} is no Sudoku, which "
        f"has {listing(BOX_SHAPES, 'or')} a side"
    )


def _undashed(rows: list[Row]) -> list[Row]:
    """A row of dashes is a rule if the grid has too many rows and dashes are not its blanks."""
    rules = {index for index, row in enumerate(rows) if set(row.cells) == {"-"}}
    if len(rules) in (0, len(rows)) or len(rows) % _size(rows) == 0:
        return rows
    if any("-" in row.cells for index, row in enumerate(rows) if index not in rules):
        is_markdown = rows[0].line.text.count("|") >= _size(rows) - 1
        rules &= {1} if is_markdown else set()
    return [
        row._replace(above="-") if index - 1 in rules else row
        for index, row in enumerate(rows)
        if index not in rules
    ]


def _unlabelled(rows: list[Row]) -> list[Row]:
    """One grid without the labels of its rows and columns, if it has any."""
    width = _size(rows)
    if width - 1 in BOX_SHAPES and len(rows) in (width - 1, width):
        body = rows[1 - width :]
        top_is_labels = len(rows) < width or _are_labels(rows[0].cells[1 - width :])
        if top_is_labels and _are_labels([row.cells[0] for row in body]):
            return [row._replace(cells=row.cells[1:]) for row in body]
    elif width in BOX_SHAPES and len(rows) == width + 1:
        # Labels from 1 could be a row of the grid, unless a rule sets them apart.
        top, ruled = rows[0].cells, rows[1].above in ("-", "=")
        if (_are_labels(top) and (ruled or top[0] == "0")) or (ruled and not any(top)):
            return rows[1:]
    return rows


def _are_labels(cells: list[str]) -> bool:
    counts = ([str(first + n) for n in range(len(cells))] for first in (0, 1))
    letters = (ascii_uppercase, ascii_uppercase.replace("I", ""))
    return cells in counts or any("".join(cells).upper() == s[: len(cells)] for s in letters)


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


def write_s29(puzzle: Sudoku, solution: Grid | None) -> str:
    """The contest's task S.29 prescribes the same rows, for a 9x9."""
    if puzzle.rows != 9:
        refuse("s29", f"the size {puzzle.rows}x{puzzle.cols}")
    return write(puzzle, solution)
