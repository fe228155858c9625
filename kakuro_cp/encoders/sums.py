"""Encodings of "these n different digits add up to the clue".

All-different is encoded separately. x[c, d] means "cell c holds d", and u[d] ↔ ⋁_c x[c, d] means
"the run uses d".
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from itertools import combinations as subsets

from kakuro_cp.encoders.formula import Formula
from kakuro_cp.model import DistinctCombinations, DistinctSum, Linear
from kakuro_cp.model.conditions import sum_bounds
from kakuro_cp.shared.masks import highest, lowest, mask_of, values_of


def combinations(formula: Formula, run: DistinctSum) -> None:
    """A selector s[K] for each combination K of the clue: ⋁ s[K], s[K] → u[d] for d in K,
    s[K] → ¬u[d] for d outside K, and u[d] → ⋁_{K ∋ d} s[K].

    With nine digits a clue has at most 12 combinations, so this adds at most 21 variables.
    Unit propagation drops a combination that lacks a placed digit or needs a lost one, drops the
    digits of no remaining combination, and places a digit of the last one that has one cell.
    """
    used = formula.digits_used(run.variables, run.label)
    selectors = {k: formula.selector(run.variables, run.label, k) for k in _fitting(formula, run)}
    clauses = formula.clauses
    clauses.append(list(selectors.values()))
    for digit, literal in used.items():
        holding = [s for mask, s in selectors.items() if mask >> digit & 1]
        if len(holding) == len(selectors):
            clauses.append([literal])
            continue
        clauses.append([-literal, *holding])
        clauses += [
            [-s, literal if mask >> digit & 1 else -literal] for mask, s in selectors.items()
        ]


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
    linear(formula, Linear(terms, run.total, run.total, run.label))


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

    root = unary(list(run.variables)) if run.variables else {0: true, 1: -true}
    add(root.get(run.total, -true))
    add(-root.get(run.total + 1, true))


def linear(formula: Formula, constraint: Linear) -> None:
    """The decision diagram over partial sums, for any weights and any range."""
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
    """At most how many edges `linear` makes."""
    low, high = sum_bounds(constraint.terms, domains)
    edges, sums, spread = 0, 1, 0
    for weight, variable in constraint.terms:
        # The partial sums lie within reach of the start, and of the range at the end.
        width = min(spread, high - low - spread + min(constraint.high - constraint.low, high - low))
        edges += (sums := min(sums, width + 1) * domains[variable].bit_count())
        spread += abs(weight) * (highest(domains[variable]) - lowest(domains[variable]))
    return edges


def distinct_combinations(formula: Formula, rule: DistinctCombinations) -> None:
    """⋀_{d ∈ K} u[d] → s[K] in each run, and at most one run has s[K]."""
    holders = defaultdict(list)
    for run in chain(*rule.alike()):
        used = formula.digits_used(run.variables, run.label)
        switch = formula.shared.get(("switch", run.total, *run.variables))
        for mask in _fitting(formula, run):
            selector = formula.selector(run.variables, run.label, mask)
            formula.clauses.append([selector, *(-used[digit] for digit in values_of(mask))])
            if switch:
                held = formula.new("{} is on, and holds {}", run.label, values_of(mask))
                formula.clauses.append([-switch, -selector, held])
                selector = held
            holders[mask].append(selector)
    for selectors in holders.values():
        formula.at_most_one(selectors)


def _fitting(formula: Formula, run: DistinctSum) -> list[int]:
    return list(map(mask_of, formula.combinations(run)))


def _partial_combinations(formula: Formula, run: DistinctSum) -> set[int]:
    return {
        mask_of(part)
        for digits in formula.combinations(run)
        for size in range(len(run.variables) + 1)
        for part in subsets(digits, size)
    }
