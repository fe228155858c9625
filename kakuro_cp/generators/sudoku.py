"""Empty a full Sudoku in symmetric pairs, and give pairs back until the level is low enough."""

from collections.abc import Iterator
from random import Random

from kakuro_cp.engine.session import Session
from kakuro_cp.meter import Meter
from kakuro_cp.model import Values
from kakuro_cp.puzzles.base import as_rows
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.path import deductions
from kakuro_cp.shared.levels import LEVELS

# Large grids with fewer givens take far longer to prove, and are only harder than expert needs.
_LEAST_SHARE_GIVEN = {16: 0.41}
_TRIES_FOR_A_GRID = 3


def candidates(size: int, level: str, rng: Random, meter: Meter) -> Iterator[Sudoku]:
    """Unique puzzles without end, none of them above the level."""
    blank = Session(Sudoku([[0] * size] * size).model(), meter)
    while True:
        solution = _full_grid(size, blank, rng)
        kept = _emptied(size, solution, blank, rng)
        for _ in range(_TRIES_FOR_A_GRID):
            eased = kept if level == "expert" else _eased(size, solution, kept, level, rng, meter)
            yield _puzzle(size, solution, eased)
            if eased == kept:
                break


def _full_grid(size: int, blank: Session, rng: Random) -> Values:
    """A random first row and random first guesses keep the search from its habits.

    With a budget the kernel alone searches, so the grid depends on no solver's version.
    """
    assert blank.kernel
    while True:
        domains = list(blank.model.domains)
        domains[:size] = [1 << digit for digit in rng.sample(range(1, size + 1), size)]
        blank.kernel.prefer([1 << rng.randint(1, size) for _ in domains])
        if found := blank.search(domains, limit=1, budget=2 * len(domains)).solutions:
            return _renamed(found[0], rng.sample(range(1, size + 1), size))


def _renamed(solution: Values, digits: list[int]) -> Values:
    """Where its first guess fails the kernel tries the lowest digit, which must not show."""
    return [digits[digit - 1] for digit in solution]


def _emptied(size: int, solution: Values, blank: Session, rng: Random) -> set[int]:
    """The cells that stay given."""
    count = size * size
    kept, domains = set(range(count)), [1 << digit for digit in solution]
    for cell in rng.sample(range((count + 1) // 2), (count + 1) // 2):
        pair = {cell, count - 1 - cell}
        if len(kept - pair) < count * _LEAST_SHARE_GIVEN.get(size, 0):
            break
        wider = domains.copy()
        for emptied in pair:
            wider[emptied] = blank.model.domains[emptied]
        if len(blank.search(wider).solutions) == 1:
            kept, domains = kept - pair, wider
    return kept


def _eased(
    size: int, solution: Values, kept: set[int], level: str, rng: Random, meter: Meter
) -> set[int]:
    """Wherever the level's techniques get stuck, an open cell and its mirror become givens."""
    board, kept = Board(_puzzle(size, solution, kept)), kept.copy()
    while True:
        for _ in deductions(board, solution, meter, below=LEVELS[level]):
            pass
        if not board.open_count:
            return kept
        chosen = rng.choice(board.open_cells())
        for cell in (chosen, size * size - 1 - chosen):
            kept.add(cell)
            if not board.digits[cell]:
                board.place(cell, solution[cell])


def _puzzle(size: int, solution: Values, kept: set[int]) -> Sudoku:
    return Sudoku(as_rows([digit * (cell in kept) for cell, digit in enumerate(solution)], size))
