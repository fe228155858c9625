"""The solver-free description of a puzzle: plain data between puzzles and encoders.

A variable is an index into `Model.domains`. A domain is a bit mask: bit v is set when the
variable may take the value v. Every constraint has a label, any object whose `str` says what
the constraint is in the puzzle's words; it is only turned into text when somebody reads it. A
constraint that comes from a clue has that clue's source as its `clue`.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from operator import contains
from typing import NamedTuple

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.shared.masks import highest, lowest, mask_of, values_of
from kakuro_cp.shared.words import cell_name

__all__ = [
    "BOOLEAN",
    "AllDifferent",
    "Clause",
    "DistinctCombinations",
    "DistinctSum",
    "Linear",
    "Model",
    "Table",
    "Values",
    "differs",
    "domain",
    "equals",
]

Values = Sequence[int]
"""One value for each variable of a model."""

Condition = tuple[int, int]
"""A variable, and the mask of the values for which the condition holds."""

Terms = Sequence[tuple[int, int]]
"""The (weight, variable) pairs of a weighted sum."""

BOOLEAN = 0b11


def domain(values: Iterable[int]) -> int:
    """The domain that allows exactly these small non-negative integers.

    >>> from kakuro_cp.model import domain
    >>> bin(domain([1, 2, 4]))
    '0b10110'
    """
    return mask_of(values)


def equals(variable: int, value: int) -> Condition:
    """The condition that the variable takes this value, for a `Clause`.

    >>> from kakuro_cp.model import Clause, equals
    >>> either = Clause([equals(0, 1), equals(1, 1)], "x0 or x1 is 1")
    """
    return variable, 1 << value


def differs(variable: int, value: int) -> Condition:
    """The condition that the variable takes any other value, for a `Clause`.

    >>> from kakuro_cp.model import Clause, differs
    >>> not_both = Clause([differs(0, 1), differs(1, 1)], "x0 and x1 are not both 1")
    """
    return variable, ~(1 << value)


class Clause(NamedTuple):
    """At least one of the conditions holds."""

    conditions: Sequence[Condition]
    label: object
    clue: Hashable = None


class AllDifferent(NamedTuple):
    """No two of the variables take the same value."""

    variables: Sequence[int]
    label: object
    clue: Hashable = None


class DistinctSum(NamedTuple):
    """The variables hold different digits, from 1 to 16 at most, that add up to `total`.

    Sums with the same non-empty `direction` share no variable. When a model has two directions,
    the engine checks that their totals balance.
    """

    variables: Sequence[int]
    total: int
    label: object
    direction: str = ""
    clue: Hashable = None


class DistinctCombinations(NamedTuple):
    """No two of the sums, each also a constraint of the model, hold the same set of digits."""

    sums: Sequence[DistinctSum]
    label: object
    clue: Hashable = None

    def alike(self) -> list[list[DistinctSum]]:
        """The groups of sums with one length and one total, as only those could be the same."""
        groups = defaultdict(list)
        for run in self.sums:
            groups[len(run.variables), run.total].append(run)
        return [group for group in groups.values() if len(group) > 1]


class Linear(NamedTuple):
    """The weighted sum lies between `low` and `high`, both included."""

    terms: Terms
    low: int
    high: int
    label: object
    clue: Hashable = None


class Table(NamedTuple):
    """The variables, in order, hold the values of one of the rows."""

    variables: Sequence[int]
    rows: Sequence[Sequence[int]]
    label: object
    clue: Hashable = None

    def fitting_rows(self, domains: Sequence[int]) -> list[Sequence[int]]:
        allowed = [values_of(domains[variable]) for variable in self.variables]
        return [row for row in self.rows if all(map(contains, allowed, row))]


Constraint = Clause | AllDifferent | DistinctSum | DistinctCombinations | Linear | Table


@dataclass(frozen=True)
class Model:
    """Variables, constraints, and what counts as an answer.

    domains:    the values that each variable may take.
    names:      a name for each variable; a (row, col) pair is shown as r1c1.
    answer:     the variables on which two solutions are compared; all of them by default.
    objective:  a weighted sum to minimise.
    start:      values known to satisfy the constraints, for optimisation to improve on.
    symmetry:   extra clauses that keep at least one optimum; enumeration ignores them.
    shape:      has no effect; models share work only when their constraints are the same.
    """

    domains: Sequence[int]
    constraints: Sequence[Constraint]
    names: Sequence[object] = ()
    answer: Sequence[int] | None = None
    objective: Terms | None = None
    start: Values | None = None
    symmetry: Sequence[Clause] = ()
    shape: Hashable = None

    @property
    def answer_variables(self) -> Sequence[int]:
        return range(len(self.domains)) if self.answer is None else self.answer

    def name(self, variable: int) -> str:
        name = self.names[variable] if self.names else f"x{variable}"
        return cell_name(name) if isinstance(name, tuple) else str(name)

    def cost(self, values: Values) -> int:
        return sum(weight * values[variable] for weight, variable in self.objective or ())

    def least_cost(self) -> int:
        """The bound on the objective that the domains alone give."""
        return sum_bounds(self.objective or (), self.domains)[0]

    def validate(self) -> None:
        """Refuse a hand-made model that makes no sense, before an encoder trips over it."""
        if not all(type(mask) is int and mask >= 0 for mask in self.domains):
            raise PuzzleError("the model has a domain that is no bit mask; make it with domain()")
        known = range(len(self.domains))
        goal = Linear(self.objective or (), 0, 0, "objective")
        for part in (*self.constraints, goal, AllDifferent(self.answer or (), "answer")):
            if not isinstance(part, Constraint) or not all(
                isinstance(n, Real) for n in _numbers_of(part)
            ):
                raise PuzzleError(f"the model holds {quoted(part, 80)}, which is no constraint")
            if isinstance(part, Table) and set(map(len, part.rows)) - {len(part.variables)}:
                raise PuzzleError(f"the model has a row of the wrong length, for {part.label}")
            for variable in variables_of(part):
                if variable not in known:
                    raise PuzzleError(
                        f"the model has no variable {quoted(variable)}, for {part.label}"
                    )

    def objective_parts(self) -> list[Terms]:
        """The terms of the objective, in groups that no chain of constraints joins."""
        leader = list(range(len(self.domains)))

        def part_of(variable: int) -> int:
            while leader[variable] != variable:
                leader[variable] = leader[leader[variable]]
                variable = leader[variable]
            return variable

        for scope in map(variables_of, self.constraints):
            for variable in scope:
                leader[part_of(variable)] = part_of(scope[0])
        parts = defaultdict(list)
        for weight, variable in self.objective or ():
            parts[part_of(variable)].append((weight, variable))
        return list(parts.values())

    def as_cheap_as(self, optimum: Values) -> "Model":
        """The model of the optimal solutions, given one of them.

        Parts that share no constraint are each at their own optimum. That keeps the sums small,
        where one sum over all the weights could take a different value for every subset.
        """
        domains, constraints = list(self.domains), list(self.constraints)
        for terms in self.objective_parts():
            cost = sum(weight * optimum[variable] for weight, variable in terms)
            (weight, variable), *others = terms
            if weight and not others:
                domains[variable] = 1 << optimum[variable]
            else:
                constraints.append(Linear(terms, cost, cost, "the objective"))
        return replace(self, domains=domains, constraints=constraints, objective=None, start=None)

    def with_symmetry_broken(self) -> "Model":
        return replace(self, constraints=[*self.constraints, *self.symmetry], symmetry=())


def variables_of(constraint: Constraint) -> Sequence[int]:
    if isinstance(constraint, Clause):
        return [variable for variable, _ in constraint.conditions]
    if isinstance(constraint, Linear):
        return [variable for _, variable in constraint.terms]
    if isinstance(constraint, DistinctCombinations):
        return [variable for run in constraint.sums for variable in run.variables]
    return constraint.variables


def _numbers_of(constraint: Constraint) -> Iterable[object]:
    if isinstance(constraint, Clause):
        return (mask for _, mask in constraint.conditions)
    if isinstance(constraint, Linear):
        return constraint.low, constraint.high, *(weight for weight, _ in constraint.terms)
    if isinstance(constraint, Table):
        return (value for row in constraint.rows for value in row)
    return [constraint.total] if isinstance(constraint, DistinctSum) else ()


def repeats_a_variable(constraint: Constraint) -> bool:
    """Whether it asks a variable to differ from itself, which no encoding need reckon with."""
    if not isinstance(constraint, AllDifferent | DistinctSum):
        return False
    return len(set(constraint.variables)) < len(constraint.variables)


def sum_bounds(terms: Terms, domains: Sequence[int]) -> tuple[int, int]:
    """The least and the greatest value of a weighted sum."""
    low = high = 0
    for weight, variable in terms:
        ends = weight * lowest(domains[variable]), weight * highest(domains[variable])
        low += min(ends)
        high += max(ends)
    return low, high
