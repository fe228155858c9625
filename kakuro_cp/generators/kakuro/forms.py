"""Other forms of a cross-sum: bordered, clued anew, transposed, or with each digit d as 10 - d."""

from collections.abc import Iterable, Mapping
from typing import Any

from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.runs import BLOCK, Block, Run
from kakuro_cp.shared.limits import MAX_CLUE
from kakuro_cp.shared.words import Cell


def bordered(puzzle: Kakuro) -> Kakuro:
    """An equal puzzle with a clue row and column, and each clue before its run."""
    return _rebuilt(puzzle, puzzle.runs, puzzle.cells)


def with_totals(puzzle: Kakuro, totals: Iterable[int]) -> Kakuro:
    """With a clue for each of its runs."""
    runs = (run._replace(clue=total) for run, total in zip(puzzle.runs, totals))
    return _rebuilt(puzzle, runs, puzzle.cells)


def transposed(puzzle: Kakuro) -> Kakuro:
    grid = [
        [s if isinstance(s, int) else Block(s.across, s.down, s.left, s.up) for s in column]
        for column in zip(*puzzle.grid)
    ]
    return puzzle.changed(grid=grid)


def complement(puzzle: Kakuro) -> Kakuro:
    """The puzzle itself if a clue is so far out of reach that its complement is no clue."""
    runs = []
    for run in puzzle.runs:
        clues = sorted(10 * run.length - clue for clue in (run.clue, run.rival) if clue)
        if not all(0 < clue <= MAX_CLUE for clue in clues):
            return puzzle
        runs.append(run._replace(**dict(zip(("clue", "rival"), clues))))  # type: ignore[arg-type]
    return _rebuilt(puzzle, runs, {cell: d and 10 - d for cell, d in puzzle.cells.items()})


def _rebuilt(puzzle: Kakuro, runs: Iterable[Run], cells: Mapping[Cell, int]) -> Kakuro:
    top, left = puzzle.border_needed()
    grid: list[list[Any]] = [
        [cells.get((row, col), BLOCK) for col in range(-left, puzzle.cols)]
        for row in range(-top, puzzle.rows)
    ]
    for run in runs:
        far_side = "left" if run.direction == "across" else "up"
        for offset, side, clue in (-1, run.direction, run.clue), (run.length, far_side, run.rival):
            if clue:
                row, col = run.cell(offset)
                line = grid[row + top]
                line[col + left] = line[col + left]._replace(**{side: clue})
    return puzzle.changed(grid=grid)
