"""What a caller asks for, checked before any work begins."""

from collections import Counter
from math import comb
from typing import NamedTuple

from kakuro_cp.errors import PuzzleError, quoted, unknown_name
from kakuro_cp.formats.layouts import read_layout
from kakuro_cp.formats.table import GRIDS
from kakuro_cp.puzzles.base import whole_number
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.runs import BLOCK, Square
from kakuro_cp.shared.levels import LEVELS
from kakuro_cp.shared.words import counted, listing

SUDOKU_SIZES = (4, 6, 9, 12, 16)
SMALLEST_SIDE, LARGEST_SIDE = 5, 30
MOST_CELLS_UNDER_THE_RULE = 576


class Request(NamedTuple):
    kind: str
    rows: int
    cols: int
    level: str
    rule: bool = False
    layout: Kakuro | None = None

    def __str__(self) -> str:
        kind = "Sudoku" if self.kind == "sudoku" else "cross-sum"
        return f"{self.level} {self.rows}x{self.cols} {kind}{' under the rule' * self.rule}"


def request(
    kind: str,
    rows: int | None = None,
    cols: int | None = None,
    difficulty: str | None = None,
    unique_combinations: bool = False,
    layout: Kakuro | str | None = None,
) -> Request:
    if kind not in GRIDS:
        raise unknown_name("kind to generate", kind, GRIDS)
    if difficulty not in (None, *LEVELS):
        raise unknown_name("difficulty", difficulty, LEVELS)
    if kind == "sudoku":
        if unique_combinations or layout is not None:
            raise PuzzleError("a layout and the unique-combination rule are for cross-sums only")
        return _sudoku_request(rows, cols, difficulty)
    level, rule = difficulty or "medium", bool(unique_combinations)
    if layout is not None:
        blank = _blank(layout, rule)
        if rows not in (None, blank.rows) or cols not in (None, blank.cols):
            raise PuzzleError(f"the layout is {blank.rows}x{blank.cols}; leave out rows and cols")
        return Request(kind, blank.rows, blank.cols, level, rule, blank)
    if rows is None and cols is None:
        rows, cols = (10, 8) if rule else (10, 12)
    rows, cols = (
        whole_number(side if side is not None else other, name, SMALLEST_SIDE, LARGEST_SIDE)
        for side, other, name in ((rows, cols, "rows"), (cols, rows, "cols"))
    )
    if rule and rows * cols > MOST_CELLS_UNDER_THE_RULE:
        raise PuzzleError(
            f"a {rows}x{cols} grid has too many runs to give each a combination of its own; drop "
            f"the unique-combination rule, or ask for at most {MOST_CELLS_UNDER_THE_RULE} cells"
        )
    return Request(kind, rows, cols, level, rule)


def levels_of(kind: str, size: int) -> list[str]:
    """Singles solve every 4x4 Sudoku that has one solution."""
    return ["easy"] if (kind, size) == ("sudoku", 4) else list(LEVELS)


def _sudoku_request(rows: int | None, cols: int | None, difficulty: str | None) -> Request:
    sizes = {whole_number(side, "a Sudoku's size", 1) for side in (rows, cols) if side is not None}
    if len(sizes) > 1:
        raise PuzzleError(f"a Sudoku is square, so it cannot be {rows}x{cols}; give rows alone")
    if (size := min(sizes, default=9)) not in SUDOKU_SIZES:
        raise PuzzleError(f"a generated Sudoku has {listing(SUDOKU_SIZES, 'or')} rows, not {size}")
    if difficulty not in (None, *(levels := levels_of("sudoku", size))):
        raise PuzzleError(f"no 4x4 Sudoku is {difficulty}; ask for easy, or for a larger size")
    return Request("sudoku", size, size, difficulty or ("medium" if "medium" in levels else "easy"))


def _blank(layout: Kakuro | str, rule: bool) -> Kakuro:
    """The layout without clues or givens, if digits can fill it."""
    if isinstance(layout, list | tuple) and all(isinstance(row, str) for row in layout):
        layout = "\n".join(layout)
    if isinstance(layout, str):
        layout = read_layout(layout)
    if not isinstance(layout, Kakuro):
        raise PuzzleError(f"a layout is a cross-sum or rows of # and ., not {quoted(layout)}")
    top, left = layout.border_needed()
    grid: list[list[Square]] = [[BLOCK] * (layout.cols + left) for _ in range(layout.rows + top)]
    for row, col in layout.cells:
        grid[row + top][col + left] = 0
    blank = Kakuro(grid, rule)
    if long := next((run for run in layout.runs if run.length > 9), None):
        raise PuzzleError(f"{long} has {long.length} cells; split it into runs of at most 9")
    for length, count in sorted(Counter(run.length for run in blank.runs).items()):
        if blank.unique_combinations and length > 1 and count > comb(9, length):
            raise PuzzleError(
                f"the layout has {count} runs of {length} cells, but they have only "
                f"{counted(comb(9, length), 'combination')}; change some, or drop the rule"
            )
    return blank
