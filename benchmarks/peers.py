"""Us beside puzzlekit and, where it is installed, qqwing.

We parse, solve, prove unique and check. puzzlekit finds a first solution, and qqwing counts them.
"""

import resource
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import kakuro_cp as kc
from benchmarks.measure import Case, Figure, kakuro_set, require, solved, spread, sudoku_sets, timed
from kakuro_cp.errors import missing_extra

# The two sides take turns, so that a busy spell of the machine slows both.
_TURN = 25


def run(corpus: Path | None) -> Iterator[Figure]:
    one_worker = {"puzzlekit, 1 worker": {"num_workers": 1}}
    name, puzzles = kakuro_set(corpus)
    yield from _race(name, puzzles, one_worker, 12 if corpus else None)
    for name, puzzles in sudoku_sets(corpus).items():
        yield from _race(name, puzzles, one_worker, 5 if corpus else None)
        if shutil.which("qqwing"):
            yield from _beside_qqwing(name, puzzles)
        else:
            print(f"{name}: qqwing is not installed, and is left out", file=sys.stderr)


def _race(
    name: str, cases: list[Case], rivals: dict[str, dict[str, int]], target: float | None
) -> Iterator[Figure]:
    # One throwaway puzzle each pays for the imports.
    _puzzlekit(cases[0], {})
    kc.solve(cases[0].text, backend="sat", presolve=False)
    ours: list[float] = []
    theirs: dict[str, list[float]] = {rival: [] for rival in rivals}
    for start in range(0, len(cases), _TURN):
        turn = cases[start : start + _TURN]
        ours += map(solved, turn)
        for rival, options in rivals.items():
            theirs[rival] += [_puzzlekit(case, options) for case in turn]
    yield from spread(f"{name}: kakuro_cp", ours)
    for rival, seconds in theirs.items():
        yield from spread(f"{name}: {rival}", seconds)
        yield Figure(f"{name}: {rival}", "ratio", sum(seconds) / sum(ours), at_least=target)


def _beside_qqwing(name: str, cases: list[Case]) -> Iterator[Figure]:
    """Each ratio is qqwing's time over ours."""
    kc.solve_array([cases[0].text.strip()])
    theirs = singly = at_once = 0.0
    # Longer turns make the start of its process count for little.
    for start in range(0, len(cases), 10 * _TURN):
        turn = cases[start : start + 10 * _TURN]
        lines = [case.text.strip() for case in turn]
        singly += sum(map(solved, turn))
        (solutions, counts), seconds = timed(kc.solve_array, lines)
        at_once += seconds
        answers, seconds = _qqwing(lines)
        theirs += seconds
        ours = ["".join(map(str, grid.flat)) for grid in solutions]
        require((counts == 1).all() and answers == ours, f"qqwing disagrees on {name}")
    yield Figure(f"{name}: qqwing", "total s", theirs)
    for way, seconds in ("solve", singly), ("solve_array", at_once):
        yield Figure(f"{name}: {way}, beside qqwing", "total s", seconds)
        yield Figure(f"{name}: {way}, beside qqwing", "ratio", theirs / seconds)


def _qqwing(lines: list[str]) -> tuple[list[str], float]:
    """The solutions that it finds unique, and its CPU seconds."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    words = ["qqwing", "--solve", "--count-solutions", "--one-line"]
    run = subprocess.run(words, input="\n".join(lines), capture_output=True, text=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    printed = run.stdout.splitlines()
    answers = [line for line, verdict in zip(printed, printed[1:]) if "is unique" in verdict]
    return answers, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _puzzlekit(case: Case, options: dict[str, int]) -> float:
    try:
        import puzzlekit
    except ImportError:
        raise missing_extra("puzzlekit", "bench", "the peers suite") from None
    puzzle = kc.parse(case.text)
    text = kc.dumps(puzzle, "puzzlekit")
    result, seconds = timed(puzzlekit.solve, text, puzzle.kind, dict(options))
    rows = result.solution_data["solution_grid"].matrix
    grid = [[0 if cell == "-" else int(cell) for cell in row] for row in rows]
    require(not kc.check(puzzle, grid), f"puzzlekit is wrong on {case.name}")
    return seconds
