import gzip
import random
import subprocess
import sys
import threading

import pytest

import kakuro_cp as kc
from kakuro_cp.batch import long_lists
from kakuro_cp.formats import items_of, passages
from tests.samples import CLASH, OPEN_SUDOKU, ROOT, SUDOKU, cli

ODD = [CLASH, OPEN_SUDOKU, SUDOKU[:80], "oops", "12343412.1.34.2.", SUDOKU.replace(".", "·")]

pytestmark = pytest.mark.skipif(not kc.ACCELERATED, reason="interpreted, all is solved singly")


def mixed_list(template):
    rng, lines = random.Random(1), ["id,puzzle"]
    for number in range(60):
        puzzle = disguised(rng)
        lines.append(template.format(number, ODD[number // 5 % 6] if number % 5 > 3 else puzzle))
    lines[30:30] = ["# a comment", "", *[template.format("small", ODD[4])] * 6]
    return "\n".join(lines).encode()


@pytest.mark.parametrize("to", ["line", "table"])
@pytest.mark.parametrize("template", ["{1}", "0{0},{1}", '"={0}, x";{1}'])
@pytest.mark.parametrize("packed", [False, True])
def test_arrays_change_nothing_that_is_written(monkeypatch, tmp_path, to, template, packed):
    data = gzip.compress(mixed_list(template)) if packed else mixed_list(template)
    (tmp_path / "list.csv").write_bytes(data)
    source = "-" if packed else tmp_path / "list.csv"
    calls, solve_array = [], kc.solve_array

    def spy(grids, threads):
        calls.append((len(grids), threads))
        return solve_array(grids, threads=threads)

    monkeypatch.setattr(kc, "solve_array", spy)
    monkeypatch.setattr("kakuro_cp.cli.batches._LONG_SECONDS", float("inf"))
    singly = cli("solve", source, "--to", to, stdin=data)
    assert not calls
    monkeypatch.setattr(long_lists, "LONG", 3)
    monkeypatch.setattr(long_lists, "_CHUNK", 7)
    fast = cli("solve", source, "--to", to, "--jobs", 1 + packed, stdin=data)
    assert sum(size for size, _ in calls) > 40
    assert {threads for _, threads in calls} == {1 + packed}
    assert (fast.stdout, fast.stderr, fast.exit_code) == (singly.stdout, singly.stderr, 2)


def disguised(rng):
    digits = "".join(rng.sample("123456789", 9)) + rng.choice(".0")
    return SUDOKU.translate(str.maketrans("123456789.", digits))


def interrupted_list(interruption):
    """Bare lines, with the interruption at every distance from the start of a passage."""
    rng, lines = random.Random(2), []
    for length in range(3, 17):
        lines += [*(disguised(rng) for _ in range(length)), interruption]
    return "\n".join([*lines, *[SUDOKU] * 9]).encode()


ANSWER = kc.dumps(kc.parse(SUDOKU), "line", kc.solve(SUDOKU).solution).strip()
REGIONS = "".join(str(cell // 27 * 3 + cell % 9 // 3) for cell in range(81))
INTERRUPTED = {
    **{odd[-12:]: interrupted_list(odd) for odd in ODD},
    "answer": interrupted_list(f"{SUDOKU}\n{ANSWER}\nThe solution to the puzzle is unique."),
    "regions": interrupted_list(REGIONS),
    "named rule": interrupted_list("# Anti-knight"),
    "stated rule": interrupted_list(f"sudoku diagonal\n{SUDOKU}\n{SUDOKU}\n{CLASH}\nsudoku"),
    "long variant": b"sudoku diagonal\n" + interrupted_list(""),
    "quote": interrupted_list('"open'),
    "windows": interrupted_list("").decode().replace("\n", "\r\n").encode("utf-16"),
    "cut archive": gzip.compress(f"{SUDOKU}\n".encode() * 3500)[:-20],
}


@pytest.mark.parametrize("name", INTERRUPTED)
def test_passages_change_nothing_that_is_written(monkeypatch, tmp_path, name):
    (source := tmp_path / "list.txt").write_bytes(INTERRUPTED[name])
    monkeypatch.setattr(passages, "FEWEST", 10_000)
    expected = cli("solve", source, source, "--to", "line")
    monkeypatch.setattr(passages, "FEWEST", 3)
    monkeypatch.setattr(passages, "MOST", 6)
    found = cli("solve", source, source, "--to", "line")
    assert (found.stdout, found.stderr) == (expected.stdout, expected.stderr)
    assert found.exit_code == expected.exit_code
    has_passages = passages.Passage in map(type, items_of(source, in_bulk=True))
    assert has_passages == (name != "long variant")


@pytest.mark.parametrize(
    "option", [["--backend", "sat"], ["--no-presolve"], ["--no-prove"], ["--time-limit", "9"]]
)
def test_a_chosen_method_is_respected(monkeypatch, option):
    monkeypatch.setattr(long_lists, "LONG", 1)
    monkeypatch.setattr(kc, "solve_array", None)
    assert cli("solve", "-", "--to", "line", *option, stdin=f"{SUDOKU}\n" * 4).exit_code == 0


def test_a_pipe_gets_each_answer_before_it_sends_the_next_puzzle():
    script = "from kakuro_cp import cli; import kakuro_cp.batch.long_lists as lists; "
    script += "lists.LONG = 2; cli.main()"
    command = [sys.executable, "-c", script, "solve", "-", "--to", "line"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, cwd=ROOT, bufsize=1, **pipes) as child:
        watchdog = threading.Timer(60, child.kill)
        watchdog.start()
        try:
            child.stdin.write(f"{SUDOKU}\n" * 2)
            answers = [child.stdout.readline(), child.stdout.readline()]
            for _ in range(4):
                child.stdin.write(f"{SUDOKU}\n# and a comment\n")
                answers.append(child.stdout.readline())
            assert answers == [cli("solve", "-", "--to", "line", stdin=SUDOKU).stdout] * 6
            child.stdout.close()
            child.stdin.write(f"{SUDOKU}\n")
            assert child.wait() == (4 if sys.platform == "win32" else 141)
        finally:
            watchdog.cancel()
