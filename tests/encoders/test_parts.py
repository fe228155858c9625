import gc
import random
from itertools import product

import pytest
from pysat.solvers import Solver

import kakuro_cp as kc
from kakuro_cp.encoders import choices, cnf
from kakuro_cp.encoders.units import UnitPropagator
from kakuro_cp.meter import Meter
from kakuro_cp.model import Builder, Connected, Count, DistinctSum, Model, domain
from tests.encoders.own import OTHER_PARTS
from tests.model.hitori import TWELVE
from tests.models import Bare, Product, answers, random_model

TREES = "mixed", "totalizer"  # These are stopped as they grow.


def names_of(part):
    return [name for name, choice in choices.ENCODINGS.items() if choice.part == part]


def test_a_user_may_encode_every_part_of_any_model():
    rng, own = random.Random(0), kc.Encoding("own", at_most_one="bitwise", **OTHER_PARTS)
    for _ in range(60):
        model = random_model(rng, objectives=False)
        found = kc.solutions(Bare(model), 20, encoding=own, presolve=False)
        found = [tuple(values[v] for v in model.answer_variables) for values in found]
        expected = answers(model)
        assert len(set(found) & expected) == len(found) == min(20, len(expected)), model


@pytest.mark.parametrize("name", names_of("objective"))
def test_each_way_to_optimise_finds_the_least_cost(name):
    rng, optima = random.Random(name), 0
    for _ in range(300):
        if (model := random_model(rng)).objective is not None:
            result = kc.solve(Bare(model), encoding=name, presolve=False)
            if expected := answers(model):
                optima += 1
                assert result.status == "optimal", model
                assert tuple(result.solution[v] for v in model.answer_variables) in expected, model
            else:
                assert result.status == "unsolvable", model
    assert optima > 20


@pytest.mark.parametrize("puzzle", [kc.Flea(4), kc.BarViews([3, 1, 3, 2], [2, 3, 1, 1])], ids=repr)
def test_the_ways_to_optimise_agree_with_cpsat(puzzle):
    ways = [*names_of("objective"), "combined"]
    assert set(ways[:2]) < set(kc.encodings(puzzle))
    results = [kc.solve(puzzle, encoding=way, presolve=False) for way in ways]
    assert {(r.status, r.objective) for r in results} == {("optimal", kc.solve(puzzle).objective)}


def test_descent_keeps_its_best_when_time_runs_out():
    result = kc.solve(kc.Flea(12), encoding="objective=descent", presolve=False, time_limit=2)
    assert result.status == "solved"
    assert result.bound < result.objective


@pytest.mark.parametrize("name", names_of("connected"))
def test_each_encoding_of_connectivity_solves_a_hitori(name):
    result = kc.solve(TWELVE, encoding=name, presolve=False)
    assert result.status == kc.solve(TWELVE).status
    assert (result.stats.variables == 144) == (name == "connected=cuts")


@pytest.mark.system
def test_a_file_gets_elimination_unless_that_is_far_larger_than_ranks():
    assert kc.encode(TWELVE).clauses == kc.encode(TWELVE, encoding="connected=elimination").clauses
    rng = random.Random(0)
    edges = [rng.sample(range(900), 2) for _ in range(3_000)]
    tangle = Bare(Model([], [Connected(dict.fromkeys(range(900)), edges, "a tangle")]))
    assert kc.encode(tangle).clauses == kc.encode(tangle, encoding="connected=ranks").clauses
    with pytest.raises(kc.PuzzleError, match="limit"):
        kc.encode(tangle, encoding="connected=elimination")


@pytest.mark.parametrize("name", names_of("count"))
def test_wide_counts_hold_exactly_within_their_bounds(name):
    rng = random.Random(0)
    for low, high in (0, 1), (1, 1), (2, 2), (3, 16), (0, 13), (7, 9), (15, 16), (14, 15), (0, 0):
        builder = Builder()
        builder.add(Count([builder.flag() for _ in range(16)], low, high, "some"))
        formula = cnf.to_cnf(builder.model(), choices.resolved(name), Meter())
        with Solver(bootstrap_with=formula.clauses) as solver:
            for size in range(17):
                true = rng.sample(range(1, 17), size)
                assumed = [x if x in true else -x for x in range(1, 17)]
                assert solver.solve(assumed) == (low <= size <= high)


