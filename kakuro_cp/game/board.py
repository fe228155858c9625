"""A layout as the page shows it: one picture under the cells, and one over them."""

from collections.abc import Container
from dataclasses import replace
from math import ceil, sqrt
from typing import Any

from kakuro_cp.drawing import shapes
from kakuro_cp.drawing.candidates import has_clues_in_cells
from kakuro_cp.drawing.grid import CELL, border, draw_grid
from kakuro_cp.drawing.layout import Layout
from kakuro_cp.drawing.shapes import Circle, Drawing, Shape, Text, moved, scaled
from kakuro_cp.drawing.svg import svg

_THEMED = {
    shapes.INK: "var(--ink)",
    shapes.PAPER: "var(--paper)",
    shapes.FAINT: "var(--faint)",
    shapes.SHADE: "var(--shade)",
    shapes.DARK: "var(--dark)",
    shapes.ANSWER: "var(--accent)",
    shapes.ALERT: "var(--alert)",
}
# Rules speak of black and white dots, so these keep their colours on dark paper.
_DOTS = {shapes.INK: "var(--black)", shapes.PAPER: "var(--white)"}

# In pixels. A screen 360 wide has _PHONE_ROOM for the grid.
_PHONE_ROOM = 338
_LEAST_CELL, _PHONE_CELL, _CLUE, _PENCIL_MARK = 28, 38, 10.5, 9


def board_of(layout: Layout) -> dict[str, Any]:
    margin = border(layout)
    over = draw_grid(replace(layout, underlay=()))
    underlay = scaled(Drawing(0, 0, moved(layout.underlay, margin, margin)), CELL).shapes
    return {
        "rows": layout.rows,
        "cols": layout.cols,
        "margin": margin,
        "inset": layout.inset,
        "clued": has_clues_in_cells(layout),
        "legible": _legible_cell(layout),
        "symbols": list(layout.symbols),
        "under": _picture(over._replace(shapes=underlay)),
        "over": _picture(over),
    }


def _legible_cell(layout: Layout) -> int:
    """The side, in pixels, of the smallest cell whose clues and pencil marks can be read."""
    sizes = [mark.size for mark in layout.marks if isinstance(mark, Text) and mark.size > 0]
    for_clues = min(_PHONE_CELL, _CLUE / min(sizes, default=1))
    if layout.cols <= 9:  # Slightly smaller clues are better than scrolling such a grid.
        for_clues = min(for_clues, _PHONE_ROOM // (layout.cols + 2 * border(layout)))
    mark = _PENCIL_MARK + 3 * (max(map(len, layout.symbols), default=1) - 1)
    for_marks = mark * ceil(sqrt(len(layout.symbols))) / (1 - 2 * layout.inset)
    return ceil(max(_LEAST_CELL, for_clues, for_marks))


def _picture(drawing: Drawing) -> str:
    dots = {shape[:2] for shape in drawing.shapes if _is_dot(shape)}
    themed = [_themed(shape, dots) for shape in drawing.shapes]
    return svg(Drawing(drawing.width, drawing.height, themed), "")


def _is_dot(shape: Shape) -> bool:
    is_plain = isinstance(shape, Circle) and shape.fill in _DOTS
    return is_plain and shapes.INK in shape


def _themed(shape: Shape, dots: Container[object]) -> Shape:
    if isinstance(shape, Text) and shape[:2] in dots and shape.colour in _DOTS:
        return shape._replace(colour=_DOTS[shape.colour])
    colours: dict[str, Any] = {
        name: _THEMED.get(colour, colour)
        for name, colour in shape._asdict().items()
        if name in ("fill", "stroke", "colour")
    }
    if isinstance(shape, Circle) and shape.fill and _is_dot(shape):
        outline = shape.width if shape.stroke else 1
        return shape._replace(fill=_DOTS[shape.fill], stroke="var(--ink)", width=outline)
    return shape._replace(**colours)
