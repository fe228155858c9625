"""Slitherlink: one loop along the grid's lines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import kakuro_cp as kc
from kakuro_cp.model import Count, Model
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Cell, Entries, Place, Squares, Violations, checking
from kakuro_cp.pencil.parts.edges import ONE_LOOP


@dataclass(frozen=True, repr=False)
class Slitherlink(parts.BorderPuzzle):
    """A cell has a number from 0 to 4, or None."""

    kind = "slitherlink"
    symbols = ("line",)
    words = parts.LinePuzzle.words
    number_range = range(5)
    recipe = "kakuro_cp.generators.clue_removal:SlitherlinkRecipe"
    rules = (ONE_LOOP, kc.Phrase("A number counts the sides of its cell that are on the loop."))

    grid: Squares

    def model(self) -> Model:
        builder, lines, _ = self.loop()
        for cell, number in self.numbers().items():
            sides = [lines[edge] for edge in self.edges_of(cell)]
            builder.add(Count(sides, number, number, self.name_of(cell), cell))
        return builder.model(answer=range(len(lines)))

    def violations(self, held: Entries) -> Violations:
        yield from checking.one_loop(ONE_LOOP, held, self.ends)
        for cell, number in self.numbers().items():
            if sum(held[side] for side in checking.around(cell, 0.5)) != number:
                sides = checking.around(cell, 0.5)
                yield from checking.count(self.name_of(cell), held, sides, number, number)

    @property
    def places(self) -> Sequence[Place]:
        return self.all_edges(outer=True)

    def concerns(self, cell: Cell) -> Sequence[Place]:
        return self.edges_of(cell)

    def layout(self) -> kc.Layout:
        return replace(super().layout(), ruling="dots", margin=0.15)
