"""The library's messages, and how they and phrases are put into a language.

>>> message = Message("house.one_place", house=Phrase("box {number}", number=2), digit=6)
>>> str(message)
'box 2 has only one place left for 6'
>>> say(message, "fr")
'il ne reste qu’une place pour le 6 dans le bloc 2'

Plain text, and a phrase that a catalogue lacks, stay as they are:

>>> say(Series([(2, 4), "row 2", Phrase("the moat")], "or"), "fr")
'l3c5, row 2 ou the moat'
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from kakuro_cp.language.catalogue import ENGLISH, catalogue
from kakuro_cp.language.phrases import Phrase, SentencePhrase, text_of
from kakuro_cp.shared.words import sentence

MOST_WORDS = 60
PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*))?\}")


class Message:
    """A key of the catalogues, with its arguments. It is put into words only when it is read.

    An argument is one that a `Phrase` takes, a message, or a `Series`.
    """

    __slots__ = ("arguments", "key")

    def __init__(self, key: str, /, **arguments: object) -> None:
        self.key, self.arguments = key, arguments

    def __str__(self) -> str:
        return say(self)


class Series:
    """Items of which the last is joined by the entry `list.<conjunction>`.

    The others are joined by `list.<conjunction>_before`, or else by a comma.
    """

    __slots__ = ("conjunction", "items")

    def __init__(self, items: Iterable[object], conjunction: str = "and") -> None:
        self.items, self.conjunction = list(items), conjunction

    def __len__(self) -> int:
        return len(self.items)


class Fitting(Message):
    """Wordings of one step, fullest first. It says the first that has at most `MOST_WORDS`."""

    __slots__ = ("wordings",)

    def __init__(self, *wordings: object) -> None:
        super().__init__("")
        self.wordings = wordings


class Aside(NamedTuple):
    """A whole English sentence, to be said within another."""

    sentence: str


def say(what: object, language: str = ENGLISH) -> str:
    """A message, or anything that may be its argument, in a language."""
    return _said(what, language, "")


def _said(what: object, language: str, preposition: str) -> str:
    words = catalogue(language)
    if isinstance(what, list):
        what = Series(what)
    if isinstance(what, Series):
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
    elif isinstance(what, Message):
        text = _filled(words.entries[what.key], what.arguments, language)
    elif type(what) is tuple:
        text = words.entries["cell.name"].format(row=what[0] + 1, col=what[1] + 1)
    else:
        text = _translated(text_of(what), language)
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
            count = len(value) if isinstance(value, list | Series) else value
            return form.split("|")[count not in words.singular]
        if "/" in form:
            return form.split("/")[say(value, language).startswith(words.feminine)]
        return _said(value, language, form)

    return PLACEHOLDER.sub(replacement, entry)


def _translated(text: str, language: str) -> str:
    if language == ENGLISH or not isinstance(text, Phrase):
        return text
    if language not in text.translations:
        phrases, template = catalogue(language).phrases, text.template
        # A sentence loses its full stop when it is quoted.
        entry = phrases.get(template) or phrases.get(f"{template}.", "").removesuffix(".")
        said = _filled(entry, text.arguments, language) if entry else str(text)
        is_open = entry and isinstance(text, SentencePhrase)
        text.translations[language] = sentence(said) if is_open else said
    return text.translations[language]
