"""Random bare models, and their solutions by brute force."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise, product

from hypothesis import strategies as st

import kakuro_cp as kc
from kakuro_cp.model import (
    AllDifferent,
    Clause,
    Connected,
    Constraint,
    Count,
    DistinctCombinations,
    DistinctSum,
    Linear,
    Model,
    Regular,
    Table,
    among,
    domain,
    equals,
)


@dataclass(frozen=True)
class Product(Constraint):
    """A user's own, which leaves its decomposition to the library."""

    variables: tuple[int, ...]
    total: int
    label: str

    def holds(self, values):
        return math.prod(values[variable] for variable in self.variables) == self.total


@dataclass(frozen=True)
class Parity(Constraint):
    """A user's own, in terms of new variables and of another that needs lowering."""

    variables: tuple[int, ...]
    label: str

    def holds(self, values):
        return sum(values[variable] % 2 for variable in self.variables) % 2 == 0

    def decomposed(self, builder):
        odd = [among(variable, range(1, 41, 2)) for variable in self.variables]
        pairs = builder.variable(range(len(odd) // 2 + 1))
        for count in builder.values(pairs):
            unused = [~equals(pairs, count)] * count
            yield Count(odd + unused * 2, 2 * count, 99, "at least")
            yield Count(
                odd + [equals(pairs, count)] * (len(odd) - 2 * count), 0, len(odd), "at most"
            )
        yield Product([builder.variable([1, 2])], 2, "a part")


@dataclass(frozen=True)
class Ascending(Constraint):
    """A user's own lazy one."""

    variables: tuple[int, ...]
    label: str

    def holds(self, values):
        return not any(self.cuts(values))

    def cuts(self, values):
        for pair in pairwise(self.variables):
            if values[pair[0]] > values[pair[1]]:
                yield [~equals(variable, values[variable]) for variable in pair]


def assignments(model):
    choices = [[v for v in range(mask.bit_length()) if mask >> v & 1] for mask in model.domains]
    return [v for v in product(*choices) if all(c.holds(v) for c in model.constraints)]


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
        broken = [c for c in self.rules.constraints if not c.holds(solution)]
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

    def condition():
        variable = rng.randrange(count)
        within = among(variable, rng.sample([hidden[variable], *rng.sample(pool, 3)], 2))
        return rng.choice([within, ~within])

    def graph():
        nodes = {name: rng.choice([None, condition(), condition()]) for name in "abcde"}
        nodes = dict(rng.sample(list(nodes.items()), rng.randint(0, 5)))
        pairs = [rng.choices(list(nodes), k=2) for _ in range(2 * len(nodes))]
        return Connected(nodes, [rng.choice([p, (*p, condition())]) for p in pairs], "a graph")

    def automaton():
        moves = {(s, v): rng.choice("pqr") for s in "pqr" for v in pool if rng.random() < 0.8}
        return Regular(scope(), moves, "p", rng.sample("pqrs", 2), "an automaton")

    def how_many():
        conditions = [condition() for _ in range(rng.choice([0, 1, 2, 3, 5, 8, 11]))]
        met = sum(each.holds(hidden) for each in conditions)
        return Count(conditions, met - rng.randint(-1, 2), met + rng.randint(0, 2), "a count")

    def own():
        variables = scope()
        total = math.prod(hidden[variable] for variable in variables)
        choices = Product(variables, total, "a"), Parity(variables, "b"), Ascending(variables, "c")
        return rng.choice(choices)

    constraints = []
    for kind in rng.choices(range(10), k=rng.randint(0, 4)):
        if kind == 0:
            masks = [domain(rng.sample(pool, 2)) * rng.choice([1, -1]) for _ in range(4)]
            constraints.append(Clause(list(zip(scope(), masks)), "a clause"))
        elif kind > 5:
            constraints.append((graph, automaton, how_many, own)[kind - 6]())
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
            sums = [first, replace(first, variables=scope(2))]
            constraints += [*sums, DistinctCombinations(map(replace, sums), "the rule")]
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
    )


def models(objectives=True):
    return st.builds(random_model, st.randoms(use_true_random=True), st.just(objectives))
