"""Encodings of "from low to high of n literals are true". k is the greater bound that bites."""

from itertools import combinations
from math import comb
from operator import neg

from kakuro_cp.encoders.at_most_one import from_pysat
from kakuro_cp.encoders.formula import Formula
from kakuro_cp.model import Count

_MOST_SUBSETS = 60


def mixed(formula: Formula, constraint: Count) -> None:
    """`subsets` while those are few, the chosen at-most-one for k = 1, and else `totalizer`."""
    literals, low, high = _open_part(formula, constraint)
    if low > high or high == 0 or _subset_count(len(literals), low, high) <= _MOST_SUBSETS:
        _forbid_subsets(formula, literals, low, high)
    elif high == 1:
        formula.at_most_one(literals)
        formula.clauses += [literals] * low
    else:
        _bound_counter(formula, literals, low, high, constraint.label)


def subsets(formula: Formula, constraint: Count) -> None:
    """The binomial encoding: of any high + 1 literals one is false, and of any n - low + 1 one is
    true. There is no new variable, and there are C(n, high + 1) + C(n, low - 1) clauses.

    Unit propagation achieves domain consistency.
    """
    literals, low, high = _open_part(formula, constraint)
    formula.make_room(_subset_count(len(literals), low, high) if low <= high else 0)
    _forbid_subsets(formula, literals, low, high)


def totalizer(formula: Formula, constraint: Count) -> None:
    """Bailleux and Boufkhad's balanced tree of unary counters, where a[i] means "at least i of
    these are true": a[i] ∧ b[j] → c[i+j] and ¬a[i+1] ∧ ¬b[j+1] → ¬c[i+j+1].

    Each counter stops just past the bounds, and one tree serves both. That is O(n log k) variables
    and O(n k) clauses, and unit propagation achieves domain consistency.
    """
    _bound_counter(formula, *_open_part(formula, constraint), constraint.label)


def sequential(formula: Formula, constraint: Count) -> None:
    """Sinz's counter, from PySAT: s[i, j] means "at least j of the first i are true", with
    s[i, j] → s[i+1, j] and s[i, j] ∧ x[i+1] → s[i+1, j+1].

    Each bound takes O(n k) variables and clauses. Unit propagation achieves domain consistency.
    """
    _each_bound(formula, constraint, "seqcounter")


def sorting(formula: Formula, constraint: Count) -> None:
    """Batcher's sorting network, from PySAT. Each comparator turns a and b into a ∨ b and a ∧ b,
    so output i means "at least i are true", and a unit clause sets the bound.

    Each bound takes O(n log² n) variables and clauses, whatever k is. Unit propagation achieves
    domain consistency.
    """
    _each_bound(formula, constraint, "sortnetwrk")


def network(formula: Formula, constraint: Count) -> None:
    """The cardinality network of Asín and others, from PySAT. It sorts blocks of about k literals,
    and keeps only the upper half of each merge.

    Each bound takes O(n log² k) variables and clauses. Unit propagation achieves domain
    consistency.
    """
    _each_bound(formula, constraint, "cardnetwrk")


def modulo(formula: Formula, constraint: Count) -> None:
    """The modulo totalizer of Ogawa and others, from PySAT. Each node holds its count as a quotient
    and a remainder by p ≈ √n, both unary, with a carry between them.

    Each bound takes O(n √n) clauses. Unit propagation finds a broken bound, but may miss a literal
    that the bound forces.
    """
    _each_bound(formula, constraint, "mtotalizer")


def k_modulo(formula: Formula, constraint: Count) -> None:
    """`modulo` with p ≈ √k and quotients that stop at the bound, from PySAT: O(n √k) clauses."""
    _each_bound(formula, constraint, "kmtotalizer")


def _open_part(formula: Formula, constraint: Count) -> tuple[list[int], int, int]:
    """The literals of the conditions that the domains leave open, and the bounds on those.

    They are negated if a counter then stops sooner.
    """
    domains, undecided, certain = formula.model.domains, [], 0
    for condition in constraint.conditions:
        domain = domains[condition[0]]
        if (holding := domain & condition[1]) == domain:
            certain += 1
        elif holding:
            undecided.append(condition)
    size, literals = len(undecided), formula.literals_of(undecided) or []
    if len(literals) > size:
        literals = list(map(formula.literal, undecided))
    low, high = max(0, constraint.low - certain), min(size, constraint.high - certain)
    if low <= high and _width(size, size - high, size - low) < _width(size, low, high):
        return list(map(neg, literals)), size - high, size - low
    return literals, low, high


def _width(size: int, low: int, high: int) -> int:
    """How far a counter has to go."""
    return high + 1 if high < size else low


def _subset_count(size: int, low: int, high: int) -> int:
    return comb(size, high + 1) + comb(size, size - low + 1)


def _forbid_subsets(formula: Formula, literals: list[int], low: int, high: int) -> None:
    if low > high:
        formula.clauses.append([])
        return
    formula.clauses += map(list, combinations(map(neg, literals), high + 1))
    formula.clauses += map(list, combinations(literals, len(literals) - low + 1))


def _each_bound(formula: Formula, constraint: Count, name: str) -> None:
    literals, low, high = _open_part(formula, constraint)
    if low > high:
        formula.clauses.append([])
        return
    for counted, most in (literals, high), (list(map(neg, literals)), len(literals) - low):
        if most < len(literals):
            from_pysat(formula, counted, most, name)


def _bound_counter(
    formula: Formula, literals: list[int], low: int, high: int, label: object
) -> None:
    if low > high:
        formula.clauses.append([])
        return
    width = _width(len(literals), low, high)

    def counter(part: list[int]) -> list[int]:
        """Entry i means that more than i are true, in the directions that the bounds need."""
        if len(part) == 1:
            return part
        left, right = counter(part[: len(part) // 2]), counter(part[len(part) // 2 :])
        if len(left) > 16:
            formula.make_room(len(left) * len(right))
        total = formula.new_for(range(min(width, len(part))), "a part of {} passes {}", label)
        if high < len(literals):
            _count_up(formula, left, right, total)
        if low:
            _count_down(formula, left, right, total)
        return total

    if width:
        more_than = counter(literals)
        formula.clauses += [[x] for x in more_than[:low]] + [[-x] for x in more_than[high:]]


def _count_up(formula: Formula, left: list[int], right: list[int], total: list[int]) -> None:
    add = formula.clauses.append
    for b, c in zip(right, total):
        add([-b, c])
    for i, a in enumerate(left):
        add([-a, total[i]])
        for b, c in zip(right, total[i + 1 :]):
            add([-a, -b, c])


def _count_down(formula: Formula, left: list[int], right: list[int], total: list[int]) -> None:
    add = formula.clauses.append
    for side, other in (left, right), (right, left):
        for a, c in zip(side, total[len(other) :]):
            add([a, -c])
    for i, a in enumerate(left):
        for b, c in zip(right, total[i:]):
            add([a, b, -c])
