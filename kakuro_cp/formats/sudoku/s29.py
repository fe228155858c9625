"""The output that the contest task S.29 prescribes for a 9x9 Sudoku."""

from kakuro_cp.formats.sudoku import grid as sudoku_grid
from kakuro_cp.formats.writing import refuse
from kakuro_cp.puzzles.base import Grid
from kakuro_cp.puzzles.sudoku import Sudoku

NO_SOLUTION = "Pas de solution\n"
NOT_UNIQUE = "La solution n'est pas unique\n"


def write(puzzle: Sudoku, solution: Grid | None) -> str:
    if puzzle.rows != 9:
        refuse("s29", f"the size {puzzle.rows}x{puzzle.cols}")
    return sudoku_grid.write(puzzle, solution)
