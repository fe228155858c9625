"""From bytes or text to clean, numbered lines: the one step that every format shares."""

import gzip
import io
import math
import re
import zlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import Any, BinaryIO, NamedTuple, TextIO

from kakuro_cp.errors import PuzzleError
from kakuro_cp.shared.limits import MAX_LINE_CHARS

_GZIP = b"\x1f\x8b"
_SIGNATURES = {
    b"\x89PNG": "a PNG picture, not text",
    b"\xff\xd8\xff": "a JPEG picture, not text",
    b"GIF87a": "a GIF picture, not text",
    b"GIF89a": "a GIF picture, not text",
    b"%PDF-": "a PDF document, not text",
    b"PK\x03\x04": "a workbook or zip archive, not text; save the sheet as CSV, or unpack it",
    b"\xd0\xcf\x11\xe0": "an Office document, not text; save the sheet as CSV",
    _GZIP: "a gzip archive inside another; unpack it",
}
_NARROW = ["utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_BEYOND_ASCII = bytes(range(128, 256))
HEAD_BYTES = 1 << 18
"""How much of a file shows its encoding."""

_FENCE = r"`+ ?[A-Za-z]{0,20}"
_ODD_SPACES = r"[^\S \t]"
# Joiners and direction marks are part of a word or an emoji, and are noise only among cells.
_NO_LETTER = r"\x00-@\[-`{-\xbf"
_INVISIBLE = (
    r"[\x1a\u200b\ufeff]|^[\u200e\u200f]"
    rf"|(?<![^{_NO_LETTER}])[\u200c-\u200f\u2060]++(?![^{_NO_LETTER}])"
)


class Line(NamedTuple):
    """A line without its outer spaces. Tabs stay, since they may delimit empty cells."""

    number: int
    text: str


def lines_of_text(text: str) -> Iterator[Line]:
    return cleaned(enumerate(_texts(io.StringIO(text, newline=None)), 1))


def lines_of_bytes(stream: BinaryIO) -> Iterator[Line]:
    with closing(texts_of_bytes(stream)) as texts:
        yield from cleaned(enumerate(texts, 1))


def texts_of_bytes(stream: BinaryIO) -> Generator[str, None, None]:
    """Raw lines from UTF-8, UTF-16, UTF-32 or Windows-1252, which may be packed with gzip."""
    buffered = _buffered(stream)
    try:
        packed = buffered.peek(2).startswith(_GZIP)
        unpacked = _buffered(gzip.GzipFile(fileobj=buffered, mode="rb")) if packed else buffered
        yield from _decoded(unpacked)
    except EOFError:
        raise PuzzleError("the gzip archive is cut short") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise PuzzleError(f"the gzip archive is damaged: {error}") from None
    finally:
        # The stream is the caller's to close.
        if buffered is not stream and not stream.closed:
            buffered.detach()


def _buffered(stream: Any) -> "io.BufferedReader[Any]":
    return (
        stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream, HEAD_BYTES)
    )


def _decoded(stream: "io.BufferedReader[Any]") -> Iterator[str]:
    head = stream.peek(HEAD_BYTES)
    for signature, what in _SIGNATURES.items():
        if head.startswith(signature):
            raise PuzzleError(f"this is {what}")
    text = io.TextIOWrapper(stream, _encoding(head), newline=None)
    try:
        yield from _texts(text)
    except UnicodeError:
        cause = f"the text starts as {text.encoding}, but does not go on so; save it as UTF-8"
        raise PuzzleError(cause) from None
    finally:
        if not stream.closed:
            text.detach()


def _encoding(head: bytes) -> str:
    is_wide = head.count(b"\0", 0, 512) > 2
    if head.isascii() and not is_wide:
        return "utf-8"
    # The import takes as long as solving a puzzle from the shell, and ASCII does without it.
    from charset_normalizer import from_bytes

    # The head may end within a character.
    sample = head[: len(head) // 4 * 4][:512] if is_wide else head.rstrip(_BEYOND_ASCII)
    # A grid is mostly punctuation, which any threshold may take for a wrong decoding.
    matches = from_bytes(
        head if sample.isascii() and not is_wide else sample,
        cp_isolation=_WIDE if is_wide else _NARROW,
        threshold=math.inf,
    )
    # Bytes are seldom valid UTF-8 or UTF-32 by chance, so the shortest reading is the right one.
    match = min(matches, key=lambda match: len(str(match)), default=None)
    return match.encoding if match else "latin-1"


def _texts(stream: TextIO) -> Iterator[str]:
    return iter(partial(stream.readline, MAX_LINE_CHARS + 1), "")


def cleaned(texts: Iterable[tuple[int, str]]) -> Iterator[Line]:
    """From raw lines with their numbers."""
    for number, text in texts:
        text = text.removesuffix("\n")
        if len(text) > MAX_LINE_CHARS:
            raise PuzzleError(f"the line is longer than {MAX_LINE_CHARS:,} characters", number)
        if not text.isprintable():
            if number == 1 and "\0" in text:
                raise PuzzleError("this is binary data, not text", number)
            text = re.sub(_ODD_SPACES, " ", re.sub(_INVISIBLE, "", text))
        text = text.strip(" ")
        # The fence of a Markdown code block comes along when a grid is pasted from a page.
        is_fence = text[:3] == "```" and re.fullmatch(_FENCE, text)
        yield tuple.__new__(Line, (number, "" if is_fence else text))
