"""Join the page, its style, its scripts and the puzzles into one file."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from functools import partial
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from kakuro_cp.api import PuzzleLike, as_puzzles
from kakuro_cp.errors import PuzzleError
from kakuro_cp.game.content import content_of, playable
from kakuro_cp.game.earlier import earlier_contents
from kakuro_cp.game.hints import LANGUAGES, abridged, vocabulary
from kakuro_cp.game.saves import fingerprint
from kakuro_cp.generators.making import setters_title
from kakuro_cp.language.catalogue import catalogue
from kakuro_cp.meter import Cancel
from kakuro_cp.shared.progress import with_progress

_STYLES = ("style.css", "menu.css", "board.css", "hints.css", "screens.css")
# Each script may use those before it.
_SCRIPTS = (
    "words.js",
    "storage.js",
    "game.js",
    "board.js",
    "panels.js",
    "combinations.js",
    "rules.js",
    "deductions.js",
    "leftovers.js",
    "clashes.js",
    "hints.js",
    "outline.js",
    "walk.js",
    "menu.js",
    "play.js",
    "clock.js",
    "helps.js",
    "input.js",
    "zoom.js",
    "main.js",
)


def to_html(
    puzzles: PuzzleLike | Iterable[PuzzleLike],
    *,
    title: str = "",
    progress: bool = False,
    time_limit: float | None = None,
    cancel: Cancel | None = None,
) -> str:
    """A self-contained page on which to play grid puzzles that each have one solution.

    A puzzle whose answer and hints take more than `time_limit` seconds raises `TimeLimitError`.

    >>> import kakuro_cp as kc
    >>> page = kc.to_html(kc.generate("sudoku", rows=4, seed=1), title="Lunch break")
    >>> "<title>Lunch break</title>" in page
    True
    """
    return page_of(puzzles, title, progress, time_limit, cancel=cancel)[1]


def page_of(
    puzzles: PuzzleLike | Iterable[PuzzleLike],
    title: str,
    progress: bool,
    time_limit: float | None,
    old_page: str = "",
    cancel: Cancel | None = None,
) -> tuple[str, str]:
    """A file name that depends on the puzzles alone, and the page that is to replace `old_page`."""
    listed = as_puzzles(puzzles)
    contents, variants = {}, set()
    for number, puzzle in enumerate(with_progress(listed, progress, len(listed)), 1):
        try:
            variants.add(playable(puzzle).variant_name)
            content = content_of(puzzle, time_limit, cancel)
        except PuzzleError as error:
            raise error.at(source=f"puzzle {number}" if listed[1:] else None) from None
        contents[content["id"]] = content | abridged(content["hints"])
    if not contents:
        raise PuzzleError("there is no puzzle to play")
    kinds = {code: list(map(catalogue(code).name_of_kind, sorted(variants))) for code in LANGUAGES}
    names = dict.fromkeys(content.get("former", content)["id"] for content in contents.values())
    earlier = earlier_contents(
        old_page, {*contents, *names}, partial(content_of, time_limit=time_limit)
    )
    data: dict[str, Any] = {
        "id": fingerprint(*names),
        "file": fingerprint(*sorted(contents)) + ".html",
        "kinds": None if title else kinds,
        "languages": {language: vocabulary(language) for language in LANGUAGES},
        "puzzles": _numbered(contents.values()),
        "earlier": _numbered(earlier),
    }
    return data["file"], Template(_asset("page.html")).substitute(
        title=escape(title or " & ".join(kinds["en"])),
        style="\n".join(map(_asset, _STYLES)),
        script="\n".join(map(_asset, _SCRIPTS)),
        data=_as_json(data),
    )


def _as_json(data: dict[str, Any]) -> str:
    """Without a "<", no text can close the element that holds it. UTF-8 has no lone surrogates."""
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    return re.sub("[<\ud800-\udfff]", lambda found: f"\\u{ord(found[0]):04x}", text)


def _numbered(contents: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """A puzzle goes by its number in its level."""
    counts: Counter[str] = Counter()
    numbered = []
    for content in contents:
        counts[content["level"]] += 1
        title = setters_title(content["title"])
        numbered.append({"number": counts[content["level"]], **content, "title": title})
    return numbered


def _asset(name: str) -> str:
    return (files("kakuro_cp.game") / "assets" / name).read_text("utf-8")
