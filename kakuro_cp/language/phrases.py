"""Phrases, and how they are put into words."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from kakuro_cp.language.catalogue import ENGLISH, catalogue

MOST_WORDS = 60
PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*))?\}")


class Phrase:
    """An entry of the catalogues, with its arguments. It prints in English."""

    __slots__ = ("arguments", "key")

    def __init__(self, key: str, /, **arguments: object) -> None:
        self.key, self.arguments = key, arguments

    def __str__(self) -> str:
        return say(self)

    def __repr__(self) -> str:
        return f"Phrase({self.key!r}, **{self.arguments!r})"


class Listing:
    """Items of which the last is joined by the entry `list.<conjunction>`.

    The others are joined by `list.<conjunction>_before`, or else by a comma.
    """

    __slots__ = ("conjunction", "items")

    def __init__(self, items: Iterable[object], conjunction: str = "and") -> None:
        self.items, self.conjunction = list(items), conjunction

    def __len__(self) -> int:
        return len(self.items)

    def __str__(self) -> str:
        return say(self)


class Fitting(Phrase):
    """Wordings of one step, fullest first. It says the first that has at most `MOST_WORDS`."""

    __slots__ = ("wordings",)

    def __init__(self, *wordings: object) -> None:
        super().__init__("")
        self.wordings = wordings

    def __repr__(self) -> str:
        return f"Fitting{self.wordings!r}"


class Aside(NamedTuple):
    """A whole English sentence, to be said within another."""

    sentence: str


def say(what: object, language: str = ENGLISH) -> str:
    """A phrase, a list, or English text, in a language."""
    return _said(what, language, "")


def _said(what: object, language: str, preposition: str) -> str:
    words = catalogue(language)
    if isinstance(what, list):
        what = Listing(what)
    if isinstance(what, Listing):
        items = [_said(item, language, preposition) for item in what.items]
        if len(items) < 2:
            return "".join(items)
        key = f"list.{what.conjunction}"
        between = words.entries.get(f"{key}_before", words.entries["list.comma"])
        return between.join(items[:-1]) + words.entries[key] + items[-1]
    if isinstance(what, Fitting):
        for wording in what.wordings:
            if len((text := say(wording, language)).split()) <= MOST_WORDS:
                break
    elif isinstance(what, Aside):
        whole = _translated(what.sentence, language)
        text = whole[:1].lower() + whole[1:].removesuffix(".")
    elif isinstance(what, Phrase):
        text = _filled(words.entries[what.key], what.arguments, language)
    else:
        text = _translated(str(what), language)
    if preposition:
        text = f"{preposition} {text}"
        for apart, joined in words.joins.items():
            if text.startswith(apart):
                return joined + text.removeprefix(apart)
    return text


def _filled(entry: str, arguments: Mapping[str, Any], language: str) -> str:
    words = catalogue(language)

    def replacement(placeholder: re.Match[str]) -> str:
        value, form = arguments[placeholder[1]], placeholder[2] or ""
        if "|" in form:
            count = len(value) if isinstance(value, list | Listing) else value
            return form.split("|")[count not in words.singular]
        if "/" in form:
            return form.split("/")[say(value, language).startswith(words.feminine)]
        return _said(value, language, form)

    return PLACEHOLDER.sub(replacement, entry)


@lru_cache(maxsize=4096)
def _translated(english: str, language: str) -> str:
    for pattern, entry in catalogue(language).written:
        if match := pattern.fullmatch(english):
            found = {name: _read(name, text) for name, text in match.groupdict().items()}
            return _filled(entry, found, language)
    return english


def _read(name: str, text: str) -> object:
    if name.startswith("cells"):
        return re.split(", | and ", text)
    return int(text) if name.startswith("number") else text
