"""Encodings of "from low to high of n literals are true"."""

from itertools import combinations

from kakuro_cp.encoders.formula import Formula
from kakuro_cp.model import Count

_MOST_FOR_SUBSETS = 6


def totalizer(formula: Formula, constraint: Count) -> None:
    """A balanced tree of unary counters, where a[i] means "at least i of these are true", with
    a[i] ∧ b[j] → c[i+j] and ¬a[i+1] ∧ ¬b[j+1] → ¬c[i+j+1]. Each stops just past the bounds.

    With k the greater bound, that is O(n log k) variables and O(n k) clauses, and unit propagation
    achieves domain consistency. At most one, and up to six literals, need no counter: a clause
    forbids each subset that is one too many.
    """
    literals, low, high = open_literals(formula, constraint)
    if low > high:
        formula.clauses.append([])
        return
    if low + high > len(literals):  # Counting the false ones stops sooner.
        literals, low, high = [-x for x in literals], len(literals) - high, len(literals) - low
    if len(literals) <= _MOST_FOR_SUBSETS:
        formula.clauses += map(list, combinations([-x for x in literals], high + 1))
        formula.clauses += map(list, combinations(literals, len(literals) - low + 1))
    elif high == 0:
        formula.clauses += [[-literal] for literal in literals]
    elif high == 1:
        formula.at_most_one(literals)
        formula.clauses += [literals] * low
    elif high < len(literals):
        at_least = _counter(formula, literals, high + 1, constraint.label)
        formula.clauses += [[-at_least[high]], *([literal] for literal in at_least[:low])]


def open_literals(formula: Formula, constraint: Count) -> tuple[list[int], int, int]:
    """The literals of the conditions that the domains leave open, and the bounds on those."""
    domains, literals, certain = formula.model.domains, [], 0
    for variable, mask in constraint.conditions:
        if not domains[variable] & ~mask:
            certain += 1
        elif domains[variable] & mask:
            either = formula.literals_of([(variable, mask)]) or []
            literals.append(formula.any_of(either, "a condition of {}", constraint.label))
    return literals, max(0, constraint.low - certain), min(len(literals), constraint.high - certain)


def _counter(formula: Formula, literals: list[int], most: int, label: object) -> list[int]:
    """Entry i is true exactly when more than i of the literals are, for i below `most`."""
    if len(literals) == 1:
        return literals
    half = len(literals) // 2
    left, right = (_counter(formula, s, most, label) for s in (literals[:half], literals[half:]))
    formula.make_room(2 * len(left) * len(right))
    size = min(most, len(left) + len(right))
    total = [formula.new("more than {} of a part of {}", i, label) for i in range(size)]
    for i in range(len(left) + 1):
        for j in range(min(len(right), size - i) + 1):
            if i + j:
                reached = [-x for x in (*left[:i][-1:], *right[:j][-1:])]
                formula.clauses.append([*reached, total[i + j - 1]])
            if i + j < size:
                formula.clauses.append([*left[i : i + 1], *right[j : j + 1], -total[i + j]])
    return total
