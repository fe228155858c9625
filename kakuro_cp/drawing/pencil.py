"""The picture of a layout with shades, lines and other pencil marks in its places."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from kakuro_cp.drawing.grid import draw_grid, is_shading
from kakuro_cp.drawing.highlights import Highlights
from kakuro_cp.drawing.layout import Layout
from kakuro_cp.drawing.shapes import ANSWER, Circle, Drawing, Polygon, Shape
from kakuro_cp.shared.words import Place

_SHRUNK = 0.66


def draw_entries(
    layout: Layout,
    entries: Mapping[Place, int],
    drawn: Callable[[Place, int], Iterable[Shape]],
    is_partial: bool,
    highlights: Highlights | None = None,
) -> Drawing:
    """In a partial solution, a dot tells a place that is known to be empty from an open one."""
    colours = highlights.colours if highlights else {}
    underlay, marks = list(layout.underlay), []
    for place, value in entries.items():
        x, y = place[1] + 0.5, place[0] + 0.5
        empty = [Circle(x, y, 0.06, ANSWER)] if is_partial else []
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
