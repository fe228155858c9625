"""Rules to and from f-puzzles' JSON, by the key and the fields of each class."""

import re
from collections.abc import Iterator
from dataclasses import MISSING, fields
from typing import Any

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.reading import as_number
from kakuro_cp.rules import (
    BlackDot,
    Cage,
    ColumnIndexer,
    ExtraRegion,
    LittleKiller,
    RowIndexer,
    WhiteDot,
)
from kakuro_cp.rules.base import RULES, Grid, Rule
from kakuro_cp.shared.words import Cell

NEGATIVE = "negative:"

_CELL = re.compile(r"R([0-9]{1,2})C([0-9]{1,2})", re.IGNORECASE)
# A little killer's `cells` follow from its place and direction.
_NO_MEANING = re.compile(r".*C|cells|width|height|size|angle|fromConstraint|is\w+Constraint")
_UNMARKED = {WhiteDot.key: 1, BlackDot.key: 2}
"""SudokuPad prints any value of a dot inside it, so the usual ones are left out."""
_INDEXERS = RowIndexer, ColumnIndexer
"""Each is one cell, and f-puzzles lists many in one object."""


def rule_named(key: str) -> type[Rule]:
    if key not in RULES:
        raise PuzzleError(f"the rule {quoted(key)} is unknown, and the puzzle depends on it")
    return RULES[key]


def listed(value: Any, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise PuzzleError(f"{quoted(what)} must be a list, not {quoted(value)}")
    return value


def objects(value: Any, what: str) -> list[dict[str, Any]]:
    for entry in listed(value, what):
        if not isinstance(entry, dict):
            raise PuzzleError(f"{quoted(what)} must hold objects, not {quoted(entry)}")
    return list(value)


def number_or_text(value: Any) -> Any:
    number = as_number(value.strip()) if isinstance(value, str) else None
    return value if number is None else number


def read_rules(key: str, value: Any, unread: list[str]) -> Iterator[Rule]:
    """The rules under one key. What is passed over is added to `unread`."""
    rule = rule_named(key)
    if not fields(rule):
        if value is not True:
            raise PuzzleError(f"{quoted(key)} must be true or false, not {quoted(value)}")
        yield rule()
        return
    known = {_stored_name(field.name) for field in fields(rule)} | {ExtraRegion.key}
    for number, entry in enumerate(objects(value, key), 1):
        for name, held in entry.items():
            if held and name not in known and not _NO_MEANING.fullmatch(name):
                unread.append(f"the field {quoted(name)} of {quoted(key)}")
        try:
            is_region = rule is Cage and entry.get(ExtraRegion.key) and not entry.get("value")
            yield from _entry_rules(ExtraRegion if is_region else rule, entry)
        except PuzzleError as error:
            raise PuzzleError(f"in {key} {number}, {error.cause}") from None


def _entry_rules(rule: type[Rule], entry: dict[str, Any]) -> Iterator[Rule]:
    """One rule for each line. The editor also saves marks that were begun and left empty."""
    if issubclass(rule, _INDEXERS):
        yield from (rule(cell) for cell in _read_field("cells", entry.get("cells")))
        return
    arguments = {}
    for field in fields(rule):
        value = entry.get(name := _stored_name(field.name))
        is_empty = value in ("", []) or (value is None and name.startswith("value"))
        is_empty |= rule in (Cage, LittleKiller) and name == "value" and number_or_text(value) == 0
        if value is not None and not is_empty:
            arguments[field.name] = _read_field(field.name, value)
        elif field.default is MISSING and field.default_factory is MISSING:
            if is_empty:
                return
            raise PuzzleError(f"{quoted(name)} is missing")
    if "line" not in arguments:
        yield rule(**arguments)
        return
    for line in arguments.pop("line"):
        if line:
            yield rule(**arguments | {"line": line})


def _read_field(name: str, value: Any) -> Any:
    if name == "cell":
        return _cell(value)
    if name == "line":
        return [[*map(_cell, listed(line, "lines"))] for line in listed(value, "lines")]
    if name.endswith("cells"):
        return tuple(map(_cell, listed(value, _stored_name(name))))
    return tuple(map(number_or_text, value)) if isinstance(value, list) else number_or_text(value)


def _cell(name: Any) -> Cell:
    if not (match := isinstance(name, str) and _CELL.fullmatch(name)):
        raise PuzzleError(f"{quoted(name)} is not a cell such as R1C2")
    return int(match[1]) - 1, int(match[2]) - 1


def name_of(cell: Cell) -> str:
    return f"R{cell[0] + 1}C{cell[1] + 1}"


def _stored_name(field: str) -> str:
    return "lines" if field == "line" else re.sub("_(.)", lambda match: match[1].upper(), field)


def entry_of(rule: Rule, size: int) -> dict[str, Any]:
    """The object that stands for a rule with fields."""
    held = {field.name: getattr(rule, field.name) for field in fields(rule)}
    if isinstance(rule, LittleKiller):  # f-puzzles also stores the cells that it points at.
        held["cells"] = rule.places(Grid(size, (), ()))
    if isinstance(rule, _INDEXERS):
        held["cells"] = [held.pop("cell")]
    if rule.key in _UNMARKED and held["value"] == _UNMARKED[rule.key]:
        del held["value"]
    return {
        _stored_name(name): _written_field(name, value)
        for name, value in held.items()
        if value is not None
    }


def _written_field(name: str, value: Any) -> Any:
    if name == "cell":
        return name_of(value)
    if name == "line" or name.endswith("cells"):
        cells = list(map(name_of, value))
        return [cells] if name == "line" else cells
    return str(value) if type(value) is int else value
