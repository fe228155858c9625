"""Sudoku with one puzzle a line, perhaps among other fields: .sdm, rated lists, CSV files."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import isqrt

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.alphabets import BLANKS, characters, sudoku_from
from kakuro_cp.formats.reading import Item, ReadOptions, attempt, has_word, is_blank, is_comment
from kakuro_cp.formats.source import Line
from kakuro_cp.puzzles.base import Grid
from kakuro_cp.puzzles.sudoku import BOX_SHAPES, Sudoku

_LENGTHS = {size * size for size in BOX_SHAPES}
_FIELD = re.compile(r"""[^\s,;:|#"']{16,}""")
_NOT_A_CELL = re.compile(f"[^1-9{re.escape(BLANKS)}]")
_LARGE_GRID = re.compile(f"[0-9A-Za-z{re.escape(BLANKS)}]+")
_RULE = re.compile(r"[-_*=+]+|[-.+]*-{3}[-.+]*")
_NINE_BY_NINE = re.compile(f"[1-9{re.escape(BLANKS)}]{{81}}")


def _candidates(text: str) -> list[str]:
    """The fields that are a grid, or so like one that they must be a damaged grid."""
    if is_comment(text):
        return []
    if _NINE_BY_NINE.fullmatch(text) and not _RULE.fullmatch(text):
        return [text]
    return [
        field
        for field in _FIELD.findall(text)
        if not _RULE.fullmatch(field)
        and (
            10 * len(_NOT_A_CELL.findall(field, 0, 1000)) <= min(len(field), 1000)
            or (len(field) >= 140 and _LARGE_GRID.fullmatch(field))
        )
    ]


def is_certain(text: str) -> bool:
    """Whether this line alone shows the format."""
    if len(text) < 81 or not _NINE_BY_NINE.search(text):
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
    """Lines above the first puzzle are titles. Below it, only comments may hold no puzzle."""
    options = options._replace(title="") if options.title else options
    started = False
    for number, text in lines:
        if not (found := _candidates(text)):
            if started and not (is_blank(text) or is_comment(text) or _RULE.fullmatch(text)):
                yield PuzzleError(f"no Sudoku of 81 characters in {quoted(text)}", number)
            continue
        started = True
        yield attempt(number, _build, found, number, options)


def _build(found: list[str], number: int, options: ReadOptions) -> Sudoku:
    # A short numeric field may be an id. A long one is the puzzle, even if its solution follows.
    longest = max(map(len, found))
    field, *rest = (field for field in found if 4 * len(field) >= 3 * longest)
    if len(field) not in _LENGTHS:
        expected = min(_LENGTHS, key=lambda length: (abs(length - len(field)), length))
        expected = 81 if 20 < len(field) < 110 else expected
        raise PuzzleError(f"the Sudoku has {len(field)} characters, but {expected} were expected")
    if rest and _solves(field, rest[0]):
        field = rest[0]
    return sudoku_from(field, options, [number] * isqrt(len(field)))


def _solves(first: str, second: str) -> bool:
    """Whether the columns are solution then puzzle, and not the usual way round."""
    return (
        len(first) == len(second) == 81
        and set(first).isdisjoint(BLANKS)
        and all(given in BLANKS or given == digit for digit, given in zip(first, second))
    )


def write(puzzle: Sudoku, solution: Grid | None) -> str:
    return "".join(characters(puzzle, solution)) + "\n"
