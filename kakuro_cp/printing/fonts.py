"""The TrueType fonts of a PDF, which ReportLab embeds."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kakuro_cp.errors import PuzzleError, quoted

if TYPE_CHECKING:
    from reportlab.pdfbase.ttfonts import TTFont

# Pictures leave room for Helvetica's letters. Narrowed as in its condensed cut, DejaVu fits too.
_CONDENSED = 0.9


class Face(NamedTuple):
    font: "TTFont"
    narrowing: float
    is_outlined: bool
    """The caller's font has one weight, so an outline stands in for bold."""


class Fonts:
    """The caller's own font, if any, and ours for a text with a letter that it lacks."""

    def __init__(self, own: str | None) -> None:
        if own is not None and _true_type(own) is None:
            raise PuzzleError("cannot read the file as a TrueType font", source=own)
        self._own = own

    def face(self, text: str, bold: bool = False) -> Face:
        text = printable(text)
        if any(unicodedata.bidirectional(c) in ("R", "AL") for c in text):
            raise PuzzleError(f"a PDF would show {quoted(text)} backwards; write an SVG instead")
        lacking = []
        for face in self._faces(bold):
            if not (absent := [c for c in text if ord(c) not in face.font.face.charToGlyph]):
                return face
            lacking.append(absent)
        raise PuzzleError(
            f"no font at hand has the {min(lacking, key=len)[0]!r} of {quoted(text)}; "
            "name a TrueType font that does"
        )

    def width(self, text: str, size: float, bold: bool = False) -> float:
        face = self.face(text, bold)
        return face.narrowing * face.font.stringWidth(printable(text), size)

    def _faces(self, bold: bool) -> Iterator[Face]:
        if self._own and (own := _true_type(self._own)):
            yield Face(own, 1, bold)
        for font in filter(None, map(_true_type, _our_files(bold))):
            yield Face(font, _CONDENSED, False)


def printable(text: str) -> str:
    """Accents joined to their letters, and no control characters."""
    composed = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(c for c in composed if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))


@cache
def _our_files(bold: bool) -> list[str]:
    """ReportLab looks for a bare name among the system's fonts and its own, which include Vera."""
    files = ["DejaVuSans-Bold.ttf", "VeraBd.ttf"] if bold else ["DejaVuSans.ttf", "Vera.ttf"]
    if (matplotlib := find_spec("matplotlib")) and matplotlib.origin:
        files[0] = str(Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf" / files[0])
    return files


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
