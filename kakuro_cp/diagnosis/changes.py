"""The changes of one premise that give a model a solution."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from kakuro_cp.diagnosis.premises import Premises, changed
from kakuro_cp.model import Condition, DistinctSum, Values, equals
from kakuro_cp.puzzles.statements import Clue
from kakuro_cp.shared.masks import values_of
from kakuro_cp.solving.counting import balancing_shifts
from kakuro_cp.solving.inquiry import Inquiry, Lead, Premise
from kakuro_cp.solving.session import Session

Trials = Iterator[tuple[int | None, list[Values]]]
"""New values for a premise, each with up to two solutions."""


class Change(NamedTuple):
    """The new value of a clue or a given; None drops it."""

    premise: Premise
    value: int | None
    is_unique: bool


def single_changes(
    inquiry: Inquiry,
    premises: Premises,
    conflict: Sequence[Premise],
    witnesses: Mapping[Premise, Values],
) -> Iterator[Change]:
    """A single change has to break every conflict, so it is a change to a member of this one."""
    shifts = balancing_shifts(inquiry.model_with(inquiry.domains_under([*premises.statements])))
    for suspect in conflict:
        lead = Lead(witnesses[suspect], [suspect]) if suspect in witnesses else None
        rest = [premise for premise in premises.statements if premise != suspect]
        clue = premises.statements[suspect]
        if not isinstance(suspect, int):
            trials = _other_digits(inquiry, rest, suspect, lead)
        elif premises.sum_of(suspect):
            assert isinstance(clue, Clue)
            trials = _other_totals(inquiry, rest, suspect, clue, shifts.get(suspect), lead)
        else:
            assert isinstance(clue, Clue)
            trials = _other_clues(inquiry, rest, premises, clue, lead)
        yield from (Change(suspect, value, len(found) == 1) for value, found in trials if found)


def _other_totals(
    inquiry: Inquiry,
    rest: list[Premise],
    index: int,
    clue: Clue,
    shifts: range | None,
    lead: Lead | None,
) -> Trials:
    run = inquiry.model.constraints[index]
    assert isinstance(run, DistinctSum)
    # A run clued at both ends has two sums. If their totals agree, they are one clue, and must not
    # count as a repeated combination.
    sums = (c for c in inquiry.model.constraints if isinstance(c, DistinctSum))
    twins = {other.total for other in sums if other.variables == run.variables}
    for total in clue.alternatives:
        if total is None:
            yield None, inquiry.ask(rest, 2, lead).solutions
        elif total != run.total and (shifts is None or total - run.total in shifts):
            with inquiry.changed_total(index, total):
                found = inquiry.ask(rest if total in twins else [*rest, index], 2, lead).solutions
            yield total, found


def _other_clues(
    inquiry: Inquiry, rest: list[Premise], premises: Premises, clue: Clue, lead: Lead | None
) -> Trials:
    """Only the kind knows what constraints another value makes, so each gets its own model."""
    if inquiry.ask(rest, 1, lead).solutions:
        for value in clue.alternatives:
            if value != clue.value:
                model = changed(premises.puzzle, clue, value).model()
                yield value, Session(model, inquiry.meter).search().solutions


def _other_digits(
    inquiry: Inquiry, rest: list[Premise], suspect: Condition, lead: Lead | None
) -> Trials:
    variable, mask = suspect
    yield None, (without := inquiry.ask(rest, 2, lead).solutions)
    if len(without) == 1:
        yield without[0][variable], without
    elif without:
        for value in values_of(inquiry.model.domains[variable] & ~mask):
            yield value, inquiry.ask([*rest, equals(variable, value)], 2, lead).solutions
