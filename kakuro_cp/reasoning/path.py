"""Apply the cheapest technique that makes progress, over and over."""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat, starmap

from kakuro_cp.api import checked, model_of
from kakuro_cp.errors import NotUniqueError, TimeLimitError
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.reasoning.board import Board, Finding
from kakuro_cp.reasoning.techniques import GROUP_SCOPES, Technique, techniques_for
from kakuro_cp.search import Status, timed_out
from kakuro_cp.shared.masks import union, values_of
from kakuro_cp.solving.verdicts import decide


def only_solution(puzzle: PencilPuzzle, meter: Meter) -> list[int]:
    """The value of each place. Without exactly one solution, there is no path to follow."""
    return first_solution(puzzle, meter, may_have_others=False)[0]


def first_solution(
    puzzle: PencilPuzzle, meter: Meter, may_have_others: bool
) -> tuple[list[int], bool]:
    """The value of each place in some solution, and whether that is the only one."""
    status, values, *_ = decide(model_of(puzzle, meter), meter)
    if timed_out(status, prove=True):
        raise TimeLimitError
    if values is None or not (status is Status.UNIQUE or may_have_others):
        count = "no solution" if values is None else "several solutions"
        needed = "at least one" if may_have_others else "exactly one"
        cause = f"the puzzle has {count}, but this needs {needed}; diagnose says why"
        raise NotUniqueError(cause, status)
    solution, is_unique = checked(puzzle, puzzle.decode(values)), status is Status.UNIQUE
    if isinstance(puzzle, GridPuzzle):
        return list(chain.from_iterable(solution)), is_unique
    return list(puzzle.entries(solution).values()), is_unique


def deductions(
    board: Board, solution: Sequence[int], meter: Meter, below: float = 10
) -> Iterator[tuple[Technique, Finding]]:
    """Each is applied when the next is asked for. Techniques that cost `below` or more are off."""
    scans = [(t, scan(t, board, solution, meter)) for t in techniques_for(board) if t.cost < below]
    while board.open_count:
        meter.check()
        for technique, findings in scans:
            if finding := next(findings):
                yield technique, finding
                board.apply(finding)
                break
        else:
            return


def scan(
    technique: Technique, board: Board, solution: Sequence[int], meter: Meter
) -> Iterator[Finding | None]:
    """What a technique finds on the board as it stands, each time that it is asked."""
    if technique.scope in GROUP_SCOPES:
        return _scan_groups(technique, board)
    if technique.scope == "digit":
        return _scan_digits(technique, board)
    arguments = (board, solution, meter) if technique.scope == "guess" else (board,)
    return starmap(technique.find, repeat(arguments))


def _scan_groups(technique: Technique, board: Board) -> Iterator[Finding | None]:
    """Looks only at the groups that have changed since it last found nothing in them."""
    find, changed = technique.find, board.changed
    any_group, sums = technique.scope == "group", technique.scope == "sum"
    pending, logged = dict.fromkeys(reversed(board.groups)), 0
    while True:
        for group in changed[logged:]:
            pending[group] = None
        logged = len(changed)
        # The latest change comes first, so that the path stays where it was working.
        while pending:
            group = pending.popitem()[0]
            suits = group.open and (any_group or (group.total if sums else group.shape))
            if suits and (found := find(board, group)):
                pending[group] = None
                found.group = group.index
                yield found
                break
        else:
            yield None


def _scan_digits(technique: Technique, board: Board) -> Iterator[Finding | None]:
    """Looks only at the digits that have lost a place since it last found nothing for them."""
    pending, logged = board.all_digits, 0
    while True:
        pending |= union(board.lost[logged:])
        logged, found = len(board.lost), None
        for digit in values_of(pending):
            if found := technique.find(board, digit):
                break
            pending ^= 1 << digit
        yield found
