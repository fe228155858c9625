"""Suguru: regions count from 1, and equal digits keep apart."""

from dataclasses import dataclass
from functools import lru_cache

import kakuro_cp as kc
from kakuro_cp.model import AllDifferent, Builder, Model
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Cell, Entries, Grid, Violations, checking

COUNTING = kc.Phrase("A region of n cells holds 1 to n.")
APART = kc.Phrase("Equal digits never touch, even at a corner.")


@dataclass(frozen=True, repr=False)
class Suguru(parts.DigitPuzzle):
    """`regions` has a label for each cell. A region has at most 25 cells."""

    kind = "suguru"
    largest_side = 50
    recipe = "kakuro_cp.generators.pencil:SuguruRecipe"
    rules = (COUNTING, APART)

    grid: Grid
    regions: Grid

    def model(self) -> Model:
        builder, regions = Builder(), parts.cells_by_region(self.regions)
        digits = self.digits(builder, {cell: len(cells) for cells in regions for cell in cells})
        for cells in regions:
            builder.add(AllDifferent(digits.at(cells), parts.region_name(cells)))

        # The cells of a 2x2 square all touch each other.
        for cells in digits.windows(min(2, self.rows), min(2, self.cols)):
            builder.add(AllDifferent(digits.at(cells), square_name(cells[0], cells[-1])))
        return builder.model()

    def violations(self, held: Entries) -> Violations:
        for cells in parts.cells_by_region(self.regions):
            yield from checking.different(parts.region_name(cells), held, cells)
            yield from (checking.broken(COUNTING, [c]) for c in cells if held[c] > len(cells))
        for digit in set(held.values()):
            holders = [cell for cell in held if held[cell] == digit]
            yield from checking.apart(APART, holders, checking.touching)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.largest_digit not in self.number_range:
            raise kc.PuzzleError(f"a region of a suguru has at most {self.number_range[-1]} cells")

    @property
    def largest_digit(self) -> int:
        return max(map(len, parts.cells_by_region(self.regions)))


@lru_cache(maxsize=4096)
def square_name(first: Cell, last: Cell) -> str:
    return kc.Phrase("the square of touching cells from {first} to {last}", first=first, last=last)
