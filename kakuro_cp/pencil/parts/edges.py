"""Kinds whose answer is on the edges: lines from cell to cell, or borders between cells.

An edge is the place halfway between two cells. A line there joins them, and a border parts them.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import ClassVar, NamedTuple

from kakuro_cp.drawing.layout import Layout
from kakuro_cp.drawing.shapes import Shape
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.model import Builder, CellGrid, Condition
from kakuro_cp.pencil.parts import checking, marks
from kakuro_cp.pencil.parts.kind import UNDECIDED, Cell, Entries, Grid, Kind, Place
from kakuro_cp.shared.words import stretches

ONE_LOOP = Phrase("The lines form one loop, which never touches or crosses itself.")
NO_ENDS = Phrase("Lines never end, branch or cross.")

_SIDES = Phrase("the top"), Phrase("the left"), Phrase("the right"), Phrase("the bottom")

MARGIN = ": "
"""Starts each line of a picture in text, as readers and mail programs drop leading spaces."""


class Loop(NamedTuple):
    """A model begun with one loop, and the conditions that it takes each edge and each point."""

    builder: Builder
    lines: Mapping[Place, Condition]
    visited: Mapping[Place, Condition]


def between(one: Cell, other: Cell) -> Place:
    """The edge between two cells that share a side.

    >>> from kakuro_cp.pencil.parts import between
    >>> between((0, 1), (0, 2))
    (0, 1.5)
    """
    (row, col), (other_row, other_col) = one, other
    return (row, (col + other_col) / 2) if row == other_row else ((row + other_row) / 2, col)


@lru_cache(maxsize=16)
def _edges(rows: int, cols: int, outer: bool) -> tuple[Place, ...]:
    across = [(r, c - 0.5) for r in range(rows) for c in range(1 - outer, cols + outer)]
    down = [(r - 0.5, c) for r in range(1 - outer, rows + outer) for c in range(cols)]
    return tuple(sorted(across + down))


@lru_cache(maxsize=4)
def _beside(rows: int, cols: int) -> Mapping[Cell, Sequence[tuple[Place, Place]]]:
    """For a checker: each cell's neighbours, with the edges towards them."""
    cells = product(range(rows), range(cols))
    return {cell: [*zip(checking.around(cell), checking.around(cell, 0.5))] for cell in cells}


@lru_cache(maxsize=4)  # Puzzles of one size share it.
def _loop(edges: Sequence[Place], ends: Callable[[Place], tuple[Place, Place]]) -> Loop:
    builder = Builder()
    lines = dict(zip(edges, builder.flags(edges)))
    by_ends = {ends(edge): line for edge, line in lines.items()}
    return Loop(builder, lines, builder.loop(by_ends, ONE_LOOP, local=NO_ENDS))


@dataclass(frozen=True, repr=False)
class EdgePuzzle(Kind):
    """Its places are the edges inside the grid, unless a kind says otherwise."""

    has_edges = True
    symbols: ClassVar[Sequence[str]] = ("line",)
    words: ClassVar[Sequence[str]] = (
        Phrase("{places} {count:has|have} no line"),
        Phrase("{places} {count:has|have} a line"),
    )

    @property
    def places(self) -> Sequence[Place]:
        return self.all_edges()

    def all_edges(self, outer: bool = False) -> Sequence[Place]:
        """With `outer`, also those around the grid."""
        return _edges(self.rows, self.cols, outer)

    def flags(self, builder: Builder) -> dict[Place, Condition]:
        """The model's first variables, as the conditions that each place is marked."""
        places = self.places
        return dict(zip(places, builder.flags(places)))

    def loop(self) -> Loop:
        """For a kind whose places are all edges, of which the marked ones form one loop."""
        shared = _loop(tuple(self.places), self.ends)
        return shared._replace(builder=shared.builder.copy())

    @staticmethod
    def edges_of(cell: Cell) -> list[Place]:
        """The edges above, left of, right of and below a cell."""
        row, col = cell
        return [(row - 0.5, col), (row, col - 0.5), (row, col + 0.5), (row + 0.5, col)]

    @staticmethod
    def cells_of(edge: Place) -> tuple[Cell, Cell]:
        """The two cells beside an edge."""
        row, col = edge
        if row % 1:
            return (int(row - 0.5), col), (int(row + 0.5), col)
        return (row, int(col - 0.5)), (row, int(col + 0.5))

    @staticmethod
    def corners_of(edge: Place) -> tuple[Place, Place]:
        """The two ends of a border on an edge."""
        row, col = edge
        return (
            ((row, col - 0.5), (row, col + 0.5))
            if row % 1
            else ((row - 0.5, col), (row + 0.5, col))
        )

    ends = cells_of
    """The points that a mark on an edge joins."""

    def named(self, places: Sequence[Place]) -> list[object]:
        return [Phrase("{one}–{other}", one=a, other=b) for a, b in map(self.ends, places)]

    def drawn(self, place: Place, value: int) -> Iterable[Shape]:
        return [marks.stroke(*self.ends(place))]

    def layout(self) -> Layout:
        return replace(super().layout(), ruling="faint")

    def written(self, held: Entries) -> dict[Place, str]:
        """What a picture in text has in cells and at corners."""
        return {cell: str(square) for cell, square in self.squares().items()}

    def show(self, solution: Grid | None = None) -> str:
        if solution is None:
            return super().show()
        held = self.entries(solution)
        canvas = [[" "] * (4 * self.cols + 2) for _ in range(2 * self.rows + 1)]
        for edge, value in held.items():
            if value and (edge[0] % 1 or edge[1] % 1):
                (top, left), (bottom, right) = map(self.spot, self.ends(edge))
                for row in range(top + 1, bottom):
                    canvas[row][left] = "|H"[value > 1]
                canvas[top][left + 1 : right] = "-="[value > 1] * (right - left - 1)
        undecided = {place: UNDECIDED for place in self.places if place not in held}
        for place, text in (self.written(held) | undecided).items():
            row, col = self.spot(place)
            start = col - (len(text) - 1) // 2
            canvas[row][start : start + len(text)] = text
        return "\n".join((MARGIN + "".join(row)).rstrip() for row in canvas)

    @staticmethod
    def spot(place: Place) -> tuple[int, int]:
        """Its line and column in a picture in text, after the margin."""
        return int(2 * place[0] + 1), int(4 * place[1] + 2)


