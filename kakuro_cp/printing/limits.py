"""What print-on-demand services ask of a book, and pages that meet it. Lengths are in points."""

import re
from collections.abc import Iterable
from functools import cache

from kakuro_cp.drawing.grid import CELL
from kakuro_cp.drawing.shapes import ANSWER, INK, PAPER, Drawing, Polyline, Shape, Text
from kakuro_cp.errors import PuzzleError, quoted

THINNEST_LINE, SMALLEST_TYPE, FEWEST_PAGES = 0.75, 7, 24

_PALEST = 0.9  # A paler tint is lost on paper.


def smallest_type(shapes: Iterable[Shape]) -> float:
    """That of a drawing without text is as large as a digit would be."""
    return min((shape.size for shape in shapes if isinstance(shape, Text)), default=CELL / 2)


def least_scale(drawing: Drawing) -> float:
    """That at which its type is just large enough, whatever the rounding."""
    return (SMALLEST_TYPE + 0.001) / smallest_type(drawing.shapes)


def without_small_type(shapes: Iterable[Shape]) -> list[Shape]:
    return [s for s in shapes if not isinstance(s, Text) or s.size >= SMALLEST_TYPE]


def for_print(page: Drawing) -> Drawing:
    """In black ink alone. All lines widen as much as the thinnest must, so borders stay thicker."""
    widths = (s.width for s in page.shapes if not isinstance(s, Text) and s.stroke)
    widening = max(0, THINNEST_LINE - min(widths, default=THINNEST_LINE))
    return page._replace(shapes=[_in_grey(shape, widening) for shape in page.shapes])


def _in_grey(shape: Shape, widening: float) -> Shape:
    if isinstance(shape, Text):
        return shape._replace(colour=_grey(shape.colour, darkening=0.6))
    width = max(THINNEST_LINE, shape.width + widening)
    if isinstance(shape, Polyline):
        return shape._replace(stroke=_grey(shape.stroke), width=width)
    fill, stroke = (colour and _grey(colour) for colour in (shape.fill, shape.stroke))
    return shape._replace(fill=fill, stroke=stroke, width=width)


@cache
def _grey(colour: str, darkening: float = 1) -> str:
    """A press prints grey as dots, which fray small letters unless the grey is dark."""
    if colour in (INK, ANSWER):
        return "#000000"
    red, green, blue = _channels(colour)
    if min(red, green, blue) == 1:
        return PAPER
    lightness = darkening * min(_PALEST, 0.299 * red + 0.587 * green + 0.114 * blue)
    return "#" + f"{round(255 * lightness):02x}" * 3


def _channels(colour: str) -> list[float]:
    """Red, green and blue, from 0 to 1."""
    if not re.fullmatch("#[0-9a-fA-F]{6}", colour):
        raise PuzzleError(f'a colour in a book must be written "#rrggbb", not {quoted(colour)}')
    return [byte / 255 for byte in bytes.fromhex(colour[1:])]
