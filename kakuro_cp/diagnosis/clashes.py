"""Why the sums of a conflict cannot hold together, in a sentence."""

from collections.abc import Iterable, Sequence

from kakuro_cp.diagnosis.premises import Premises
from kakuro_cp.language.phrases import as_noun
from kakuro_cp.model import DistinctSum
from kakuro_cp.shared.masks import is_single, made_from, union, values_of
from kakuro_cp.shared.words import digit_set, listing, sentence
from kakuro_cp.solving.counting import refutation
from kakuro_cp.solving.inquiry import Inquiry, Premise

_MOST_SUMS_TRIED, _MOST_COMBINATIONS_NAMED = 12, 6


def clash(inquiry: Inquiry, premises: Premises, conflict: Sequence[Premise]) -> str:
    """Empty if the conflict has no sum, or if only a search shows it."""
    sums = {premise: run for premise in conflict if (run := premises.sum_of(premise))}
    if not sums or not conflict[1:]:
        return ""
    tried = sorted(sums, key=lambda premise: len(sums[premise].variables))[:_MOST_SUMS_TRIED]
    choices = {premise: _combinations(premises, sums[premise]) for premise in tried}
    if len(conflict) == len(sums) == 2:
        first, second = sums.values()
        ours, theirs = (choices[premise] for premise in sums)
        shared = [variable for variable in first.variables if variable in second.variables]
        if shared and not union(ours) & union(theirs):
            return sentence(
                f"{as_noun(first.label)} is {_either(ours)} "
                f"and {as_noun(second.label)} is {_either(theirs)}, "
                f"so no digit fits {inquiry.model.name(shared[0])}"
            )
    domains = inquiry.domains_under(conflict)
    for premise in sorted(tried, key=lambda premise: len(choices[premise])):
        others = [other for other in conflict if other != premise]
        left = inquiry.propagate(domains, inquiry.switched_off(others)).domains
        if left and not inquiry.propagate(left, inquiry.switched_off([premise])).domains:
            run, blank = sums[premise], inquiry.model.domains
            narrowed = [v for v in run.variables if left[v] != blank[v]]
            # The sum must fail on what is said of its own cells, and not through other cells.
            said = [left[v] if v in narrowed else mask for v, mask in enumerate(blank)]
            if narrowed and not inquiry.propagate(said, inquiry.switched_off([premise])).domains:
                held = listing(f"{_digits(left[v])} in {inquiry.model.name(v)}" for v in narrowed)
                needs = f"{as_noun(run.label)} is {_either(choices[premise])}"
                return sentence(f"{needs}, but the rest leave only {held}")
    return refutation(inquiry.model_with(domains, inquiry.switched_off(conflict))) or ""


def _combinations(premises: Premises, run: DistinctSum) -> list[int]:
    return list(made_from(len(run.variables), run.total, premises.digits_of(run)))


def _either(choices: Iterable[int]) -> str:
    sets = [digit_set(values_of(mask)) for mask in choices]
    if sets[_MOST_COMBINATIONS_NAMED:]:
        return f"one of {len(sets)} combinations"
    return listing(sets, "or")


def _digits(mask: int) -> str:
    return str(values_of(mask)[0]) if is_single(mask) else digit_set(values_of(mask))
