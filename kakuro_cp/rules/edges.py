"""Marks between two cells, and the rules for the neighbours that have none."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from kakuro_cp.drawing import figures
from kakuro_cp.drawing.shapes import Shape
from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.model import Constraint
from kakuro_cp.rules.base import Cells, Digits, Grid, Rule
from kakuro_cp.shared.words import Cell


def _differ_by(a: int, b: int, value: int) -> bool:
    return value in (a - b, b - a)


def _in_ratio(a: int, b: int, value: int) -> bool:
    return a * value == b or b * value == a


def _add_up_to(a: int, b: int, value: int) -> bool:
    return a + b == value


def _never(a: int, b: int, relation: Callable[..., bool], values: frozenset[int]) -> bool:
    return not any(relation(a, b, value) for value in values)


@dataclass(frozen=True)
class _Edge(Rule):
    is_ordered = False

    cells: Cells

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.cells) != 2 or self.cells[0] == self.cells[1]:
            raise PuzzleError(f"{self} must join two cells")

    def alternatives(self, grid: Grid) -> Sequence[int | None]:
        negatives = [rule for rule in grid.rules if isinstance(rule, _Negative)]
        return () if any(isinstance(self, rule.excused_by) for rule in negatives) else (None,)


@dataclass(frozen=True)
class WhiteDot(_Edge):
    key, name = "difference", "the white dot at {cell}"
    sentence = "Digits joined by a white dot differ by 1, or by the number in it."
    least_value = 0

    value: int = 1

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        yield grid.related(self.cells, _differ_by, self.value)

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        low, high = sorted(digits[cell] for cell in self.cells)
        if high != low + self.value:
            yield self.cells

    def marks(self, grid: Grid) -> Iterator[Shape]:
        return figures.dot(self.cells, False, "" if self.value == 1 else str(self.value))


@dataclass(frozen=True)
class BlackDot(_Edge):
    key, name = "ratio", "the black dot at {cell}"
    sentence = "Digits joined by a black dot have a ratio of 2, or of the number in it."
    least_value = 1

    value: int = 2

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        yield grid.related(self.cells, _in_ratio, self.value)

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        low, high = sorted(digits[cell] for cell in self.cells)
        if high != low * self.value:
            yield self.cells

    def marks(self, grid: Grid) -> Iterator[Shape]:
        return figures.dot(self.cells, True, "" if self.value == 2 else str(self.value))


@dataclass(frozen=True)
class XV(_Edge):
    key, name = "xv", "the {value} at {cell}"
    sentence = "Digits joined by an X add up to 10, and by a V to 5."

    value: str

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.value not in ("X", "V", "x", "v"):
            raise PuzzleError(f"the value of XV must be X or V, not {quoted(self.value)}")
        vars(self)["value"] = self.value.upper()

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        yield grid.related(self.cells, _add_up_to, 10 if self.value == "X" else 5)

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        if {5: "V", 10: "X"}.get(sum(digits[cell] for cell in self.cells)) != self.value:
            yield self.cells

    def marks(self, grid: Grid) -> Iterator[Shape]:
        return figures.letter(self.cells, self.value)


class _Negative(Rule):
    """Side neighbours that no mark of `excused_by` joins are in none of the barred relations."""

    excused_by: ClassVar[tuple[type[_Edge], ...]]
    relation: ClassVar[Callable[..., bool]]

    @abstractmethod
    def barred(self, grid: Grid) -> frozenset[int]:
        """The values that `measure` must not have."""

    @abstractmethod
    def measure(self, low: int, high: int) -> float:
        """The difference, ratio or sum of two digits."""

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        marked = {rule.cells for rule in grid.rules if isinstance(rule, self.excused_by)}
        barred = self.barred(grid)
        for pair in grid.pairs((0, 1), (1, 0)):
            if pair not in marked:
                yield grid.related(pair, _never, type(self).relation, barred)

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        marks = [set(rule.cells) for rule in grid.rules if isinstance(rule, self.excused_by)]
        barred = self.barred(grid)
        for (row, col), digit in digits.items():
            for other in (row - 1, col), (row, col - 1):
                low, high = sorted((digit, digits.get(other, 0)))
                if (
                    low > 0
                    and self.measure(low, high) in barred
                    and {other, (row, col)} not in marks
                ):
                    yield other, (row, col)


@dataclass(frozen=True)
class NonConsecutive(_Negative):
    key, name = "nonconsecutive", "the non-consecutive rule"
    sentence = "Neighbours that no dot joins never differ by 1."
    excused_by, relation = (WhiteDot, BlackDot), _differ_by

    def barred(self, grid: Grid) -> frozenset[int]:
        return frozenset([1])

    def measure(self, low: int, high: int) -> float:
        return high - low


@dataclass(frozen=True)
class NegativeRatio(_Negative):
    key, name = "negative:ratio", "the rule of the missing black dots"
    sentence = "Neighbours that no dot joins are never in the ratio of a black dot."
    excused_by, relation = (WhiteDot, BlackDot), _in_ratio

    def barred(self, grid: Grid) -> frozenset[int]:
        return frozenset([rule.value for rule in grid.rules if isinstance(rule, BlackDot)] or [2])

    def measure(self, low: int, high: int) -> float:
        return high / low


@dataclass(frozen=True)
class NegativeXV(_Negative):
    key, name = "negative:xv", "the rule of the missing X and V"
    sentence = "Neighbours that no X or V joins never add up to 10 or 5."
    excused_by, relation = (XV,), _add_up_to

    def barred(self, grid: Grid) -> frozenset[int]:
        return frozenset([5, 10])

    def measure(self, low: int, high: int) -> float:
        return low + high
