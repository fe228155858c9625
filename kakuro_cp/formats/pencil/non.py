"""Nonograms in the .non form: lines of a key and its value, with the clues below two of them."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.pencil.forms import runs_in
from kakuro_cp.formats.reading import Item, ReadOptions, as_number, is_comment, item_from
from kakuro_cp.formats.source import Line
from kakuro_cp.formats.writing import refuse, text_of
from kakuro_cp.pencil.nonogram import Nonogram
from kakuro_cp.puzzles.base import Grid, as_rows

_KEY = re.compile(r"([a-z]+)\b:?\s*(.*)", re.IGNORECASE)
_REMARKS = (
    "catalogue",
    "title",
    "by",
    "author",
    "copyright",
    "license",
    "description",
    "maxrule",
    "saved",
)
_DIVIDER = re.compile("={4,}")


def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    """A line of four equals signs parts the puzzles of a bundle."""
    record: list[Line] = []
    for line in (*lines, Line(0, "====")):
        if not _DIVIDER.fullmatch(line.text):
            record.append(line)
        elif any(text for _, text in record):
            yield item_from([line for line in record if line.text], _build, record, options)
            record = []


def _build(record: list[Line], options: ReadOptions) -> Nonogram:
    values: dict[str, str] = {}
    blocks: dict[str, list[Line]] = {}
    block: list[Line] | None = None
    for line in (line for line in record if not is_comment(line.text)):
        if match := _KEY.fullmatch(line.text):
            if (key := match[1].lower()) not in (
                "width",
                "height",
                "rows",
                "columns",
                "goal",
                *_REMARKS,
            ):
                cause = "colours" if key == "color" else f"the key {quoted(key)}"
                raise PuzzleError(f"a nonogram with {cause} cannot be read", line.number)
            if key in values:
                raise PuzzleError(f"{key} is given twice", line.number)
            values[key] = match[2].strip('"')
            block = blocks.setdefault(key, []) if key in ("rows", "columns") else None
        elif block is not None:
            block.append(line)
        elif line.text:
            raise PuzzleError(f"{quoted(line.text)} is no key with a value", line.number)
    height, width = (as_number(values.get(key, "")) for key in ("height", "width"))
    if height is None or width is None or len(blocks) < 2:
        raise PuzzleError("a .non file needs width, height, rows and columns")
    Nonogram.check_size(height, width)
    top, left = _clues(blocks["columns"], width), _clues(blocks["rows"], height)
    puzzle = Nonogram(top, left, title=values.get("title", options.title))
    if (goal := values.get("goal")) and puzzle.check(as_rows((int(c != "0") for c in goal), width)):
        raise PuzzleError("the goal does not fit the clues")
    return puzzle


def _clues(lines: list[Line], count: int) -> list[Any]:
    """A blank line is an empty clue, unless there are enough clues without it."""
    if len(filled := [line for line in lines if line.text]) == count:
        lines = filled
    if len(lines) < count or any(line.text for line in islice(lines, count, None)):
        where = filled[-1].number if filled else None
        raise PuzzleError(f"there are {len(filled)} lines of clues here, for {count}", where)
    return list(map(runs_in, lines[:count]))


def write(puzzle: Nonogram, solution: Grid | None) -> str:
    if None in (*puzzle.top, *puzzle.left):
        refuse("non", "a line without a clue")
    title = " ".join(puzzle.title_text.split())
    lines = [f'title "{title}"'] * bool(title) + [f"width {puzzle.cols}", f"height {puzzle.rows}"]
    for key, clues in ("rows", puzzle.left), ("columns", puzzle.top):
        lines += ["", key, *(",".join(map(str, clue or [0])) for clue in clues)]
    if solution is not None:
        lines += ["", 'goal "' + "".join(str(shade) for row in solution for shade in row) + '"']
    return text_of(lines)
