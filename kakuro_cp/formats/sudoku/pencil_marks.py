"""Read a player's Sudoku with its pencil marks: a grid of candidates, or 729 characters."""

import re
from collections.abc import Sequence

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.shared.words import cell_name

Marked = list[list[int | set[int]]]
"""A cell with one candidate counts as filled, as these forms do not tell the two apart."""

_DIGITS = tuple("123456789")
_FRAME = re.compile(r"[\W_]*")
_CELL = re.compile(r"[^\s|:,;!│┃║\"]+")


def read_marks(text: str, puzzle: Puzzle | None = None) -> Marked | None:
    """None if the text is in neither form. Without a puzzle, the grid is 9×9."""
    if puzzle is not None and not isinstance(puzzle, Sudoku):
        return None
    symbols = tuple(puzzle.layout().symbols) if puzzle else _DIGITS
    size = len(symbols)
    lines = [line.partition("#")[0].strip() for line in text.lstrip("\ufeff").splitlines()]
    if any(len(symbol) > 1 for symbol in symbols) or text.lstrip()[:1] in ("[", "{"):
        return None
    if len(line := "".join("".join(lines).split())) == size**3 and set(line) <= {*symbols, *".0"}:
        cells = [line[at : at + size] for at in range(0, len(line), size)]
        if all(c == symbol or c in ".0" for cell in cells for c, symbol in zip(cell, symbols)):
            return _marked(["".join(c for c in cell if c in symbols) for cell in cells], symbols)
    rows = [_CELL.findall(line) for line in lines if not _FRAME.fullmatch(line) or _is_blanks(line)]
    cells = [cell for row in rows for cell in row]
    is_grid = len(cells) == size**2 or 2 * sum(len(row) == size for row in rows) > size
    if not is_grid or not any(_is_several(cell, symbols) for cell in cells):
        return None
    rows = [row for row in rows if any(set(cell) <= {*symbols, "."} for cell in row)]
    if len(rows) > 1:
        for number, row in enumerate(rows, 1):
            if len(row) != size:
                raise PuzzleError(f"row {number} of the marks has {len(row)} cells, not {size}")
    if sum(map(len, rows)) != size**2:
        raise PuzzleError(f"the pencil marks must have {size} rows of {size} cells")
    return _marked([cell for row in rows for cell in row], symbols)


def filled_cells(marked: Marked) -> Sudoku:
    """The puzzle that has them as its givens."""
    return Sudoku([[cell if isinstance(cell, int) else 0 for cell in row] for row in marked])


def _is_blanks(line: str) -> bool:
    return set(_CELL.findall(line)) == {"."}


def _is_several(cell: str, symbols: Sequence[str]) -> bool:
    """In a large grid, 12 may be one digit."""
    is_number = cell.isdecimal() and len(cell) == 2 and int(cell) <= len(symbols)
    return len(cell) > 1 and set(cell) <= set(symbols) and not is_number


def _marked(cells: Sequence[str], symbols: Sequence[str]) -> Marked:
    size = len(symbols)
    marked: Marked = [[] for _ in symbols]
    for index, cell in enumerate(cells):
        name = cell_name(divmod(index, size))
        if not cell:
            raise PuzzleError(f"the pencil marks leave {name} no candidate")
        if cell in (".", "0") and cell not in symbols:
            digits = {0}
        elif set(cell) <= set(symbols) and len(set(cell)) == len(cell):
            digits = {symbols.index(symbol) + 1 for symbol in cell}
        else:
            raise PuzzleError(f"{quoted(cell)} at {name} is not a set of candidates")
        marked[index // size].append(digits if len(digits) > 1 else digits.pop())
    return marked
