"""Classic 9×9 Sudoku, the one kind of model that has a solver of its own."""

from collections.abc import Iterator, Sequence

from kakuro_cp.backends.base import OutOfBudget
from kakuro_cp.kernel.band import BandSolver
from kakuro_cp.model import AllDifferent, Constraint, Model

PATIENCE = 20_000
"""Guesses without a solution, after which SAT takes over. Hard puzzles need some hundreds, but a
sparse grid can hide a contradiction that guessing meets again in countless branches."""

HOUSES = sorted(
    [
        *([9 * row + col for col in range(9)] for row in range(9)),
        *([9 * row + col for row in range(9)] for col in range(9)),
        *(
            [9 * (top + row) + left + col for row in range(3) for col in range(3)]
            for top in (0, 3, 6)
            for left in (0, 3, 6)
        ),
    ]
)
_DOMAINS = frozenset(range(0, 1 << 10, 2))

_recognised: Sequence[Constraint] | None = None
"""The last classic constraints seen."""


def is_classic(model: Model) -> bool:
    """Whether the model asks for a 9×9 Sudoku, numbered row by row, and for nothing else."""
    return (
        len(model.domains) == 81
        and model.objective is None
        and not model.symmetry
        and (model.answer is None or sorted(model.answer) == list(range(81)))
        and (model.constraints is _recognised or _are_the_houses(model.constraints))
        and _DOMAINS.issuperset(model.domains)
    )


def _are_the_houses(constraints: Sequence[Constraint]) -> bool:
    global _recognised
    if len(constraints) != len(HOUSES):
        return False
    scopes = [each.variables for each in constraints if type(each) is AllDifferent]
    if sorted(map(sorted, scopes)) != HOUSES:
        return False
    _recognised = constraints
    return True


def band_solutions(domains: Sequence[int]) -> Iterator[list[int]]:
    """Every solution within 81 domains. Raises `OutOfBudget` if `PATIENCE` runs out."""
    if len(domains) != 81:
        raise ValueError(f"a classic Sudoku has 81 domains, not {len(domains)}")
    solver = BandSolver(PATIENCE)
    solver.start(domains)
    yield from iter(solver.next_solution, None)
    if solver.gave_up:
        raise OutOfBudget
