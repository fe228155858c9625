"""Many questions about one puzzle, put to one loaded solver as assumptions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from itertools import chain

from kakuro_cp.api import decided
from kakuro_cp.backends.base import OutOfBudget
from kakuro_cp.backends.sat import SatBackend
from kakuro_cp.backends.solvers import DEFAULT_SOLVER
from kakuro_cp.diagnosis.statements import Clue, Statement, clues_of, restricted
from kakuro_cp.encoders.cnf import Encoding, to_cnf, to_switched_cnf
from kakuro_cp.encoders.formula import Formula
from kakuro_cp.engine.session import Session
from kakuro_cp.meter import Meter
from kakuro_cp.model import Values
from kakuro_cp.reasoning.board import GridPuzzle

# A question that takes more conflicts is usually one of arithmetic, which CP-SAT is better at.
_BUDGET = 20_000


class Trials(AbstractContextManager["Trials"]):
    """Solves the puzzles that `puzzle_with` makes of a list of statements."""

    def __init__(
        self,
        formula: Formula,
        switches: Mapping[Clue, int],
        puzzle_with: Callable[[Sequence[Statement]], GridPuzzle],
        meter: Meter,
    ) -> None:
        self.domains = formula.model.domains
        self.meter = meter
        self.blamed: list[Statement] = []
        """After a trial without a solution, the statements that were enough to rule one out."""
        self._formula, self._switches, self._puzzle_with = formula, switches, puzzle_with
        self._variables = {cell: index for index, cell in enumerate(formula.model.names)}
        self._sat = SatBackend(formula, DEFAULT_SOLVER, meter, budget=_BUDGET)

    @classmethod
    def from_blank(cls, puzzle: GridPuzzle, meter: Meter) -> "Trials":
        """The statements of a trial are all that the grid holds."""
        meter.check()
        model = puzzle.with_givens(dict.fromkeys(puzzle.cells, 0)).model()
        meter.check()
        bare = restricted(puzzle, ())
        meter.check()
        formula, switches = to_switched_cnf(model, bare.model(), meter)
        by_clue = dict(zip(clues_of(puzzle), switches, strict=True))
        return cls(formula, by_clue, lambda kept: restricted(puzzle, kept), meter)

    @classmethod
    def on_top_of(cls, puzzle: GridPuzzle, meter: Meter) -> "Trials":
        """The statements of a trial are further givens, in cells that presolve leaves open."""
        formula = to_cnf(
            Session(puzzle.model(), meter).presolved() or puzzle.model(), Encoding(), meter
        )
        return cls(
            formula, {}, lambda s: puzzle.with_givens({g.cells[0]: g.value for g in s}), meter
        )

    def find(self, statements: Sequence[Statement], other_than: Values = ()) -> Values | None:
        """A solution as the digit of each cell, row by row, or None."""
        literals = list(map(self._literal, statements))
        self._sat.meter = self.meter
        try:
            sat = self._sat
            values = sat.find_other(literals, other_than) if other_than else sat.find(literals)
            if values is None:
                core = set(self._sat.core())
                self.blamed = [s for s, literal in zip(statements, literals) if literal in core]
            return values
        except OutOfBudget:
            self.blamed = list(statements)
            result = decided(self._puzzle_with(statements), self.meter, bool(other_than), "cpsat")
            found = (list(chain(*grid)) for grid in (result.solution, result.alternative) if grid)
            return next((values for values in found if values != other_than), None)

    def prefer(self, givens: Iterable[Statement]) -> None:
        """Make the next solution likely to hold many of these."""
        self._sat.prefer(list(map(self._literal, givens)))

    def _literal(self, statement: Statement) -> int:
        if isinstance(statement, Clue):
            return self._switches[statement]
        return self._formula.literals(self._variables[statement.cell])[statement.value]

    def __exit__(self, *exception: object) -> None:
        self._sat.close()
