"""The shapes that pencil puzzles share. Lengths are in cells."""

import math

from kakuro_cp.drawing.shapes import (
    ANSWER,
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
from kakuro_cp.shared.words import Place


def middle(place: Place) -> Point:
    return place[1] + 0.5, place[0] + 0.5


def label(
    place: Place, text: object, colour: str = INK, size: float = 0.575, bold: bool = True
) -> Shape:
    """A clue's text, made smaller if it is long."""
    return Text(*middle(place), str(text), min(size, 1.35 / len(str(text))), colour, bold)


def shade(cell: Place, colour: str) -> Shape:
    return box(cell[1], cell[0], 1, 1, colour)


def wall(cell: Place, number: int | None = None) -> list[Shape]:
    """A black cell. A highlight shows around it."""
    inner = box(cell[1] + 0.1, cell[0] + 0.1, 0.8, 0.8, INK, INK, 0.01)
    written = [] if number is None else [label(cell, number, PAPER)]
    return [shade(cell, INK), inner, *written]


def disc(cell: Place, fill: str = PAPER, radius: float = 0.36, stroke: str = INK) -> Shape:
    return Circle(*middle(cell), radius, fill, stroke, 0.045)


def star(cell: Place) -> Shape:
    x, y = middle(cell)
    tips = [(math.pi * n / 5, 0.16 if n % 2 else 0.4) for n in range(10)]
    points = [
        (x + reach * math.sin(turn), y + 0.03 - reach * math.cos(turn)) for turn, reach in tips
    ]
    return Polygon(points, ANSWER, ANSWER, 0.01)


def triangle(cell: Place, fill: str) -> Shape:
    row, col = cell
    points = [(col + 0.5, row + 0.2), (col + 0.84, row + 0.78), (col + 0.16, row + 0.78)]
    return Polygon(points, fill, fill, 0.02)


def stroke(start: Place, end: Place, width: float = 0.12, colour: str = ANSWER) -> Shape:
    return Polyline([middle(start), middle(end)], colour, width)


def arrow(cell: Place, step: tuple[int, int], number: int) -> list[Shape]:
    """A number, with an arrow above it or to its right."""
    (row, col), (down, right) = cell, step
    y, x = row - 0.3 * abs(right), col + 0.3 * abs(down)
    tail, tip = (y - 0.28 * down, x - 0.28 * right), (y + 0.28 * down, x + 0.28 * right)
    barbs = [
        (tip[0] - 0.15 * down + s * right, tip[1] - 0.15 * right + s * down) for s in (-0.1, 0.1)
    ]
    head = Polyline([middle(barbs[0]), middle(tip), middle(barbs[1])], INK, 0.045)
    written = label((row + 0.12 * abs(right), col - 0.12 * abs(down)), number, size=0.5)
    return [written, stroke(tail, tip, 0.045, INK), head]
