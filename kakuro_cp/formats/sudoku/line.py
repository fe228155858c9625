"""Sudoku with one puzzle a line, perhaps among other fields: .sdm, rated lists, CSV, links."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from math import isqrt

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.columns import columns_of, whole_rows
from kakuro_cp.formats.reading import Found, Item, ReadOptions, has_word, is_blank, is_comment
from kakuro_cp.formats.source import Line
from kakuro_cp.formats.sudoku.alphabets import BLANKS, characters, sudoku_from
from kakuro_cp.formats.sudoku.qqwing import without_reports
from kakuro_cp.puzzles.base import Grid
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.puzzles.sudoku.grid import BOX_SHAPES, SIZE_BY_CELLS

_FIELD = re.compile(r"""[^\s,;:|#"']{16,}""")
_NOT_A_CELL = re.compile(f"[^1-9{re.escape(BLANKS)}]")
_LARGE_GRID = re.compile(f"[0-9A-Za-z{re.escape(BLANKS)}]+")
_RULE = re.compile(r"[-_*=+]+|[-.+]*-{3}[-.+]*")
_NINE_BY_NINE = re.compile(f"[1-9{re.escape(BLANKS)}]{{81}}")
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
)
# A puzzle that is commented out would have all its 81 cells after the sign.
_FIRST_CELL_DAMAGED = re.compile(r"#(?=[0-9.]*[1-9])[0-9.]{80}(?![0-9.])")
_PENCIL_MARKS = 9 * 81
# A grid among cells that are too short to be another needs none of the other tests.
_PLAIN_ROW = re.compile(r"(?:[\w.]{0,15}+[,;\t])*+([0-9.]{81}+)(?:[,;\t][\w.]{0,15}+)*+", re.ASCII)


class _Listed(Found):
    """A 9x9 Sudoku that is built only if it is asked for: a long list is solved from `cells`."""

    kind = Sudoku.kind

    def __init__(self, line: int, cells: str) -> None:
        self.line, self.cells = line, cells

    @cached_property
    def puzzle(self) -> Sudoku:  # type: ignore[override]
        return sudoku_from(self.cells, ReadOptions(), [self.line] * 9)


def _candidates(text: str) -> list[str]:
    """The fields that are a grid, or so like one that they must be a damaged grid."""
    if is_comment(text):
        return []
    if _NINE_BY_NINE.fullmatch(text) and not _RULE.fullmatch(text):
        return [text]
    if "+" in text:
        # HoDoKu puts a plus before each digit that the player entered.
        text = _PLAYED.sub(lambda grid: re.sub(r"\+.", ".", grid[0]), text)
    links = _LINK.findall(text) if "/" in text else []
    return [
        field
        for field in _FIELD.findall(_LINK.sub(" ", text) if links else text)
        if not _RULE.fullmatch(field)
        and (
            10 * len(_NOT_A_CELL.findall(field, 0, 1000)) <= min(len(field), 1000)
            or (len(field) >= 140 and _LARGE_GRID.fullmatch(field))
        )
    ] or [
        grid for link in links for grid in _GRID_IN_LINK.findall(link) if not _RULE.fullmatch(grid)
    ]


def is_certain(text: str) -> bool:
    """Whether this line alone shows the format."""
    if len(text) < 81 or not (_NINE_BY_NINE.search(text) or _PLAYED.search(text)):
        return False
    return any(len(field) == 81 for field in _candidates(text))


def detect(head: Sequence[Line]) -> bool:
    if is_certain(head[-1].text):
        return True
    found = [field for line in head for field in _candidates(line.text)]
    if any(len(field) > max(BOX_SHAPES) for field in found):
        return True
    # Sixteen characters are also a row of a 16x16 grid, but that would use digits above 4.
    used = set("".join(found)) - set(BLANKS)
    data = [line for line in head if not is_blank(line.text) and not is_comment(line.text)]
    others = [line for line in data if not _candidates(line.text)]
    return (
        {len(field) for field in found} == {16}
        and used <= set("1234")
        and (len(data) % 16 > 0 or bool(used))
        and all(has_word(line.text) and not _FIELD.search(line.text) for line in others)
    )


def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    return without_reports(_read, lines, options)


def _read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    """Lines above the first puzzle are titles, unless they are rows under a header.

    Below it, only comments may hold no puzzle.
    """
    options = options._replace(title="") if options.title else options
    rows, above = whole_rows(lines, _candidates), []
    for first in rows:
        if (found := _candidates(first.text)) or _is_damaged(first.text):
            break
        above.append(first)
    else:
        return
    columns, early = columns_of(first.text, (found or [first.text])[0], above)
    for number, text in chain(early, [first], rows):
        if not options.alphabet and (plain := _PLAIN_ROW.fullmatch(text)):
            item: Item = _Listed(number, plain[1])
        elif found := _candidates(text):
            try:
                item = _entry(text, found, number, options)
            except PuzzleError as error:
                item = error.at(number)
        elif _is_filler(text):
            continue
        else:
            item = PuzzleError(f"no Sudoku of 81 characters in {quoted(text)}", number)
        item.row = text, columns
        yield item


def _is_filler(text: str) -> bool:
    if is_comment(text):
        return not _FIRST_CELL_DAMAGED.match(text)
    return is_blank(text) or bool(_RULE.fullmatch(text))


def _is_damaged(text: str) -> bool:
    return bool(_DAMAGED_GRID.match(text[:200])) and not _is_filler(text)


def _variant_in_link(text: str, found: list[str]) -> str:
    """What shows that the link which holds the grid is not to a plain Sudoku, if anything."""
    link = (
        next((link for link in _LINK.findall(text) if found[0] in link), "") if "/" in text else ""
    )
    if match := _VARIANT.search(link):
        return match[0]
    others = found[1:] if link else []
    return next((s for s in others if not (_solves(s, found[0]) or _solves(found[0], s))), "")


def _entry(text: str, found: list[str], number: int, options: ReadOptions) -> Found:
    if variant := _variant_in_link(text, found):
        raise PuzzleError(f"the link has rules that cannot be read: {quoted(variant)}")
    # A short numeric field may be an id. A long one is the puzzle, even if its solution follows.
    longest = max(map(len, found))
    field, *rest = (field for field in found if len(field) >= min(0.75 * longest, 40))
    if len(field) == _PENCIL_MARKS:
        raise PuzzleError("these are pencil marks, which do not say which digits are givens")
    if len(field) not in SIZE_BY_CELLS:
        expected = min(SIZE_BY_CELLS, key=lambda length: (abs(length - len(field)), length))
        expected = 81 if 20 < len(field) < 110 else expected
        raise PuzzleError(f"the Sudoku has {len(field)} characters, but {expected} were expected")
    if rest and _solves(field, rest[0]):
        field = rest[0]
    if not options.alphabet and _NINE_BY_NINE.fullmatch(field):
        return _Listed(number, field)
    return Found(number, sudoku_from(field, options, [number] * isqrt(len(field))))


def _solves(first: str, second: str) -> bool:
    """Whether the columns are solution then puzzle, and not the usual way round."""
    return (
        len(first) == len(second) == 81
        and not any(blank in first for blank in BLANKS)
        and all(given in BLANKS or given == digit for digit, given in zip(first, second))
    )


def write(puzzle: Sudoku, solution: Grid | None) -> str:
    return "".join(characters(puzzle, solution)) + "\n"
