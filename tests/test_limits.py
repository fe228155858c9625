"""Large or slow input is stopped by its limit, and not by the machine."""

import random
import threading
import tracemalloc
from itertools import islice

import pysolvers
import pytest

import kakuro_cp as kc
from kakuro_cp.backends.pysat_calls import run_limited
from kakuro_cp.meter import Meter
from tests.samples import SMALL


def random_views(side, tallest):
    rng = random.Random(side)
    views = ([tallest, *(rng.randrange(tallest) for _ in range(side - 1))] for _ in "fs")
    return kc.BarViews(*views)


def unclued(side):
    rows = [[kc.Block() if (r + c) % 9 == 0 else 0 for c in range(side)] for r in range(side)]
    return kc.Kakuro(rows)


@pytest.mark.parametrize("backend", ["auto", "sat", "cpsat"])
@pytest.mark.parametrize(("side", "tallest"), [(8, 10**9), (30, 1000)])
def test_least_solids_come_whatever_the_heights(side, tallest, backend):
    views = random_views(side, tallest)
    solids = set(kc.solutions(views, 3, backend=backend))
    assert [sum(map(sum, solid)) for solid in solids] == [kc.solve(views).objective] * 3


def test_least_solids_of_large_level_views_come_one_by_one():
    assert len(set(islice(kc.solutions(kc.BarViews([5] * 300, [5] * 200)), 4))) == 4


@pytest.mark.parametrize("large", [lambda: random_views(2000, 9), lambda: unclued(300)])
@pytest.mark.parametrize(
    "call", [kc.encode, kc.certify, lambda p: kc.solve(p, backend="sat", presolve=False)]
)
def test_a_formula_past_the_limit_is_refused_before_it_is_built(large, call):
    puzzle = large()
    tracemalloc.start()
    with pytest.raises(kc.PuzzleError, match=r"limit (of|is) [15],000,000"):
        call(puzzle)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6


def test_a_time_limit_covers_building_the_model():
    released = threading.Event()

    class Slow(kc.Puzzle):
        decode = check = None

        def model(self):
            released.wait(30)
            raise AssertionError("the solve waited for the model")

    assert kc.solve(Slow(), time_limit=0.05).status == "unknown"
    with pytest.raises(kc.TimeLimitError):
        kc.certify(Slow(), time_limit=0.05)
    released.set()


def test_nobody_waits_for_glucose_to_restart():
    restart, freed = threading.Event(), threading.Event()

    class Deaf:
        conf_budget = interrupt = lambda *_: None
        accum_stats = dict

        def solve_limited(self, *_, **__):
            return restart.wait(30)

        def delete(self):
            freed.set()

    with pytest.raises(kc.TimeLimitError):
        run_limited(solver := Deaf(), "glucose42", (), Meter(0.05))
    solver.delete()
    assert not freed.is_set()
    restart.set()
    assert freed.wait(30)


def test_a_solver_that_is_not_in_the_build_is_refused(monkeypatch):
    monkeypatch.delattr(pysolvers, "ergo_new", raising=False)
    with pytest.raises(kc.PuzzleError, match="not in this system's build"):
        kc.solve(SMALL, solver="ergo")
