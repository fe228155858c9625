"""Encodings of "an automaton accepts these n variables", where x[i, d] means "the i-th is d".

q[i, s] means "the state after i values is s". Only the states and the arcs on an accepted path
take part, so each encoding has O(n · arcs) clauses.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from kakuro_cp.encoders.formula import Formula
from kakuro_cp.model import Regular

Arc = tuple[int, int, int]
"""The literals of a state, a value, and the state that they lead to."""


def states(formula: Formula, constraint: Regular) -> None:
    """Each arc gives q[i, s] ∧ x[i, d] → q[i+1, t]. A state needs a state before it and one after
    it, with their values, and a value needs both.

    With two values, as in a nonogram, unit propagation achieves domain consistency.
    """
    add = formula.clauses.append
    for arcs in _layers(formula, constraint):
        leaving, entering, reading = defaultdict(list), defaultdict(list), defaultdict(list)
        for before, value, after in arcs:
            leaving[before].append((value, after))
            entering[after].append((value, before))
            reading[value].append((before, after))
        for before, value, after in arcs:
            if len(leaving[before]) > 1:
                add([-before, -value, after])
        for literal, ways in chain(leaving.items(), entering.items(), reading.items()):
            if len(ways) == 1:
                add([-literal, ways[0][0]])
                add([-literal, ways[0][1]])
                continue
            for others in zip(*ways):
                if others[0] != -others[1]:  # A Boolean always has one of its two values.
                    add([-literal, *dict.fromkeys(others)])


def transitions(formula: Formula, constraint: Regular) -> None:
    """Bacchus's encoding, with a variable for each arc. An arc implies its two states and its
    value, and each of those implies one of its arcs.

    Unit propagation achieves domain consistency, with any number of values.
    """
    add = formula.clauses.append
    for position, arcs in enumerate(_layers(formula, constraint), 1):
        meaning = "for value {} of {}, arc {} is taken"
        taken = formula.new_for(range(1, len(arcs) + 1), meaning, position, constraint.label)
        supports: dict[int, list[int]] = {}
        for arc, parts in zip(taken, arcs):
            not_taken = -arc
            for part in parts:
                add([not_taken, part])
                if part in supports:
                    supports[part].append(arc)
                else:
                    supports[part] = [-part, arc]
        formula.clauses += supports.values()


def forward(formula: Formula, constraint: Regular) -> None:
    """Each arc gives q[i, s] ∧ x[i, d] → q[i+1, t], and each state needs the value of an arc.

    It is the smallest. Unit propagation runs the automaton along the values that are known from
    the start, and concludes nothing from later ones.
    """
    for arcs in _layers(formula, constraint):
        values = defaultdict(list)
        for before, value, after in arcs:
            formula.clauses.append([-before, -value, after])
            values[before].append(value)
        formula.clauses += [[-before, *own] for before, own in values.items()]


def _layers(formula: Formula, constraint: Regular) -> Iterator[list[Arc]]:
    """The arcs for each variable. It sets the start, and forbids the values that have no arc."""
    if (layers := constraint.layers(formula.model.domains)) is None:
        formula.clauses.append([])
        return
    here = {constraint.start: formula.new("{} starts", constraint.label)}
    formula.clauses.append([here[constraint.start]])
    for position, (variable, arcs) in enumerate(zip(constraint.variables, layers), 1):
        literals = formula.literals(variable)
        _, values, targets = zip(*arcs)
        reached, meaning = list(dict.fromkeys(targets)), "after {} values, {} is at {}"
        there = dict(zip(reached, formula.new_for(reached, meaning, position, constraint.label)))
        formula.clauses += [[-x] for value, x in literals.items() if value not in values]
        yield [(here[before], literals[value], there[after]) for before, value, after in arcs]
        here = there
