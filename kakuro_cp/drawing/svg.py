"""Shapes as SVG."""

import re
from html import escape

from kakuro_cp.drawing.shapes import PAPER, Drawing, Shape, Text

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
        return (
            f'<text x="{_number(shape.x)}" y="{_number(shape.baseline)}" '
            f'font-size="{_number(shape.size)}" fill="{shape.colour}"{style}>'
            f"{_plain(shape.text)}</text>"
        )
    points = " ".join(f"{_number(x)},{_number(y)}" for x, y in shape.points)
    stroke = f' stroke="{shape.stroke}" stroke-width="{shape.width:g}"' if shape.stroke else ""
    return f'<polygon points="{points}" fill="{shape.fill or "none"}"{stroke}/>'


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def _plain(text: str) -> str:
    return escape(_NOT_XML.sub(" ", text), quote=False)
