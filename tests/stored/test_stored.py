"""What users stored with a release opens whole in every later one. These tests are permanent."""

import json
import pickle
import shutil

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import kakuro_cp as kc
from tests.samples import SMALL_SOLUTION, STORED, cli

FIRST, SECOND = STORED / "63f9642", STORED / "163dce4"


def pickled(release):
    return pickle.loads((release / "puzzles-and-results.pickle").read_bytes())


def titled(puzzles):
    return [(puzzle, puzzle.title) for puzzle in puzzles]


@pytest.mark.parametrize("release", [FIRST, SECOND])
def test_json_loads_whole(release):
    assert titled(kc.load_all(release / "puzzles.jsonl")) == titled(pickled(release)[0])


@pytest.mark.parametrize(("release", "count"), [(FIRST, 6), (SECOND, 8)])
def test_text_loads_whole(release, count):
    assert titled(kc.load_all(release / "puzzles.txt")) == titled(pickled(release)[0][:count])


def test_links_load_whole():
    assert titled(kc.load_all(SECOND / "links.txt")) == titled(pickled(SECOND)[0][8:])


@pytest.mark.parametrize("release", [FIRST, SECOND])
def test_pickled_puzzles_and_results_work_as_new_ones_do(release):
    puzzles, results = pickled(release)
    for puzzle in puzzles:
        assert {kc.parse(kc.dumps(puzzle, "json"))} == {puzzle}
    for stored in results:
        fresh = kc.solve(stored.puzzle)
        assert stored.puzzle in puzzles
        assert (stored.status, stored.objective) == (fresh.status, fresh.objective)
        assert stored.status != "unique" or stored.solution == fresh.solution
        assert kc.check(stored.puzzle, stored.solution) == []
        assert json.loads(json.dumps(stored.to_dict()))["status"] in str(stored)
        assert kc.to_svg(stored).startswith("<svg")
        assert pickle.loads(pickle.dumps(stored)) == stored


@pytest.mark.parametrize(
    ("name", "solution"),
    [("kakuro.cnf", [[0, 0, 0], [0, 1, 2], [0, 3, 4]]), ("flea.wcnf", [0, 1, 1])],
)
def test_a_variable_map_decodes_a_stored_answer(name, solution):
    run = cli("decode", FIRST / name, FIRST / f"{name}.out", "--json")
    assert json.loads(run.stdout)["solution"] == solution


def test_a_variable_map_decodes_a_fresh_answer():
    dimacs = (SECOND / "small.cnf").read_text()
    with Solver(bootstrap_with=CNF(from_string=dimacs)) as solver:
        assert solver.solve_limited(expect_interrupt=True)
        assert kc.decode(dimacs, solver.get_model()) == SMALL_SOLUTION


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("small.mzn", "r2c2 = 1;\nr2c3 = 2;\nr3c2 = 3;\nr3c3 = 4;\n----------\n"),
        ("small.smt2", "sat\n((r2c2 1)\n (r2c3 2)\n (r3c2 3)\n (r3c3 4))\n"),
    ],
)
def test_a_map_of_names_decodes(name, output):
    assert kc.decode((SECOND / name).read_text(), output) == SMALL_SOLUTION


@pytest.mark.parametrize(
    ("name", "status"),
    [("p10", "unique"), ("killer", "unique"), ("flea", "optimal"), ("bar-views", "optimal")],
)
def test_a_certificate_verifies(name, status):
    verification = kc.verify(SECOND / "certificates" / f"{name}.cnf.gz")
    assert (verification.ok, verification.status) == (True, status)


def test_a_log_of_runs_is_resumed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SECOND / "small.txt", tmp_path)
    shutil.copy(SECOND / "runs.csv", tmp_path)
    options = "--encodings diagram,totalizer,supports --solvers minisat22 --time-limit 10"
    assert cli("compare", "small.txt", *options.split(), "-o", "runs.csv").exit_code == 0
    stored, resumed = (folder / "runs.csv" for folder in (SECOND, tmp_path))
    _, *old_runs = stored.read_text().splitlines()
    _, *runs = resumed.read_text().splitlines()
    assert [run.split(",")[2] for run in runs] == ["diagram", "totalizer", "supports"]
    assert all(map(str.startswith, runs, old_runs))
