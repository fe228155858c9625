"""`generate` and `generate_many`: draw candidates until one is proved and graded as asked."""

import inspect
import itertools
import secrets
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from random import Random
from typing import Any

from kakuro_cp.engine.session import Session
from kakuro_cp.errors import PuzzleError, TimeLimitError
from kakuro_cp.generators import kakuro, requests, sudoku
from kakuro_cp.generators.layouts import random_layout
from kakuro_cp.generators.requests import Request
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.base import whole_number
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.reasoning.board import GridPuzzle
from kakuro_cp.reasoning.grading import grade_of
from kakuro_cp.shared.parallel import ordered_map
from kakuro_cp.shared.progress import with_progress

DEFAULT_TIME_LIMIT = 120.0

# These end a request that cannot be met, whatever the time limit is.
_MOST_CANDIDATES = {"kakuro": 400, "sudoku": 50_000}
_MOST_DUPLICATES_IN_A_ROW = 200


def generate(
    kind: str,
    *,
    rows: int | None = None,
    cols: int | None = None,
    difficulty: str | None = None,
    unique_combinations: bool = False,
    layout: Kakuro | str | None = None,
    seed: int | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> GridPuzzle:
    """A "kakuro" or a "sudoku" that is proved unique and has the `difficulty`; medium by default.

    A cross-sum's `rows` and `cols` count its clue row and column. `layout` is a cross-sum whose
    white cells to keep, or rows of # and dots. The same arguments and `seed` give the same
    puzzle, whose title names the seed.
    """
    request = requests.request(kind, rows, cols, difficulty, unique_combinations, layout)
    return _generate_one(request, time_limit, seed_or_fresh(seed))


def generate_many(
    kind: str,
    count: int,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    progress: bool = False,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    **options: Any,
) -> Iterator[GridPuzzle]:
    """`count` different puzzles, lazily, and the same ones for any number of `jobs`.

    `options` are those of `generate`. The `time_limit` applies to each puzzle.
    """
    inspect.signature(generate).bind(kind, **options)
    request = requests.request(kind, **options)
    count = whole_number(count, "the count", 0)
    jobs = None if jobs is None else min(whole_number(jobs, "jobs", 1), count)
    Meter(time_limit)
    task = partial(_generate_one, request, time_limit)
    results = ordered_map(task, seeds_from(seed_or_fresh(seed)), jobs, None)
    return with_progress(_different(results, count, request), progress, count)


def seed_or_fresh(seed: int | None) -> int:
    return secrets.randbits(32) if seed is None else whole_number(seed, "the seed", 0)


def seeds_from(seed: int) -> Iterator[int]:
    """Not seed + 1, or the batches of two neighbouring seeds would share their puzzles."""
    rng = Random(seed)
    yield seed
    while True:
        yield rng.getrandbits(32)


def _generate_one(request: Request, time_limit: float | None, seed: int) -> GridPuzzle:
    meter = Meter(time_limit)
    advice = "another size or level" if request.layout is None else "another level or layout"
    advice = f"try {advice}{', or drop the rule' * request.rule}"
    try:
        with closing(_candidates(request, Random(f"{request.level} {seed}"), meter)) as candidates:
            for puzzle in itertools.islice(candidates, _MOST_CANDIDATES[request.kind]):
                if puzzle and _proved_level(puzzle, meter) == request.level:
                    return _titled(puzzle, f"seed {seed}")
    except TimeLimitError:
        cause = f"found no {request} in {time_limit:g} s; allow more time, or {advice}"
        raise TimeLimitError(cause) from None
    raise PuzzleError(f"found no {request}, and there may be none; {advice}")


def _proved_level(puzzle: GridPuzzle, meter: Meter) -> str:
    """The generators only offer unique puzzles, but their word is not taken for it."""
    solutions = Session(puzzle.model(), meter).search().solutions
    if len(solutions) != 1 or puzzle.check(puzzle.decode(solutions[0])):
        raise RuntimeError(f"a generated puzzle lacks a single valid solution:\n{puzzle.show()}")
    return grade_of(puzzle, solutions[0], meter).level


def _candidates(
    request: Request, rng: Random, meter: Meter
) -> Generator[GridPuzzle | None, None, None]:
    _, rows, cols, level, rule, layout = request
    if request.kind == "sudoku":
        yield from sudoku.candidates(rows, level, rng, meter)
    else:
        layouts = (layout or random_layout(rows, cols, rule, rng, meter) for _ in itertools.count())
        yield from kakuro.candidates(layouts, level, rng, meter)


def _titled(puzzle: GridPuzzle, title: str) -> GridPuzzle:
    if isinstance(puzzle, Sudoku):
        return Sudoku(puzzle.grid, title)
    assert isinstance(puzzle, Kakuro)
    return Kakuro(puzzle.grid, puzzle.unique_combinations, title=title)


def _different(
    results: Generator[tuple[int, GridPuzzle], None, None], count: int, request: Request
) -> Iterator[GridPuzzle]:
    seen: set[GridPuzzle] = set()
    with closing(results):
        while len(seen) < count:
            drawn = itertools.islice(results, _MOST_DUPLICATES_IN_A_ROW)
            if (puzzle := next((p for _, p in drawn if p not in seen), None)) is None:
                raise PuzzleError(
                    f"found only {len(seen)} of {count} different puzzles ({request}); "
                    "ask for fewer, or for a larger grid"
                )
            seen.add(puzzle)
            yield puzzle
