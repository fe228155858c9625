"""Words that must fit a width, such as a picture's title above it and its rules below."""

from collections.abc import Callable, Sequence
from textwrap import wrap
from typing import Literal

from kakuro_cp.drawing.shapes import Drawing, Text, moved

Ruler = Callable[[str, float, bool], float]
"""The width of a text of some size, bold or not."""

_NARROWEST_LETTER = 0.4  # On average over a line, in ems.
_LEADING = 1.35
_RULES_SIZE, _NARROWEST_RULES = 12, 300


def estimated_width(text: str, size: float, bold: bool) -> float:
    """An SVG's font is not known, so this goes by an average letter."""
    return len(text) * size * (0.62 if bold else 0.52)


def wrapped(text: str, width: float, size: float, bold: bool, ruler: Ruler) -> list[str]:
    columns = max(1, min(len(text), int(width / size / _NARROWEST_LETTER)))
    while columns > 1 and any(ruler(line, size, bold) > width for line in wrap(text, columns)):
        columns -= 1
    return wrap(text, columns)


def shortened(text: str, width: float, size: float, bold: bool, ruler: Ruler) -> str:
    """One line, which ends in an ellipsis if it had to be cut."""
    text = " ".join(text.split())
    most = min(len(text), int(width / size / _NARROWEST_LETTER))
    if most == len(text) and ruler(text, size, bold) <= width:
        return text
    cuts = (text[:length].rstrip() + "…" for length in range(most - 1, 3, -1))
    return next((cut for cut in cuts if ruler(cut, size, bold) <= width), "")


def paragraph(
    sentences: Sequence[str],
    width: float,
    size: float,
    ruler: Ruler = estimated_width,
    anchor: Literal["start", "middle"] = "middle",
    bold: bool = False,
) -> Drawing:
    """Each sentence begins a line."""
    lines = [line for each in sentences for line in wrapped(each, width, size, bold, ruler)]
    x = width / 2 if anchor == "middle" else 0
    shapes = [
        Text(x, size * (0.9 + _LEADING * index), line, size, bold=bold, anchor=anchor)
        for index, line in enumerate(lines)
    ]
    return Drawing(width, size * (0.45 + _LEADING * len(lines)) if lines else 0, shapes)


def captioned(drawing: Drawing, title: str) -> Drawing:
    title = " ".join(title.split())
    widths = (estimated_width(f"{rule} ", _RULES_SIZE, False) for rule in drawing.rules)
    width = max(drawing.width, 10 * len(title), min(max(widths, default=0), _NARROWEST_RULES))
    above, rules = 28 * bool(title), paragraph(drawing.rules, width, _RULES_SIZE)
    shapes = moved(drawing.shapes, (width - drawing.width) / 2, above)
    if title:
        shapes.append(Text(width / 2, 13, title, 16, bold=True))
    shapes += moved(rules.shapes, 0, above + drawing.height)
    return Drawing(width, above + drawing.height + rules.height, shapes)
