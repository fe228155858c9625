"""Shapes as SVG."""

import re
from html import escape

from kakuro_cp.drawing.shapes import PAPER, Circle, Drawing, Polyline, Shape, Text

_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def svg(drawing: Drawing, title: str) -> str:
    width, height = _number(drawing.width), _number(drawing.height)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" stroke-linejoin="round" '
        'font-family="Helvetica, Arial, sans-serif" text-anchor="middle">',
        f"<title>{_plain(title)}</title>",
        f'<rect width="{width}" height="{height}" fill="{PAPER}"/>',
        *map(_element, drawing.shapes),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _element(shape: Shape) -> str:
    if isinstance(shape, Text):
        style = ' font-weight="bold"' * shape.bold
        style += f' text-anchor="{shape.anchor}"' * (shape.anchor != "middle")
        if shape.is_turned:
            style += f' transform="rotate(-90 {_number(shape.x)} {_number(shape.y)})"'
        return (
            f'<text x="{_number(shape.x)}" y="{_number(shape.baseline)}" '
            f'font-size="{_number(shape.size)}" fill="{escape(shape.colour)}"{style}>'
            f"{_plain(shape.text)}</text>"
        )
    fill = None if isinstance(shape, Polyline) else shape.fill
    paint = f'fill="{escape(fill or "none")}"'
    if shape.stroke:
        paint += f' stroke="{escape(shape.stroke)}" stroke-width="{shape.width:g}"'
    if isinstance(shape, Circle):
        x, y, radius = map(_number, (shape.x, shape.y, shape.radius))
        return f'<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>'
    points = " ".join(f"{_number(x)},{_number(y)}" for x, y in shape.points)
    if isinstance(shape, Polyline):
        dashes = f' stroke-dasharray="{shape.dash:g}"' * bool(shape.dash)
        return f'<polyline points="{points}" {paint} stroke-linecap="round"{dashes}/>'
    return f'<polygon points="{points}" {paint}/>'


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def _plain(text: str) -> str:
    return escape(_NOT_XML.sub(" ", text), quote=False)
