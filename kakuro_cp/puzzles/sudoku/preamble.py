"""What a setter wrote and drew around a Sudoku, which may hold rules that are not typed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from kakuro_cp.errors import PuzzleError
from kakuro_cp.shared.words import listing

_EXCERPT = 120
_NORMAL_RULES = re.compile(
    r"(the |all |just |only |apply )?(normal|standard|classic|regular|usual|ordinary|basic|default)"
    r"( \d+x\d+)?( sudoku)?( rules?( of sudoku| for sudoku)?)?( appl(y|ies))?( only)?"
    r"|sudoku( rules( apply)?)?|rules|none|(and )?that s (it|all)|(have fun|good luck|enjoy)"
)
_NO_REPEATS = re.compile(
    r"without (any )?(repeats?|repetition|repeating)|no repeats|no (digit|number) repeats"
    r"|(do |does |may |must |can)not repeat"
)
_WORD_OF_NORMAL_RULES = re.compile(
    r"(appear|cell|column|contain|digit|hold|number|row)s?|box(es)?|a|all|and|each|empty|every"
    r"|exactly|fill|from|grid|has|have|in|into|must|of|once|or|place|put|so|such|that|the|through"
    r"|to|with"
)


@dataclass(frozen=True)
class Preamble:
    """It is kept so that converting loses none of it.

    ruleset:   the setter's own words for the rules.
    drawings:  the f-puzzles JSON of what is drawn but is no typed rule.
    unread:    a name for each part that may hold a rule, such as "3 lines".
    """

    author: str = ""
    ruleset: str = ""
    drawings: str = ""
    unread: tuple[str, ...] = ()

    def refusal(self, finding: str) -> PuzzleError:
        return PuzzleError(
            f"{listing(self.unread)} may hold rules that were not read, and by its typed rules "
            f"the puzzle {finding}; to ask about those alone, pass --typed-rules, or "
            "typed_rules=True when you load it"
        )


def without_sentences(prose: str, sentences: Iterable[object]) -> str:
    rest = " ".join(prose.split())
    for sentence in sorted(map(str, sentences), key=len, reverse=True):
        rest = rest.replace(sentence, "")
    return rest.strip()


def unread_prose(prose: str, size: int, has_regions: bool) -> list[str]:
    """A name for `prose`, unless all that it says is that normal rules apply."""
    sentences = re.split(r"(?<=[.!:;])\s+|[()]", prose)
    unread = [text for text in sentences if not _is_normal(text, size, has_regions)]
    text = " ".join(unread)
    excerpt = text if len(text) <= _EXCERPT else f"{text[:_EXCERPT]}..."
    return [f"the text {excerpt!r}"] if unread else []


def _is_normal(sentence: str, size: int, has_regions: bool) -> bool:
    words = re.findall(r"[^\s.,:;!'’\"*•–—/-]+", sentence.casefold().replace("×", "x"))
    if not words or _NORMAL_RULES.fullmatch(" ".join(words)):
        return True
    # Otherwise it must spell them out: it names the three houses, and uses no other idea.
    text = _NO_REPEATS.sub("once", " ".join(words))
    areas = {"region", "regions"} if has_regions else {"box", "boxes"}
    shapes = {f"{height}x{size // height}" for height in range(2, size) if size % height == 0}
    used = set(text.split())
    other_words = used - areas - shapes - {"1", str(size), f"{size}x{size}"}
    houses = {"row", "rows"}, {"column", "columns"}, areas
    names_houses = all(used & names for names in houses)
    return names_houses and all(map(_WORD_OF_NORMAL_RULES.fullmatch, other_words))
