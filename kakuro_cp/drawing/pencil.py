"""The picture of a layout with shades, lines and other pencil marks in its places."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import replace

from kakuro_cp.drawing.grid import draw_grid, is_shading
from kakuro_cp.drawing.highlights import Highlights
from kakuro_cp.drawing.layout import Layout
from kakuro_cp.drawing.shapes import ANSWER, Circle, Drawing, Polygon, Polyline, Shape, Text
from kakuro_cp.shared.words import Place

_SHRUNK = 0.66


def _empty_sign(x: float, y: float, is_written: bool) -> list[Shape]:
    """As players have it: a cross on an edge, a ring around a number, and else a dot."""
    if x % 1 == 0 or y % 1 == 0:
        return [
            Polyline([(x - d, y - 0.07), (x + d, y + 0.07)], ANSWER, 0.03) for d in (-0.07, 0.07)
        ]
    return [Circle(x, y, 0.4, None, ANSWER, 0.03) if is_written else Circle(x, y, 0.06, ANSWER)]


def draw_entries(
    layout: Layout,
    entries: Mapping[Place, int],
    drawn: Callable[[Place, int], Iterable[Shape]],
    in_doubt: Container[Place],
    highlights: Highlights | None = None,
) -> Drawing:
    """A place `in_doubt` could be taken for an open one, so it gets a sign if it is empty."""
    colours = highlights.colours if highlights else {}
    underlay, marks = list(layout.underlay), []
    written = {(shape.x, shape.y) for shape in layout.marks if isinstance(shape, Text)}
    for place, value in entries.items():
        x, y = place[1] + 0.5, place[0] + 0.5
        empty = _empty_sign(x, y, (x, y) in written) if place in in_doubt else []
        for shape in drawn(place, value) if value else empty:
            if not (isinstance(shape, Polygon) and is_shading(shape)):
                marks.append(shape)
            elif place not in colours:
                underlay.append(shape)
            else:  # The highlight shows around it.
                inner = [(x + (a - x) * _SHRUNK, y + (b - y) * _SHRUNK) for a, b in shape.points]
                underlay.append(Polygon(inner, shape.fill, shape.fill, 0.01))
    marked = replace(layout, underlay=underlay, marks=[*marks, *layout.marks])
    is_numbered = highlights is not None and highlights.candidates is not None
    return draw_grid(marked, highlights=Highlights(colours, candidates={} if is_numbered else None))