@dataclass(frozen=True, repr=False)
class LinePuzzle(EdgePuzzle):
    """Lines run through the cells."""

    def written(self, held: Entries) -> dict[Place, str]:
        cells = [(row, col) for row in range(self.rows) for col in range(self.cols)]
        drawn = (edge for edge in self.all_edges() if held.get(edge))
        passed = {cell: "+" for edge in drawn for cell in self.ends(edge)}
        return dict.fromkeys(cells, ".") | passed | super().written(held)


@dataclass(frozen=True, repr=False)
class BorderPuzzle(EdgePuzzle):
    """Borders run along the sides of the cells."""

    symbols = ("border",)
    words: ClassVar[Sequence[str]] = (
        Phrase("{places} {count:has|have} no border"),
        Phrase("{places} {count:has|have} a border"),
    )

    ends = staticmethod(EdgePuzzle.corners_of)

    def named(self, places: Sequence[Place]) -> list[object]:
        """As the sides of few cells, and of those with a clue if there is a choice."""
        left, names, grid = list(places), [], self.grid
        for axis, step in enumerate([(0, 1), (1, 0)]):
            for line in stretches([edge for edge in left if edge[axis] % 1], step, 3):
                is_first = line[0][axis] < 0
                cells = Kind.named(self, [self.cells_of(edge)[is_first] for edge in line])
                side = _SIDES[axis if is_first else 3 - axis]
                names.append(Phrase("{sides} of {cell}", sides=side, cell=cells))
                left = [edge for edge in left if edge not in line]
        while left:
            met = Counter(cell for edge in left for cell in self.cells_of(edge))
            inside = [(r, c) for r, c in met if 0 <= r < self.rows and 0 <= c < self.cols]
            cell = max(inside, key=lambda cell: (met[cell], grid[cell[0]][cell[1]] is not None))
            own = {edge: side for edge, side in zip(self.edges_of(cell), _SIDES) if edge in left}
            names.append(Phrase("{sides} of {cell}", sides=[*own.values()], cell=cell))
            left = [edge for edge in left if edge not in own]
        return [*names]

    def sides(self, borders: dict[Place, Condition]) -> CellGrid[dict[Cell, Condition]]:
        """For a model: each cell's neighbours, with the conditions that a border parts them."""
        cells = product(range(self.rows), range(self.cols))
        sides: CellGrid[dict[Cell, Condition]] = CellGrid({cell: {} for cell in cells})
        for edge in self.all_edges():
            one, other = self.cells_of(edge)
            sides[one][other] = sides[other][one] = borders[edge]
        return sides

    def areas(self, held: Entries) -> list[list[Cell]]:
        """The cells of each area that the borders of a solution enclose."""
        beside = _beside(self.rows, self.cols)

        def open_to(cell: Cell) -> list[Cell]:
            return [other for other, edge in beside[cell] if not held.get(edge)]

        return checking.pieces(beside, open_to)

    @staticmethod
    def edges_around(area: list[Cell], held: Entries) -> tuple[list[Place], list[Place]]:
        """The places within an area, and those on its outline."""
        met = Counter(edge for cell in area for edge in checking.around(cell, 0.5) if edge in held)
        return [edge for edge in met if met[edge] == 2], [edge for edge in met if met[edge] == 1]

    def written(self, held: Entries) -> dict[Place, str]:
        corners = {corner: "+" for edge in self.all_edges(True) for corner in self.ends(edge)}
        rim = [edge for edge in self.all_edges(True) if edge not in held]
        frame = {edge: "---" if edge[0] % 1 else "|" for edge in rim}
        return corners | frame | super().written(held)
