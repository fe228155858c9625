"""Implied sums hold in every solution, and shorten the search of a hard Killer."""

import random
from itertools import product

import kakuro_cp as kc
from kakuro_cp.meter import Meter
from kakuro_cp.model import DistinctSum, Linear
from kakuro_cp.rules import Cage
from kakuro_cp.solving.implied import implied_sums
from kakuro_cp.solving.method import Method
from kakuro_cp.solving.session import Session
from tests.samples import HARD_KILLER


def random_killer(rng, size):
    """Its cages may overlap, leave gaps and be in pieces."""
    digits = kc.solve(kc.Sudoku([[0] * size] * size), seed=rng.randrange(1, 999)).solution
    cells, cages = list(product(range(size), repeat=2)), []
    for _ in range(2 * size):
        near = cells[rng.randrange(len(cells)) :][: size + 2]
        cage = {
            digits[r][c]: (r, c) for r, c in rng.sample(near, min(len(near), rng.randint(2, 4)))
        }
        cages.append(Cage(sorted(cage.values()), sum(cage)))
    givens = [[digit * (rng.random() < 0.1) for digit in row] for row in digits]
    return kc.Sudoku(givens, rules=cages)


def test_they_hold_in_each_solution_that_sat_finds():
    rng, kinds = random.Random(0), set()
    for size in [4] * 25 + [6] * 5:
        model = random_killer(rng, size).model()
        implied = implied_sums(model, Meter())
        kinds.update(map(type, implied))
        found = Session(model, method=Method("sat", presolve=False)).search(limit=30).solutions
        assert found and all(each.holds(values) for each in implied for values in found)
    assert kinds == {DistinctSum, Linear}


def test_a_hard_killer_takes_few_guesses():
    plain = Session(kc.parse(HARD_KILLER).model())
    (solution,) = plain.search(budget=10_000).solutions
    result = kc.solve(HARD_KILLER)
    assert (result.status, sum(result.solution, ())) == ("unique", tuple(solution))
    assert result.stats.decisions < plain.meter.decisions / 2


def test_a_cage_that_is_switched_off_implies_nothing():
    model = kc.parse(HARD_KILLER).model()
    last = len(model.constraints) - 1
    session = Session(model)
    with session.changed_total(last, model.constraints[last].total + 1):
        assert not session.search().solutions
        assert session.search(off=[last]).solutions
