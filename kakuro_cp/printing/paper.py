"""Sizes of paper, in points."""

import re

from kakuro_cp.errors import PuzzleError, quoted

Size = tuple[float, float]

_NAMED = {"a4": "210x297mm", "a5": "148x210mm", "letter": "8.5x11in"}
_POINTS_IN = {"in": 72.0, "mm": 72 / 25.4, "cm": 72 / 2.54}
_SHORTEST, _LONGEST = 3, 40  # Inches.

_NUMBER = r"(\d+(?:[.,]\d+)?)"
_SIZE = re.compile(rf"{_NUMBER}(in|mm|cm)?[x×]{_NUMBER}(in|mm|cm)?")


def paper_size(paper: str) -> Size:
    """The width and the height. Without a unit, they were given in inches.

    >>> paper_size("6x9")
    (432.0, 648.0)
    """
    typed = "".join(str(paper).lower().replace('"', "in").split())
    if not (found := _SIZE.fullmatch(_NAMED.get(typed, typed))):
        raise PuzzleError(
            f"unknown paper {quoted(paper)}; choose from {', '.join(_NAMED)}, "
            "or give a width and a height, such as 6x9 (in inches) or 148x210mm"
        )
    units = found[2] or found[4] or "in", found[4] or found[2] or "in"
    width, height = (
        round(float(number.replace(",", ".")) * _POINTS_IN[unit], 2)
        for number, unit in zip(found.group(1, 3), units)
    )
    if not all(72 * _SHORTEST <= side <= 72 * _LONGEST for side in (width, height)):
        advice = "" if found[2] or found[4] else "; if these are not inches, add mm or cm"
        raise PuzzleError(
            f"the sides of paper {quoted(paper)} must be {_SHORTEST} to {_LONGEST} inches{advice}"
        )
    return width, height
