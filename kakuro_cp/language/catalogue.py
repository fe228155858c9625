"""Reading a language's file."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.shared.words import listing

ENGLISH = "en"

_FOLDER = Path(__file__).parent


class Catalogue(NamedTuple):
    """`entries` has the messages by "table.key", and `phrases` the templates by their English."""

    entries: dict[str, str]
    phrases: dict[str, str]
    joins: dict[str, str]
    feminine: tuple[str, ...]
    singular: list[int]

    def table(self, name: str) -> dict[str, str]:
        own = (key for key in self.entries if key.startswith(f"{name}."))
        return {key.partition(".")[2]: self.entries[key] for key in own}

    def name_of_kind(self, kind: str) -> str:
        return self.entries.get(f"kind.{kind}") or kind.capitalize()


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
    grammar, phrases = tables.pop("grammar"), tables.pop("phrases", {})

    def typeset(text: str) -> str:
        for typed, printed in grammar["typography"].items():
            text = text.replace(typed, printed)
        return text

    return Catalogue(
        {f"{name}.{key}": typeset(text) for name in tables for key, text in tables[name].items()},
        {english: typeset(template) for english, template in phrases.items()},
        {typeset(apart): typeset(joined) for apart, joined in grammar["joins"].items()},
        tuple(grammar["feminine"]),
        grammar["singular"],
    )
