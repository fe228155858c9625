"""The figures that setters draw on a grid. They take (row, col) cells, and lengths are in cells."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from kakuro_cp.drawing.shapes import (
    FAINT,
    INK,
    PAPER,
    Circle,
    Point,
    Polygon,
    Polyline,
    Shape,
    Text,
    box,
)
from kakuro_cp.shared.words import Cell

# Pale enough to write on.
GREY, STEEL, BLUE, GREEN = "#c6cad2", "#aab0bb", "#7fb2e8", "#74cf86"
PURPLE, LILAC, PALE = "#b565d8", "#f0dcf9", "#e6e8ec"
ORANGE, TEAL, MAUVE, SKY = "#f2a65e", "#6fcfc3", "#c3a9e6", "#9fd3f0"
TINTS = ("#d9e2ee", "#f1e2c8", "#d5ead6", "#f0d9e2")

RING = 0.4
"""The radius of a circle around a digit."""

_STROKE, _SMALL = 0.045, 0.26


def centre(*cells: Cell) -> Point:
    """Of one cell, of the side between two, or of the corner between four."""
    rows, cols = zip(*cells)
    return (min(cols) + max(cols) + 1) / 2, (min(rows) + max(rows) + 1) / 2


def outlines(cells: Iterable[Cell], inset: float) -> Iterator[list[Point]]:
    """The corners of each loop around the cells, clockwise. The first ends at their top left."""
    inside, seen = set(cells), set()
    for start in sorted(inside):
        # A side is its cell and the way out. Every loop has one that faces up.
        (row, col), down, right = start, -1, 0
        if (row - 1, col) in inside:
            continue
        corners = []
        while (row, col, down, right) not in seen:
            seen.add((row, col, down, right))
            dy, dx = right, -down
            x, y = col + 0.5 + (0.5 - inset) * right, row + 0.5 + (0.5 - inset) * down
            if (row + dy, col + dx) not in inside:
                corners.append((x + (0.5 - inset) * dx, y + (0.5 - inset) * dy))
                down, right = dy, dx
            elif (row + dy + down, col + dx + right) in inside:
                corners.append((x + (0.5 + inset) * dx, y + (0.5 + inset) * dy))
                row, col, down, right = row + dy + down, col + dx + right, -dy, -dx
            else:
                row, col = row + dy, col + dx
        if corners:
            yield corners


def cage(cells: Sequence[Cell], total: str = "", indent: float = 0) -> Iterator[Shape]:
    """The dashes leave a gap for the total, which `indent` moves to the right."""
    (row, col), inset = min(cells), 0.09
    for index, corners in enumerate(outlines(cells, inset)):
        points = [corners[-1], *corners]
        if total and not index:
            after = min(col + indent + 0.12 + 0.56 * _SMALL * len(total), corners[0][0])
            points = [(after, row + inset), *corners[:-1], (col + inset, row + 0.34)]
        yield Polyline(points, INK, 0.02, 0.07)
    if total:
        yield Text(col + indent + 0.06, row + 0.17, total, _SMALL, anchor="start")


def shading(cells: Iterable[Cell], colour: str) -> list[Shape]:
    return [box(col, row, 1, 1, colour) for row, col in cells]


def fence(cells: Iterable[Cell], colour: str, inset: float = 0.06) -> list[Shape]:
    return [Polygon(corners, None, colour, _STROKE) for corners in outlines(cells, inset)]


def path(cells: Sequence[Cell], colour: str, width: float, dash: float = 0) -> Shape:
    points = [centre(cell) for cell in cells]
    return Polyline(points if points[1:] else points * 2, colour, width, dash)


def wave(cells: Sequence[Cell], colour: str) -> Shape:
    points = [centre(cells[0])]
    for start, end in pairwise(map(centre, cells)):
        heading, length = _heading(start, end), math.dist(start, end)
        for part in range(1, 25):
            on_line = _step(start, heading, length * part / 24)
            swing = 0.07 * math.sin(part * math.pi / 6)
            points.append(_step(on_line, heading + math.pi / 2, swing))
    return Polyline(points if points[1:] else points * 2, colour, 0.08)


def beaded(cells: Sequence[Cell], colour: str, corners: int) -> Iterator[Shape]:
    """A line with an upright polygon between each two cells, where it hides no digit."""
    yield path(cells, colour, 0.08)
    for pair in pairwise(cells):
        headings = (math.pi * (2 * corner / corners - 0.5) for corner in range(corners))
        yield Polygon([_step(centre(*pair), heading, 0.23) for heading in headings], colour)


def toothed(cells: Sequence[Cell], colour: str) -> Iterator[Shape]:
    yield path(cells, colour, 0.08)
    for start, end in pairwise(map(centre, cells)):
        heading = _heading(start, end)
        for share in 0.32, 0.68:
            root = _step(start, heading, share * math.dist(start, end))
            tips = [_step(root, heading + math.pi / 2, reach) for reach in (-0.13, 0.13)]
            yield Polyline(tips, colour, 0.06)


def hollow_thermometer(cells: Sequence[Cell], colour: str) -> Iterator[Shape]:
    for fill, rim in (colour, 0.05), (PAPER, 0):
        yield path(cells, fill, 0.2 + 2 * rim)
        yield Circle(*centre(cells[0]), 0.33 + rim, fill)


def disc(cell: Cell, colour: str = GREY) -> Shape:
    return Circle(*centre(cell), 0.37, colour)


def square(cell: Cell, colour: str = GREY) -> Shape:
    return box(cell[1] + 0.16, cell[0] + 0.16, 0.68, 0.68, colour, colour, 0.02)


def ring(cells: Sequence[Cell], colour: str = FAINT) -> list[Shape]:
    """A circle around one cell, or a pill around several."""
    start, end = centre(min(cells)), centre(max(cells))
    if start == end:
        return [Circle(*start, RING, None, colour, _STROKE)]
    if math.dist(start, end) != len(cells) - 1:
        return fence(cells, colour, 0.5 - RING)
    heading = _heading(start, end)
    points = [
        _step(point, heading + math.pi * (half + twelfth / 12), RING)
        for point, half in ((end, -0.5), (start, 0.5))
        for twelfth in range(13)
    ]
    return [Polygon(points, None, colour, _STROKE)]


def thread(cells: Sequence[Cell], colour: str, short_by: float) -> Polyline:
    """A thin line that starts on the first cell's ring, and stops short of the last's centre."""
    points = [centre(cell) for cell in cells]
    first = _step(points[0], _heading(points[0], points[1]), RING)
    last = _step(points[-1], _heading(points[-1], points[-2]), short_by)
    return Polyline([first, *points[1:-1], last], colour, _STROKE)


def arrow(cells: Sequence[Cell]) -> Iterator[Shape]:
    yield (shaft := thread(cells, FAINT, 0))
    yield arrowhead(shaft.points[-1], _heading(*shaft.points[-2:]), 0.24)


def arrowhead(tip: Point, heading: float, length: float, colour: str = FAINT) -> Shape:
    left, right = (_step(tip, heading + turn, -length) for turn in (0.7, -0.7))
    return Polyline([left, tip, right], colour, _STROKE)


def double_arrow(cell: Cell, is_across: bool) -> Iterator[Shape]:
    """Along the bottom of the cell, or else down its right side."""
    (x, y), ends = centre(cell), (-0.22, 0.22)
    tips = [(x + end, y + 0.37) if is_across else (x + 0.37, y + end) for end in ends]
    yield Polyline(tips, FAINT, _STROKE)
    for tail, tip in tips, tips[::-1]:
        yield arrowhead(tip, _heading(tail, tip), 0.11)


def tower(cell: Cell) -> Shape:
    return box(cell[1] + 0.2, cell[0] + 0.12, 0.6, 0.76, None, FAINT, _STROKE)


def chevrons(cell: Cell, neighbours: Iterable[Cell], outward: bool) -> Iterator[Shape]:
    for neighbour in neighbours:
        heading = _heading(centre(cell), centre(neighbour))
        tip = _step(centre(cell), heading, 0.44 if outward else 0.32)
        yield arrowhead(tip, heading if outward else heading + math.pi, 0.15)


def dot(cells: Sequence[Cell], is_black: bool, number: str = "") -> Iterator[Shape]:
    fill, colour = (INK, PAPER) if is_black else (PAPER, INK)
    yield Circle(*centre(*cells), 0.17 if number else 0.115, fill, INK, 0.025)
    if number:
        yield Text(*centre(*cells), number, _SMALL, colour, bold=True)


def letter(cells: Sequence[Cell], text: str) -> Iterator[Shape]:
    yield Circle(*centre(*cells), 0.15, PAPER)
    yield Text(*centre(*cells), text, 0.32, bold=True)


def quadruple(cells: Sequence[Cell], digits: Sequence[int]) -> Iterator[Shape]:
    (x, y), words = centre(*cells), list(map(str, digits))
    half = (len(words) + 1) // 2
    lines = [" ".join(part) for part in ((words[:half], words[half:]) if words[2:] else [words])]
    size = min(0.23, 0.85 / max(1, *map(len, lines)))
    yield Circle(x, y, 0.28, PAPER, FAINT, 0.03)
    for index, text in enumerate(lines):
        yield Text(x, y + 0.21 * (index - (len(lines) - 1) / 2), text, size)


def corner_note(cell: Cell, text: str) -> Shape:
    """In the top right, as the top left is a cage's."""
    size = min(0.22, 1.5 / max(1, len(text)))
    return Text(cell[1] + 0.9, cell[0] + 0.19, text, size, anchor="end")


def outside_clue(cell: Cell, text: str, step: Cell | None = None) -> Iterator[Shape]:
    """With a `step` down and right, an arrow points that way."""
    yield Text(*centre(cell), text, 0.4 if step else 0.46)
    if step:
        heading = math.atan2(*step)
        tail, tip = (_step(centre(cell), heading, reach) for reach in (0.33, 0.62))
        yield Polyline([tail, tip], INK, _STROKE)
        yield arrowhead(tip, heading, 0.14, INK)


def _heading(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def _step(start: Point, heading: float, length: float) -> Point:
    return start[0] + length * math.cos(heading), start[1] + length * math.sin(heading)
