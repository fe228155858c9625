"""The changes of one premise that give a model a solution."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from kakuro_cp.engine.counting import balancing_shifts
from kakuro_cp.engine.inquiry import Inquiry, Lead, Premise
from kakuro_cp.model import Condition, DistinctSum, Values, equals
from kakuro_cp.shared.masks import combinations, values_of


class Change(NamedTuple):
    """The new total of a sum or value of a variable; None drops the premise."""

    premise: Premise
    value: int | None
    is_unique: bool


def single_changes(
    inquiry: Inquiry,
    premises: Sequence[Premise],
    conflict: Sequence[Premise],
    witnesses: Mapping[Premise, Values],
) -> Iterator[Change]:
    """A single change has to break every conflict, so it is a change to a member of this one."""
    shifts = balancing_shifts(inquiry.model_with(inquiry.domains_under(premises)))
    for suspect in conflict:
        lead = Lead(witnesses[suspect], [suspect]) if suspect in witnesses else None
        if isinstance(suspect, int):
            yield from _other_totals(inquiry, premises, suspect, shifts.get(suspect), lead)
        else:
            yield from _other_values(inquiry, premises, suspect, lead)


def _other_totals(
    inquiry: Inquiry,
    premises: Sequence[Premise],
    index: int,
    shifts: range | None,
    lead: Lead | None,
) -> Iterator[Change]:
    run = inquiry.model.constraints[index]
    assert isinstance(run, DistinctSum)
    # A total that repeats another sum of the same variables becomes one with it.
    sums = (c for c in inquiry.model.constraints if isinstance(c, DistinctSum))
    twins = {other.total for other in sums if other.variables == run.variables}
    rest = [premise for premise in premises if premise != index]
    for total in range(1, 46):
        balances = shifts is None or total - run.total in shifts
        if total != run.total and balances and combinations(len(run.variables), total):
            with inquiry.changed_total(index, total):
                found = inquiry.ask(rest if total in twins else premises, 2, lead).solutions
            if found:
                yield Change(index, total, len(found) == 1)


def _other_values(
    inquiry: Inquiry, premises: Sequence[Premise], suspect: Condition, lead: Lead | None
) -> Iterator[Change]:
    variable, mask = suspect
    rest = [premise for premise in premises if premise != suspect]
    if not (without := inquiry.ask(rest, 2, lead).solutions):
        return
    yield Change(suspect, None, len(without) == 1)
    if len(without) == 1:
        yield Change(suspect, without[0][variable], True)
        return
    for value in values_of(inquiry.model.domains[variable] & ~mask):
        if found := inquiry.ask([*rest, equals(variable, value)], 2, lead).solutions:
            yield Change(suspect, value, len(found) == 1)
