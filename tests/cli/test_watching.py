"""Progress on a terminal, and what Ctrl-C leaves."""

import os
import re
import select
import signal
import subprocess
import sys

import pytest

import kakuro_cp as kc
from tests.samples import OPEN_SUDOKU, ROOT

pty = pytest.importorskip("pty")


def interrupted(progress, *arguments):
    """The output and the terminal's text of a command that gets Ctrl-C once it shows `progress`."""
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "kakuro_cp", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=terminal,
        text=True,
        cwd=ROOT,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            shown = ""
            while not re.search(progress, shown):
                assert select.select([screen], [], [], 60)[0], shown
                shown += os.read(screen, 4096).decode()
            process.send_signal(signal.SIGINT)
            output = process.communicate(timeout=60)[0]
            assert process.returncode == 130
            return output, shown + os.read(screen, 4096).decode()
        finally:
            process.kill()
            os.close(screen)
            os.close(terminal)


def test_a_count_says_how_far_it_came(tmp_path):
    (tmp_path / "open.txt").write_text(OPEN_SUDOKU)
    output, shown = interrupted(r"\d s, [\d,]+ solutions so far", "count", tmp_path / "open.txt")
    assert output == ""
    assert re.search(r"interrupted; [\d,]+ solutions so far", shown)


def test_the_flea_gives_its_best_sequence():
    output, _ = interrupted(r"\d s, best \d+, bound \d+", "flea", "--modulus", 16)
    tries = [int(word) for word in output.splitlines()[0].split()]
    assert kc.check(kc.Flea(16), tries) == []


def test_minimize_keeps_the_puzzle_so_far_and_leaves_the_output_alone(tmp_path):
    full = kc.Sudoku([[(r * 5 + r // 5 + c) % 25 + 1 for c in range(25)] for r in range(25)])
    (tmp_path / "full.txt").write_text(kc.dumps(full))
    interrupted(r"best [3-5]\d\d", "minimize", tmp_path / "full.txt", "-o", tmp_path / "few.txt")
    assert not (tmp_path / "few.txt").exists()
    assert 0 in kc.load(tmp_path / "few.txt.partial").cells.values()
