"""The pages of a book or a booklet, from the options that a PDF and an SVG share."""

from collections.abc import Sequence

from kakuro_cp.drawing.captions import Ruler, estimated_width
from kakuro_cp.drawing.shapes import Drawing
from kakuro_cp.errors import PuzzleError
from kakuro_cp.language.catalogue import checked_language
from kakuro_cp.meter import Cancel
from kakuro_cp.printing.book import book_pages
from kakuro_cp.printing.booklet import booklet_pages
from kakuro_cp.printing.cards import Press, seconds_for_each
from kakuro_cp.printing.paper import paper_size
from kakuro_cp.puzzles.base import Puzzle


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
    seconds = seconds_for_each(time_limit)
    if not puzzles:
        raise PuzzleError("there is no puzzle to print")
    if book:
        return book_pages(puzzles, press, author, per_page, progress, seconds, cancel)
    if author:
        raise PuzzleError("only a book has a title page for the author")
    per_page = 1 if per_page is None else per_page
    return booklet_pages(puzzles, press, per_page, answers, progress, seconds, cancel)
