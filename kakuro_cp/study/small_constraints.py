"""The constraints on which an encoding is checked: few enough variables to try every assignment."""

from collections.abc import Iterator, Sequence
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from kakuro_cp.encoders import cnf
from kakuro_cp.encoders.formula import Formula
from kakuro_cp.meter import Meter
from kakuro_cp.model import AllDifferent, DistinctSum, Model, domain
from kakuro_cp.shared.words import digit_set

Domains = tuple[tuple[int, ...], ...]

_DIGITS = tuple(range(1, 10))
_WIDEST = {1: 9, 2: 9, 3: 7, 4: 5, 5: 4}
"""For each number of cells, the most candidates that one of them gets at random."""
_SAMPLES = 30
_MOST_LITERALS = 10


class Case(NamedTuple):
    """For at-most-one, the variables are Booleans, and those in `negated` count when they are 0."""

    part: str
    domains: Domains
    total: int = 0
    negated: tuple[int, ...] = ()

    @property
    def names(self) -> str:
        return ascii_lowercase[: len(self.domains)]

    def holds(self, values: Sequence[int]) -> bool:
        if self.part == "at_most_one":
            return sum(value != (i in self.negated) for i, value in enumerate(values)) <= 1
        different = len(set(values)) == len(values)
        return different and (self.part == "all_different" or sum(values) == self.total)

    def encoded(self, parts: cnf.Parts) -> Formula:
        domains, variables = list(map(domain, self.domains)), list(range(len(self.domains)))
        if self.part != "at_most_one":
            rule: DistinctSum | AllDifferent = AllDifferent(variables, str(self))
            if self.part == "sum":
                rule = DistinctSum(variables, self.total, str(self))
            return cnf.to_cnf(Model(domains, [rule], self.names), parts, Meter())
        formula = cnf.to_cnf(Model(domains, [], self.names), parts, Meter())
        formula.at_most_one(formula.literals(v)[int(v not in self.negated)] for v in variables)
        return formula

    def __str__(self) -> str:
        if self.part == "at_most_one":
            literals = ("not " * (i in self.negated) + name for i, name in enumerate(self.names))
            return f"at most one of {', '.join(literals)}"
        rule = f"{', '.join(self.names)} all different"
        if self.part == "sum":
            rule = f"the run {', '.join(self.names)} with the total {self.total}"
        ranges = (
            f"{name} in {'1-9' if digits == _DIGITS else digit_set(digits)}"
            for name, digits in zip(self.names, self.domains)
        )
        return f"{rule} ({', '.join(ranges)})"


def cases(part: str) -> list[Case]:
    """Always the same ones, with the fewest variables first, and then the fewest candidates."""
    make = {"sum": _sums, "all_different": _all_differents, "at_most_one": _at_most_ones}[part]
    return sorted(
        set(make(Random(0))),
        key=lambda case: (len(case.domains), sum(map(len, case.domains)), case),
    )


def _sums(rng: Random) -> Iterator[Case]:
    for size in (1, 2, 3):
        for total in range(1, sum(_DIGITS[-size:]) + 3):
            yield Case("sum", (_DIGITS,) * size, total)
    for domains in _with_holes(rng, _DIGITS):
        yield Case("sum", domains, sum(map(rng.choice, domains)))
        yield Case("sum", domains, rng.randint(1, 9 * len(domains)))


def _all_differents(rng: Random) -> Iterator[Case]:
    for size in (1, 2, 3, 4):
        for digits in range(max(1, size - 1), size + 2):
            yield Case("all_different", (_DIGITS[:digits],) * size)
    # With as few digits as cells, each digit must be used.
    for digits in (3, 4, 5, 9):
        for domains in _with_holes(rng, _DIGITS[:digits]):
            yield Case("all_different", domains)


def _at_most_ones(rng: Random) -> Iterator[Case]:
    for size in range(2, _MOST_LITERALS + 1):
        some = tuple(sorted(rng.sample(range(size), size // 2)))
        for negated in ((), some):
            yield Case("at_most_one", ((0, 1),) * size, negated=negated)


def _with_holes(rng: Random, digits: Sequence[int]) -> Iterator[Domains]:
    for size, widest in _WIDEST.items():
        for _ in range(_SAMPLES):
            widths = [rng.randint(1, min(widest, len(digits))) for _ in range(size)]
            yield tuple(tuple(sorted(rng.sample(digits, width))) for width in widths)
