"""The JSON of f-puzzles: the grid, its regions, and what is drawn on it but is no typed rule."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields
from itertools import chain, product
from math import isqrt
from typing import Any

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.sudoku.fpuzzles_rules import (
    entry_of,
    listed,
    number_or_text,
    objects,
    read_rules,
    rule_named,
)
from kakuro_cp.formats.writing import refuse
from kakuro_cp.puzzles.base import Grid, as_rows
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.rules import OneOf, Rule
from kakuro_cp.shared.arguments import whole_number
from kakuro_cp.shared.words import cell_name, counted, listing

_NEGATIVE = "negative:"
_DRAWINGS = {
    "line": "line",
    "circle": "circle",
    "rectangle": "rectangle",
    "text": "label",
    "cage": "outline",
}
_NO_RULE = {
    *("size", "grid", "title", "author", "ruleset", "solution", "successMessage"),
    *("fogofwar", "foglight", "triggereffect"),
    *("highlightConflicts", "disabledlogic", "truecandidatesoptions"),
    *_DRAWINGS,
}
_CELL_KEYS = {
    *("value", "given", "region", OneOf.key, "c", "cArray", "parity"),
    *("centerPencilMarks", "cornerPencilMarks", "candidates", "highlight", "highlightArray"),
}
_REPEATS_A_RULE = "fromConstraint", "isNewConstraint", "fromRangskSolver"
_METADATA = re.compile(r"\w+: .*|FOW|FOGLIGHT", re.DOTALL)
_LINE_COLOURS = {"renban": "#F067F0", "whispers": "#67F067"}
"""The sites show these rules only if a drawing repeats them."""


def from_data(data: Any, title: str = "") -> Sudoku:
    if not isinstance(data, dict) or "grid" not in data:
        raise PuzzleError("an f-puzzles puzzle is an object with a 'size' and a 'grid'")
    rows = listed(data["grid"], "grid")
    size = whole_number(number_or_text(data.get("size", len(rows))), "the size", 4, 25)
    if len(rows) != size or any(len(objects(row, "grid")) != size for row in rows):
        raise PuzzleError(f"the grid must be {size} rows of {size} cells, as its size says")
    cells = list(chain(*rows))
    givens, regions, rules = [], [], list[Rule]()
    for place, cell, box in zip(product(range(size), range(size)), cells, _boxes(size)):
        if unknown := [key for key, value in cell.items() if value and key not in _CELL_KEYS]:
            cause = f"the field {quoted(unknown[0])} of {cell_name(place)} is unknown"
            raise PuzzleError(f"{cause}, and could change the puzzle")
        givens.append(number_or_text(cell.get("value") or 0) if cell.get("given") else 0)
        regions.append(number_or_text(cell.get("region", box)))
        if marks := cell.get(OneOf.key):
            rules.append(OneOf(place, tuple(map(number_or_text, listed(marks, OneOf.key)))))
    if odd := [region for region in regions if not isinstance(region, int | None)]:
        raise PuzzleError(f"a cell's region is a number, not {quoted(odd[0])}")
    remarks = list(_drawings(data, cells))
    for key, value in data.items():
        if key == "negative" and value:
            words = (word for word in listed(value, key) if word != "foglight")
            rules += [rule_named(f"{_NEGATIVE}{word}")() for word in words]
        elif value and key not in _NO_RULE:
            rules += read_rules(key, value, remarks)
    published = _stored_answer(data, size, remarks)
    if isinstance(data.get("title"), str):
        title = " ".join(data["title"].encode(errors="replace").decode().split())[:200] or title
    grid = as_rows([whole_number(given, "a given", 0, size) for given in givens], size)
    return Sudoku(grid, title, "", regions, rules, list(dict.fromkeys(remarks)), published)


def _boxes(size: int) -> list[int]:
    """The region of each cell that names none."""
    height = max(n for n in range(1, isqrt(size) + 1) if size % n == 0)
    cells = product(range(size), repeat=2)
    return [row // height * height + col // (size // height) for row, col in cells]


def _drawings(data: dict[str, Any], cells: list[dict[str, Any]]) -> Iterator[str]:
    counts = {
        noun: sum(_is_unexplained(key, entry) for entry in objects(data.get(key) or [], key))
        for key, noun in _DRAWINGS.items()
    }
    counts["coloured cell"] = sum(bool(cell.get("c") or cell.get("cArray")) for cell in cells)
    if found := [counted(count, noun) for noun, count in counts.items() if count]:
        yield f"The drawing has {listing(found)}, which may stand for a rule that was not read."


def _is_unexplained(key: str, drawing: dict[str, Any]) -> bool:
    is_metadata = key == "cage" and _METADATA.fullmatch(str(drawing.get("value")))
    return not (is_metadata or any(map(drawing.get, _REPEATS_A_RULE)))


def _stored_answer(data: dict[str, Any], size: int, remarks: list[str]) -> Grid | None:
    notes = (str(cage.get("value")).partition("solution:") for cage in data.get("cage") or [])
    stored: Any = data.get("solution") or next((note[2] for note in notes if note[1]), [])
    if isinstance(stored, str):
        stored = re.findall(r"\w+|\." if size > 9 else r"[^\s,]", stored)
    digits = list(map(number_or_text, stored)) if isinstance(stored, list) else [stored]
    if len(digits) == size**2 and all(type(d) is int and 1 <= d <= size for d in digits):
        return as_rows(digits, size)
    if any(digit not in (0, ".", "", None) for digit in digits):
        remarks.append("The stored answer is not a full grid, and was not compared.")
    return None


def to_data(puzzle: Sudoku, solution: Grid | None) -> dict[str, Any]:
    """A solution is stored as the answer, and also entered as a player would."""
    size, regions, rules = puzzle.rows, puzzle.regions, puzzle.rules
    cells: list[dict[str, Any]] = [{} for _ in range(size**2)]
    for cell, given, digit in zip(cells, chain(*puzzle.grid), chain(*(solution or puzzle.grid))):
        cell |= {"value": digit, "given": True} if given else {"value": digit} if digit else {}
    for cell, region, box in zip(cells, chain(*(regions or ())), _boxes(size)):
        if region != box:
            cell["region"] = region
    data: dict[str, Any] = {
        "size": size,
        "title": puzzle.title_text,
        "ruleset": " ".join([*puzzle.layout().all_rules, *puzzle.remarks]),
        "grid": as_rows(cells, size),
    }
    for rule in rules:
        _add_rule(data, rule)
    if answer := solution or puzzle.published:
        data["solution"] = list(chain(*answer))
    kept: tuple[Rule, ...] = ()
    with suppress(PuzzleError, TypeError):
        kept = from_data(json.loads(json.dumps(data))).rules
    if lost := set(rules) - set(kept):
        keyless = {rule for rule in lost if not vars(type(rule)).get("key")}
        refuse("fpuzzles", min(map(str, keyless or lost)))
    return data


def _add_rule(data: dict[str, Any], rule: Rule) -> None:
    if isinstance(rule, OneOf):
        data["grid"][rule.cell[0]][rule.cell[1]][rule.key] = rule.values
    elif rule.key.startswith(_NEGATIVE):
        data.setdefault("negative", []).append(rule.key.removeprefix(_NEGATIVE))
    elif rule.key in _NO_RULE or not rule.key:
        refuse("fpuzzles", str(rule))
    elif not fields(rule):
        data[rule.key] = True
    else:
        data.setdefault(rule.key, []).append(entry := entry_of(rule, data["size"]))
        if colour := _LINE_COLOURS.get(rule.key):
            look = {"outlineC": colour, "width": 0.3, "isNewConstraint": True}
            data.setdefault("line", []).append({"lines": entry["lines"], **look})
