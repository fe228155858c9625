"""Sudoku with one puzzle a line, perhaps among other fields: .sdm, rated lists, CSV, links."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from math import isqrt

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.columns import columns_of, roles_of, whole_rows
from kakuro_cp.formats.reading import (
    Columns,
    Item,
    Parsed,
    ReadOptions,
    is_blank,
    is_comment,
    split_row,
)
from kakuro_cp.formats.source import Line
from kakuro_cp.formats.sudoku.alphabets import BLANKS, characters, sudoku_from
from kakuro_cp.formats.sudoku.qqwing import without_reports
from kakuro_cp.puzzles.base import Grid
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.puzzles.sudoku.grid import SIZE_BY_CELLS
from kakuro_cp.shared.levels import LEVELS
from kakuro_cp.shared.words import counted

FIELD = re.compile(r"""[^\s,;:|#"']{16,}""")
_NOT_A_CELL = re.compile(f"[^1-9{re.escape(BLANKS)}]")
_LARGE_GRID = re.compile(f"[0-9A-Za-z{re.escape(BLANKS)}]+")
_RULE = re.compile(r"[-_*=+]+|[-.+]*-{3}[-.+]*")
NINE_BY_NINE = re.compile(f"[1-9{re.escape(BLANKS)}]{{81}}")
_PLAYED = re.compile(r"(?<![^\s:])(?:\+[1-9]|[0-9.]){60,}+")
_LINK = re.compile(r"""(?:\b[a-z]{1,12}://|\bwww\.|[a-z]\.[a-z]{2,6}/)[^\s"<>]+""")
_GRID_IN_LINK = re.compile(r"(?<=[/=?#,])[0-9._*-]{60,}+(?![A-Za-z])")
_VARIANT = re.compile(
    "killer|jigsaw|diagonal|sudoku[-_]?x|x[-_]?sudoku|windoku|hyper|colou?r|kenken|kendoku|str8ts"
    "|anti-?k|thermo|sandwich|irregular|(?:cage|region|shape|variant|rule|constraint)s?=",
    re.IGNORECASE,
)
_DAMAGED_GRID = re.compile(
    r"(?=.*[0-9])[0-9.]*(?:\.\.|0000)[0-9.]*$|\S*?(?:[0-9.][^\s0-9.]?){40}|\S*[/=][0-9.]{16,}$"
    r"|.*[0-9]E\+[3-9][0-9]\b"
)
_PENCIL_MARKS = 9 * 81
_SHORTEST_GRID = 36
"""A shorter field of digits may be an id, though it is as long as a 4x4."""

_PLAIN_CELL = f"(?:[0-9a-f.]{{0,15}}+|{'|'.join(LEVELS)})"
_MOST_PLAIN_COLUMNS = 100
_BARE_GRID = re.compile(r"[0-9.]{81}+")
_ROW_WITH_HASH = re.compile(r'"?#(?:[0-9]{1,15}\s|[^\s,;]{0,35}[,;\t])')
_ZEROED = bytes.maketrans(BLANKS.encode("latin-1"), bytes(len(BLANKS)))
_MASK = bytes(255 * bool(byte) for byte in _ZEROED)


class Listed(Parsed):
    """A 9x9 Sudoku that is built only if it is asked for: a long list is solved from `cells`."""

    kind = Sudoku.kind

    def __init__(self, line: int, cells: str) -> None:
        self.line, self.cells = line, cells

    @cached_property
    def puzzle(self) -> Sudoku:  # type: ignore[override]
        return sudoku_from(self.cells, ReadOptions(), [self.line] * 9)


def _is_comment(text: str) -> bool:
    """A row's id may start with the same sign, as #1 and #N/A do."""
    return is_comment(text) and not _ROW_WITH_HASH.match(text)


def _without_entries(text: str) -> str:
    """HoDoKu puts a plus before each digit that the player entered."""
    return _PLAYED.sub(lambda grid: re.sub(r"\+.", ".", grid[0]), text) if "+" in text else text


def grid_fields(text: str) -> list[str]:
    """The fields that are a grid, or so like one that they must be a damaged grid."""
    if _is_comment(text):
        return []
    if NINE_BY_NINE.fullmatch(text) and not _RULE.fullmatch(text):
        return [text]
    text = _without_entries(text)
    links = _LINK.findall(text) if "/" in text else []
    return [
        field
        for field in FIELD.findall(_LINK.sub(" ", text) if links else text)
        if not _RULE.fullmatch(field)
        and (
            10 * len(_NOT_A_CELL.findall(field, 0, 1000)) <= min(len(field), 1000)
            or (len(field) >= 140 and _LARGE_GRID.fullmatch(field))
        )
    ] or [
        grid for link in links for grid in _GRID_IN_LINK.findall(link) if not _RULE.fullmatch(grid)
    ]


@without_reports
def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    """Lines above the first puzzle are titles, unless they are rows under a header.

    Below it, only comments may hold no puzzle.
    """
    options = options._replace(title="") if options.title else options
    rows, above = whole_rows(lines, grid_fields), []
    for first in rows:
        if (found := grid_fields(first.text)) or _is_damaged(first.text):
            break
        above.append(first)
    else:
        return
    # Where a solution comes first, the puzzle is the grid that it solves.
    grids = [grid for grid in found if not (grid != found[-1] and _solves(grid, found[-1]))]
    grid = max(grids or [first.text], key=lambda grid: min(len(grid), _SHORTEST_GRID))
    columns, early = columns_of(first.text, grid, above)
    reader = _RowReader(columns, options)
    plain_row = reader.plain_row().fullmatch
    for line in chain(early, [first], rows):
        number, text = line
        if plain := plain_row(text):
            item: Item = Listed(number, plain[1])
        elif _is_filler(text):
            continue
        else:
            try:
                item = reader.entry(text, number)
                item.lines = [line]
            except PuzzleError as error:
                item = error.at(number)
        item.row = text, columns
        yield item


class _RowReader:
    """Reads the rows of a list, which may have just one column."""

    def __init__(self, columns: Columns, options: ReadOptions) -> None:
        self._columns, self._options = columns, options
        self._width = 0 if columns.delimiter == " " else len(columns.names)
        self._answers, self._rules, self._labels, self._others = roles_of(columns)

    def plain_row(self) -> re.Pattern[str]:
        """A 9x9 grid among short numbers, hashes and levels, which needs no closer look."""
        names, delimiter, place, _ = self._columns
        cells = ["" if n in self._rules else _PLAIN_CELL for n in range(len(names))]
        cells[place] = f"({_BARE_GRID.pattern})"
        between = " ++" if delimiter == " " else re.escape(delimiter)
        is_plain = not self._options.alphabet and len(cells) <= _MOST_PLAIN_COLUMNS
        return re.compile(between.join(cells) if is_plain else "(?!)")

    def entry(self, text: str, number: int) -> Parsed:
        cells = split_row(text, self._columns.delimiter) if self._width > 1 else []
        while len(cells) > self._width and not cells[-1]:
            cells.pop()
        if len(cells) == self._width > 1:
            return self._in_columns(cells, number)
        if self._columns.has_header and self._width > 1:
            size = counted(len(cells), "cell")
            raise PuzzleError(f"the row has {size}, but the header has {self._width}")
        return _entry(text, number, self._options)

    def _in_columns(self, cells: list[str], number: int) -> Parsed:
        grid, options = cells[self._columns.place], self._options
        if not grid:
            raise PuzzleError("the puzzle's cell is empty")
        is_bare = _BARE_GRID.fullmatch(grid) and not options.alphabet
        found = Listed(number, grid) if is_bare else _entry(grid, number, options)
        spare = [*found.spare, *(cells[n] for n in self._others if not _solves(cells[n], grid))]
        spare += [cells[n] for n in self._labels if len(cells[n]) >= _SHORTEST_GRID]
        rules = " ".join([cells[n] for n in self._rules if cells[n] != "[]"]).strip()
        for answer in (cells[n] for n in self._answers):
            if len(answer) not in SIZE_BY_CELLS or (not rules and _solves(answer, grid)):
                continue
            stored = sudoku_from(answer, options, [number] * isqrt(len(answer))).grid
            if len(answer) == len(grid) and all(map(all, stored)):
                found = Parsed(number, _sudoku(found).changed(published=stored))
            else:
                spare.append(answer)
        if rules:
            found = Parsed(number, _sudoku(found).with_ruleset(rules))
        found.spare = spare
        return found


def _sudoku(found: Parsed) -> Sudoku:
    assert isinstance(found.puzzle, Sudoku)
    return found.puzzle


def _is_filler(text: str) -> bool:
    return _is_comment(text) or is_blank(text) or bool(_RULE.fullmatch(text))


def _is_damaged(text: str) -> bool:
    return bool(_DAMAGED_GRID.match(text[:200])) and not _is_filler(text)


def _entry(text: str, number: int, options: ReadOptions) -> Parsed:
    """The puzzle in a text that may also hold a hash, a rating or the solution."""
    if not (found := grid_fields(text)):
        is_rounded = re.search(r"[0-9]E\+[0-9]", text)
        advice = "; a spreadsheet has rounded it, so import the column as text" * bool(is_rounded)
        raise PuzzleError(f"no Sudoku of 81 characters in {quoted(text)}{advice}")
    link = next((link for link in _LINK.findall(text) if found[0] in link), "")
    if variant := _VARIANT.search(link):
        raise PuzzleError(f"the link has rules that cannot be read: {quoted(variant[0])}")
    # A short numeric field may be an id. A long one is the puzzle, even if its solution follows.
    longest = max(map(len, found))
    field, *rest = (field for field in found if len(field) >= min(0.75 * longest, _SHORTEST_GRID))
    if len(field) == _PENCIL_MARKS:
        raise PuzzleError("these are pencil marks, which do not say which digits are givens")
    if len(field) not in SIZE_BY_CELLS:
        expected = min(SIZE_BY_CELLS, key=lambda length: (abs(length - len(field)), length))
        expected = 81 if 20 < len(field) < 110 else expected
        raise PuzzleError(f"the Sudoku has {len(field)} characters, but {expected} were expected")
    if rest and _solves(field, rest[0]):
        field = rest[0]
    if not options.alphabet and NINE_BY_NINE.fullmatch(field):
        entry: Parsed = Listed(number, field)
    else:
        entry = Parsed(number, sudoku_from(field, options, [number] * isqrt(len(field))))
    before, _, after = _without_entries(text).partition(field)
    beside = NINE_BY_NINE.sub(lambda m: "" if _solves(m[0], field) else m[0], f"{before} {after}")
    entry.spare = [beside.strip(' \t,;:|#"')]
    return entry


def _solves(answer: str, grid: str) -> bool:
    """Whether the one is a full 9x9 grid that has all the givens of the other."""
    if not (len(answer) == len(grid) == 81 and answer.isdigit() and "0" not in answer):
        return False
    # A map of regions is full too, but repeats its digits side by side.
    if len(set(answer[:9])) < 9:
        return False
    full, cells = answer.encode("latin-1", "replace"), grid.encode("latin-1", "replace")
    givens, mask = (int.from_bytes(cells.translate(table)) for table in (_ZEROED, _MASK))
    return int.from_bytes(full) & mask == givens


def write(puzzle: Sudoku, solution: Grid | None) -> str:
    return "".join(characters(puzzle, solution)) + "\n"
