import json
import signal
import subprocess
import sys

import pytest

import kakuro_cp as kc
from kakuro_cp.cli import main
from tests.samples import (
    AMBIGUOUS,
    CLASH,
    DATA,
    EXAMPLE,
    OPEN_SUDOKU,
    ROOT,
    SMALL,
    SUDOKU,
    UNBALANCED,
    cli,
    nine_lines,
    python,
)

posix = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")


def test_the_contest_example_byte_for_byte(tmp_path):
    run = python("-m", "kakuro_cp", "solve", EXAMPLE, "-o", tmp_path / "p10.sor")
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")
    assert (tmp_path / "p10.sor").read_bytes() == EXAMPLE.with_suffix(".sor").read_bytes()
    assert [path.name for path in tmp_path.iterdir()] == ["p10.sor"]


def test_the_three_sudoku_cases_of_the_contest():
    one, several, none = (
        cli("solve", "-", "--to", "s29", stdin=nine_lines(line))
        for line in (SUDOKU, OPEN_SUDOKU, CLASH)
    )
    assert one.stdout == "".join("".join(map(str, r)) + "\n" for r in kc.solve(SUDOKU).solution)
    assert several.stdout.splitlines()[9:] == ["La solution n'est pas unique"]
    assert none.stdout == "Pas de solution\n"
    assert [run.exit_code for run in (one, several, none)] == [0, 0, 1]


@pytest.mark.parametrize(
    ("text", "options", "code"),
    [
        (SMALL, [], 0),
        (AMBIGUOUS, [], 0),
        (UNBALANCED, [], 1),
        ("nonsense", [], 2),
        (SMALL, ["--encoding", "nope"], 2),
        (SMALL, ["--to", "sdk"], 2),
        (SMALL, ["--json", "--to", "text"], 2),
        (SMALL, ["--time-limit", 0], 3),
        (SUDOKU, ["--time-limit", 0, "--to", "s29"], 3),
        (AMBIGUOUS, ["--unique-combinations"], 1),
        (f"{SUDOKU}\n{CLASH}", [], 1),
        (f"{SUDOKU}\n{CLASH}\n{SUDOKU[:60]}", [], 2),
    ],
)
def test_exit_codes(text, options, code):
    assert cli("solve", "-", *options, stdin=text).exit_code == code


def test_json_has_the_documented_fields():
    data = json.loads(cli("flea", "--modulus", 4, "--json").stdout)
    assert " ".join(data) == "status solution alternative objective bound reason stats"
    assert (data["status"], data["objective"]) == ("optimal", 6)


def test_a_url_is_decoded():
    assert "unique" in cli("solve", "https://puzz.link/p?kakuro/2/2/n4637").stdout


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_malformed_line_is_reported_and_the_rest_still_run(tmp_path, jobs):
    (path := tmp_path / "list.txt").write_text(f"{SUDOKU}\n{SUDOKU[:80]}\n{CLASH}\n{SUDOKU}\n")
    run = cli("solve", path, tmp_path / "gone", "--to", "line", "--jobs", jobs)
    rows = [line if "#" in line else len(line) for line in run.stdout.splitlines()]
    assert rows == [81, "# malformed", "# unsolvable", 81, "# malformed"]
    assert f"{path}, line 2: the Sudoku has 80 characters" in run.stderr
    assert run.stderr.endswith("5 puzzles: 2 unique, 1 unsolvable, 2 malformed\n")


@pytest.mark.parametrize(
    "arguments",
    [
        ("solve", DATA / "p10" / "unsolvable-01.ent"),
        ("solve", DATA / "p10" / "merged-lines.txt"),
        ("convert", EXAMPLE, DATA / "p10" / "merged-lines.txt"),
        ("convert", EXAMPLE, "--to", "puzzlink"),
    ],
)
def test_a_failed_run_leaves_the_output_file_alone(tmp_path, arguments):
    (output := tmp_path / "p10.sor").write_text("precious")
    assert cli(*arguments, "-o", output).exit_code in (1, 2)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_an_unwritable_output_is_a_clear_error(tmp_path):
    for output in (tmp_path, tmp_path / "no" / "such"):
        run = cli("solve", EXAMPLE, "-o", output)
        assert (run.exit_code, "cannot write" in run.stderr) == (2, True)


def test_convert_chooses_the_format_by_extension(tmp_path):
    assert cli("convert", EXAMPLE, "-o", tmp_path / "a.json").exit_code == 0
    assert json.loads((tmp_path / "a.json").read_text())["version"] == 1
    assert cli("convert", tmp_path / "a.json", "--to", "p10").stdout == EXAMPLE.read_text()


@pytest.mark.parametrize("how", [[], ["--json"], ["--to", "text"], ["--to", "json"]], ids=str)
@pytest.mark.parametrize(
    "text",
    [
        AMBIGUOUS,
        SUDOKU,
        "flea 4",
        "2 3\n2 1\n1 2 0",
        (DATA / "p10" / "unique-02.ent").read_text(),
    ],
    ids=["kakuro", "sudoku", "flea", "bar-views", "p10"],
)
def test_check_accepts_what_solve_writes(tmp_path, text, how):
    (puzzle := tmp_path / "puzzle").write_text(text)
    run = cli("check", puzzle, "-", stdin=cli("solve", puzzle, *how).stdout)
    assert (run.exit_code, run.stdout) == (0, "correct\n")


def test_check_names_the_broken_rules(tmp_path):
    assert cli("check", EXAMPLE, EXAMPLE.with_suffix(".sor")).exit_code == 0
    assert cli("check", EXAMPLE.with_suffix(".sor")).exit_code == 0
    assert cli("check", EXAMPLE).exit_code == 2
    run = cli("check", "-", "--json", stdin="\\3 1 3")
    assert run.exit_code == 1
    assert json.loads(run.stdout)["violations"][0]["cells"] == [[0, 1], [0, 2]]


def test_help_and_version():
    assert kc.__version__ in cli("--version").stdout
    for command in main.commands:
        assert command in cli("--help").stdout
        assert cli(command, "--help").exit_code == 0


def start(*arguments):
    command = [sys.executable, "-m", "kakuro_cp", *map(str, arguments)]
    return subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=ROOT,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@posix
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_closed_pipe_ends_quietly(tmp_path, jobs):
    (path := tmp_path / "list").write_text(f"{SUDOKU}\n" * 20_000)
    with start("solve", path, "--jobs", jobs) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 141)


@posix
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_exits_with_130(tmp_path, jobs):
    (path := tmp_path / "fleas").write_text("flea 2\nflea 20\nflea 20\n")
    with start("solve", path, "--jobs", jobs) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert b"Traceback" not in process.stderr.read()


@pytest.mark.parametrize("command", ["play -o", "render -o", "diagnose --svg", "hint --svg"])
def test_a_picture_or_a_page_never_replaces_a_puzzle(command, tmp_path):
    (path := tmp_path / "puzzle.txt").write_text(SUDOKU)
    assert cli(*command.split(), path, path).exit_code == 2
    assert path.read_text() == SUDOKU
