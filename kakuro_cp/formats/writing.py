"""What writers share: refusing to lose anything, and moving clues to the start of their runs."""

from typing import NoReturn

from kakuro_cp.errors import PuzzleError
from kakuro_cp.puzzles.base import Grid
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.runs import BLOCK, Block, Square
from kakuro_cp.shared.words import listing


def refuse(format: str, *losses: str) -> NoReturn:
    raise PuzzleError(f"the {format} format cannot hold {listing(losses)}, which would be lost")


def require_plain(puzzle: Kakuro, format: str) -> None:
    """For the formats that hold clues and nothing else."""
    features = {
        "the givens": any(puzzle.cells.values()),
        "the unique-combination rule": puzzle.unique_combinations,
        "the freedom of the lines without a clue": puzzle.free_lines,
    }
    if losses := [feature for feature, present in features.items() if present]:
        refuse(format, *losses)


def leading_clues(
    puzzle: Kakuro, format: str, solution: Grid | None = None, *, border: bool = False
) -> list[list[Square]]:
    """The grid with every clue before its run, and a top row or left column added if needed.

    With `border`, they are also added when a white cell without a clue lies on the edge.
    """
    for run in puzzle.runs:
        if run.rival:
            refuse(format, f"the second clue, {run.rival}, of {run}")
    starts = [run.cell(-1) for run in puzzle.runs if run.clue or border]
    down, right = any(row < 0 for row, _ in starts), any(col < 0 for _, col in starts)
    grid: list[list[Square]] = [[BLOCK] * (puzzle.cols + right) for _ in range(down)]
    for squares in puzzle.filled(solution):
        grid.append([BLOCK if isinstance(s, Block) else s for s in (*[BLOCK] * right, *squares)])
    for run in puzzle.runs:
        if run.clue:
            row, col = run.cell(-1)
            block = grid[row + down][col + right]
            assert isinstance(block, Block)
            grid[row + down][col + right] = block._replace(**{run.direction: run.clue})
    return grid


def text_of(lines: list[str]) -> str:
    return "\n".join(lines) + "\n"
