"""Reading a language's file."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.shared.words import listing

ENGLISH = "en"

_FOLDER = Path(__file__).parent
_CELL = r"r\d+c\d+"
# What a placeholder of the `[written]` table stands for, by its name less any final digits.
_STANDS_FOR = {
    "number": r"-?\d+",
    "digit": r"\S+?",
    "cell": _CELL,
    "cells": rf"{_CELL}(?:(?:, | and ){_CELL})*",
    "label": ".+?",
}


class Catalogue(NamedTuple):
    """`written` pairs a pattern of English text with the entry that translates it."""

    entries: dict[str, str]
    written: list[tuple[re.Pattern[str], str]]
    joins: dict[str, str]
    feminine: tuple[str, ...]
    singular: list[int]


@cache
def languages() -> tuple[str, ...]:
    """The codes of the languages that have a catalogue."""
    names = (file.name for file in _FOLDER.iterdir())
    return tuple(sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml")))


def checked_language(language: object) -> str:
    if not isinstance(language, str) or language not in languages():
        known = listing(map(repr, languages()), "or")
        raise PuzzleError(f"the language must be {known}, not {quoted(language)}")
    return language


@cache
def catalogue(language: str) -> Catalogue:
    import tomllib

    tables = tomllib.loads((_FOLDER / f"{checked_language(language)}.toml").read_text("utf-8"))
    grammar, written = tables.pop("grammar"), tables.pop("written", {})

    def typeset(text: str) -> str:
        for typed, printed in grammar["typography"].items():
            text = text.replace(typed, printed)
        return text

    return Catalogue(
        {key: typeset(entry) for key, entry in _flattened(tables)},
        [(_pattern(english), typeset(entry)) for english, entry in written.items()],
        {typeset(apart): typeset(joined) for apart, joined in grammar["joins"].items()},
        tuple(grammar["feminine"]),
        grammar["singular"],
    )


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _pattern(english: str) -> re.Pattern[str]:
    parts = re.split(r"\{(\w+)\}", english)
    parts[::2] = map(re.escape, parts[::2])
    parts[1::2] = [f"(?P<{name}>{_STANDS_FOR[name.rstrip('0123456789')]})" for name in parts[1::2]]
    return re.compile("".join(parts))
