"""Shrink a model by propagation, and refute it by counting, before any solver is loaded."""

from dataclasses import replace

from kakuro_cp.masks import is_single
from kakuro_cp.meter import Meter
from kakuro_cp.model import AllDifferent, Clause, Constraint, DistinctSum, Model
from kakuro_cp.presolve.counting import too_few_combinations, unbalanced_sums
from kakuro_cp.presolve.propagation import Contradiction, propagate

__all__ = ["Contradiction", "presolve"]


def presolve(model: Model, meter: Meter) -> Model:
    """The model with the same solutions, narrower domains, and only the undecided constraints.

    Raises `Contradiction`, whose text is a sentence, when there is no solution.
    """
    try:
        domains = propagate(model, meter)
    except Contradiction:
        # A counting argument tells the setter more than the place where propagation stopped.
        _refute_by_counting(model)
        raise
    if sum(map(int.bit_count, domains)) == len(domains):
        return Model(domains, (), model.names, model.answer, model.objective, model.start)
    remaining = (_undecided_part(constraint, domains) for constraint in model.constraints)
    constraints = [constraint for constraint in remaining if constraint is not None]
    smaller = replace(model, domains=domains, constraints=constraints)
    if too_few_combinations(smaller) or unbalanced_sums(smaller):
        _refute_by_counting(model)
        _refute_by_counting(smaller)
    return smaller


def _refute_by_counting(model: Model) -> None:
    if reason := unbalanced_sums(model) or too_few_combinations(model):
        raise Contradiction(reason)


def _undecided_part(constraint: Constraint, domains: list[int]) -> Constraint | None:
    if isinstance(constraint, AllDifferent):
        open_variables = [v for v in constraint.variables if not is_single(domains[v])]
        return constraint._replace(variables=open_variables) if len(open_variables) > 1 else None
    if isinstance(constraint, DistinctSum):
        decided = all(is_single(domains[v]) for v in constraint.variables)
    elif isinstance(constraint, Clause):
        decided = any(not domains[v] & ~mask for v, mask in constraint.conditions)
    else:
        decided = False
    return None if decided else constraint
