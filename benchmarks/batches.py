"""Memory over a long stream, and the gain from a second process, both from the shell."""

from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Case, Figure, command, sudoku_sets


def run(corpus: Path | None) -> Iterator[Figure]:
    sets = list(sudoku_sets(corpus).values())
    with TemporaryDirectory() as folder:

        def solve(cases: list[Case], count: int, jobs: int) -> tuple[float, float]:
            path = Path(folder, "puzzles.txt")
            path.write_text("".join(case.text for case in islice(cycle(cases), count)))
            return command("solve", path, "--to", "line", "--jobs", jobs)

        small, large = (solve(sets[0], count, 2)[1] for count in (10_000, 100_000))
        yield Figure("10,000 Sudoku", "MB", small)
        yield Figure("100,000 Sudoku", "MB", large)
        yield Figure("100,000 Sudoku", "ratio", large / small, at_most=1.2)
        one, two = (solve(sets[-1], 5_000, jobs)[0] for jobs in (1, 2))
        yield Figure("5,000 hard Sudoku, 1 job", "s", one)
        yield Figure("5,000 hard Sudoku, 2 jobs", "s", two)
        yield Figure("5,000 hard Sudoku, 2 jobs", "ratio", one / two, at_least=1.6)
