"""The hints that the page stores, and its other words, in each language."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from kakuro_cp.language.catalogue import catalogue
from kakuro_cp.language.messages import say
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.reasoning.hints import successive_hints
from kakuro_cp.reasoning.steps import Step
from kakuro_cp.shared.levels import LEVELS
from kakuro_cp.shared.masks import mask_of
from kakuro_cp.shared.words import sentence

LANGUAGES = ("en", "fr")
"""Those of the page. A saved game holds its hints in this order, so a new one goes last."""

_FIRST_CODE = 0x100


def hints_of(puzzle: GridPuzzle, solution: Sequence[int], meter: Meter) -> list[dict[str, Any]]:
    return [
        {
            "target": puzzle.variable(hint.placements[0][:2]),
            "steps": list(map(_packed, hint.parts or [hint])),
        }
        for hint in successive_hints(puzzle, solution, meter)
    ]


def _packed(step: Step) -> list[Any]:
    """A list, to keep the page small. `unpacked` in hints.js names its items."""
    number = step.puzzle.variable
    struck: dict[int, int] = defaultdict(int)
    for row, col, digit in step.eliminations:
        struck[number((row, col))] |= 1 << digit
    cells = list(dict.fromkeys([*map(number, step.cells), *struck]))
    return [
        step.technique,
        [sentence(say(step.wording, language)) for language in LANGUAGES],
        cells,
        [mask_of(step.position.candidates_of(cell)) for cell in cells],
        list(struck.items()),
        next(([number((row, col)), digit] for row, col, digit in step.placements), 0),
        *map(_packed, step.links),
    ]


def abridged(hints: list[dict[str, Any]]) -> dict[str, Any]:
    """The hints with each phrase between numbers stored once. `unpacked` puts them back."""
    codes: dict[str, str] = {}

    def code(phrase: re.Match[str]) -> str:
        return codes.setdefault(phrase[0], f"~{chr(_FIRST_CODE + len(codes))}")

    def shortened(part: Any) -> Any:
        if isinstance(part, list):
            return list(map(shortened, part))
        return re.sub(r"\D{5,}|~", code, part) if isinstance(part, str) else part

    short = [hint | {"steps": shortened(hint["steps"])} for hint in hints]
    return {"hints": short, "phrases": list(codes)}


def vocabulary(language: str) -> dict[str, Any]:
    """The page's own words, and the name and the meaning of each technique and each term."""
    words = catalogue(language)

    def explained(table: str) -> dict[str, tuple[str, str]]:
        meanings = words.table(table)
        return {name: (say(Phrase(name), language), meanings[name]) for name in meanings}

    levels = {level: words.entries[f"print.{level}"] for level in LEVELS}
    shared = {"cell": words.entries["cell.name"], "between": words.entries["list.clauses"]}
    return {
        "index": LANGUAGES.index(language),
        "words": {**words.table("game"), **levels, **shared},
        "singular": words.singular,
        "techniques": explained("technique"),
        "terms": explained("term"),
    }
