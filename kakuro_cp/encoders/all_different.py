"""Encodings of all-different over n variables, where x[c, d] means "cell c holds d"."""

from collections import defaultdict
from collections.abc import Sequence

from kakuro_cp.encoders.formula import Formula
from kakuro_cp.model import AllDifferent, Model


def minimal(formula: Formula, constraint: AllDifferent) -> None:
    """For each digit d, at most one of the x[c, d]: n at-most-one constraints.

    Unit propagation finds naked singles. It misses a digit that has only one place left.
    """
    for literals in formula.places(constraint.variables).values():
        formula.at_most_one(literals)


def complete(formula: Formula, constraint: AllDifferent) -> None:
    """The minimal form and, when n cells share n digits, "each digit somewhere": ⋁_c x[c, d].

    These n clauses are implied, yet they let unit propagation find hidden singles.
    """
    every_value_used = formula.is_permutation(constraint.variables)
    for literals in formula.places(constraint.variables).values():
        formula.at_most_one(literals)
        if every_value_used:
            formula.clauses.append(literals)


def triads(formula: Formula, constraint: AllDifferent) -> None:
    """A variable t[S, d] ↔ ⋁_{c ∈ S} x[c, d] for each intersection S of a line and a box.

    A unit is cut into its intersections, and exactly one of them holds d, in at most one of its
    cells. A line and a box share t[S, d], so a 9x9 grid has 486 more variables but fewer clauses
    than the complete form, and unit propagation also finds locked candidates.
    """
    if "segments" not in formula.shared:
        formula.shared["segments"] = segments(formula.model)
    every_value_used = formula.is_permutation(constraint.variables)
    own_segments = formula.shared["segments"].get(tuple(constraint.variables), ())
    for partition in _partitions(constraint.variables, own_segments):
        holders = defaultdict(list)
        for segment in partition:
            for value, literal in _segment_literals(formula, segment).items():
                holders[value].append(literal)
        for literals in holders.values():
            formula.at_most_one(literals)
            if every_value_used:
                formula.clauses.append(literals)


def segments(model: Model) -> dict[tuple[int, ...], list[tuple[int, ...]]]:
    """For each all-different, the groups of two variables or more that it shares with another."""
    scopes = [tuple(c.variables) for c in model.constraints if isinstance(c, AllDifferent)]
    scopes_of = defaultdict(list)
    for index, scope in enumerate(scopes):
        for variable in scope:
            scopes_of[variable].append(index)
    result = {}
    for index, scope in enumerate(scopes):
        common = defaultdict(list)
        for variable in sorted(scope):
            for other in scopes_of[variable]:
                common[other].append(variable)
        common.pop(index, None)
        if shared := [tuple(group) for _, group in sorted(common.items()) if len(group) > 1]:
            result[scope] = shared
    return result


def _partitions(
    variables: Sequence[int], groups: Sequence[tuple[int, ...]]
) -> list[list[tuple[int, ...]]]:
    """Ways to cut the variables into disjoint groups: one for a line, and two for a box."""
    partitions: list[list[tuple[int, ...]]] = [[]]
    for group in groups:
        for partition in partitions:
            if all(set(group).isdisjoint(other) for other in partition):
                partition.append(group)
                break
        else:
            partitions.append([group])
    for partition in partitions:
        covered = {variable for group in partition for variable in group}
        partition += [(variable,) for variable in variables if variable not in covered]
    return partitions


def _segment_literals(formula: Formula, segment: tuple[int, ...]) -> dict[int, int]:
    key = ("segment", *segment)
    if key not in formula.shared:
        minimal(formula, AllDifferent(segment, ""))
        label = "+".join(map(formula.model.name, segment))
        formula.shared[key] = formula.digits_used(segment, label)
    literals: dict[int, int] = formula.shared[key]
    return literals
