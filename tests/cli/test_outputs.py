"""Rows stay in step, no file is lost, and a failing system gives one line."""

import gzip
import json
import os
import sys

import pytest

import kakuro_cp as kc
from tests.samples import AMBIGUOUS, CLASH, EXAMPLE, SMALL, SUDOKU, cli, python

linux = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits and devices")

MIXED = f"{SUDOKU}\n\n{SUDOKU[:80]}\n{CLASH}\n{SUDOKU}\n"


def saved(path, text):
    path.write_text(text)
    return path


def command(*arguments, **options):
    return python("-m", "kakuro_cp", *arguments, **options)


@pytest.mark.parametrize(
    ("arguments", "third"),
    [
        ("solve", "unsolvable"),
        ("solve -j2", "unsolvable"),
        ("diagnose", "unsolvable"),
        ("grade", "refused"),
        ("grade -j2", "refused"),
    ],
)
def test_every_puzzle_has_a_record_in_its_place(tmp_path, arguments, third):
    path = str(saved(tmp_path / "list", MIXED))
    run = cli(*arguments.split(), path, "-", "--json", stdin=SUDOKU)
    records = map(json.loads, run.stdout.splitlines())
    assert [(r["index"], r["source"], r["line"], r["status"]) for r in records] == [
        (1, path, 1, "unique"),
        (2, path, 3, "malformed"),
        (3, path, 4, third),
        (4, path, 5, "unique"),
        (5, "<stdin>", 1, "unique"),
    ]
    assert run.exit_code == 2


@pytest.mark.parametrize("name", ["solve", "grade", "diagnose"])
def test_names_count_malformed_puzzles(name):
    printed = cli(name, "-", stdin=MIXED).stdout
    assert "<stdin> #4" in printed
    assert "<stdin> #2" not in printed


def test_a_puzzle_that_the_format_cannot_hold_keeps_its_line(tmp_path):
    run = cli("solve", saved(tmp_path / "a", SMALL), "-", "--to", "line", stdin=SUDOKU)
    assert (run.stdout.splitlines()[0], run.stdout.count("\n")) == ("# refused", 2)


@pytest.mark.parametrize("to", ["text", "line", "sdk", "csv", "puzzlekit"])
def test_solutions_read_back_around_the_rows_that_have_none(tmp_path, to):
    cli("solve", "-", "--to", to, "-o", tmp_path / "out", stdin=MIXED)
    assert (tmp_path / "out").read_text().count("# ") == 2
    assert [p.grid for p in kc.load_all(tmp_path / "out")] == [kc.solve(SUDOKU).solution] * 2


def test_failures_alone_do_not_replace_a_file(tmp_path):
    output = saved(tmp_path / "out.json", "precious")
    assert cli("solve", tmp_path / "gone", tmp_path / "lost", "-o", output).exit_code == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


@pytest.mark.parametrize(
    ("arguments", "name", "text"),
    [
        ("solve -o", "a.txt", SMALL),
        ("convert -o", "a.json", SMALL),
        ("encode -o", "a.txt", SMALL),
        ("certify -o", "a.cnf", SMALL),
        ("diagnose --fixed", "a.txt", AMBIGUOUS),
        ("play -o", "a.html", SMALL),
    ],
)
def test_an_input_that_is_overwritten_is_kept(tmp_path, arguments, name, text):
    path, older = saved(tmp_path / name, text), saved(tmp_path / f"{name}.bak", "older")
    run = cli(*arguments.split(), path, path)
    assert f"{name}.bak1" in run.stderr
    assert path.read_text() != text
    assert (older.read_text(), (tmp_path / f"{name}.bak1").read_text()) == ("older", text)


@linux
def test_an_input_is_known_through_a_link_and_a_redirection(tmp_path):
    (tmp_path / "link").symlink_to(path := saved(tmp_path / "a", SMALL))
    with path.open() as stream:
        assert command("solve", "-", "-o", tmp_path / "link", stdin=stream).returncode == 0
    assert (tmp_path / "a.bak").read_text() == SMALL


def test_a_large_solid_is_written(tmp_path):
    path = saved(tmp_path / "bars", kc.dumps(kc.BarViews([2] * 41, [2] * 41)))
    cli("solve", path, "-o", tmp_path / "solid.txt")
    assert cli("check", path, tmp_path / "solid.txt").stdout == "correct\n"


