"""Skyscrapers: a Latin square of heights, seen from outside."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

import kakuro_cp as kc
from kakuro_cp.model import Builder, Model, Regular
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Entries, Grid, Violations, checking

View = tuple[int, int]
"""The greatest height so far, and how many have been seen."""


@dataclass(frozen=True, repr=False)
class Skyscrapers(parts.DigitPuzzle):
    """Each side has a number or None for each line, from the top left."""

    kind = "skyscrapers"
    largest_side = 16
    recipe = "kakuro_cp.generators.pencil:SkyscrapersRecipe"
    rules = (
        kc.Phrase("In a grid of n rows, each row and column holds 1 to n."),
        kc.Phrase("A clue counts the digits seen from it, where higher ones hide lower ones."),
    )

    grid: Grid
    top: Sequence[int | None] = ()
    bottom: Sequence[int | None] = ()
    left: Sequence[int | None] = ()
    right: Sequence[int | None] = ()

    def plain_outside_clue(self, clue: object, side: str) -> int | None:
        """No line shows 0 buildings, and many files write that for no clue."""
        return super().plain_outside_clue(clue, side) or None

    def model(self) -> Model:
        builder, size = Builder(), self.rows
        heights = self.digits(builder)
        parts.latin_square(builder, heights)
        for clue in self.outside_clues():
            line, seen = heights.at(clue.cells), [(size, clue.value)]
            builder.add(
                Regular(line, views(size, clue.value), (0, 0), seen, clue.label, clue.source)
            )
        return builder.model()

    def violations(self, held: Entries) -> Violations:
        yield from checking.latin_square(held, self.rows)
        for clue in self.outside_clues():
            skyline = accumulate((held[cell] for cell in clue.cells), max)
            if len(set(skyline)) != clue.value:
                yield checking.broken(clue.label, clue.cells)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_square(self.rows, self.cols)


@cache
def views(size: int, count: int) -> dict[tuple[View, int], View]:
    """How the next height changes a view that is to see `count` in all."""
    return {
        ((tallest, seen), height): (height, seen + 1) if height > tallest else (tallest, seen)
        for tallest in range(size + 1)
        for seen in range(min(tallest, count) + 1)
        for height in range(1, size + 1)
        if height != tallest and seen + (height > tallest) <= count
    }
