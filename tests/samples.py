"""Puzzles and helpers that several test files use."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from click.testing import CliRunner

import kakuro_cp as kc
from kakuro_cp.backends.base import OutOfBudget
from kakuro_cp.cli import main
from kakuro_cp.model import AllDifferent

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
STORED = ROOT / "tests" / "stored"
EXAMPLE = DATA / "p10" / "example.ent"

SMALL = "# 4\\ 6\\\n\\3 . .\n\\7 . .\n"
SMALL_SOLUTION = ((0, 0, 0), (0, 1, 2), (0, 3, 4))
AMBIGUOUS = "# 3\\ 3\\\n\\3 . .\n\\3 . .\n"
UNBALANCED = "# 4\\ 7\\\n\\3 . .\n\\7 . .\n"

SUDOKU = "...92.7....1..7....56.....4.6..98......1.....3..5..4.7.7...13......8......4....9."
CLASH = "11" + "." * 79
OPEN_SUDOKU = "123456789" + "." * 72

# Unique, and some thousands of guesses without implied sums.
HARD_KILLER = """\
sudoku killer
9 9
17 21  .  . 21 20  .  . 22
 .  .  . 18  .  . 23  .  .
 . 14  .  .  .  .  .  .  .
21  .  . 22  . 15  . 24  .
 .  . 20  .  .  .  .  . 23
 .  .  .  . 28  7  .  .  .
 . 22 15  .  .  . 14  .  .
15  .  .  .  .  .  . 17  .
 .  .  .  .  6  .  .  .  .

 1  2  2  2  3  4  4  4  5
 1  1  2  6  3  3  7  4  5
 1  8  6  6  3  7  7  7  5
 9  8  6 10 10 11 11 12  5
 9  8 13 10 10 11 11 12 14
 9  8 13 13 15 16 12 12 14
 9 17 18 13 15 16 19 14 14
20 17 18 18 15 15 19 21 21
20 17 17 18 22 19 19 21 21
"""


def out_of_budget(*arguments):
    """In place of a stage of the portfolio, so that the next one has to answer."""
    raise OutOfBudget


def jsonl(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def nine_lines(line, separator="", blank="."):
    rows = (line[start : start + 9] for start in range(0, 81, 9))
    return "".join(separator.join(blank if c == "." else c for c in row) + "\n" for row in rows)


def text_example():
    """The contest's example with ordinary rules, which every cross-sum format can hold."""
    return kc.load(EXAMPLE, unique_combinations=False)


def cli(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    options = {"capture_output": True, "text": True, "timeout": 240, "cwd": ROOT} | options
    return subprocess.run(command, **options)


class Diagonal(kc.Sudoku):
    def model(self):
        model, size = super().model(), self.rows
        rule = AllDifferent(range(0, size * size, size + 1), "the diagonal")
        return replace(model, constraints=[*model.constraints, rule])