@pytest.mark.parametrize(
    "arguments",
    [
        "encode -o x.wbo",
        "encode -o x.fzn.gz",
        "encode -o x.json",
        "encode --to wcnf -o x.pb",
        "solve -o x.cnf",
        "solve --json -o x.XLSX",
        "solve --to text -o x.json",
        "convert --to text -o x.zip",
        "diagnose --fixed x.pdf",
    ],
)
def test_an_extension_that_would_lie_is_refused(tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    run = cli(*arguments.split(), EXAMPLE)
    assert (run.exit_code, arguments.split()[-1] in run.stderr) == (2, True)
    assert not os.listdir()


@pytest.mark.parametrize(
    ("name", "file"), [("solve", "x.sor"), ("encode", "x.cnf"), ("render", "x.svg")]
)
def test_gz_is_honoured(tmp_path, name, file):
    for output in file, f"{file}.gz":
        assert cli(name, EXAMPLE, "-o", tmp_path / output).exit_code == 0
    plain, packed = (path.read_bytes() for path in sorted(tmp_path.iterdir()))
    assert gzip.decompress(packed) == plain


@linux
def test_a_full_disk_leaves_whole_records(tmp_path):
    import resource

    path, output = saved(tmp_path / "list", f"{SUDOKU}\n" * 30), saved(tmp_path / "out.sdm", "old")
    limit = resource.RLIMIT_FSIZE, (1000, 1000)
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    run = command(
        "solve", path, "-o", output, preexec_fn=lambda: resource.setrlimit(*limit), env=environment
    )
    assert (run.returncode, run.stderr.count("\n"), output.read_text()) == (4, 1, "old")
    assert "out.sdm.partial" in run.stderr
    assert (tmp_path / "out.sdm.partial").stat().st_size == 12 * 82


def test_ctrl_c_in_the_middle_of_a_record_leaves_whole_records(tmp_path, monkeypatch):
    def write(stream, data):
        stream.write(data[:40] if stream.tell() else data)
        if stream.tell() > len(data):
            raise KeyboardInterrupt

    monkeypatch.setattr("kakuro_cp.shared.files._write_all", write)
    assert cli("solve", "-", "-o", tmp_path / "a.sdm", stdin=f"{SUDOKU}\n" * 3).exit_code == 130
    assert (tmp_path / "a.sdm.partial").stat().st_size == 82


@linux
@pytest.mark.parametrize("arguments", [("solve", EXAMPLE), ("hint", EXAMPLE), ("--version",)])
@pytest.mark.parametrize(
    "spoil",
    [lambda: os.close(1), lambda: os.dup2(os.open("/dev/full", os.O_WRONLY), 1)],
    ids=["closed", "full"],
)
def test_a_standard_output_that_takes_nothing_exits_with_4(arguments, spoil):
    run = command(*arguments, preexec_fn=spoil)
    assert (run.returncode, run.stderr.count("\n")) == (4, 1)


def test_out_of_memory_exits_with_4(monkeypatch):
    monkeypatch.setattr(kc.Sudoku, "model", lambda _: bytearray(sys.maxsize))
    run = cli("solve", "-", "--backend", "sat", stdin=f"{SUDOKU}\n" * 2)
    assert (run.exit_code, run.stderr) == (4, "error: out of memory\n")


def test_a_name_outside_the_code_page_is_escaped(tmp_path):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    run = command("certify", "-", "-o", tmp_path / "数独", input=SMALL, env=environment)
    assert (run.returncode, "\\u6570\\u72ec.drat" in run.stdout) == (0, True)


def test_render_and_play_obey_a_time_limit(tmp_path):
    cli("render", EXAMPLE, "--time-limit", 0, "-o", tmp_path / "a.svg")
    assert "Not solved in time" in (tmp_path / "a.svg").read_text("utf-8")
    assert kc.to_pdf(EXAMPLE, time_limit=0) != kc.to_pdf(EXAMPLE)
    for source in EXAMPLE, "sudoku":
        assert cli("play", source, "--time-limit", 0, "-o", tmp_path / "a.html").exit_code == 3
    assert not (tmp_path / "a.html").exists()


def test_remarks_reach_standard_error_when_the_format_has_no_verdict(monkeypatch):
    monkeypatch.setattr(kc.Result, "notes", ("Mind the gap.",))
    run = cli("solve", "-", "--to", "line", stdin=SUDOKU)
    assert (len(run.stdout), run.stderr) == (82, "Mind the gap.\n")
