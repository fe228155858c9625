"""LITS: a tetromino in each region."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import product

import kakuro_cp as kc
from kakuro_cp.model import Builder, Clause, Count, Model, differs, equals
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Cell, Entries, Violations, checking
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

        shape_at: dict[Cell, int] = {}
        for cells in parts.cells_by_region(self.regions):
            name, clue, choices = parts.region_name(cells), cells[0], placements(cells)
            shape = builder.variable({number for number, _ in choices} or {0}, name)
            shape_at |= dict.fromkeys(cells, shape)
            chosen = [builder.flag() for _ in choices]
            covering = {cell: [~shaded[cell]] for cell in cells}
            for is_chosen, (number, covered) in zip(chosen, choices):
                for cell in covered:
                    covering[cell].append(is_chosen)
                builder.add(Clause([~is_chosen, equals(shape, number)], name, clue))
            builder.add(Count(chosen, 1, 1, name, clue))
            builder.add(*(Count(ways, 1, 1, name, clue) for ways in covering.values()))

        white = ~shaded
        for one, other in shaded.pairs():
            if (first := shape_at[one]) != (second := shape_at[other]):
                for number in set(builder.values(first)).intersection(builder.values(second)):
                    unlike = differs(first, number), differs(second, number)
                    builder.add(Clause([white[one], white[other], *unlike], UNLIKE))
        self.flood(builder, shaded)
        return builder.model(answer=range(len(shaded)))

    def violations(self, held: Entries) -> Violations:
        tetromino_at: dict[Cell, list[Cell]] = {}
        for cells in parts.cells_by_region(self.regions):
            name, shaded = parts.region_name(cells), [cell for cell in cells if held[cell]]
            if len(shaded) != 4:
                yield from checking.count(name, held, cells, 4, 4)
            elif len(checking.pieces(shaded)) > 1:
                yield checking.broken(name, shaded)
            else:
                tetromino_at |= dict.fromkeys(shaded, shaded)
        for cell, own in tetromino_at.items():
            for other in filter(None, map(tetromino_at.get, checking.around(cell))):
                if own < other and letter(own) == letter(other):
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


def placements(region: list[Cell]) -> list[tuple[int, list[Cell]]]:
    """Each way that a tetromino fits, with the number of its shape."""
    inside = set(region)
    laid = (
        (number, [(row + down, col + right) for down, right in offsets])
        for row, col in region
        for offsets, number in orientations().items()
    )
    return [(number, cells) for number, cells in laid if inside.issuperset(cells)]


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
