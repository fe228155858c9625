"""`propagate`: what an encoding lets a solver see before its first guess."""

from dataclasses import dataclass
from typing import Any

from kakuro_cp.api import PuzzleLike, as_grid_puzzle
from kakuro_cp.drawing.highlights import Highlights
from kakuro_cp.drawing.shapes import Drawing
from kakuro_cp.encoders import cnf
from kakuro_cp.encoders.encoding import Encoding
from kakuro_cp.encoders.units import UnitPropagator
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.base import Pictured
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.shared.words import Cell


@dataclass(frozen=True, repr=False)
class Propagation(Pictured):
    """`candidates` has the digits left in each cell without a given; none, after a `conflict`."""

    puzzle: GridPuzzle
    encoding: str
    candidates: dict[Cell, tuple[int, ...]]
    conflict: bool

    def picture(self, solution: Any = None) -> Drawing:
        if solution is None:
            solution = [[0] * self.puzzle.cols for _ in range(self.puzzle.rows)]
            for (row, col), digits in self.candidates.items():
                solution[row][col] = digits[0] if len(digits) == 1 else 0
        drawing = self.puzzle.picture(solution, Highlights(candidates=self.candidates))
        return drawing._replace(rules=[*drawing.rules, *self._sentences()])

    def _sentences(self) -> list[str]:
        start = f"With {self.encoding}, unit propagation"
        if self.conflict:
            return [f"{start} meets a conflict.", "The clauses have no solution."]
        sizes = list(map(len, self.candidates.values()))
        return [
            f"{start} settles {sizes.count(1):,} of {len(sizes):,} cells.",
            f"Candidates left in the others: {sum(sizes) - sizes.count(1):,}.",
        ]

    def __str__(self) -> str:
        return " ".join(self._sentences())

    def __repr__(self) -> str:
        return f"<Propagation: {self}>"


def propagate(puzzle: PuzzleLike, *, encoding: str | Encoding | None = None) -> Propagation:
    r"""The candidates that unit propagation alone leaves, in the CNF that `encode` gives.

    >>> import kakuro_cp as kc
    >>> kc.propagate(r"\4 . .").candidates
    {(0, 1): (1, 3), (0, 2): (1, 3)}
    """
    puzzle = as_grid_puzzle(puzzle, "propagate")
    model = puzzle.model()
    formula = cnf.to_cnf(model, cnf.resolved(encoding, model), Meter())
    true = UnitPropagator(formula.clauses).forced()

    def left(cell: Cell) -> tuple[int, ...]:
        if true is None:
            return ()
        literals = formula.literals(puzzle.variable(cell))
        return tuple(digit for digit in sorted(literals) if -literals[digit] not in true)

    candidates = {cell: left(cell) for cell, given in puzzle.cells.items() if not given}
    name = "the default encoding" if encoding is None else str(encoding)
    return Propagation(puzzle, name, candidates, true is None)
