"""A program that follows a release's docs keeps working, but for the steps in CHANGELOG.md."""

import inspect
import json
import pkgutil
from pathlib import Path

import pytest

from kakuro_cp.cli import main
from tests.samples import python

HERE = Path(__file__).parent
FIRST = json.loads((HERE / "63f9642" / "interface.json").read_text())
SECOND = json.loads((HERE / "163dce4" / "interface.json").read_text())

NAMES = [
    (f"{module}.{name}", parameters)
    for module in ("kakuro_cp", "kakuro_cp.model")
    for name, parameters in FIRST[module].items()
] + list(SECOND["names"].items())
COMMANDS = [*FIRST["commands"].items(), *SECOND["commands"].items()]

REMOVED = {"kakuro_cp.model.Model": ["shape"]}
"""For each name, the parameters whose upgrade step is in CHANGELOG.md."""


@pytest.mark.parametrize(("name", "released"), NAMES)
def test_a_name_keeps_its_parameters_and_needs_no_new_one(name, released):
    value = pkgutil.resolve_name(name)
    released = [parameter for parameter in released if parameter not in REMOVED.get(name, ())]
    if not released:
        return
    parameters = inspect.signature(value).parameters
    assert set(released) <= set(parameters)
    positional = [p.name for p in parameters.values() if p.kind is p.POSITIONAL_OR_KEYWORD]
    kept = [parameter for parameter in positional if parameter in released]
    assert kept == positional[: len(kept)] == released[: len(kept)]
    for new in parameters.keys() - set(released):
        parameter = parameters[new]
        is_variadic = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        assert parameter.default is not parameter.empty or is_variadic


@pytest.mark.parametrize(("command", "released"), COMMANDS)
def test_a_command_keeps_its_flags(command, released):
    flags = {flag for p in main.commands[command].params for flag in (*p.opts, *p.secondary_opts)}
    assert set(released) <= flags


def test_what_the_notebooks_import():
    from kakuro_cp.encoders import sums

    assert sums.supports.__doc__


@pytest.mark.parametrize(
    ("program", "size"),
    [
        (["tests.promises.63f9642.killer_sudoku", HERE / "63f9642" / "killer.txt"], 9),
        (["tests.promises.163dce4.futoshiki"], 5),
    ],
)
def test_an_example_still_runs(program, size):
    run = python("-m", *program)
    *rows, verdict = run.stdout.splitlines()
    assert verdict == "unique: There is exactly one solution.", run.stderr
    assert [sorted(row.split()) for row in rows] == [list("123456789"[:size])] * size
