import multiprocessing
import os
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path
from types import SimpleNamespace

import pytest

import kakuro_cp as kc
from kakuro_cp.formats.reading import Parsed
from tests.samples import AMBIGUOUS, CLASH, EXAMPLE, SMALL, SUDOKU, cli

MIXED = [SMALL, SUDOKU, AMBIGUOUS, EXAMPLE, CLASH, kc.Flea(4)] * 8


class Fatal(kc.Flea):
    def model(self):
        os._exit(9)


class Slow(kc.Flea):
    """Leaves a file in the current folder when it starts, and another if it is let finish."""

    def model(self):
        Path("started").touch()
        time.sleep(20)
        Path("finished").touch()
        return super().model()


@pytest.mark.parametrize("jobs", [None, 2])
def test_results_come_in_input_order(jobs):
    assert list(kc.solve_many(MIXED, jobs=jobs)) == list(map(kc.solve, MIXED))


def test_an_executor_is_used_and_left_running():
    with ThreadPoolExecutor(2) as pool:
        results = list(kc.solve_many(MIXED, executor=pool, prove=False))
        assert results == [kc.solve(puzzle, prove=False) for puzzle in MIXED]
        assert pool.submit(int).result() == 0


@pytest.mark.parametrize("jobs", [None, 2])
def test_an_endless_stream_is_read_only_a_little_ahead(jobs):
    taken = count()
    results = kc.solve_many((SMALL for _ in taken), jobs=jobs)
    assert len(list(islice(results, 500))) == 500
    results.close()
    assert next(taken) < 1500


@pytest.mark.parametrize("jobs", [None, 2])
def test_bad_input_is_raised_after_the_results_before_it(jobs):
    results = kc.solve_many([SMALL] * 20 + ["nonsense", SMALL], jobs=jobs)
    assert len(list(islice(results, 20))) == 20
    with pytest.raises(kc.PuzzleError, match="nonsense"):
        next(results)


def test_bad_options_are_refused_at_once():
    for puzzles, options in (([], {"jobs": 0}), ([], {"backend": "z3"}), (SMALL, {})):
        with pytest.raises(kc.PuzzleError):
            kc.solve_many(puzzles, **options)


def test_leaving_early_ends_the_workers_in_the_middle_of_their_tasks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    others = set(multiprocessing.active_children())
    results = kc.solve_many([SMALL, Slow(2), Slow(2)], jobs=2)
    assert next(results).status == "unique"
    workers = set(multiprocessing.active_children()) - others
    for _ in range(1000):
        if Path("started").exists():
            break
        time.sleep(0.01)
    results.close()
    assert [path.name for path in tmp_path.iterdir()] == ["started"]
    assert workers
    assert not any(worker.is_alive() for worker in workers)


@pytest.mark.parametrize("jobs", [None, 2])
def test_on_error_is_called_in_the_puzzles_turn(jobs):
    seen = []
    for result in kc.solve_many([SMALL, "nonsense", CLASH, 7], jobs=jobs, on_error=seen.append):
        seen.append(result)
    assert [getattr(x, "status", None) or x.index for x in seen] == ["unique", 2, "unsolvable", 4]
    assert str(seen[1]).startswith("item 2")


@pytest.mark.parametrize("jobs", [None, 2])
def test_what_on_error_returns_stands_in_the_row(jobs):
    rows = list(kc.solve_many(["nonsense", SMALL], jobs=jobs, on_error=lambda error: False))
    assert rows == [False, kc.solve(SMALL)]


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    sizes = []
    monkeypatch.setattr("kakuro_cp.shared.parallel.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(
        "kakuro_cp.shared.parallel._local_pool",
        lambda jobs: sizes.append(jobs) or ThreadPoolExecutor(1),
    )
    assert len(list(kc.solve_many([SMALL] * 2, jobs=64))) == 2
    assert sizes == [61]


def test_a_dead_worker_is_a_clear_error_and_finished_results_are_kept(tmp_path, monkeypatch):
    puzzles = [*[kc.parse(SMALL)] * 2000, Fatal()]
    found = [Parsed(line, puzzle) for line, puzzle in enumerate(puzzles, 1)]
    monkeypatch.setattr("kakuro_cp.cli.inputs.items_of", lambda *_, **__: found)
    (output := tmp_path / "out.jsonl").write_text("yesterday's")
    run = cli("solve", "any", "--jobs", 2, "-o", output)
    assert run.exit_code == 4
    assert "a worker process died" in run.stderr
    assert output.read_text() == "yesterday's"
    assert (tmp_path / "out.jsonl.partial").read_text().count('"unique"') > 500


@pytest.mark.parametrize("jobs", [1, 2])
def test_on_error_also_gets_the_malformed_rows_of_load_all(tmp_path, jobs):
    (tmp_path / "list.txt").write_text(f"{SUDOKU}\n{SUDOKU[1:]}\n{SUDOKU}\n")
    results = kc.solve_many(kc.load_all(tmp_path / "list.txt"), jobs=jobs, on_error=lambda e: e)
    first, error, last = results
    assert (first.status, last.status) == ("unique", "unique")
    assert (type(error), error.index, error.line) == (kc.ParseError, 2, 2)


def test_progress_goes_to_standard_error(capsys):
    list(kc.solve_many([SMALL] * 3, progress=True))
    assert "/3" in capsys.readouterr().err


@pytest.mark.filterwarnings("ignore")
def test_on_a_dask_cluster(tmp_path):
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        results = kc.solve_many(MIXED, executor=client.get_executor())
        assert list(results) == list(map(kc.solve, MIXED))
        (path := tmp_path / "list").write_text(f"{SUDOKU}\n" * 30)
        run = cli("solve", path, "--scheduler", cluster.scheduler_address, "--json")
        assert (run.exit_code, run.stdout.count('"unique"')) == (0, 30)


@pytest.mark.parametrize("jobs", [None, 2])
def test_grades_come_in_order_and_a_refused_puzzle_can_keep_its_row(jobs):
    first, refused, last = kc.grade_many([SMALL, CLASH, SUDOKU], jobs=jobs, on_error=lambda e: e)
    assert (first, refused.index, last) == (kc.grade(SMALL), 2, kc.grade(SUDOKU))
    with pytest.raises(kc.PuzzleError, match="item 2"):
        list(kc.grade_many([SMALL, AMBIGUOUS], jobs=jobs))
