"""A Sudoku as f-puzzles' JSON, written so that the sites show every clue."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields
from itertools import chain, pairwise
from typing import Any

from kakuro_cp import rules
from kakuro_cp.drawing.shapes import Text
from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats.sudoku import fpuzzles
from kakuro_cp.formats.sudoku.fpuzzles_rules import NEGATIVE, entry_of, name_of
from kakuro_cp.formats.writing import refuse
from kakuro_cp.puzzles.base import Grid, as_rows
from kakuro_cp.puzzles.sudoku import Sudoku

_REPEATED = {
    rules.Renban.key: ("Renban", "#F067F0"),
    rules.Whisper.key: ("Whispers", "#67F067"),
    rules.RegionSumLine.key: ("Region Sum Line", "#2ECBFF"),
    rules.EntropicLine.key: ("Entropic Line", "#FFCCAA"),
    rules.ModularLine.key: ("Modular Line", "#33BBAA"),
    rules.ZipperLine.key: ("Zipper Line", "#CDB1EC"),
    rules.SlowThermometer.key: ("Slow Thermometer", "#6495ED"),
    rules.RowIndexer.key: ("Row Indexer", "#7CC77C"),
    rules.ColumnIndexer.key: ("Column Indexer", "#C77C7C"),
    rules.XSum.key: ("X Sum", "#000000"),
    rules.Skyscraper.key: ("Skyscraper", "#000000"),
}
"""The sites show these rules only if a drawing repeats them, with this name and colour."""
_FRAMES = {rules.XSum.key: "◯", rules.Skyscraper.key: "▯"}


def to_data(puzzle: Sudoku, solution: Grid | None) -> dict[str, Any]:
    """A solution is stored as the answer, and also entered as a player would."""
    size, preamble = puzzle.rows, puzzle.preamble
    data: dict[str, Any] = {
        "size": size,
        "title": puzzle.title_text,
        **({"author": preamble.author} if preamble.author else {}),
        "ruleset": preamble.ruleset or " ".join(fpuzzles.site_sentences(puzzle)),
        "grid": as_rows(_cells(puzzle, solution), size),
    }
    grid = rules.Grid(size, (), puzzle.rules)
    for rule in puzzle.rules:
        if not _can_be_shown(rule, grid):
            refuse("fpuzzles", str(rule))
        _add_rule(data, rule, size)
        for key, drawing in _drawings_of(rule, grid):
            data.setdefault(key, []).append(drawing)
    if preamble.drawings:
        _add_setters_drawings(data, preamble.drawings)
    if answer := solution or puzzle.published:
        data["solution"] = list(chain(*answer))
    _require_round_trip(puzzle, data)
    return data


def _cells(puzzle: Sudoku, solution: Grid | None) -> list[dict[str, Any]]:
    cells: list[dict[str, Any]] = [
        {"value": digit, "given": True} if given else {"value": digit} if digit else {}
        for given, digit in zip(chain(*puzzle.grid), chain(*(solution or puzzle.grid)))
    ]
    for cell, region, box in zip(cells, chain(*puzzle.regions or ()), fpuzzles.boxes(puzzle.rows)):
        if region != box:
            cell["region"] = region
    return cells


def _can_be_shown(rule: rules.Rule, grid: rules.Grid) -> bool:
    match rule:
        case rules.Arrow():  # A pill is read across or down.
            steps = {(r - row, c - col) for (row, col), (r, c) in pairwise(rule.cells)}
            return len(rule.line) > 1 and steps in (set(), {(0, 1)}, {(1, 0)})
        case rules.BetweenLine():
            return len(rule.line) > 1
        case rules.Whisper():  # f-puzzles drops any but the German and the Dutch kind.
            return (grid.size + 1) // 2 - rule.least(grid) in (0, 1)
        case rules.WhiteDot() | rules.BlackDot() | rules.XV():
            return sum(abs(a - b) for a, b in zip(*rule.cells)) == 1
    return bool(rule.key) and rule.key not in fpuzzles.NO_RULE


def _add_rule(data: dict[str, Any], rule: rules.Rule, size: int) -> None:
    if isinstance(rule, rules.OneOf):
        data["grid"][rule.cell[0]][rule.cell[1]][rule.key] = rule.values
    elif rule.key.startswith(NEGATIVE):
        data.setdefault("negative", []).append(rule.key.removeprefix(NEGATIVE))
    elif not fields(rule):
        data[rule.key] = True
    elif type(rule) is rules.ExtraRegion and len(rule.cells) < size:
        # SudokuPad gives an extra region the total of all the digits.
        data.setdefault(rules.Cage.key, []).append(entry_of(rule, size) | {rule.key: True})
    else:
        data.setdefault(rule.key, []).append(entry_of(rule, size))


def _drawings_of(rule: rules.Rule, grid: rules.Grid) -> Iterator[tuple[str, dict[str, Any]]]:
    """What the sites would not show of a rule by themselves: its figure, or a note in a cell."""
    if rule.key in _REPEATED:
        source, colour = _REPEATED[rule.key]
        for key, drawing in _figure_of(rule.key, entry_of(rule, grid.size), colour):
            yield key, drawing | {"fromConstraint": source}
    if isinstance(rule, rules.OneOf | rules.Whisper | rules.Clone):
        for note in rule.marks(grid):
            if isinstance(note, Text):
                label = {"cells": [name_of((int(note.y), int(note.x)))], "value": note.text}
                look = {"fontC": "#000000", "size": min(0.4, 1.6 / len(note.text))}
                yield "text", label | look | {"fromConstraint": type(rule).__name__}


def _figure_of(
    key: str, entry: dict[str, Any], colour: str
) -> Iterator[tuple[str, dict[str, Any]]]:
    match entry:
        case {"lines": lines}:
            yield "line", {"lines": lines, "outlineC": colour, "width": 0.3}
            if key == rules.SlowThermometer.key:
                bulb = {"baseC": colour, "outlineC": colour, "width": 0.8, "height": 0.8}
                yield "circle", {"cells": lines[0][:1]} | bulb
        case {"cell": cell, "value": value} if key in _FRAMES:
            for text, size in (_FRAMES[key], 1.2), (value, 0.7):
                yield "text", {"cells": [cell], "value": text, "fontC": colour, "size": size}
        case {"cells": cells}:
            yield "cage", {"cells": cells, "outlineC": colour, "fontC": "#000000"}


def _add_setters_drawings(data: dict[str, Any], stored: str) -> None:
    try:
        drawings = json.loads(stored)
        for row, col, colours in drawings.pop(fpuzzles.COLOURS, ()):
            data["grid"][row][col].update(colours)
        for key in fpuzzles.DRAWINGS:
            if key in drawings:
                data.setdefault(key, []).extend(drawings[key])
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise PuzzleError("the drawings in this puzzle's preamble are damaged") from None


def _require_round_trip(puzzle: Sudoku, data: dict[str, Any]) -> None:
    kept: tuple[rules.Rule, ...] = ()
    unread: tuple[str, ...] = ()
    with suppress(PuzzleError, TypeError):
        copy = fpuzzles.from_data(json.loads(json.dumps(data)))
        kept, unread = copy.rules, copy.preamble.unread
    if lost := set(puzzle.rules) - set(kept):
        keyless = {rule for rule in lost if not vars(type(rule)).get("key")}
        refuse("fpuzzles", min(map(str, keyless or lost)))
    if len(unread) < len(puzzle.preamble.unread):
        refuse("fpuzzles", *(part for part in puzzle.preamble.unread if part not in unread))
