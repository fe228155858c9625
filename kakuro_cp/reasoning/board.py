"""A grid part-way to its solution: the digits placed, and the candidates left.

Inside this package a cell is an index, row * cols + col, and candidates are a bit mask.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from typing import Literal

from kakuro_cp.kernel.links import Chain
from kakuro_cp.language.messages import Fitting, Message, Series
from kakuro_cp.model import DistinctSum
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.reasoning.areas import Areas, Leftover
from kakuro_cp.reasoning.fillings import usable_digits
from kakuro_cp.reasoning.groups import Group, shape_of
from kakuro_cp.reasoning.setting import Setting
from kakuro_cp.shared.masks import (
    ADDENDS,
    fitting_combinations,
    is_single,
    mask_of,
    union,
    values_of,
)
from kakuro_cp.shared.words import Cell

Reason = Message | Series | str | list[Message]
"""A list has several wordings of one reason, fullest first."""

Feature = Literal[
    "cells",
    "houses",
    "rows and columns",
    "sums",
    "crossing sums",
    "sums among houses",
    "combination rule",
    "other rules",
]


@dataclass(slots=True)
class Finding:
    """A deduction. `cells` are all those whose candidates it rests on, or that it changes."""

    text: Message | str
    cells: Sequence[int]
    place: tuple[int, int] | None = None
    remove: Mapping[int, int] = field(default_factory=dict)
    extra_cost: float = 0
    group: int | None = None
    """The index of the group in which it was found, for a technique that looks at one."""
    chain: Chain | None = None
    """The links of a contradiction, whose indices are those of the board's model."""
    fuller: "Callable[[Board], Finding | None] | None" = None
    """The same with a fuller reason, which is worked out only for a step that is shown."""


