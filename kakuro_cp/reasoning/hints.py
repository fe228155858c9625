"""`explain` and `hint`."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from kakuro_cp.api import PuzzleLike
from kakuro_cp.meter import Meter
from kakuro_cp.reasoning.board import Board, GridPuzzle
from kakuro_cp.reasoning.path import as_grid_puzzle, deductions, only_solution
from kakuro_cp.reasoning.shortening import way_to_a_digit
from kakuro_cp.reasoning.state import State, first_mistake, read_state
from kakuro_cp.reasoning.steps import Step, step_from
from kakuro_cp.reasoning.techniques import TECHNIQUES


def explain(puzzle: PuzzleLike, *, time_limit: float | None = None) -> list[Step]:
    """Every step to the solution of a cross-sum or Sudoku, always the cheapest available."""
    meter = Meter(time_limit)
    puzzle = as_grid_puzzle(puzzle, "explain")
    return list(_steps(Board(puzzle), only_solution(puzzle, meter), meter))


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
    if state is None or played.marks:
        return next(_steps(_board_at(puzzle, played), solution, meter), None)
    return _joined(way_to_a_digit(partial(_board_at, puzzle, played), solution, meter))


def successive_hints(puzzle: GridPuzzle, solution: Sequence[int], meter: Meter) -> Iterator[Step]:
    """The hints for a player who follows each one, and keeps no pencil marks."""
    played = read_state(puzzle, None)
    while step := _joined(way_to_a_digit(partial(_board_at, puzzle, played), solution, meter)):
        yield step
        played.entries.update({(row, col): digit for row, col, digit in step.placements})


def _board_at(puzzle: GridPuzzle, played: State) -> Board:
    board = Board(puzzle)
    for (row, col), digit in played.entries.items():
        if not board.digits[row * puzzle.cols + col]:
            board.place(row * puzzle.cols + col, digit)
    for (row, col), marks in played.marks.items():
        board.remove(row * puzzle.cols + col, ~marks)
    return board


def _steps(board: Board, solution: Sequence[int], meter: Meter) -> Iterator[Step]:
    for technique, finding in deductions(board, solution, meter):
        yield step_from(technique.name, finding, board)


def _joined(parts: list[Step]) -> Step | None:
    """One step that bears the name of the dearest technique among its parts."""
    if len(parts) < 2:
        return next(iter(parts), None)
    by_cost = [technique.name for technique in TECHNIQUES[parts[0].puzzle.kind]]
    return Step(
        max((part.technique for part in parts), key=by_cost.index),
        " ".join(part.text for part in parts),
        tuple(dict.fromkeys(cell for part in reversed(parts) for cell in part.cells)),
        parts[-1].placements,
        tuple(candidate for part in parts for candidate in part.eliminations),
        parts[-1].position,
        tuple(parts),
    )
