"""The flea: its possible starts, dying out try by try."""

from collections import Counter

from kakuro_cp.drawing.shapes import ALERT, FAINT, INK, PAPER, Drawing, Shape, Text, box, line

_FREE = "#7fb0e8"
_LEFT, _TOP, _HEIGHT, _COLUMN = 84, 46, 256, 28


def draw_flea(
    modulus: int, tries: tuple[int, ...], caught: Counter[int | None], escape: list[int]
) -> Drawing:
    """A stripe for each start, which runs from left to right until a try catches it.

    `caught` counts the starts that each try catches, by its index. `escape` is where a flea that
    is never caught lands, if there is one.
    """
    starts = modulus**2
    stripe, base = _HEIGHT / starts, _TOP + _HEIGHT
    right = _LEFT + _COLUMN * (len(tries) + 1)
    shapes: list[Shape] = []
    free = starts
    for index, mark in enumerate(("", *tries), -1):
        x, lost = _LEFT + _COLUMN * (index + 1), caught[index]
        free -= lost
        shapes += [
            box(x, base - free * stripe, _COLUMN, free * stripe, _FREE),
            box(x, base - (free + lost) * stripe, _COLUMN, lost * stripe, ALERT),
            line((x, _TOP), (x, base), PAPER),
        ]
        for y, text in enumerate((index + 1 or "", mark, free)):
            size = min(12, 44 / max(1, len(str(text))))
            shapes.append(Text(x + _COLUMN / 2, base + 14 + 18 * y, str(text), size, bold=y == 1))
    if stripe >= 2.5:
        heights = (_TOP + stripe * start for start in range(1, starts))
        shapes += [line((_LEFT, y), (right, y), PAPER, 0.7) for y in heights]
    shapes.append(line((_LEFT, base), (right, base)))
    for y, label in enumerate(("try", "mark tried", "still free")):
        shapes.append(Text(_LEFT - 8, base + 14 + 18 * y, label, 12, FAINT, anchor="end"))
    if escape:
        shapes.append(Text(_LEFT - 8, base + 68, "one escapes", 12, ALERT, anchor="end"))
        for column, landing in enumerate(escape, 1):
            shapes.append(
                Text(_LEFT + _COLUMN * (column + 0.5), base + 68, str(landing), 12, ALERT)
            )
    heading = f"The {starts:,} starts of a flea on {modulus} marks"
    shapes.append(Text(12, 16, heading, 14, INK, True, "start"))
    for x, colour, label in ((12, _FREE, "free"), (72, ALERT, "caught by this try")):
        shapes += [box(x, 29, 10, 10, colour), Text(x + 14, 34, label, 11, anchor="start")]
    return Drawing(max(right + 12, 310), base + 64 + 18 * bool(escape), shapes)
