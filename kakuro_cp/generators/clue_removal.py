"""Recipes for the pencil kinds that have no givens: write every clue, and take some away."""

from abc import abstractmethod
from collections.abc import Generator
from itertools import product
from random import Random
from typing import Any

from kakuro_cp.generators.default import spare_clues
from kakuro_cp.generators.recipe import Recipe
from kakuro_cp.meter import Meter
from kakuro_cp.model import Values
from kakuro_cp.pencil.parts import Cell, checking
from kakuro_cp.puzzles.base import as_rows
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.reasoning.cores.scale import is_within
from kakuro_cp.solving.session import Session


class ClueRemoval(Recipe):
    """Spare clues go in a random order. Bisection finds how far the level allows that to go."""

    most_candidates = 5_000
    smallest_side, usual_side = 4, 7

    @abstractmethod
    def fully_clued(self, rng: Random, meter: Meter) -> PencilPuzzle:
        """A random puzzle with a solution, and with every clue that it could have."""

    def cells(self) -> list[Cell]:
        return list(product(range(self.rows), range(self.cols)))

    def puzzle_of(self, squares: dict[Cell, Any]) -> PencilPuzzle:
        kind: Any = self.kind
        puzzle: PencilPuzzle = kind(as_rows(map(squares.get, self.cells()), self.cols))
        return puzzle

    def stand_in(self) -> PencilPuzzle:
        return self.puzzle_of({})

    def candidates(self, rng: Random, meter: Meter) -> Generator[PencilPuzzle | None, None, None]:
        while True:
            full = self.fully_clued(rng, meter)
            first, *others = Session(full.model(), meter).search().solutions
            solution = first[: len(full.places)]
            yield None if others else self._thinned(full, solution, rng, meter)

    def _thinned(
        self, full: PencilPuzzle, solution: Values, rng: Random, meter: Meter
    ) -> PencilPuzzle:
        spare = spare_clues(full, solution, rng, meter)
        # Often all can go, so that is tried first.
        low, middle, high = 0, len(spare), len(spare)
        while low < high and self.level != "expert":
            model = full.with_clues(dict.fromkeys(spare[:middle])).model()
            fits = is_within(self.level, model, solution, meter)
            low, high = (middle, high) if fits else (low, middle - 1)
            middle = (low + high + 1) // 2
        return full.with_clues(dict.fromkeys(spare[:high]))


class AkariRecipe(ClueRemoval):
    """The walls are the same after a half turn. More are added where the lamps have a choice."""

    offered = ("easy", "medium", "hard")

    def fully_clued(self, rng: Random, meter: Meter) -> PencilPuzzle:
        cells = self.cells()
        opposite = dict(zip(cells, reversed(cells)))
        chosen = rng.sample(cells, len(cells) // 10)
        lamps: set[Cell] = set()
        while True:
            walls = {*chosen, *map(opposite.__getitem__, chosen)}
            lamps = self._lamps(walls, lamps, rng)
            counts = {wall: len(lamps.intersection(checking.around(wall))) for wall in walls}
            puzzle = self.puzzle_of(counts)
            first, *others = Session(puzzle.model(), meter).search().solutions
            if not others or len(walls) > len(cells) // 3:
                return puzzle
            chosen.append(rng.choice([c for c, a, b in zip(cells, first, others[0]) if a != b]))

    def _lamps(self, walls: set[Cell], earlier: set[Cell], rng: Random) -> set[Cell]:
        """The earlier lamps stay. New ones go beside walls first, where numbers can show them."""
        dark = {cell for cell in self.cells() if cell not in walls}
        white, lamps = set(dark), set()
        order = rng.sample(sorted(dark), len(dark))
        for cell in sorted(
            order, key=lambda c: (c not in earlier, walls.isdisjoint(checking.around(c)))
        ):
            if cell in dark:
                lamps.add(cell)
                for down, right in checking.around((0, 0)):
                    row, col = cell
                    while (row, col) in white:
                        dark.discard((row, col))
                        row, col = row + down, col + right
        return lamps


class SlitherlinkRecipe(ClueRemoval):
    """The inside of the loop grows from one cell, thin where it can, and never closes a hole."""

    def fully_clued(self, rng: Random, meter: Meter) -> PencilPuzzle:
        cells = self.cells()
        inside = {rng.choice(cells)}

        def beside(cell: Cell) -> int:
            return len(inside.intersection(checking.around(cell)))

        while len(inside) < 0.6 * len(cells):
            meter.check()
            if not (room := [c for c in cells if c not in inside and _keeps_one_loop(c, inside)]):
                break
            inside.update(rng.choices(room, [30 if beside(c) == 1 else 1 for c in room]))
        return self.puzzle_of({c: 4 - beside(c) if c in inside else beside(c) for c in cells})


def _keeps_one_loop(cell: Cell, inside: set[Cell]) -> bool:
    """Whether, on the way round it, there is one stretch of the inside, which shares a side."""
    row, col = cell
    steps = (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)
    ring = [(row + down, col + right) in inside for down, right in steps]
    return any(ring[1::2]) and sum(ring[i] != ring[i - 1] for i in range(8)) == 2
