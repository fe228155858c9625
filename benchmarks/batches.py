"""A long stream from file to file, and the gain from a second thread or a second process."""

import time
from collections.abc import Iterator
from itertools import cycle, islice, zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

import kakuro_cp as kc
from benchmarks.measure import ROOT, Case, Figure, command, require, sudoku_sets


def run(corpus: Path | None) -> Iterator[Figure]:
    sets = list(sudoku_sets(corpus).values())
    _, small = file_to_file(sets[0], 100_000)
    seconds, large = file_to_file(sets[0], 1_000_000)
    yield Figure("100,000 Sudoku lines", "MB", small)
    yield Figure("1,000,000 Sudoku lines", "s", seconds, at_most=5.5)
    yield Figure("1,000,000 Sudoku lines", "MB", large, at_most=100)
    yield Figure("1,000,000 Sudoku lines", "ratio", large / small, at_most=1.2)
    ways = {"threads": _by_threads, "processes": _by_processes, "grading processes": _by_graders}
    for way, timings in ways.items():
        one, two = timings(sets[-1])
        yield Figure(f"hard Sudoku, {way}: 1", "s", one)
        yield Figure(f"hard Sudoku, {way}: 2", "s", two)
        yield Figure(f"hard Sudoku, {way}: 2", "ratio", one / two, at_least=1.6)


def answers_to(cases: list[Case], count: int) -> Iterator[str]:
    lines = [kc.dumps(r.puzzle, "line", r.solution) for r in (kc.solve(c.text) for c in cases)]
    return islice(cycle(lines), count)


def texts_of(cases: list[Case], count: int) -> Iterator[str]:
    return islice(cycle(case.text for case in cases), count)


def file_to_file(cases: list[Case], count: int, tree: Path = ROOT) -> tuple[float, float]:
    with TemporaryDirectory() as folder:
        source, target = Path(folder, "puzzles.txt"), Path(folder, "solutions.txt")
        with source.open("w") as lines:
            lines.writelines(texts_of(cases, count))
        measured = command("solve", source, "--to", "line", "--jobs", 1, "-o", target, tree=tree)
        with target.open() as lines:
            pairs = zip_longest(lines, answers_to(cases, count))
            require(all(line == answer for line, answer in pairs), "a line is wrongly solved")
    return measured


def _by_threads(cases: list[Case], count: int = 100_000) -> Iterator[float]:
    """Wall-clock seconds, as for the processes below."""
    texts = [text.strip() for text in texts_of(cases, count)]
    expected = "".join(map(str.strip, answers_to(cases, count))).encode()
    for threads in 1, 2:
        start = time.perf_counter()
        solutions, counts = kc.solve_array(texts, threads=threads)
        yield time.perf_counter() - start
        is_right = (counts == 1).all() and (solutions + ord("0")).tobytes() == expected
        require(is_right, f"solve_array is wrong on {threads} threads")


def _by_processes(cases: list[Case], count: int = 100_000) -> Iterator[float]:
    """The puzzles are in a list, so that one job may read ahead as two do."""
    texts = list(texts_of(cases, count))
    grids = [kc.parse(line).grid for line in answers_to(cases, len(cases))]
    for jobs in 1, 2:
        start = time.perf_counter()
        pairs = zip(kc.solve_many(texts, jobs=jobs), cycle(grids))
        right = sum(result.status == "unique" and result.solution == grid for result, grid in pairs)
        yield time.perf_counter() - start
        require(right == count, f"solve_many is wrong with {jobs} jobs")


def _by_graders(cases: list[Case], count: int = 120) -> Iterator[float]:
    grades = []
    for jobs in 1, 2:
        start = time.perf_counter()
        grades.append(list(kc.grade_many(texts_of(cases, count), jobs=jobs)))
        yield time.perf_counter() - start
    require(grades[0] == grades[1], "grade_many differs with two jobs")
