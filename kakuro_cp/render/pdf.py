"""Shapes as a vector PDF, with ReportLab."""

import io
import os
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from kakuro_cp.api import PuzzleLike, as_puzzles
from kakuro_cp.drawing.shapes import Circle, Polygon, Polyline, Text
from kakuro_cp.errors import PuzzleError, missing_extra, quoted
from kakuro_cp.render.booklet import pages

if TYPE_CHECKING:
    from reportlab.pdfbase.ttfonts import TTFont
    from reportlab.pdfgen.canvas import Canvas


def to_pdf(
    puzzles: PuzzleLike | Iterable[PuzzleLike],
    *,
    per_page: int = 1,
    paper: str = "a4",
    title: str = "",
    answers: bool = False,
    font: str | os.PathLike[str] | None = None,
    progress: bool = False,
    time_limit: float | None = None,
) -> bytes:
    """A booklet with at most 1, 2, 4 or 6 puzzles `per_page`, on "a4" or "letter" `paper`.

    `font` is a TrueType file, for titles in a script other than Latin, Greek or Cyrillic. A puzzle
    that is not solved and graded in `time_limit` seconds (60 unless given) says so in its label.
    """
    try:
        from reportlab.pdfgen.canvas import Canvas
    except ImportError:
        raise missing_extra("ReportLab", "print", "a PDF") from None
    font = None if font is None else os.fspath(font)
    if font is not None and _true_type(font) is None:
        raise PuzzleError("cannot read the file as a TrueType font", source=font)
    # An unprintable title should fail before the work.
    title, puzzles = title or "", as_puzzles(puzzles)
    _font_for(_printable(title), True, font)
    for number, puzzle in enumerate(puzzles, 1):
        try:
            _font_for(_printable(puzzle.title), False, font)
        except PuzzleError as error:
            raise error.at(source=f"the title of puzzle {number}") from None

    canvas = Canvas(output := io.BytesIO(), invariant=True, pageCompression=True)
    canvas.setTitle(_printable(title) or "Puzzles")
    canvas.setCreator("kakuro_cp")
    canvas.setAuthor("")
    canvas.setSubject("")
    for page in pages(puzzles, per_page, paper, title, answers, progress, time_limit):
        canvas.setPageSize((page.width, page.height))
        canvas.setLineJoin(1)
        canvas.setLineCap(1)
        for shape in page.shapes:
            if isinstance(shape, Text):
                _write(canvas, shape, page.height, font)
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
        canvas.setFillColor(fill)
    if shape.stroke:
        canvas.setStrokeColor(shape.stroke)
        canvas.setLineWidth(shape.width)
        canvas.setDash([dash, dash] if dash else [])
    canvas.drawPath(path, stroke=bool(shape.stroke), fill=bool(fill))


def _write(canvas: "Canvas", shape: Text, height: float, font: str | None) -> None:
    text = _printable(shape.text)
    canvas.setFont(_font_for(text, shape.bold, font), shape.size)
    canvas.setFillColor(shape.colour)
    before = {"start": 0, "middle": 0.5, "end": 1}[shape.anchor] * canvas.stringWidth(text)
    canvas.drawString(shape.x - before, height - shape.baseline, text)


def _printable(text: str) -> str:
    """Accents joined to their letters, and no control characters."""
    composed = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(c for c in composed if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))


def _font_for(text: str, bold: bool, own: str | None) -> str:
    """PDF's built-in Helvetica knows Western European letters only."""
    with suppress(UnicodeEncodeError):
        text.encode("cp1252")
        return "Helvetica-Bold" if bold else "Helvetica"
    if any(unicodedata.bidirectional(c) in ("R", "AL") for c in text):
        raise PuzzleError(f"a PDF would show {quoted(text)} backwards; write an SVG instead")
    lacking = [c for c in text if not c.encode("cp1252", "ignore")]
    for font in filter(None, map(_true_type, _font_files(bold, own))):
        if not (lacking := [c for c in text if ord(c) not in font.face.charToGlyph]):
            return font.fontName
    raise PuzzleError(
        f"no font at hand has the {lacking[0]!r} of {quoted(text)}; name a TrueType font that does"
    )


def _font_files(bold: bool, own: str | None) -> Iterator[str]:
    if own is not None:
        yield own
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    if (matplotlib := find_spec("matplotlib")) and matplotlib.origin:
        yield str(Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf" / name)
    yield name  # ReportLab looks for a bare name among the system's fonts.


@cache
def _true_type(file: str) -> "TTFont | None":
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFont

    try:
        font = TTFont(file, file)
    except Exception:  # ReportLab's parser raises many types on a file that is not a font.
        return None
    registerFont(font)
    return font
