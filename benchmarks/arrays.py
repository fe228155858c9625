"""Sudoku in bulk, and the time to compile, beside the last release without vector lanes."""

import os
from collections.abc import Iterator
from pathlib import Path

from benchmarks.batches import answers_to, file_to_file, texts_of
from benchmarks.checkout import RELEASE, Worker, unpacked, worker_in
from benchmarks.measure import ROOT, Case, Figure, require, sudoku_sets
from kakuro_cp.kernel.instruction_sets import NAMES, SETTING, usable

# How many times faster than the release each build must be on each set.
_TARGETS = {
    "avx512": {"17_clue": 3, "top1465": 2.5, "hardest": 2.5},
    "avx2": {"17_clue": 1.4, "top1465": 1.4, "hardest": 1.4},
}
_GRIDS, _TURNS = 8192, 5


def run(corpus: Path | None) -> Iterator[Figure]:
    start = _seconds_of_children()
    unpacked("HEAD")
    yield Figure("compiling", "s", _seconds_of_children() - start, 45)

    sets, release = sudoku_sets(corpus), unpacked(RELEASE)
    for build in usable():
        with worker_in(release) as old, worker_in(ROOT, **{SETTING: build}) as new:
            for name, cases in sets.items():
                before, now = _least_seconds(cases, old, new)
                case = f"solve_array, {name}, {NAMES[build]}"
                yield Figure(case, f"{RELEASE} µs", 1e6 * before / _GRIDS)
                yield Figure(case, "now µs", 1e6 * now / _GRIDS)
                yield Figure(case, "ratio", before / now, None, _TARGETS.get(build, {}).get(name))

    lines, seconds = 1_000_000, []
    for tree in release, ROOT:
        start = _seconds_of_children()
        file_to_file(next(iter(sets.values())), lines, tree)
        seconds.append(_seconds_of_children() - start)
    before, now = seconds
    case = "1,000,000 lines, from file to file"
    yield Figure(case, f"{RELEASE} µs", 1e6 * before / lines)
    yield Figure(case, "now µs", 1e6 * now / lines)
    yield Figure(case, "ratio", before / now, at_least=2)


def _least_seconds(cases: list[Case], *workers: Worker) -> list[float]:
    """Each worker's best of several turns."""
    texts = [text.strip() for text in texts_of(cases, _GRIDS)]
    expected = [[1, line.strip()] for line in answers_to(cases, _GRIDS)]
    times: list[list[float]] = [[] for _ in workers]
    for _ in range(_TURNS):
        for work, own in zip(workers, times):
            seconds, answers = work("solve_numbers", texts)
            require(answers == expected, "solve_array is wrong")
            own.append(seconds)
    return list(map(min, times))


def _seconds_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system
