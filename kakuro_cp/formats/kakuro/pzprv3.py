"""The pzprv3 file of a cross-sum. Its clues are ACROSS,DOWN, and the player's entries follow."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.reading import (
    Item,
    ReadOptions,
    item_from,
    kakuro_from,
    records,
    require_cells,
)
from kakuro_cp.formats.source import Line
from kakuro_cp.formats.writing import leading_clues, require_plain, text_of
from kakuro_cp.puzzles.base import Grid
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.kakuro.grid import check_size
from kakuro_cp.puzzles.runs import Block, Square

OPENING = re.compile(r"\s*pzprv3(\.[0-9])?\s*$")
_NOTES = re.compile(r"(history|info):\{")
_ENTRY = re.compile(r"\S{1,20}")
_COUNT = re.compile(r"[0-9]{1,12}")
_SUM = re.compile(r"-1|[0-9]{1,30}")


def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    for record, title in records(lines, OPENING.match, options.title):
        yield item_from(_own_lines(record), _build, record, options._replace(title=title))


def _own_lines(record: list[Line]) -> list[Line]:
    """The clues, and below them the player's entries and the site's notes, if there are any."""
    counts = [int(text) for _, text in record[2:4] if _COUNT.fullmatch(text)]
    rows, cols = counts if len(counts) == 2 else (0, 0)
    own, below = record[: 5 + rows], record[5 + rows :]
    own += takewhile(lambda line: len(_ENTRY.findall(line.text)) == cols, below[:rows])
    depth = 0
    for line in below:
        if depth or _NOTES.match(line.text):
            depth += line.text.count("{") - line.text.count("}")
            own.append(line)
    return own


def _build(record: list[Line], options: ReadOptions) -> Kakuro:
    kind, *counts = [line.text.strip() for line in record[1:4]] or [""]
    if kind != "kakuro":
        raise PuzzleError(f"this pzprv3 file is for {quoted(kind)}, but only kakuro can be read")
    if len(counts) < 2 or not all(map(_COUNT.fullmatch, counts)):
        raise PuzzleError("kakuro must be followed by the numbers of rows and columns, one a line")
    rows, cols = (int(count) + 1 for count in counts)
    check_size(rows, cols)
    lines = record[4 : 4 + rows]
    if len(lines) < rows:
        raise PuzzleError(f"the grid ends after {len(lines)} of its {rows} rows", record[-1].number)
    grid = []
    for row, line in enumerate(lines):
        cells = line.text.split()
        require_cells(line, len(cells), cols)
        grid.append([_square(cell, row, col, line) for col, cell in enumerate(cells)])
    return kakuro_from(grid, options, lines)


def _square(cell: str, row: int, col: int, line: Line) -> Square:
    if cell == "." and row and col:
        return 0
    sums = cell.split(",") if row and col else [cell, "0"] if row else ["0", cell]
    if len(sums) != 2 or not all(map(_SUM.fullmatch, sums)):
        expected = ". or ACROSS,DOWN" if row and col else "a number"
        raise PuzzleError(f"cell {col + 1}, {quoted(cell)}, is not {expected}", line.number)
    across, down = (max(int(text), 0) for text in sums)
    return Block(down, across)


def write(puzzle: Kakuro, solution: Grid | None) -> str:
    """A solution is written as the player's entries."""
    require_plain(puzzle, "pzprv3")
    grid = leading_clues(puzzle, "pzprv3", solution, border=True)
    clues = [[_token(s, row, col) for col, s in enumerate(line)] for row, line in enumerate(grid)]
    entries = [
        ["." if isinstance(s, Block) or not s else str(s) for s in line[1:]] for line in grid[1:]
    ]
    header = ["pzprv3", "kakuro", str(len(grid) - 1), str(len(grid[0]) - 1)]
    return text_of(header + [" ".join(line) + " " for line in clues + entries])


def _token(square: Square, row: int, col: int) -> str:
    if isinstance(square, int):
        return "."
    return f"{square.across},{square.down}" if row and col else str(square.across or square.down)
