"""The default generator: fill a blank, remove statements, and give digits back to ease it."""

from collections.abc import Generator, Iterator
from math import inf, nextafter
from random import Random
from typing import ClassVar

from kakuro_cp.diagnosis.assumptions import Assumptions
from kakuro_cp.errors import PuzzleError
from kakuro_cp.generators.filled_grids import random_solution
from kakuro_cp.generators.recipe import Recipe
from kakuro_cp.meter import Meter
from kakuro_cp.model import AllDifferent, Values
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.puzzles.statements import Clue
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.path import deductions
from kakuro_cp.shared.levels import LEVELS, level_of
from kakuro_cp.shared.masks import is_single
from kakuro_cp.shared.symmetries import orbits
from kakuro_cp.shared.words import Cell, indefinite
from kakuro_cp.solving.neighbourhoods import SolutionHint
from kakuro_cp.solving.session import Session

Filled = tuple[GridPuzzle, Session, Values]
"""A blank, its loaded model, and one of its solutions."""

_TRIES_FOR_A_GRID = 3


class FillAndRemove(Recipe):
    """Givens come and go in orbits: the sets of cells that the symmetry exchanges."""

    most_candidates = 50_000
    usual_symmetry: ClassVar[str | None] = "rotate180"

    def settle(self, rows: int | None, cols: int | None, rule: bool, layout: object) -> None:
        super().settle(rows, cols, rule, layout)
        self.stand_in()

    def least_share_given(self) -> float:
        return 0

    def blank(self, rng: Random) -> GridPuzzle:
        kind: type[GridPuzzle] = self.kind
        return kind.blank(self.rows, self.cols, rng)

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
                raise PuzzleError(
                    f"no digits fill {indefinite(f'{self.rows}x{self.cols}')} {self.noun()}"
                )
            yield blank, rules, values

    def sample(self) -> GridPuzzle:
        if self.kind.clued is GridPuzzle.clued:
            return self.stand_in()
        blank, _, values = next(self.filled_blanks(rng := Random(0), Meter()))
        return self.clued(blank, values, rng)

    def candidates(self, rng: Random, meter: Meter) -> Generator[GridPuzzle | None, None, None]:
        """None of them is above the level."""
        for blank, rules, values in self.filled_blanks(rng, meter):
            clued = self.clued(blank, values, rng)
            solution = values[: blank.rows * blank.cols]
            session = rules if clued is blank else Session(clued.model(), meter)
            givens = self._needed_givens(clued, solution, session, rng)
            if self._falls_to_singles(clued, givens, session):
                yield None
                continue
            bare = self.pruned(clued.with_givens(givens), solution, rng, meter)
            for _ in range(_TRIES_FOR_A_GRID):
                eased, is_promising = self._eased(bare, solution, rng, meter)
                yield eased if is_promising else None
                if eased is bare:
                    break

    def _needed_givens(
        self, puzzle: GridPuzzle, solution: Values, session: Session, rng: Random
    ) -> dict[Cell, int]:
        cells, widest = puzzle.cells, session.model.domains
        kept, fewest = set(cells), len(cells) * self.least_share_given()
        domains = [*(1 << digit for digit in solution), *widest[len(solution) :]]
        groups = sorted(set(orbits(cells, self.symmetry).values()))
        for orbit in rng.sample(groups, len(groups)):
            if len(kept) - len(orbit) < fewest:
                break
            if any(cells[cell] for cell in orbit):
                continue
            wider = domains.copy()
            for emptied in map(puzzle.variable, orbit):
                wider[emptied] = widest[emptied]
            if len(session.search(wider).solutions) == 1:
                kept, domains = kept.difference(orbit), wider
        return {cell: solution[puzzle.variable(cell)] for cell in kept}

    def _falls_to_singles(
        self, puzzle: GridPuzzle, givens: dict[Cell, int], session: Session
    ) -> bool:
        """Then it cannot need a harder technique. The kernel sees that far sooner than a board."""
        if not self.technique or self.technique.cost < LEVELS["easy"]:
            return False
        if session.kinds != {AllDifferent}:
            return False
        domains = list(session.model.domains)
        for cell, digit in givens.items():
            domains[puzzle.variable(cell)] = 1 << digit
        return all(map(is_single, session.propagate(domains).domains or ()))

    def _ceiling(self) -> float:
        """At its own level, the technique that is asked for is the hardest that is allowed."""
        if self.technique and level_of(self.technique.cost) == self.level:
            return nextafter(self.technique.cost, inf)
        return inf if self.level == "expert" else LEVELS[self.level]

    def _eased(
        self, puzzle: GridPuzzle, solution: Values, rng: Random, meter: Meter
    ) -> tuple[GridPuzzle, bool]:
        """Wherever the techniques get stuck, an open cell and its orbit become givens.

        The flag says that the technique which is asked for, if any, came up on the way.
        """
        if (ceiling := self._ceiling()) == inf:
            return puzzle, True
        board, used = Board(puzzle, worded=False), set()
        givens: dict[Cell, int] = {}
        while True:
            used |= {each.name for each, _ in deductions(board, solution, meter, ceiling)}
            if not board.open_count:
                eased = puzzle.with_givens(givens) if givens else puzzle
                return eased, not self.technique or self.technique.name in used
            chosen = board.at(rng.choice(board.open_cells()))
            for cell in orbits(puzzle.cells, self.symmetry)[chosen]:
                givens[cell] = digit = solution[variable := puzzle.variable(cell)]
                if not board.digits[variable]:
                    board.place(variable, digit)

    def pruned(self, puzzle: GridPuzzle, solution: Values, rng: Random, meter: Meter) -> GridPuzzle:
        """Without the clues that it can spare."""
        if not any(None in clue.alternatives for clue in puzzle.clues()):
            return puzzle
        return puzzle.with_clues(dict.fromkeys(spare_clues(puzzle, solution, rng, meter)))


def spare_clues(puzzle: PencilPuzzle, solution: Values, rng: Random, meter: Meter) -> list[object]:
    """The sources of clues that can all go, in the order in which they were found."""
    assumptions = Assumptions(puzzle)
    kept, spare = list(assumptions.statements), list[object]()
    with assumptions.session(meter) as session:
        for switch in rng.sample(list(assumptions.switches), len(assumptions.switches)):
            clue = assumptions.statements[switch]
            if isinstance(clue, Clue) and None in clue.alternatives:
                rest = [assumption for assumption in kept if assumption != switch]
                hint = SolutionHint(solution, session.scope(switch))
                if len(session.ask(rest, 2, hint).solutions) == 1:
                    kept = rest
                    spare.append(clue.source)
    return spare
