import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import matplotlib
import pandas as pd
import pytest

import kakuro_cp as kc
from kakuro_cp.study.runs import flag_faults
from tests.samples import EXAMPLE, SMALL, SUDOKU

matplotlib.use("Agg")
compare = partial(kc.compare, progress=False)


def test_a_row_for_each_encoding_that_applies_and_each_solver():
    table = compare({"k": SMALL, "s": SUDOKU}, solvers=["minisat22", "cadical195", "cpsat"])
    for name, text in (("k", SMALL), ("s", SUDOKU)):
        rows = table[table.puzzle == name]
        assert list(rows[rows.solver == "cadical195"].encoding) == kc.encodings(text)
        assert list(rows[rows.solver == "cpsat"].encoding) == kc.encodings(text, backend="cpsat")
    assert set(table.status) == {"unique"}
    assert (table[["variables", "clauses", "encode_time", "solve_time"]] > 0).all(axis=None)
    row = table[(table.encoding == "diagram") & (table.solver == "minisat22")].iloc[0]
    assert row.clauses == len(kc.encode(SMALL, encoding="diagram").clauses)


def test_a_time_out_is_a_row():
    table = compare(EXAMPLE, encodings=["diagram", "tables"], time_limit=0)
    assert table[["status", "timed_out"]].values.tolist() == [["unknown", True]] * 2
    assert [len(line.get_xdata()) for line in kc.cactus_plot(table).lines] == [0, 0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"solvers": ["kissat404"]}, "cannot prove uniqueness"),
        ({"encodings": ["diagrma"]}, "unknown CNF encoding"),
        ({"encodings": ["diagram", kc.Encoding("diagram")]}, "two encodings are called"),
        ({"solvers": ["cpsat:workers=2"]}, "no parameter 'workers'"),
        ({"solvers": ["cpsat:num_workers=many"]}, "no value that CP-SAT takes"),
        ({"solvers": ["cpsat:num_workers=-1"]}, "CP-SAT refuses"),
        ({"solvers": ["cpsat:relative_gap_limit=0.5"]}, "cannot be set"),
        ({"seeds": 0}, "number of seeds"),
        ({"encodings": ["triads"]}, "nothing to compare"),
    ],
)
def test_what_cannot_run_is_refused_up_front(options, message):
    with pytest.raises(kc.PuzzleError, match=message):
        compare([SMALL], **options)


def test_the_plots_show_the_table():
    table = compare([SMALL, EXAMPLE], encodings=["combinations", "diagram"])
    lines = {line.get_label(): list(line.get_ydata()) for line in kc.cactus_plot(table).lines}
    assert lines["diagram"] == sorted(table[table.encoding == "diagram"].total_time)
    widths = [bar.get_width() for bar in kc.size_plot(table).patches]
    assert table[table.encoding == "diagram"].clauses.median() in widths


def test_seeds_jobs_and_executors_give_the_same_runs():
    options = {"encodings": ["diagram", kc.Encoding("mine", sum="totalizer")], "seeds": 3}
    columns = ["encoding", "seed", "status", "conflicts", "decisions"]
    table = compare(EXAMPLE, **options)[columns]
    assert list(table.seed) == [0, 1, 2] * 2
    assert table[table.encoding == "mine"].decisions.nunique() > 1
    assert compare(EXAMPLE, jobs=2, **options)[columns].equals(table)
    with ThreadPoolExecutor(2) as executor:
        assert compare(EXAMPLE, executor=executor, **options)[columns].equals(table)


@pytest.mark.parametrize("jobs", [1, 2])
def test_wrong_encodings_are_flagged(jobs):
    if jobs > 1 and multiprocessing.get_start_method() != "fork":
        pytest.skip("a lambda reaches only a forked worker")
    loose = kc.Encoding("loose", sum=lambda formula, run: None)
    tight = kc.Encoding("tight", sum=lambda formula, run: formula.clauses.append([]))
    with pytest.warns(UserWarning, match="unsolvable by tight.*\nloose with minisat22 failed"):
        table = compare([SMALL, SUDOKU], encodings=["pairwise", loose, tight], jobs=jobs)
    assert list(table.status) == ["unique", "error", "unsolvable", "unique"]
    assert list(table.disagrees) == [True, False, True, False]
    assert len(kc.cactus_plot(table).lines[1].get_xdata()) == 0


def test_a_function_that_cannot_reach_a_worker_is_named():
    local = kc.Encoding("local", sum=lambda formula, run: None)
    with (
        ProcessPoolExecutor(1) as pool,
        pytest.raises(kc.PuzzleError, match="local cannot be sent"),
    ):
        compare(SMALL, encodings=local, executor=pool)


