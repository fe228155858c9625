"""Finish a cross-sum's draft: with clues for its bare runs, and with givens only if those fail."""

from collections.abc import Generator, Iterator
from itertools import chain, islice
from random import Random
from typing import Any

from kakuro_cp.errors import PuzzleError
from kakuro_cp.generators.default import Filled
from kakuro_cp.generators.drafts import DraftRecipe
from kakuro_cp.generators.kakuro import annealing
from kakuro_cp.generators.kakuro.filling import Filling
from kakuro_cp.generators.kakuro.forms import bordered, with_totals
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.solving.session import Session

_TRIES_WITHOUT_GIVENS = 20
_TRIES_TO_OBEY_THE_RULE = 200


class KakuroDraftRecipe(DraftRecipe):
    draft: Kakuro

    def __init__(self, draft: Kakuro, unique_combinations: bool = False, **options: Any) -> None:
        rule = bool(unique_combinations) or draft.unique_combinations
        draft = bordered(draft).changed(unique_combinations=rule, free_lines=False)
        self.has_bare_runs = not all(run.clue for run in draft.runs)
        super().__init__(draft, **options)

    def sample(self) -> Kakuro:
        """A run's own clue has no bearing on the techniques that apply."""
        return with_totals(self.draft, [run.clue or 5 * run.length for run in self.draft.runs])

    def candidates(self, rng: Random, meter: Meter) -> Generator[GridPuzzle | None, None, None]:
        if self.has_bare_runs and self.symmetry == "none":
            annealed = annealing.candidates(self._fillings(rng, meter), self.level, rng, meter)
            yield from islice(annealed, _TRIES_WITHOUT_GIVENS)
        yield from super().candidates(rng, meter)

    def filled_blanks(self, rng: Random, meter: Meter) -> Iterator[Filled]:
        for filling in self._fillings(rng, meter):
            puzzle, digits = filling.puzzle(), dict(zip(self.draft.cells, filling.digits))
            cells = ((row, col) for row in range(self.rows) for col in range(self.cols))
            yield puzzle, Session(puzzle.model(), meter), [digits.get(cell, 0) for cell in cells]

    def _fillings(self, rng: Random, meter: Meter) -> Iterator[Filling]:
        """The rule of distinct combinations does not bind a bare run, so some solutions fail."""
        draft, failures = self.draft, 0
        bound = {*chain(*(run.cells for run in draft.runs if run.clue))}
        for _, _, values in super().filled_blanks(rng, meter):
            start = {
                index: values[draft.variable(cell)]
                for index, (cell, given) in enumerate(draft.cells.items())
                if given or cell in bound
            }
            if (filling := Filling(draft, rng, meter, start)).is_full:
                failures = 0
                yield filling
            elif (failures := failures + 1) == _TRIES_TO_OBEY_THE_RULE:
                raise PuzzleError("found no clues for the draft's bare runs; try without the rule")
