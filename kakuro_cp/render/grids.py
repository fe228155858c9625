"""Cross-sums and Sudoku as they look in print."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from kakuro_cp.drawing.shapes import (
    ALERT,
    ANSWER,
    INK,
    SHADE,
    Drawing,
    Polygon,
    Shape,
    Text,
    box,
    line,
    moved,
)
from kakuro_cp.puzzles.base import Grid
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.runs import Block
from kakuro_cp.puzzles.sudoku import BOX_SHAPES, Sudoku
from kakuro_cp.shared.words import Cell

CELL = 40

_MARGIN = 2
_BLOCK = "#6f7785"


class Marks(NamedTuple):
    """A background colour for some cells, and a few small digits to note in some."""

    colours: Mapping[Cell, str] = {}
    notes: Mapping[Cell, tuple[int, ...]] = {}


def draw_grid(puzzle: Kakuro | Sudoku, entries: Grid | None, marks: Marks) -> Drawing:
    shapes: list[Shape] = [
        box(col * CELL, row * CELL, CELL, CELL, colour)
        for (row, col), colour in marks.colours.items()
    ]
    if isinstance(puzzle, Kakuro):
        shapes += [*_blocks(puzzle, marks), *_rules(puzzle, 1, 1, 1)]
    else:
        shapes += [*_rules(puzzle, 1, 1, 0.7), *_rules(puzzle, *BOX_SHAPES[puzzle.rows], 2.4)]
    width, height = puzzle.cols * CELL, puzzle.rows * CELL
    shapes.append(box(0, 0, width, height, None, INK, 2.4))
    shapes += _digits(puzzle, entries, marks)
    return Drawing(width + 2 * _MARGIN, height + 2 * _MARGIN, moved(shapes, _MARGIN, _MARGIN))


def _rules(puzzle: Kakuro | Sudoku, rows: int, cols: int, width: float) -> Iterator[Shape]:
    for row in range(rows, puzzle.rows, rows):
        yield line((0, row * CELL), (puzzle.cols * CELL, row * CELL), INK, width)
    for col in range(cols, puzzle.cols, cols):
        yield line((col * CELL, 0), (col * CELL, puzzle.rows * CELL), INK, width)


def _digits(puzzle: Kakuro | Sudoku, entries: Grid | None, marks: Marks) -> Iterator[Shape]:
    symbol = puzzle.symbol
    for (row, col), given in puzzle.cells.items():
        x, y = (col + 0.5) * CELL, (row + 0.5) * CELL
        digit = given or (entries[row][col] if entries else 0)
        if digit:
            yield Text(x, y, symbol(digit), 23, INK if given else ANSWER, bold=bool(given))
        noted = list(map(symbol, marks.notes.get((row, col), ())))
        if noted and digit:
            yield Text(x + 18, y - 13, " ".join(noted), 11, ALERT, True, "end")
        elif noted:
            per_line = 3 if len(noted) <= 9 else 5
            lines = [" ".join(noted[i : i + per_line]) for i in range(0, len(noted), per_line)]
            size = min(12, 66 / max(map(len, lines)), 36 / len(lines))
            for index, text in enumerate(lines):
                yield Text(x, y + size * (index - (len(lines) - 1) / 2), text, size, ALERT)


def _blocks(puzzle: Kakuro, marks: Marks) -> Iterator[Shape]:
    blocks = {
        (row, col): square
        for row, squares in enumerate(puzzle.grid)
        for col, square in enumerate(squares)
        if isinstance(square, Block)
    }
    clues = _arrows if any(block.up or block.left for block in blocks.values()) else _split
    for (row, col), block in blocks.items():
        colour = marks.colours.get((row, col), SHADE if any(block) else _BLOCK)
        shapes = [box(0, 0, CELL, CELL, colour), *(clues(block) if any(block) else ())]
        yield from moved(shapes, col * CELL, row * CELL)


def _clue(x: float, y: float, clue: int, size: float) -> Text:
    return Text(x, y, str(clue), size * min(1, 2 / len(str(clue))))


def _split(block: Block) -> Iterator[Shape]:
    """The across clue above the diagonal and the down clue below it; an unused half is dark."""
    for clue, corner, centre in (
        (block.across, (CELL, 0), (28.5, 11.5)),
        (block.down, (0, CELL), (11.5, 29.5)),
    ):
        yield _clue(*centre, clue, 15) if clue else Polygon([(0, 0), corner, (CELL, CELL)], _BLOCK)
    yield line((0, 0), (CELL, CELL))


def _arrows(block: Block) -> Iterator[Shape]:
    """Each clue at the side where its run is, with an arrowhead that points into the run."""
    middle, alone = CELL / 2, sum(map(bool, block)) == 1
    for clue, (dx, dy) in zip(block, ((0, 1), (1, 0), (0, -1), (-1, 0))):
        if clue:
            reach = 0 if alone else 8 if dx else 9.5
            yield _clue(middle + dx * reach, middle + dy * reach, clue, 15 if alone else 11)
            x, y = middle + dx * 15, middle + dy * 15
            tip = middle + dx * 19.5, middle + dy * 19.5
            yield Polygon([(x - 4 * dy, y - 4 * dx), tip, (x + 4 * dy, y + 4 * dx)], INK)
