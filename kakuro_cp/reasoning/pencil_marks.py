"""`candidates`: the pencil marks that an app fills in for its player."""

from collections import defaultdict
from typing import Any

from kakuro_cp.api import PuzzleLike, as_grid_puzzle
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.groups import Group
from kakuro_cp.reasoning.state import read_state
from kakuro_cp.shared.masks import union, values_of
from kakuro_cp.shared.words import Cell
from kakuro_cp.solving.session import Session


def candidates(puzzle: PuzzleLike, state: Any = None) -> dict[Cell, tuple[int, ...]]:
    r"""The digits of each open cell that every rule, taken alone, allows beside the placed digits.

    `state` is as in `hint`; its pencil marks play no part. The puzzle need not be unique.

    >>> import kakuro_cp as kc
    >>> kc.candidates(r"\4 . .")
    {(0, 1): (1, 3), (0, 2): (1, 3)}
    >>> kc.candidates(r"\4 . .", {(0, 1): 3})
    {(0, 2): (1,)}
    """
    puzzle = as_grid_puzzle(puzzle, "candidates")
    board = Board(puzzle, worded=False)
    board.enter(read_state(puzzle, state).entries)
    allowed = board.candidates.copy()
    for group in board.groups:
        if group.total:
            usable = _usable(group)
            for cell in group.open:
                allowed[cell] &= usable
    _apply_each_rule(board, allowed)
    open_cells = (cell for cell in board.setting.givens if not board.digits[cell])
    return {board.at(cell): values_of(allowed[cell]) for cell in open_cells}


def _usable(group: Group) -> int:
    taken = {other.placed for other in group.alike if not other.open}
    return union(mask for mask in group.options if mask | group.placed not in taken)


def _apply_each_rule(board: Board, allowed: list[int]) -> None:
    setting = board.setting
    if not setting.rules:
        return
    domains = list(setting.model.domains)
    for cell, digit in board.placed:
        domains[cell] = 1 << digit
    session, indices = Session(setting.model_of_rules(domains)), range(len(setting.rules))
    parts = defaultdict(set)  # The constraints of one clue, such as a thermometer, are one rule.
    for index, rule in enumerate(setting.rules):
        parts[index if rule.clue is None else (rule.clue,)].add(index)
    for own in parts.values():
        left = session.propagate(off=[index for index in indices if index not in own]).domains
        for cell in filter(board.is_cell, set().union(*(setting.rule_variables[i] for i in own))):
            allowed[cell] &= left[cell] if left else 0
