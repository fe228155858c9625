"""Akari, or Light Up: lamps that light every cell, and never each other."""

from dataclasses import dataclass, replace

import kakuro_cp as kc
from kakuro_cp.drawing import ANSWER, Shape
from kakuro_cp.model import Builder, CellGrid, Clause, Count, Model
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Cell, Entries, Place, Squares, Violations, checking, marks

ALL_LIT = kc.Phrase("Every white cell is lit by a lamp in its row or column, up to a wall.")
UNSEEN = kc.Phrase("No lamp lights another.")


@dataclass(frozen=True, repr=False)
class Akari(parts.ShadingPuzzle):
    """A wall is "x", or its number."""

    kind = "akari"
    words = (
        kc.Phrase("{places} {count:has|have} no lamp"),
        kc.Phrase("{places} {count:has|have} a lamp"),
    )
    symbols = ("o",)
    number_range, signs, unknown = range(5), "x", "x"
    recipe = "kakuro_cp.generators.clue_removal:AkariRecipe"
    rules = (ALL_LIT, UNSEEN, kc.Phrase("A number counts the lamps beside it."))

    grid: Squares

    def model(self) -> Model:
        builder, walls = Builder(), self.squares()
        everywhere = self.shades(builder, never=walls)
        lamps = CellGrid({cell: lamp for cell, lamp in everywhere.items() if cell not in walls})

        in_sight = {cell: [lamp] for cell, lamp in lamps.items()}
        for down, right in (0, 1), (1, 0):
            for first in (cell for cell in lamps if (cell[0] - down, cell[1] - right) not in lamps):
                if rest := lamps.ray(first, (down, right)):
                    stretch = lamps.at(cells := [first, *rest])
                    builder.add(Count(stretch, 0, 1, UNSEEN))
                    for index, cell in enumerate(cells):
                        in_sight[cell] += stretch[:index] + stretch[index + 1 :]
        builder.add(*(Clause(sources, ALL_LIT) for sources in in_sight.values()))

        for cell, number in self.numbers().items():
            beside = lamps.at(lamps.neighbours(cell))
            builder.add(Count(beside, number, number, self.name_of(cell), cell))
        return builder.model()

    def violations(self, held: Entries) -> Violations:
        white, lit = held.keys() - self.squares().keys(), set()

        def seen_from(cell: Cell) -> list[Cell]:
            seen = [cell]
            for down, right in checking.around((0, 0)):
                other = cell
                while (other := (other[0] + down, other[1] + right)) in white:
                    seen.append(other)
            return seen

        for lamp in checking.marked(held):
            if lamp not in white:
                yield kc.Violation(kc.Phrase("{cell} cannot be marked", cell=lamp), (lamp,))
                continue
            lit.update(seen := seen_from(lamp))
            yield from (checking.broken(UNSEEN, [lamp, c]) for c in seen if c > lamp and held[c])
        yield from (checking.broken(ALL_LIT, seen_from(cell)) for cell in sorted(white - lit))
        for cell, number in self.numbers().items():
            beside = white.intersection(checking.around(cell))
            yield from checking.count(self.name_of(cell), held, sorted(beside), number, number)

    def concerns(self, cell: Cell) -> list[Cell]:
        inside = range(self.rows), range(self.cols)
        return [(r, c) for r, c in checking.around(cell) if r in inside[0] and c in inside[1]]

    def drawn(self, place: Place, value: int) -> list[Shape]:
        return [marks.disc(place, "#ffd95a", 0.3, ANSWER)]

    def layout(self) -> kc.Layout:
        numbers = self.numbers()
        walls = [shape for cell in self.squares() for shape in marks.wall(cell, numbers.get(cell))]
        return replace(super().layout(), marks=[], underlay=walls)
