"""What is left of a model, once propagation has narrowed its domains."""

from collections.abc import Sequence
from dataclasses import replace

from kakuro_cp.model import AllDifferent, Clause, Constraint, DistinctSum, Model
from kakuro_cp.shared.masks import is_single


def undecided_part(model: Model, settled: Sequence[int]) -> Model:
    """The model with the same solutions, these domains, and only the constraints still open."""
    remaining = (_open_part(constraint, settled) for constraint in model.constraints)
    return replace(model, domains=settled, constraints=[c for c in remaining if c is not None])


def _open_part(constraint: Constraint, domains: Sequence[int]) -> Constraint | None:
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
