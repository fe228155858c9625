"""Futoshiki, as a kind of puzzle defined outside the library: a Latin square with < signs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import dist
from random import Random
from typing import Self

import kakuro_cp as kc
from kakuro_cp.drawing import Polyline
from kakuro_cp.model import AllDifferent, Builder, Linear, Model

Cell = tuple[int, int]
Grid = tuple[tuple[int, ...], ...]
Sign = tuple[Cell, Cell]  # The first cell is less than the second.
AS_WRITTEN, REVERSED = 1, 2


@dataclass(frozen=True)
class Futoshiki(kc.GridPuzzle):
    kind = "futoshiki"

    grid: Grid
    signs: tuple[Sign, ...] = ()

    def __post_init__(self) -> None:
        vars(self).update(grid=tuple(map(tuple, self.grid)), signs=tuple(self.signs))
        if any(len(row) != self.rows for row in self.grid):
            raise kc.PuzzleError("a Futoshiki's grid must be square")

    def allowed(self, cell: Cell) -> Sequence[int]:
        """A cell's given, or else every digit."""
        row, col = cell
        given = self.grid[row][col]
        return [given] if given else range(1, self.rows + 1)

    def model(self) -> Model:
        builder = Builder()
        digits = builder.grid(self.rows, self.cols, self.allowed)

        # Each row and column holds every digit once.
        for number, row in enumerate(digits.rows(), 1):
            builder.add(AllDifferent(digits.at(row), kc.Phrase("row {number}", number=number)))
        for number, col in enumerate(digits.columns(), 1):
            builder.add(AllDifferent(digits.at(col), kc.Phrase("column {number}", number=number)))

        # A sign points at the smaller digit.
        for sign in self.signs:
            smaller, larger = digits.at(sign)
            difference = [(-1, smaller), (1, larger)]
            builder.add(Linear(difference, 1, self.rows, sign_name(sign), clue=sign))
        return builder.model()

    def check(self, solution: Grid) -> list[kc.Violation]:
        if [len(row) for row in solution] != [self.rows] * self.rows:
            return [kc.Violation(f"a solution has {self.rows} rows of {self.rows} digits")]
        held = by_cell(solution)
        violations = []
        for cell, digit in held.items():
            if digit not in self.allowed(cell):
                violations.append(kc.Violation(f"{cell_name(cell)} cannot hold {digit}", (cell,)))
        for one, other in combinations(held, 2):
            in_line = one[0] == other[0] or one[1] == other[1]
            if in_line and held[one] == held[other]:
                violations.append(kc.Violation(f"{held[one]} repeats in a line", (one, other)))
        for sign in self.signs:
            smaller, larger = sign
            if held[smaller] >= held[larger]:
                violations.append(kc.Violation(f"{sign_name(sign)} is broken", sign))
        return violations

    def layout(self) -> kc.Layout:
        return kc.Layout(
            self.rows,
            self.cols,
            symbols=[str(digit) for digit in range(1, self.rows + 1)],
            cells=list(self.cells),
            rules=[
                f"Each row and column holds 1 to {self.rows} once.",
                "A sign points at the smaller digit.",
            ],
            marks=[arrowhead(sign) for sign in self.signs],
            inset=0.14,
        )

    def clues(self) -> list[kc.Clue]:
        """For `diagnose`: a setter may have turned a sign round, or not meant it at all."""
        return [
            kc.Clue(
                source=sign,
                label=sign_name(sign),
                cells=sign,
                value=AS_WRITTEN,
                alternatives=(REVERSED, None),
                symbols={AS_WRITTEN: "<", REVERSED: ">"},
            )
            for sign in self.signs
        ]

    def with_clues(self, clues: Mapping[Sign, int | None]) -> Self:
        signs = []
        for sign in self.signs:
            if value := clues.get(sign, AS_WRITTEN):
                signs.append(sign[::-1] if value == REVERSED else sign)
        return replace(self, signs=tuple(signs))

    def clued(self, solution: Grid, rng: Random) -> Self:
        """For `generate`: every sign that holds in a filled grid."""
        held = by_cell(solution)
        neighbours = [(one, other) for one in held for other in held if dist(one, other) == 1]
        return replace(self, signs=tuple((a, b) for a, b in neighbours if held[a] < held[b]))


def by_cell(grid: Grid) -> dict[Cell, int]:
    return {(row, col): digit for row, line in enumerate(grid) for col, digit in enumerate(line)}


def cell_name(cell: Cell) -> str:
    row, col = cell
    return f"r{row + 1}c{col + 1}"


def sign_name(sign: Sign) -> str:
    smaller, larger = sign
    return f"the sign {cell_name(smaller)} < {cell_name(larger)}"


def arrowhead(sign: Sign) -> Polyline:
    """On the border between the two cells, with its tip towards the first."""
    (row, col), (other_row, other_col) = sign
    x, y = (col + other_col + 1) / 2, (row + other_row + 1) / 2
    dx, dy = (other_col - col) / 14, (other_row - row) / 14
    tip = x - dx, y - dy
    one_arm, other_arm = [(x + dx + side * dy, y + dy + side * dx) for side in (-1.6, 1.6)]
    return Polyline([one_arm, tip, other_arm], width=0.04)


EXAMPLE = Futoshiki(
    ((0, 0, 0, 0, 0), (0, 0, 0, 3, 0), (0, 2, 0, 0, 0), (0, 0, 0, 0, 3), (0, 0, 0, 2, 0)),
    (((1, 0), (1, 1)), ((1, 1), (1, 2)), ((2, 2), (2, 1)), ((2, 4), (2, 3)),
     ((3, 2), (4, 2)), ((3, 3), (4, 3)), ((4, 1), (4, 0))),
)  # fmt: skip

if __name__ == "__main__":
    print(kc.solve(EXAMPLE))
