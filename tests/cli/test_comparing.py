import csv
import shlex
import sys

import pytest

from tests.samples import AMBIGUOUS, SMALL, cli


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(SMALL)
    return tmp_path


def compare(*more, file="a.txt"):
    return cli("compare", file, "--encoding", "diagram,totalizer", "-o", "runs.csv", *more)


def rows():
    with open("runs.csv", newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_it_records_each_run_and_its_circumstances():
    run = compare("--seeds", "2", "-j", "2")
    assert run.exit_code == 0
    assert run.stdout.count("2/2") == 2
    assert [(row["status"], row["seed"]) for row in rows()] == [("unique", s) for s in "0101"]
    assert "python-sat 1." in rows()[0]["versions"]
    assert "cores" in rows()[0]["machine"]


def test_it_resumes_after_a_cut_anywhere_in_the_last_line(folder):
    compare()
    whole, first = (folder / "runs.csv").read_bytes(), rows()[0]
    for cut in (1, 2, 40, 200):
        (folder / "runs.csv").write_bytes(whole[:-cut])
        assert "1 runs are done, and 1 remain" in compare().stderr
        assert rows()[0] == first
        assert [row["machine"] for row in rows()] == [first["machine"]] * 2
    assert "2 runs are done, and 2 remain" in compare("--seeds", "2").stderr


@pytest.mark.parametrize(
    ("file", "change", "options", "message"),
    [
        ("a.txt", str, ["--time-limit", "5"], "had time_limit 10.0"),
        ("a.txt", str, ["--solver", "glucose4"], "not asked for"),
        ("a.txt", lambda _: AMBIGUOUS, [], "has changed"),
        ("runs.csv", lambda _: "name,age\n", [], "not written by compare"),
        ("runs.csv", lambda text: text.replace("unique", "x", 1), [], "line 2: this row is dam"),
    ],
)
def test_a_file_that_does_not_fit_is_left_alone(folder, file, change, options, message):
    compare()
    (folder / file).write_text(change((folder / file).read_text()))
    before = (folder / "runs.csv").read_bytes()
    run = compare(*options)
    assert (run.exit_code, (folder / "runs.csv").read_bytes()) == (2, before)
    assert message in run.stderr


def test_a_name_stays_text_and_is_known_again(folder):
    (folder / "=1+1,é.txt").write_text(SMALL)
    compare(file="=1+1,é.txt")
    assert rows()[0]["puzzle"] == "'=1+1,é.txt #1"
    assert "0 remain" in compare(file="=1+1,é.txt").stderr


def test_failures_count_twice_the_limit_and_disputes_are_flagged():
    crash, liar = (
        shlex.join([sys.executable, "-c", code]) for code in ("1/0", "print('s UNSATISFIABLE')")
    )
    run = compare("--solver", "minisat22", "--external", crash, "--external", liar)
    assert run.exit_code == 1
    assert run.stdout.splitlines()[-1].split()[-4:] == ["0/1", "1", "0", "20.0000"]
    assert "disagree: unique by" in run.stderr
    assert [row["disagrees"] for row in rows()] == ["True", "False", "True"] * 2


def test_a_file_of_kinds_brings_its_encodings(folder, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    code = "import kakuro_cp as kc\nALL = [kc.Encoding({!r}, sum='diagram')]"
    (folder / "own_encodings.py").write_text(code.format("mine"))
    (folder / "taken_name.py").write_text(code.format("diagram"))
    kinds = "--kinds", "own_encodings.py"
    assert cli(*kinds, "compare", "a.txt", "--encoding", "mine", "-o", "runs.csv").exit_code == 0
    assert [(row["encoding"], row["status"]) for row in rows()] == [("mine", "unique")]
    written = cli(*kinds, "encode", "a.txt", "--encoding", "mine").stdout
    assert written == cli("encode", "a.txt", "--encoding", "diagram").stdout
    assert cli(*kinds, "encode", "a.txt", "--list").stdout.split()[-1] == "mine"
    assert cli(*kinds, "solve", "a.txt", "--encoding", "mine").exit_code == 0
    assert cli("solve", "a.txt", "--encoding", "mine").exit_code == 2
    assert "already an encoding" in cli("--kinds", "taken_name.py", "solve", "a.txt").stderr
