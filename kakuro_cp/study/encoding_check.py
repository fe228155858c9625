"""`check_encoding`: an encoding against brute force."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from operator import contains, getitem
from random import Random

from pysat.solvers import Solver

from kakuro_cp.encoders.choices import Parts, parts_of, resolved
from kakuro_cp.encoders.encoding import PARTS, Encoding
from kakuro_cp.encoders.formula import Formula
from kakuro_cp.encoders.units import UnitPropagator
from kakuro_cp.errors import PuzzleError
from kakuro_cp.study.small_constraints import Case, cases

_STATES = 8
"""How many states of a search are propagated for each constraint."""

Literals = Sequence[dict[int, int]]


@dataclass(frozen=True, repr=False)
class Counterexample:
    """An `assignment` that the clauses for `constraint` wrongly allow, or else wrongly forbid."""

    part: str
    constraint: str
    assignment: dict[str, int]
    allowed: bool

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value}" for name, value in self.assignment.items())
        fault = "allowed" if self.allowed else "forbidden"
        return f"For {self.constraint}, the assignment {values} is wrongly {fault}."


@dataclass(frozen=True, repr=False)
class EncodingCheck:
    """`propagation` is the share of the removable candidates that unit propagation removes.

    It is None for a wrong encoding. `constraints` counts those that were tried.
    """

    encoding: str
    counterexample: Counterexample | None
    propagation: float | None
    constraints: int

    @property
    def ok(self) -> bool:
        return self.counterexample is None

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        if self.counterexample:
            fault = "loose" if self.counterexample.allowed else "tight"
            return f"{self.encoding} is too {fault}. {self.counterexample}"
        return (
            f"{self.encoding} agrees with brute force on {self.constraints} small constraints. "
            f"Unit propagation removes {self.propagation:.0%} of the removable candidates."
        )


def check_encoding(encoding: str | Encoding) -> EncodingCheck:
    """Try every assignment of many small constraints, for each part that the encoding gives.

    A part is checked with the defaults for the others, so a fault is its own.

    >>> import kakuro_cp as kc
    >>> kc.check_encoding("pairwise").ok
    True
    >>> kc.check_encoding(kc.Encoding("lazy", at_most_one=lambda formula, literals: None)).ok
    False
    """
    given, named = resolved(encoding)._asdict(), parts_of(encoding)
    if named == ["objective"]:
        raise PuzzleError(f"{encoding} is a way to search, and encodes no constraint to check")
    tried = removed = removable = 0
    for part in [part for part in named if part in PARTS] or PARTS:
        parts, rng = Parts(**{part: given[part]}), Random(0)
        for case in cases(part):
            tried += 1
            formula = case.encoded(part, parts)
            literals = [formula.literals(variable) for variable in range(len(case.domains))]
            if counterexample := _disagreement(part, case, formula, literals):
                return EncodingCheck(str(encoding), counterexample, None, tried)
            for is_removed in _removals(case, UnitPropagator(formula.clauses), literals, rng):
                removable += 1
                removed += is_removed
    return EncodingCheck(str(encoding), None, removed / removable, tried)


def _disagreement(
    part: str, case: Case, formula: Formula, literals: Literals
) -> Counterexample | None:
    """A lazy constraint is given the cuts of every assignment, which must spare each solution."""
    assignments, rule = list(product(*case.domains)), case.constraint
    cuts = [cut for values in assignments for cut in formula.cuts_of(values)]
    with Solver(name="minisat22", bootstrap_with=formula.clauses + cuts) as solver:
        for values in assignments:
            assumptions = list(map(getitem, literals, values))
            # A plain `solve` would swallow Ctrl-C.
            allowed = solver.solve_limited(assumptions, expect_interrupt=True)
            if allowed != rule.holds(values):
                return Counterexample(part, str(rule.label), dict(zip(case.names, values)), allowed)
    return None


def _removals(
    case: Case, propagator: UnitPropagator, literals: Literals, rng: Random
) -> Iterator[bool]:
    """For each candidate that is in no solution, whether unit propagation removes it.

    The states lose candidates after the clauses are written, as in a search, and keep a solution.
    """
    solutions = list(filter(case.constraint.holds, product(*case.domains)))
    for _ in range(_STATES if solutions else 0):
        state = []
        for kept, digits in zip(rng.choice(solutions), case.domains):
            share = rng.choice((0, 0.5, 1))
            state.append([d for d in digits if d == kept or rng.random() < share])
        lost = [
            -literal
            for by_value, left in zip(literals, state)
            for value, literal in by_value.items()
            if value not in left
        ]
        true = propagator.forced(lost) or set()
        possible = zip(*(values for values in solutions if all(map(contains, state, values))))
        for by_value, left, needed in zip(literals, state, possible):
            yield from (-by_value[value] in true for value in left if value not in needed)
