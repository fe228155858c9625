import json
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

import kakuro_cp as kc
from kakuro_cp.backends.solvers import SOLVERS
from tests.samples import (
    AMBIGUOUS,
    CLASH,
    DATA,
    EXAMPLE,
    OPEN_SUDOKU,
    SMALL,
    SMALL_SOLUTION,
    SUDOKU,
    jsonl,
    python,
)

P10 = json.loads((DATA / "p10" / "expected.json").read_text())
HARD_FOR_SAT = next(c["text"] for c in jsonl(DATA / "stress.jsonl") if "6x6-one" in c["id"])


@pytest.mark.parametrize("name", P10)
@pytest.mark.parametrize("options", [{}, {"backend": "cpsat", "presolve": False}], ids=str)
def test_contest_grids_with_and_without_the_rule(name, options):
    path, expected = DATA / "p10" / name, P10[name]
    result = kc.solve(path, **options)
    assert result.status == expected["status"]
    assert len(list(kc.solutions(path, **options))) == expected["solutions"]
    if result.status == "unique":
        written = kc.dumps(result.puzzle, "p10", result.solution)
        assert written.encode() == path.with_suffix(".sor").read_bytes()
    without_rule = kc.load(path, unique_combinations=False)
    assert len(set(kc.solutions(without_rule))) == expected["solutions_without_rule"]


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_is_right_or_refused_up_front(solver):
    if solver == "ergo" and sys.platform == "win32":
        pytest.skip("python-sat has no ergo on Windows")
    options = {"solver": solver, "presolve": False}
    assert kc.solve(SMALL, prove=False, **options).solution == SMALL_SOLUTION
    assert kc.solve(CLASH, prove=False, **options).status == "unsolvable"
    assert kc.solve(HARD_FOR_SAT, prove=False, time_limit=0.2, **options).status == "unknown"
    if SOLVERS[solver].stopped_by == "process":
        with pytest.raises(kc.PuzzleError, match="only once"):
            kc.solve(SMALL, **options)
    else:
        assert kc.solve(SUDOKU, seed=3, **options).status == "unique"
        assert kc.solve(kc.Flea(5), **options).objective == 9


@pytest.mark.parametrize("puzzle", [SMALL, AMBIGUOUS, SUDOKU, kc.Flea(), kc.BarViews([1], [1])])
def test_without_proof_the_status_is_solved(puzzle):
    result = kc.solve(puzzle, prove=False)
    assert (result.status, result.alternative) == ("solved", None)
    assert kc.check(puzzle, result.solution) == []


@pytest.mark.parametrize("backend", ["auto", "sat", "cpsat"])
def test_no_time_gives_unknown_and_never_unsolvable(backend):
    for puzzle in (EXAMPLE, SUDOKU):
        result = kc.solve(puzzle, backend=backend, time_limit=0)
        assert (result.status, result.solution) == ("unknown", None)


@pytest.mark.parametrize("backend", ["auto", "sat", "cpsat"])
def test_a_time_limit_keeps_the_best_answer_and_an_honest_bound(backend):
    result = kc.solve(kc.Flea(16), backend=backend, time_limit=1)
    assert result.status == "solved"
    assert kc.check(kc.Flea(16), result.solution) == []
    assert 16 <= result.bound < result.objective == len(result.solution)


def test_an_enumeration_that_is_cut_short_says_so():
    with pytest.raises(kc.TimeLimitError):
        list(kc.solutions(OPEN_SUDOKU, time_limit=0.1))


def test_solutions_is_lazy_and_obeys_its_limit():
    assert len(set(islice(kc.solutions(OPEN_SUDOKU), 5))) == 5
    assert [len(list(kc.solutions(AMBIGUOUS, limit))) for limit in (0, 1, 9)] == [0, 1, 2]


def test_the_ladder_reaches_cp_sat_for_an_arithmetic_refutation():
    result = kc.solve(HARD_FOR_SAT, presolve=False)
    assert (result.status, result.stats.decided_by) == ("unsolvable", "cpsat")


def test_results_do_not_depend_on_what_was_solved_before():
    first = kc.solve(OPEN_SUDOKU)
    for _ in range(250):
        assert kc.solve(SUDOKU).status == "unique"
    assert kc.solve(CLASH).status == "unsolvable"
    assert kc.solve(OPEN_SUDOKU) == first != kc.solve(OPEN_SUDOKU, seed=1)


def test_solving_from_several_threads():
    calls = [(p, b) for p in (SUDOKU, OPEN_SUDOKU, EXAMPLE, kc.Flea(6)) for b in ("auto", "cpsat")]
    expected = [kc.solve(puzzle, backend=backend) for puzzle, backend in calls]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda call: kc.solve(call[0], backend=call[1]), calls * 5))
    assert found == expected * 5


@pytest.mark.parametrize(
    "options",
    [
        {"backend": "z3"},
        {"encoding": "nope"},
        {"encoding": "triads"},
        {"encoding": "diagram+totalizer"},
        {"backend": "cpsat", "encoding": "diagram"},
        {"backend": "cpsat", "solver": "minisat22"},
        {"solver": "nope"},
        {"time_limit": -1},
        {"time_limit": float("nan")},
        {"seed": "x"},
    ],
    ids=str,
)
def test_bad_options_are_refused(options):
    with pytest.raises(kc.PuzzleError):
        kc.solve(SMALL, **options)


def test_a_wrong_model_cannot_return_a_wrong_solution():
    class Careless(kc.Sudoku):
        def model(self):
            return kc.parse(SUDOKU).model()

    with pytest.raises(RuntimeError, match="disagrees with its rules"):
        kc.solve(Careless(kc.parse(CLASH).grid))


def test_the_contest_example_imports_no_solver():
    script = (
        "import sys, kakuro_cp as kc, kakuro_cp.cli;"
        f"status = kc.solve(kc.load({str(EXAMPLE)!r})).status;"
        "print(status, {'ortools', 'pysat', 'numpy'} & set(sys.modules))"
    )
    assert python("-c", script).stdout == "unique set()\n"


INTERRUPT_TWICE = """
import os, signal, sys, threading
import kakuro_cp as kc
signal.signal(signal.SIGINT, signal.default_int_handler)
for _ in range(2):
    threading.Timer(0.7, os.kill, (os.getpid(), signal.SIGINT)).start()
    try:
        kc.solve({puzzle}, **{options})
    except KeyboardInterrupt:
        print("stopped")
print(kc.solve(kc.Flea(3), **{options}).solution is not None)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize(
    ("puzzle", "options"),
    [
        ("kc.Flea(16)", {}),
        ("kc.Flea(16)", {"backend": "cpsat"}),
        ("kc.Flea(16)", {"solver": "cadical195"}),
        (repr(HARD_FOR_SAT), {"backend": "sat", "presolve": False}),
        (repr(HARD_FOR_SAT), {"solver": "kissat404", "presolve": False, "prove": False}),
    ],
    ids=["auto", "cpsat", "cadical", "minisat", "kissat"],
)
def test_ctrl_c_stops_a_solve_and_leaves_the_interpreter_usable(puzzle, options):
    run = python("-c", INTERRUPT_TWICE.format(puzzle=puzzle, options=options))
    assert run.stdout.split() == ["stopped", "stopped", "True"], run.stderr
