"""Jigsaw Sudoku: irregular regions, filled and emptied by the default generator."""

from collections.abc import Iterator
from random import Random

from kakuro_cp.generators.areas import is_connected, neighbours
from kakuro_cp.generators.default import Filled
from kakuro_cp.generators.filled_grids import quick_solution
from kakuro_cp.generators.sudoku import SudokuRecipe
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.solving.session import Session

_FILLINGS_FOR_A_LAYOUT = 4
_SHORT_SEARCHES = 20


class JigsawRecipe(SudokuRecipe):
    name = "jigsaw Sudoku"
    sizes = tuple(range(4, 13))
    levels_at_4x4 = ("easy", "medium")

    def blank(self, rng: Random) -> Sudoku:
        return Sudoku([0] * self.rows**2, regions=_regions(self.rows, rng))

    def filled_blanks(self, rng: Random, meter: Meter) -> Iterator[Filled]:
        """Some layouts have no filling, and drawing another is far quicker than proving that."""
        while True:
            blank = self.blank(rng)
            rules = Session(blank.model(), meter)
            for _ in range(_FILLINGS_FOR_A_LAYOUT):
                if not (values := quick_solution(rules, rng, _SHORT_SEARCHES)):
                    break
                yield blank, rules, values


def _regions(size: int, rng: Random) -> list[int]:
    """The region of each cell. They begin as rows, and trade cells until none is a rectangle."""
    beside = neighbours(size)
    owners = [cell // size for cell in range(size * size)]
    regions = [set(range(row * size, (row + 1) * size)) for row in range(size)]
    trades = size**4 // 2  # With fewer, the regions stay wider than they are tall.
    while trades > 0 or any(_is_rectangle(region, size) for region in regions):
        given = rng.randrange(len(owners))
        giver, taker = owners[given], owners[rng.choice(beside[given])]
        if giver == taker:
            continue
        trades -= 1
        border = [c for c in sorted(regions[taker]) if not regions[giver].isdisjoint(beside[c])]
        traded = {given, taken := rng.choice(border)}
        if all(is_connected(regions[party] ^ traded, size) for party in (giver, taker)):
            regions[giver] ^= traded
            regions[taker] ^= traded
            owners[given], owners[taken] = taker, giver
    return owners


def _is_rectangle(cells: set[int], size: int) -> bool:
    return len({c // size for c in cells}) * len({c % size for c in cells}) == len(cells)
