"""What is left of a model, once propagation has narrowed its domains."""

from dataclasses import replace

from kakuro_cp.kernel.tables import NATIVE
from kakuro_cp.model import AllDifferent, Clause, Connected, Constraint, DistinctCombinations, Model
from kakuro_cp.model.conditions import Condition, Domains
from kakuro_cp.shared.masks import is_single


def undecided_part(model: Model, settled: Domains) -> Model:
    """The model with the same solutions, these domains, and only the constraints still open."""
    undecided = {variable for variable, mask in enumerate(settled) if not is_single(mask)}
    parts = (_open_part(constraint, settled, undecided) for constraint in model.constraints)
    return model.derived(domains=tuple(settled), constraints=tuple(filter(None, parts)))


def _open_part(constraint: Constraint, domains: Domains, undecided: set[int]) -> Constraint | None:
    if type(constraint) not in NATIVE or type(constraint) is DistinctCombinations:
        return constraint
    if type(constraint) is Clause:
        is_met = any(not domains[variable] & ~mask for variable, mask in constraint.conditions)
        return None if is_met else constraint
    if type(constraint) is AllDifferent:
        variables = [variable for variable in constraint.variables if variable in undecided]
        return replace(constraint, variables=variables) if len(variables) > 1 else None
    if undecided.isdisjoint(constraint.variables):
        return None
    return _contracted(constraint, domains) if type(constraint) is Connected else constraint


def _contracted(graph: Connected, domains: Domains) -> Connected:
    """Without what is off, and with one node for each piece that is certainly on.

    Cuts then come sooner and say more.
    """

    def is_possible(condition: Condition | None) -> bool:
        return not condition or bool(domains[condition[0]] & condition[1])

    def if_open(condition: Condition | None) -> Condition | None:
        return condition if condition and domains[condition[0]] & ~condition[1] else None

    on = list(graph.nodes.values())
    leaders: dict[int, int] = {}
    for first in range(len(on)):
        if first not in leaders and is_possible(on[first]):
            leaders[first], piece = first, [] if if_open(on[first]) else [first]
            for node in piece:
                for other, joined in graph.arcs[node]:
                    is_certain = all(is_possible(c) and not if_open(c) for c in (on[other], joined))
                    if other not in leaders and is_certain:
                        leaders[other] = first
                        piece.append(other)
    edges = {
        (leaders[node], leaders[other], if_open(joined)): None
        for node in leaders
        for other, joined in graph.arcs[node]
        if other in leaders and leaders[node] < leaders[other] and is_possible(joined)
    }
    nodes = {leader: if_open(on[leader]) for leader in leaders.values()}
    return replace(graph, nodes=nodes, edges=list(edges))
