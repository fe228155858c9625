"""The columns of a list that has a puzzle in each row: their delimiter and their names."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from kakuro_cp.formats.reading import Columns, is_comment, split_row
from kakuro_cp.formats.source import Line

_PUZZLE_NAME = re.compile(r"(?:# ?)?\w*(puzzle|quiz|sudoku|grid|board|question)\w*", re.IGNORECASE)
_SOLUTION_NAME = re.compile(r"solution|solved|answer", re.IGNORECASE)
_RULES_NAME = re.compile(
    r"(\w+[ _])?(rules?|ruleset|constraints?|instructions?|variants?|cages|arrows|thermos)"
    r"([ _]text)?|visual_elements",
    re.IGNORECASE,
)
# These are about the puzzle, whatever their cells look like.
_LABEL_NAME = re.compile(r"(.*[ _])?(id|no|number|size|symmetry)|#|(puzzle|grid)id", re.IGNORECASE)
_OPEN_CELL = re.compile(r'(?:^|[,;\t]) *"(?:[^"]|"")*+$')
_CLOSING_QUOTE = re.compile(r'(?:[^"]|"")*+" *(?:[,;\t]|$)')
_MOST_LINES_IN_A_ROW = 100


def roles_of(columns: Columns) -> tuple[list[int], ...]:
    """The places of the stored answers, the rules, the labels, and all other columns."""
    roles: tuple[list[int], ...] = [], [], [], []
    for place, name in enumerate(columns.names):
        tests = _SOLUTION_NAME.search, _RULES_NAME.fullmatch, _LABEL_NAME.fullmatch
        if place != columns.place:
            roles[next((n for n, test in enumerate(tests) if test(name)), -1)].append(place)
    return roles


def columns_of(row: str, grid: str, above: Sequence[Line]) -> tuple[Columns, list[Line]]:
    """The columns of a list, from its first `row` with a `grid`, and the lines above that row.

    Also gives those of the lines that are rows, since they stand below the header.
    """
    delimiter = _delimiter(row, grid)
    cells = split_row(row, delimiter)
    place = max(range(len(cells)), key=lambda index: (grid in cells[index], len(cells[index])))
    rows = {line: split_row(line.text, delimiter) for line in reversed(above)}
    is_delimited = delimiter != " " and len(cells) > 1

    def could_be_header(line: Line) -> bool:
        names = rows[line]
        if len(names) == len(cells) and any(map(str.isalpha, names[place])):
            return bool(_puzzle_columns(names)) or is_delimited
        # The first row may be ragged.
        is_list = len(names) > 1 and all(names[1:]) and not any(" " in name for name in names)
        return is_delimited and is_list and bool(_puzzle_columns(names))

    possible = list(filter(could_be_header, rows))
    headers = [line for line in possible if _puzzle_columns(rows[line])] or [
        line
        for line in possible
        if not (is_comment(rows[line][place]) or any(map(str.isdigit, rows[line])))
    ]
    if not headers:
        names = [f"column{number}" for number in range(1, len(cells) + 1)]
        names[place] = "puzzle"
        return Columns(tuple(names), delimiter, place, has_header=False), []
    names = rows[headers[0]]
    # A column named "puzzle" may number the puzzles.
    named = [n for n in _puzzle_columns(names) if not _is_label("".join(cells[n : n + 1]))]
    place = place if place in named else next(iter(named), min(place, len(names) - 1))
    below = [line for line in above if line > headers[0] and is_delimited and len(rows[line]) > 1]
    return Columns(tuple(names), delimiter, place, has_header=True), below


def _puzzle_columns(names: list[str]) -> list[int]:
    return [
        place
        for place, name in enumerate(names)
        if _PUZZLE_NAME.fullmatch(name)
        and not (_SOLUTION_NAME.search(name) or _LABEL_NAME.fullmatch(name))
        and not _RULES_NAME.fullmatch(name)
    ]


def _is_label(cell: str) -> bool:
    return 0 < len(cell) < 16 and any(map(str.isdigit, cell)) and "E+" not in cell


def _delimiter(row: str, grid: str) -> str:
    """The one beside the grid, since the other cells may hold any of them as text."""
    before, _, after = row.partition(grid)
    beside = after.lstrip(' "')[:1] + before.rstrip(' "')[-1:]
    return next((mark for mark in beside if mark in ",;\t|"), " " if beside else ",")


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
    return text.count('"') % 2 == 1 and not text.startswith("# ") and bool(_OPEN_CELL.search(text))
