"""The constraints on which an encoding is checked: few enough variables to try every assignment."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from random import Random
from string import ascii_lowercase as NAMES
from typing import NamedTuple

from kakuro_cp.encoders import cnf
from kakuro_cp.encoders.choices import Parts
from kakuro_cp.encoders.formula import Formula
from kakuro_cp.meter import Meter
from kakuro_cp.model import (
    AllDifferent,
    Condition,
    Connected,
    Constraint,
    Count,
    DistinctSum,
    Linear,
    Model,
    Regular,
    Table,
    among,
    domain,
    equals,
)
from kakuro_cp.shared.masks import values_of
from kakuro_cp.shared.words import digit_set

Domains = tuple[tuple[int, ...], ...]

_DIGITS = tuple(range(1, 10))
_BIT = (0, 1)
_WIDEST = {1: 9, 2: 9, 3: 7, 4: 5, 5: 4}
"""For each number of cells, the most candidates that one of them gets at random."""
_SAMPLES = 30
_MOST_LITERALS = 10


class Case(NamedTuple):
    """The constraint's label describes it in full. An at-most-one is stated as a `Count`."""

    domains: Domains
    constraint: Constraint

    @property
    def names(self) -> str:
        return NAMES[: len(self.domains)]

    def encoded(self, part: str, parts: Parts) -> Formula:
        rule, domains = self.constraint, list(map(domain, self.domains))
        if part != "at_most_one" or not isinstance(rule, Count):
            return cnf.to_cnf(Model(domains, [rule], self.names), parts, Meter(), lazily=True)
        formula = cnf.to_cnf(Model(domains, [], self.names), parts, Meter())
        formula.at_most_one(map(formula.literal, rule.conditions))
        return formula


def cases(part: str) -> list[Case]:
    """Always the same ones, with the fewest variables first, and then the fewest candidates."""
    different = {str(case.constraint.label): case for case in _MAKERS[part](Random(0))}
    return sorted(
        different.values(),
        key=lambda case: (len(case.domains), sum(map(len, case.domains)), case.domains),
    )


def _sums(rng: Random) -> Iterator[Case]:
    runs = [((_DIGITS,) * n, total) for n in (1, 2, 3) for total in range(1, sum(_DIGITS[-n:]) + 3)]
    for domains in _with_holes(rng, _DIGITS):
        runs.append((domains, sum(map(rng.choice, domains))))
        runs.append((domains, rng.randint(1, 9 * len(domains))))
    for domains, total in sorted(runs):
        label = _label(f"the run {_names(domains)} with the total {total}", domains)
        yield Case(domains, DistinctSum(range(len(domains)), total, label))


def _all_differents(rng: Random) -> Iterator[Case]:
    groups = [(_DIGITS[:top],) * n for n in (1, 2, 3, 4) for top in range(max(1, n - 1), n + 2)]
    # With as few digits as cells, each digit must be used.
    groups += [domains for top in (3, 4, 5, 9) for domains in _with_holes(rng, _DIGITS[:top])]
    for domains in groups:
        label = _label(f"{_names(domains)} all different", domains)
        yield Case(domains, AllDifferent(range(len(domains)), label))


