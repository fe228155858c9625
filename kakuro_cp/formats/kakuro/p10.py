"""The contest's cross-sum: 80 cells, 8 wide and 10 high, each a line `F V G D H B`.

F is 2 for a plain grey cell, 1 for one with arrows and 0 for a white one, V is a white cell's
digit, and G, D, H and B are the sums to the left, to the right, above and below.
"""

from collections.abc import Iterable, Iterator

from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats.reading import (
    Item,
    ReadOptions,
    is_blank,
    is_comment,
    item_from,
    numbers,
    title_of,
    tokens,
)
from kakuro_cp.formats.source import Line
from kakuro_cp.formats.writing import refuse, text_of
from kakuro_cp.puzzles.base import Grid, as_rows
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.runs import Block, ClueWithoutRun, Square
from kakuro_cp.shared.words import counted

ROWS, COLS = 10, 8
CELLS = ROWS * COLS


def is_title(text: str) -> bool:
    return is_blank(text) or is_comment(text) or sum(t.isdigit() for t in tokens(text[:200])) < 4


def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    """A puzzle is held back until the next is complete, since a lost line shifts every cell."""
    cells: list[Line] = []
    count = 0
    for line in lines:
        if not count and is_title(line.text):
            options = options._replace(title=title_of(line.text, options.title))
        elif not is_blank(line.text) and not is_comment(line.text):
            cells.append(line)
            count += 1
            if len(cells) == 2 * CELLS:
                yield item_from(cells[:CELLS], _build, cells[:CELLS], options)
                del cells[:CELLS]
    if len(cells) == CELLS:
        yield item_from(cells, _build, cells, options)
    elif cells:
        advice = "; identical neighbouring lines may have been merged" if count < CELLS else ""
        cause = f"found {counted(count, 'cell')}, but a p10 puzzle has {CELLS}, one a line{advice}"
        yield PuzzleError(cause, cells[-1].number)


def square_of(line: Line) -> Square:
    values = numbers(line)
    if len(values) != 6:
        found = counted(len(values), "number")
        raise PuzzleError(f"a p10 cell is the 6 numbers F V G D H B, not {found}", line.number)
    kind, digit, left, across, up, down = values
    block = Block(down, across, up, left)
    if kind > 2:
        raise PuzzleError(f"F must be 0, 1 or 2, not {kind}", line.number)
    if kind != 1 and any(block):
        raise PuzzleError(f"a cell with F = {kind} cannot have a sum", line.number)
    if digit > (0 if kind else 9):
        raise PuzzleError(f"a cell with F = {kind} cannot hold the digit {digit}", line.number)
    return block if kind else digit


def _build(cells: list[Line], options: ReadOptions) -> Kakuro:
    grid = as_rows(map(square_of, cells), COLS)
    try:
        return Kakuro(grid, options.unique_combinations is not False, True, options.title)
    except ClueWithoutRun as error:
        row, col = error.cell
        raise PuzzleError(error.cause, cells[row * COLS + col].number) from None


def write(puzzle: Kakuro, solution: Grid | None) -> str:
    losses = []
    if (puzzle.rows, puzzle.cols) != (ROWS, COLS):
        losses.append(f"the size {puzzle.rows}x{puzzle.cols} (p10 has {ROWS} rows of {COLS})")
    # An answer sheet need not restate the rules.
    if solution is None and not puzzle.unique_combinations:
        losses.append("the absence of the unique-combination rule")
    unclued = any(run.length > 1 and not run.clue for run in puzzle.runs)
    if solution is None and unclued and not puzzle.free_lines:
        losses.append("the rule that the digits of a run without a clue differ")
    if losses:
        refuse("p10", *losses)
    return text_of([_line(square) for row in puzzle.filled(solution) for square in row])


def _line(square: Square) -> str:
    if isinstance(square, int):
        return f"0 {square} 0 0 0 0"
    return f"{1 if any(square) else 2} 0 {square.left} {square.across} {square.up} {square.down}"
