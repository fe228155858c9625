"""Empty a full Sudoku in symmetric pairs, and give pairs back until the level is low enough."""

from collections.abc import Iterator
from random import Random

from kakuro_cp.diagnosis.statements import Given
from kakuro_cp.diagnosis.trials import Trials
from kakuro_cp.levels import LEVELS
from kakuro_cp.meter import Meter
from kakuro_cp.model import Values
from kakuro_cp.puzzles.base import as_rows
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.path import deductions

# Large grids with fewer givens take far longer to prove, and are only harder than expert needs.
_LEAST_SHARE_GIVEN = {16: 0.41}
_TRIES_FOR_A_GRID = 3


def candidates(size: int, level: str, rng: Random, meter: Meter) -> Iterator[Sudoku]:
    """Unique puzzles without end, none of them above the level."""
    with Trials.from_blank(Sudoku([[0] * size] * size), meter) as trials:
        while True:
            solution = _full_grid(size, trials, rng)
            kept = _emptied(size, solution, trials, rng)
            for _ in range(_TRIES_FOR_A_GRID):
                eased = (
                    kept if level == "expert" else _eased(size, solution, kept, level, rng, meter)
                )
                yield _puzzle(size, solution, eased)
                if eased == kept:
                    break


def _full_grid(size: int, trials: Trials, rng: Random) -> Values:
    """Random digits in scattered cells keep the solver from its habits."""
    while True:
        rows, cols = rng.sample(range(size), size), rng.sample(range(size), size)
        first_row = [Given((rows[0], col), digit) for digit, col in enumerate(cols, 1)]
        cells = rng.sample([(row, col) for row in rows[1:] for col in cols], size)
        scattered = map(Given, cells, range(1, size + 1))
        trials.prefer(Given((row, col), rng.randint(1, size)) for row in rows for col in cols)
        if solution := trials.find([*first_row, *scattered]):
            return solution


def _emptied(size: int, solution: Values, trials: Trials, rng: Random) -> set[int]:
    count = size * size
    givens = {cell: Given(divmod(cell, size), digit) for cell, digit in enumerate(solution)}
    kept = set(range(count))
    for cell in rng.sample(range((count + 1) // 2), (count + 1) // 2):
        fewer = kept - {cell, count - 1 - cell}
        if len(fewer) < count * _LEAST_SHARE_GIVEN.get(size, 0):
            break
        if not trials.find([givens[c] for c in sorted(fewer)], other_than=solution):
            kept = fewer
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
