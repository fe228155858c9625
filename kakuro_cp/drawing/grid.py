"""The picture of any layout, with its digits."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from kakuro_cp.drawing.candidates import NUMBERS_ROOM, Spots, numbers
from kakuro_cp.drawing.highlights import Highlights
from kakuro_cp.drawing.layout import Layout
from kakuro_cp.drawing.shapes import (
    ALERT,
    ANSWER,
    FAINT,
    INK,
    Circle,
    Drawing,
    Polygon,
    Polyline,
    Shape,
    Text,
    box,
    line,
    moved,
    scaled,
)
from kakuro_cp.shared.words import Cell, Place

CELL = 40
"""The side of a cell in a drawing. Within this module, lengths are in cells."""

_HAIRLINE, _THIN, _THICK, _BORDER, _EDGE = 0.0175, 0.025, 0.06, 0.08, 0.05


def draw_grid(
    layout: Layout,
    givens: Mapping[Cell, int] | None = None,
    entries: Sequence[Sequence[int]] | None = None,
    highlights: Highlights | None = None,
) -> Drawing:
    """Without candidates, the grid's corner lies `border(layout)` cells from the top and left."""
    colours, notes, candidates, struck = highlights or Highlights()
    spots = Spots(layout)
    # A highlight replaces a cell's shading, but must not hide a line or a clue.
    shapes: list[Shape] = [shape for shape in layout.underlay if is_shading(shape)]
    shapes += [_patch(place, layout.inset, colour) for place, colour in colours.items()]
    shapes += [shape for shape in layout.underlay if not is_shading(shape)]
    shapes += [*_lines(layout), *_borders(layout.regions)]
    shapes += sorted(layout.marks, key=lambda mark: not isinstance(mark, Polyline))
    if not layout.inset and layout.ruling in ("lines", "faint"):
        shapes.append(box(0, 0, layout.cols, layout.rows, None, INK, _THICK))
    for row, col in layout.cells:
        given = givens.get((row, col), 0) if givens else 0
        digit = given or (entries[row][col] if entries else 0)
        written = list(_digits(layout, digit, bool(given), notes.get((row, col), ())))
        if candidates is not None and not written:
            written += spots.written(candidates.get((row, col), ()), struck.get((row, col), ()))
        shapes += moved(written, col + 0.5, row + 0.5)
    before = after = border(layout)
    side = CELL
    if candidates is not None:
        shapes += numbers(layout)
        before, side = before + NUMBERS_ROOM, max(CELL, spots.least_cell)
    top, left = (before + room for room in layout.headroom)
    size = left + layout.cols + after, top + layout.rows + after
    return scaled(Drawing(*size, moved(shapes, left, top), layout.extra_rules), side)


def border(layout: Layout) -> float:
    return layout.margin + _EDGE


def is_shading(shape: Shape) -> bool:
    return isinstance(shape, Polygon) and shape.fill is not None and shape.stroke is None


def _square(cell: Cell, inset: float, fill: str | None = None, stroke: str | None = None) -> Shape:
    side = 1 - 2 * inset
    return box(cell[1] + inset, cell[0] + inset, side, side, fill, stroke, _THIN)


def _patch(place: Place, inset: float, colour: str) -> Shape:
    """A cell's square, or the diamond around an edge."""
    if not (place[0] % 1 or place[1] % 1):
        return _square(place, inset, fill=colour)
    x, y = place[1] + 0.5, place[0] + 0.5
    return Polygon([(x - 0.5, y), (x, y - 0.5), (x + 0.5, y), (x, y + 0.5)], colour)


def _lines(layout: Layout) -> list[Shape]:
    rows, cols, width = layout.rows, layout.cols, _HAIRLINE if layout.regions else _THIN
    if layout.inset or layout.ruling == "cells":
        return [_square(cell, layout.inset, stroke=INK) for cell in layout.cells]
    if layout.ruling == "dots":
        return [Circle(x, y, 0.06, INK) for y in range(rows + 1) for x in range(cols + 1)]
    if layout.ruling == "none":
        return []
    colour = FAINT if layout.ruling == "faint" else INK
    return [
        *(line((0, row), (cols, row), colour, width) for row in range(1, rows)),
        *(line((col, 0), (col, rows), colour, width) for col in range(1, cols)),
    ]


def _borders(regions: Sequence[Sequence[Cell]]) -> Iterator[Shape]:
    for y, start, end in _horizontal_edges([set(region) for region in regions]):
        yield line((start, y), (end, y), INK, _BORDER)
    for x, start, end in _horizontal_edges([{(c, r) for r, c in region} for region in regions]):
        yield line((x, start), (x, end), INK, _BORDER)


def _horizontal_edges(regions: Sequence[set[Cell]]) -> Iterator[tuple[int, int, int]]:
    """Each unbroken stretch of border, as its height, its start and its end."""
    edges = defaultdict(set)
    for region in regions:
        for row, col in region:
            for y, beyond in ((row, row - 1), (row + 1, row + 1)):
                if (beyond, col) not in region:
                    edges[y].add(col)
    for y, cols in sorted(edges.items()):
        for _, stretch in groupby(enumerate(sorted(cols)), lambda pair: pair[1] - pair[0]):
            joined = [col for _, col in stretch]
            yield y, joined[0], joined[-1] + 1


def _digits(layout: Layout, digit: int, is_given: bool, notes: Sequence[int]) -> Iterator[Shape]:
    """What one cell holds, around its centre."""

    def symbol(digit: int) -> str:
        return layout.symbols[digit - 1] if 0 < digit <= len(layout.symbols) else str(digit)

    side, noted = 1 - 2 * layout.inset, list(map(symbol, notes))
    if digit:
        size = min(0.575, 0.7 * side, 1.2 * side / max(1, len(symbol(digit))))
        yield Text(0, 0, symbol(digit), size, INK if is_given else ANSWER, bold=is_given)
    if noted and digit:
        yield Text(0.45 * side, -0.325 * side, " ".join(noted), 0.275 * side, ALERT, True, "end")
    elif noted:
        per_line = 3 if len(noted) <= 9 else 5
        lines = [" ".join(noted[i : i + per_line]) for i in range(0, len(noted), per_line)]
        size = min(0.3, 1.65 * side / max(map(len, lines)), 0.9 * side / len(lines))
        for index, text in enumerate(lines):
            yield Text(0, size * (index - (len(lines) - 1) / 2), text, size, ALERT)
