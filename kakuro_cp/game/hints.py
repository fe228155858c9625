"""The hints that the page stores, and the words that explain their terms, in each language."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from kakuro_cp.language import say
from kakuro_cp.language.catalogue import catalogue
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.reasoning.hints import successive_hints
from kakuro_cp.reasoning.steps import Step
from kakuro_cp.shared.masks import mask_of
from kakuro_cp.shared.words import sentence

LANGUAGES = ("en", "fr")
"""Those in which the page has its own words."""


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


def glossary() -> dict[str, Any]:
    """For each language, the name and the meaning of each technique and each term."""
    return {
        language: {
            "index": index,
            "techniques": _explained(language, "technique."),
            "terms": _explained(language, "term."),
        }
        for index, language in enumerate(LANGUAGES)
    }


def _explained(language: str, table: str) -> dict[str, tuple[str, str]]:
    entries = catalogue(language).entries
    return {
        key.removeprefix(table): (name, entries.get(key.replace(table, "glossary."), ""))
        for key, name in entries.items()
        if key.startswith(table)
    }
