"""Encodings as a user would write them. Workers import them from here."""

from itertools import combinations, permutations, product

import kakuro_cp as kc


def no_wrong_tuple(formula, constraint):
    cells = [formula.literals(variable) for variable in constraint.variables]
    for digits in product(*cells):
        if len(set(digits)) == len(digits) and sum(digits) != constraint.total:
            formula.clauses.append([-cell[digit] for cell, digit in zip(cells, digits)])


def some_right_tuple(formula, constraint):
    cells = [formula.literals(variable) for variable in constraint.variables]
    options = []
    for digits in permutations(range(1, 10), len(cells)):
        if sum(digits) == constraint.total and all(d in cell for cell, d in zip(cells, digits)):
            options.append(option := formula.new(f"{set(digits)} in {constraint.label}"))
            formula.clauses += [[-option, cell[digit]] for cell, digit in zip(cells, digits)]
    formula.clauses.append(options)


def no_equal_pair(formula, constraint):
    for left, right in combinations(map(formula.literals, constraint.variables), 2):
        formula.clauses += [[-left[digit], -right[digit]] for digit in left if digit in right]


def no_two(formula, literals):
    while literals:
        last = literals.pop()
        formula.clauses += [[-last, -other] for other in literals]


def within_bounds(formula, constraint):
    """Each choice of values that passes a bound is forbidden, with all that lie beyond it."""
    for sign, bound in (1, constraint.high), (-1, -constraint.low):
        terms = [(sign * weight, variable) for weight, variable in constraint.terms]
        for values in product(*(formula.literals(variable) for _, variable in terms)):
            if sum(weight * value for (weight, _), value in zip(terms, values)) > bound:
                formula.clauses.append(
                    [
                        formula.at_most(x, value - 1) if weight > 0 else -formula.at_most(x, value)
                        for (weight, x), value in zip(terms, values)
                    ]
                )


def some_row(formula, constraint):
    options = [formula.new(f"the row {row}") for row in constraint.rows]
    formula.clauses.append(options)
    for option, row in zip(options, constraint.rows):
        for variable, value in zip(constraint.variables, row):
            formula.clauses.append([-option, formula.literals(variable).get(value, -formula.true)])


def no_subset(formula, constraint):
    literals = list(map(formula.literal, constraint.conditions))
    formula.clauses += map(list, combinations([-x for x in literals], constraint.high + 1))
    formula.clauses += map(list, combinations(literals, len(literals) - constraint.low + 1))


def run_forward(formula, constraint):
    here = {constraint.start: formula.true}
    for variable in constraint.variables:
        there = {state: formula.new("a state") for state in constraint.transitions.values()}
        for (state, q), (value, x) in product(here.items(), formula.literals(variable).items()):
            after = there.get(constraint.transitions.get((state, value)), -formula.true)
            formula.clauses.append([-q, -x, after])
        here = there
    formula.clauses += [[-q] for state, q in here.items() if state not in constraint.accepting]


def every_cut(formula, constraint):
    """If a set of nodes has one on, and so has the rest, an edge between them is in use."""
    on = {node: formula.literal(condition) for node, condition in constraint.nodes.items()}
    unused = {
        (a, b, *gate): formula.any_of([-on[a], -on[b], *(-formula.literal(c) for c in gate)])
        for a, b, *gate in constraint.edges
    }
    for size in range(1, len(on) // 2 + 1):
        for inside in combinations(on, size):
            border = [-x for (a, b, *_), x in unused.items() if (a in inside) != (b in inside)]
            for a, b in product(inside, on.keys() - inside):
                formula.clauses.append([-on[a], -on[b], *border])


OTHER_PARTS = {
    "linear": within_bounds,
    "table": some_row,
    "count": no_subset,
    "regular": run_forward,
    "connected": every_cut,
}
TUPLES = kc.Encoding("tuples", sum=no_wrong_tuple)
EVERY_PART = kc.Encoding(
    "every part", sum=some_right_tuple, all_different=no_equal_pair, at_most_one=no_two
)
NO_SUMS = kc.Encoding("no sums", sum=lambda formula, constraint: None)
