"""`candidates`: the pencil marks that an app fills in for its player, or the exact ones."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from kakuro_cp.api import PuzzleLike, as_pencil_puzzle, model_of
from kakuro_cp.errors import PuzzleError
from kakuro_cp.meter import Cancel, Meter
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.reasoning.ambiguity import Ambiguity
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.explanation import Candidates
from kakuro_cp.reasoning.groups import Group
from kakuro_cp.reasoning.state import read_entries, read_state
from kakuro_cp.shared.masks import union, values_of
from kakuro_cp.shared.words import Cell, Place, indefinite
from kakuro_cp.solving.session import Session
from kakuro_cp.solving.verdicts import all_values


def candidates(
    puzzle: PuzzleLike,
    state: Any = None,
    *,
    exact: bool = False,
    time_limit: float | None = None,
    cancel: Cancel | None = None,
) -> Candidates:
    r"""The digits of each open cell that every rule, taken alone, allows beside the placed digits.

    With `exact`, just those that some solution has, and the puzzle may then be one of shades or
    lines too. `state` is as in `hint`; its pencil marks play no part. It need not be unique.

    >>> import kakuro_cp as kc
    >>> kc.candidates(r"\4 . .")
    {(0, 1): (1, 3), (0, 2): (1, 3)}
    >>> kc.candidates(r"\4 . .", {(0, 1): 3})
    {(0, 2): (1,)}
    >>> draft = ".1....2.3......."
    >>> kc.candidates(draft)[0, 0], kc.candidates(draft, exact=True)[0, 0]
    ((2, 4), (2,))
    """
    meter, puzzle = Meter(time_limit, cancel), as_pencil_puzzle(puzzle, "candidates")
    if isinstance(puzzle, GridPuzzle):
        entries = read_state(puzzle, state).entries
        if not exact:
            return Candidates(_by_each_rule(puzzle, entries, meter), puzzle, entries)
        places: Iterable[Place] = puzzle.cells
    elif exact:
        entries, places = read_entries(puzzle, state), puzzle.places
    else:
        raise PuzzleError(
            f"{indefinite(puzzle.kind)} puzzle has no pencil marks; ask for exact candidates"
        )
    values = dict(zip(puzzle.places, _in_some_solution(puzzle, entries, meter)))
    return Candidates({p: values[p] for p in places if p not in entries}, puzzle, entries)


def _in_some_solution(
    puzzle: PencilPuzzle, entries: Mapping[Place, int], meter: Meter
) -> list[tuple[int, ...]]:
    """The values of each of the puzzle's places."""
    model, places = model_of(puzzle, meter), puzzle.places
    if model.objective is not None and (best := next(all_values(model, meter), None)):
        model = model.as_cheap_as(best)
    domains = list(model.domains)
    for variable, place in enumerate(places):
        if place in entries:
            domains[variable] &= 1 << min(entries[place], domains[variable].bit_length())
    settled = Session(model, meter).propagate(domains).domains
    if not settled or 0 in settled:
        return [()] * len(places)
    with Session(model.derived(domains=tuple(settled)), meter) as session:
        if not (found := [values[: len(places)] for values in session.ask([], 2).solutions]):
            return [()] * len(places)
        ambiguity = Ambiguity(found[0], found[-1], settled)
        if found[1:]:
            ambiguity.explore(session)
    return ambiguity.values()


def _by_each_rule(
    puzzle: GridPuzzle, entries: Mapping[Cell, int], meter: Meter
) -> dict[Cell, tuple[int, ...]]:
    board = Board(puzzle, worded=False)
    board.enter(entries)
    allowed = board.candidates.copy()
    for group in board.groups:
        if group.total:
            usable = _usable(group)
            for cell in group.open:
                allowed[cell] &= usable
    _apply_each_rule(board, allowed, meter)
    open_cells = (cell for cell in board.setting.givens if not board.digits[cell])
    return {board.at(cell): values_of(allowed[cell]) for cell in open_cells}


def _usable(group: Group) -> int:
    taken = {other.placed for other in group.alike if not other.open}
    return union(mask for mask in group.options if mask | group.placed not in taken)


def _apply_each_rule(board: Board, allowed: list[int], meter: Meter) -> None:
    setting = board.setting
    if not setting.rules:
        return
    domains = list(setting.model.domains)
    for cell, digit in board.placed:
        domains[cell] = 1 << digit
    session, indices = Session(setting.model_of_rules(domains), meter), range(len(setting.rules))
    parts = defaultdict(set)  # The constraints of one clue, such as a thermometer, are one rule.
    for index, rule in enumerate(setting.rules):
        parts[index if rule.clue is None else (rule.clue,)].add(index)
    for own in parts.values():
        left = session.propagate(off=[index for index in indices if index not in own]).domains
        for cell in filter(board.is_cell, set().union(*(setting.rule_variables[i] for i in own))):
            allowed[cell] &= left[cell] if left else 0
