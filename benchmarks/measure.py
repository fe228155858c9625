"""Figures, clocks and puzzle sets, for all the suites."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple, TypeVar

import kakuro_cp as kc

T = TypeVar("T")

ROOT = Path(__file__).parent.parent
OWN = ROOT / "benchmarks" / "puzzles"


class Figure(NamedTuple):
    """One measurement, with the bound that it should respect, if any."""

    case: str
    metric: str
    value: float
    at_most: float | None = None
    at_least: float | None = None

    @property
    def missed(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)


class Case(NamedTuple):
    name: str
    text: str
    status: str | None = "unique"

    def allows(self, status: str) -> bool:
        """A case with no stated verdict is only known to have a solution."""
        return status in ([self.status] if self.status else ["unique", "multiple"])


class WrongAnswer(Exception):
    """A time means nothing if the answer was wrong, so this ends the run."""


def timed(work: Callable[..., T], *arguments: object, **options: object) -> tuple[T, float]:
    """The result, and the CPU seconds of all this process's threads."""
    start = time.process_time()
    result = work(*arguments, **options)
    return result, time.process_time() - start


def require(condition: object, what: str) -> None:
    if not condition:
        raise WrongAnswer(what)


def solved(case: Case) -> float:
    """The CPU time to parse, solve, prove and check a case."""
    result, seconds = timed(kc.solve, case.text)
    require(case.allows(result.status), f"{case.name} is {result.status}")
    return seconds


def spread(case: str, seconds: Sequence[float]) -> Iterator[Figure]:
    yield Figure(case, "total s", sum(seconds))
    yield Figure(case, "median ms", 1000 * median(seconds))
    yield Figure(case, "p95 ms", 1000 * sorted(seconds)[int(0.95 * len(seconds))])
    yield Figure(case, "worst ms", 1000 * max(seconds))


def cases(path: Path) -> list[Case]:
    """A .jsonl file of texts with their verdicts, or any collection of unique puzzles."""
    if path.suffix == ".jsonl":
        rows = map(json.loads, path.read_text().splitlines())
        return [Case(row["id"], row["text"], row.get("status")) for row in rows]
    texts = (kc.dumps(p, "line" if p.kind == "sudoku" else "text") for p in kc.load_all(path))
    return [Case(f"{path.stem} #{number}", text) for number, text in enumerate(texts, 1)]


def kakuro_set(corpus: Path | None) -> tuple[str, list[Case]]:
    path = corpus / "kakuro" / "janko.jsonl" if corpus else OWN / "kakuro.txt"
    return path.stem, cases(path)


def sudoku_sets(corpus: Path | None) -> dict[str, list[Case]]:
    if corpus is None:
        return {"sudoku": cases(OWN / "sudoku.txt")}
    names = "17_clue", "top1465", "hardest"
    return {name: cases(corpus / "sudoku" / f"{name}.txt") for name in names}


# The peak memory of a child starts from its parent's, so a small process launches the command.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
code = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
print(code, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def command(*arguments: object, tree: Path | None = None) -> tuple[float, float]:
    """The wall-clock seconds and peak megabytes of one run of `kakuro-cp`, or of a tree's."""
    words = [sys.executable, "-m", "kakuro_cp", *map(str, arguments)]
    launch = [sys.executable, "-c", _LAUNCHER, *words]
    run = subprocess.run(launch, cwd=tree, capture_output=True, text=True)
    code, seconds, peak = map(float, run.stdout.split())
    require(code == 0, f"{words} exited with {code}: {run.stderr}")
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)
