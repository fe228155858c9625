"""Hand-made models of every constraint type, in random order, against brute force."""

import random
from dataclasses import replace

import pytest

import kakuro_cp as kc
from kakuro_cp.model import AllDifferent
from kakuro_cp.shared.masks import values_of
from kakuro_cp.solving.loaded import LoadedModel
from tests.models import Bare, answer_of, answers, assignments, random_model

METHODS = [
    {"backend": backend, "presolve": presolve}
    for backend in ("auto", "sat", "cpsat")
    for presolve in (True, False)
]


def assert_right(model, **options):
    expected = answers(model)
    result = kc.solve(Bare(model), **options)
    solved = (
        "optimal" if model.objective is not None else "unique" if len(expected) < 2 else "multiple"
    )
    assert result.status == (solved if expected else "unsolvable"), (model, options)
    if expected:
        assert answer_of(model, result.solution) in expected, (model, options)
    if len(expected) <= 40:
        found = [answer_of(model, values) for values in kc.solutions(Bare(model), **options)]
        assert sorted(found) == sorted(expected), (model, options)


@pytest.mark.parametrize("seed", range(4))
def test_random_models_in_random_order(seed):
    rng = random.Random(seed)
    runs = [
        (model, method) for _ in range(60) for model in [random_model(rng)] for method in METHODS
    ]
    for model, method in rng.sample(runs, len(runs)):
        assert_right(model, **method)


def test_probing_keeps_every_solution_and_leaves_no_value_that_propagation_refutes():
    rng, gains = random.Random(0), 0
    for model in (random_model(rng, objectives=False) for _ in range(300)):
        if not (loaded := LoadedModel(model)).kernel:
            continue
        probed = loaded.probed(None, ())
        for values in filter(model.is_solution, assignments(model)):
            assert all(mask >> value & 1 for mask, value in zip(probed, values)), model
        for variable, mask in enumerate(probed):
            for value in values_of(mask):
                tried = [*probed[:variable], 1 << value, *probed[variable + 1 :]]
                assert loaded.propagate(tried).domains, model
        gains += loaded.propagate().domains not in (None, probed)
    assert gains


def test_a_variant_leaves_no_rule_behind_for_the_next_puzzle():
    sudoku = kc.Sudoku([[1, 2, 3, 4], [3, 0, 0, 0], [0] * 4, [0] * 4])
    diagonals = [AllDifferent(cells, "a diagonal") for cells in ((0, 5, 10, 15), (3, 6, 9, 12))]
    variant = replace(sudoku.model(), constraints=[*sudoku.model().constraints, *diagonals])
    for _ in range(2):
        assert kc.solve(Bare(variant)).status == "unique"
        assert kc.solve(sudoku).status == "multiple"
        assert len(list(kc.solutions(sudoku))) == 6
