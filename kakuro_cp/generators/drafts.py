"""Finish a setter's draft with givens. All that the draft states stays as it is."""

from collections.abc import Generator, Iterator
from itertools import islice
from random import Random
from typing import Any

from kakuro_cp.errors import NotUniqueError, PuzzleError
from kakuro_cp.generators.default import FillAndRemove, Filled
from kakuro_cp.generators.filled_grids import random_solution
from kakuro_cp.meter import Meter
from kakuro_cp.model import Values
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.search import Status
from kakuro_cp.solving.session import Session

_TRIES_FOR_MEDIUM = 30
_TRIES_WITH_ONE_SOLUTION = 100


class DraftRecipe(FillAndRemove):
    usual_symmetry = "none"

    def __init__(self, draft: GridPuzzle, **options: Any) -> None:
        self.draft = draft
        if not options.get("difficulty") and not options.get("technique"):
            self.patience = _TRIES_FOR_MEDIUM  # Some drafts give too much away to be medium.
        super().__init__(type(draft), **options)

    def settle(self, rows: int | None, cols: int | None, rule: bool, layout: object) -> None:
        self.rows, self.cols = self.draft.rows, self.draft.cols
        if rows not in (None, self.rows) or cols not in (None, self.cols):
            raise PuzzleError(f"the draft is {self.rows}x{self.cols}; leave out rows and cols")
        if rule or layout is not None:
            raise PuzzleError("a draft has its own layout and rules, so takes no others")

    def blank(self, rng: Random) -> GridPuzzle:
        return self.draft

    def clued(self, blank: GridPuzzle, solution: Values, rng: Random) -> GridPuzzle:
        return blank

    def pruned(self, puzzle: GridPuzzle, solution: Values, rng: Random, meter: Meter) -> GridPuzzle:
        return puzzle

    def filled_blanks(self, rng: Random, meter: Meter) -> Iterator[Filled]:
        with Session(self.draft.model(), meter) as rules:
            while values := random_solution(rules, rng):
                yield self.draft, rules, values
        raise NotUniqueError("the draft has no solution; diagnose says why", Status.UNSOLVABLE)

    def candidates(self, rng: Random, meter: Meter) -> Generator[GridPuzzle | None, None, None]:
        """A draft with one solution can only be eased, and the ways to do that are soon tried."""
        is_unique = len(Session(self.draft.model(), meter).search().solutions) == 1
        most = _TRIES_WITH_ONE_SOLUTION if is_unique else None
        for puzzle in islice(super().candidates(rng, meter), most):
            yield puzzle
            if is_unique and puzzle and puzzle.cells == self.draft.cells:
                return

    def title(self, seed: int) -> str:
        return self.draft.title or super().title(seed)

    def noun(self) -> str:
        return "puzzle from this draft"

    def advice(self) -> str:
        return "try another level or take givens or clues out of the draft"
