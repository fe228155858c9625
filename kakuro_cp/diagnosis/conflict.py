"""A minimal set of premises that cannot hold together."""

from collections.abc import Iterator, Sequence

from kakuro_cp.model import Values
from kakuro_cp.solving.inquiry import Inquiry, Lead, Premise


def ever_smaller_conflicts(
    inquiry: Inquiry, conflict: Sequence[Premise], witnesses: dict[Premise, Values]
) -> Iterator[Sequence[Premise]]:
    """Drop one premise at a time. The last conflict given is minimal, if time allows.

    Each premise that is needed gets a witness: values that meet all the others.
    """
    found, conflict = inquiry.ask(conflict)
    assert not found
    yield conflict
    while untried := [premise for premise in conflict if premise not in witnesses]:
        tried, lead = _next_trial(inquiry, untried, witnesses)
        found, core = inquiry.ask([p for p in conflict if p != tried], lead=lead)
        if found:
            witnesses[tried] = found[0]
        else:
            yield (conflict := core)


def _next_trial(
    inquiry: Inquiry, untried: list[Premise], witnesses: dict[Premise, Values]
) -> tuple[Premise, Lead | None]:
    """A premise that overlaps a needed one, if any, whose witness may need only a small change."""
    premise_on = {v: premise for premise in reversed(untried) for v in inquiry.scope(premise)}
    for needed in reversed(witnesses):
        for variable in inquiry.scope(needed):
            if (tried := premise_on.get(variable)) is not None:
                return tried, Lead(witnesses[needed], [needed, tried])
    return untried[0], None
