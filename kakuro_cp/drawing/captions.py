"""The words around a picture: its title above, and its rules below."""

from collections.abc import Sequence
from textwrap import wrap

from kakuro_cp.drawing.shapes import Drawing, Text, moved

_LETTER = 0.52  # The average width of a letter in a sentence, in ems.
_LEADING = 1.35
_RULES_SIZE, _NARROWEST_RULES = 12, 300


def paragraph(sentences: Sequence[str], width: float, size: float) -> Drawing:
    """Centred lines of text. Each sentence begins a line."""
    lines = [line for each in sentences for line in wrap(each, int(width / size / _LETTER))]
    shapes = [
        Text(width / 2, size * (0.9 + _LEADING * index), line, size)
        for index, line in enumerate(lines)
    ]
    return Drawing(width, size * (0.45 + _LEADING * len(lines)) if lines else 0, shapes)


def captioned(drawing: Drawing, title: str) -> Drawing:
    title = " ".join(title.split())
    longest = max((_LETTER * _RULES_SIZE * (len(rule) + 1) for rule in drawing.rules), default=0)
    width = max(drawing.width, 10 * len(title), min(longest, _NARROWEST_RULES))
    above, rules = 28 * bool(title), paragraph(drawing.rules, width, _RULES_SIZE)
    shapes = moved(drawing.shapes, (width - drawing.width) / 2, above)
    if title:
        shapes.append(Text(width / 2, 13, title, 16, bold=True))
    shapes += moved(rules.shapes, 0, above + drawing.height)
    return Drawing(width, above + drawing.height + rules.height, shapes)
