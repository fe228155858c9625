"""The kernel's filters and search, against brute force."""

import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kakuro_cp as kc
from kakuro_cp.kernel.tables import EASY, FULL, MEDIUM
from kakuro_cp.model import AllDifferent, Clause, DistinctSum, Linear, Model, Table, domain
from kakuro_cp.solving import portfolio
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
        assert session.propagate(settled, causes=True) == (settled, None, [])


@given(kakuros(4, 4, most_open=12))
def test_each_strength_deduces_at_least_what_the_one_below_does(puzzle):
    session, wider = Session(puzzle.model()), None
    for strength in EASY, MEDIUM, FULL:
        session.kernel.strength = strength
        narrower = session.propagate().domains or [0] * session.kernel.variables
        assert not any(new & ~old for new, old in zip(narrower, wider or narrower))
        wider = narrower


@pytest.mark.parametrize("seed", range(3))
def test_questions_with_constraints_off_totals_changed_and_domains_narrowed(seed):
    rng = random.Random(seed)
    for _ in range(150):
        session = Session(model := random_model(rng, objectives=False))
        for _ in range(3):
            indices = range(len(model.constraints))
            for index in indices:
                if isinstance(run := model.constraints[index], DistinctSum) and rng.random() < 0.3:
                    session.set_total(index, run.total + rng.randint(-2, 2))
            off = [index for index in indices if rng.random() < 0.3]
            domains = [mask & ~(1 << rng.randrange(12)) for mask in model.domains]
            asked = session.model_with(domains, off)
            assert len(asked.constraints) == len(model.constraints) - len(off)

            found, exhausted = session.search(domains, off, limit=30)
            expected = answers(asked)
            assert exhausted == (len(expected) < 30)
            assert len({answer_of(model, values) for values in found} & expected) == len(found)
            assert len(found) == min(30, len(expected))
            settled = session.propagate(domains, off).domains
            for values in assignments(asked):
                assert all(mask >> value & 1 for mask, value in zip(settled, values))


def test_the_causes_account_for_every_value_removed():
    model = kc.load(EXAMPLE).model()
    settled, _, causes = Session(model).propagate(causes=True)
    domains = list(model.domains)
    for variable, removed, constraint in causes:
        assert variable in model.constraints[constraint].variables
        assert removed and domains[variable] & removed == removed
        domains[variable] ^= removed
    assert domains == settled != model.domains


def test_a_search_that_runs_out_of_nodes_is_not_exhausted():
    assert Session(kc.parse(OPEN_SUDOKU).model()).search(budget=3) == ([], False)
    assert Session(kc.parse(SMALL).model()).search(budget=0).exhausted


@pytest.mark.parametrize("nodes", [0, 1, 2])
def test_sat_takes_over_without_losing_or_repeating_a_solution(nodes, monkeypatch):
    monkeypatch.setattr(portfolio, "node_budgets", lambda *_: (0, nodes))
    puzzle = kc.parse(r"\8 . . . \7 . .")
    found = list(kc.solutions(puzzle))
    assert len(found) == len(set(found)) == kc.count(puzzle) == 72
    assert kc.solve(puzzle).stats.decided_by == "sat"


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


@pytest.mark.parametrize(
    "model",
    [
        Model([6], [AllDifferent([0, 1], "")]),
        Model([6], [AllDifferent([-1], "")]),
        Model([6], [DistinctSum([2**40], 3, "")]),
        Model([6], [DistinctSum([0], "3", "")]),
        Model([6], [Clause([(7, 2)], "")]),
        Model([6], [Linear([(1, None)], 0, 1, "")]),
        Model([6], [Table([0], [(1, 2)], "")]),
        Model([6], ["a rule"]),
        Model([6], [], answer=[3]),
        Model([-6], []),
        Model([6.5], []),
    ],
)
@pytest.mark.parametrize("backend", ["auto", "sat", "cpsat"])
def test_a_faulty_model_is_refused(model, backend):
    with pytest.raises(kc.PuzzleError, match="the model"):
        kc.solve(Bare(model), backend=backend)


def test_what_the_kernel_cannot_hold_goes_to_a_solver():
    wide = Model([1 << 70 | 1 << 3], [Clause([(0, 1 << 70)], "")])
    heavy = Model([3, 3], [Linear([(2**40, 0), (1, 1)], 2**40, 2**40, "")])
    for model, solution in (wide, (70,)), (heavy, (1, 0)):
        result = kc.solve(Bare(model))
        assert (result.status, result.solution) == ("unique", solution)
        assert result.stats.decided_by == "sat"


def test_a_fraction_is_not_cut_off():
    for constraint, count in (DistinctSum([0], 2.5, ""), 0), (Linear([(1, 0)], 1.5, 3, ""), 2):
        model = Model([0b1110], [constraint])
        assert Session(model).kernel is None
        assert kc.count(Bare(model)) == count


def test_the_kernel_checks_what_a_caller_passes():
    kernel = Session(kc.parse(SMALL).model()).kernel
    kernel.start()
    for call, *arguments in [
        (kernel.start, [1]),
        (kernel.start, None, [4]),
        (kernel.wake, -1),
        (kernel.set_total, 9, 3),
        (kernel.undo, 1),
        (kernel.prefer, []),
    ]:
        with pytest.raises((IndexError, ValueError)):
            call(*arguments)
