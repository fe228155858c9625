"""LITS: a tetromino in each region."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product

import kakuro_cp as kc
from kakuro_cp.model import Builder, Clause, Condition, Model, Table, differs
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Cell, Entries, Grid, Violations, checking
from kakuro_cp.pencil.parts.shading import NO_BLOCK, SHADE_CONNECTS

UNLIKE = kc.Phrase("No two tetrominoes of one shape share a side, even if turned or mirrored.")
SHAPES = {
    "L": ((0, 0), (1, 0), (2, 0), (2, 1)),
    "I": ((0, 0), (1, 0), (2, 0), (3, 0)),
    "T": ((0, 0), (0, 1), (0, 2), (1, 1)),
    "S": ((0, 1), (0, 2), (1, 0), (1, 1)),
}


@dataclass(frozen=True, repr=False)
class Lits(parts.RegionRules, parts.ShadingPuzzle):
    """`regions` has a label for each cell."""

    kind = "lits"
    rules = (kc.Phrase("Each region has one shaded tetromino."), SHADE_CONNECTS, NO_BLOCK, UNLIKE)

    def model(self) -> Model:
        builder = Builder()
        shaded = self.shades(builder)

        lacking: dict[Cell, dict[int, Condition]] = {}  # By shape, for the cell's region.
        for cells in parts.cells_by_region(self.regions):
            (top, left), name = cells[0], parts.region_name(cells)
            rows = placements(tuple([(row - top, col - left) for row, col in cells]))
            shape = builder.variable(numbers := {row[0] for row in rows} or {0}, name)
            lacks = {number: differs(shape, number) for number in numbers}
            lacking |= dict.fromkeys(cells, lacks)
            variables = [shape, *(variable for variable, _ in shaded.at(cells))]
            builder.add(Table(variables, rows, name, cells[0]))

        white = ~shaded
        for one, other in shaded.pairs():
            if (first := lacking[one]) is not (second := lacking[other]):
                for number in first.keys() & second.keys():
                    either = white[one], white[other], first[number], second[number]
                    builder.add(Clause(either, UNLIKE))
        self.flood(builder, shaded)
        return builder.model(answer=range(len(shaded)))

    def violations(self, held: Entries) -> Violations:
        tetromino_at: dict[Cell, list[Cell]] = {}
        letter_at: dict[Cell, str] = {}
        for cells in parts.cells_by_region(self.regions):
            name, shaded = parts.region_name(cells), [cell for cell in cells if held[cell]]
            if len(shaded) != 4:
                yield from checking.count(name, held, cells, 4, 4)
            elif len(checking.pieces(shaded)) > 1:
                yield checking.broken(name, shaded)
            else:
                tetromino_at |= dict.fromkeys(shaded, shaded)
                letter_at[shaded[0]] = letter(shaded)
        for cell, own in tetromino_at.items():
            for other in filter(None, map(tetromino_at.get, checking.around(cell))):
                if own < other and letter_at[own[0]] == letter_at[other[0]]:
                    yield checking.broken(UNLIKE, [cell, *own, *other])
        yield from checking.one_piece(SHADE_CONNECTS, held, 1)
        yield from checking.no_block(NO_BLOCK, held)

    def letters(self, held: Entries) -> dict[Cell, str]:
        """For each shaded cell of a solution, the shape of its tetromino."""
        regions = parts.cells_by_region(self.regions)
        tetrominoes = [[cell for cell in cells if held[cell]] for cells in regions]
        return {cell: letter(cells) for cells in tetrominoes for cell in cells}


def letter(cells: list[Cell]) -> str:
    """The shape of four connected cells, by how many of them the longest line holds."""
    lines = [[cell[axis] for cell in cells] for axis in (0, 1)]
    longest = max(line.count(index) for line in lines for index in line)
    is_branched = any(sum(other in cells for other in checking.around(c)) == 3 for c in cells)
    return "T" if is_branched else {4: "I", 3: "L", 2: "S"}[longest]


@lru_cache(maxsize=1024)  # Small regions come in few shapes.
def placements(region: Sequence[Cell]) -> Grid:
    """For each way that a tetromino fits: the number of its shape, then 1 for each cell it has."""
    rows = []
    for row, col in region:
        near = {(r - row, c - col) for r, c in region if 0 <= r - row <= 3}
        for offsets, number in orientations().items():
            if near.issuperset(offsets):
                covered = [(row + down, col + right) for down, right in offsets]
                rows.append((number, *[int(cell in covered) for cell in region]))
    return tuple(rows)


@cache
def orientations() -> dict[tuple[Cell, ...], int]:
    """Each shape turned and mirrored in every way, as steps from its first cell."""

    def from_first(cells: Iterable[Cell]) -> tuple[Cell, ...]:
        (top, left), *_ = ordered = sorted(cells)
        return tuple((row - top, col - left) for row, col in ordered)

    return {
        from_first((r * down, c * right)[::order] for r, c in cells): number  # type: ignore[misc]
        for number, cells in enumerate(SHAPES.values())
        for down, right, order in product((1, -1), repeat=3)
    }
