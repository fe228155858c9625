"""The JSON of f-puzzles: the grid, its regions, and the words and drawings around its rules."""

import json
import re
from dataclasses import replace
from itertools import chain, product
from math import isqrt
from typing import Any

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.rule_names import rules_named, states_rule
from kakuro_cp.formats.sudoku.fpuzzles_rules import (
    NEGATIVE,
    listed,
    number_or_text,
    objects,
    read_rules,
    rule_named,
)
from kakuro_cp.puzzles.base import Grid, as_rows
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.puzzles.sudoku.preamble import Preamble, without_sentences
from kakuro_cp.rules import OneOf, Rule
from kakuro_cp.rules.base import RULES
from kakuro_cp.shared.arguments import whole_number
from kakuro_cp.shared.words import cell_name, counted

COLOURS = "colours"
DRAWINGS = {
    "line": "line",
    "circle": "circle",
    "rectangle": "rectangle",
    "text": "label",
    "cage": "outline",
}
NO_RULE = {
    *("size", "grid", "title", "author", "ruleset", "solution", "metadata", "successMessage"),
    *("fogofwar", "foglight", "triggereffect"),
    *("highlightConflicts", "disabledlogic", "truecandidatesoptions"),
    *DRAWINGS,
}
_CELL_KEYS = {
    *("value", "given", "region", OneOf.key, "c", "cArray", "parity"),
    *("centerPencilMarks", "cornerPencilMarks", "candidates", "highlight", "highlightArray"),
}
_REPEATS_A_RULE = "fromConstraint", "isNewConstraint", "fromRangskSolver"
_NOTE = re.compile(r"(\w+): *(.*)", re.DOTALL)
_KNOWN_NOTES = re.compile(r"title|author|rules|solution|msg\w*|foglight|antiknight|antiking")
_SITE_WORDS = {
    "dashed line": "green line",
    "An outlined line": "A pink line",
    "outlined areas": "grey areas",
    "Outlined areas": "Grey areas",
    "shaded region": "shaded region or a cage",
    "number at its end": "number on it",
    "hollow thermometer": "blue thermometer",
    "wavy line": "blue line",
    "toothed line": "lavender line",
    "a line with triangles": "a peach line",
    "a line with diamonds": "a teal line",
    "beside an up-and-down arrow": "in a green cage",
    "above a left-and-right arrow": "in a red cage",
}
"""The sites draw some rules otherwise than we do."""
_HOUSE_RULE = re.compile(r"Each row, column and \w+ holds every digit from \S+ to \S+ once\.")


def from_data(data: Any, title: str = "") -> Sudoku:
    if not isinstance(data, dict) or "grid" not in data:
        raise PuzzleError("an f-puzzles puzzle is an object with a 'size' and a 'grid'")
    rows = listed(data["grid"], "grid")
    size = whole_number(number_or_text(data.get("size", len(rows))), "the size", 4, 25)
    if len(rows) != size or any(len(objects(row, "grid")) != size for row in rows):
        raise PuzzleError(f"the grid must be {size} rows of {size} cells, as its size says")
    cells = list(chain(*rows))
    givens, regions, rules = [], [], list[Rule]()
    for place, cell, box in zip(product(range(size), range(size)), cells, boxes(size)):
        if unknown := [key for key, value in cell.items() if value and key not in _CELL_KEYS]:
            cause = f"the field {quoted(unknown[0])} of {cell_name(place)} is unknown"
            raise PuzzleError(f"{cause}, and could change the puzzle")
        givens.append(number_or_text(cell.get("value") or 0) if cell.get("given") else 0)
        regions.append(number_or_text(cell.get("region", box)))
        if marks := cell.get(OneOf.key):
            rules.append(OneOf(place, tuple(map(number_or_text, listed(marks, OneOf.key)))))
    if odd := [region for region in regions if not isinstance(region, int | None)]:
        raise PuzzleError(f"a cell's region is a number, not {quoted(odd[0])}")
    notes, unread, remarks = _notes(data), list[str](), list[str]()
    for key, value in data.items():
        if key == "negative" and value:
            words = (word for word in listed(value, key) if word != "foglight")
            rules += [rule_named(f"{NEGATIVE}{word}")() for word in words]
        elif value and key not in NO_RULE:
            rules += read_rules(key, value, unread)
    for key, value in notes.items():
        if key in ("antiknight", "antiking") and _text(value).lower() == "true":
            rules.append(rule_named(key)())
        elif (key in RULES or key == "norowcol") and _text(value).lower() not in ("", "false"):
            unread.append(f"the setting {quoted(key)}")
    drawings = _drawings(data, has_rules=bool(rules))
    unread += [
        counted(len(drawn), DRAWINGS.get(k, "coloured cell")) for k, drawn in drawings.items()
    ]
    preamble = Preamble(
        author=_text(data.get("author") or notes.get("author")),
        drawings=json.dumps(drawings, separators=(",", ":")) if drawings else "",
        unread=tuple(dict.fromkeys(unread)),
    )
    published = _stored_answer(data.get("solution") or notes.get("solution") or [], size, remarks)
    title = " ".join(_text(data.get("title") or notes.get("title")).split())[:200] or title
    grid = as_rows([whole_number(given, "a given", 0, size) for given in givens], size)
    puzzle = Sudoku(grid, title, "", regions, rules, remarks, published, preamble=preamble)
    texts = dict.fromkeys(map(_text, [data.get("ruleset"), notes.get("rules")]))
    prose = "\n".join(filter(None, texts))
    if not prose and not all(states_rule(puzzle, name) for name in rules_named(title)):
        unread.append(f"the title {quoted(title)}")
        return puzzle.changed(preamble=replace(preamble, unread=tuple(dict.fromkeys(unread))))
    # A link has no alphabet, though our sentence in it may name one.
    ours = [*puzzle.sentences(), *site_sentences(puzzle)]
    is_ours = not without_sentences(_HOUSE_RULE.sub("", prose), ours)
    return puzzle if is_ours else puzzle.with_ruleset(prose)


