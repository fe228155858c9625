"""Techniques that each look at one sum, such as a run or a cage, that has an open cell."""

from collections.abc import Callable, Iterable, Sequence

from kakuro_cp.language.messages import Message, Series
from kakuro_cp.reasoning import misfits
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
    key = "sum.so_far" if len(run.cells) > 1 else "sum.one_cell"
    reason = Message(key, run=run.name, total=run.total - run.rest)
    return board.placement(reason, run.cells, run.open[0], run.rest)


def crossing_runs(board: Board, run: Group) -> Finding | None:
    crossings = board.crossings
    for cell in run.open:
        if len(crossing := crossings[cell]) < 2:
            continue
        across, down = crossing
        if (shared := across.usable & down.usable).bit_count() == 1:
            facts = Series((words.uses(board, each) for each in crossing if board.worded), "also")
            return board.placement(facts, [*across.cells, *down.cells], cell, highest(shared))
    return None


def required_digit(board: Board, run: Group) -> Finding | None:
    return _required(board, run, run.options, lambda: [words.made_of(board, run)])


def only_combination(board: Board, run: Group) -> Finding | None:
    if len(run.options) > 1 or not (remove := board.removable(run.open, ~run.usable)):
        return None
    if not board.worded:
        return board.elimination("", (), remove)
    text = Message("sum.no_other", reason=words.made_of(board, run, "sum.is_only"))
    return Finding(text, run.cells, None, remove)


def unused_digits(board: Board, run: Group) -> Finding | None:
    if not (remove := board.removable(run.open, ~run.usable)):
        return None
    if not board.worded:
        return board.elimination("", (), remove)
    unused = board.spelled(union(remove.values()), "or")
    text = Message("sum.unused", reason=words.made_of(board, run), digits=unused)
    return Finding(text, run.cells, None, remove)


def used_elsewhere(board: Board, run: Group) -> Finding | None:
    if not run.alike or not (taken := _taken(board, run, options := run.options)):
        return None
    left = [mask for mask in options if mask not in taken]
    cells = [cell for group in (run, *taken.values()) for cell in group.cells]
    reasons = words.leaving(board, run, taken, left) if board.worded else []
    if remove := board.removable(run.open, ~union(left)):
        return board.elimination(reasons, cells, remove)
    if finding := _required(board, run, left, lambda: reasons):
        finding.cells = [*finding.cells, *cells]
    return finding


def two_cells(board: Board, run: Group) -> Finding | None:
    if len(run.open) != 2:
        return None
    for cell, other in (run.open, run.open[::-1]):
        held = board.candidates[other]
        if remove := board.removable([cell], ~partners(run.rest, held)):
            if not board.worded:
                return board.elimination("", run.cells, remove)
            cells, fact = board.names(run.open), board.holding(other)
            reason = Message("sum.two_cells", cells=cells, total=run.rest, run=run.name, fact=fact)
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
                key = "sum.needs_more" if run.rest < run.total else "sum.needs"
                need = Message(key, run=run.name, total=run.rest)
                reason = Message(
                    f"sum.at_{bound}",
                    need=need,
                    cell=board.at(cell),
                    limit=limit,
                    n=len(masks) - 1,
                )
                return board.elimination(reason, run.cells, {cell: mask & excluded})
    return None


def fitting_combinations(board: Board, run: Group) -> Finding | None:
    fitting = board.fitting(run)
    if len(fitting) == len(run.options):
        return None

    def reason() -> list[Message]:
        return [words.fitting(board, run, fitting)] if board.worded else []

    if remove := board.removable(run.open, ~union(fitting)):
        return board.elimination(reason(), run.cells, remove)
    return _required(board, run, fitting, reason)


def run_consistency(board: Board, run: Group) -> Finding | None:
    """One cell at a time, beginning where a player has the fewest combinations to try."""
    fitting = board.fitting(run)
    taken = _taken(board, run, fitting)
    masks = [board.candidates[cell] for cell in run.open]
    narrowed = narrow([mask for mask in fitting if mask not in taken], masks) or masks
    failures = sorted(
        (sum(mask >> digit & 1 for mask in fitting), cell, digit)
        for cell, before, after in zip(run.open, masks, narrowed)
        if before != after
        for digit in values_of(board.removable([cell], ~after).get(cell, 0))
    )
    if not failures:
        return None
    cases, cell, digit = failures[0]
    lost = 1 << digit
    for count, other, digit in failures[1:]:
        if other == cell and (cases := cases + max(1, count)) <= misfits.MOST_CASES:
            lost |= 1 << digit
    rivals = [other for mask, other in taken.items() if mask & lost]
    cells = [each for group in (run, *rivals) for each in group.cells]
    reasons = misfits.reasons(board, run, cell, lost, taken) if board.worded else []
    return board.elimination(reasons, cells, {cell: lost})


def _required(
    board: Board, run: Group, options: Iterable[int], reasons: Callable[[], list[Message]]
) -> Finding | None:
    for digit in values_of(run.free & common(options)):
        if len(places := board.places(run, digit)) == 1:
            wordings = [
                Message("sum.required", reason=reason, digit=board.symbol(digit))
                for reason in (reasons() if board.worded else ())
            ]
            return board.placement(wordings, run.cells, places[0], digit)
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
