"""Star Battle: so many stars in each row, column and region."""

from dataclasses import dataclass, replace

import kakuro_cp as kc
from kakuro_cp.drawing import Shape
from kakuro_cp.model import Builder, Count, Model
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Entries, Place, Violations, checking, marks
from kakuro_cp.pencil.parts.names import column_name, row_name

APART = kc.Phrase("Stars never touch, even at a corner.")


@dataclass(frozen=True, repr=False)
class StarBattle(parts.RegionRules, parts.ShadingPuzzle):
    """`regions` has a label for each cell of a square grid."""

    kind = "star-battle"
    words = (
        kc.Phrase("{places} {count:has|have} no star"),
        kc.Phrase("{places} {count:has|have} a star"),
    )
    largest_side = 50
    rules = (kc.Phrase("Each row, column and region has the same number of stars."), APART)

    stars: int = 1

    def model(self) -> Model:
        builder, count = Builder(), self.stars
        stars = self.shades(builder)
        for index, (row, column) in enumerate(zip(stars.rows(), stars.columns())):
            builder.add(Count(stars.at(row), count, count, row_name(index)))
            builder.add(Count(stars.at(column), count, count, column_name(index)))
        for cells in parts.cells_by_region(self.regions):
            builder.add(Count(stars.at(cells), count, count, parts.region_name(cells), cells[0]))
        for square in stars.windows(2, 2):
            builder.add(Count(stars.at(square), 0, 1, APART))
        return builder.model()

    def violations(self, held: Entries) -> Violations:
        regions = [(parts.region_name(c), c) for c in parts.cells_by_region(self.regions)]
        for name, cells in [*checking.lines(self.rows, self.cols), *regions]:
            yield from checking.count(name, held, cells, self.stars, self.stars)
        yield from checking.apart(APART, checking.marked(held), checking.touching)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_square(self.rows, self.cols)
        if type(self.stars) is not int or not 1 <= self.stars <= self.rows:
            raise kc.PuzzleError(f"the number of stars must be from 1 to {self.rows}")
        if (regions := max(map(max, self.regions))) != self.rows:
            raise kc.PuzzleError(f"there are {regions} regions, but {self.rows} rows")

    def drawn(self, place: Place, value: int) -> list[Shape]:
        return [marks.star(place)]

    def layout(self) -> kc.Layout:
        template = kc.Phrase(
            "Each row, column and region has {count} {count:star|stars}.", count=self.stars
        )
        return replace(super().layout(), extra_rules=[template])
