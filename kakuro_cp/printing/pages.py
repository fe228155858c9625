"""The pages of a book or a booklet, from the options that a PDF and an SVG share."""

import re
from collections.abc import Sequence

from kakuro_cp.drawing.captions import Ruler, estimated_width
from kakuro_cp.drawing.shapes import Drawing
from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.language.catalogue import checked_language
from kakuro_cp.meter import Cancel
from kakuro_cp.printing.book import book_pages
from kakuro_cp.printing.booklet import booklet_pages
from kakuro_cp.printing.cards import Press, Size, numbered
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.shared.progress import with_progress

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


def pages(
    puzzles: Sequence[Puzzle],
    per_page: int | None = None,
    paper: str = "a4",
    title: str = "",
    answers: bool = False,
    book: bool = False,
    author: str = "",
    language: str = "en",
    progress: bool = False,
    time_limit: float | None = None,
    ruler: Ruler = estimated_width,
    cancel: Cancel | None = None,
) -> list[Drawing]:
    press = Press(paper_size(paper), " ".join(title.split()), checked_language(language), ruler)
    entries = numbered(with_progress(puzzles, progress, len(puzzles)), time_limit, cancel)
    if not puzzles:
        raise PuzzleError("there is no puzzle to print")
    if book:
        return book_pages(entries, press, author, per_page)
    if author:
        raise PuzzleError("only a book has a title page for the author")
    return booklet_pages(entries, press, 1 if per_page is None else per_page, answers)
