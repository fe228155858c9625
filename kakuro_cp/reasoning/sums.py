"""Techniques that each look at one sum, such as a run or a cage, that has an open cell."""

from collections.abc import Callable, Iterable, Sequence

from kakuro_cp.reasoning import sum_words as words
from kakuro_cp.reasoning.board import Board, Finding
from kakuro_cp.reasoning.fillings import narrow, partners
from kakuro_cp.reasoning.groups import Group
from kakuro_cp.shared.masks import common, highest, union, values_of


def last_cell(board: Board, run: Group) -> Finding | None:
    if len(run.open) != 1:
        return None
    if not board.worded:
        return board.placement("", (), run.open[0], run.rest)
    has = f"has {run.total - run.rest} so far" if len(run.cells) > 1 else "has only one cell"
    return board.placement(f"{run.name} {has}", run.cells, run.open[0], run.rest)


def crossing_runs(board: Board, run: Group) -> Finding | None:
    crossings = board.crossings
    for cell in run.open:
        if len(crossing := crossings[cell]) < 2:
            continue
        across, down = crossing
        if (shared := across.usable & down.usable).bit_count() == 1:
            reason = (
                ", and ".join(f"{each.direction}, {words.uses(board, each)}" for each in crossing)
                if board.worded
                else ""
            )
            return board.placement(reason, [*across.cells, *down.cells], cell, highest(shared))
    return None


def required_digit(board: Board, run: Group) -> Finding | None:
    options = run.options
    return _required(
        board, run, options, lambda: f"{words.stating(board, run)} is {words.sets(board, options)}"
    )


def only_combination(board: Board, run: Group) -> Finding | None:
    options = run.options
    if len(options) > 1 or not (remove := board.removable(run.open, ~run.usable)):
        return None
    reason = (
        f"{words.stating(board, run)} can only be {words.sets(board, options)}"
        if board.worded
        else ""
    )
    return Finding(f"{reason}, so no other digit fits there", run.cells, None, remove)


def unused_digits(board: Board, run: Group) -> Finding | None:
    if not (remove := board.removable(run.open, ~run.usable)):
        return None
    if not board.worded:
        return board.elimination("", (), remove)
    unused = board.spelled(union(remove.values()), "or")
    reason = f"{words.stating(board, run)} is {words.sets(board, run.options)}"
    return Finding(f"{reason}, so no {unused} fits there", run.cells, None, remove)


def used_elsewhere(board: Board, run: Group) -> Finding | None:
    if not run.alike or not (taken := _taken(board, run, options := run.options)):
        return None
    left = [mask for mask in options if mask not in taken]
    cells = [cell for group in (run, *taken.values()) for cell in group.cells]
    reason = f"{words.holders(board, run, taken)}, which leaves {words.sets(board, left)}"
    reason += f" for {words.open_part(run)}"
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
                    f"{run.name} needs {run.rest}{' more' * (run.rest < run.total)}, of which the "
                    f"open cells besides {board.name(cell)} give at {bound} {limit}"
                )
                return board.elimination(reason, run.cells, {cell: mask & excluded})
    return None


def fitting_combinations(board: Board, run: Group) -> Finding | None:
    fitting = board.fitting(run)
    if len(fitting) == len(run.options):
        return None

    def reason() -> str:
        return f"only {words.sets(board, fitting)} fits the candidates of {words.open_part(run)}"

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
    reason = f"as {words.holders(board, run, taken)}, " if taken else ""
    reason += f"no way of placing {words.sets(board, left)} in {words.open_part(run)}"
    reason += " uses these candidates"
    cells = [cell for group in (run, *taken.values()) for cell in group.cells]
    return board.elimination(reason, cells, remove)


def _required(
    board: Board, run: Group, options: Iterable[int], reason: Callable[[], str]
) -> Finding | None:
    for digit in values_of(run.free & common(options)):
        if len(places := board.places(run, digit)) == 1:
            text = (
                f"{reason()}, and the {board.symbol(digit)} that it needs has only one place"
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
            combination = only[0] | other.placed
            rest = combination & run.free
            if not run.placed & ~combination and rest in options:
                taken[rest] = other
    return taken
