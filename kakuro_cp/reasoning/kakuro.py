"""Techniques for cross-sums. Each looks at one run that has a clue and an open cell."""

from collections.abc import Callable, Iterable, Sequence

from kakuro_cp.reasoning.board import Board, Finding, Group
from kakuro_cp.reasoning.fillings import made_from, narrow, partners
from kakuro_cp.shared.masks import (
    ALL_DIGITS,
    combinations,
    common,
    highest,
    union,
    values_of,
)
from kakuro_cp.shared.words import digit_set, listing

_NUMBERS = "no one two three four five six seven eight nine".split()  # noqa: SIM905


def last_cell(board: Board, run: Group) -> Finding | None:
    if len(run.open) != 1:
        return None
    if not board.worded:
        return board.placement("", (), run.open[0], run.rest)
    has = f"has {run.clue - run.rest} so far" if len(run.cells) > 1 else "has only one cell"
    return board.placement(f"{run.name} {has}", run.cells, run.open[0], run.rest)


def crossing_runs(board: Board, run: Group) -> Finding | None:
    for cell in run.open:
        across, down = board.groups_of[cell][0], board.groups_of[cell][-1]
        if (shared := across.usable & down.usable).bit_count() == 1:
            reason = (
                f"across, {_uses(board, across)}, and down, {_uses(board, down)}"
                if board.worded
                else ""
            )
            return board.placement(reason, [*across.cells, *down.cells], cell, highest(shared))
    return None


def required_digit(board: Board, run: Group) -> Finding | None:
    options = _by_clue(run)
    return _required(board, run, options, lambda: f"{_stating(board, run)} is {_sets(options)}")


def only_combination(board: Board, run: Group) -> Finding | None:
    options = _by_clue(run)
    if len(options) > 1 or not (remove := board.removable(run.open, ~run.usable)):
        return None
    reason = f"{_stating(board, run)} can only be {_sets(options)}" if board.worded else ""
    return Finding(f"{reason}, so no other digit fits there", run.cells, None, remove)


def unused_digits(board: Board, run: Group) -> Finding | None:
    if not (remove := board.removable(run.open, ~run.usable)):
        return None
    if not board.worded:
        return board.elimination("", (), remove)
    unused = board.spelled(union(remove.values()), "or")
    reason = f"{_stating(board, run)} is {_sets(_by_clue(run))}"
    return Finding(f"{reason}, so no {unused} fits there", run.cells, None, remove)


def used_elsewhere(board: Board, run: Group) -> Finding | None:
    if not run.alike or not (taken := _taken(board, run, options := _by_clue(run))):
        return None
    left = [mask for mask in options if mask not in taken]
    cells = [cell for group in (run, *taken.values()) for cell in group.cells]
    reason = f"{_holders(run, taken)}, which leaves {_sets(left)} for {_open_part(run)}"
    if remove := board.removable(run.open, ~union(left)):
        return board.elimination(reason, cells, remove)
    if finding := _required(board, run, left, lambda: reason):
        finding.cells = [*finding.cells, *cells]
    return finding


def two_cells(board: Board, run: Group) -> Finding | None:
    if len(run.open) != 2:
        return None
    for cell, other in (run.open, run.open[::-1]):
        held = board.candidates[other]
        if remove := board.removable([cell], ~partners(run.rest, held)):
            reason = (
                f"{board.names(run.open)} make {run.rest} in {run.name}, and "
                f"{board.name(other)} is {board.spelled(held, 'or')}"
                if board.worded
                else ""
            )
            return board.elimination(reason, run.cells, remove)
    return None


def sum_bounds(board: Board, run: Group) -> Finding | None:
    masks = [board.candidates[cell] for cell in run.open]
    digits = list(map(values_of, masks))
    least, most = sum([held[0] for held in digits]), sum([held[-1] for held in digits])
    for cell, mask, held in zip(run.open, masks, digits):
        low, high = least - held[0], most - held[-1]
        if low + held[-1] <= run.rest <= high + held[0]:
            continue
        for bound, limit, excluded in (
            ("least", low, -2 << max(0, run.rest - low)),
            ("most", high, (1 << max(0, run.rest - high)) - 1),
        ):
            if mask & excluded:
                reason = (
                    f"{run.name} needs {run.rest}{' more' * (run.rest < run.clue)}, of which the "
                    f"open cells besides {board.name(cell)} give at {bound} {limit}"
                )
                return board.elimination(reason, run.cells, {cell: mask & excluded})
    return None


