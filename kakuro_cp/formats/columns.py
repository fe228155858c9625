"""The columns of a list that has a puzzle in each row: their delimiter and their names."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from kakuro_cp.formats.reading import delimited, has_word, is_comment
from kakuro_cp.formats.source import Line

_PUZZLE_NAME = re.compile(r"\w*(puzzle|quiz|sudoku|grid|board|question)\w*", re.IGNORECASE)
_OPEN_CELL = re.compile(r'(?:^|[,;\t]) *"(?:[^"]|"")*+$')
_CLOSING_QUOTE = re.compile(r'(?:[^"]|"")*+" *(?:[,;\t]|$)')
_MOST_LINES_IN_A_ROW = 100


class Columns(NamedTuple):
    """A space as the `delimiter` stands for any white space."""

    names: tuple[str, ...]
    delimiter: str

    def cells(self, row: str) -> list[str]:
        """One for each name. Any surplus cells are joined to the last."""
        names, delimiter = self
        is_plain = not ('"' in row or " " in row or "\t" in row or delimiter == " ")
        cells, width = row.split(delimiter) if is_plain else _split(row, delimiter), len(names)
        if len(cells) > width:
            cells[width - 1 :] = [delimiter.join(cells[width - 1 :])]
        elif len(cells) < width:
            cells += [""] * (width - len(cells))
        return cells


def columns_of(row: str, grid: str, above: Sequence[Line]) -> tuple[Columns, list[Line]]:
    """The columns of a list, from its first `row` with a `grid`, and the lines above that row.

    Also gives those of the lines that are rows, since they stand below the header.
    """
    delimiter = _delimiter(row, grid)
    cells = _split(row, delimiter)
    place = max(range(len(cells)), key=lambda index: (grid in cells[index], len(cells[index])))
    rows = {line: _split(line.text, delimiter) for line in reversed(above)}

    def fits(names: list[str]) -> bool:
        return len(names) == len(cells) and has_word(names[place])

    is_delimited = delimiter != " " and len(cells) > 1

    def names_the_puzzle(names: list[str]) -> bool:
        could_be_header = len(names) > max(1, place) if is_delimited else fits(names)
        return could_be_header and bool(_PUZZLE_NAME.fullmatch(names[place]))

    headers = [line for line, names in rows.items() if names_the_puzzle(names)] or [
        line
        for line, names in rows.items()
        if is_delimited
        and fits(names)
        and not (is_comment(line.text) or any(map(str.isdigit, names)))
    ]
    if not headers:
        names = [f"column{number}" for number in range(1, len(cells) + 1)]
        names[place] = "puzzle"
        return Columns(tuple(names), delimiter), []
    below = [line for line in above if line > headers[0] and is_delimited and len(rows[line]) > 1]
    return Columns(tuple(rows[headers[0]]), delimiter), below


def _delimiter(row: str, grid: str) -> str:
    """The one beside the grid, since the other cells may hold any of them as text."""
    before, _, after = row.partition(grid)
    beside = after.lstrip(' "')[:1] + before.rstrip(' "')[-1:]
    return next((mark for mark in beside if mark in ",;\t|"), " " if beside else ",")


def _split(row: str, delimiter: str) -> list[str]:
    return row.split() if delimiter == " " else delimited(row, delimiter)


def whole_rows(lines: Iterable[Line], has_puzzle: Callable[[str], object]) -> Iterator[Line]:
    """Join the lines over which a quoted cell runs. A stray quote hides no puzzle."""
    rest = iter(lines)
    for line in rest:
        if '"' not in line.text or not _ends_in_a_cell(line.text):
            yield line
            continue
        parts = [line]
        for following in islice(rest, _MOST_LINES_IN_A_ROW):
            parts.append(following)
            if sum(bool(has_puzzle(part.text)) for part in parts) > 1:
                break
            joined = "\n".join(part.text for part in parts)
            if _CLOSING_QUOTE.match(following.text) and not _ends_in_a_cell(joined):
                parts = [Line(line.number, joined)]
                break
        yield from parts


def _ends_in_a_cell(text: str) -> bool:
    return text.count('"') % 2 == 1 and not is_comment(text) and bool(_OPEN_CELL.search(text))
