"""Narrow the domains, one constraint at a time, until nothing changes."""

from collections.abc import Sequence

from kakuro_cp.masks import fitting_combinations
from kakuro_cp.meter import Meter
from kakuro_cp.model import (
    AllDifferent,
    Clause,
    Constraint,
    DistinctCombinations,
    DistinctSum,
    Linear,
    Model,
    repeats_a_variable,
    sum_bounds,
)
from kakuro_cp.presolve.runs import family_of, narrow
from kakuro_cp.presolve.sums import SumNetwork
from kakuro_cp.words import sentence


class Contradiction(Exception):
    """The model has no solution, for the reason given."""


def propagate(model: Model, meter: Meter) -> list[int]:
    """The fixed point. If it leaves one value in every domain, those values are a solution."""
    domains = list(model.domains)
    sums = [c for c in model.constraints if type(c) is DistinctSum]
    others = [c for c in model.constraints if type(c) is not DistinctSum]
    if 0 in domains:
        raise Contradiction(f"No value is allowed for {model.name(domains.index(0))}.")
    if broken := next(filter(repeats_a_variable, sums), None):
        raise _dead_end(broken)
    network = SumNetwork(sums, domains)
    while True:
        if broken := network.settle(meter):
            raise _dead_end(broken)
        if not others:
            return domains
        before = domains.copy()
        for constraint in others:
            meter.check()
            if not _filter(constraint, domains):
                raise _dead_end(constraint)
        if domains == before:
            return domains
        if sums:
            network.wake([v for v, domain in enumerate(domains) if domain != before[v]])


def _dead_end(constraint: Constraint) -> Contradiction:
    return Contradiction(
        sentence(f"the rest of the puzzle leaves no way to meet {constraint.label}")
    )


def _filter(constraint: Constraint, domains: list[int]) -> bool:
    """Narrow the domains in place; False when the constraint cannot hold."""
    if isinstance(constraint, AllDifferent):
        return _filter_all_different(constraint.variables, domains)
    if isinstance(constraint, Clause):
        return _filter_clause(constraint, domains)
    if isinstance(constraint, DistinctCombinations):
        return _filter_combinations(constraint, domains)
    assert isinstance(constraint, Linear)
    low, high = sum_bounds(constraint.terms, domains)
    return max(low, constraint.low) <= min(high, constraint.high)


def _filter_all_different(variables: Sequence[int], domains: list[int]) -> bool:
    """Naked singles and, when every value must be used, hidden singles."""
    taken = once = twice = 0
    for variable in variables:
        domain = domains[variable]
        if not domain & (domain - 1):
            if domain & taken:
                return False
            taken |= domain
        twice |= once & domain
        once |= domain
    if once.bit_count() < len(variables):
        return False
    with_one_place = once & ~twice if once.bit_count() == len(variables) else 0
    for variable in variables:
        domain = domains[variable]
        if domain & (domain - 1):
            forced = domain & with_one_place
            domains[variable] = domain = forced or domain & ~taken
            if not domain or forced & (forced - 1):
                return False
    return True


def _filter_clause(clause: Clause, domains: list[int]) -> bool:
    possible = [
        (variable, mask) for variable, mask in clause.conditions if domains[variable] & mask
    ]
    if len(possible) == 1:
        variable, mask = possible[0]
        domains[variable] &= mask
    return bool(possible)


def _filter_combinations(rule: DistinctCombinations, domains: list[int]) -> bool:
    """A combination that is the only one left for a sum is lost to all the others."""
    options = [fitting_combinations(s.total, (domains[v] for v in s.variables)) for s in rule.sums]
    claimed = [fitting[0] for fitting in options if len(fitting) == 1]
    if len(set(claimed)) < len(claimed):
        return False
    for constraint, fitting in zip(rule.sums, options):
        if len(fitting) == 1:
            continue
        family = family_of(mask for mask in fitting if mask not in claimed)
        after = narrow(family, [domains[v] for v in constraint.variables]) if family else None
        if after is None:
            return False
        for variable, domain in zip(constraint.variables, after):
            domains[variable] = domain
    return True
