"""The hard and the large cases of each kind, and the time from the shell."""

import random
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import kakuro_cp as kc
from benchmarks.measure import (
    ROOT,
    Case,
    Figure,
    cases,
    command,
    kakuro_set,
    require,
    solved,
    timed,
)


def run(corpus: Path | None) -> Iterator[Figure]:
    example = ROOT / "examples" / "puzzles" / "p10.ent"
    start_up = median(command("solve", example)[0] for _ in range(7))
    yield Figure("contest example from the shell", "s", start_up, 0.3)
    stress = cases(ROOT / "tests" / "data" / "stress.jsonl")
    yield Figure("stress grids, worst", "s", max(map(solved, stress)), 2)
    if corpus:
        yield from _largest(corpus)
    yield from _growth(corpus)

    worst = max(command("flea", "--modulus", modulus)[0] for modulus in range(2, 10))
    yield Figure("flea 2 to 9 from the shell, worst", "s", worst, 2)
    for modulus in range(10, 17):
        case, result = f"flea {modulus}, 10 s limit", kc.solve(kc.Flea(modulus), time_limit=10)
        yield Figure(case, "tries", result.objective or 0, {12: 19, 14: 21, 16: 28}.get(modulus))
        yield Figure(case, "bound", result.bound or 0)

    rng = random.Random(0)
    views = [[1000, *(rng.randrange(1000) for _ in range(999))] for _ in range(2)]
    result, seconds = timed(kc.solve, kc.BarViews(*views))
    require(result.status == "optimal", "bar views")
    yield Figure("1,000x1,000 bar views", "s", seconds, 2)


def _largest(corpus: Path) -> Iterator[Figure]:
    largest = max(cases(corpus / "kakuro" / "assorted.jsonl"), key=lambda case: len(case.text))
    with TemporaryDirectory() as folder:
        (path := Path(folder, "large.txt")).write_text(largest.text)
        seconds, megabytes = command("solve", path)
    yield Figure("150x150 from the shell", "s", seconds, 3)
    yield Figure("150x150 from the shell", "MB", megabytes, 500)
    worst = max(map(solved, cases(corpus / "sudoku" / "25x25.jsonl")))
    yield Figure("25x25 Sudoku, worst", "s", worst, 5)


def tilings(corpus: Path | None, sides: tuple[int, ...]) -> Iterator[kc.Kakuro]:
    """Different 10x12 puzzles, tiled so many to a side."""
    grids = [kc.parse(case.text) for case in kakuro_set(corpus)[1] if case.status == "unique"]
    tiles = [p.grid for p in grids if isinstance(p, kc.Kakuro) and (p.rows, p.cols) == (10, 12)]
    rng = random.Random(0)
    for side in sides:
        bands = [rng.choices(tiles, k=side) for _ in range(side)]
        yield kc.Kakuro(
            [[s for tile in band for s in tile[row]] for band in bands for row in range(10)]
        )


def _growth(corpus: Path | None) -> Iterator[Figure]:
    """The time per cell should hold as the grid grows."""
    for puzzle in tilings(corpus, (5, 10, 20, 40)):
        name = f"tiled {puzzle.rows}x{puzzle.cols}"
        seconds = solved(Case(name, kc.dumps(puzzle)))
        yield Figure(name, "µs a cell", 1e6 * seconds / (puzzle.rows * puzzle.cols))
