"""A layout as the page shows it: one picture under the cells, and one over them."""

from dataclasses import replace
from typing import Any

from kakuro_cp.drawing import shapes
from kakuro_cp.drawing.grid import CELL, border, draw_grid
from kakuro_cp.drawing.layout import Layout
from kakuro_cp.drawing.shapes import Drawing, Shape, moved, scaled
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


def board_of(layout: Layout) -> dict[str, Any]:
    margin = border(layout)
    over = draw_grid(replace(layout, underlay=()))
    underlay = scaled(Drawing(0, 0, moved(layout.underlay, margin, margin)), CELL).shapes
    return {
        "rows": layout.rows,
        "cols": layout.cols,
        "margin": margin,
        "inset": layout.inset,
        "symbols": list(layout.symbols),
        "rules": list(layout.rules),
        "extraRules": list(layout.extra_rules),
        "under": _picture(over._replace(shapes=underlay)),
        "over": _picture(over),
    }


def _picture(drawing: Drawing) -> str:
    return svg(Drawing(drawing.width, drawing.height, list(map(_themed, drawing.shapes))), "")


def _themed(shape: Shape) -> Shape:
    colours: dict[str, Any] = {
        name: _THEMED.get(colour, colour)
        for name, colour in shape._asdict().items()
        if name in ("fill", "stroke", "colour")
    }
    return shape._replace(**colours)
