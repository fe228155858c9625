"""The default generator: fill a blank, remove statements, and give digits back to ease it."""

from collections.abc import Generator, Iterator
from random import Random
from typing import ClassVar

from kakuro_cp.diagnosis.assumptions import Assumptions
from kakuro_cp.errors import PuzzleError
from kakuro_cp.generators.filled_grids import random_solution
from kakuro_cp.generators.recipe import Recipe
from kakuro_cp.meter import Meter
from kakuro_cp.model import Values
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.statements import Clue
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.path import deductions
from kakuro_cp.shared.arguments import whole_number
from kakuro_cp.shared.levels import LEVELS
from kakuro_cp.shared.words import Cell
from kakuro_cp.solving.portfolio import SolutionHint
from kakuro_cp.solving.session import Session

Filled = tuple[GridPuzzle, Session, Values]
"""A blank, its loaded model, and one of its solutions."""

_LARGEST_SIDE = 25
_TRIES_FOR_A_GRID = 3


class FillAndRemove(Recipe):
    """Givens come and go in pairs that a half turn exchanges."""

    most_candidates = 50_000
    usual_side: ClassVar[int] = 6

    def settle(self, rows: int | None, cols: int | None, rule: bool, layout: object) -> None:
        if rule or layout is not None:
            raise PuzzleError("a layout and the unique-combination rule are for cross-sums only")
        self.rows, self.cols = self.size(rows, cols)
        self.stand_in()

    def size(self, rows: int | None, cols: int | None) -> tuple[int, int]:
        """One side alone gives a square."""
        sides = {"rows": rows, "cols": cols}
        asked = [whole_number(n, s, 2, _LARGEST_SIDE) for s, n in sides.items() if n is not None]
        return (asked[0], asked[-1]) if asked else (self.usual_side, self.usual_side)

    def least_share_given(self) -> float:
        return 0

    def blank(self, rng: Random) -> GridPuzzle:
        return self.kind.blank(self.rows, self.cols, rng)

    def clued(self, blank: GridPuzzle, solution: Values, rng: Random) -> GridPuzzle:
        return blank.clued(blank.decode(solution), rng)

    def stand_in(self) -> GridPuzzle:
        return self.blank(Random(0))

    def filled_blanks(self, rng: Random, meter: Meter) -> Iterator[Filled]:
        loaded = None
        while True:
            if (blank := self.blank(rng)) != loaded:
                loaded, rules = blank, Session(blank.model(), meter)
            if (values := random_solution(rules, rng)) is None:
                raise PuzzleError(f"no digits fill a {self.rows}x{self.cols} {self.noun()}")
            yield blank, rules, values

    def candidates(self, rng: Random, meter: Meter) -> Generator[GridPuzzle | None, None, None]:
        """None of them is above the level."""
        for blank, rules, values in self.filled_blanks(rng, meter):
            clued = self.clued(blank, values, rng)
            solution = values[: blank.rows * blank.cols]
            session = rules if clued is blank else Session(clued.model(), meter)
            givens = self._needed_givens(clued, solution, session, rng)
            bare = _without_spare_clues(clued.with_givens(givens), solution, rng, meter)
            for _ in range(_TRIES_FOR_A_GRID):
                more = {} if self.level == "expert" else self._easing(bare, solution, rng, meter)
                yield bare.with_givens(more) if more else bare
                if not more:
                    break

    def _needed_givens(
        self, puzzle: GridPuzzle, solution: Values, session: Session, rng: Random
    ) -> dict[Cell, int]:
        count, widest = len(solution), session.model.domains
        kept = set(map(puzzle.variable, puzzle.cells))
        fewest = len(kept) * self.least_share_given()
        domains = [*(1 << digit for digit in solution), *widest[count:]]
        for cell in rng.sample(range((count + 1) // 2), (count + 1) // 2):
            pair = {cell, count - 1 - cell}
            if len(kept - pair) < fewest:
                break
            wider = domains.copy()
            for emptied in pair:
                wider[emptied] = widest[emptied]
            if len(session.search(wider).solutions) == 1:
                kept, domains = kept - pair, wider
        return {divmod(cell, puzzle.cols): solution[cell] for cell in kept}

    def _easing(
        self, puzzle: GridPuzzle, solution: Values, rng: Random, meter: Meter
    ) -> dict[Cell, int]:
        """Wherever the level's techniques get stuck, an open cell and its mirror become givens."""
        board = Board(puzzle, worded=False)
        givens: dict[Cell, int] = {}
        while True:
            for _ in deductions(board, solution, meter, below=LEVELS[self.level]):
                pass
            if not board.open_count:
                return givens
            chosen = rng.choice(board.open_cells())
            for cell in (chosen, len(solution) - 1 - chosen):
                if solution[cell]:
                    givens[divmod(cell, puzzle.cols)] = solution[cell]
                    if not board.digits[cell]:
                        board.place(cell, solution[cell])


def _without_spare_clues(
    puzzle: GridPuzzle, solution: Values, rng: Random, meter: Meter
) -> GridPuzzle:
    if not any(None in clue.alternatives for clue in puzzle.clues()):
        return puzzle
    assumptions = Assumptions(puzzle)
    kept, spare = list(assumptions.statements), []
    with assumptions.session(meter) as session:
        for switch in rng.sample(list(assumptions.switches), len(assumptions.switches)):
            clue = assumptions.statements[switch]
            if isinstance(clue, Clue) and None in clue.alternatives:
                rest = [assumption for assumption in kept if assumption != switch]
                hint = SolutionHint(solution, session.scope(switch))
                if len(session.ask(rest, 2, hint).solutions) == 1:
                    kept = rest
                    spare.append(clue.source)
    return puzzle.with_clues(dict.fromkeys(spare))
