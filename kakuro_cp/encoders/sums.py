"""Encodings of "these n different digits add up to the clue".

All-different is encoded separately. x[c, d] means "cell c holds d", and u[d] ↔ ⋁_c x[c, d] means
"the run uses d".
"""

from collections import defaultdict
from itertools import chain
from itertools import combinations as subsets

from kakuro_cp.encoders import linear
from kakuro_cp.encoders.formula import Formula
from kakuro_cp.model import DistinctCombinations, DistinctSum, Linear
from kakuro_cp.model.conditions import sum_bounds
from kakuro_cp.shared.masks import common, mask_of, values_of


def combinations(formula: Formula, run: DistinctSum) -> None:
    """A selector s[K] for each combination K of the clue: ⋁ s[K], s[K] → u[d] for d in K,
    s[K] → ¬u[d] for d outside K, and u[d] → ⋁_{K ∋ d} s[K].

    With nine digits a clue has at most 12 combinations, so this adds at most 21 variables.
    Unit propagation drops a combination that lacks a placed digit or needs a lost one, drops the
    digits of no remaining combination, and places a digit of the last one that has one cell.
    """
    used = formula.digits_used(run.variables, run.label)
    masks, selectors = formula.combination_masks(run), formula.selectors(run)
    clauses, in_all = formula.clauses, common(masks) if masks else -1
    clauses.append(selectors)
    choices = list(zip(masks, selectors))
    for digit, literal in used.items():
        if in_all & (bit := 1 << digit):
            clauses.append([literal])
            continue
        clauses.append(support := [unused := -literal])
        for mask, selector in choices:
            if mask & bit:
                support.append(selector)
                clauses.append([-selector, literal])
            else:
                clauses.append([-selector, unused])


def forbidden(formula: Formula, run: DistinctSum) -> None:
    """For each minimal set T of digits that no combination contains, ⋁_{d ∈ T} ¬u[d].

    These are single digits and pairs for a tight clue, and up to about a hundred longer tuples
    for a loose one, with no variable beyond u. Unit propagation removes the digits that cannot
    join those placed, but never concludes that a digit is needed.
    """
    used = formula.digits_used(run.variables, run.label)
    partial = _partial_combinations(formula, run)
    if not partial:
        formula.clauses.append([])
    tuples = {mask | 1 << digit for mask in partial for digit in used} - partial
    for mask in sorted(tuples):
        if all(mask ^ 1 << digit in partial for digit in values_of(mask)):
            formula.clauses.append([-used[digit] for digit in values_of(mask)])


def supports(formula: Formula, run: DistinctSum) -> None:
    """For each proper part T of a combination, ⋀_{d ∈ T} u[d] → ⋁ u[e] over the digits e that
    extend T towards a combination.

    From the empty set, the used digits thus contain a whole combination, and n cells hold no
    more. There are up to 2^9 clauses. Unit propagation finds the digit that must complete a run,
    but removes none before that: the mirror image of the forbidden tuples.
    """
    used = formula.digits_used(run.variables, run.label)
    partial = _partial_combinations(formula, run)
    for mask in sorted(partial | {0}):
        if mask.bit_count() < len(run.variables):
            extensions = [
                u for d, u in used.items() if not mask >> d & 1 and mask | 1 << d in partial
            ]
            formula.clauses.append([-used[digit] for digit in values_of(mask)] + extensions)


def diagram(formula: Formula, run: DistinctSum) -> None:
    """A decision diagram: p[i, s] means "the first i cells add up to s". Each edge gives
    p[i, s] ∧ x[i+1, d] → p[i+1, s+d], each node needs a way on, and each digit needs an edge.

    There are O(n · clue) nodes with up to nine edges each. It knows the sum but not that digits
    differ, so unit propagation accepts 4 = 2 + 2 until all-different objects.
    """
    terms = [(1, variable) for variable in run.variables]
    linear.diagram(formula, Linear(terms, run.total, run.total, run.label))


def totalizer(formula: Formula, run: DistinctSum) -> None:
    """Unary arithmetic: a[k] means "this partial sum is at least k". A balanced tree adds two
    sums with a[i] ∧ b[j] → c[i+j] and ¬a[i+1] ∧ ¬b[j+1] → ¬c[i+j+1]; the root equals the clue.

    It takes O(n · clue) variables and O(clue²) clauses for each node. Unit propagation achieves
    bounds consistency on the sum: it sees the ends of a domain, and not its holes.
    """
    true = formula.new("true")
    formula.clauses.append([true])

    def add(*literals: int) -> None:
        if true not in literals:
            formula.clauses.append([literal for literal in literals if literal != -true])

    def unary(variables: list[int]) -> dict[int, int]:
        low, high = sum_bounds([(1, v) for v in variables], formula.model.domains)
        name = "+".join(map(formula.model.name, variables))
        at_least = {k: formula.new("{}>={}", name, k) for k in range(low + 1, high + 1)}
        at_least |= {low: true, high + 1: -true}
        for k in range(low + 1, high):
            add(-at_least[k + 1], at_least[k])
        if len(variables) == 1:
            literals = formula.literals(variables[0])
            for k in range(low, high + 1):
                add(-at_least[k], at_least[k + 1], literals.get(k, -true))
                add(-literals.get(k, -true), at_least[k])
                add(-literals.get(k, -true), -at_least[k + 1])
            return at_least
        left, right = (
            unary(variables[: len(variables) // 2]),
            unary(variables[len(variables) // 2 :]),
        )
        for i in range(min(left), max(left)):
            for j in range(min(right), max(right)):
                add(-left[i], -right[j], at_least[i + j])
                add(left[i + 1], right[j + 1], -at_least[i + j + 1])
        return at_least

    root = unary(list(run.variables))
    add(root.get(run.total, -true))
    add(-root.get(run.total + 1, true))


def distinct_combinations(formula: Formula, rule: DistinctCombinations) -> None:
    """⋀_{d ∈ K} u[d] → s[K] in each run, and at most one run has s[K]."""
    holders = defaultdict(list)
    for run in chain(*rule.alike()):
        used = formula.digits_used(run.variables, run.label)
        switch = formula.shared.get(("switch", run.total, *run.variables))
        for mask, selector in zip(formula.combination_masks(run), formula.selectors(run)):
            formula.clauses.append([selector, *(-used[digit] for digit in values_of(mask))])
            if switch:
                held = formula.new("{} is on, and holds {}", run.label, values_of(mask))
                formula.clauses.append([-switch, -selector, held])
                selector = held
            holders[mask].append(selector)
    for selectors in holders.values():
        formula.at_most_one(selectors)


def _partial_combinations(formula: Formula, run: DistinctSum) -> set[int]:
    return {
        mask_of(part)
        for digits in formula.combinations(run)
        for size in range(len(run.variables) + 1)
        for part in subsets(digits, size)
    }