def _at_most_ones(rng: Random) -> Iterator[Case]:
    for size in range(2, _MOST_LITERALS + 1):
        for negated in [], rng.sample(range(size), size // 2):
            literals = [equals(v, int(v not in negated)) for v in range(size)]
            words = ", ".join("not " * (v in negated) + NAMES[v] for v in range(size))
            yield Case((_BIT,) * size, Count(literals, 0, 1, f"at most one of {words}"))


def _linears(rng: Random) -> Iterator[Case]:
    for domains in _with_holes(rng, range(6)):
        terms = [(rng.randint(-3, 4), variable) for variable in _scope(rng, domains)]
        total = sum(weight * rng.choice(domains[variable]) for weight, variable in terms)
        low = rng.choice([total, total, total + 1, total - 3, -math.inf])
        high = rng.choice([total, total, total + 2, math.inf])
        words = " + ".join(f"{weight}{NAMES[variable]}" for weight, variable in terms)
        label = _label(f"{low} <= {words.replace('+ -', '- ')} <= {high}", domains)
        yield Case(domains, Linear(terms, low, high, label))  # type: ignore[arg-type]


def _tables(rng: Random) -> Iterator[Case]:
    for values in _BIT, range(4):
        for domains in _with_holes(rng, values):
            scope = _scope(rng, domains)
            # Some rows have a value that is not in its domain.
            pools = [[*domains[variable] * 4, rng.choice(values)] for variable in scope]
            rows = sorted({tuple(map(rng.choice, pools)) for _ in range(rng.randint(0, 9))})
            words = ", ".join(NAMES[variable] for variable in scope)
            yield Case(domains, Table(scope, rows, _label(f"({words}) in {rows}", domains)))


def _counts(rng: Random) -> Iterator[Case]:
    def case(domains: Domains, conditions: list[Condition], low: int, high: int) -> Case:
        words = ", ".join(map(_in_words, conditions))
        label = _label(f"from {low} to {high} of {words}", domains)
        return Case(domains, Count(conditions, low, high, label))

    for size in range(1, _MOST_LITERALS):
        bounds = [(low, high) for high in range(size + 1) for low in range(high + 2)]
        for low, high in bounds if size < 5 else rng.sample(bounds, 12):
            yield case(
                (_BIT,) * size, [equals(v, rng.choice(_BIT)) for v in range(size)], low, high
            )
    for domains in _with_holes(rng, range(4)):
        conditions = [among(v, rng.sample(range(4), 2)) for v in _scope(rng, domains)]
        low = rng.randint(0, len(conditions))
        yield case(domains, conditions, low, rng.randint(low, len(conditions)))


def _automata(rng: Random) -> Iterator[Case]:
    free = [(_BIT,) * size for size in range(1, 8) for _ in range(6)]
    for domains in *free, *_with_holes(rng, range(3)):
        states, scope = range(rng.randint(1, 4)), _scope(rng, domains)
        values = range(max(map(max, domains)) + 1)
        moves = {move: rng.choice(states) for move in product(states, values) if rng.random() < 0.8}
        accepting = sorted(rng.sample(states, rng.randint(1, max(1, len(states) // 2))))
        words = f"{', '.join(NAMES[v] for v in scope)} lead from 0 to one of {accepting} by {moves}"
        yield Case(domains, Regular(scope, moves, 0, accepting, _label(words, domains)))


def _graphs(rng: Random) -> Iterator[Case]:
    def case(on: list[Condition | None], edges: Sequence[tuple], domains: Domains) -> Case:  # type: ignore[type-arg]
        nodes = ", ".join(f"{node}{_proviso(condition)}" for node, condition in enumerate(on))
        joins = ", ".join(f"{a}-{b}{_proviso(*condition)}" for a, b, *condition in edges)
        label = _label(f"the nodes {nodes} connected by {joins or 'no edge'}", domains)
        return Case(domains, Connected(dict(enumerate(on)), edges, label))

    for rows, cols in (1, 2), (1, 3), (2, 2), (2, 3), (1, 9), (2, 5), (3, 3):
        cells = range(rows * cols)
        edges = [(a, a + 1) for a in cells if (a + 1) % cols] + [
            (a, a + cols) for a in cells[:-cols]
        ]
        yield case([equals(cell, 1) for cell in cells], edges, (_BIT,) * len(cells))
        if len(edges) < _MOST_LITERALS:
            gated = [(*edge, equals(variable, 1)) for variable, edge in enumerate(edges)]
            yield case([None for _ in cells], gated, (_BIT,) * len(edges))
    for size in range(1, 7):
        for _ in range(_SAMPLES):
            domains = tuple(rng.choices([_BIT, (0,), (1,), (0, 1, 2)], [9, 1, 1, 1], k=size))
            choices = [None, *(equals(variable, bit) for variable in range(size) for bit in _BIT)]
            on = rng.choices(choices, k=rng.randint(1, 6))
            # An edge may be a loop, or the second between its ends.
            pairs = rng.choices([(0, 0), *combinations(range(len(on)), 2)], k=2 * len(on) - 2)
            yield case(
                on, [pair + rng.choice([(), (rng.choice(choices),)]) for pair in pairs], domains
            )


_MAKERS: dict[str, Callable[[Random], Iterator[Case]]] = {
    "sum": _sums,
    "all_different": _all_differents,
    "at_most_one": _at_most_ones,
    "linear": _linears,
    "table": _tables,
    "count": _counts,
    "regular": _automata,
    "connected": _graphs,
}


def _with_holes(rng: Random, digits: Sequence[int]) -> Iterator[Domains]:
    for size, widest in _WIDEST.items():
        for _ in range(_SAMPLES):
            widths = [rng.randint(1, min(widest, len(digits))) for _ in range(size)]
            yield tuple(tuple(sorted(rng.sample(digits, width))) for width in widths)


def _scope(rng: Random, domains: Domains) -> list[int]:
    """Each variable, and now and then one of them again."""
    variables = list(range(len(domains)))
    return variables + rng.choices(variables, k=rng.random() < 0.15)


def _names(domains: Domains) -> str:
    return ", ".join(NAMES[: len(domains)])


def _in_words(condition: Condition) -> str:
    name, values = NAMES[condition[0]], values_of(condition[1])
    return f"{name}={values[0]}" if len(values) == 1 else f"{name} in {digit_set(values)}"


def _proviso(condition: Condition | None = None) -> str:
    return f" if {_in_words(condition)}" if condition else ""


def _label(rule: str, domains: Domains) -> str:
    if set(domains) == {_BIT}:
        return f"{rule} (each is 0 or 1)"
    ranges = (
        f"{name} in {'1-9' if digits == _DIGITS else digit_set(digits)}"
        for name, digits in zip(NAMES, domains)
    )
    return f"{rule} ({', '.join(ranges)})"
