"""Shikaku: divide the grid into rectangles of given areas."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, chain, product
from operator import add

import kakuro_cp as kc
from kakuro_cp.model import Builder, Condition, Count, Model
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Cell, Entries, Squares, Violations, checking

RECTANGLES = kc.Phrase("The borders divide the grid into rectangles.")
ONE_NUMBER = kc.Phrase("Each rectangle has one number, which is its area.")
UNJOINED = kc.Phrase("There is a border wherever no number’s rectangle joins two cells.")
COVERED = kc.Phrase("Each cell lies in exactly one number’s rectangle.")

Rectangle = tuple[int, int, int, int]
"""Its first row and column, and the row and column after its last."""


@dataclass(frozen=True, repr=False)
class Shikaku(parts.BorderPuzzle):
    """A "?" is the number of a rectangle of any area."""

    kind = "shikaku"
    number_range, signs, unknown = range(1, 10_001), r"\?", "?"
    rules = (RECTANGLES, ONE_NUMBER)

    grid: Squares

    def model(self) -> Model:
        builder, roots, areas = Builder(), self.squares(), self.numbers()
        borders = self.flags(builder)

        # Each number takes one of the rectangles that fit it. Twice a place is its index here.
        covering: list[list[list[Condition]]]
        covering = [[[] for _ in range(2 * self.cols)] for _ in range(2 * self.rows)]
        for root, choices in self.rectangles().items():
            chosen = builder.flags([None] * len(choices))
            for is_chosen, (top, left, bottom, right) in zip(chosen, choices):
                for line in covering[2 * top : 2 * bottom - 1]:
                    for ways in line[2 * left : 2 * right - 1]:
                        ways.append(is_chosen)
            builder.add(Count(chosen, 1, 1, self.name_of(root), root if root in areas else None))

        # An edge is a border, or inside one rectangle.
        for (row, col), is_border in borders.items():
            builder.add(Count([is_border, *covering[int(2 * row)][int(2 * col)]], 1, 1, UNJOINED))

        # A cell is in one rectangle. Which can cover it depends on all the numbers.
        all_numbers = frozenset(areas) or None
        for row, col in product(range(self.rows), range(self.cols)):
            if (row, col) not in roots:
                builder.add(Count(covering[2 * row][2 * col], 1, 1, COVERED, all_numbers))
        if self.obstacle():  # A solver would take very long to count this.
            builder.add(Count([], 1, 1, ONE_NUMBER, all_numbers))
        return builder.model(answer=range(len(borders)))

    def rectangles(self) -> dict[Cell, list[Rectangle]]:
        """For each number, those of its area that hold it and no other."""
        # How many numbers lie above and to the left of each corner.
        before = [[0] * (self.cols + 1)]
        for line in self.grid:
            in_line = accumulate((square is not None for square in line), initial=0)
            before.append(list(map(add, before[-1], in_line)))
        return {
            root: [
                (y0, x0, y1, x1)
                for y0, x0, y1, x1 in self.around(root, None if area == "?" else area)
                if before[y1][x1] - before[y0][x1] - before[y1][x0] + before[y0][x0] == 1
            ]
            for root, area in self.squares().items()
        }

    def around(self, root: Cell, area: int | None) -> Iterator[Rectangle]:
        row, col = root
        for height in range(1, min(area or self.rows, self.rows) + 1):
            widths = [area // height] * (area % height == 0) if area else range(1, self.cols + 1)
            for width in widths:
                for top in range(max(0, row - height + 1), min(row, self.rows - height) + 1):
                    for left in range(max(0, col - width + 1), min(col, self.cols - width) + 1):
                        yield top, left, top + height, left + width

    def violations(self, held: Entries) -> Violations:
        roots, sizes, areas = self.squares(), self.numbers(), self.areas(held)
        area_at = {cell: cells for cells in areas for cell in cells}
        beside = map(self.cells_of, checking.marked(held))
        split = {area_at[one][0] for one, other in beside if area_at[one] is area_at[other]}
        for cells in areas:
            rows, cols = map(set, zip(*cells))
            numbered = [cell for cell in cells if cell in roots]
            if len(rows) * len(cols) != len(cells) or cells[0] in split:
                rule: str = RECTANGLES
            elif len(numbered) != 1:
                rule = ONE_NUMBER
            elif sizes.get(numbered[0], len(cells)) != len(cells):
                rule = self.name_of(numbered[0])
            else:
                continue
            yield checking.broken(rule, chain(*self.edges_around(cells, held)))

    def shortfall(self) -> int:
        """The cells that the numbers leave over. With a "?", only an excess counts."""
        missing = self.rows * self.cols - sum(self.numbers().values())
        return min(missing, 0) if "?" in self.squares().values() else missing

    def obstacle(self) -> str | None:
        cells = self.rows * self.cols
        total = cells - self.shortfall()
        if total == cells:
            return None
        return kc.Phrase(
            "The numbers add up to {total}, for {cells} cells.", total=total, cells=cells
        )

    def alternatives(self, number: int) -> list[int]:
        if "?" in self.squares().values():
            return list(super().alternatives(number))
        return [area for area in [number + self.shortfall()] if area in self.number_range]
