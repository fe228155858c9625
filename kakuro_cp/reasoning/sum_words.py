"""The phrases in which the techniques speak of a sum and its combinations."""

from collections.abc import Iterable, Mapping

from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.fillings import usable_digits
from kakuro_cp.reasoning.groups import Group
from kakuro_cp.shared.masks import values_of
from kakuro_cp.shared.words import listing

_NUMBERS = "no one two three four five six seven eight nine".split()  # noqa: SIM905
_MOST_SETS_TOLD = 12


def sets(board: Board, masks: Iterable[int]) -> str:
    spelled = ["{" + ",".join(map(board.symbol, values_of(mask))) + "}" for mask in masks]
    if len(spelled) > _MOST_SETS_TOLD:
        return f"one of {len(spelled)} combinations"
    return listing(spelled, "or")


def holders(board: Board, run: Group, taken: Mapping[int, Group]) -> str:
    return listing(
        f"{other.name} takes {sets(board, [mask | run.placed])}" for mask, other in taken.items()
    )


def stating(board: Board, run: Group) -> str:
    if len(run.open) == len(run.cells):
        return f"{run.name}, in {_open_cells(run)},"
    return f"for {run.name}, {_remainder(board, run)}"


def open_part(run: Group) -> str:
    return f"{'the rest of ' * (len(run.open) < len(run.cells))}{run.name}"


def uses(board: Board, run: Group) -> str:
    if len(run.options) < 3:
        return f"{_remainder(board, run)} is {sets(board, run.options)}"
    return f"{_remainder(board, run)} uses only {sets(board, [run.usable])}"


def _open_cells(run: Group) -> str:
    count = len(run.open)
    return f"{_NUMBERS[count] if count < len(_NUMBERS) else count} cell{'s' * (count > 1)}"


def _remainder(board: Board, run: Group) -> str:
    if len(run.open) == len(run.cells):
        return f"{run.rest} in {_open_cells(run)}"
    in_the_way = usable_digits(len(run.open), run.rest, run.digits) & run.placed
    used = f" (with {board.spelled(in_the_way)} already used)" if in_the_way else ""
    return f"the remaining {run.rest} in {_open_cells(run)}{used}"