@pytest.mark.parametrize(
    ("claims", "disputed"),
    [
        ([("optimal", 9), ("optimal", 10)], True),
        ([("optimal", 9), ("solved", 8)], True),
        ([("optimal", 9), ("solved", 10)], False),
        ([("unsolvable", None), ("solved", None)], True),
        ([("unique", None), ("multiple", None)], True),
        ([("unique", None), ("solved", None), ("unknown", None)], False),
    ],
)
def test_only_contradictions_are_disputes(claims, disputed):
    run = {"puzzle": "p", "encoding": "e", "solver": "s"}
    rows = [run | {"status": status, "objective": cost} for status, cost in claims]
    assert bool(flag_faults(rows)) == disputed
    assert {row["disagrees"] for row in rows} == {disputed}


def test_the_scatter_plot_pairs_runs_and_sets_time_outs_apart():
    table = compare([SMALL, EXAMPLE], encodings=["combinations", "diagram"], seeds=2)
    table.loc[0, "timed_out"] = True
    finished, late = kc.scatter_plot(table, "diagram", ("combinations", "minisat22")).collections
    x, y = (list(table[table.encoding == e].total_time) for e in ("diagram", "combinations"))
    assert finished.get_offsets().tolist() == [list(point) for point in zip(x[1:], y[1:])]
    assert late.get_offsets()[0][1] > max(x + y[1:])
    with pytest.raises(kc.PuzzleError, match="fits several"):
        kc.scatter_plot(table, "minisat22", "diagram")


def test_a_log_is_resumed_and_gives_the_same_table(tmp_path):
    options = {"log": tmp_path / "runs.csv", "time_limit": None, "progress": False}
    puzzles = {"=1": SMALL, "two\nlines": SMALL}
    first = kc.compare(puzzles, encodings="diagram", **options)
    both = kc.compare(puzzles, encodings=["diagram", "totalizer"], **options)
    assert list(both["puzzle"]) == ["=1", "=1", "two\nlines", "two\nlines"]
    assert list(both["total_time"][::2]) == pytest.approx(list(first["total_time"]), abs=1e-6)
    assert list(both.dtypes) == list(kc.compare(SMALL, encodings="diagram").dtypes)
    assert len(options["log"].read_text().splitlines()) == 5


def test_a_cancelled_run_is_not_logged_as_a_time_out(tmp_path):
    (cancel := threading.Event()).set()
    options = {"encodings": "diagram", "log": tmp_path / "runs.csv", "progress": False}
    assert list(kc.compare(SMALL, cancel=cancel, **options)["status"]) == ["unknown"]
    assert list(kc.compare(SMALL, **options)["status"]) == ["unique"]


def test_par2_counts_twice_the_limit_in_a_table_and_in_its_log(tmp_path):
    log = tmp_path / "runs.csv"
    table = compare([SMALL, EXAMPLE], encodings=["diagram", "forbidden"], time_limit=7, log=log)
    for runs in table, pd.read_csv(log):
        runs = runs.assign(total_time=[1, 2, 3, 4], timed_out=[True, False, False, False])
        found = kc.scores(runs)[["encoding", "runs", "solved", "par2"]].values.tolist()
        assert found == [["forbidden", 2, 2, 3], ["diagram", 2, 1, 8.5]]


def test_cpsat_takes_parameters_and_each_row_has_them_all(tmp_path):
    solvers = ["cpsat", "cpsat:max_number_of_conflicts=0:symmetry_level=2", "minisat22"]
    options = {"encodings": ["integers", "diagram"], "solvers": solvers, "log": tmp_path / "a.csv"}
    for _ in "run", "resume":
        sat, usual, hobbled = compare(EXAMPLE, **options).itertuples()
        assert (usual.status, hobbled.timed_out, sat.parameters) == ("unique", True, "")
        changed = set(usual.parameters.split()) ^ set(hobbled.parameters.split())
        assert changed == {"symmetry_level=0", "symmetry_level=2", "max_number_of_conflicts=0"}


def test_the_scaling_plot_joins_medians_and_sets_time_outs_apart():
    table = compare([SMALL, SMALL], encodings="diagram", seeds=3)
    table = table.assign(n=[4] * 3 + [8] * 3, total_time=[1, 5, 2, 3, 4, 9])
    table.loc[3, "timed_out"] = True
    medians, late = kc.scaling_plot(table, "n").lines
    assert (medians.get_xydata().tolist(), list(late.get_xdata())) == ([[4, 2], [8, 9]], [8])
    with pytest.raises(kc.PuzzleError, match="does not hold numbers"):
        kc.scaling_plot(table, "kind")
