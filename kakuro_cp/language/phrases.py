"""English text that can be translated. Making it reads no catalogue."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Self

from kakuro_cp.shared.words import cell_name, listing, sentence


class Phrase(str):
    """A string made from an English template, which it keeps so that it can be translated.

    Use it for a kind's labels, rules and violations. An argument is a number, a string, a cell as
    (row, col), another phrase, or a list of those. `{stars:star|stars}` agrees with a number.

    >>> import kakuro_cp as kc
    >>> kc.Phrase("the cage of {value} at {cell}", value=12, cell=(0, 2))
    'the cage of 12 at r1c3'
    >>> kc.Phrase("{cells} hold {count} {count:star|stars}.", cells=[(0, 0), (1, 0)], count=1)
    'r1c1 and r2c1 hold 1 star.'
    """

    template: str
    arguments: Mapping[str, object]
    translations: dict[str, str]
    """Those made so far, as hints name the same label again and again."""

    def __new__(cls, template: str, /, **arguments: object) -> Self:
        phrase = str.__new__(cls, _filled(template, arguments) if arguments else template)
        phrase.template, phrase.arguments, phrase.translations = template, arguments, {}
        return phrase


class SentencePhrase(Phrase):
    """A phrase that is capitalised and closed, in whichever language it is said.

    >>> SentencePhrase("{run} has no clue", run="the run at r1c2")
    'The run at r1c2 has no clue.'
    """

    def __new__(cls, template: str, /, **arguments: object) -> Self:
        text = _filled(template, arguments) if arguments else template
        phrase = str.__new__(cls, sentence(text.removesuffix(".")))
        phrase.template, phrase.arguments, phrase.translations = template, arguments, {}
        return phrase


def in_turn(first: str, *others: str) -> str:
    """Sentences one after another, each still open to translation."""
    return Phrase("{first} {rest}", first=first, rest=in_turn(*others)) if others else first


def _filled(template: str, arguments: Mapping[str, object]) -> str:
    if "|" in template:
        template = re.sub(r"\{(\w+):([^{}]*)\|([^{}]*)\}", partial(_agreeing, arguments), template)
    english = {}
    for name, value in arguments.items():
        english[name] = _in_english(value)
    return template.format_map(english)


def _agreeing(arguments: Mapping[str, object], choice: re.Match[str]) -> str:
    count = arguments[choice[1]]
    return choice[2] if (len(count) if isinstance(count, list) else count) == 1 else choice[3]


def _in_english(argument: object) -> object:
    if type(argument) is tuple:
        return cell_name(argument)
    if type(argument) is list:
        return listing(map(_in_english, argument)) if argument else ""
    return argument


def text_of(what: object) -> str:
    """As `str`, but a phrase stays one. An object's `__str__` may return a phrase too."""
    return what if isinstance(what, str) else str(what)


def is_sentence(text: str) -> bool:
    """Whether a label states a rule, and does not just name something."""
    is_capitalised = text[:1].isupper() and " " in text and text.split()[-1].islower()
    return is_capitalised or text.endswith((".", "!"))


def as_noun(label: object) -> str:
    """A label, fit to stand inside a sentence. One that is itself a sentence is quoted.

    >>> as_noun("row 2"), as_noun("White cells connect.")
    ('row 2', 'the rule “White cells connect”')
    """
    text = text_of(label)
    if not is_sentence(text):
        return text
    if isinstance(text, Phrase):
        sentence: str = Phrase(text.template.removesuffix("."), **text.arguments)
    else:
        sentence = text.removesuffix(".")
    return Phrase("the rule “{sentence}”", sentence=sentence)