def boxes(size: int) -> list[int]:
    """The region of each cell that names none."""
    height = max(n for n in range(1, isqrt(size) + 1) if size % n == 0)
    cells = product(range(size), repeat=2)
    return [row // height * height + col // (size // height) for row, col in cells]


def site_sentences(puzzle: Sudoku) -> list[str]:
    """The rules in words that fit the sites' drawing of them."""
    sentences = map(str, (puzzle.changed(alphabet="") if puzzle.alphabet else puzzle).sentences())
    ours = re.compile("|".join(_SITE_WORDS))
    return [ours.sub(lambda words: _SITE_WORDS[words[0]], sentence) for sentence in sentences]


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(map(_text, value))
    return "" if value is None else str(value).encode(errors="replace").decode()


def _notes(data: dict[str, Any]) -> dict[str, Any]:
    """SudokuPad's metadata: an object, and cages whose text is `name: value`."""
    if not isinstance(metadata := data.get("metadata") or {}, dict):
        raise PuzzleError(f"'metadata' must be an object, not {quoted(metadata)}")
    notes = dict(metadata)
    for name, value in filter(None, map(_note_in, objects(data.get("cage") or [], "cage"))):
        notes[name] = [notes[name], value] if name == "rules" and name in notes else value
    return notes


def _note_in(cage: dict[str, Any]) -> tuple[str, str] | None:
    """Any other text in a cage that has cells may be a clue."""
    note = _NOTE.fullmatch(str(cage.get("value")))
    is_note = note and (_KNOWN_NOTES.fullmatch(note[1]) or not cage.get("cells"))
    return (note[1], note[2]) if note and is_note else None


def _drawings(data: dict[str, Any], has_rules: bool) -> dict[str, list[Any]]:
    """Those that may stand for a rule, by their key."""

    def is_explained(key: str, drawing: dict[str, Any]) -> bool:
        if key == "cage" and (_note_in(drawing) or drawing.get("value") in ("FOW", "FOGLIGHT")):
            return True
        return has_rules and any(map(drawing.get, _REPEATS_A_RULE))

    found: dict[str, list[Any]] = {
        key: [entry for entry in objects(data.get(key) or [], key) if not is_explained(key, entry)]
        for key in DRAWINGS
    }
    found[COLOURS] = [
        [row, col, colours]
        for row, cells in enumerate(data["grid"])
        for col, cell in enumerate(cells)
        if (colours := {key: cell[key] for key in ("c", "cArray") if cell.get(key)})
    ]
    return {key: entries for key, entries in found.items() if entries}


def _stored_answer(stored: Any, size: int, remarks: list[str]) -> Grid | None:
    if isinstance(stored, str):
        stored = re.findall(r"\w+|\." if size > 9 else r"[^\s,]", stored)
    digits = list(map(number_or_text, stored)) if isinstance(stored, list) else [stored]
    if len(digits) == size**2 and all(type(d) is int and 1 <= d <= size for d in digits):
        return as_rows(digits, size)
    if any(digit not in (0, ".", "", None) for digit in digits):
        remarks.append("The stored answer is not a full grid, and was not compared.")
    return None
