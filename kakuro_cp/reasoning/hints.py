"""`explain` and `hint`."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from kakuro_cp.api import PuzzleLike, as_grid_puzzle
from kakuro_cp.language import checked_language
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.path import deductions, only_solution
from kakuro_cp.reasoning.setting import Setting
from kakuro_cp.reasoning.shortening import way_to_a_digit
from kakuro_cp.reasoning.state import State, first_mistake, read_state
from kakuro_cp.reasoning.steps import Step, step_from


def explain(
    puzzle: PuzzleLike, *, time_limit: float | None = None, language: str = "en"
) -> list[Step]:
    """Every step to the solution of a grid puzzle, always the cheapest available."""
    meter, language = Meter(time_limit), checked_language(language)
    puzzle = as_grid_puzzle(puzzle, "explain")
    board = Board(puzzle, setting=Setting(puzzle, language))
    return list(_steps(board, only_solution(puzzle, meter), meter))


def hint(
    puzzle: PuzzleLike, state: Any = None, *, time_limit: float | None = None, language: str = "en"
) -> Step | None:
    """The player's first mistake, else the next deduction; None when the grid is solved.

    `state` is a grid, a mapping from (row, col), or text. A cell holds a digit, 0, or a set of
    pencil marks. A state without pencil marks cannot record an elimination, so its hint goes on
    until it places a digit.
    """
    meter, language = Meter(time_limit), checked_language(language)
    puzzle = as_grid_puzzle(puzzle, "hint")
    played = read_state(puzzle, state)
    solution = only_solution(puzzle, meter)
    if mistake := first_mistake(puzzle, played, solution, language):
        return mistake
    setting = Setting(puzzle, language)
    if state is None or played.marks:
        return next(_steps(_board_at(setting, played), solution, meter), None)
    return _next_digit(setting, played, solution, meter)


def successive_hints(puzzle: GridPuzzle, solution: Sequence[int], meter: Meter) -> Iterator[Step]:
    """The hints for a player who follows each one, and keeps no pencil marks."""
    setting, played = Setting(puzzle), read_state(puzzle, None)
    while step := _next_digit(setting, played, solution, meter):
        yield step
        played.entries.update({(row, col): digit for row, col, digit in step.placements})


def _board_at(setting: Setting, played: State) -> Board:
    board = Board(setting.puzzle, setting=setting)
    board.enter(played.entries)
    for (row, col), marks in played.marks.items():
        board.remove(row * board.cols + col, ~marks)
    return board


def _steps(board: Board, solution: Sequence[int], meter: Meter) -> Iterator[Step]:
    for technique, finding in deductions(board, solution, meter):
        yield step_from(technique.name, finding, board)


def _next_digit(
    setting: Setting, played: State, solution: Sequence[int], meter: Meter
) -> Step | None:
    """One step that bears the name of the dearest technique among its parts."""
    board, way = way_to_a_digit(partial(_board_at, setting, played), solution, meter)
    parts = [step_from(technique.name, finding, board) for technique, finding in way]
    if len(parts) < 2:
        return next(iter(parts), None)
    return Step(
        max((technique for technique, _ in way), key=lambda technique: technique.cost).name,
        " ".join(part.text for part in parts),
        tuple(dict.fromkeys(cell for part in reversed(parts) for cell in part.cells)),
        parts[-1].placements,
        tuple(candidate for part in parts for candidate in part.eliminations),
        parts[-1].position,
        tuple(parts),
        language=setting.language,
    )
