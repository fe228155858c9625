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


TUPLES = kc.Encoding("tuples", sum=no_wrong_tuple)
EVERY_PART = kc.Encoding(
    "every part", sum=some_right_tuple, all_different=no_equal_pair, at_most_one=no_two
)
NO_SUMS = kc.Encoding("no sums", sum=lambda formula, constraint: None)
