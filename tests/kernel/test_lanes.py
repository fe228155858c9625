"""Every build of the lane solver gives the same answers, whose counts the other solvers confirm."""

import random
import runpy
import sys
from functools import cache
from itertools import islice
from pathlib import Path

import pytest

import kakuro_cp as kc
from kakuro_cp.kernel import instruction_sets, lanes
from kakuro_cp.kernel.instruction_sets import chosen, lane_solver, usable
from kakuro_cp.solving.classic import band_solutions

ANY = 0b11_1111_1110
every_build = pytest.mark.parametrize("build", usable())


def solved(solver_class, grids, patience=10_000, rounds=1000):
    solutions, counts = bytearray(81 * len(grids)), bytearray(len(grids))
    solver = solver_class(b"".join(grids), solutions, counts, patience)
    while not solver.advance(rounds):
        pass
    return [(count, bytes(solutions[81 * n : 81 * n + 81])) for n, count in enumerate(counts)]


def two_solutions(grid):
    domains = [1 << digit if digit else ANY for digit in grid]
    return list(map(bytes, islice(band_solutions(domains), 2)))


def random_grid(seed):
    """Some cells of a solution, from none to all, and sometimes a wrong digit."""
    rng = random.Random(seed)
    solution = two_solutions(rng.sample(range(1, 10), 9) + [0] * 72)[0]
    kept = rng.choice([0, 0.1, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6, 1])
    grid = bytearray(digit if rng.random() < kept else 0 for digit in solution)
    if seed % 3 == 0 and kept > 0.1:
        grid[rng.randrange(81)] = rng.randint(1, 9)
    return bytes(grid)


@cache
def grids():
    """More than there are lanes, so that each lane takes several."""
    return [random_grid(seed) for seed in range(1000 if lanes.COMPILED else 40)]


@every_build
def test_it_agrees_with_the_band_solver(build):
    answers = solved(lane_solver(build), grids())
    for grid, (count, solution) in zip(grids(), answers, strict=True):
        expected = two_solutions(grid)
        assert count == len(expected)
        if count < 2:
            assert solution == (expected[0] if count else bytes(81))
        else:
            assert two_solutions(solution) == [solution]
            assert all(given in (0, digit) for given, digit in zip(grid, solution))
    assert {count for count, _ in answers} == {0, 1, 2}


@every_build
def test_an_answer_depends_on_its_grid_alone(build):
    expected = solved(lanes.LaneSolver, grids())
    assert solved(lane_solver(build), grids()[::-1], rounds=1)[::-1] == expected
    assert [solved(lane_solver(build), [grid])[0] for grid in grids()[:10]] == expected[:10]


def test_the_source_gives_the_same_where_cython_is_not_installed(monkeypatch):
    monkeypatch.setitem(sys.modules, "cython", None)
    source = runpy.run_path(str(Path(kc.__file__).parent / "kernel" / "lanes.py"))
    assert not source["COMPILED"]
    for patience in 2, 10_000:
        expected = solved(lanes.LaneSolver, grids()[:30], patience)
        assert solved(source["LaneSolver"], grids()[:30], patience) == expected


@every_build
def test_it_gives_up_on_a_grid_and_goes_on(build):
    [full, _] = two_solutions(bytes(81))
    answers = solved(lane_solver(build), [bytes(81), full] * 40, patience=3)
    assert [count for count, _ in answers] == [lanes.UNDECIDED, 1] * 40


def test_a_part_of_a_grid_is_refused():
    with pytest.raises(ValueError, match="81 bytes"):
        lanes.LaneSolver(bytes(80), bytearray(81), bytearray(1), 1)


@pytest.mark.skipif(not Path("/proc/cpuinfo").exists(), reason="asks Linux about the processor")
def test_each_build_that_the_processor_can_run_is_there():
    flags = Path("/proc/cpuinfo").read_text().split() if lanes.COMPILED else []
    needs = {"avx512": "avx512bw", "avx2": "avx2"}
    assert usable() == [*(build for build, flag in needs.items() if flag in flags), "baseline"]


@pytest.mark.parametrize(
    ("builds", "setting", "expected"),
    [
        (["avx512", "avx2", "baseline"], "", "avx512"),
        (["avx512", "avx2", "baseline"], "avx2", "avx2"),
        (["avx2", "baseline"], "avx512", "avx2"),
        (["avx2", "baseline"], "baseline", "baseline"),
        (["baseline"], "", "baseline"),
    ],
)
def test_the_fastest_build_that_is_allowed_is_chosen(monkeypatch, builds, setting, expected):
    monkeypatch.setattr(instruction_sets, "usable", lambda: builds)
    monkeypatch.setenv("KAKURO_CP_VECTORS", setting)
    assert chosen() == expected


def test_an_unknown_build_is_refused(monkeypatch):
    monkeypatch.setenv("KAKURO_CP_VECTORS", "mmx")
    with pytest.raises(kc.PuzzleError, match="KAKURO_CP_VECTORS 'mmx'; choose from avx512"):
        chosen()


@pytest.mark.corpus
@every_build
def test_known_counts(corpus, build):
    rows = [line.split(":") for line in (corpus / "sudoku" / "counts.txt").read_text().split()]
    grids = [bytes(map(int, row[0].replace(".", "0"))) for row in rows]
    counts = [count for count, _ in solved(lane_solver(build), grids)]
    assert counts == [min(int(row[1]), 2) for row in rows]
