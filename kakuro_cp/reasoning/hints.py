"""`explain` and `hint`."""

from typing import Any

from kakuro_cp.api import PuzzleLike
from kakuro_cp.meter import Meter
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.path import as_grid_puzzle, deductions, only_solution
from kakuro_cp.reasoning.state import first_mistake, read_state
from kakuro_cp.reasoning.steps import Step, leading_to, step_from


def explain(puzzle: PuzzleLike, *, time_limit: float | None = None) -> list[Step]:
    """Every step to the solution of a cross-sum or Sudoku, always the cheapest available."""
    meter = Meter(time_limit)
    puzzle = as_grid_puzzle(puzzle, "explain")
    board = Board(puzzle)
    path = deductions(board, only_solution(puzzle, meter), meter)
    return [step_from(technique.name, finding, board) for technique, finding in path]


def hint(puzzle: PuzzleLike, state: Any = None, *, time_limit: float | None = None) -> Step | None:
    """The player's first mistake, else the next deduction; None when the grid is solved.

    `state` is a grid, a mapping from (row, col), or text. A cell holds a digit, 0, or a set of
    pencil marks. A state without pencil marks cannot record an elimination, so its hint goes on
    until it places a digit.
    """
    meter = Meter(time_limit)
    puzzle = as_grid_puzzle(puzzle, "hint")
    played = read_state(puzzle, state)
    solution = only_solution(puzzle, meter)
    if mistake := first_mistake(puzzle, played, solution):
        return mistake
    board = Board(puzzle)
    for (row, col), digit in played.entries.items():
        if not board.digits[row * puzzle.cols + col]:
            board.place(row * puzzle.cols + col, digit)
    for (row, col), marks in played.marks.items():
        board.remove(row * puzzle.cols + col, ~marks)

    earlier: list[Step] = []
    costs = {}
    for technique, finding in deductions(board, solution, meter):
        step = step_from(technique.name, finding, board)
        costs[technique.name] = technique.cost
        if step.placements or state is None or played.marks:
            return _joined(leading_to(step, earlier), costs)
        earlier.append(step)
    return None


def _joined(parts: list[Step], costs: dict[str, float]) -> Step:
    """One step that bears the name of the dearest technique among its parts."""
    if len(parts) == 1:
        return parts[0]
    return Step(
        max((part.technique for part in parts), key=costs.__getitem__),
        " ".join(part.text for part in parts),
        tuple(dict.fromkeys(cell for part in reversed(parts) for cell in part.cells)),
        parts[-1].placements,
        tuple(candidate for part in parts for candidate in part.eliminations),
        parts[-1].position,
        tuple(parts),
    )
