"""Hitori: shade cells until no number repeats in a line."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations

import kakuro_cp as kc
from kakuro_cp.model import Builder, Clause, Model
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Entries, Squares, Violations, checking
from kakuro_cp.pencil.parts.shading import APART, WHITE_CONNECTS

NO_REPEAT = kc.Phrase("No unshaded number appears twice in a row or column.")


@dataclass(frozen=True, repr=False)
class Hitori(parts.ShadingPuzzle):
    """Each cell has a number, or None."""

    kind = "hitori"
    number_range = range(1, 1000)
    rules = (NO_REPEAT, APART, WHITE_CONNECTS)

    grid: Squares

    def model(self) -> Model:
        builder = Builder()
        shaded = self.shades(builder)

        alike = defaultdict(list)
        for (row, col), number in self.numbers().items():
            alike["row", row, number].append((row, col))
            alike["column", col, number].append((row, col))
        for cells in alike.values():
            for pair in combinations(cells, 2):
                builder.add(Clause(shaded.at(pair), NO_REPEAT, frozenset(pair)))

        self.scatter(builder, shaded)
        return builder.model()

    def violations(self, held: Entries) -> Violations:
        unshaded = {cell: number for cell, number in self.numbers().items() if not held[cell]}
        for name, cells in checking.lines(self.rows, self.cols):
            yield from checking.different(name, unshaded, cells)
        yield from checking.apart(APART, checking.marked(held))
        yield from checking.one_piece(WHITE_CONNECTS, held, 0)

    def alternatives(self, number: int) -> range:
        return range(1, max(self.rows, self.cols) + 1)
