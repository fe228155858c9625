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
# Regions of at most 5 cells rarely fill a large grid, so a sixth is allowed after so many tries.
_LARGEST_REGION, _TRIES_A_CELL = 5, 10


class BinairoRecipe(FillAndRemove):
    usual_side = 8
    offered = ("easy", "expert")  # Hardly a step lies between a simple rule and a contradiction.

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
    """Fill `digits`: each region gets its 1, then its 2, and so on.

    The regions around a hole are grown again, and the new ones stay if they leave no more holes.
    """
    touching = {cell: digits.neighbours(cell, corners=True) for cell in digits}
    beside = {cell: digits.neighbours(cell) for cell in digits}
    region_at: dict[Cell, tuple[Cell, ...]] = {}

    def fits(cell: Cell, digit: int) -> bool:
        return not digits[cell] and digit not in map(digits.__getitem__, touching[cell])

    def regions_of(cells: Iterable[Cell]) -> list[tuple[Cell, ...]]:
        return list(dict.fromkeys(region_at[cell] for cell in cells if cell in region_at))

    def grow(freed: list[Cell], largest: int) -> None:
        for cell in rng.sample(freed, len(freed)):
            if fits(cell, 1):
                digits[cell], region_at[cell] = 1, (cell,)
        near = regions_of(other for cell in freed for other in (cell, *beside[cell]))
        rng.shuffle(near)
        for digit, (first, *_) in product(range(2, largest + 1), near):
            if len(cells := region_at[first]) == digit - 1 and (
                room := [other for cell in cells for other in beside[cell] if fits(other, digit)]
            ):
                digits[cell := rng.choice(room)] = digit
                region_at.update(dict.fromkeys(grown := (*cells, cell), grown))

    grow(list(digits), _LARGEST_REGION)
    tries = 0
    while holes := [cell for cell in digits if cell not in region_at]:
        meter.check()
        earlier_digits, earlier_regions = dict(digits), dict(region_at)
        hole = rng.choice(holes)
        around = regions_of(touching[hole])
        freed = [cell for cells in rng.sample(around, min(len(around), 2)) for cell in cells]
        for cell in freed:
            digits[cell] = 0
            del region_at[cell]
        tries += 1
        grow([*freed, hole], _LARGEST_REGION + (tries > _TRIES_A_CELL * len(digits)))
        if len(region_at) < len(earlier_regions):
            digits.update(earlier_digits)
            region_at.clear()
            region_at.update(earlier_regions)
    return list(map(list, regions_of(digits)))
