"""puzzlekit's text: a line `ROWS COLS`, then - for a block, 0 for white and DOWN,ACROSS."""

import re
from collections.abc import Iterable, Iterator

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.reading import (
    Item,
    ReadOptions,
    clue_from,
    item_from,
    kakuro_from,
    records,
    require_cells,
    require_clue,
)
from kakuro_cp.formats.source import Line
from kakuro_cp.formats.writing import leading_clues, refuse, require_plain, text_of
from kakuro_cp.puzzles.base import Grid
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.kakuro.grid import check_size
from kakuro_cp.puzzles.runs import BLOCK, Square
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.shared.words import counted

SIZE = re.compile(r"\s*([1-9][0-9]{0,11})\s+([1-9][0-9]{0,11})\s*")
_CLUE = re.compile(r"([0-9]{0,30}),([0-9]{0,30})")


def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    for record, title in records(lines, SIZE.fullmatch, options.title):
        yield item_from(record, _build, record, options._replace(title=title))


def _build(record: list[Line], options: ReadOptions) -> Kakuro:
    first, *lines = record
    rows, cols = map(int, first.text.split())
    check_size(rows, cols)
    grid = []
    for line in lines[: rows + 1]:
        cells = line.text.split()
        require_cells(line, len(cells), cols)
        grid.append([_square(cell, line) for cell in cells])
    if len(grid) != rows:
        raise PuzzleError(f"this line says {counted(rows, 'row')}, but {len(lines)} follow")
    require_clue(grid)
    return kakuro_from(grid, options, lines)


def _square(cell: str, line: Line) -> Square:
    if cell in ("-", "0"):
        return BLOCK if cell == "-" else 0
    if match := _CLUE.fullmatch(cell):
        return clue_from(match[1], match[2])
    raise PuzzleError(f"{quoted(cell)} is not -, 0 or a clue such as 12,7", line.number)


def write(puzzle: Kakuro | Sudoku, solution: Grid | None) -> str:
    if solution is not None or isinstance(puzzle, Sudoku):
        rows = [[str(digit or "-") for digit in row] for row in solution or puzzle.grid]
    else:
        require_plain(puzzle, "puzzlekit")
        if not any(run.clue for run in puzzle.runs):
            refuse("puzzlekit", "the difference between a grid without clues and a Sudoku")
        rows = [list(map(_token, row)) for row in leading_clues(puzzle, "puzzlekit")]
    return text_of([f"{len(rows)} {len(rows[0])}", *map(" ".join, rows)])


def _token(square: Square) -> str:
    if isinstance(square, int):
        return "0"
    return f"{square.down or ''},{square.across or ''}" if any(square) else "-"
