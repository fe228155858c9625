"""Many puzzles: in this process, in local ones, or on any executor."""

import inspect
import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, Unpack, overload

from kakuro_cp.api import P, PuzzleLike, SolveOptions, as_puzzle, solve
from kakuro_cp.batch.bundles import Bundle, bundled
from kakuro_cp.batch.long_lists import suits_arrays
from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats import Collection
from kakuro_cp.meter import Cancel, check_limits
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.result import Result
from kakuro_cp.shared.arguments import whole_number
from kakuro_cp.shared.parallel import ordered_map
from kakuro_cp.shared.progress import with_progress
from kakuro_cp.solving.method import Method

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from kakuro_cp.reasoning.grading import Grade

R = TypeVar("R")


class _BatchOptions(SolveOptions, total=False):
    jobs: int | None
    executor: "Executor | None"
    progress: bool
    on_error: Callable[[PuzzleError], Any] | None


@overload
def solve_many(puzzles: Iterable[P], **options: Unpack[_BatchOptions]) -> Iterator[Result[P]]: ...
@overload
def solve_many(
    puzzles: Iterable[PuzzleLike], **options: Unpack[_BatchOptions]
) -> Iterator[Result]: ...
def solve_many(
    puzzles: Iterable[PuzzleLike],
    *,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    progress: bool = False,
    on_error: Callable[[PuzzleError], Any] | None = None,
    cancel: Cancel | None = None,
    **options: Any,
) -> Iterator[Result]:
    """Solve puzzles lazily, and give the results in input order. `options` are those of `solve`.

    `jobs` is a number of local processes. With an `executor`, which stays yours to shut down, it
    is the number of workers to keep busy. A `time_limit` applies to each puzzle, and `cancel`
    ends the time of all that are left.

    An item that is malformed or refused raises `PuzzleError` in its turn, or is passed to
    `on_error`. It is then skipped, unless `on_error` returns something to stand in its row.

    >>> import kakuro_cp as kc
    >>> puzzles = [".1....2.3......2", "1234............", "11.............."]
    >>> [str(result.status) for result in kc.solve_many(puzzles)]
    ['unique', 'multiple', 'unsolvable']
    """
    task = solving_task(options)
    _check("solve_many", puzzles, on_error, cancel)
    jobs = None if jobs is None else whole_number(jobs, "jobs", 1)
    # Reading ahead could block on a source that waits for our results. Workers do so anyway.
    is_at_hand = puzzles.is_file if isinstance(puzzles, Collection) else isinstance(puzzles, Sized)
    has_workers = executor is not None or jobs not in (None, 1)
    in_bundles = (is_at_hand or has_workers) and cancel is None and suits_arrays(**options)
    rows = bundled(_rows(puzzles)) if in_bundles else _rows(puzzles)

    def outcomes() -> Generator[Result | PuzzleError, None, None]:
        work = partial(_outcome_of_row, task)
        with closing(ordered_map(work, rows, jobs, executor, cancel)) as pairs:
            for row, outcome in pairs:
                if isinstance(row, Bundle):
                    yield from row.results(outcome)
                else:
                    yield outcome if isinstance(outcome, PuzzleError) else with_puzzle(outcome, row)

    return _in_turn(outcomes(), puzzles, progress, on_error)


def grade_many(
    puzzles: Iterable[PuzzleLike],
    *,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    progress: bool = False,
    on_error: Callable[[PuzzleError], Any] | None = None,
    time_limit: float | None = None,
    cancel: Cancel | None = None,
) -> "Iterator[Grade]":
    """Grade puzzles lazily, and give the grades in input order. See `solve_many` for the options.

    A puzzle that `grade` refuses, such as one with several solutions, is an error in its turn.

    >>> import kakuro_cp as kc
    >>> puzzles = kc.load_all("examples/puzzles/sudoku.txt")
    >>> [grade.level for grade in kc.grade_many(puzzles)]
    ['hard', 'easy', 'medium', 'hard']
    """
    from kakuro_cp.reasoning.grading import grade

    check_limits(time_limit)
    _check("grade_many", puzzles, on_error, cancel)
    jobs = None if jobs is None else whole_number(jobs, "jobs", 1)
    work, rows = partial(outcome_of, partial(grade, time_limit=time_limit)), _rows(puzzles)

    def outcomes() -> "Generator[Grade | PuzzleError, None, None]":
        with closing(ordered_map(work, rows, jobs, executor, cancel)) as pairs:
            yield from (outcome for _, outcome in pairs)

    return _in_turn(outcomes(), puzzles, progress, on_error)


def _check(name: str, puzzles: object, on_error: object, cancel: Cancel | None) -> None:
    if isinstance(puzzles, str | os.PathLike | Puzzle) or not isinstance(puzzles, Iterable):
        raise PuzzleError(f"{name} takes an iterable of puzzles, such as load_all(path)")
    if on_error is not None and not callable(on_error):
        raise PuzzleError(f"on_error must be a function, not {quoted(on_error)}")
    check_limits(None, cancel)


def _rows(puzzles: Iterable[PuzzleLike]) -> Iterator[Puzzle | PuzzleError]:
    return puzzles.rows if isinstance(puzzles, Collection) else map(_read, puzzles)


def _in_turn(
    outcomes: Generator[R | PuzzleError, None, None],
    puzzles: object,
    progress: bool,
    on_error: Callable[[PuzzleError], Any] | None,
) -> Iterator[R]:
    """The results, with each error raised or handled in its turn."""
    total = len(puzzles) if isinstance(puzzles, Sized) else None
    with closing(outcomes):
        for index, outcome in enumerate(with_progress(outcomes, progress, total), 1):
            if not isinstance(outcome, PuzzleError):
                yield outcome
                continue
            outcome.index = index
            if on_error is None:
                raise outcome
            if (stand_in := on_error(outcome)) is not None:
                yield stand_in


def outcome_of(
    task: Callable[..., R], item: Puzzle | PuzzleError, **options: Any
) -> R | PuzzleError:
    """The task's result. An error is a value here, so that it keeps its row in a batch."""
    try:
        return item if isinstance(item, PuzzleError) else task(item, **options)
    except PuzzleError as error:
        return error


def solving_task(options: dict[str, Any]) -> Callable[[Puzzle], Result]:
    """`solve` for a worker. The puzzle does not travel back: `with_puzzle` restores it.

    A bad option is reported now, and not once for each puzzle.
    """
    inspect.signature(solve).bind(None, **options)
    check_limits(options.get("time_limit"))
    Method(**{name: options[name] for name in options.keys() - {"prove", "time_limit"}})
    return partial(_solve_for_transport, **options)


def with_puzzle(result: Result, puzzle: Any) -> Result:
    return replace(result, puzzle=puzzle)


def _outcome_of_row(task: Callable[..., Result], row: Any, **options: Any) -> Any:
    return row.solve(task) if isinstance(row, Bundle) else outcome_of(task, row, **options)


def _solve_for_transport(puzzle: Puzzle, **options: Any) -> Result:
    return with_puzzle(solve(puzzle, **options), None)


def _read(item: PuzzleLike) -> Puzzle | PuzzleError:
    try:
        return as_puzzle(item)
    except PuzzleError as error:
        return error
