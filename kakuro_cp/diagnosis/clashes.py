"""Why the sums of a conflict cannot hold together, in a sentence."""

from collections.abc import Iterable, Sequence

from kakuro_cp.diagnosis.assumptions import Assumptions
from kakuro_cp.language.phrases import Phrase, SentencePhrase, as_noun
from kakuro_cp.model import DistinctSum
from kakuro_cp.shared.masks import is_single, made_from, union, values_of
from kakuro_cp.shared.words import digit_set
from kakuro_cp.solving.counting import counting_argument
from kakuro_cp.solving.session import Assumption, Session

_MOST_SUMS_TRIED, _MOST_COMBINATIONS_NAMED = 12, 6


def clash(session: Session, assumptions: Assumptions, conflict: Sequence[Assumption]) -> str:
    """Empty if the conflict has no sum, or if only a search shows it."""
    sums = {assumption: run for assumption in conflict if (run := assumptions.sum_of(assumption))}
    if not sums or not conflict[1:]:
        return ""
    name = session.model.mention
    tried = sorted(sums, key=lambda assumption: len(sums[assumption].variables))[:_MOST_SUMS_TRIED]
    choices = {assumption: _combinations(assumptions, sums[assumption]) for assumption in tried}
    if len(conflict) == len(sums) == 2:
        first, second = sums.values()
        ours, theirs = (choices[assumption] for assumption in sums)
        shared = [variable for variable in first.variables if variable in second.variables]
        if shared and not union(ours) & union(theirs):
            return SentencePhrase(
                "{first} and {second}, so no digit fits {cell}",
                first=_needs(first, ours),
                second=_needs(second, theirs),
                cell=name(shared[0]),
            )
    domains = session.domains_under(conflict)
    for assumption in sorted(tried, key=lambda assumption: len(choices[assumption])):
        others = [other for other in conflict if other != assumption]
        left = session.propagate(domains, session.switched_off(others)).domains
        if left and not session.propagate(left, session.switched_off([assumption])).domains:
            run, blank = sums[assumption], session.model.domains
            narrowed = [v for v in run.variables if left[v] != blank[v]]
            # The sum must fail on what is said of its own cells, and not through other cells.
            said = [left[v] if v in narrowed else mask for v, mask in enumerate(blank)]
            if narrowed and not session.propagate(said, session.switched_off([assumption])).domains:
                return SentencePhrase(
                    "{needs}, but the rest leave only {held}",
                    needs=_needs(run, choices[assumption]),
                    held=[_held(left[v], name(v)) for v in narrowed],
                )
    return counting_argument(session.model_with(domains, session.switched_off(conflict))) or ""


def _combinations(assumptions: Assumptions, run: DistinctSum) -> list[int]:
    return list(made_from(len(run.variables), run.total, assumptions.digits_of(run)))


def _needs(run: DistinctSum, choices: Iterable[int]) -> str:
    sets = [digit_set(values_of(mask)) for mask in choices]
    if sets[_MOST_COMBINATIONS_NAMED:]:
        return Phrase(
            "{run} is one of {count} combinations", run=as_noun(run.label), count=len(sets)
        )
    *others, last = sets
    either = Phrase("{some} or {last}", some=", ".join(others), last=last) if others else last
    return Phrase("{run} is {combinations}", run=as_noun(run.label), combinations=either)


def _held(mask: int, cell: object) -> str:
    digits = values_of(mask)[0] if is_single(mask) else digit_set(values_of(mask))
    return Phrase("{digits} in {cell}", digits=digits, cell=cell)
