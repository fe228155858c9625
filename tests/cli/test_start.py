import click
import pytest

import kakuro_cp as kc
from kakuro_cp.cli import main
from kakuro_cp.kernel.instruction_sets import NAMES, usable
from tests.samples import EXAMPLE, SUDOKU, cli, python

HEAVY = {
    *("numpy", "pandas", "ortools", "tqdm", "charset_normalizer"),
    *("multiprocessing", "subprocess", "concurrent.futures"),
    *("kakuro_cp.cli.explaining", "kakuro_cp.cli.publishing", "kakuro_cp.cli.studying"),
}
SCRIPT = """
import sys
from kakuro_cp.cli import main
try:
    main()
finally:
    print(*sys.modules, file=sys.stderr)
"""


@pytest.mark.parametrize("arguments", [[EXAMPLE], ["-", "--to", "line"], ["-", "--to", "table"]])
def test_a_small_solve_imports_nothing_heavy(arguments):
    solved = kc.dumps(kc.parse(SUDOKU), "line", kc.solve(SUDOKU).solution)
    run = python("-c", SCRIPT, "solve", *arguments, input=f".{solved[1:]}" * 20)
    modules = set(run.stderr.split())
    assert (run.returncode, modules & HEAVY) == (0, set())
    assert "kakuro_cp.cli.solving" in modules


def test_every_command_loads():
    assert all(isinstance(c, click.Command) and c.name == n for n, c in main.commands.items())
    assert "count" in cli("--help").stdout


@pytest.mark.parametrize("vectors", usable())
def test_the_version_names_the_build(monkeypatch, vectors):
    monkeypatch.setenv("KAKURO_CP_VECTORS", vectors)
    build = f"compiled kernel, {NAMES[vectors]}" if kc.ACCELERATED else "interpreted kernel"
    assert cli("--version").stdout == f"kakuro-cp, version {kc.__version__} ({build})\n"


@pytest.mark.parametrize(
    ("compiled", "seconds", "times"), [(False, 0, 1), (False, 1e9, 0), (True, 0, 0)]
)
def test_only_a_long_interpreted_batch_advises_compiling(monkeypatch, compiled, seconds, times):
    monkeypatch.setattr(kc, "ACCELERATED", compiled)
    monkeypatch.setattr("kakuro_cp.cli.batches._LONG_SECONDS", seconds)
    assert cli("solve", "-", stdin=f"{SUDOKU}\n" * 6).stderr.count("C compiler") == times
