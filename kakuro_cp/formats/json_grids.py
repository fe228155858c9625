"""Grids in other programs' JSON: bare, or under a key such as "puzzle"."""

import re
from collections.abc import Collection
from itertools import chain
from math import isqrt
from typing import Any

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.kakuro import grid as kakuro_grid
from kakuro_cp.formats.reading import ReadOptions, as_number
from kakuro_cp.formats.sudoku.alphabets import sudoku_from
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.puzzles.sudoku.grid import BOX_SHAPES, SIZE_BY_CELLS
from kakuro_cp.shared.words import counted, listing

_GRID_KEYS = ("puzzle", "givens", "quiz", "quizzes", "question", "sudoku", "grid", "board")
_REMARK = re.compile(
    r"(puzzle|sudoku|num|n)?(id|uuid|index|number|title|name|author|source|url|date|seed|level"
    r"|difficulty|rating|score|grade|solutions?|solved|answer|unique|(created|updated)(at)?"
    r"|copyright|licen[cs]e)"
)
_COUNT = re.compile(r"(num|n|grid)?(clue|given|hint|blank|empty|missing|size)s?(count)?")
_CLUE = re.compile(r"\\|[0-9] ?/|/ ?[0-9]|[0-9]-|-[0-9]")


def is_puzzle(item: Any) -> bool:
    """Whether an item of a list is a whole puzzle, and not a row or a cell."""
    if isinstance(item, list):
        return len(item) >= 4 and all(isinstance(row, list) for row in item)
    return isinstance(item, dict) or (isinstance(item, str) and len(item) == 81)


def refuse_rules(data: dict[str, Any], used: Collection[str]) -> None:
    """Any field that is not known to be a mere remark could be a rule."""
    for key, value in data.items():
        name = re.sub("[-_ ]", "", key.lower())
        is_count = _COUNT.fullmatch(name) and as_number(str(value)) is not None
        is_plain = name in ("kind", "type", "variant") and value in ("classic", "standard")
        if not (key in used or _REMARK.fullmatch(name) or is_count or is_plain):
            raise PuzzleError(f"the field {quoted(key)} is unknown, and could change the puzzle")


def from_object(data: dict[str, Any], options: ReadOptions) -> Puzzle:
    keys = {key.lower(): key for key, value in data.items() if isinstance(value, list | str)}
    key = next((keys[name] for name in _GRID_KEYS if name in keys), None)
    if key is None and keys.keys() >= {"cells", "regions"}:
        raise PuzzleError(
            "this is SudokuPad's own JSON, which is a drawing and does not name its rules; "
            "export the puzzle from f-puzzles"
        )
    if key is None:
        raise PuzzleError("a JSON puzzle is an object with a 'version', a 'puzzle' or 'clues'")
    refuse_rules(data, [key, "cages"])
    if isinstance(title := data.get("title"), str):
        options = options._replace(title=title)
    puzzle = from_grid(data[key], options)
    return _with_cages(puzzle, data["cages"]) if data.get("cages") else puzzle


def _with_cages(puzzle: Puzzle, cages: Any) -> Sudoku:
    from kakuro_cp.rules import Cage

    if not (isinstance(puzzle, Sudoku) and isinstance(cages, list)):
        raise PuzzleError("the field 'cages' is read only as a list, beside a Sudoku's grid")
    rules = []
    for number, cage in enumerate(cages, 1):
        if not isinstance(cage, dict) or cage.keys() - {"id"} != {"cells", "sum"}:
            raise PuzzleError(f"cage {number} must have just 'cells' and a 'sum': {quoted(cage)}")
        try:
            rules.append(Cage(cage["cells"], cage["sum"]))
        except PuzzleError as error:
            raise PuzzleError(f"in cage {number}, {error.cause}") from None
    cells = [cell for cage in rules for cell in cage.cells]
    # Cells that count from 1 would all be moved.
    if not any(0 in cell for cell in cells):
        raise PuzzleError("no cage has a cell in row or column 0, so they may count from 1, not 0")
    return puzzle.changed(rules=rules)


def from_grid(grid: list[Any] | str, options: ReadOptions) -> Puzzle:
    """A grid as rows, or as all its cells in one list or string."""
    is_flat = all(not isinstance(cell, list) and len(str(cell or 0)) <= 2 for cell in grid)
    if is_flat and len(grid) not in SIZE_BY_CELLS:
        raise PuzzleError(f"the grid has {len(grid)} cells, but a 9x9 Sudoku has 81")
    size = isqrt(len(grid))
    rows: Any = [grid[n : n + size] for n in range(0, len(grid), size)] if is_flat else grid
    if not all(isinstance(row, list | str) for row in rows):
        raise PuzzleError("a JSON grid is a list of rows, or of cells")
    cells = list(chain.from_iterable(rows))
    if any(isinstance(cell, str) and len(cell) > 1 and _CLUE.search(cell) for cell in cells):
        return kakuro_grid.from_cells([list(map(_text, row)) for row in rows], options)
    if len(rows) not in BOX_SHAPES or any(len(row) != len(rows) for row in rows):
        widths = listing(sorted({len(row) for row in rows})[:5], "or")
        shape = f"{counted(len(rows), 'row')} of {widths} cells"
        raise PuzzleError(f"found no puzzle in a known format, only {shape}")
    if not any(cell is None or isinstance(cell, str) for cell in cells):
        return Sudoku(rows, options.title)
    return sudoku_from(list(map(_text, cells)), options, [None] * len(rows))


def _text(cell: Any) -> str:
    return "" if cell is None else str(cell).strip()
