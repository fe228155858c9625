"""What was written against release 63f9642, or stored with it, still works. Never edit this."""

import inspect
import json
import pickle
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import kakuro_cp as kc
from kakuro_cp.cli import main

RELEASE = Path(__file__).parent / "63f9642"
INTERFACE = json.loads((RELEASE / "interface.json").read_text())
NAMES = [
    (module, name) for module in ("kakuro_cp", "kakuro_cp.model") for name in INTERFACE[module]
]


def pickled():
    return pickle.loads((RELEASE / "puzzles-and-results.pickle").read_bytes())


@pytest.mark.parametrize(("module", "name"), NAMES)
def test_a_name_keeps_its_parameters_and_needs_no_new_one(module, name):
    assert name in import_module(module).__all__
    value, released = getattr(import_module(module), name), INTERFACE[module][name]
    if not released:
        return
    parameters = inspect.signature(value).parameters
    assert set(released) <= set(parameters)
    positional = [p.name for p in parameters.values() if p.kind is p.POSITIONAL_OR_KEYWORD]
    kept = [parameter for parameter in positional if parameter in released]
    assert kept == positional[: len(kept)] == released[: len(kept)]
    for new in parameters.keys() - set(released):
        parameter = parameters[new]
        assert parameter.default is not parameter.empty or parameter.kind is parameter.VAR_KEYWORD


@pytest.mark.parametrize("command", INTERFACE["commands"])
def test_a_command_keeps_its_flags(command):
    flags = {flag for p in main.commands[command].params for flag in (*p.opts, *p.secondary_opts)}
    assert set(INTERFACE["commands"][command]) <= flags


def test_what_the_notebooks_import():
    from kakuro_cp.encoders import sums

    assert sums.supports.__doc__


@pytest.mark.parametrize("name", ["puzzles.txt", "puzzles.jsonl"])
def test_stored_puzzles_load_whole(name):
    loaded, (expected, _) = list(kc.load_all(RELEASE / name)), pickled()
    assert loaded == expected
    assert [puzzle.title for puzzle in loaded] == ["", "seed 5", "seed 5", "seed 5", "", ""]


def test_pickled_puzzles_and_results_work_as_new_ones_do():
    puzzles, results = pickled()
    assert [result.status for result in results] == ["unique"] * 4 + ["optimal"] * 2
    for puzzle, stored in zip(puzzles, results, strict=True):
        fresh = kc.solve(puzzle)
        assert (stored.puzzle, stored.status) == (puzzle, fresh.status)
        assert stored.objective == fresh.objective
        assert stored.status == "optimal" or stored.solution == fresh.solution
        assert kc.check(puzzle, stored.solution) == []
        assert {kc.parse(kc.dumps(puzzle, "json"))} == {puzzle}
        assert json.loads(json.dumps(stored.to_dict()))["status"] in str(stored)
        assert kc.to_svg(stored).startswith("<svg")
        assert pickle.loads(pickle.dumps(stored)) == stored


def test_the_killer_sudoku_example_still_runs():
    command = [sys.executable, "-m", "tests.promises.63f9642.killer_sudoku", RELEASE / "killer.txt"]
    run = subprocess.run(command, capture_output=True, text=True, cwd=RELEASE.parents[2])
    *rows, verdict = run.stdout.splitlines()
    assert verdict == "unique: There is exactly one solution.", run.stderr
    assert [sorted(row.split()) for row in rows] == [list("123456789")] * 9
