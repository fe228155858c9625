"""Yajilin: one loop around shaded cells, which arrows count."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

import kakuro_cp as kc
from kakuro_cp.drawing import FAINT, Shape
from kakuro_cp.model import Builder, CellGrid, Clause, Count, Model
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Cell, Entries, Place, Squares, Violations, checking, marks
from kakuro_cp.pencil.parts.edges import ONE_LOOP
from kakuro_cp.pencil.parts.names import clue_at
from kakuro_cp.pencil.parts.shading import APART

STEPS = {"n": (-1, 0), "s": (1, 0), "w": (0, -1), "e": (0, 1)}
USED = kc.Phrase("Each cell without a clue is either on the loop or shaded.")
PASSED = kc.Phrase("A line passes once through each unshaded cell, and no other.")


@dataclass(frozen=True, repr=False)
class Yajilin(parts.LinePuzzle):
    """A clue is such as "2e", with n, s, e or w for its arrow. A "?" is one that says nothing."""

    kind = "yajilin"
    symbols = ("x",)
    signs = r"(0|[1-9][0-9]?)[nsew]|\?"
    rules = (ONE_LOOP, USED, APART, kc.Phrase("A clue counts the shaded cells in its direction."))

    grid: Squares

    def model(self) -> Model:
        builder = Builder()
        marked = self.flags(builder)
        shaded = CellGrid({cell: marked[cell] for cell in self.open_cells()})
        pairs, unshaded = shaded.pairs(), ~shaded
        builder.loop(
            {pair: marked[parts.between(*pair)] for pair in pairs}, ONE_LOOP, unshaded, PASSED
        )
        builder.add(*(Clause(unshaded.at(pair), APART) for pair in pairs))
        for cell, number in self.numbers().items():
            ahead = shaded.at(self.concerns(cell))
            builder.add(Count(ahead, number, number, self.name_of(cell), cell))
        return builder.model()

    def violations(self, held: Entries) -> Violations:
        cells = {place: held[place] for place in self.open_cells()}
        edges = {place: value for place, value in held.items() if place not in cells}
        yield from checking.one_loop(ONE_LOOP, edges, self.ends)
        for cell, is_shaded in cells.items():
            sides = [edge for edge in checking.around(cell, 0.5) if edge in edges]
            if bool(taken := list(filter(edges.get, sides))) == is_shaded:
                yield checking.broken(USED, [cell, *(taken or sides)])
        yield from checking.apart(APART, checking.marked(cells))
        side = max(self.rows, self.cols)
        for (row, col), number in self.numbers().items():
            down, right = STEPS[str(self.grid[row][col])[-1]]
            ahead = [(row + n * down, col + n * right) for n in range(side)]
            yield from checking.count(self.name_of((row, col)), cells, ahead, number, number)

    def open_cells(self) -> list[Cell]:
        rows = enumerate(self.grid)
        return [(row, col) for row, line in rows for col, clue in enumerate(line) if clue is None]

    @property
    def places(self) -> Sequence[Place]:
        """The cells without a clue, and the edges between them."""
        return with_edges(tuple(self.open_cells()))

    def numbers(self) -> dict[Cell, int]:
        return {cell: int(clue[:-1]) for cell, clue in self.squares().items() if clue != "?"}

    def concerns(self, cell: Cell) -> list[Cell]:
        (row, col), cells = cell, []
        down, right = STEPS[str(self.grid[row][col])[-1]]
        while 0 <= (row := row + down) < self.rows and 0 <= (col := col + right) < self.cols:
            cells += [(row, col)] * (self.grid[row][col] is None)
        return cells

    def alternatives(self, number: int) -> range:
        return range(max(self.rows, self.cols) // 2 + 1)

    def with_clue(self, source: Any, value: Any) -> Self:
        arrow = str(self.grid[source[0]][source[1]])[-1]
        return self.with_square(source, "?" if value is None else f"{value}{arrow}")

    def name_of(self, cell: Cell) -> str:
        """Without its arrow's letter, as "the 1s" would read as a plural."""
        return clue_at(str(self.grid[cell[0]][cell[1]])[:-1], cell)

    def stated(self, places: Sequence[Place], value: int) -> str:
        cells = [place for place in places if not (place[0] % 1 or place[1] % 1)]
        edges = [place for place in places if place not in cells]
        shades = kc.Phrase(str(parts.ShadingPuzzle.words[value]), places=cells, count=len(cells))
        lines = super().stated(edges, value)
        if cells and edges:
            return kc.Phrase("{first}, and {second}", first=shades, second=lines)
        return shades if cells else lines

    def drawn(self, place: Place, value: int) -> list[Shape]:
        is_edge = place[0] % 1 or place[1] % 1
        return list(super().drawn(place, value)) if is_edge else [marks.shade(place, FAINT)]

    def written(self, held: Entries) -> dict[Place, str]:
        return super().written(held) | {cell: "x" for cell in self.open_cells() if held.get(cell)}

    def layout(self) -> kc.Layout:
        shapes: list[Shape] = []
        for cell, clue in self.squares().items():
            is_silent = clue == "?"
            shapes += (
                [marks.label(cell, clue)]
                if is_silent
                else marks.arrow(cell, STEPS[clue[-1]], int(clue[:-1]))
            )
        pale = [marks.shade(cell, "#eef0f3") for cell in self.squares()]
        return replace(super().layout(), marks=shapes, underlay=pale)


@lru_cache(maxsize=4)
def with_edges(cells: Sequence[Cell]) -> Sequence[Place]:
    return (*cells, *(parts.between(*pair) for pair in CellGrid(dict.fromkeys(cells)).pairs()))
