"""Encodings of "low ≤ Σ w·x ≤ high", where x[i, d] means "the i-th variable is d"."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from kakuro_cp.encoders.formula import Formula
from kakuro_cp.model import Linear
from kakuro_cp.model.conditions import Terms, sum_bounds
from kakuro_cp.shared.masks import highest, lowest, values_of


def diagram(formula: Formula, constraint: Linear) -> None:
    """A decision diagram: p[i, s] means "the first i terms add up to s". Each edge gives
    p[i, s] ∧ x[i+1, d] → p[i+1, s + w·d], each node needs a way on, and each value needs an edge.

    There is a node for each partial sum that can still end within the bounds. Unit propagation
    follows the known terms from the first on, and sees the holes in a domain.
    """
    domains, clauses = formula.model.domains, formula.clauses
    rest_low, rest_high = sum_bounds(constraint.terms, domains)
    if max(rest_low, constraint.low) > min(rest_high, constraint.high):
        clauses.append([])
        return
    layer = {0: formula.new("{} starts at 0", constraint.label)}
    clauses.append([layer[0]])
    for depth, (weight, variable) in enumerate(constraint.terms, 1):
        low, high = sum_bounds([(weight, variable)], domains)
        rest_low, rest_high = rest_low - low, rest_high - high
        literals = formula.literals(variable)
        following: dict[int, int] = {}
        sources = defaultdict(list)
        for so_far, node in layer.items():
            onward = []
            for value, literal in literals.items():
                reached = so_far + weight * value
                if constraint.low - rest_high <= reached <= constraint.high - rest_low:
                    if reached not in following:
                        meaning = "the first {} of {} make {}"
                        following[reached] = formula.new(meaning, depth, constraint.label, reached)
                    clauses.append([-node, -literal, following[reached]])
                    onward.append(literal)
                    sources[literal].append(node)
            clauses.append([-node, *onward])
        clauses += [[-literal, *sources[literal]] for literal in literals.values()]
        layer = following


def diagram_size(constraint: Linear, domains: Sequence[int]) -> int:
    """At most how many edges `diagram` makes."""
    low, high = sum_bounds(constraint.terms, domains)
    edges, sums, spread = 0, 1, 0
    for weight, variable in constraint.terms:
        # The partial sums lie within reach of the start, and of the range at the end.
        width = min(spread, high - low - spread + min(constraint.high - constraint.low, high - low))
        edges += (sums := min(sums, width + 1) * domains[variable].bit_count())
        spread += abs(weight) * (highest(domains[variable]) - lowest(domains[variable]))
    return edges


def order(formula: Formula, constraint: Linear) -> None:
    """The order encoding of Tamura and others, on partial sums: s[i, a] means "the first i terms
    make at least a", with s[i, a] ∧ (w·x ≥ b) → s[i+1, a+b] and s[i, a+1] → s[i, a].

    That bounds the sum from above, and the negated terms bound it from below. Each bound that
    bites takes about as many clauses as `diagram` has edges. Unit propagation achieves bounds
    consistency, in whatever order the terms become known.
    """
    negated = [(-weight, variable) for weight, variable in constraint.terms]
    _at_most(formula, constraint.terms, constraint.high, constraint.label)
    _at_most(formula, negated, -constraint.low, constraint.label)


def _at_most(formula: Formula, terms: Terms, bound: int, label: object) -> None:
    """Amounts count from each term's least, so 0 is always reached, and has no literal."""
    least, greatest = sum_bounds(terms, formula.model.domains)
    if bound >= greatest or bound < least:
        formula.clauses += [[]] * (bound < least)
        return
    slack, rest = bound - least, greatest - least
    layer: dict[int, list[int]] = {0: []}  # For each amount, the clause "it is not reached".
    for depth, (weight, variable) in enumerate(terms, 1):
        if len(steps := _steps(formula, weight, variable)) == 1:
            continue
        rest -= max(steps)
        formula.make_room(len(layer) * len(steps))
        causes = [(a + b, [*x, *y]) for a, x in layer.items() for b, y in steps.items()]
        # A sum matters only if the other terms can still take it past the bound.
        amounts = sorted({amount for amount, _ in causes if max(0, slack - rest) < amount <= slack})
        meaning = "the first {} of {} are {} or more from their extreme"
        reached = dict(zip(amounts, formula.new_for(amounts, meaning, depth, label)))
        for amount, clause in causes:
            if amount > slack:
                formula.clauses.append(clause)
            elif amount in reached:
                formula.clauses.append([*clause, reached[amount]])
        formula.clauses += [[-more, less] for less, more in pairwise(reached.values())]
        layer = {0: [], **{amount: [-literal] for amount, literal in reached.items()}}


def _steps(formula: Formula, weight: int, variable: int) -> dict[int, list[int]]:
    """For each amount by which a term may pass its least, the clause "it is not reached"."""
    values, steps = values_of(formula.model.domains[variable]), {0: list[int]()}
    for below, above in pairwise(values):
        if weight > 0:
            steps[weight * (above - values[0])] = [formula.at_most(variable, below)]
        elif weight < 0:
            steps[weight * (below - values[-1])] = [-formula.at_most(variable, below)]
    return steps
