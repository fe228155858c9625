import random
from itertools import product

import pytest
from pysat.solvers import Solver

from kakuro_cp.encoders import cnf
from kakuro_cp.encoders.cheaper import cheaper_than
from kakuro_cp.encoders.choices import resolved
from kakuro_cp.meter import Meter
from kakuro_cp.model import Clause, Model, domain, equals


@pytest.mark.parametrize("seed", range(60))
def test_the_clauses_can_be_met_exactly_when_something_is_cheaper(seed):
    rng = random.Random(seed)
    choices = [rng.sample(range(4), rng.randint(1, 3)) for _ in range(5)]
    pairs = [[(v, rng.choice(choices[v])) for v in rng.sample(range(5), 2)] for _ in range(3)]
    model = Model(
        list(map(domain, choices)),
        [Clause([equals(*pair) for pair in clause], "") for clause in pairs],
        objective=[(rng.randint(-3, 5), rng.randrange(5)) for _ in range(6)],
    )
    solutions = [
        values
        for values in product(*choices)
        if all(any(values[v] == value for v, value in clause) for clause in pairs)
    ]
    for values in solutions:
        formula = cnf.to_cnf(model, resolved(None), Meter())
        cheaper_than(formula, values)
        with Solver() as solver:
            solver.append_formula(formula.clauses)
            assert solver.solve() == (model.cost(values) > min(map(model.cost, solutions)))
