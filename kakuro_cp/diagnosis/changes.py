"""The changes of one assumption that give a model a solution."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from kakuro_cp.diagnosis.assumptions import Assumptions, changed
from kakuro_cp.model import Condition, DistinctSum, Values, equals
from kakuro_cp.puzzles.statements import Clue
from kakuro_cp.shared.masks import values_of
from kakuro_cp.solving.counting import balancing_shifts
from kakuro_cp.solving.neighbourhoods import SolutionHint
from kakuro_cp.solving.session import Assumption, Session

Trials = Iterator[tuple[int | None, list[Values]]]
"""New values for an assumption, each with up to two solutions."""


class Change(NamedTuple):
    """The new value of a clue or a given; None drops it."""

    assumption: Assumption
    value: int | None
    is_unique: bool


def single_changes(
    session: Session,
    assumptions: Assumptions,
    conflict: Sequence[Assumption],
    witnesses: Mapping[Assumption, Values],
) -> Iterator[Change]:
    """A single change has to break every conflict, so it is a change to a member of this one."""
    shifts = balancing_shifts(session.model_with(session.domains_under([*assumptions.statements])))
    for suspect in conflict:
        hint = (
            SolutionHint(witnesses[suspect], session.scope(suspect))
            if suspect in witnesses
            else None
        )
        rest = [assumption for assumption in assumptions.statements if assumption != suspect]
        clue = assumptions.statements[suspect]
        if not isinstance(suspect, int):
            trials = _other_digits(session, rest, suspect, hint)
        elif assumptions.sum_of(suspect):
            assert isinstance(clue, Clue)
            trials = _other_totals(session, rest, suspect, clue, shifts.get(suspect), hint)
        else:
            assert isinstance(clue, Clue)
            trials = _other_clues(session, rest, assumptions, clue, hint)
        yield from (Change(suspect, value, len(found) == 1) for value, found in trials if found)


def _other_totals(
    session: Session,
    rest: list[Assumption],
    index: int,
    clue: Clue,
    shifts: range | None,
    hint: SolutionHint | None,
) -> Trials:
    run = session.model.constraints[index]
    assert isinstance(run, DistinctSum)
    # A run clued at both ends has two sums. If their totals agree, they are one clue, and must not
    # count as a repeated combination.
    sums = (c for c in session.model.constraints if isinstance(c, DistinctSum))
    twins = {other.total for other in sums if other.variables == run.variables}
    for total in clue.alternatives:
        if total is None:
            yield None, session.ask(rest, 2, hint).solutions
        elif total != run.total and (shifts is None or total - run.total in shifts):
            with session.changed_total(index, total):
                found = session.ask(rest if total in twins else [*rest, index], 2, hint).solutions
            yield total, found


def _other_clues(
    session: Session,
    rest: list[Assumption],
    assumptions: Assumptions,
    clue: Clue,
    hint: SolutionHint | None,
) -> Trials:
    """Only the kind knows what constraints another value makes, so each gets its own model."""
    if session.ask(rest, 1, hint).solutions:
        for value in clue.alternatives:
            if value != clue.value:
                model = changed(assumptions.puzzle, clue, value).model()
                yield value, Session(model, session.meter).search().solutions


def _other_digits(
    session: Session, rest: list[Assumption], suspect: Condition, hint: SolutionHint | None
) -> Trials:
    variable, mask = suspect
    yield None, (without := session.ask(rest, 2, hint).solutions)
    if len(without) == 1:
        yield without[0][variable], without
    elif without:
        for value in values_of(session.model.domains[variable] & ~mask):
            yield value, session.ask([*rest, equals(variable, value)], 2, hint).solutions
