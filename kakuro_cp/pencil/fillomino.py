"""Fillomino: divide the grid into areas, each as large as its numbers say."""

from collections import defaultdict
from dataclasses import dataclass

import kakuro_cp as kc
from kakuro_cp.drawing import ANSWER, Shape
from kakuro_cp.model import Builder, CellGrid, Clause, Condition, Count, Model
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Cell, Entries, Place, Squares, Violations, checking, marks

SIZES = kc.Phrase("The borders divide the grid into areas, and a number is its area’s size.")
UNLIKE = kc.Phrase("Two areas of one size share no side.")


@dataclass(frozen=True, repr=False)
class Fillomino(parts.BorderPuzzle):
    """A cell has a number, or None. An area need hold no number."""

    kind = "fillomino"
    largest_side = 60
    number_range = range(1, 3601)
    rules = (SIZES, UNLIKE)

    grid: Squares

    def model(self) -> Model:
        builder, numbers = Builder(), self.numbers()
        borders = self.flags(builder)
        sides = self.sides(borders)
        sized: dict[int, dict[Cell, Condition]] = defaultdict(dict)

        def has_size(cell: Cell, size: int) -> Condition:
            return sized[size].get(cell) or sized[size].setdefault(cell, builder.flag())

        # A number's area is an island that takes in each neighbour with no border between.
        for root, size in numbers.items():
            name, (within, clue) = self.name_of(root), self.reach(sides, root, numbers)
            inside = parts.island(builder, within, size, name, clue)
            for cell, is_inside in inside.items():
                is_outside = ~is_inside
                builder.add(Clause([is_outside, has_size(cell, size)], name, clue))
                for other, border in sides[cell].items():
                    joins = [inside[other]] if other in inside else []
                    builder.add(Clause([is_outside, border, *joins], name, clue))

        # `UnlikeAreas` says all the rest. These clauses spare it most of its cuts.
        for cell, around in sides.items():
            builder.add(
                Clause([*(~border for border in around.values()), has_size(cell, 1)], SIZES)
            )
            if len(sizes := [each[cell] for each in sized.values() if cell in each]) > 1:
                builder.add(Count(sizes, 0, 1, SIZES))
        for each in sized.values():
            for cell, has_it in each.items():
                for other, border in sides[cell].items():
                    if cell < other and other in each:
                        builder.add(Clause([~has_it, ~each[other], ~border], UNLIKE))
        builder.add(parts.UnlikeAreas(sides, UNLIKE))
        return builder.model(answer=range(len(borders)))

    def reach(
        self, grid: CellGrid[dict[Cell, Condition]], root: Cell, numbers: dict[Cell, int]
    ) -> tuple[CellGrid[int], frozenset[Cell]]:
        """The cells that a number's area can hold, and the numbers on which that depends."""
        size = numbers[root]
        near = [cell for cell in parts.reach(grid, root, size, {}) if cell in numbers]
        others: dict[Cell, list[Cell]] = {cell: [] for cell in near if numbers[cell] != size}
        return parts.reach(grid, root, size, others), frozenset([root, *others])

    def violations(self, held: Entries) -> Violations:
        numbers, areas = self.numbers(), self.areas(held)
        area_at = {cell: cells for cells in areas for cell in cells}

        def outline(cells: list[Cell]) -> list[Place]:
            inner, outer = self.edges_around(cells, held)
            return [*inner, *outer]

        for cell, number in numbers.items():
            if len(area_at[cell]) != number:
                yield checking.broken(self.name_of(cell), outline(area_at[cell]))
        for edge in checking.marked(held):
            one, other = (area_at[cell] for cell in self.cells_of(edge))
            if len(one) == len(other):
                rule = SIZES if one is other else UNLIKE
                yield checking.broken(rule, [edge, *outline(one), *outline(other)])

    def sizes(self, held: Entries) -> dict[Cell, int]:
        """The number that a solution puts in each cell."""
        return {cell: len(cells) for cells in self.areas(held) for cell in cells}

    def answer_marks(self, entries: Entries) -> list[Shape]:
        sizes, given = self.sizes(entries), self.squares()
        return [
            marks.label(c, size, ANSWER, bold=False) for c, size in sizes.items() if c not in given
        ]

    def written(self, held: Entries) -> dict[Place, str]:
        return super().written(held) | {cell: str(size) for cell, size in self.sizes(held).items()}
