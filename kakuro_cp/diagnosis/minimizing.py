"""`minimize`: take out the givens that a unique puzzle can spare."""

from random import Random
from typing import TypeVar, overload

from kakuro_cp.api import PuzzleLike, as_grid_puzzle
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.meter import Cancel, Meter
from kakuro_cp.model import differs, equals
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.reasoning.path import only_solution
from kakuro_cp.shared.arguments import whole_number
from kakuro_cp.solving.portfolio import SolutionHint
from kakuro_cp.solving.session import Session

G = TypeVar("G", bound=GridPuzzle)


@overload
def minimize(
    puzzle: G, *, seed: int = 0, time_limit: float | None = None, cancel: Cancel | None = None
) -> G: ...
@overload
def minimize(
    puzzle: PuzzleLike,
    *,
    seed: int = 0,
    time_limit: float | None = None,
    cancel: Cancel | None = None,
) -> GridPuzzle: ...
def minimize(
    puzzle: PuzzleLike,
    *,
    seed: int = 0,
    time_limit: float | None = None,
    cancel: Cancel | None = None,
) -> GridPuzzle:
    """The puzzle with the same single solution, and no given that can be spared. Clues stay.

    `seed` sets the order in which givens are tried, so another may leave fewer. If `time_limit`
    passes first, it raises `TimeLimitError`, whose `best` is the puzzle so far.

    >>> import kakuro_cp as kc
    >>> puzzle = kc.minimize("1234341221434321", seed=1)
    >>> puzzle, kc.count(puzzle)
    (<Sudoku 4x4, 5 givens>, 1)
    """
    meter, rng = Meter(time_limit, cancel), Random(whole_number(seed, "the seed", 0))
    puzzle = as_grid_puzzle(puzzle, "minimize")
    solution = only_solution(puzzle, meter)
    givens = {cell: digit for cell, digit in puzzle.cells.items() if digit}
    kept = {cell: equals(puzzle.variable(cell), digit) for cell, digit in givens.items()}
    blank = puzzle.typed_only().with_givens(dict.fromkeys(givens, 0))
    with Session(blank.model(), meter) as session:
        for cell in rng.sample(list(givens), len(givens)):
            meter.best = len(kept)
            given, other = kept.pop(cell), differs(puzzle.variable(cell), givens[cell])
            hint = SolutionHint(solution, given[:1])
            try:
                if session.ask([*kept.values(), other], hint=hint).solutions:
                    kept[cell] = given
            except TimeLimitError as error:
                error.best = puzzle.with_givens(dict.fromkeys(givens.keys() - {*kept, cell}, 0))
                raise
    return puzzle.with_givens({cell: 0 for cell in givens if cell not in kept})
