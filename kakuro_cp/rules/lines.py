"""Rules along a line of cells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby, pairwise
from operator import eq, le, lt

from kakuro_cp.drawing import figures
from kakuro_cp.drawing.shapes import Shape
from kakuro_cp.errors import PuzzleError
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.model import Constraint
from kakuro_cp.rules.base import Cells, Digits, Grid, Rule
from kakuro_cp.shared.words import Cell


def _lies_between(end: int, inner: int, other_end: int) -> bool:
    return end < inner < other_end or end > inner > other_end


def _closer_than(a: int, b: int, distance: int) -> bool:
    return 0 < abs(a - b) < distance


def _apart_by(a: int, b: int, distance: int) -> bool:
    return abs(a - b) >= distance


def _in_other_thirds(*digits_and_size: int) -> bool:
    *digits, size = digits_and_size
    low, high = _outer_thirds(size)
    return len({(digit > low) + (digit >= high) for digit in digits}) == len(digits)


def _outer_thirds(size: int) -> tuple[int, int]:
    """The greatest low digit and the least high one. There are as many low digits as high."""
    low = (size + 1) // 3
    return low, size + 1 - low


def _differ_modulo_3(*digits: int) -> bool:
    return len({digit % 3 for digit in digits}) == len(digits)


def _threes(line: Cells) -> list[Cells]:
    """Each three cells in succession, or all of a shorter line."""
    return [line[start : start + 3] for start in range(max(1, len(line) - 2))]


def _equal_sums(groups: Sequence[Cells], grid: Grid) -> Iterator[Constraint]:
    """Each is compared with the shortest, whose sum is the first to be known."""
    shortest, *others = sorted(groups, key=len)
    for group in others:
        yield grid.weighted([*((1, c) for c in group), *((-1, c) for c in shortest)], 0)


@dataclass(frozen=True)
class Thermometer(Rule):
    key, name = "thermometer", "the thermometer at {cell}"
    sentence = "Digits rise along a thermometer, from its bulb."

    line: Cells

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        return (grid.related(pair, lt) for pair in pairwise(self.line))

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        return ((a, b) for a, b in combinations(self.line, 2) if digits[a] >= digits[b])

    def underlay(self, grid: Grid) -> Iterator[Shape]:
        yield figures.path(self.line, figures.GREY, 0.28)
        yield figures.disc(self.line[0])


@dataclass(frozen=True)
class SlowThermometer(Rule):
    key, name = "slowthermometer", "the slow thermometer at {cell}"
    sentence = "Digits rise or stay the same along a hollow thermometer (slow), from its bulb."

    line: Cells

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        return (grid.related(pair, le) for pair in pairwise(self.line))

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        return ((a, b) for a, b in zip(self.line, self.line[1:]) if digits[a] > digits[b])

    def underlay(self, grid: Grid) -> Iterator[Shape]:
        return figures.hollow_thermometer(self.line, figures.BLUE)


@dataclass(frozen=True)
class Arrow(Rule):
    """`cells` is the circle, or a pill read as a number. `line` starts in it."""

    key, name = "arrow", "the arrow at {cell}"
    sentence = "The digits along an arrow add up to the number in its circle."

    cells: Cells
    line: Cells

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.line[0] not in self.cells or len(self.cells) > 3:
            raise PuzzleError(f"the line of {self} must start in its circle, of 3 cells at most")

    def validate(self, grid: Grid) -> None:
        super().validate(grid)
        if self.cells[1:] and grid.size > 9:
            raise PuzzleError(f"{self} has a pill, whose number is ambiguous in a grid above 9x9")

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        circle = [(-(10**power), cell) for power, cell in enumerate(reversed(self.cells))]
        if self.line[1:]:
            yield grid.weighted([*circle, *((1, cell) for cell in self.line[1:])], 0)

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        number = 0
        for cell in self.cells:
            number = 10 * number + digits[cell]
        if self.line[1:] and number != sum(digits[cell] for cell in self.line[1:]):
            yield self.cells + self.line[1:]

    def marks(self, grid: Grid) -> Iterator[Shape]:
        yield from figures.ring(self.cells)
        if self.line[1:]:
            yield from figures.arrow(self.line)


@dataclass(frozen=True)
class Palindrome(Rule):
    key, name = "palindrome", "the palindrome at {cell}"
    sentence = "A plain grey line (palindrome) reads the same both ways."

    line: Cells

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        half = self.line[: len(self.line) // 2]
        return (grid.related(pair, eq) for pair in zip(half, reversed(self.line)))

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        return ((a, b) for a, b in zip(self.line, self.line[::-1]) if digits[a] < digits[b])

    def underlay(self, grid: Grid) -> Iterator[Shape]:
        yield figures.path(self.line, figures.STEEL, 0.14)


@dataclass(frozen=True)
class BetweenLine(Rule):
    key, name = "betweenline", "the between line at {cell}"
    sentence = "The digits on a line between two circles lie strictly between those in the circles."

    line: Cells

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        first, last = self.line[0], self.line[-1]
        return (grid.related((first, cell, last), _lies_between) for cell in self.line[1:-1])

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        low, high = sorted((digits[self.line[0]], digits[self.line[-1]]))
        for cell in self.line[1:-1]:
            if digits[cell] not in range(low + 1, high):
                yield self.line[0], cell, self.line[-1]

    def marks(self, grid: Grid) -> Iterator[Shape]:
        for end in self.line[0], self.line[-1]:
            yield from figures.ring([end], figures.BLUE)
        if self.line[1:]:
            yield figures.thread(self.line, figures.BLUE, figures.RING)


@dataclass(frozen=True)
class Renban(Rule):
    key, name = "renban", "the renban line at {cell}"
    sentence = "An outlined line (renban) holds consecutive digits, in any order."

    line: Cells

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        cells = list(dict.fromkeys(self.line))  # A loop comes back to its first cell.
        yield grid.distinct(cells)
        for pair in combinations(cells[: grid.size], 2):
            yield grid.related(pair, _closer_than, len(cells))

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        held = sorted(digits[cell] for cell in set(self.line))
        if held != list(range(held[0], held[0] + len(held))):
            yield self.line

    def underlay(self, grid: Grid) -> Iterator[Shape]:
        yield figures.path(self.line, figures.PURPLE, 0.3)
        yield figures.path(self.line, figures.LILAC, 0.23)


@dataclass(frozen=True)
class Whisper(Rule):
    """`value` is the least difference; by default half the size, rounded up."""

    key, name = "whispers", "the whisper line at {cell}"
    sentence = "Neighbours on a dashed line (whisper) differ by at least {value}."
    least_value = 1

    line: Cells
    value: int | None = None

    def least(self, grid: Grid) -> int:
        return self.value or (grid.size + 1) // 2

    def in_words(self, grid: Grid) -> str:
        if self._is_numbered(grid):
            return Phrase(self.sentence.replace("{value}", "the number at its end"))
        return Phrase(self.sentence, value=self.least(grid))

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        return (grid.related(pair, _apart_by, self.least(grid)) for pair in pairwise(self.line))

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        for a, b in zip(self.line, self.line[1:]):
            if max(digits[a], digits[b]) < min(digits[a], digits[b]) + self.least(grid):
                yield a, b

    def _is_numbered(self, grid: Grid) -> bool:
        """Lines that look alike must show their difference, if it varies."""
        return len({rule.least(grid) for rule in grid.rules if isinstance(rule, Whisper)}) > 1

    def underlay(self, grid: Grid) -> Iterator[Shape]:
        yield figures.path(self.line, figures.GREEN, 0.14, dash=0.2)

    def marks(self, grid: Grid) -> Iterator[Shape]:
        if self._is_numbered(grid):
            yield figures.corner_note(self.line[0], str(self.least(grid)))


@dataclass(frozen=True)
class RegionSumLine(Rule):
    """A line that comes back to its first cell is a loop, and is not cut there."""

    key, name = "regionsumline", "the region-sum line at {cell}"
    sentence = "Region borders cut a wavy line (region sum) into pieces that have the same sum."

    line: Cells

    def pieces(self, grid: Grid) -> list[Cells]:
        region_of = {cell: number for number, cells in enumerate(grid.regions) for cell in cells}
        pieces = [tuple(cells) for _, cells in groupby(self.line, region_of.get)]
        if self.line[0] == self.line[-1] and pieces[1:]:
            return [pieces[-1] + pieces[0][1:], *pieces[1:-1]]
        return pieces

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        return _equal_sums(self.pieces(grid), grid)

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        for piece, following in pairwise(self.pieces(grid)):
            if sum(digits[cell] for cell in piece) != sum(digits[cell] for cell in following):
                yield piece + following

    def underlay(self, grid: Grid) -> Iterator[Shape]:
        yield figures.wave(self.line, figures.SKY)


@dataclass(frozen=True)
class ZipperLine(Rule):
    key, name = "zipperline", "the zipper line at {cell}"
    sentence = (
        "Digits equally far from the middle of a toothed line (zipper) have the same sum, "
        "which is the middle digit if there is one."
    )

    line: Cells

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        half, is_odd = divmod(len(self.line), 2)
        pairs = zip(self.line[:half], reversed(self.line))
        return _equal_sums([*pairs, *[(self.line[half],)] * is_odd], grid)

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        line = self.line
        middle = line[(len(line) - 1) // 2 : len(line) // 2 + 1]
        for step in range((len(line) - 1) // 2):
            first, last = line[step], line[-1 - step]
            if digits[first] + digits[last] != sum(digits[cell] for cell in middle):
                yield first, *middle, last

    def underlay(self, grid: Grid) -> Iterator[Shape]:
        return figures.toothed(self.line, figures.MAUVE)


@dataclass(frozen=True)
class EntropicLine(Rule):
    key, name = "entropicline", "the entropic line at {cell}"
    sentence = (
        "Any three successive digits on a line with triangles (entropic) are one low (up to "
        "{low}), one middle and one high (from {high})."
    )

    line: Cells

    def in_words(self, grid: Grid) -> str:
        low, high = _outer_thirds(grid.size)
        return Phrase(self.sentence, low=low, high=high)

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        return (grid.related(cells, _in_other_thirds, grid.size) for cells in _threes(self.line))

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        count = round(grid.size / 3)
        thirds = grid.digits[:count], grid.digits[count:-count], grid.digits[-count:]
        for a, b in (*zip(self.line, self.line[1:]), *zip(self.line, self.line[2:])):
            if any(digits[a] in third and digits[b] in third for third in thirds):
                yield a, b

    def underlay(self, grid: Grid) -> Iterator[Shape]:
        return figures.beaded(self.line, figures.ORANGE, corners=3)


@dataclass(frozen=True)
class ModularLine(Rule):
    key, name = "modularline", "the modular line at {cell}"
    sentence = (
        "Any three successive digits on a line with diamonds (modular) leave different "
        "remainders when divided by 3."
    )

    line: Cells

    def constraints(self, grid: Grid) -> Iterator[Constraint]:
        return (grid.related(cells, _differ_modulo_3) for cells in _threes(self.line))

    def check(self, digits: Digits, grid: Grid) -> Iterator[Sequence[Cell]]:
        for a, b in (*zip(self.line, self.line[1:]), *zip(self.line, self.line[2:])):
            if (digits[a] - digits[b]) % 3 == 0:
                yield a, b

    def underlay(self, grid: Grid) -> Iterator[Shape]:
        return figures.beaded(self.line, figures.TEAL, corners=4)
