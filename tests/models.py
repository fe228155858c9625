"""Random bare models, and their solutions by brute force."""

from dataclasses import dataclass
from itertools import product

from hypothesis import strategies as st

import kakuro_cp as kc
from kakuro_cp.model import (
    AllDifferent,
    Clause,
    DistinctCombinations,
    DistinctSum,
    Linear,
    Model,
    Table,
    domain,
)


def holds(constraint, values):
    match constraint:
        case Clause(conditions):
            return any(mask >> values[variable] & 1 for variable, mask in conditions)
        case AllDifferent(variables):
            return len({values[v] for v in variables}) == len(variables)
        case DistinctSum(variables, total):
            digits = [values[v] for v in variables]
            return sum(digits) == total and len(set(digits) & set(range(1, 17))) == len(digits)
        case DistinctCombinations(sums):
            return len({frozenset(values[v] for v in s.variables) for s in sums}) == len(sums)
        case Table(variables, rows):
            return tuple(values[v] for v in variables) in map(tuple, rows)
        case Linear(terms, low, high):
            return low <= sum(weight * values[variable] for weight, variable in terms) <= high


def assignments(model):
    choices = [[v for v in range(mask.bit_length()) if mask >> v & 1] for mask in model.domains]
    return [v for v in product(*choices) if all(holds(c, v) for c in model.constraints)]


def answer_of(model, values):
    return tuple(values[variable] for variable in model.answer_variables)


def answers(model):
    """Those of the solutions, or of the optimal ones."""
    found = assignments(model)
    least = min(map(model.cost, found), default=0)
    return {answer_of(model, values) for values in found if model.cost(values) == least}


@dataclass(frozen=True)
class Bare(kc.Puzzle):
    """A model and nothing else. A solution is the values of all its variables."""

    rules: Model

    def model(self):
        return self.rules

    def decode(self, values):
        return tuple(values)

    def check(self, solution):
        inside = all(mask >> value & 1 for mask, value in zip(self.rules.domains, solution))
        broken = [c for c in self.rules.constraints if not holds(c, solution)]
        return [kc.Violation(str(c)) for c in broken + ["a domain"] * (not inside)]


def random_model(rng, objectives=True):
    """Most constraints fit a hidden assignment. Odd ones repeat a variable, or have none."""
    count = rng.randint(1, 6)
    pool = rng.choice(
        [range(1, 6), range(1, 6), range(10), range(4), range(3, 10), range(7, 19), (0, 2, 7, 40)]
    )
    hidden = rng.sample(pool, count) if count <= len(pool) else rng.choices(pool, k=count)
    domains = [domain([value, *rng.sample(pool, rng.randint(0, 4))]) for value in hidden]
    if rng.random() < 0.02:
        domains[0] = 0

    def scope(size=None):
        size = rng.choice([0, *[1, 2, 2, 3, 3, 4] * 4]) if size is None else size
        if rng.random() < 0.05:
            return rng.choices(range(count), k=size)
        return rng.sample(range(count), min(size, count))

    def terms():
        return [(rng.randint(-3, 4), variable) for variable in scope()]

    def a_sum(variables):
        total = sum(hidden[v] for v in variables) + (rng.random() < 0.1)
        return DistinctSum(variables, total, "a sum", rng.choice(["", "", "across", "down"]))

    constraints = []
    for kind in rng.choices(range(6), k=rng.randint(0, 4)):
        if kind == 0:
            masks = [domain(rng.sample(pool, 2)) * rng.choice([1, -1]) for _ in range(4)]
            constraints.append(Clause(list(zip(scope(), masks)), "a clause"))
        elif kind == 1:
            constraints.append(AllDifferent(scope(), "a group"))
        elif kind == 2:
            constraints.append(a_sum(scope()))
        elif kind == 5:
            variables = scope()
            rows = [rng.choices([*pool, -1], k=len(variables)) for _ in range(rng.randint(0, 12))]
            rows += [[hidden[v] for v in variables]] * (rng.random() < 0.9)
            constraints.append(Table(variables, rows, "a table"))
        elif kind == 3:
            first = a_sum(scope(2))
            sums = [first, first._replace(variables=scope(2))]
            constraints += [*sums, DistinctCombinations(sums, "the rule")]
        else:
            weighted = terms()
            middle = sum(weight * hidden[variable] for weight, variable in weighted)
            bounds = middle - rng.randint(-1, 4), middle + rng.randint(0, 4)
            constraints.append(Linear(weighted, *bounds, "a range"))
    return Model(
        domains,
        constraints,
        answer=rng.sample(range(count), rng.randint(0, count)) if rng.random() < 0.25 else None,
        objective=terms() if objectives and rng.random() < 0.2 else None,
        shape="the same for all",
    )


def models(objectives=True):
    return st.builds(random_model, st.randoms(use_true_random=True), st.just(objectives))
