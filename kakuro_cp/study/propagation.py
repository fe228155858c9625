"""`propagate`: what an encoding lets a solver see before its first guess."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from kakuro_cp.api import PuzzleLike, as_puzzle
from kakuro_cp.drawing.highlights import Highlights
from kakuro_cp.drawing.shapes import Drawing
from kakuro_cp.encoders import choices, cnf
from kakuro_cp.encoders.encoding import Encoding
from kakuro_cp.encoders.units import UnitPropagator
from kakuro_cp.meter import Meter
from kakuro_cp.model import Model
from kakuro_cp.puzzles.base import Pictured, Puzzle
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.shared.masks import is_single


@dataclass(frozen=True, repr=False)
class Propagation(Pictured):
    """`candidates` has the digits left in each cell without a given; none, after a `conflict`.

    For another pencil puzzle, it has the values left in each open place. For any other kind, it has
    those of each open variable of the answer, by the variable's name in the model.
    """

    puzzle: Puzzle
    encoding: str
    candidates: dict[Any, tuple[int, ...]]
    conflict: bool

    def picture(self, solution: Any = None) -> Drawing | None:
        drawing = self._with_candidates(solution)
        return drawing and drawing._replace(rules=[*drawing.rules, *self._sentences()])

    def _with_candidates(self, solution: Any) -> Drawing | None:
        puzzle = self.puzzle
        if solution is None and isinstance(puzzle, PencilPuzzle):
            settled = {place: left[0] for place, left in self.candidates.items() if len(left) == 1}
            solution = puzzle.solution_of(settled, 0 if isinstance(puzzle, GridPuzzle) else None)
        if isinstance(puzzle, GridPuzzle):
            return puzzle.picture(solution, Highlights(candidates=self.candidates))
        return puzzle.picture(solution)

    def _sentences(self) -> list[str]:
        start = f"With {self.encoding}, unit propagation"
        if self.conflict:
            return [f"{start} meets a conflict.", "The clauses have no solution."]
        sizes = list(map(len, self.candidates.values()))
        unknowns = "variables"
        if isinstance(self.puzzle, PencilPuzzle):
            unknowns = "places" if self.puzzle.has_edges else "cells"
        return [
            f"{start} settles {sizes.count(1):,} of {len(sizes):,} {unknowns}.",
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
    >>> kc.propagate(kc.BarViews([2, 1], [2, 1])).candidates
    {'r1c1': (1,), 'r1c2': (0, 1), 'r2c1': (0, 1), 'r2c2': (0, 1)}
    """
    puzzle = as_puzzle(puzzle)
    model = puzzle.model()
    formula = cnf.to_cnf(model, choices.resolved(encoding, model), Meter())
    true = UnitPropagator(formula.clauses).forced()

    def left(variable: int) -> tuple[int, ...]:
        if true is None:
            return ()
        literals = formula.literals(variable)
        return tuple(value for value in sorted(literals) if -literals[value] not in true)

    candidates = {key: left(variable) for key, variable in _unknowns(puzzle, model).items()}
    name = "the default encoding" if encoding is None else str(encoding)
    return Propagation(puzzle, name, candidates, true is None)


def _unknowns(puzzle: Puzzle, model: Model) -> dict[Any, int]:
    """The variable for each key of `candidates`. A name that several share gets their numbers."""
    if isinstance(puzzle, GridPuzzle):
        return {cell: puzzle.variable(cell) for cell, given in puzzle.cells.items() if not given}
    is_open = [not is_single(domain) for domain in model.domains]
    if isinstance(puzzle, PencilPuzzle):
        return {place: v for v, place in enumerate(puzzle.places) if is_open[v]}
    names = {v: model.name(v) for v in model.answer_variables if is_open[v]}
    uses = Counter(names.values())
    return {name if uses[name] == 1 else f"{name} (x{v})": v for v, name in names.items()}
