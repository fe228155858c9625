"""`minimize`: take out the givens that a unique puzzle can spare."""

from itertools import chain
from random import Random
from typing import TypeVar, overload

from kakuro_cp.api import PuzzleLike, as_grid_puzzle
from kakuro_cp.errors import PuzzleError, TimeLimitError
from kakuro_cp.meter import Cancel, Meter
from kakuro_cp.model import differs, equals
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.reasoning.path import only_solution
from kakuro_cp.shared.arguments import whole_number
from kakuro_cp.shared.symmetries import Symmetry, orbits
from kakuro_cp.shared.words import Cell, cell_name
from kakuro_cp.solving.neighbourhoods import SolutionHint
from kakuro_cp.solving.session import Session

G = TypeVar("G", bound=GridPuzzle)


@overload
def minimize(
    puzzle: G,
    *,
    symmetry: Symmetry | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    cancel: Cancel | None = None,
) -> G: ...
@overload
def minimize(
    puzzle: PuzzleLike,
    *,
    symmetry: Symmetry | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    cancel: Cancel | None = None,
) -> GridPuzzle: ...
def minimize(
    puzzle: PuzzleLike,
    *,
    symmetry: Symmetry | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    cancel: Cancel | None = None,
) -> GridPuzzle:
    """The puzzle with the same single solution, and no given that can be spared. Clues stay.

    With a `symmetry`, which the givens must have, each goes or stays together with its images.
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
    kept = {
        orbit: [equals(puzzle.variable(cell), givens[cell]) for cell in orbit]
        for orbit in _orbits_of_givens(puzzle, "none" if symmetry is None else symmetry)
    }

    def so_far() -> GridPuzzle:
        return puzzle.with_givens(dict.fromkeys(givens.keys() - chain(*kept), 0))

    blank = puzzle.typed_only().with_givens(dict.fromkeys(givens, 0))
    with Session(blank.model(), meter) as session:
        for orbit in rng.sample(list(kept), len(kept)):
            meter.best = sum(map(len, kept))
            rest = [given for other in kept if other != orbit for given in kept[other]]
            hint = SolutionHint(solution, [puzzle.variable(cell) for cell in orbit])
            rivals = (differs(puzzle.variable(cell), givens[cell]) for cell in orbit)
            try:
                if not any(session.ask([*rest, rival], hint=hint).solutions for rival in rivals):
                    del kept[orbit]
            except TimeLimitError as error:
                error.best = so_far()
                raise
    return so_far()


def _orbits_of_givens(puzzle: GridPuzzle, symmetry: str) -> list[tuple[Cell, ...]]:
    cells = puzzle.cells
    found = [orbit for cell, orbit in orbits(cells, symmetry).items() if cells[cell]]
    for orbit in found:
        given, least = max(orbit, key=cells.__getitem__), min(orbit, key=cells.__getitem__)
        if not cells[least]:
            cause = f"{cell_name(given)} is given and {cell_name(least)} is not"
            raise PuzzleError(f"the givens do not have the symmetry {symmetry}: {cause}")
    return list(dict.fromkeys(found))
