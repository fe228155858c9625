"""A model is plain, checked data, whatever it was made from."""

import math
from dataclasses import dataclass
from itertools import permutations

import numpy as np
import pytest

import kakuro_cp as kc
from kakuro_cp.model import (
    AllDifferent,
    Clause,
    Connected,
    Constraint,
    DistinctCombinations,
    DistinctSum,
    Linear,
    Model,
    Table,
    domain,
    equals,
)
from tests.models import Bare, Product
from tests.samples import EXAMPLE, SUDOKU

BACKENDS = [{}, {"backend": "sat", "presolve": False}, {"backend": "cpsat", "presolve": False}]
every_backend = pytest.mark.parametrize("options", BACKENDS, ids=["auto", "sat", "cpsat"])


def solutions(model, **options):
    return sorted(kc.solutions(Bare(model), **options))


@every_backend
def test_an_iterator_is_read_once_and_kept(options):
    table = Table(iter([0, 1]), permutations([1, 2]), "a table")
    model = Model(iter([domain([1, 2])] * 2), iter([table]))
    assert solutions(model, **options) == [(1, 2), (2, 1)]
    assert kc.certify(Bare(model)).status == "multiple"


@every_backend
def test_small_numpy_integers_do_not_wrap(options):
    digits = np.arange(1, 10, dtype=np.uint8)
    table = Table([0], np.array([[2], [9]], dtype=np.uint8), "a table")
    either = Clause([equals(np.uint8(1), digits[7]), equals(1, digits[8])], "a clause")
    model = Model([domain(digits)] * 2, [table, either])
    assert solutions(model, **options) == [(2, 8), (2, 9), (9, 8), (9, 9)]


@pytest.mark.parametrize(
    "encoding", ["combinations", "forbidden", "supports", "diagram", "totalizer"]
)
@pytest.mark.parametrize(("total", "count"), [(0, 2), (1, 0)])
def test_a_sum_of_nothing_is_zero(encoding, total, count):
    model = Model([domain([1, 2])], [DistinctSum([], total, "nothing")])
    assert len(solutions(model, encoding=encoding, presolve=False)) == count


@every_backend
def test_a_range_may_end_anywhere(options):
    for low, high, values in (1.5, 3, [2, 3]), (-math.inf, 2.9, [1, 2]), (2, 10**30, [2, 3]):
        model = Model([domain([1, 2, 3])], [Linear([(1.0, 0)], low, high, "a range")])
        assert solutions(model, **options) == [(value,) for value in values]


@every_backend
@pytest.mark.parametrize("shift", range(4))
def test_costs_that_floats_cannot_tell_apart(options, shift):
    extras = [3, 1, 2, 0, 1, 3, 2][shift : shift + 4]
    pairs = [Clause([equals(v, 1), equals((v + 1) % 4, 1)], "a pair") for v in range(4)]
    model = Model([3] * 4, pairs, objective=[(2**54 + e, v) for v, e in enumerate(extras)])
    result = kc.solve(Bare(model), **options)
    least = 2**55 + min(sum(extras[::2]), sum(extras[1::2]))
    assert (result.status, result.objective) == ("optimal", least)


def test_numbers_beyond_a_solver_are_refused_by_it_alone():
    huge = Bare(
        Model([3, 3], [Linear([(2**70, 0), (1, 1)], 2**70, 2**70, "")], objective=[(2**70, 0)])
    )
    assert kc.solve(huge).solution == (1, 0)
    for call in (
        lambda: kc.solve(huge, backend="cpsat", presolve=False),
        lambda: kc.export(huge, "minizinc"),
        lambda: kc.encode(huge).to_wcnf(),
    ):
        with pytest.raises(kc.PuzzleError, match="too large"):
            call()


def test_a_start_that_is_no_solution_is_not_taken_for_the_optimum():
    model = Model([3], [Clause([equals(0, 1)], "")], objective=[(1, 0)], start=[0])
    assert kc.solve(Bare(model)).objective == 1


@pytest.mark.parametrize(
    "make",
    [
        lambda: Model([6], [AllDifferent([0, 1], "")]),
        lambda: Model([6], [AllDifferent([-1], "")]),
        lambda: Model([6], [Product([1], 1, "")]),
        lambda: Model([6], [Clause([(7, 2)], "")]),
        lambda: Model([6], ["a rule"]),
        lambda: Model([6], [], answer=[3]),
        lambda: Model([6], [DistinctCombinations([DistinctSum([0], 1, "")], "")]),
        lambda: Model([-6], []),
        lambda: Model([6.5], []),
        lambda: DistinctSum([0], "3", ""),
        lambda: DistinctSum([0], 2.5, ""),
        lambda: Clause([0], ""),
        lambda: Linear([(1, None)], 0, 1, ""),
        lambda: Table([0], [(1, 2)], ""),
        lambda: Connected({"a": None}, [("a", "b")], ""),
        lambda: domain([-1]),
    ],
)
def test_nonsense_is_refused_as_it_is_made(make):
    with pytest.raises(kc.PuzzleError, match="the model"):
        make()


@pytest.mark.parametrize("puzzle", [kc.load(EXAMPLE), kc.parse(SUDOKU)])
def test_the_models_that_skip_the_checks_would_pass_them(puzzle):
    model = puzzle.model()
    remade = [type(each)(**vars(each)) for each in model.constraints]
    assert Model(model.domains, remade, model.names) == model


def test_a_constraint_too_wide_for_a_table_asks_for_a_decomposition():
    model = Model([domain(range(1, 10))] * 9, [Product(range(9), 362880, "the cage")])
    with pytest.raises(kc.PuzzleError, match=r"the cage has more than .* Product a decomposed"):
        kc.solve(Bare(model))


def test_a_decomposition_into_itself_is_refused():
    @dataclass(frozen=True)
    class Endless(Constraint):
        variables: tuple

        def holds(self, values):
            return True

        def decomposed(self, builder):
            yield self

    with pytest.raises(kc.PuzzleError, match="never ends"):
        kc.solve(Bare(Model([3], [Endless((0,))])))
