"""A model in the SMT-LIB 2 language, over the integers."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import combinations

from kakuro_cp.encoders.listing import Listing
from kakuro_cp.model import (
    AllDifferent,
    Clause,
    Constraint,
    DistinctCombinations,
    DistinctSum,
    Linear,
    Table,
)
from kakuro_cp.model.conditions import Terms
from kakuro_cp.shared.masks import fitting_combinations, union, values_of

NATIVE = {Clause, AllDifferent, DistinctSum, DistinctCombinations, Linear, Table}

_comment = "; {}".format


def lines(listing: Listing) -> Iterator[str]:
    yield from listing.heading(_comment)
    yield from ("", "(set-option :produce-models true)", "(set-logic QF_LIA)", "")
    for variable, name in listing.names.items():
        domain = _among(name, listing.domains[variable])
        yield f"(declare-const {name} Int) (assert {domain})"
    yield ""
    yield from listing.body(_comment, partial(_assertions, listing))
    yield ""
    if listing.objective:
        yield "; The objective, as what each value costs above the cheapest. This needs Z3."
        yield from _soft_assertions(listing)
    yield "(check-sat)"
    if listing.names:
        yield f"(get-value ({' '.join(listing.names.values())}))"


def _soft_assertions(listing: Listing) -> Iterator[str]:
    """Z3 proves an optimum much sooner from these than from a sum to minimize."""
    for weight, variable in listing.objective:
        costs = {value: weight * value for value in values_of(listing.domains[variable])}
        least = min(costs.values())
        for value, cost in costs.items():
            if extra := cost - least:
                yield f"(assert-soft (distinct {listing.names[variable]} {value}) :weight {extra})"


def _assertions(listing: Listing, constraint: Constraint) -> Iterator[str]:
    return (f"(assert {text})" for text in _formulas(listing, constraint))


def _formulas(listing: Listing, constraint: Constraint) -> Iterator[str]:
    match constraint:
        case Clause(conditions):
            yield _any(_among(listing.names[variable], mask) for variable, mask in conditions)
        case AllDifferent(variables):
            names = listing.named(variables)
            yield f"(distinct {' '.join(names)})"
            # A solver that is not told that every value has a place must search to learn it.
            values = values_of(union(listing.domains[variable] for variable in variables))
            if len(values) <= len(names):
                yield from (_somewhere(names, value) for value in values)
        case DistinctSum(variables, total):
            names = listing.named(variables)
            if len(names) > 1:
                yield f"(distinct {' '.join(names)})"
            yield f"(= {_joined('+', names, '0')} {total})"
            yield _one_combination(listing, constraint)
        case DistinctCombinations():
            for group in constraint.alike():
                for one, other in combinations([listing.named(r.variables) for r in group], 2):
                    yield f"(not {_all(_somewhere(other, name) for name in one)})"
        case Linear(terms, low, high):
            written = _sum(listing, terms)
            if low == high:
                yield f"(= {written} {_number(low)})"
            else:
                yield f"(<= {_number(low)} {written} {_number(high)})"
        case Table(variables, rows):
            names = listing.named(variables)
            yield _any(_all(f"(= {n} {value})" for n, value in zip(names, row)) for row in rows)


def _one_combination(listing: Listing, run: DistinctSum) -> str:
    """The run holds one of the sets of digits that make its total, which spares much search."""
    domains = [listing.domains[variable] for variable in run.variables]
    names, digits = listing.named(run.variables), values_of(union(domains))
    meanings = " ".join(f"(has{digit} {_somewhere(names, digit)})" for digit in digits)
    sets = _any(
        _all(f"has{digit}" if mask >> digit & 1 else f"(not has{digit})" for digit in digits)
        for mask in fitting_combinations(run.total, domains)
    )
    return f"(let ({meanings})\n  {sets})"


def _among(name: str, mask: int) -> str:
    return _any(f"(= {name} {value})" for value in values_of(mask))


def _somewhere(names: Iterable[str], value: int | str) -> str:
    return _any(f"(= {name} {value})" for name in names)


def _any(parts: Iterable[str]) -> str:
    return _joined("or", list(parts), "false")


def _all(parts: Iterable[str]) -> str:
    return _joined("and", list(parts), "true")


def _joined(operator: str, parts: list[str], neutral: str) -> str:
    """The standard's operators take two arguments at least."""
    if len(parts) < 2:
        return parts[0] if parts else neutral
    return f"({operator} {' '.join(parts)})"


def _sum(listing: Listing, terms: Terms) -> str:
    named = [(weight, listing.names[variable]) for weight, variable in terms]
    return _joined("+", [n if w == 1 else f"(* {_number(w)} {n})" for w, n in named], "0")


def _number(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"
