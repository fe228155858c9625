"""The links that setters of variant Sudoku share. They are decoded, never fetched."""

import json
import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats import json_files
from kakuro_cp.formats.reading import Item, ReadOptions, link_lines
from kakuro_cp.formats.source import Line
from kakuro_cp.formats.sudoku import lz_string
from kakuro_cp.puzzles.base import Grid
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.shared.limits import MAX_LINK_CHARS

_SUDOKUPAD = r"(?:sudokupad\.app|sudokupad\.svencodes\.com|crackingthecryptic\.com)/"
_PUZZLE_ID = _SUDOKUPAD + r"(?:sudoku/)?(?:\?puzzleid=)?"
BEFORE_PAYLOAD = re.compile(
    rf"f-puzzles\.com/?\?(?:[\w=%-]{{1,99}}&){{0,9}}load=|{_PUZZLE_ID}fpuz(?:zles)?(?=.{{20}})"
    r"|(?:^\s*(?:fpuz(?:zles)?)?|[/=]fpuz(?:zles)?=?)(?=N4Ig[\w+/%]{20})"
)
# A space in it stands for a plus.
_PAYLOAD = re.compile(r"N4Ig(?:[\w+/%=-]| (?![0-9.A-Ia-i]{36}|http))*")
_EXPORT = "export the puzzle from f-puzzles, as a link that has '?load='"
_FOLLOW = (
    "which holds no puzzle, and nothing is fetched; open it in a browser and copy the long link"
)
_UNREADABLE = {
    _PUZZLE_ID + r"(?:scl|ctc|scf)[^\s?]{20}": "a SudokuPad link in its own format, which is a "
    f"drawing and does not name its rules; {_EXPORT}",
    _SUDOKUPAD: "a short SudokuPad link, whose puzzle is on their server, and nothing is fetched; "
    + _EXPORT,
    r"f-puzzles\.com/?\?id=|tinyurl\.com/|bit\.ly/": f"a short link, {_FOLLOW}, which has '?load='",
    r"f-puzzles\.com": f"an f-puzzles address without a puzzle; {_EXPORT}",
    r"/penpa|[?#]m=(?:solve|edit)&p=": "a Penpa link, which is a drawing and does not name its "
    f"rules; {_EXPORT}",
    r"sudokumaker\.app/": f"a Sudoku Maker link, whose format cannot be read; {_EXPORT}",
}
ANY_UNREADABLE = re.compile("|".join(_UNREADABLE))


def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    return link_lines(lines, options, _build, _PAYLOAD, "f-puzzles link", _links_in)


def _links_in(text: str) -> list[str]:
    parts = re.split("(?=https?://)", text)
    return [*filter(BEFORE_PAYLOAD.search, parts)] or [*filter(ANY_UNREADABLE.search, parts)]


def _build(link: str, options: ReadOptions) -> Sudoku:
    from kakuro_cp.formats.sudoku import fpuzzles

    if not (start := BEFORE_PAYLOAD.search(link)):
        what = next(what for pattern, what in _UNREADABLE.items() if re.search(pattern, link))
        raise PuzzleError(f"this is {what}")
    # A link that has passed through a redirect is escaped twice.
    payload = unquote(unquote(link[start.end() :])).replace(" ", "+")
    text = lz_string.decompress(payload, MAX_LINK_CHARS)
    try:
        data = json_files.loaded(Line(1, text))
    except PuzzleError as error:
        raise PuzzleError(f"the link is damaged: {error.cause}") from None
    return fpuzzles.from_data(data, options.title)


def write(puzzle: Sudoku, solution: Grid | None) -> str:
    from kakuro_cp.formats.sudoku import fpuzzles_writing

    text = json.dumps(fpuzzles_writing.to_data(puzzle, solution), separators=(",", ":"))
    if len(text) > MAX_LINK_CHARS:
        raise PuzzleError(f"a link may hold {MAX_LINK_CHARS:,} characters at most; json holds more")
    return f"https://www.f-puzzles.com/?load={lz_string.compress(text)}\n"
