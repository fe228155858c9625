"""Shapes as a vector PDF, with ReportLab."""

import io
import os
import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from kakuro_cp.api import PuzzleLike, as_puzzles
from kakuro_cp.drawing.shapes import Circle, Polygon, Polyline, Text
from kakuro_cp.errors import PuzzleError, missing_extra
from kakuro_cp.meter import Cancel
from kakuro_cp.printing.fonts import Fonts, printable
from kakuro_cp.printing.pages import pages

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas

_SHARE_BEFORE = {"start": 0, "middle": 0.5, "end": 1}


def to_pdf(
    puzzles: PuzzleLike | Iterable[PuzzleLike],
    *,
    per_page: int | None = None,
    paper: str = "a4",
    title: str = "",
    answers: bool = False,
    font: str | os.PathLike[str] | None = None,
    progress: bool = False,
    time_limit: float | None = None,
    cancel: Cancel | None = None,
    book: bool = False,
    author: str = "",
    language: str = "en",
) -> bytes:
    """A booklet, or with `book` the whole interior of a book, as a PDF with its fonts embedded.

    A page has at most 1, 2, 4 or 6 puzzles `per_page`. `paper` is "a4", "a5", "letter" or a size
    such as "6x9" or "148x210mm". `font` is a TrueType file for all the text, and `language` is "en"
    or "fr". Each puzzle gets `time_limit` seconds, 60 unless given, to be solved and graded.

    >>> import kakuro_cp as kc
    >>> puzzles = kc.generate_many("sudoku", 4, difficulty="easy", seed=1)
    >>> kc.to_pdf(puzzles, book=True, paper="6x9", title="Four for the train")[:5]
    b'%PDF-'
    """
    try:
        from reportlab.pdfgen.canvas import Canvas
    except ImportError:
        raise missing_extra("ReportLab", "print", "a PDF") from None
    fonts = Fonts(None if font is None else os.fspath(font))
    title, author, puzzles = printable(title or ""), printable(author or ""), as_puzzles(puzzles)
    # Words that cannot be printed should fail before the work.
    fonts.face(title, bold=True)
    fonts.face(author)
    for number, puzzle in enumerate(puzzles, 1):
        try:
            fonts.face(puzzle.title_text)
        except PuzzleError as error:
            raise error.at(source=f"the title of puzzle {number}") from None
    options = per_page, paper, title, answers, book, author, language, progress, time_limit
    sheets = pages(puzzles, *options, fonts.width, cancel)

    size = sheets[0].width, sheets[0].height
    canvas = Canvas(
        output := io.BytesIO(),
        size,
        trimBox=(0, 0, *size),
        invariant=True,
        pageCompression=True,
        lang=language,
        # Or else each page would name Helvetica, which is not embedded. The stubs expect a number.
        initialFontName=fonts.face("1").font.fontName,  # type: ignore[arg-type]
    )
    canvas.setTitle(title or "Puzzles")
    canvas.setCreator("kakuro_cp")
    canvas.setAuthor(author)
    canvas.setSubject("")
    for page in sheets:
        canvas.setLineJoin(1)
        canvas.setLineCap(1)
        for shape in page.shapes:
            if isinstance(shape, Text):
                _write(canvas, shape, page.height, fonts)
            else:
                _paint(canvas, shape, page.height)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def _paint(canvas: "Canvas", shape: Polygon | Polyline | Circle, height: float) -> None:
    path = canvas.beginPath()
    if isinstance(shape, Circle):
        path.circle(shape.x, height - shape.y, shape.radius)
    else:
        for index, (x, y) in enumerate(shape.points):
            (path.lineTo if index else path.moveTo)(x, height - y)
    fill, dash = (None, shape.dash) if isinstance(shape, Polyline) else (shape.fill, 0)
    if not isinstance(shape, Polyline):
        path.close()
    if fill:
        _set_colour(fill, canvas.setFillGray, canvas.setFillColor)
    if shape.stroke:
        _set_colour(shape.stroke, canvas.setStrokeGray, canvas.setStrokeColor)
        canvas.setLineWidth(shape.width)
        canvas.setDash([dash, dash] if dash else [])
    canvas.drawPath(path, stroke=bool(shape.stroke), fill=bool(fill))


def _write(canvas: "Canvas", shape: Text, height: float, fonts: Fonts) -> None:
    face = fonts.face(shape.text, shape.bold)
    before = _SHARE_BEFORE[shape.anchor] * fonts.width(shape.text, shape.size, shape.bold)
    drop = shape.baseline - shape.y
    text = canvas.beginText()
    text.setFont(face.font.fontName, shape.size)
    if shape.is_turned:
        text.setTextTransform(0, face.narrowing, -1, 0, shape.x + drop, height - shape.y - before)
    else:
        text.setTextTransform(face.narrowing, 0, 0, 1, shape.x - before, height - shape.baseline)
    _set_colour(shape.colour, canvas.setFillGray, canvas.setFillColor)
    if face.is_outlined:
        _set_colour(shape.colour, canvas.setStrokeGray, canvas.setStrokeColor)
        canvas.setLineWidth(shape.size / 28)
        canvas.setDash([])
        text.setTextRenderMode(2)
    text.textOut(printable(shape.text))
    text.setTextRenderMode(0)
    canvas.drawText(text)


def _set_colour(
    colour: str, as_grey: Callable[[float], None], as_rgb: Callable[[str], None]
) -> None:
    """A printer would mix a grey that is given as red, green and blue from all its inks."""
    if grey := re.fullmatch(r"#([0-9a-f]{2})\1\1", colour):
        as_grey(int(grey[1], 16) / 255)
    else:
        as_rgb(colour)
