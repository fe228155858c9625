"""What a rule of variant Sudoku provides, and the grid that it speaks about."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from itertools import product
from typing import Any, ClassVar

from kakuro_cp.drawing.shapes import Shape
from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.model import (
    AllDifferent,
    Clause,
    Constraint,
    DistinctSum,
    Linear,
    Regular,
    Table,
    among,
    domain,
)
from kakuro_cp.shared.arguments import as_tuple, whole_number
from kakuro_cp.shared.limits import MAX_CLUE
from kakuro_cp.shared.words import Cell, cell_name

Cells = tuple[Cell, ...]
Digits = Mapping[Cell, int]
"""What each cell holds; 0 is a blank."""

RULES: dict[str, "type[Rule]"] = {}
"""The classes, by their `key`. One of ours is displaced only if it has one of `_SHARED_KEYS`."""

_SHARED_KEYS = {
    *("regionsumline", "entropicline", "modularline", "zipperline", "slowthermometer"),
    *("xsum", "skyscraper", "rowindexer", "columnindexer"),
}
"""Programs that are older than our classes for these keys may have their own."""

Step = Callable[..., Hashable | None]


class Grid:
    """A Sudoku as its rules see it. Its methods make constraints from cells."""

    def __init__(self, size: int, regions: Sequence[Cells], rules: Sequence["Rule"]) -> None:
        self.size, self.regions, self.rules = size, regions, rules
        self.digits = range(1, size + 1)
        self.extra_domains: list[int] = []
        self.speaker: Rule | None = None
        """The rule whose constraints are being made, which is their label and their clue."""

    @property
    def cells(self) -> Iterator[Cell]:
        return product(range(self.size), range(self.size))

    def variables(self, cells: Iterable[Cell]) -> list[int]:
        return [row * self.size + col for row, col in cells]

    def new_variable(self, values: Iterable[int]) -> int:
        """One that is no cell, and no part of the answer."""
        self.extra_domains.append(domain(values))
        return self.size**2 + len(self.extra_domains) - 1

    def pairs(self, *moves: Cell) -> Iterator[tuple[Cell, Cell]]:
        """Each cell with each other that is one of these moves away."""
        for (row, col), (down, right) in product(self.cells, moves):
            if 0 <= row + down < self.size and 0 <= col + right < self.size:
                yield (row, col), (row + down, col + right)

    def distinct(self, cells: Iterable[Cell], total: int | None = None) -> Constraint:
        variables = self.variables(cells)
        if total is None:
            return AllDifferent(variables, self.speaker, self.speaker)
        return DistinctSum(variables, total, self.speaker, "", self.speaker)

    def weighted(self, terms: Iterable[tuple[int, Cell]], total: int) -> Constraint:
        weights = [(weight, row * self.size + col) for weight, (row, col) in terms]
        return Linear(weights, total, total, self.speaker, self.speaker)

    def somewhere(self, cells: Iterable[Cell], digits: Iterable[int]) -> Constraint:
        """One of the cells holds one of the digits."""
        digits = tuple(digits)
        conditions = [among(variable, digits) for variable in self.variables(cells)]
        return Clause(conditions, self.speaker, self.speaker)

    def related(
        self, cells: Sequence[Cell], test: Callable[..., bool], *more: object
    ) -> Constraint:
        """The digits of two or three cells pass `test(*digits, *more)`."""
        return Table(
            self.variables(cells),
            _passing(self.size, len(cells), test, *more),
            self.speaker,
            self.speaker,
        )

    def scanned(
        self, cells: Iterable[Cell], step: Step, start: Hashable, goal: Hashable
    ) -> Regular:
        """Digit by digit, `step(state, digit, size)` leads from `start` to `goal`. None forbids."""
        transitions = _transitions(self.size, step, start)
        return Regular(
            self.variables(cells), transitions, start, [goal], self.speaker, self.speaker
        )


@lru_cache(maxsize=256)
def _transitions(size: int, step: Step, start: Hashable) -> dict[tuple[Hashable, int], Hashable]:
    transitions, seen, waiting = {}, {start}, [start]
    while waiting:
        state = waiting.pop()
        for digit in range(1, size + 1):
            if (after := step(state, digit, size)) is not None:
                transitions[state, digit] = after
                if after not in seen:
                    seen.add(after)
                    waiting.append(after)
    return transitions


@lru_cache(maxsize=256)
def _passing(size: int, length: int, test: Callable[..., bool], *more: object) -> Sequence[Any]:
    return tuple(row for row in product(range(1, size + 1), repeat=length) if test(*row, *more))


@dataclass(frozen=True)
class Rule(ABC):
    """A frozen dataclass. Fields named `cell`, `line`, or ending in `cells` hold (row, col) pairs.

    key:       its name in files. Where f-puzzles has the rule, its key and field names are used.
    sentence:  the rule in words.
    name:      one instance in a sentence; `{cell}` is its first cell, and any field may be named.
    """

    key: ClassVar[str] = ""
    sentence: ClassVar[str]
    name: ClassVar[str] = ""
    margin: ClassVar[float] = 0
    is_ordered: ClassVar[bool] = True
    """Whether the order of its `cells` matters."""
    least_value: ClassVar[int | None] = None
    """If its `value` is a whole number, the least that it may be."""

    def __init_subclass__(cls) -> None:
        taken = RULES.get(key := vars(cls).get("key", ""))
        is_ours = taken and taken.__module__.startswith("kakuro_cp.")
        if key and (key in _SHARED_KEYS or not is_ours):
            RULES[key] = cls

    def __post_init__(self) -> None:
        held, what = vars(self), f"a cell of {type(self).__name__}"
        if "cell" in held:
            held["cell"] = _cell(held["cell"], what)
        for field in _cell_lists(type(self)):
            listed = (
                held[field] if type(held[field]) in (tuple, list) else as_tuple(held[field], field)
            )
            if not (cells := [_cell(cell, what) for cell in listed]):
                raise PuzzleError(f"the {field} of {type(self).__name__} must have at least a cell")
            held[field] = tuple(cells if self.is_ordered else sorted(cells))
        is_left_out = held.get("value") is None and getattr(type(self), "value", 0) is None
        if (least := self.least_value) is not None and not is_left_out:
            what = f"the value of {type(self).__name__}"
            held["value"] = whole_number(held["value"], what, least, MAX_CLUE)

    @abstractmethod
    def constraints(self, grid: Grid) -> Iterable[Constraint]:
        """The rule for the solvers. The Sudoku labels each one, and ties it to this clue."""

    @abstractmethod
    def check(self, digits: Digits, grid: Grid) -> Iterable[Sequence[Cell]]:
        """Each group of cells that breaks the rule, found without the constraints."""

    def in_words(self, grid: Grid) -> str:
        return Phrase(self.sentence)

    def marks(self, grid: Grid) -> Iterable[Shape]:
        """What to draw above the grid's lines, in cells."""
        return ()

    def underlay(self, grid: Grid) -> Iterable[Shape]:
        """What to draw below them."""
        return ()

    def places(self, grid: Grid) -> Cells:
        """The cells that it is drawn on. A rule of the whole grid has none, and is no clue."""
        held = vars(self)
        lists = sum([held[name] for name in _cell_lists(type(self))], ())
        return (*lists, held["cell"]) if "cell" in held else lists

    def alternatives(self, grid: Grid) -> Sequence[int | None]:
        """Each `value` that a setter may have meant; None is for leaving the rule out.

        Empty if leaving it out would make another rule stricter: it is then no clue.
        """
        return (None,)

    def validate(self, grid: Grid) -> None:
        for row, col in self.places(grid):
            if not (0 <= row < grid.size and 0 <= col < grid.size):
                raise PuzzleError(f"{self} has {cell_name((row, col))}, which is outside the grid")

    def __str__(self) -> str:
        held = vars(self)
        first = held.get("cell") or next(iter(held.get("cells") or held.get("line") or ()), None)
        name = self.name or f"the {type(self).__name__} rule" + " at {cell}" * bool(first)
        arguments = {field: _Field(v) if type(v) is tuple else v for field, v in held.items()}
        return Phrase(name, **arguments | {"cell": first})


class _Field(tuple[object, ...]):
    """A tuple that a phrase does not take for a cell."""


@lru_cache(maxsize=256)
def _cell_lists(rule: type[Rule]) -> tuple[str, ...]:
    return tuple(f.name for f in fields(rule) if f.name == "line" or f.name.endswith("cells"))


def _cell(value: Any, what: str) -> Cell:
    if type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return value
    if not isinstance(value, Iterable) or len(pair := as_tuple(value, what)) != 2:
        raise PuzzleError(f"{what} must be given as (row, col), not {quoted(value)}")
    return whole_number(pair[0], what, -1), whole_number(pair[1], what, -1)


def repeated(digits: Digits, cells: Iterable[Cell]) -> Iterator[Cells]:
    """For checks: the cells of each digit that comes more than once."""
    held = [(digits[cell], cell) for cell in cells]
    if len(dict(held)) < len(held):
        for digit in dict(held):
            if len(holders := tuple(cell for other, cell in held if other == digit)) > 1:
                yield holders
