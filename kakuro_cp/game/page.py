"""Join the page, its style, its scripts and the puzzles into one file."""

import json
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from string import Template

from kakuro_cp.api import PuzzleLike, as_puzzles
from kakuro_cp.errors import PuzzleError
from kakuro_cp.game.content import content_of
from kakuro_cp.game.saves import fingerprint
from kakuro_cp.shared.progress import with_progress

# Each script may use those before it.
_SCRIPTS = (
    "words.js",
    "game.js",
    "board.js",
    "panels.js",
    "combinations.js",
    "play.js",
    "helps.js",
    "input.js",
    "main.js",
)


def to_html(
    puzzles: PuzzleLike | Iterable[PuzzleLike],
    *,
    title: str = "",
    progress: bool = False,
    time_limit: float | None = None,
) -> str:
    """A self-contained page on which to play grid puzzles that each have one solution.

    A puzzle whose answer and hints take more than `time_limit` seconds raises `TimeLimitError`.
    """
    listed = as_puzzles(puzzles)
    contents = {}
    for number, puzzle in enumerate(with_progress(listed, progress, len(listed)), 1):
        try:
            content = content_of(puzzle, time_limit)
        except PuzzleError as error:
            raise error.at(source=f"puzzle {number}" if listed[1:] else None) from None
        contents[content["id"]] = content
    if not contents:
        raise PuzzleError("there is no puzzle to play")
    kinds = " & ".join(sorted({puzzle.kind.capitalize() for puzzle in listed}))
    names = dict.fromkeys(content.get("former", content)["id"] for content in contents.values())
    data = {"id": fingerprint(*names), "puzzles": list(contents.values())}
    return Template(_asset("page.html")).substitute(
        title=escape(title or kinds),
        style=_asset("style.css"),
        script="\n".join(map(_asset, _SCRIPTS)),
        # Without a "<", no text can close the element that holds it.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _asset(name: str) -> str:
    return (files("kakuro_cp.game") / "assets" / name).read_text("utf-8")
