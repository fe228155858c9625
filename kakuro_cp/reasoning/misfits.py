"""Why no filling of a run has a certain digit in a certain cell, in terms a player can check."""

from collections.abc import Mapping
from itertools import combinations

from kakuro_cp.language.messages import Message, Series
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.fillings import narrow
from kakuro_cp.reasoning.groups import Group
from kakuro_cp.reasoning.sum_words import digit_set
from kakuro_cp.shared.masks import fitting_combinations, highest, lowest, mask_of, union, values_of

MOST_CASES = 3
"""The combinations that one step goes through."""


def reasons(
    board: Board, run: Group, cell: int, lost: int, taken: Mapping[int, Group]
) -> list[Message]:
    """Combination by combination where they are few, then by totals alone, which is shorter."""
    others, digits = [other for other in run.open if other != cell], values_of(lost)

    def explained(failures: list[Message]) -> Message:
        clauses = [
            Message(
                "misfit.first" if digit == digits[0] else "misfit.next",
                cell=board.at(cell),
                digit=board.symbol(digit),
                failure=failure,
                others=others,
            )
            for digit, failure in zip(digits, failures)
        ]
        return Message("misfit.within", run=run.name, clauses=Series(clauses, "clauses"))

    if digits[0] > (room := _room(run)):
        key = "sum.needs_more" if run.rest < run.total else "sum.needs"
        need = Message(key, run=run.name, total=run.rest)
        return [Message("misfit.no_room", need=need, n=len(run.open), room=room)]
    return [
        explained([_by_cases(board, run, others, digit, taken) for digit in digits]),
        explained([_by_total(board, run, others, digit) for digit in digits]),
        Message(
            "misfit.brief", run=run.name, cell=board.at(cell), digits=board.spelled(lost, "or")
        ),
    ]


def _room(run: Group) -> int:
    """The largest digit that leaves the other open cells 1, 2, 3 and so on."""
    return run.rest - sum(range(len(run.open)))


def _by_cases(
    board: Board, run: Group, others: list[int], digit: int, taken: Mapping[int, Group]
) -> Message:
    key, cases = "misfit.cases", [mask for mask in run.options if mask >> digit & 1]
    by_total = _by_total(board, run, others, digit)
    if len(cases) > 1 and by_total.key in ("misfit.too_big", "misfit.least", "misfit.most"):
        return by_total
    if len(cases) > MOST_CASES:
        key, cases = "misfit.fitting_cases", [m for m in board.fitting(run) if m >> digit & 1]
    if not 0 < len(cases) <= MOST_CASES:
        return by_total
    listed = []
    for mask in cases:
        rest = mask & ~(1 << digit)
        if mask in taken:
            obstacle = Message("misfit.taken", run=taken[mask].name)
        else:
            obstacle = _shortage(board, others, rest)
        listed.append(Message("misfit.case", digits=digit_set(board, rest), obstacle=obstacle))
    return Message(key, cases=Series(listed, "or"), others=others)


def _shortage(board: Board, cells: list[int], digits: int) -> Message:
    """The fewest digits with too few places, or cells with too few digits: Hall's theorem."""
    held = {cell: board.candidates[cell] & digits for cell in cells}
    for size in range(1, len(cells) + 1):
        for wanted in map(mask_of, combinations(values_of(digits), size)):
            if len(places := [cell for cell in cells if held[cell] & wanted]) < size:
                key = "misfit.few_places" if places else "misfit.no_place"
                return Message(key, digits=board.spelled(wanted), cells=board.names(places))
        for chosen in combinations(cells, size):
            if (shared := union(held[cell] for cell in chosen)).bit_count() < size:
                key = "misfit.few_digits" if shared else "misfit.no_digit"
                return Message(key, digits=board.spelled(shared), cells=board.names(chosen))
    raise AssertionError("the cells can hold these digits")


def _by_total(board: Board, run: Group, others: list[int], digit: int) -> Message:
    """What the other cells can add up to, beside what they would have to."""
    masks, needed = [board.candidates[cell] & ~(1 << digit) for cell in others], run.rest - digit
    if digit > _room(run):
        return Message("misfit.too_big", others=others)
    totals = [
        total
        for total in range(sum(map(lowest, masks)), sum(map(highest, masks)) + 1)
        if narrow(fitting_combinations(total, masks), masks) is not None
    ]
    below = max((total for total in totals if total < needed), default=None)
    above = min((total for total in totals if total > needed), default=None)
    if not totals or needed in totals:
        key = "misfit.all_taken" if totals else "misfit.repeat"
    else:
        key = "misfit.least" if below is None else "misfit.most" if above is None else "misfit.gap"
    return Message(key, total=needed, below=below, above=above, others=others)
