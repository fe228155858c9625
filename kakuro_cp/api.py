"""`solve`, `solutions`, `count` and `check`: choose a method, run it, decode, and check."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, Literal, TypedDict, TypeVar, Unpack, overload

from kakuro_cp.backends.solvers import SolverLike
from kakuro_cp.encoders.encoding import Encoding
from kakuro_cp.errors import PuzzleError, TimeLimitError, quoted
from kakuro_cp.formats import load, load_all, parse
from kakuro_cp.language.phrases import Phrase, in_turn
from kakuro_cp.meter import Cancel, Meter
from kakuro_cp.model import Model
from kakuro_cp.puzzles.base import Puzzle, Violation, as_solution
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.puzzles.sudoku.data import NumberGrid, is_number_grid
from kakuro_cp.result import Decoding, Result
from kakuro_cp.search import Status
from kakuro_cp.shared.arguments import whole_number
from kakuro_cp.shared.words import counted, indefinite
from kakuro_cp.solving import verdicts
from kakuro_cp.solving.method import AUTO, Method

PuzzleLike = Puzzle | str | os.PathLike[str] | NumberGrid
BackendName = Literal["auto", "sat", "cpsat"]
P = TypeVar("P", bound=Puzzle)
S = TypeVar("S")


class _SearchOptions(TypedDict, total=False):
    backend: BackendName
    encoding: str | Encoding | None
    solver: SolverLike | None
    presolve: bool
    time_limit: float | None
    cancel: Cancel | None
    seed: int


class SolveOptions(_SearchOptions, total=False):
    prove: bool


REASONS = {
    Status.UNIQUE: Phrase("There is exactly one solution."),
    Status.MULTIPLE: Phrase("There is more than one solution."),
    Status.UNSOLVABLE: Phrase("No solution exists."),
    Status.UNKNOWN: Phrase("Time ran out before a solution was found or ruled out."),
}


def as_puzzle(puzzle: PuzzleLike) -> Puzzle:
    if isinstance(puzzle, Puzzle):
        return puzzle
    if isinstance(puzzle, str):
        return parse(puzzle)
    if isinstance(puzzle, os.PathLike):
        return load(puzzle)
    if is_number_grid(puzzle):
        return Sudoku(puzzle)
    raise PuzzleError(f"expected a puzzle, its text or a pathlib.Path, not {quoted(puzzle)}")


def as_pencil_puzzle(puzzle: PuzzleLike, purpose: str) -> PencilPuzzle:
    puzzle = as_puzzle(puzzle)
    return puzzle if isinstance(puzzle, PencilPuzzle) else as_grid_puzzle(puzzle, purpose)


def as_grid_puzzle(puzzle: PuzzleLike, purpose: str) -> GridPuzzle:
    puzzle = as_puzzle(puzzle)
    if not isinstance(puzzle, GridPuzzle):
        raise PuzzleError(
            f"{purpose} takes a grid puzzle, such as a cross-sum or a Sudoku, "
            f"not {indefinite(puzzle.kind)} puzzle"
        )
    return puzzle


def as_puzzles(puzzles: PuzzleLike | Iterable[PuzzleLike]) -> list[Puzzle]:
    """Those of an iterable, all those in a file, or just the one."""
    if isinstance(puzzles, os.PathLike):
        return list(load_all(puzzles))
    if isinstance(puzzles, str) or not isinstance(puzzles, Iterable):
        return [as_puzzle(puzzles)]
    items: Iterable[Any] = puzzles
    return list(map(as_puzzle, items))


@overload
def solve(puzzle: P, **options: Unpack[SolveOptions]) -> Result[P]: ...
@overload
def solve(puzzle: NumberGrid, **options: Unpack[SolveOptions]) -> Result[Sudoku]: ...
@overload
def solve(puzzle: PuzzleLike, **options: Unpack[SolveOptions]) -> Result: ...
def solve(
    puzzle: PuzzleLike,
    *,
    backend: BackendName = "auto",
    encoding: str | Encoding | None = None,
    solver: SolverLike | None = None,
    presolve: bool = True,
    prove: bool = True,
    time_limit: float | None = None,
    cancel: Cancel | None = None,
    seed: int = 0,
) -> Result:
    """Solve a puzzle, and prove the solution unique or optimal.

    `puzzle` is a puzzle, its text, a `pathlib.Path`, or a Sudoku's numbers. `backend` is "auto",
    "sat" or "cpsat"; naming one with `presolve=False` makes that solver do all the work.
    `prove=False` stops at the first solution. `time_limit` is in seconds and covers the whole call,
    which then returns what it has. Setting `cancel`, a `threading.Event`, has the same outcome.
    The same puzzle, options and `seed` give the same result.

    >>> import kakuro_cp as kc
    >>> result = kc.solve(".1....2.3......2")
    >>> result.status == "unique", result.solution
    (True, ((2, 1, 4, 3), (4, 3, 2, 1), (3, 2, 1, 4), (1, 4, 3, 2)))
    >>> kc.solve(kc.BarViews([3, 1], [3, 2])).objective
    6
    """
    meter = Meter(time_limit, cancel)
    method = Method(backend, encoding, solver, presolve, seed)
    return solved(as_puzzle(puzzle), meter, method, prove)


def solved(puzzle: Puzzle, meter: Meter, method: Method = AUTO, prove: bool = True) -> Result:
    """`solve`, on the clock of a longer call."""
    if method.backend == "auto" and (result := _without_search(puzzle, prove, meter)):
        return result

    try:
        model = model_of(puzzle.typed_only() if prove else puzzle, meter)
        if model.objective is not None and prove and method.backend == "auto":
            model = _well_started(puzzle, model, method.seed, meter)
        verdict = verdicts.decide(model, meter, method, prove)
        puzzle.require_read(meter, verdict)
    except TimeLimitError:
        return Result(puzzle, Status.UNKNOWN, reason=REASONS[Status.UNKNOWN], stats=meter.stats())
    status, values, other_values, bound, reason = verdict
    meter.bound = bound
    meter.begin("check")
    solution = alternative = objective = None
    if values is not None:
        solution = checked(puzzle, puzzle.decode(values), method.encoding)
        meter.best = objective = None if model.objective is None else model.cost(values)
        status = status if prove else Status.SOLVED
    if other_values is not None and prove:
        alternative = checked(puzzle, puzzle.decode(other_values), method.encoding)
    if status is Status.UNSOLVABLE:
        reason = puzzle.obstacle() or reason
    reason = in_turn(
        reason or _reason(puzzle, status, prove, objective, bound), *puzzle.notes(solution)
    )
    return Result(puzzle, status, solution, alternative, objective, bound, reason, meter.stats())


@overload
def solutions(
    puzzle: Decoding[S], limit: int | None = None, **options: Unpack[_SearchOptions]
) -> Iterator[S]: ...
@overload
def solutions(
    puzzle: PuzzleLike, limit: int | None = None, **options: Unpack[_SearchOptions]
) -> Iterator[Any]: ...
def solutions(
    puzzle: Any,
    limit: int | None = None,
    *,
    backend: BackendName = "auto",
    encoding: str | Encoding | None = None,
    solver: SolverLike | None = None,
    presolve: bool = True,
    time_limit: float | None = None,
    cancel: Cancel | None = None,
    seed: int = 0,
) -> Iterator[Any]:
    r"""Iterate lazily over the solutions, each once; only optimal ones if there is an objective.

    An iterator that ends has given them all, or `limit` of them. If `time_limit`, counted from
    this call, passes first, it raises `TimeLimitError`.

    >>> import kakuro_cp as kc
    >>> sorted(kc.solutions(r"\3 . ."))
    [((0, 1, 2),), ((0, 2, 1),)]
    """
    meter = Meter(time_limit, cancel)
    method = Method(backend, encoding, solver, presolve, seed)
    limit = None if limit is None else whole_number(limit, "the limit", 0)
    source = as_puzzle(puzzle)
    if method.backend == "auto" and (optima := source.optima()) is not None:
        return _each_checked(source, meter.paced(islice(optima, limit)))
    model = model_of(source, meter)
    method.require(model, repeated=True)
    found = islice(verdicts.all_values(model, meter, method), limit)
    return _each_checked(source, map(source.decode, found), encoding)


def _each_checked(
    puzzle: Puzzle, found: Iterable[Any], encoding: str | Encoding | None = None
) -> Iterator[Any]:
    given = 0
    try:
        for solution in found:
            yield checked(puzzle, solution, encoding)
            given += 1
    except TimeLimitError as error:
        error.found = given
        raise


def count(
    puzzle: PuzzleLike,
    limit: int | None = None,
    *,
    time_limit: float | None = None,
    cancel: Cancel | None = None,
) -> int:
    """The number of solutions, or of optimal ones if there is an objective; at most `limit`.

    If `time_limit` passes first, it raises `TimeLimitError`, whose `found` is the count so far.

    >>> import kakuro_cp as kc
    >>> blank = kc.Sudoku([[0] * 4] * 4)
    >>> kc.count(blank), kc.count(blank, limit=10)
    (288, 10)
    """
    meter = Meter(time_limit, cancel)
    limit = None if limit is None else whole_number(limit, "the limit", 0)
    source = as_puzzle(puzzle)
    if (known := source.count_optima()) is not None:
        return known if limit is None else min(known, limit)
    try:
        return verdicts.count(model_of(source, meter), meter, limit)
    except TimeLimitError as error:
        error.found = meter.solutions
        error.cause += f", with {counted(error.found, 'solution')} found"
        raise


def check(puzzle: PuzzleLike, solution: Any, *, partial: bool = False) -> list[Violation]:
    r"""The rules that `solution` breaks; empty if it is correct. Optimality is not a rule.

    With `partial`, a grid may have blanks, and a blank breaks no rule. It is 0 among digits, and
    None among shades or lines.

    >>> import kakuro_cp as kc
    >>> kc.check(r"\3 . .", [[0, 1, 2]])
    []
    >>> [violation.message for violation in kc.check(r"\3 . .", [[0, 1, 3]])]
    ['the 3 across at r1c2-r1c3 adds up to 4, not 3']
    """
    if partial:
        return as_pencil_puzzle(puzzle, "a partial check").partial_check(solution)
    return as_puzzle(puzzle).check(as_solution(solution))


def model_of(puzzle: Puzzle, meter: Meter) -> Model:
    """The model, unless time runs out first. Building one has no other way to be stopped."""
    meter.begin("model")
    puzzle.require_read(meter)
    if not meter.can_expire or puzzle.is_small:
        return puzzle.model()
    from kakuro_cp.backends.stopping import run_stoppable

    return run_stoppable(puzzle.model, None, meter, daemon=True)


def checked(puzzle: Puzzle, solution: Any, encoding: str | Encoding | None = None) -> Any:
    if violations := puzzle.check(solution):
        if isinstance(encoding, Encoding):
            raise PuzzleError(
                f"the encoding {encoding} allows what the rules forbid, and check_encoding can "
                f"show a small case. Here: {violations[0]}"
            )
        raise RuntimeError(f"the model of {puzzle!r} disagrees with its rules: {violations[0]}")
    return solution


def _without_search(puzzle: Puzzle, prove: bool, meter: Meter) -> Result | None:
    """The result for a kind of puzzle that has a proved construction."""
    if type(puzzle).construct is Puzzle.construct:
        return None
    meter.decided_by = "construction"
    meter.begin("solve")
    if reason := puzzle.obstacle():
        return Result(puzzle, Status.UNSOLVABLE, reason=reason, stats=meter.stats())
    if (constructed := puzzle.construct()) is None:
        return None
    meter.begin("check")
    solution, cost = checked(puzzle, constructed[0]), constructed[1]
    status = Status.OPTIMAL if prove else Status.SOLVED
    reason = _reason(puzzle, status, prove, cost, cost)
    return Result(puzzle, status, solution, None, cost, cost, reason, meter.stats())


def _well_started(puzzle: Puzzle, model: Model, seed: int, meter: Meter) -> Model:
    """The model with the best start that its kind finds. Half of the time is kept for the bound."""
    meter.begin("solve")
    share, meter.bound = meter.half(), model.least_cost()
    for values in puzzle.better_starts(seed):
        if values and len(values) == len(model.domains) and not puzzle.check(puzzle.decode(values)):
            model = replace(model, start=values)
        meter.best = model.cost(model.start) if model.start else None
        if not share.remaining():
            break
    return model


def _reason(
    puzzle: Puzzle, status: Status, prove: bool, objective: int | None, bound: int | None
) -> str:
    floor = "" if bound is None else puzzle.bound_in_words(bound)
    if status is not Status.SOLVED:
        return floor if status is Status.OPTIMAL else REASONS[status]
    if prove and objective is None:
        return Phrase("Time ran out before this solution was proved unique.")
    cause = "Time ran out before" if prove else "As asked, the search stopped before"
    if objective is None:
        return f"{cause} this solution was proved unique."
    return f"{cause} the {puzzle.objective_name}, {objective}, was proved least. {floor}".strip()
