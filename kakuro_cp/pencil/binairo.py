"""Binairo: two symbols, balanced in every line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import kakuro_cp as kc
from kakuro_cp.model import (
    Builder,
    Clause,
    Condition,
    Constraint,
    Count,
    Model,
    Values,
    differs,
    equals,
)
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Entries, Grid, Violations, checking

BALANCED = kc.Phrase("Each row and column has as many 1s as 2s.")
NO_THREE = kc.Phrase("No three equal digits stand side by side in a line.")
UNLIKE = kc.Phrase("No two rows, and no two columns, are the same.")


@dataclass(frozen=True, repr=False)
class Binairo(parts.DigitPuzzle):
    """The symbols are 1 and 2. Both sides are even."""

    kind = "binairo"
    largest_side = 40
    recipe = "kakuro_cp.generators.pencil:BinairoRecipe"
    rules = (BALANCED, NO_THREE, UNLIKE)

    grid: Grid

    def model(self) -> Model:
        builder = Builder()
        digits = self.digits(builder)
        ones = digits.equal_to(1)
        for lines in digits.rows(), digits.columns():
            for line in lines:
                builder.add(Count(ones.at(line), len(line) // 2, len(line) // 2, BALANCED))
            builder.add(UnlikeLines(tuple(tuple(digits.at(line)) for line in lines), UNLIKE))
        for three in digits.windows(1, 3) + digits.windows(3, 1):
            builder.add(Count(ones.at(three), 1, 2, NO_THREE))
        return builder.model()

    def violations(self, held: Entries) -> Violations:
        lines = [cells for _, cells in checking.lines(self.rows, self.cols)]
        for line in lines:
            for digit in 1, 2:
                if len(holders := [cell for cell in line if held[cell] == digit]) > len(line) / 2:
                    yield checking.broken(BALANCED, holders)
            for a, b, c in zip(line, line[1:], line[2:]):
                if held[a] == held[b] == held[c]:
                    yield checking.broken(NO_THREE, [a, b, c])
        for parallel in lines[: self.rows], lines[self.rows :]:
            first_with: dict[object, Sequence[parts.Place]] = {}
            for line in parallel:
                if (first := first_with.setdefault(tuple(map(held.get, line)), line)) != line:
                    yield checking.broken(UNLIKE, [*first, *line])

    @classmethod
    def check_size(cls, rows: int, cols: int) -> None:
        super().check_size(rows, cols)
        if rows % 2 or cols % 2:
            raise kc.PuzzleError(f"a binairo puzzle has even sides, so it cannot be {rows}x{cols}")

    @property
    def largest_digit(self) -> int:
        return 2


@dataclass(frozen=True)
class UnlikeLines(Constraint):
    """No two lines of 1s and 2s are the same. It is lazy, as few pairs ever come close."""

    lines: Sequence[Sequence[int]]
    label: object

    @property
    def variables(self) -> list[int]:
        return [variable for line in self.lines for variable in line]

    def holds(self, values: Values) -> bool:
        return len({tuple(values[v] for v in line) for line in self.lines}) == len(self.lines)

    def cuts(self, values: Values) -> Iterator[list[Condition]]:
        first_with: dict[tuple[int, ...], Sequence[int]] = {}
        for line in self.lines:
            if (first := first_with.setdefault(tuple(values[v] for v in line), line)) != line:
                yield [differs(variable, values[variable]) for variable in (*first, *line)]

    def decomposed(self, builder: Builder) -> Iterator[Constraint]:
        """For each two lines, there is a place where one has a digit that the other lacks."""
        for first, second in combinations(self.lines, 2):
            pairs = [(equals(a, d), differs(b, d)) for a, b in zip(first, second) for d in (1, 2)]
            yield Clause([builder.all_of(pair) for pair in pairs], self.label)
