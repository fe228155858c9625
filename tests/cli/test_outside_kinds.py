import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import kakuro_cp as kc
from examples import futoshiki

RECORD = kc.dumps(futoshiki.EXAMPLE, "json")
KINDS = "--kinds", futoshiki.__file__
# Spawned workers inherit no class, so they show whether a kind can be imported there.
MAIN = "import multiprocessing as m, kakuro_cp.cli as c; m.set_start_method('spawn'); c.main()"


@pytest.fixture
def run(tmp_path):
    (tmp_path / "f.json").write_text(RECORD)
    environment = os.environ | {"PYTHONPATH": str(Path(kc.__file__).parents[1])}

    def run(*arguments):
        command = [sys.executable, "-c", MAIN, *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    return run


def test_a_kind_from_a_file_reaches_the_workers(run):
    done = run(*KINDS, "solve", "f.json", "f.json", "--jobs", "2", "--json", "--kind", "futoshiki")
    assert [json.loads(line)["status"] for line in done.stdout.splitlines()] == ["unique"] * 2


def test_json_is_written_where_text_cannot_be(run):
    assert run(*KINDS, "convert", "f.json").stdout == RECORD
    assert kc.parse(run(*KINDS, "minimize", "f.json").stdout).signs == futoshiki.EXAMPLE.signs


def test_the_output_of_solve_is_an_answer(run, tmp_path):
    (tmp_path / "answer.txt").write_text(str(kc.solve(futoshiki.EXAMPLE)))
    assert run(*KINDS, "check", "f.json", "answer.txt").stdout == "correct\n"


def test_an_installed_kind_needs_no_option(run, tmp_path):
    (tmp_path / "signs.py").write_text(Path(futoshiki.__file__).read_text())
    (info := tmp_path / "signs-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: signs\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[kakuro_cp.kinds]\nfutoshiki = signs:Futoshiki\n")
    assert run("count", "f.json").stdout == "1\n"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("absent.py", "no such file"),
        ("absent", "No module"),
        ("broken.py", "ZeroDivisionError"),
        ("json.py", "rename the file"),
    ],
)
def test_what_cannot_be_imported_is_one_line(run, tmp_path, name, message):
    (tmp_path / "broken.py").write_text("1 / 0")
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "json.py").write_text("")
    done = run("--kinds", f"own/{name}" if name == "json.py" else name, "solve", "f.json")
    assert done.returncode == 2 and message in done.stderr and done.stderr.count("\n") == 1
