"""A page as a press with black ink alone can print it. Lengths are in points."""

import re
from functools import cache

from kakuro_cp.drawing.shapes import ANSWER, INK, PAPER, Drawing, Polyline, Shape, Text
from kakuro_cp.errors import PuzzleError, quoted

_THINNEST_LINE = 0.35
_SMALLEST_TEXT = 4.5
_PALEST = 0.9  # A paler tint is lost on paper.


def for_print(page: Drawing) -> Drawing:
    """Text too small to read, such as a cage's total in a small answer, is left out."""
    kept = (s for s in page.shapes if not isinstance(s, Text) or s.size >= _SMALLEST_TEXT)
    return page._replace(shapes=list(map(_in_grey, kept)))


def _in_grey(shape: Shape) -> Shape:
    if isinstance(shape, Text):
        return shape._replace(colour=_grey(shape.colour, darkening=0.6))
    width = max(shape.width, _THINNEST_LINE)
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