@pytest.mark.parametrize("name", [name for name in names_of("count") if name[6:] not in TREES])
@pytest.mark.system
def test_a_count_past_the_limit_is_refused_before_it_is_written(name):
    builder = Builder()
    builder.add(Count([builder.flag() for _ in range(50_000)], 0, 25_000, "half"))
    with pytest.raises(kc.PuzzleError, match="limit"):
        kc.encode(Bare(builder.model()), encoding=name)


@pytest.mark.parametrize("values", [[4], [0, 1], [1, 5], [0, 2, 3], [1, 2, 4, 7, 8]])
def test_an_order_literal_is_true_exactly_up_to_its_value(values):
    formula = cnf.to_cnf(Model([domain(values)], []), choices.Parts(), Meter())
    order = {bound: formula.at_most(0, bound) for bound in range(-1, 10)}
    literals, propagator = formula.literals(0), UnitPropagator(formula.clauses)
    for value, (bound, at_most) in product(values, order.items()):
        assert (at_most if value <= bound else -at_most) in propagator.forced([literals[value]])
        excluding = propagator.forced([-at_most if value <= bound else at_most])
        assert excluding is None or -literals[value] in excluding


def test_a_constraint_of_ones_own_has_the_parts_of_its_decomposition():
    puzzle = Bare(Model([domain(range(1, 5))] * 2, [Product((0, 1), 4, "four")]))
    assert "table=conflicts" in kc.encodings(puzzle)
    assert len(list(kc.solutions(puzzle, encoding="table=conflicts", presolve=False))) == 3
    with pytest.raises(kc.PuzzleError, match="count=sorting does not apply"):
        kc.solve(puzzle, encoding="count=sorting")


def test_a_part_and_a_name_are_spelt_alike_in_text_and_in_an_encoding():
    by_keyword = kc.Encoding("mine", connected="elimination", at_most_one="bitwise")
    by_text = kc.encode(TWELVE, encoding="connected=elimination+at_most_one=bitwise")
    assert kc.encode(TWELVE, encoding=by_keyword).clauses == by_text.clauses
    with pytest.raises(kc.PuzzleError, match=r"unknown encoding of connected 'rank'.*ranks"):
        kc.encode(TWELVE, encoding="connected=rank")


def test_a_function_cannot_change_the_models_constraint():
    model = Model([domain([0, 1])], [Connected({"a": None, "b": None}, [], "both")])
    eats = kc.Encoding("eats", connected=lambda formula, graph: graph.nodes.clear())
    kc.encode(Bare(model), encoding=eats)
    assert len(model.constraints[0].nodes) == 2


@pytest.mark.parametrize("name", [*names_of("sum"), "minimal", "sequential", "bitwise"])
def test_a_clue_that_was_met_before_gets_the_same_clauses_and_labels(name):
    builder = Builder()
    for total, cells in (7, 1), (12, 1), (4, 2), (19, 2), (15, 3), (20, 5):
        run = [builder.variable(range(1, 10), f"{{{total}}}{n}") for n in range(cells)]
        builder.add(DistinctSum(run[::-1], total, f"{{run}} {total}"))
    model, parts = builder.model(), choices.resolved(name)
    # Nothing is copied beside a function of the user's.
    written = cnf.to_cnf(model, parts._replace(table=print), Meter())
    for _ in range(6):
        copied = cnf.to_cnf(model, parts, Meter())
        assert (copied.clauses, copied.labels()) == (written.clauses, written.labels())


def test_the_collector_is_left_as_it_was_found():
    with pytest.raises(kc.PuzzleError):
        kc.encode(TWELVE, encoding=kc.Encoding("fails", connected=lambda formula, graph: 1 / 0))
    assert gc.isenabled()
    gc.disable()
    try:
        kc.encode(TWELVE)
        assert not gc.isenabled()
    finally:
        gc.enable()
