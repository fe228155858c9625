"""Clauses for "the objective is less than that of these values"."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from kakuro_cp.encoders.formula import Formula
from kakuro_cp.model import Clause, Model, Values
from kakuro_cp.model.conditions import Terms, sum_bounds
from kakuro_cp.shared.masks import is_single

Costs = dict[int, int]
"""For each amount above the least, a literal that is made true when it is spent."""


def cheaper_than(formula: Formula, values: Values) -> None:
    """Some part of the objective costs less than it does in `values`.

    Any cheaper solution meets this. As the parts share no constraint, a solution that meets it
    can also be made into a cheaper one. Each part has a totalizer, which stops at its own cost.
    """
    cheaper = [-costs[max(costs)] for _, costs in totalizers(formula, values)]
    formula.clauses.append(cheaper)


def totalizers(formula: Formula, values: Values) -> Iterator[tuple[Terms, Costs]]:
    """Each part of the objective that is above its least in `values`, with its costs so far."""
    model = formula.model
    clauses_of = defaultdict(list)
    parts = model.objective_parts()
    part_of = {variable: index for index, terms in enumerate(parts) for _, variable in terms}
    for constraint in model.constraints:
        scope = set(constraint.variables) if isinstance(constraint, Clause) else set()
        if scope and scope <= part_of.keys():
            clauses_of[part_of[min(scope)]].append(scope)

    for index, terms in enumerate(parts):
        if excess := excess_of(terms, values, model):
            name = f"part {index + 1} of the objective"
            leaves = [
                [_costs(formula, *term, excess) for term in group]
                for group in _groups(model, terms, clauses_of[index])
            ]
            totals = [_total(formula, group, excess, name) for group in leaves]
            yield terms, _total(formula, totals, excess, name)


def excess_of(terms: Terms, values: Values, model: Model) -> int:
    """How much more than their least the terms cost."""
    cost = sum(weight * values[variable] for weight, variable in terms)
    return cost - sum_bounds(terms, model.domains)[0]


def _groups(model: Model, terms: Terms, scopes: list[set[int]]) -> list[Terms]:
    """The terms, with those of disjoint clauses kept together.

    "Each of these clauses costs one" is then a fact about one node of the totalizer. In any other
    order, a solver has to prove the pigeonhole principle.
    """
    packing = max(_disjoint(scopes), _disjoint(reversed(scopes)), key=len)
    group_of = {variable: index for index, scope in enumerate(packing) for variable in scope}
    groups = defaultdict(list)
    for weight, variable in terms:
        if weight and not is_single(model.domains[variable]):
            groups[group_of.get(variable)].append((weight, variable))
    return list(groups.values())


def _disjoint(scopes: Iterable[set[int]]) -> list[set[int]]:
    chosen: list[set[int]] = []
    taken: set[int] = set()
    for scope in scopes:
        if taken.isdisjoint(scope):
            chosen.append(scope)
            taken |= scope
    return chosen


def _costs(formula: Formula, weight: int, variable: int, ceiling: int) -> Costs:
    literals = formula.literals(variable)
    least = min(weight * value for value in literals)
    spending = defaultdict(list)
    for value, literal in literals.items():
        if extra := weight * value - least:
            spending[min(extra, ceiling)].append(literal)
    name = formula.model.name(variable)
    return {
        extra: formula.any_of(spenders, "{} costs {} or more above its least", name, extra)
        for extra, spenders in spending.items()
    }


def _total(formula: Formula, addends: list[Costs], ceiling: int, name: str) -> Costs:
    """A balanced tree of a[i] ∧ b[j] → c[i+j], whose sums are capped at `ceiling`."""
    if len(addends) == 1:
        return addends[0]
    half = len(addends) // 2
    left = _total(formula, addends[:half], ceiling, name)
    right = _total(formula, addends[half:], ceiling, name)
    formula.make_room(len(left) * len(right))
    causes = [(amount, [-literal]) for side in (left, right) for amount, literal in side.items()]
    causes += [
        (min(i + j, ceiling), [-a, -b])
        for i, a in left.items()
        for j, b in right.items()
        if max(i, j) < ceiling
    ]
    total = {
        amount: formula.new("some of {} cost {} or more above their least", name, amount)
        for amount in sorted({amount for amount, _ in causes})
    }
    formula.clauses += [[*cause, total[amount]] for amount, cause in causes]
    return total
