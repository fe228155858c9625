"""Bar views: the two views as bar charts, and the solid in isometric projection."""

from collections.abc import Iterator, Sequence
from math import sqrt

from kakuro_cp.drawing.shapes import (
    ALERT,
    FAINT,
    INK,
    Drawing,
    Point,
    Polygon,
    Shape,
    Text,
    box,
    line,
    moved,
)
from kakuro_cp.puzzles.base import Grid

_TOP, _FRONT, _SIDE, _FLOOR = "#e9f1fb", "#7fb0e8", "#f2b866", "#f1f2f5"
_CUBE, _WIDEST, _TALLEST, _GAP = 26.0, 300, 220, 28
_SMALLEST_DETAIL = 12


def draw_solid(
    front: Sequence[int], side: Sequence[int], faults: Sequence[tuple[str, int]], solid: Grid | None
) -> Drawing:
    """Large puzzles are scaled to fit, heights apart from widths."""
    step = min(_CUBE, _WIDEST / max(len(front), len(side)))
    rise = min(_CUBE, _TALLEST / max(1, *front, *side))
    panels = [
        (f"{name} view", _view(view, {i for n, i in faults if n == name}, colour, step, rise))
        for name, view, colour in (("front", front, _FRONT), ("side", side, _SIDE))
    ]
    if solid is not None:
        panels.append((f"volume {sum(map(sum, solid)):,}", _isometric(solid, step, rise)))
    height = max(panel.height for _, panel in panels) + _GAP
    shapes: list[Shape] = []
    left = _GAP / 2
    for caption, panel in panels:
        width = max(panel.width, 7 * len(caption))
        shapes += moved(panel.shapes, left + (width - panel.width) / 2, height - panel.height)
        shapes.append(Text(left + width / 2, height + 16, caption, 13))
        left += width + _GAP
    return Drawing(left - _GAP / 2, height + 32, shapes)


def _view(view: Sequence[int], faults: set[int], colour: str, step: float, rise: float) -> Drawing:
    base, detailed = max(view) * rise, step >= _SMALLEST_DETAIL
    shapes: list[Shape] = []
    for index, height in enumerate(view):
        x, top = index * step, base - height * rise
        fill = ALERT if index in faults else colour
        shapes.append(box(x, top, step, base - top, fill, INK if detailed else None, 0.8))
        if detailed:
            size = min(12, 1.6 * step / len(str(height)))
            shapes.append(Text(x + step / 2, top - 9, str(height), size))
            for level in _levels(height, rise):
                shapes.append(
                    line((x, top + level * rise), (x + step, top + level * rise), INK, 0.3)
                )
    shapes.append(line((0, base), (len(view) * step, base)))
    return Drawing(len(view) * step, base, shapes)


def _levels(height: int, rise: float) -> range:
    """Where one cube meets the next, if cubes are large enough to show."""
    return range(1, height if rise >= _SMALLEST_DETAIL / 2 else 0)


def _isometric(solid: Grid, step: float, rise: float) -> Drawing:
    """The blue faces are those seen from the front, and the amber ones from the side."""
    rows, cols = len(solid), len(solid[0])
    across, detailed = step * sqrt(3) / 2, step >= _SMALLEST_DETAIL
    # The first column is nearest, so that both views read from left to right.
    columns = [(r, c, h) for r, row in enumerate(solid) for c, h in enumerate(row[::-1]) if h]
    above = max([0, *(height * rise - (r + c) * step / 2 for r, c, height in columns)])

    def at(row: float, col: float, height: float = 0) -> Point:
        return (cols + row - col) * across, above + (row + col) * step / 2 - height * rise

    def column(row: int, col: int, height: int) -> Iterator[Shape]:
        corners = (row, col + 1), (row + 1, col + 1), (row + 1, col), (row, col)
        edge = INK if detailed else None
        for a, b, colour in ((corners[0], corners[1], _FRONT), (corners[1], corners[2], _SIDE)):
            yield Polygon([at(*a), at(*b), at(*b, height), at(*a, height)], colour, edge, 0.8)
            for level in _levels(height if detailed else 0, rise):
                yield line(at(*a, level), at(*b, level), INK, 0.3)
        yield Polygon([at(*corner, height) for corner in corners], _TOP, edge, 0.8)

    floor = [at(0, 0), at(rows, 0), at(rows, cols), at(0, cols)]
    shapes: list[Shape] = [Polygon(floor, _FLOOR, FAINT)]
    if detailed:
        shapes += [line(at(row, 0), at(row, cols), FAINT, 0.5) for row in range(1, rows)]
        shapes += [line(at(0, col), at(rows, col), FAINT, 0.5) for col in range(1, cols)]
    for row, col, height in sorted(columns, key=lambda column: column[0] + column[1]):
        shapes += column(row, col, height)
    return Drawing((rows + cols) * across, above + (rows + cols) * step / 2, shapes)