def fitting_combinations(board: Board, run: Group) -> Finding | None:
    fitting = board.fitting(run)
    if len(fitting) == len(_by_clue(run)):
        return None

    def reason() -> str:
        return f"only {_sets(fitting)} fits the candidates of {_open_part(run)}"

    if remove := board.removable(run.open, ~union(fitting)):
        return board.elimination(reason(), run.cells, remove)
    return _required(board, run, fitting, reason)


def run_consistency(board: Board, run: Group) -> Finding | None:
    taken = _taken(board, run, board.fitting(run))
    left = [mask for mask in board.fitting(run) if mask not in taken]
    masks = [board.candidates[cell] for cell in run.open]
    narrowed = narrow(left, masks) or masks
    remove = {cell: a & ~b for cell, a, b in zip(run.open, masks, narrowed) if a != b}
    if not remove:
        return None
    reason = f"as {_holders(run, taken)}, " if taken else ""
    reason += f"no way of placing {_sets(left)} in {_open_part(run)} uses these candidates"
    cells = [cell for group in (run, *taken.values()) for cell in group.cells]
    return board.elimination(reason, cells, remove)


def _required(
    board: Board, run: Group, options: Iterable[int], reason: Callable[[], str]
) -> Finding | None:
    for digit in values_of(run.free & common(options)):
        if len(places := board.places(run, digit)) == 1:
            text = (
                f"{reason()}, and the {digit} that it needs has only one place"
                if board.worded
                else ""
            )
            return board.placement(text, run.cells, places[0], digit)
    return None


def _taken(board: Board, run: Group, options: Sequence[int]) -> dict[int, Group]:
    """The options for a run's open cells that would repeat another run's digits."""
    taken = {}
    for other in run.alike:
        if other is not run and len(only := board.fitting(other)) == 1:
            combination = only[0] | ALL_DIGITS & ~other.free
            rest = combination & run.free
            if combination | run.free == ALL_DIGITS and rest in options:
                taken[rest] = other
    return taken


def _holders(run: Group, taken: dict[int, Group]) -> str:
    placed = ALL_DIGITS & ~run.free
    return listing(f"{other.name} takes {_sets([mask | placed])}" for mask, other in taken.items())


def _by_clue(run: Group) -> Sequence[int]:
    """The combinations for the open cells that follow from the clue and the placed digits."""
    return made_from(len(run.open), run.rest, run.free)


def _sets(masks: Iterable[int]) -> str:
    return listing((digit_set(values_of(mask)) for mask in masks), "or")


def _sum_phrase(board: Board, run: Group) -> str:
    cells = f"{_NUMBERS[len(run.open)]} cell{'s' * (len(run.open) > 1)}"
    if len(run.open) == len(run.cells):
        return f"{run.rest} in {cells}"
    in_the_way = union(combinations(len(run.open), run.rest)) & ~run.free
    used = f" (with {board.spelled(in_the_way)} already used)" if in_the_way else ""
    return f"the remaining {run.rest} in {cells}{used}"


def _stating(board: Board, run: Group) -> str:
    if len(run.open) == len(run.cells):
        return f"{run.name}, in {_NUMBERS[len(run.open)]} cells,"
    return f"for {run.name}, {_sum_phrase(board, run)}"


def _open_part(run: Group) -> str:
    return f"{'the rest of ' * (len(run.open) < len(run.cells))}{run.name}"


def _uses(board: Board, run: Group) -> str:
    options = _by_clue(run)
    digits = f"is {_sets(options)}" if len(options) < 3 else f"uses only {_sets([run.usable])}"
    return f"{_sum_phrase(board, run)} {digits}"
