"""In `solve_many`, classic Sudoku that follow each other go to `solve_array` as one bundle."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from time import perf_counter
from typing import Any, NamedTuple, TypeGuard

import kakuro_cp as kc
from kakuro_cp.api import REASONS
from kakuro_cp.batch.long_lists import LONG
from kakuro_cp.errors import PuzzleError
from kakuro_cp.meter import Stats
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.result import Result
from kakuro_cp.search import Status
from kakuro_cp.shared.parallel import EndsChunk

Row = Puzzle | PuzzleError

FEWEST, MOST = 32, 1024


class Solved(NamedTuple):
    """81 digits for each Sudoku, and by position the results of those that are not unique."""

    digits: bytes
    others: dict[int, Result]
    seconds: float


class Bundle(EndsChunk):
    """Only the givens travel to a worker, and little more than the solutions come back."""

    def __init__(self, puzzles: list[Sudoku]) -> None:
        self._puzzles = puzzles
        self._givens = bytes(chain.from_iterable(chain(*[puzzle.grid for puzzle in puzzles])))

    def __getstate__(self) -> dict[str, Any]:
        return {"_givens": self._givens}

    def solve(self, singly: Callable[[Puzzle], Result]) -> Solved:
        import numpy as np

        solve_array, start = kc.solve_array, perf_counter()
        grids = np.frombuffer(self._givens, np.uint8).reshape(-1, 81)
        solutions, counts = solve_array(grids)
        seconds = perf_counter() - start
        others = {int(n): singly(Sudoku(grids[n])) for n in np.flatnonzero(counts != 1)}
        return Solved(solutions.tobytes(), others, seconds)

    def results(self, solved: Solved) -> Iterator[Result]:
        """The unique ones have equal shares of the time."""
        stats = Stats("kernel", seconds={"solve": solved.seconds / len(self._puzzles)})
        status, reason = Status.UNIQUE, REASONS[Status.UNIQUE]
        grids = _in_nines(_in_nines(solved.digits))
        for position, (puzzle, grid) in enumerate(zip(self._puzzles, grids)):
            if other := solved.others.get(position):
                yield replace(other, puzzle=puzzle)
            else:
                yield Result(puzzle, status, grid, reason=reason, stats=stats)


def bundled(rows: Iterable[Row]) -> Iterator[Row | Bundle]:
    """The first rows stay single: they come at once, and a short batch needs no numpy."""
    rest = iter(rows)
    yield from islice(rest, LONG)
    waiting: list[Sudoku] = []

    def flushed() -> list[Sudoku] | list[Bundle]:
        nonlocal waiting
        puzzles, waiting = waiting, []
        return puzzles if len(puzzles) < FEWEST else [Bundle(puzzles)]

    try:
        for row in rest:
            if _is_bare(row):
                waiting.append(row)
                if len(waiting) == MOST:
                    yield from flushed()
            else:
                yield from flushed()
                yield row
    except Exception:
        yield from flushed()  # An iterator's error comes after the results before it.
        raise
    yield from flushed()


def _is_bare(row: Row) -> TypeGuard[Sudoku]:
    """Whether it is a 9x9 Sudoku whose result, to the last word, follows from its givens."""
    return (
        type(row) is Sudoku
        and len(row.grid) == 9
        and not (row.is_variant or row.preamble.unread)
        and not (row.alphabet or row.remarks or row.published)
    )


def _in_nines(items: Iterable[Any]) -> Iterator[tuple[Any, ...]]:
    return zip(*[iter(items)] * 9)
