"""Shikaku: divide the grid into rectangles of given areas."""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import product

import kakuro_cp as kc
from kakuro_cp.model import Builder, Condition, Count, Model
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Cell, Entries, Place, Squares, Violations, checking

RECTANGLES = kc.Phrase("The borders divide the grid into rectangles.")
ONE_NUMBER = kc.Phrase("Each rectangle has one number, which is its area.")
UNJOINED = kc.Phrase("There is a border wherever no number’s rectangle joins two cells.")
COVERED = kc.Phrase("Each cell lies in exactly one number’s rectangle.")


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

        # Each number takes one of the rectangles that fit it.
        covering: dict[Place, list[Condition]] = defaultdict(list)
        for root in roots:
            chosen = []
            for rows, cols in self.rectangles(root, areas.get(root), roots):
                chosen.append(is_chosen := builder.flag())
                for place in product(halves(rows), halves(cols)):
                    covering[place].append(is_chosen)
            builder.add(Count(chosen, 1, 1, self.name_of(root), root if root in areas else None))

        # An edge is a border, or inside one rectangle.
        for edge, is_border in borders.items():
            builder.add(Count([is_border, *covering[edge]], 1, 1, UNJOINED))

        # A cell is in one rectangle. Which can cover it depends on all the numbers.
        all_numbers = frozenset(areas) or None
        for cell in product(range(self.rows), range(self.cols)):
            if cell not in roots:
                builder.add(Count(covering[cell], 1, 1, COVERED, all_numbers))
        if self.obstacle():  # A solver would take very long to count this.
            builder.add(Count([], 1, 1, ONE_NUMBER, all_numbers))
        return builder.model(answer=range(len(borders)))

    def rectangles(
        self, root: Cell, area: int | None, roots: Container[Cell]
    ) -> Iterator[tuple[range, range]]:
        """The rows and columns of each that has this area, and holds `root` but no other."""
        row, col = root
        for height in range(1, min(area or self.rows, self.rows) + 1):
            widths = [area // height] * (area % height == 0) if area else range(1, self.cols + 1)
            for width in widths:
                for top in range(max(0, row - height + 1), min(row, self.rows - height) + 1):
                    for left in range(max(0, col - width + 1), min(col, self.cols - width) + 1):
                        rows, cols = range(top, top + height), range(left, left + width)
                        if sum(map(roots.__contains__, product(rows, cols))) == 1:
                            yield rows, cols

    def violations(self, held: Entries) -> Violations:
        roots, areas = self.squares(), self.numbers()
        for cells in self.areas(held):
            rows, cols = ({cell[axis] for cell in cells} for axis in (0, 1))
            numbered = [cell for cell in cells if cell in roots]
            inner, outer = self.edges_around(cells, held)
            if len(rows) * len(cols) != len(cells) or any(map(held.get, inner)):
                yield checking.broken(RECTANGLES, [*inner, *outer])
            elif len(numbered) != 1:
                yield checking.broken(ONE_NUMBER, [*inner, *outer])
            elif areas.get(numbered[0], len(cells)) != len(cells):
                yield checking.broken(self.name_of(numbered[0]), [*inner, *outer])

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


def halves(lines: range) -> list[float]:
    """The lines, and the edges between them."""
    return [twice / 2 for twice in range(2 * lines[0], 2 * lines[-1] + 1)]
