"""Heyawake: shade cells in rooms, so that no white stretch sees through three."""

from dataclasses import dataclass
from itertools import groupby, pairwise

import kakuro_cp as kc
from kakuro_cp.model import Builder, Clause, Count, Model
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Cell, Entries, Grid, Squares, Violations, checking
from kakuro_cp.pencil.parts.shading import APART, WHITE_CONNECTS

TWO_BORDERS = kc.Phrase("No unshaded stretch of a line crosses two borders of rooms.")


@dataclass(frozen=True, repr=False)
class Heyawake(parts.ShadingPuzzle):
    """A room has at most one number, which is kept in its first cell."""

    kind = "heyawake"
    number_range = range(10_000)
    rules = (
        kc.Phrase("A number counts its room’s shaded cells."),
        APART,
        WHITE_CONNECTS,
        TWO_BORDERS,
    )

    grid: Squares
    regions: Grid

    def model(self) -> Model:
        builder, numbers = Builder(), self.numbers()
        shaded = self.shades(builder)
        for room in parts.cells_by_region(self.regions):
            if (count := numbers.get(room[0])) is not None:
                builder.add(Count(shaded.at(room), count, count, self.name_of(room[0]), room[0]))
        for line in shaded.rows() + shaded.columns():
            rooms = [self.regions[row][col] for row, col in line]
            borders = [index for index in range(1, len(line)) if rooms[index - 1] != rooms[index]]
            for first, second in pairwise(borders):
                builder.add(Clause(shaded.at(line[first - 1 : second + 1]), TWO_BORDERS))
        self.scatter(builder, shaded)
        return builder.model()

    def violations(self, held: Entries) -> Violations:
        for room in parts.cells_by_region(self.regions):
            if type(count := self.grid[room[0][0]][room[0][1]]) is int:
                yield from checking.count(self.name_of(room[0]), held, room, count, count)
        for _, line in checking.lines(self.rows, self.cols):
            for is_shaded, cells in groupby(line, held.get):
                stretch = [] if is_shaded else list(cells)
                rooms = [self.regions[row][col] for row, col in stretch]
                if sum(room != following for room, following in pairwise(rooms)) > 1:
                    yield checking.broken(TWO_BORDERS, stretch)
        yield from checking.apart(APART, checking.marked(held))
        yield from checking.one_piece(WHITE_CONNECTS, held, 0)

    def __post_init__(self) -> None:
        super().__post_init__()
        numbers, in_first_cell = self.numbers(), {}
        for room in parts.cells_by_region(self.regions):
            for cell in filter(numbers.__contains__, room):
                if room[0] in in_first_cell:
                    raise kc.PuzzleError(f"{parts.region_name(room)} has two numbers")
                in_first_cell[room[0]] = numbers[cell]
        rows, cols = range(self.rows), range(self.cols)
        vars(self)["grid"] = tuple(tuple(in_first_cell.get((r, c)) for c in cols) for r in rows)

    def concerns(self, cell: Cell) -> list[Cell]:
        return parts.cells_by_region(self.regions)[self.regions[cell[0]][cell[1]] - 1]
