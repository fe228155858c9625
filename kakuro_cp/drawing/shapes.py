"""A picture as plain shapes, which the SVG and the PDF writers both draw. y grows downwards."""

from collections.abc import Iterable, Sequence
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


class Polyline(NamedTuple):
    """An open line with round ends. `dash` is the length of its dashes and gaps, if it has any."""

    points: Sequence[Point]
    stroke: str = INK
    width: float = 1
    dash: float = 0


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str | None = None
    stroke: str | None = None
    width: float = 1


class Text(NamedTuple):
    """`y` is the height of the middle of a digit. Text that `is_turned` reads upwards."""

    x: float
    y: float
    text: str
    size: float
    colour: str = INK
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "middle"
    is_turned: bool = False

    @property
    def baseline(self) -> float:
        return self.y + 0.36 * self.size


Shape = Polygon | Polyline | Circle | Text


class Drawing(NamedTuple):
    """`rules` are sentences to print below it."""

    width: float
    height: float
    shapes: Sequence[Shape]
    rules: Sequence[str] = ()


def box(
    x: float,
    y: float,
    width: float,
    height: float,
    fill: str | None = None,
    stroke: str | None = None,
    line: float = 1,
) -> Polygon:
    """A rectangle from its top left corner. `line` is the width of its outline.

    >>> box(0, 0, 2, 1).points
    ((0, 0), (2, 0), (2, 1), (0, 1))
    """
    corners = (x, y), (x + width, y), (x + width, y + height), (x, y + height)
    return Polygon(corners, fill, stroke, line)


def line(start: Point, end: Point, stroke: str = INK, width: float = 1) -> Polygon:
    return Polygon((start, end), None, stroke, width)


def moved(shapes: Sequence[Shape], dx: float, dy: float) -> list[Shape]:
    return [
        shape._replace(x=shape.x + dx, y=shape.y + dy)
        if isinstance(shape, Text | Circle)
        else shape._replace(points=[(x + dx, y + dy) for x, y in shape.points])
        for shape in shapes
    ]


def scaled(drawing: Drawing, factor: float) -> Drawing:
    shapes = [_scaled(shape, factor) for shape in drawing.shapes]
    return Drawing(drawing.width * factor, drawing.height * factor, shapes, drawing.rules)


def _scaled(shape: Shape, k: float) -> Shape:
    if isinstance(shape, Text):
        return shape._replace(x=shape.x * k, y=shape.y * k, size=shape.size * k)
    if isinstance(shape, Circle):
        x, y, radius, fill, stroke, width = shape
        return Circle(x * k, y * k, radius * k, fill, stroke, width * k)
    points = [(x * k, y * k) for x, y in shape.points]
    if isinstance(shape, Polyline):
        return Polyline(points, shape.stroke, shape.width * k, shape.dash * k)
    return Polygon(points, shape.fill, shape.stroke, shape.width * k)


def turned(drawing: Drawing) -> Drawing:
    """A quarter turn to the left."""
    width, shapes = drawing.width, list(drawing.shapes)
    for index, shape in enumerate(shapes):
        if isinstance(shape, Text):
            shapes[index] = shape._replace(x=shape.y, y=width - shape.x, is_turned=True)
        elif isinstance(shape, Circle):
            shapes[index] = shape._replace(x=shape.y, y=width - shape.x)
        else:
            shapes[index] = shape._replace(points=[(y, width - x) for x, y in shape.points])
    return Drawing(drawing.height, width, shapes, drawing.rules)


def piled(drawings: Iterable[Drawing]) -> Drawing:
    """One below the other."""
    shapes: list[Shape] = []
    width = top = 0.0
    for drawing in drawings:
        shapes += moved(drawing.shapes, 0, top)
        width, top = max(width, drawing.width), top + drawing.height
    return Drawing(width, top, shapes)


def stacked(drawings: Sequence[Drawing]) -> Drawing:
    """One below the other, with a line between them."""
    width = max(drawing.width for drawing in drawings)
    divider = Drawing(width, 0, [line((0, 0), (width, 0), FAINT)])
    return piled([part for drawing in drawings for part in (divider, drawing)][1:])
