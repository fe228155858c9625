"""`explain` and `hint`."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import inf
from typing import Any

from kakuro_cp.api import PuzzleLike, as_pencil_puzzle
from kakuro_cp.language.catalogue import checked_language
from kakuro_cp.meter import Cancel, Meter
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.reasoning.aiming import aimed
from kakuro_cp.reasoning.explanation import Candidates, Explanation
from kakuro_cp.reasoning.gathering import gathered
from kakuro_cp.reasoning.lookahead import Lookahead
from kakuro_cp.reasoning.path import deductions, first_solution, only_solution
from kakuro_cp.reasoning.shortening import Way, length_of, shortest_way, whole_way
from kakuro_cp.reasoning.state import board_at, first_mistake, marked_puzzle, read_state
from kakuro_cp.reasoning.steps import Step, step_from
from kakuro_cp.reasoning.techniques import SEARCH_COST
from kakuro_cp.reasoning.worksheet import Worksheet, all_losses
from kakuro_cp.shared.levels import LEVELS, level_of

# Comparing every digit within reach at each move would make a large grid quadratic.
_NEARBY = 24
# A game needs a hint for every cell, so it works out the way to only so many of those.
_PLANNED = 4
# A second search of the whole grid is kept for long hints in small grids.
_SHORT, _SMALL = 3, 256
# Old eliminations make for roundabout ways, so one of this length is looked for afresh.
_LONG = 12
# The steps, links included, above which contradictions are aimed at one digit.
_TEDIOUS = 20


def explain(
    puzzle: PuzzleLike,
    *,
    partial: bool = False,
    time_limit: float | None = None,
    cancel: Cancel | None = None,
    language: str = "en",
) -> Explanation:
    """Every step to the solution of a grid or pencil puzzle, always the cheapest available.

    The puzzle must have one solution. With `partial` it may have several, and the steps then go as
    far as logic does. `language` is "en" or "fr".

    >>> import kakuro_cp as kc
    >>> steps = kc.explain(".1....2.3......2", language="fr")
    >>> len(steps), steps[0].text
    (12, 'Il ne reste qu’une place pour le 2 dans le bloc 1, donc l1c1 vaut 2.')
    >>> steps = kc.explain(".1....2.3.......", partial=True)
    >>> len(steps), steps.candidates[3, 3]
    (6, (2, 3, 4))
    """
    meter, language = Meter(time_limit, cancel), checked_language(language)
    puzzle = as_pencil_puzzle(puzzle, "explain")
    if not isinstance(puzzle, GridPuzzle):
        from kakuro_cp.reasoning.cores import steps as by_cores

        return by_cores.explain(puzzle, partial, meter, language)
    board = board_at(puzzle, read_state(puzzle, None), language)
    solution, is_unique = first_solution(puzzle, meter, may_have_others=partial)
    steps = list(_steps(board, solution, meter, inf if is_unique else SEARCH_COST))
    entries = {board.at(cell): digit for cell, digit in board.placed}
    return Explanation(steps, Candidates(board.now().open_cells(), puzzle, entries))


def hint(
    puzzle: PuzzleLike,
    state: Any = None,
    *,
    time_limit: float | None = None,
    cancel: Cancel | None = None,
    language: str = "en",
) -> Step | None:
    """The player's first mistake, else the next deduction; None when the grid is solved.

    `state` is a grid, a mapping from (row, col), or text. A cell holds a digit, 0, or a set of
    pencil marks. A state without pencil marks cannot record an elimination, so its hint goes on
    until it places a digit. The text of a Sudoku's pencil marks may stand for both arguments.
    In a puzzle of shades or lines, 0 is a place known to be empty, and None one that is undecided.

    >>> import kakuro_cp as kc
    >>> step = kc.hint(".1....2.3......2")
    >>> step.text
    'Box 1 has only one place left for 2, so r1c1 is 2.'
    >>> step.placements
    ((0, 0, 2),)
    """
    meter, language = Meter(time_limit, cancel), checked_language(language)
    if state is None and isinstance(puzzle, str):
        puzzle, state = marked_puzzle(puzzle) or (puzzle, None)
    puzzle = as_pencil_puzzle(puzzle, "hint")
    if not isinstance(puzzle, GridPuzzle):
        from kakuro_cp.reasoning.cores import steps as by_cores

        return by_cores.hint(puzzle, state, meter, language)
    played = read_state(puzzle, state)
    solution = only_solution(puzzle, meter)
    board = board_at(puzzle, played, language)
    if mistake := first_mistake(board, played, solution):
        return mistake
    if state is None or played.marks:
        return next(_steps(board, solution, meter), None)
    return next(_hints(board, solution, meter, None), None)


def successive_hints(puzzle: GridPuzzle, solution: Sequence[int], meter: Meter) -> Iterator[Step]:
    """The hints for a player who follows each one, and keeps no pencil marks."""
    board = board_at(puzzle, read_state(puzzle, None), "en")
    return _hints(board, solution, meter, _NEARBY)


def _steps(
    board: Worksheet, solution: Sequence[int], meter: Meter, below: float = inf
) -> Iterator[Step]:
    for technique, finding in deductions(board, solution, meter, below):
        yield step_from(technique.name, finding, board)


def _hints(
    board: Worksheet, solution: Sequence[int], meter: Meter, compared: int | None
) -> Iterator[Step]:
    """Each is the shortest of the ways last found, of which so many are `compared`."""
    ahead, fresh = Lookahead(board, solution, meter), True
    most = compared and _PLANNED
    while board.open_count:
        ahead.explore()
        goals = list(islice(reversed(ahead.reachable.values()), compared))[::-1]
        way = shortest_way(board, ahead, goals, _LONG, most)
        if not way and not fresh:
            ahead, fresh = Lookahead(board, solution, meter), True
            continue
        way = way or shortest_way(board, ahead, goals, most=most)
        way = way or whole_way(board, ahead, goals[0])
        if len(way) > _SHORT and (compared is None or len(board.digits) <= _SMALL):
            way = _shorter(way, board, solution, meter, most)
        if length_of(way) > _TEDIOUS:
            way = aimed(way, board, solution, meter, most)
        if len(way) > _LONG:
            way = gathered(way, board, solution, meter, most)
        yield _joined(way, board)
        place, fresh = way[-1][1].place, False
        assert place
        board.place(*place)
        ahead.place(*place)


def _shorter(
    way: Way, board: Worksheet, solution: Sequence[int], meter: Meter, most: int | None
) -> Way:
    """This way, unless eliminating in another order gives a shorter one of the same level."""
    ahead = Lookahead(board, solution, meter)
    ahead.explore_broadly(LEVELS[level_of(max(technique.cost for technique, _ in way))])
    return shortest_way(board, ahead, ahead.reachable.values(), len(way), most) or way


def _joined(way: Way, board: Worksheet) -> Step:
    """One step that bears the name of the hardest technique among its parts."""
    parts = []
    for technique, finding in way:
        parts.append(step_from(technique.name, finding, board))
        board.suppose(all_losses(board.supposed, finding.remove))
    board.suppose({})
    if len(parts) < 2:
        return parts[0]
    return Step(
        max((technique for technique, _ in way), key=lambda technique: technique.cost).name,
        " ".join(part.text for part in parts),
        tuple(dict.fromkeys(cell for part in reversed(parts) for cell in part.cells)),
        parts[-1].placements,
        tuple(candidate for part in parts for candidate in part.eliminations),
        parts[0].position,
        tuple(parts),
        language=board.setting.language,
    )
