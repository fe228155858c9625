"""The kernel's filters and search, against brute force."""

import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kakuro_cp as kc
from kakuro_cp.kernel.tables import EASY, FULL, MEDIUM
from kakuro_cp.model import (
    Builder,
    Connected,
    DistinctSum,
    Model,
    Regular,
    domain,
)
from kakuro_cp.solving.session import Session
from tests.models import Bare, answer_of, answers, assignments, random_model
from tests.samples import EXAMPLE, OPEN_SUDOKU, SMALL
from tests.strategies import kakuros


@settings(max_examples=300)
@given(
    st.lists(st.sets(st.integers(1, 16), min_size=1, max_size=7), min_size=1, max_size=4), st.data()
)
def test_a_sum_keeps_exactly_the_digits_of_its_fillings(domains, data):
    total = sum(data.draw(st.sampled_from(sorted(digits))) for digits in domains)
    fillings = [f for f in product(*domains) if sum(f) == total and len(set(f)) == len(f)]
    run = DistinctSum(range(len(domains)), total, "the run")
    found = Session(Model(list(map(domain, domains)), [run])).propagate()
    assert found[:2] == ((list(map(domain, zip(*fillings))), None) if fillings else (None, 0))


@pytest.mark.parametrize("backend", ["auto", "sat", "cpsat"])
def test_a_long_sum_of_sixteen_digits(backend):
    cells, top = range(12), [1 << digit for digit in range(16, 6, -1)]
    model = Model([*top, *[domain(range(1, 17))] * 2], [DistinctSum(cells, 122, "the cage")])
    found = kc.solutions(Bare(model), backend=backend, presolve=backend == "auto")
    assert sorted(values[-2:] for values in found) == [(d, 7 - d) for d in range(1, 7)]


@given(kakuros(5, 5, most_open=30))
def test_propagation_ends_where_nothing_more_follows(puzzle):
    session = Session(puzzle.model())
    if settled := session.propagate().domains:
        assert session.propagate(settled, reasons=True) == (settled, None, [])


@given(kakuros(4, 4, most_open=12))
def test_each_strength_deduces_at_least_what_the_one_below_does(puzzle):
    session, wider = Session(puzzle.model()), None
    for strength in EASY, MEDIUM, FULL:
        session.kernel.strength = strength
        narrower = session.propagate().domains or [0] * session.kernel.variables
        assert not any(new & ~old for new, old in zip(narrower, wider or narrower))
        wider = narrower


def test_questions_with_totals_changed():
    rng = random.Random(0)
    for _ in range(500):
        session = Session(model := random_model(rng, objectives=False))
        for index, run in enumerate(model.constraints):
            if isinstance(run, DistinctSum):
                with session.changed_total(index, run.total + rng.randint(-2, 2)):
                    expected, found = answers(session.model_with()), session.search(limit=30)
                assert len({answer_of(model, v) for v in found[0]} & expected) == len(found[0])
                assert len(found.solutions) == min(30, len(expected))


def test_propagation_keeps_every_solution():
    rng = random.Random(0)
    for model in (random_model(rng, objectives=False) for _ in range(600)):
        settled = Session(model).propagate().domains
        for values in assignments(model):
            assert all(mask >> value & 1 for mask, value in zip(settled, values))


def test_connectivity_needs_each_articulation_point_and_bridge_and_nothing_apart():
    builder = Builder()
    middle, left, right, apart, bridge = (builder.flag() for _ in range(5))
    nodes = {"a": None, "m": middle, "l": left, "r": right, "z": None, "x": apart}
    edges = [("a", "m", bridge), ("m", "l"), ("m", "r"), ("l", "z"), ("r", "z")]
    builder.add(Connected(nodes, edges, "the graph"))
    assert Session(builder.model()).propagate().domains == [0b10, 0b11, 0b11, 0b01, 0b10]


def test_an_automaton_keeps_only_the_values_on_accepted_paths():
    three_in_a_row = {(0, 0): 0, (0, 1): 1, (1, 1): 2, (2, 1): 3, (3, 0): 3}
    model = Model([0b11] * 4, [Regular(range(4), three_in_a_row, 0, [3], "the line")])
    assert Session(model).propagate().domains == [0b11, 0b10, 0b10, 0b11]


def test_the_causes_account_for_every_value_removed():
    model = kc.load(EXAMPLE).model()
    settled, _, causes = Session(model).propagate(reasons=True)
    domains = list(model.domains)
    for variable, removed, constraint in causes:
        assert variable in model.constraints[constraint].variables
        assert removed and domains[variable] & removed == removed
        domains[variable] ^= removed
    assert domains == settled != model.domains


def test_a_search_that_runs_out_of_nodes_is_not_exhausted():
    assert Session(kc.parse(OPEN_SUDOKU).model()).search(budget=3) == ([], False, ())
    assert Session(kc.parse(SMALL).model()).search(budget=0).exhausted


def test_count_agrees_with_brute_force():
    rng = random.Random(0)
    for model in (random_model(rng) for _ in range(200)):
        if (expected := len(answers(model))) < 300:
            assert [kc.count(Bare(model), n) for n in (None, 0, 2)] == [
                expected,
                0,
                min(expected, 2),
            ]


def test_count_obeys_its_limits():
    assert kc.count(kc.Sudoku([[0] * 4] * 4)) == 288
    assert kc.count(OPEN_SUDOKU, 500) == 500
    with pytest.raises(kc.TimeLimitError):
        kc.count(OPEN_SUDOKU, time_limit=0.05)


def test_the_kernel_checks_what_a_caller_passes():
    kernel = Session(kc.parse(SMALL).model()).kernel
    kernel.start()
    for call, *arguments in [
        (kernel.start, None, [4]),
        (kernel.wake, -1),
        (kernel.set_total, 9, 3),
        (kernel.undo, 1),
    ]:
        with pytest.raises((IndexError, ValueError)):
            call(*arguments)