class Board:
    """Placing a digit strikes it from the other cells of its groups, without a step of its own.

    Unless it is `worded`, nobody reads the text of its findings, and a technique may leave it out.
    """

    def __init__(
        self, puzzle: GridPuzzle, worded: bool = True, setting: Setting | None = None
    ) -> None:
        self.puzzle, self.worded, self.cols = puzzle, worded, puzzle.cols
        self.setting = setting = setting or Setting(puzzle)
        self.model, givens = setting.model, setting.givens
        domains = self.model.domains
        self.all_digits = union({domains[cell] for cell in givens})
        self.digits = [0] * (puzzle.rows * self.cols)
        self.candidates = self.digits.copy()
        """0 for a cell that is filled, or takes no digit."""
        self.groups: list[Group] = []
        self.groups_of: list[tuple[Group, ...]] = [()] * len(self.digits)
        self._add_groups()
        self.houses = self._find_houses()
        self.changed: list[Group] = []
        """A log of the groups whose cells have changed."""
        self.lost: list[int] = []
        """A log of the masks of the candidates that were removed."""
        self.placed: list[tuple[int, int]] = []
        self.open_count = len(givens)
        for cell, given in givens.items():
            if given:
                self._fill(cell, given)
            else:
                self.candidates[cell] = domains[cell]
        for group in self.groups:
            for cell in group.open if group.free != self.all_digits else ():
                self.candidates[cell] &= group.free

    def _add_groups(self) -> None:
        domains, sums = self.model.domains, {}
        names = self.setting.group_names if self.worded else repeat("")
        for part, name in zip(self.setting.groups, names):
            cells = tuple(sorted(part.variables))
            if isinstance(part, DistinctSum):
                digits = self.all_digits & ADDENDS
                group = self._add_group(name, cells, digits, part.total, part.direction)
                sums[cells, part.total] = group
            else:
                self._add_group(name, cells, union({domains[cell] for cell in cells}))
        for rule in self.setting.combinations:
            for parts in rule.alike():
                keys = ((tuple(sorted(part.variables)), part.total) for part in parts)
                alike = [sums[key] for key in keys if key in sums]
                for group in alike:
                    group.alike = alike
        # Singles are looked for group by group, so a cell that has none gets its own.
        for cell in self.setting.givens:
            if not self.groups_of[cell]:
                self._add_group(self.at(cell), (cell,), self.all_digits)

    def _add_group(
        self, name: object, cells: tuple[int, ...], digits: int, total: int = 0, direction: str = ""
    ) -> Group:
        index, usable = len(self.groups), total and usable_digits(len(cells), total, digits)
        group = Group(index, name, cells, total, direction, digits, digits, [*cells], total, usable)
        self.groups.append(group)
        for cell in cells:
            self.groups_of[cell] += (group,)
        return group

    def _find_houses(self) -> list[Group]:
        """A stray house among sums, such as a run of nine cells without its clue, is left out."""
        houses = [g for g in self.groups if not g.total and g.digits.bit_count() == len(g.cells)]
        covered = set().union(*(house.cells for house in houses))
        if len(covered) < len(self.setting.givens) and self.has_sums:
            return []
        for house in houses:
            house.shape = shape_of(house.cells, self.cols) if self.has_lines else "region"
        return houses

    @cached_property
    def has_lines(self) -> bool:
        """Without a rule for each row or column, a straight or square house is so by chance."""
        groups = (group.cells for group in self.groups if not group.total)
        lines = (cells for cells in groups if shape_of(cells, self.cols) in ("row", "column"))
        return len(set().union(*lines)) == len(self.setting.givens)

    @cached_property
    def has_sums(self) -> bool:
        return any(group.total for group in self.groups)

    def features(self) -> set[Feature]:
        """What its model offers to the techniques."""
        present: dict[Feature, object] = {
            "cells": True,
            "houses": self.houses,
            "rows and columns": self.lattice,
            "sums": self.has_sums,
            "crossing sums": self.directions,
            "sums among houses": self.houses and self.has_sums,
            "combination rule": self.setting.combinations,
            "other rules": self.setting.rules,
        }
        return {feature for feature, found in present.items() if found}

    @cached_property
    def lattice(self) -> tuple[list[Group], list[Group]] | None:
        """The houses that are rows and those that are columns, if each crosses all the others."""
        by_cells = {house.cells: house for house in self.houses}
        rows = sorted(cells for cells, house in by_cells.items() if house.shape == "row")
        columns = [by_cells[cells] for cells in zip(*rows) if cells in by_cells]
        if not rows or any(len(row) != len(columns) for row in rows):
            return None
        return [by_cells[row] for row in rows], columns

    @cached_property
    def directions(self) -> tuple[str, ...]:
        """The names of two families of sums, each without overlap; empty if there are not two."""
        families: dict[str, list[int]] = defaultdict(list)
        for group in self.groups:
            if group.direction:
                families[group.direction] += group.cells
        apart = tuple(name for name, cells in families.items() if len(set(cells)) == len(cells))
        return apart[:2] if len(apart) > 1 else ()

    @cached_property
    def crossings(self) -> list[Sequence[Group]]:
        """For each cell, its sums in the two `directions`."""
        crossings: list[Sequence[Group]] = [()] * len(self.digits)
        for direction in self.directions:
            for group in self.groups:
                for cell in group.cells if group.direction == direction else ():
                    crossings[cell] = (*crossings[cell], group)
        return crossings

    @cached_property
    def memberships(self) -> list[int]:
        """For each cell, the mask of the indices of its groups."""
        return [mask_of(group.index for group in groups) for groups in self.groups_of]

    @cached_property
    def areas(self) -> Areas:
        return Areas(self.groups, self.lattice or (), self.cols)

    def leftovers(self, several: bool) -> list[Leftover]:
        return self.areas.leftovers(several, self.placed)

    def is_cell(self, variable: int) -> bool:
        """False for an auxiliary variable, and for a square that takes no digit."""
        return variable in self.setting.givens

    def domains(self) -> list[int]:
        """The board in the terms of its model, whose auxiliary variables stay as they began."""
        cells = [mask or 1 << digit for mask, digit in zip(self.candidates, self.digits)]
        return [*cells, *self.model.domains[len(cells) :]]

    def _fill(self, cell: int, digit: int) -> None:
        self.digits[cell] = digit
        self.placed.append((cell, digit))
        self.open_count -= 1
        for group in self.groups_of[cell]:
            group.open.remove(cell)
            group.free &= ~(1 << digit)
            group.rest -= digit
            if group.total:
                group.usable = usable_digits(len(group.open), group.rest, group.free)

    def place(self, cell: int, digit: int) -> None:
        candidates, bit = self.candidates, 1 << digit
        self._fill(cell, digit)
        self.remove(cell, candidates[cell])
        for group in self.groups_of[cell]:
            for other in group.open:
                if candidates[other] & bit:
                    self.remove(other, bit)

    def enter(self, entries: Mapping[Cell, int]) -> None:
        """Place a player's digits, in the cells that are open."""
        for (row, col), digit in entries.items():
            if not self.digits[row * self.cols + col]:
                self.place(row * self.cols + col, digit)

    def remove(self, cell: int, mask: int) -> None:
        self.lost.append(self.candidates[cell] & mask)
        self.candidates[cell] &= ~mask
        for group in self.groups_of[cell]:
            group.fitting = group.spots = None
            self.changed += group.alike or (group,)

    def apply(self, finding: Finding) -> None:
        for cell, mask in finding.remove.items():
            self.remove(cell, mask)
        if finding.place:
            self.place(*finding.place)

    def removable(self, cells: Iterable[int], mask: int) -> dict[int, int]:
        """The candidates within `mask` of each of the cells that has any."""
        candidates = self.candidates
        return {cell: candidates[cell] & mask for cell in cells if candidates[cell] & mask}

    def open_cells(self) -> list[int]:
        return [cell for cell, mask in enumerate(self.candidates) if mask]

    def places(self, group: Group, digit: int) -> list[int]:
        candidates, bit = self.candidates, 1 << digit
        return [cell for cell in group.open if candidates[cell] & bit]

    def spots(self, group: Group) -> list[int]:
        """For each digit, the mask of the indices in `group.cells` that have it as a candidate."""
        if group.spots is None:
            group.spots = spots = [0] * self.all_digits.bit_length()
            for index, cell in enumerate(group.cells):
                for digit in values_of(self.candidates[cell]):
                    spots[digit] |= 1 << index
        return group.spots

    def fitting(self, run: Group) -> list[int]:
        """The combinations for a run's open cells that its candidates still allow."""
        if run.fitting is None:
            run.fitting = fitting_combinations(run.rest, map(self.candidates.__getitem__, run.open))
        return run.fitting

    def at(self, cell: int) -> Cell:
        return divmod(cell, self.cols)

    def symbol(self, digit: int) -> str:
        return self.setting.symbols[digit - 1] if self.worded else ""

    def names(self, cells: Iterable[int], conjunction: str = "and") -> Series:
        return Series(map(self.at, cells), conjunction)

    def spelled(self, mask: int, conjunction: str = "and") -> Series:
        return Series(map(self.symbol, values_of(mask)), conjunction)

    def holding(self, cell: int) -> Message:
        """Such as "r1c2 is 4 or 7"."""
        held = self.candidates[cell] or 1 << self.digits[cell]
        return Message("cell.holds", cell=self.at(cell), digits=self.spelled(held, "or"))

    def losses(self, remove: Mapping[int, int]) -> Series:
        """Such as "r1c2 and r1c3 cannot be 4, and r1c5 cannot be 4 or 7"."""
        cells_by_mask = defaultdict(list)
        for cell, mask in remove.items():
            cells_by_mask[mask].append(cell)
        parts = [self._loss(cells, mask) for mask, cells in cells_by_mask.items()]
        return Series(parts, "also" if len(parts) < 3 else "clauses")

    def _loss(self, cells: list[int], mask: int) -> Message:
        key = "result.not_digit" if is_single(mask) else "result.not_digits"
        digits = self.spelled(mask, "nor")
        return Message(key, cells=self.names(cells), digits=digits)

    def elimination(self, why: Reason, cells: Iterable[int], remove: Mapping[int, int]) -> Finding:
        text: Message | str = ""
        if self.worded:
            digits, count = self.spelled(union(remove.values())), len(remove)
            results = self.losses(remove), Message("result.struck", digits=digits, count=count)
            text = Fitting(
                *(Message("result.so", reason=r, result=s) for r in _wordings(why) for s in results)
            )
        return Finding(text, [*cells, *remove], None, remove)

    def placement(self, why: Reason, cells: Iterable[int], cell: int, digit: int) -> Finding:
        text: Message | str = ""
        if self.worded:
            result = {"cell": self.at(cell), "digit": self.symbol(digit)}
            text = Fitting(*(Message("result.placed", reason=r, **result) for r in _wordings(why)))
        return Finding(text, [cell, *cells], (cell, digit))


def _wordings(why: Reason) -> Sequence[object]:
    return why if isinstance(why, list) else [why]
