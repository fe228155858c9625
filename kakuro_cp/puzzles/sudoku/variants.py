"""What regions and rules add to a Sudoku: constraints, clues, violations, and their plain data."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

from kakuro_cp.errors import PuzzleError, quoted, unknown_name
from kakuro_cp.language.phrases import Phrase, as_noun
from kakuro_cp.model import Constraint
from kakuro_cp.puzzles.base import Violation, all_cells, as_rows
from kakuro_cp.puzzles.statements import Clue
from kakuro_cp.puzzles.sudoku.grid import VARIANT_SIZES
from kakuro_cp.rules.base import RULES, Cells, Grid, Rule
from kakuro_cp.shared.arguments import as_tuple
from kakuro_cp.shared.records import plain, read_fields
from kakuro_cp.shared.words import counted

Regions = tuple[tuple[int | None, ...], ...]
"""For each cell, its region's number from 0 in reading order, or None."""


class Variant(Grid):
    """The rules of one puzzle, together."""

    def validate(self) -> None:
        if self.size not in VARIANT_SIZES:
            raise PuzzleError(f"a Sudoku with regions or rules has 4 to 16 rows, not {self.size}")
        for rule in self.rules:
            rule.validate(self)

    def has_irregular_regions(self) -> bool:
        sides = [[len(set(axis)) for axis in zip(*region)] for region in self.regions]
        return any(height * width != self.size for height, width in sides)

    def constraints(self) -> Iterator[Constraint]:
        for rule in self.rules:
            self.speaker = rule
            for constraint in rule.constraints(self):
                yield constraint if constraint.clue is rule else constraint.labelled(rule, rule)

    def clues(self) -> list[Clue]:
        found = []
        for rule in self.rules:
            alternatives, places = rule.alternatives(self), rule.places(self)
            if alternatives and places and any(rule.constraints(self)):
                found.append(Clue(rule, rule, places, _value(rule), alternatives=alternatives))
        return found

    def with_values(self, values: Mapping[Any, int | None]) -> Iterator[Rule]:
        """The rules, with a new `value` for some; None leaves one out."""
        if unknown := values.keys() - set(self.rules):
            raise PuzzleError(f"{min(map(str, unknown))} is not a rule of this puzzle")
        rule: Any
        for rule in self.rules:
            value = values.get(rule, _value(rule))
            if value == _value(rule):
                yield rule
            elif value is not None:
                if not hasattr(rule, "value"):
                    raise PuzzleError(f"{rule} has no value to change; None removes it")
                yield replace(rule, value=value)

    def violations(self, solution: Iterable[Iterable[int]]) -> Iterator[Violation]:
        digits = dict(zip(all_cells(self.size, self.size), chain(*solution)))
        for rule in self.rules:
            for cells in rule.check(digits, self):
                text = Phrase("{rule} is broken, at {cells}", rule=as_noun(rule), cells=[*cells])
                yield Violation(text, tuple(cells))


def checked_regions(regions: Any, size: int) -> Regions:
    """From a label for each cell, in rows or flat, or from a list of cells for each region."""
    cells = all_cells(size, size)
    items = as_tuple(regions.tolist() if hasattr(regions, "tolist") else regions, "the regions")
    labels = list(items)
    if len(items) != len(cells):
        rows = [list(row) if isinstance(row, Iterable) else [] for row in items]
        labels = list(chain(*rows))
        if labels and all(isinstance(label, tuple | list) for label in labels):
            places = [(tuple(cell), number) for number, row in enumerate(rows) for cell in row]
            owners = {cell: number for cell, number in places if cell in cells}
            if len(owners) < len(labels):
                raise PuzzleError("the regions must not overlap or leave the grid")
            labels = list(map(owners.get, cells))
        elif list(map(len, rows)) != [size] * size:
            raise PuzzleError(f"the regions must be {size} rows of {size} labels")
    if odd := [label for label in labels if not isinstance(label, int | str | None)]:
        raise PuzzleError(f"a region's label is a number or a string, not {quoted(odd[0])}")
    known = [label for label in dict.fromkeys(labels) if label is not None]
    for label in known:
        if (count := labels.count(label)) != size:
            raise PuzzleError(f"region {label} has {counted(count, 'cell')}, but must have {size}")
    return as_rows([None if label is None else known.index(label) for label in labels], size)


def cells_of(regions: Regions) -> list[Cells]:
    found = defaultdict(list)
    for row, numbers in enumerate(regions):
        for col, number in enumerate(numbers):
            found[number].append((row, col))
    return [tuple(cells) for number, cells in found.items() if number is not None]


def checked_rules(rules: Any) -> tuple[Rule, ...]:
    for rule in (listed := as_tuple(list(rules) if isinstance(rules, set) else rules, "the rules")):
        if not isinstance(rule, Rule):
            raise PuzzleError(f"expected a rule, such as rules.AntiKnight(), not {quoted(rule)}")
    try:
        return tuple(dict.fromkeys(listed))
    except TypeError:
        raise PuzzleError("a rule must be a frozen dataclass whose fields are hashable") from None


def _value(rule: Rule) -> int:
    value = getattr(rule, "value", None)
    return value if isinstance(value, int) else 1


def rule_to_data(rule: Rule) -> dict[str, Any]:
    stored = RULES.get(rule.key)
    if not stored or stored.__qualname__ != type(rule).__qualname__:
        raise PuzzleError(f"{rule} cannot be written; give its class a `key` of its own")
    return {"rule": rule.key, **plain(rule)}


def rules_from_data(data: Any) -> Iterator[Rule]:
    for entry in as_tuple(data, "the rules"):
        key = entry.get("rule") if isinstance(entry, dict) else None
        if not isinstance(key, str) or key not in RULES:
            raise unknown_name("rule", key or entry, RULES)
        fields = {name: value for name, value in entry.items() if name != "rule"}
        yield RULES[key](**read_fields(RULES[key], fields))
