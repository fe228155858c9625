"""The flow check and the search that uses it, against brute force and SAT."""

import random
from itertools import islice

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import kakuro_cp as kc
from kakuro_cp.diagnosis.assumptions import Assumptions
from kakuro_cp.kernel.tables import EXHAUSTED, OUT_OF_NODES, SOLVED
from kakuro_cp.meter import Meter
from kakuro_cp.model import DistinctSum, Model, domain
from kakuro_cp.solving.method import Method
from kakuro_cp.solving.neighbourhoods import Neighbourhoods
from kakuro_cp.solving.portfolio import Question
from kakuro_cp.solving.session import Session
from tests import brute_force
from tests.models import Bare
from tests.samples import HARD_KILLER, SMALL
from tests.strategies import kakuros, loose_kakuro

ENDLESS = 2**62
SAT_ALONE = Method("sat", presolve=False)


def by_flow(session, domains=None, off=(), limit=ENDLESS, steps=ENDLESS):
    kernel, found = session.settled(domains, off), []
    kernel.begin_search(session.flow)
    while len(found) < limit and (outcome := kernel.search(steps, ENDLESS, 0)) != EXHAUSTED:
        found += [tuple(kernel.values())] * (outcome == SOLVED)
    return found


def as_crossing_sums(sudoku):
    model = kc.parse(sudoku).model()
    lines = [
        DistinctSum(house.variables, 45, house.label, "across" if index < 9 else "down")
        for index, house in enumerate(model.constraints[:18])
    ]
    return Model(model.domains, [*lines, *model.constraints[18:]])


@settings(max_examples=150)
@given(kakuros(3, 4, most_open=7), st.randoms(use_true_random=True))
def test_it_finds_what_brute_force_does_with_clues_switched_off(puzzle, rng):
    assume(not any(run.rival for run in puzzle.runs))
    assumptions = Assumptions(puzzle)
    session = assumptions.session(Meter())
    dropped = [switch for switch in assumptions.switches if rng.random() < 0.15]
    kept = [each for each in assumptions.statements if each not in dropped]
    domains, off = session.domains_under(kept), session.switched_off(kept)
    assume(session.flow and len(found := by_flow(session, domains, off, 300)) < 300)
    rest = puzzle.with_clues({assumptions.statements[each].source: None for each in dropped})
    assert sorted(map(puzzle.decode, found)) == sorted(brute_force.solutions(rest))


def test_it_agrees_with_sat_and_its_cores_have_no_solution():
    rng, verdicts = random.Random(0), []
    for _ in range(250):
        puzzle = loose_kakuro(rng, 5, blocks=0.2, unclued=0.02, givens=0.15)
        run = rng.choice([run for run in puzzle.runs if run.clue > 1])
        assumptions = Assumptions(puzzle.with_clues({run: run.clue + rng.choice([-1, 1, 2])}))
        session = assumptions.session(Meter())
        kept = [each for each in assumptions.statements if rng.random() < 0.97]
        domains, off = session.domains_under(kept), session.switched_off(kept)
        if not session.propagate(domains, off).domains:
            continue
        question = Question(domains, off, wants_core=True)
        verdicts.append(
            found := [*islice(session.kernel_search(ENDLESS, question, session.flow), 1)]
        )
        model = session.model_with(domains, off)
        if found:
            assert all(constraint.holds(found[0]) for constraint in model.constraints)
            continue
        used, read = question.core
        wider = [domains[v] if v in read else mask for v, mask in enumerate(session.model.domains)]
        core = session.model_with(wider, set(range(len(session.model.constraints))) - used)
        assert not Session(core, method=SAT_ALONE).search(limit=1).solutions
    assert 10 <= verdicts.count([]) <= len(verdicts) - 10


@pytest.mark.parametrize("change", [0, 1])
def test_a_block_is_refuted_without_a_guess_if_it_does_not_balance(change):
    runs = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
    sums = [DistinctSum(cells, 15, "", "across") for cells in runs]
    sums += [DistinctSum(cells, 15 + change, "", "down") for cells in zip(*runs)]
    session = Session(Model([domain(range(1, 10))] * 9, sums))
    kernel = session.settled(None, ())
    assert not kernel.failed
    kernel.begin_search(session.flow)
    assert kernel.search(ENDLESS, 0, 1) == (EXHAUSTED if change else OUT_OF_NODES)


@pytest.mark.parametrize("steps", [ENDLESS, 30])
def test_restarts_and_pauses_lose_no_solution_and_repeat_none(steps):
    session = Session(as_crossing_sums(HARD_KILLER))
    assert by_flow(session, limit=1, steps=steps)
    assert session.kernel.conflicts > 100  # So it has restarted.
    assert by_flow(session, steps=steps) == [sum(kc.solve(HARD_KILLER).solution, ())]


def test_windows_neither_invent_a_second_solution_nor_hide_one(caplog):
    model = as_crossing_sums(HARD_KILLER)
    with caplog.at_level("DEBUG", "kakuro_cp"):
        assert kc.solve(Bare(model)).status == "unique"
    assert "window_search" in caplog.text
    free_pair = DistinctSum([81, 82], 3, "", "across")
    wider = Model([*model.domains, 0b110, 0b110], [*model.constraints, free_pair])
    assert len(list(kc.solutions(Bare(wider)))) == 2


def test_a_window_has_a_second_solution_of_a_loose_grid():
    model = loose_kakuro(random.Random(0), 20, blocks=0.2).model()
    first = Session(model).search(limit=1).solutions[0]
    windows = list(Neighbourhoods(model, Meter()).windows(first, model.domains))
    found = [Session(model).search(window).solutions for window in windows[:5]]
    assert all(found) and any(len(solutions) == 2 for solutions in found)
    assert sum(mask.bit_count() > 1 for mask in windows[0]) == 16


@pytest.mark.skipif(not kc.ACCELERATED, reason="it takes the compiled kernel")
def test_the_kernel_decides_a_wide_and_loosely_clued_grid():
    result = kc.solve(loose_kakuro(random.Random(0), 50, blocks=0.2))
    assert (result.status, result.stats.decided_by) == ("multiple", "kernel")


def test_the_flow_of_another_model_is_refused():
    kernel = Session(kc.parse(SMALL).model()).settled(None, ())
    with pytest.raises(ValueError, match="another model"):
        kernel.begin_search(Session(as_crossing_sums(HARD_KILLER)).flow)
