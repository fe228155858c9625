"""From bytes or text to clean, numbered lines: the one step that every format shares."""

import gzip
import io
import math
import re
import zlib
from collections.abc import Iterator
from functools import lru_cache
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
_NARROW = ("utf_8", "cp1252")
_WIDE = ("utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be")
_HEAD_BYTES = 512
_ODD_SPACES = re.compile(r"[^\S \t]")
_INVISIBLE = re.compile("[\x1a\u200b-\u200f\u2060\ufeff]")


class Line(NamedTuple):
    """A line without its outer spaces. Tabs stay, since they may delimit empty cells."""

    number: int
    text: str


def lines_of_text(text: str) -> Iterator[Line]:
    return _lines(io.StringIO(text, newline=None))


def lines_of_bytes(stream: BinaryIO) -> Iterator[Line]:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, which may be packed with gzip."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    try:
        packed = buffered.peek(2).startswith(_GZIP)
        yield from _decoded_lines(
            gzip.GzipFile(fileobj=buffered, mode="rb") if packed else buffered
        )
    except EOFError:
        raise PuzzleError("the gzip archive is cut short") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise PuzzleError(f"the gzip archive is damaged: {error}") from None
    finally:
        # The stream is the caller's to close.
        if buffered is not stream and not stream.closed:
            buffered.detach()


def _decoded_lines(stream: "io.BufferedReader[Any] | gzip.GzipFile") -> Iterator[Line]:
    head = stream.peek(_HEAD_BYTES)[:_HEAD_BYTES]
    for signature, what in _SIGNATURES.items():
        if head.startswith(signature):
            raise PuzzleError(f"this is {what}")
    wide = _encoding(head[: len(head) // 4 * 4], _WIDE) if b"\0" in head else None
    # Latin-1 keeps every byte, so a line beyond ASCII can be decoded when it comes, however late.
    text = io.TextIOWrapper(stream, wide or "latin-1", "replace", newline=None)
    try:
        yield from _lines(text, undecoded=not wide)
    finally:
        if not stream.closed:
            text.detach()


@lru_cache(maxsize=64)
def _encoding(sample: bytes, candidates: tuple[str, ...]) -> str | None:
    # The import takes as long as solving a puzzle from the shell, and ASCII does without it.
    from charset_normalizer import from_bytes

    # A grid is mostly punctuation, which any threshold may take for a wrong decoding.
    matches = from_bytes(sample, cp_isolation=list(candidates), threshold=math.inf)
    # Bytes are seldom valid UTF-8 or UTF-32 by chance, so the shortest reading is the right one.
    match = min(matches, key=lambda match: len(str(match)), default=None)
    return match.encoding if match else None


def _lines(stream: TextIO, undecoded: bool = False) -> Iterator[Line]:
    number = 0
    while text := stream.readline(MAX_LINE_CHARS + 1):
        number += 1
        text = text.removesuffix("\n")
        if len(text) > MAX_LINE_CHARS:
            raise PuzzleError(f"the line is longer than {MAX_LINE_CHARS:,} characters", number)
        if undecoded and not text.isascii():
            raw = text.encode("latin-1")
            text = raw.decode(_encoding(raw, _NARROW) or "cp1252", "replace")
        if not text.isprintable():
            if number == 1 and "\0" in text:
                raise PuzzleError("this is binary data, not text", number)
            text = _ODD_SPACES.sub(" ", _INVISIBLE.sub("", text))
        text = text.strip(" ")
        # The fence of a Markdown code block comes along when a grid is pasted from a page.
        yield tuple.__new__(Line, (number, "" if text[:3] == "```" else text))
