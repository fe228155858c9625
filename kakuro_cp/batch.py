"""Many puzzles: in this process, in local ones, or on any executor."""

import inspect
import os
from collections.abc import Iterable, Iterator, Sized
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

from kakuro_cp.api import PuzzleLike, as_puzzle, solve
from kakuro_cp.errors import PuzzleError
from kakuro_cp.ladder import Method
from kakuro_cp.meter import Meter
from kakuro_cp.parallel import ordered_map
from kakuro_cp.progress import with_progress
from kakuro_cp.puzzles.base import Puzzle, whole_number
from kakuro_cp.result import Result


def solve_many(
    puzzles: Iterable[PuzzleLike],
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
    **options: Any,
) -> Iterator[Result]:
    """Solve puzzles lazily, and give the results in input order. `options` are those of `solve`.

    `jobs` is a number of local processes. With an `executor`, which stays yours to shut down, it
    is the number of workers to keep busy. A `time_limit` applies to each puzzle.
    """
    if isinstance(puzzles, str | os.PathLike | Puzzle) or not isinstance(puzzles, Iterable):
        raise PuzzleError("solve_many takes an iterable of puzzles, such as load_all(path)")
    jobs = None if jobs is None else whole_number(jobs, "jobs", 1)
    _validate(options)
    total = len(puzzles) if isinstance(puzzles, Sized) else None

    def results() -> Iterator[Result]:
        task = partial(_solve_for_transport, options)
        with closing(ordered_map(task, map(as_puzzle, puzzles), jobs, executor)) as pairs:
            for puzzle, result in with_progress(pairs, progress, total):
                yield replace(result, puzzle=puzzle)

    return results()


def _validate(options: dict[str, Any]) -> None:
    """Report a bad option now, and not from a worker at the first result."""
    inspect.signature(solve).bind(None, **options)
    Meter(options.get("time_limit"))
    Method(**{name: options[name] for name in options.keys() - {"prove", "time_limit"}})


def _solve_for_transport(options: dict[str, Any], puzzle: Puzzle) -> Result:
    # The caller still has the puzzle, so it need not travel back.
    return replace(solve(puzzle, **options), puzzle=None)  # type: ignore[arg-type]
