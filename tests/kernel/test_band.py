"""The band solver finds what the general solvers find, and is chosen only for classic Sudoku."""

import random
from dataclasses import replace
from itertools import islice

import pytest

import kakuro_cp as kc
from kakuro_cp.backends.base import OutOfBudget
from kakuro_cp.model import AllDifferent, DistinctSum, domain
from kakuro_cp.solving import classic
from kakuro_cp.solving.classic import band_solutions, is_classic
from kakuro_cp.solving.method import Method
from kakuro_cp.solving.session import Session

ANY = domain(range(1, 10))
EMPTY = kc.Sudoku([[0] * 9] * 9).model()
HOUSES = EMPTY.constraints
MOST = 60


def first_solutions(domains, limit):
    return list(islice(band_solutions(domains), limit))


def random_domains(seed):
    """Around a shuffled solution: givens, partial domains, and sometimes one wrong cell."""
    rng = random.Random(seed)
    top = [1 << digit for digit in rng.sample(range(1, 10), 9)]
    [solution] = first_solutions(top + [ANY] * 72, 1)
    given, partial = rng.choice([(0.35, 0), (0.45, 0), (0.2, 0.7), (0, 1), (0.3, 0.3)])
    domains = []
    for digit in solution:
        others = rng.getrandbits(10) & ANY if rng.random() < partial else ANY
        domains.append(1 << digit | (0 if rng.random() < given else others))
    if seed % 3 == 0:
        cell = rng.randrange(81)
        domains[cell] = ANY ^ 1 << solution[cell]
    return domains


@pytest.mark.parametrize("method", [Method("sat", presolve=False), Method()], ids=["sat", "kernel"])
def test_it_agrees_with_the_general_solvers(method):
    counts = set()
    for seed in range(60):
        domains = random_domains(seed)
        model = replace(EMPTY, domains=domains, constraints=[*HOUSES, HOUSES[0]])
        assert not is_classic(model)
        expected = Session(model, method=method).search(limit=MOST).solutions
        found = list(islice(band_solutions(domains), MOST))
        assert len(set(map(tuple, found))) == len(found) == len(expected), seed
        if len(found) < MOST:
            assert sorted(found) == sorted(map(list, expected)), seed
        for values in found:
            assert all(mask >> value & 1 for mask, value in zip(domains, values))
            assert all(len({values[cell] for cell in house.variables}) == 9 for house in HOUSES)
        counts.add(min(len(found), 2))
    assert counts == {0, 1, 2}


@pytest.mark.parametrize("limit", [0, 1, 2, 50])
def test_it_stops_at_the_limit_and_repeats_itself(limit):
    found = first_solutions([ANY] * 81, limit)
    assert len(found) == limit
    assert found == first_solutions([ANY] * 81, 50)[:limit]


@pytest.mark.parametrize("cell", [0, 40, 80])
@pytest.mark.parametrize("mask", [0, 1, 1 << 10, 1 << 200])
def test_a_cell_without_a_digit_has_no_solution(cell, mask):
    assert first_solutions([mask if at == cell else ANY for at in range(81)], 2) == []


def test_sat_takes_over_when_guessing_leads_nowhere(monkeypatch):
    monkeypatch.setattr(classic, "PATIENCE", 1)
    pigeons = [domain(range(1, 6))] * 6 + [ANY] * 75
    for domains, count in (pigeons, 0), ([ANY] * 81, 3):
        with pytest.raises(OutOfBudget):
            next(band_solutions(domains))
        found = Session(replace(EMPTY, domains=domains)).search(limit=3).solutions
        assert len(set(map(tuple, found))) == count


def test_wrong_sizes_are_refused():
    with pytest.raises(ValueError, match="81 domains, not 80"):
        first_solutions([ANY] * 80, 1)


def test_classic_whatever_the_order_and_the_labels():
    shuffled = [AllDifferent(list(reversed(house.variables)), "") for house in reversed(HOUSES)]
    assert is_classic(EMPTY)
    assert is_classic(replace(EMPTY, constraints=shuffled, answer=range(80, -1, -1)))


@pytest.mark.parametrize(
    "change",
    [
        {"constraints": HOUSES[1:]},
        {"constraints": (HOUSES[1], *HOUSES[1:])},
        {"constraints": (AllDifferent(range(0, 81, 10), "diagonal"), *HOUSES[1:])},
        {"constraints": (AllDifferent((*range(9), 0), "repeats"), *HOUSES[1:])},
        {"constraints": (DistinctSum(range(9), 44, "sum"), *HOUSES[1:])},
        {"domains": [ANY] * 82},
        {"domains": [ANY] * 80 + [ANY | 1]},
        {"domains": [ANY] * 80 + [1 << 10]},
        {"answer": range(80)},
        {"answer": [0] * 81},
        {"objective": [(1, 0)]},
    ],
)
def test_a_similar_model_is_not_classic(change):
    assert is_classic(EMPTY)
    assert not is_classic(replace(EMPTY, **change))


def test_a_model_keeps_its_own_copy_of_what_it_was_made_from():
    cells, constraints = list(range(9)), list(HOUSES)
    inner = replace(EMPTY, constraints=(AllDifferent(cells, "row 1"), *HOUSES[1:]))
    outer = replace(EMPTY, constraints=constraints)
    for model, changing in (inner, cells), (outer, constraints):
        assert is_classic(model)
        changing.pop()
        assert is_classic(model)


@pytest.mark.corpus
def test_known_counts(corpus):
    for line in (corpus / "sudoku" / "counts.txt").read_text().split():
        grid, count, *answer = line.split(":")
        found = list(band_solutions(kc.parse(grid).model().domains))
        assert len(found) == len(set(map(tuple, found))) == int(count)
        assert all("".join(map(str, found[0])) == digits for digits in answer)
