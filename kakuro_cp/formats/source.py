"""From bytes or text to clean, numbered lines: the one step that every format shares."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple, TextIO

from kakuro_cp.errors import PuzzleError
from kakuro_cp.limits import MAX_LINE_CHARS

_SIGNATURES = {
    b"\x89PNG": "a PNG picture, not text",
    b"\xff\xd8\xff": "a JPEG picture, not text",
    b"GIF87a": "a GIF picture, not text",
    b"GIF89a": "a GIF picture, not text",
    b"%PDF-": "a PDF document, not text",
    b"PK\x03\x04": "a workbook or zip archive, not text; save the sheet as CSV, or unpack it",
    b"\xd0\xcf\x11\xe0": "an Office document, not text; save the sheet as CSV",
    b"\x1f\x8b": "a gzip archive, not text; unpack it, or pipe it in with zcat",
}
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_ODD_SPACES = re.compile(r"[^\S \t]")
_INVISIBLE = re.compile("[\x1a\u200b-\u200f\u2060\ufeff]")
_UNDECODED = re.compile("[\udc80-\udcff]")


class Line(NamedTuple):
    """A line without its outer spaces. Tabs stay, since they may delimit empty cells."""

    number: int
    text: str


def lines_of_text(text: str) -> Iterator[Line]:
    return _lines(io.StringIO(text, newline=None))


def lines_of_bytes(stream: BinaryIO) -> Iterator[Line]:
    """Decode UTF-8, UTF-16 or UTF-32. A line that is not UTF-8 is taken as Windows-1252."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    encoding = _encoding(buffered.peek(8))
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    text = io.TextIOWrapper(buffered, encoding, errors, newline=None)
    try:
        yield from _lines(text)
    finally:
        # The stream is the caller's to close.
        if not stream.closed:
            text.detach()
            if buffered is not stream:
                buffered.detach()


def _encoding(start: bytes) -> str:
    for signature, what in _SIGNATURES.items():
        if start.startswith(signature):
            raise PuzzleError(f"this is {what}")
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if start.startswith(mark):
            return encoding
    if re.match(rb"[^\0]\0[^\0]\0", start):
        return "utf-16-le"
    return "utf-16-be" if re.match(rb"\0[^\0]\0[^\0]", start) else "utf-8"


def _lines(stream: TextIO) -> Iterator[Line]:
    number = 0
    while text := stream.readline(MAX_LINE_CHARS + 1):
        number += 1
        text = text.removesuffix("\n")
        if number == 1 and "\0" in text:
            raise PuzzleError("this is binary data, not text", number)
        if len(text) > MAX_LINE_CHARS:
            raise PuzzleError(f"the line is longer than {MAX_LINE_CHARS:,} characters", number)
        if not text.isprintable():
            text = _repaired(text)
        text = text.strip(" ")
        # The fence of a Markdown code block comes along when a grid is pasted from a page.
        yield Line(number, "" if text.startswith("```") else text)


def _repaired(text: str) -> str:
    if _UNDECODED.search(text):
        text = _UNDECODED.sub(lambda m: bytes([ord(m[0]) & 0xFF]).decode("cp1252", "replace"), text)
    return _ODD_SPACES.sub(" ", _INVISIBLE.sub("", text))
