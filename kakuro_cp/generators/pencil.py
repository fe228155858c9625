"""Recipes for the pencil kinds whose cells take digits."""

import math
from collections.abc import Generator, Iterable, Iterator
from itertools import accumulate, product
from random import Random

from kakuro_cp.generators.default import FillAndRemove, Filled
from kakuro_cp.meter import Meter
from kakuro_cp.model import CellGrid, Values
from kakuro_cp.pencil.binairo import Binairo
from kakuro_cp.pencil.kenken import Cage, Kenken
from kakuro_cp.pencil.parts import Cell, checking
from kakuro_cp.pencil.skyscrapers import Skyscrapers
from kakuro_cp.pencil.suguru import Suguru
from kakuro_cp.puzzles.base import as_rows
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.solving.session import Session

# How often a cage of 1, 2, 3, 4 or 5 cells is drawn.
_CAGE_SIZES = {
    "easy": (3, 12, 2),
    "medium": (1, 10, 7, 2),
    "hard": (0, 8, 8, 4),
    "expert": (0, 5, 8, 6, 1),
}
_LARGEST_REGION = 5


class BinairoRecipe(FillAndRemove):
    usual_side = 8

    def levels(self) -> list[str]:
        """No technique lies between its simple rules and a contradiction."""
        return ["easy", "expert"]

    def blank(self, rng: Random) -> GridPuzzle:
        assert issubclass(self.kind, Binairo)
        return self.kind(((0,) * self.cols,) * self.rows)


class SkyscrapersRecipe(FillAndRemove):
    usual_side = 5
    usual_symmetry = "none"

    def clued(self, blank: GridPuzzle, solution: Values, rng: Random) -> GridPuzzle:
        assert isinstance(blank, Skyscrapers)
        rows = as_rows(solution, self.cols)
        columns = list(zip(*rows))
        views = {"top": columns, "left": rows}
        views |= {
            "bottom": [line[::-1] for line in columns],
            "right": [line[::-1] for line in rows],
        }
        seen = {
            side: [len({*accumulate(line, max)}) for line in lines] for side, lines in views.items()
        }
        return blank.changed(**seen)

    def sample(self) -> GridPuzzle:
        return self.stand_in().changed(top=[1] * self.cols)


class KenkenRecipe(FillAndRemove):
    """It places no givens: where the cages leave a choice, a cell becomes a cage of its own."""

    usual_symmetry = None

    def blank(self, rng: Random) -> GridPuzzle:
        assert issubclass(self.kind, Kenken)
        zeros = ((0,) * self.cols,) * self.rows
        return self.kind(zeros, zeros, [None])

    def sample(self) -> GridPuzzle:
        return next(filter(None, self.candidates(Random(0), Meter())))

    def candidates(self, rng: Random, meter: Meter) -> Generator[GridPuzzle | None, None, None]:
        for blank, _, values in self.filled_blanks(rng, meter):
            digits = CellGrid(zip(blank.places, values))
            cages = {
                tuple(cells): _cage(digits.at(cells), rng) for cells in self._areas(digits, rng)
            }
            while True:
                regions = sorted(cages)
                numbers = {cell: number for number, cells in enumerate(regions) for cell in cells}
                labels = as_rows(map(numbers.get, digits), self.cols)
                puzzle = blank.changed(regions=labels, cages=[cages[cells] for cells in regions])
                first, *others = Session(puzzle.model(), meter).search().solutions
                if not others:
                    break
                cell = rng.choice([c for c, a, b in zip(digits, first, others[0]) if a != b])
                del cages[split := regions[numbers[cell]]]
                for cells in [cell], *checking.pieces(c for c in split if c != cell):
                    cages[tuple(sorted(cells))] = _cage(digits.at(cells), rng)
            yield puzzle

    def _areas(self, grid: CellGrid[int], rng: Random) -> Iterator[list[Cell]]:
        free, weights = dict.fromkeys(grid), _CAGE_SIZES[self.level]
        for first in grid:
            if first in free:
                (size,), cells = rng.choices(range(1, len(weights) + 1), weights), [first]
                del free[first]
                while len(cells) < size and (
                    beside := [n for cell in cells for n in grid.neighbours(cell) if n in free]
                ):
                    cells.append(rng.choice(beside))
                    del free[cells[-1]]
                yield sorted(cells)


def _cage(digits: list[int], rng: Random) -> Cage:
    """As publishers do, it subtracts and divides only two digits."""
    low, high = min(digits), max(digits)
    choices = [Cage(sum(digits), "+"), Cage(math.prod(digits), "*")]
    if len(digits) == 2:
        choices += [Cage(high - low, "-")] * 2 + [Cage(high // low, "/")] * 3 * (high % low == 0)
    return Cage(high) if len(digits) == 1 else rng.choice(choices)


class SuguruRecipe(FillAndRemove):
    """Few divisions of a grid can be filled, so the regions and their digits grow together."""

    usual_symmetry = "none"

    def blank(self, rng: Random) -> GridPuzzle:
        return self._divided([[cell] for cell in product(range(self.rows), range(self.cols))])

    def sample(self) -> GridPuzzle:
        return next(self.filled_blanks(Random(0), Meter()))[0]

    def _divided(self, regions: list[list[Cell]]) -> GridPuzzle:
        assert issubclass(self.kind, Suguru)
        labels = sorted((cell, number) for number, cells in enumerate(regions) for cell in cells)
        zeros = ((0,) * self.cols,) * self.rows
        return self.kind(zeros, as_rows((number for _, number in labels), self.cols))

    def filled_blanks(self, rng: Random, meter: Meter) -> Iterator[Filled]:
        grid = CellGrid(dict.fromkeys(product(range(self.rows), range(self.cols)), 0))
        while True:
            digits = CellGrid(grid)
            blank = self._divided(_grown_regions(digits, rng, meter))
            yield blank, Session(blank.model(), meter), list(digits.values())


def _grown_regions(digits: CellGrid[int], rng: Random, meter: Meter) -> list[list[Cell]]:
    """Fill `digits`: each region gets its 1, then its 2, and so on. Around a hole, start again."""
    touching = {cell: digits.neighbours(cell, corners=True) for cell in digits}
    beside = {cell: digits.neighbours(cell) for cell in digits}
    region_at: dict[Cell, list[Cell]] = {}

    def fits(cell: Cell, digit: int) -> bool:
        return not digits[cell] and digit not in map(digits.__getitem__, touching[cell])

    def regions_of(cells: Iterable[Cell]) -> list[list[Cell]]:
        return list({region_at[c][0]: region_at[c] for c in cells if c in region_at}.values())

    freed = list(digits)
    while True:
        meter.check()
        for cell in rng.sample(freed, len(freed)):
            if fits(cell, 1):
                digits[cell], region_at[cell] = 1, [cell]
        near = regions_of(other for cell in freed for other in (cell, *beside[cell]))
        rng.shuffle(near)
        for digit, cells in product(range(2, _LARGEST_REGION + 1), near):
            if len(cells) == digit - 1 and (
                room := [other for cell in cells for other in beside[cell] if fits(other, digit)]
            ):
                cells.append(cell := rng.choice(room))
                digits[cell], region_at[cell] = digit, cells
        if not (holes := [cell for cell, digit in digits.items() if not digit]):
            return regions_of(digits)
        hole = rng.choice(holes)
        freed = [cell for cells in regions_of(touching[hole]) for cell in cells]
        for cell in freed:
            digits[cell] = 0
            del region_at[cell]
        freed.append(hole)
