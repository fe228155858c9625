"""Us beside puzzlekit. We parse, solve, prove unique and check; it finds a first solution."""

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
