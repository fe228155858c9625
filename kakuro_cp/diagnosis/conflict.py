"""A minimal set of assumptions that cannot hold together."""

from collections.abc import Iterator, Sequence

from kakuro_cp.model import Values
from kakuro_cp.solving.neighbourhoods import SolutionHint
from kakuro_cp.solving.session import Assumption, Session


def shrinking_cores(
    session: Session, conflict: Sequence[Assumption], witnesses: dict[Assumption, Values]
) -> Iterator[Sequence[Assumption]]:
    """Deletion-based MUS: drop one assumption at a time. The last core given is minimal.

    Each assumption that is needed gets a witness: values that meet all the others.
    """
    found, _, conflict = session.ask(conflict, core=True)
    assert not found
    yield conflict
    while untried := [assumption for assumption in conflict if assumption not in witnesses]:
        tried, hint = _next_trial(session, untried, witnesses)
        found, _, core = session.ask([a for a in conflict if a != tried], hint=hint, core=True)
        if found:
            witnesses[tried] = found[0]
        else:
            yield (conflict := core)


def _next_trial(
    session: Session, untried: list[Assumption], witnesses: dict[Assumption, Values]
) -> tuple[Assumption, SolutionHint | None]:
    """One that overlaps a needed one, if any, whose witness may need only a small change."""
    assumption_on = {
        v: assumption for assumption in reversed(untried) for v in session.scope(assumption)
    }
    for needed in reversed(witnesses):
        for variable in session.scope(needed):
            if (tried := assumption_on.get(variable)) is not None:
                return tried, SolutionHint(witnesses[needed], session.scope(needed, tried))
    return untried[0], None
