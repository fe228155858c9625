"""The encoding of "an automaton accepts these variables", where x[i, d] means "the i-th is d"."""

from collections import defaultdict

from kakuro_cp.encoders.formula import Formula
from kakuro_cp.model import Regular


def states(formula: Formula, constraint: Regular) -> None:
    """q[i, s] means "the state after i values is s". Each arc gives q[i, s] ∧ x[i, d] → q[i+1, t].
    A state needs a state before it and one after it, with their values, and a value needs both.

    Only the states on an accepted path get a variable, so it has O(n · arcs) clauses. With two
    values, as in a nonogram, unit propagation achieves domain consistency.
    """
    if (layers := constraint.layers(formula.model.domains)) is None:
        formula.clauses.append([])
        return
    here = {constraint.start: formula.new("{} starts", constraint.label)}
    formula.clauses.append([here[constraint.start]])
    for position, (variable, arcs) in enumerate(zip(constraint.variables, layers), 1):
        literals = formula.literals(variable)
        there = {
            state: formula.new("after {} values, {} is at {}", position, constraint.label, state)
            for state in dict.fromkeys(after for _, _, after in arcs)
        }
        # For a state or a value, and each of the other two parts of an arc: its supports.
        supports = defaultdict(list)
        for before, value, after in arcs:
            arc = here[before], literals[value], there[after]
            formula.clauses.append([-arc[0], -arc[1], arc[2]])
            for part, other in (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1):
                supports[arc[part], other].append(arc[other])
        formula.clauses += [[-x, *dict.fromkeys(others)] for (x, _), others in supports.items()]
        formula.clauses += [[-x] for x in literals.values() if (x, 0) not in supports]
        here = there
