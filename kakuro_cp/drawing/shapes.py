"""A picture as plain shapes, which the SVG and the PDF writers both draw. y grows downwards."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Point = tuple[float, float]

INK = "#1b1f27"
PAPER = "#ffffff"
FAINT = "#8a919e"
SHADE = "#d5d9e0"
DARK = "#6f7785"
ANSWER = "#1a5fb4"
ALERT = "#c01c28"


class Polygon(NamedTuple):
    """A closed outline; two points make a line."""

    points: Sequence[Point]
    fill: str | None = None
    stroke: str | None = None
    width: float = 1


class Text(NamedTuple):
    """`y` is the height of the middle of a digit."""

    x: float
    y: float
    text: str
    size: float
    colour: str = INK
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "middle"

    @property
    def baseline(self) -> float:
        return self.y + 0.36 * self.size


Shape = Polygon | Text


class Drawing(NamedTuple):
    width: float
    height: float
    shapes: Sequence[Shape]


def box(
    x: float,
    y: float,
    width: float,
    height: float,
    fill: str | None = None,
    stroke: str | None = None,
    line: float = 1,
) -> Polygon:
    corners = (x, y), (x + width, y), (x + width, y + height), (x, y + height)
    return Polygon(corners, fill, stroke, line)


def line(start: Point, end: Point, stroke: str = INK, width: float = 1) -> Polygon:
    return Polygon((start, end), None, stroke, width)


def moved(shapes: Sequence[Shape], dx: float, dy: float) -> list[Shape]:
    return [
        shape._replace(x=shape.x + dx, y=shape.y + dy)
        if isinstance(shape, Text)
        else shape._replace(points=[(x + dx, y + dy) for x, y in shape.points])
        for shape in shapes
    ]


def scaled(drawing: Drawing, factor: float) -> Drawing:
    shapes = [
        shape._replace(x=shape.x * factor, y=shape.y * factor, size=shape.size * factor)
        if isinstance(shape, Text)
        else shape._replace(
            points=[(x * factor, y * factor) for x, y in shape.points], width=shape.width * factor
        )
        for shape in drawing.shapes
    ]
    return Drawing(drawing.width * factor, drawing.height * factor, shapes)


def stacked(drawings: Sequence[Drawing]) -> Drawing:
    """One below the other, with a line between them."""
    width, top = max(drawing.width for drawing in drawings), 0.0
    shapes: list[Shape] = []
    for drawing in drawings:
        shapes += [line((0, top), (width, top), FAINT)] if top else []
        shapes += moved(drawing.shapes, 0, top)
        top += drawing.height
    return Drawing(width, top, shapes)
