import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from select import select

import pytest

import kakuro_cp as kc
from kakuro_cp.backends.solvers import in_child
from tests.samples import AMBIGUOUS, CLASH, ROOT, SMALL, SMALL_SOLUTION

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")


def script(code, *arguments):
    return kc.ExternalSolver([sys.executable, "-c", code, *arguments], "stand-in")


@pytest.fixture(autouse=True)
def scratch(monkeypatch):
    """Not under tmp_path, which is too long for the socket of a pool's fork server."""
    with tempfile.TemporaryDirectory(prefix="a b;$c") as name:
        monkeypatch.setattr(tempfile, "tempdir", name)
        monkeypatch.setenv("TMPDIR", name)
        yield (folder := Path(name))
        eventually(lambda: not list(folder.glob("kakuro-cp-*")))


def eventually(holds):
    for _ in range(3000):
        if holds():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


@pytest.mark.parametrize(
    "solver",
    [
        in_child("minisat22"),
        pytest.param(kc.ExternalSolver(["cadical"]), marks=pytest.mark.system),
        pytest.param(kc.ExternalSolver(["minisat"]), marks=pytest.mark.system),
        pytest.param(
            kc.ExternalSolver(["env", "minisat", "{input}", "{output}"]), marks=pytest.mark.system
        ),
    ],
    ids=str,
)
def test_an_honest_program_proves_enumerates_and_optimises(solver):
    if not shutil.which(solver.command[solver.command[0] == "env"]):
        pytest.skip("not installed")
    options = {"solver": pickle.loads(pickle.dumps(solver)), "presolve": False}
    result = kc.solve(SMALL, seed=1, **options)
    assert (result.status, result.solution) == ("unique", SMALL_SOLUTION)
    assert kc.solve(CLASH, **options).status == "unsolvable"
    assert sorted(kc.solutions(AMBIGUOUS, **options)) == sorted(kc.solutions(AMBIGUOUS))
    result = kc.solve(kc.Flea(5), **options)
    assert (result.status, result.objective) == ("optimal", 9)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("", "printed no answer"),
        ("print('3 apples')", "printed no answer.*3 apples"),
        ("print('s UNSATISFIABLE'); 1/0", "exit code 1.*ZeroDivisionError"),
        ("print('s UNSATISFIABLE'); exit(10)", "contradicts its exit code"),
        ("print('s UNSATISFIABLE\\nv 1 0')", "but gave an assignment"),
        ("print('s SATISFIABLE')", "gave no assignment"),
        ("print('s SATISFIABLE\\nv 1 2 0')", "breaks the clause"),
        ("print('s SATISFIABLE\\nv 1 -1 0')", "with both"),
        ("print('s SATISFIABLE\\nv 99999 0')", "not in the formula"),
        ("print('s SATISFIABLE\\nv one 0')", "cannot be read"),
    ],
)
def test_a_faulty_program_gives_no_verdict(code, message):
    with pytest.raises(kc.PuzzleError, match=f"the solver stand-in .*{message}"):
        kc.solve(SMALL, solver=script(code), presolve=False)


def test_what_cannot_work_is_refused():
    for command in ("cadical -q", [], [3], None, b"cadical"):
        with pytest.raises(kc.PuzzleError, match="list of strings"):
            kc.ExternalSolver(command)
    with pytest.raises(kc.PuzzleError, match="not found"):
        kc.solve(SMALL, solver=kc.ExternalSolver(["no-such-solver"]))
    with pytest.raises(kc.PuzzleError, match="DRAT"):
        kc.certify(SMALL, solver=script(""))


@pytest.mark.parametrize(
    "code",
    [
        "import time; time.sleep(99)",
        "print('s UNKNOWN')",
        "print('c UNKNOWN')",
        "print('s INDETERMINATE'); exit(15)",
    ],
)
def test_no_answer_in_time_is_unknown(code):
    assert kc.solve(SMALL, solver=script(code), presolve=False, time_limit=0.3).status == "unknown"


@posix
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
@pytest.mark.parametrize("jobs", [1, 2])
def test_the_programs_children_end_with_the_caller(tmp_path, ending, jobs):
    os.mkfifo(pipe := tmp_path / "held")
    hang = f"import os, time; f = open({str(pipe)!r}, 'w'); os.fork(); time.sleep(0.3); "
    hang += "print('up', file=f, flush=True); time.sleep(99); print('alive', file=f, flush=True)"
    call = f"kc.compare({SMALL!r}, encodings='diagram', jobs={jobs}, time_limit=None, "
    call += f"solvers=kc.ExternalSolver({list(script(hang).command)!r}))"
    # A shell's background job starts with Ctrl-C ignored.
    heed = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    command = [sys.executable, "-c", f"{heed}; import kakuro_cp as kc; {call}"]
    with (
        open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as f,
        subprocess.Popen(command, cwd=ROOT, stderr=subprocess.DEVNULL) as caller,
    ):
        assert select([f], [], [], 60)[0], "the program never started"
        os.set_blocking(f.fileno(), True)
        assert f.readline() == "up\n"
        caller.send_signal(getattr(signal, ending))
        assert "alive" not in f.read()
