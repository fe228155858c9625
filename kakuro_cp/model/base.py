"""A model: checked, plain data from the moment that it exists."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Any

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.model.conditions import Domains, Terms, Values, integers, sum_bounds
from kakuro_cp.model.constraints import (
    Clause,
    Constraint,
    Count,
    DistinctCombinations,
    DistinctSum,
    Linear,
    as_terms,
)
from kakuro_cp.shared.words import cell_name

_variable_of = itemgetter(0)


@dataclass(frozen=True)
class Model:
    """Variables, constraints, and what counts as an answer. One that makes no sense is refused.

    domains:    the values that each variable may take.
    names:      a name for each variable; a (row, col) pair is shown as r1c1.
    answer:     the variables on which two solutions are compared; all of them by default.
    objective:  a weighted sum to minimise.
    start:      values known to satisfy the constraints, for optimisation to improve on.
    symmetry:   extra clauses that keep at least one optimum; enumeration ignores them.
    """

    domains: Domains
    constraints: Sequence[Constraint]
    names: Sequence[object] = ()
    answer: Sequence[int] | None = None
    objective: Terms | None = None
    start: Values | None = None
    symmetry: Sequence[Clause] = ()

    def __post_init__(self) -> None:
        vars(self).update(
            domains=integers(self.domains),
            constraints=tuple(self.constraints),
            names=tuple(self.names),
            answer=None if self.answer is None else integers(self.answer),
            objective=None if self.objective is None else as_terms(self.objective),
            start=None if self.start is None else integers(self.start),
            symmetry=tuple(self.symmetry),
        )
        count = len(self.domains)
        if min(self.domains, default=0) < 0:
            raise PuzzleError("the model has a domain that is no bit mask; make it with domain()")
        check_constraints(self.constraints + self.symmetry, count)  # type: ignore[operator]
        _check_variables(self.answer or (), count, "the answer")
        _check_variables([variable for _, variable in self.objective or ()], count, "the objective")
        if self.start is not None and not self.is_solution(self.start):
            vars(self)["start"] = None  # As when a subclass adds a rule to the model it inherits.
        if DistinctCombinations in map(type, self.constraints):
            self.ruled_sums()

    @staticmethod
    def unchecked(
        domains: tuple[int, ...], constraints: tuple[Constraint, ...], names: tuple[object, ...]
    ) -> "Model":
        """For the library's own kinds, which are solved in less time than the checks take."""
        model = object.__new__(Model)
        vars(model).update(domains=domains, constraints=constraints, names=names)
        return model

    def derived(self, **fields: Any) -> "Model":
        """A copy in which some fields have other values, which are not checked again."""
        model = object.__new__(Model)
        vars(model).update(vars(self), **fields)
        return model

    def is_solution(self, values: Values) -> bool:
        return (
            len(values) == len(self.domains)
            and all(value >= 0 and mask >> value & 1 for value, mask in zip(values, self.domains))
            and all(constraint.holds(values) for constraint in self.constraints)
        )

    def ruled_sums(self) -> dict[int, list[int]]:
        """For the index of each `DistinctCombinations`, those of its sums among the constraints."""
        indices: dict[object, int] = {}
        rules = {}
        for index, each in enumerate(self.constraints):
            if type(each) is DistinctSum:
                indices.setdefault((each.variables, each.total), index)
            elif type(each) is DistinctCombinations:
                rules[index] = each.sums
        try:
            return {
                index: [indices[run.variables, run.total] for run in sums]
                for index, sums in rules.items()
            }
        except KeyError:
            raise PuzzleError("the model lacks a sum that a DistinctCombinations lists") from None

    @property
    def answer_variables(self) -> Sequence[int]:
        return range(len(self.domains)) if self.answer is None else self.answer

    def name(self, variable: int) -> str:
        name = self.names[variable] if variable < len(self.names) else None
        if name is None:
            return f"x{variable}"
        return cell_name(name) if type(name) is tuple else str(name)

    def mention(self, variable: int) -> object:
        """Its name as the argument of a phrase, which leaves a cell to each language."""
        name = self.names[variable] if variable < len(self.names) else None
        return f"x{variable}" if name is None else name

    def cost(self, values: Values) -> int:
        return sum(weight * values[variable] for weight, variable in self.objective or ())

    def least_cost(self) -> int:
        """The bound on the objective that the domains alone give."""
        return sum_bounds(self.objective or (), self.domains)[0]

    def objective_parts(self) -> list[Terms]:
        """The terms of the objective, in groups that no chain of constraints joins."""
        leader = list(range(len(self.domains)))

        def part_of(variable: int) -> int:
            while leader[variable] != variable:
                leader[variable] = leader[leader[variable]]
                variable = leader[variable]
            return variable

        for constraint in self.constraints:
            scope = constraint.variables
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
        return self.derived(constraints=(*self.constraints, *self.symmetry), symmetry=())


def check_constraints(constraints: Sequence[Constraint], count: int) -> None:
    """Refuse anything but constraints on the first `count` variables."""
    for kind in set(map(type, constraints)):
        stray = next(each for each in constraints if type(each) is kind)
        if not issubclass(kind, Constraint) or not hasattr(stray, "variables"):
            raise PuzzleError(f"the model holds {quoted(stray, 80)}, which is no constraint")
    used: set[int] = set()
    for each in constraints:
        if type(each) is Clause or type(each) is Count:  # Their `variables` take long to list.
            used.update(map(_variable_of, each.conditions))
        else:
            used.update(each.variables)
    if used and not 0 <= min(used) <= max(used) < count:
        for constraint in constraints:
            _check_variables(constraint.variables, count, constraint.label)


def _check_variables(variables: Sequence[int], count: int, label: object) -> None:
    for variable in variables:
        if not 0 <= variable < count:
            raise PuzzleError(f"the model has no variable {quoted(variable)}, for {label}")
