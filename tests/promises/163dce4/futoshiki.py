"""Futoshiki, as a kind of puzzle defined outside the library: a Latin square with < signs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from math import dist
from operator import eq
from random import Random
from typing import Self

import kakuro_cp as kc
from kakuro_cp.drawing import Polyline
from kakuro_cp.model import AllDifferent, Linear, Model, domain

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

    def model(self) -> Model:
        n, at = self.rows, self.variable
        digits = [[given] if given else range(1, n + 1) for given in self.cells.values()]
        rows = [AllDifferent(range(i * n, i * n + n), f"row {i + 1}") for i in range(n)]
        columns = [AllDifferent(range(i, n * n, n), f"column {i + 1}") for i in range(n)]
        signs = [Linear([(-1, at(s[0])), (1, at(s[1]))], 1, n, name(s), s) for s in self.signs]
        return Model(list(map(domain, digits)), [*rows, *columns, *signs], list(self.cells))

    def check(self, solution: Grid) -> list[kc.Violation]:
        if [len(row) for row in solution] != [self.rows] * self.rows:
            return [kc.Violation(f"a solution has {self.rows} rows of {self.rows} digits")]
        held = {(row, col): solution[row][col] for row, col in self.cells}
        broken = [(a, b) for a, b in self.signs if held[a] >= held[b]]
        faults = [kc.Violation(f"{name(sign)} is broken", sign) for sign in broken]
        for a, given in self.cells.items():
            if held[a] not in ([given] if given else range(1, self.rows + 1)):
                faults.append(kc.Violation(f"{name((a,))} cannot hold {held[a]}", (a,)))
            twins = [b for b in held if b > a and held[b] == held[a] and any(map(eq, a, b))]
            faults += [kc.Violation(f"{held[a]} repeats in a line", (a, b)) for b in twins]
        return faults

    def clues(self) -> list[kc.Clue]:
        symbols = {AS_WRITTEN: "<", REVERSED: ">"}
        clue = partial(kc.Clue, alternatives=(REVERSED, None), symbols=symbols)
        return [clue(sign, name(sign), sign, AS_WRITTEN) for sign in self.signs]

    def with_clues(self, clues: Mapping[Sign, int | None]) -> Self:
        kept = [sign for sign in self.signs if clues.get(sign, AS_WRITTEN)]
        return self.changed(signs=tuple(s[::-1] if clues.get(s) == REVERSED else s for s in kept))

    def clued(self, solution: Grid, rng: Random) -> Self:
        held = {(row, col): solution[row][col] for row, col in self.cells}
        less = [(a, b) for a in held for b in held if dist(a, b) == 1 and held[a] < held[b]]
        return self.changed(signs=tuple(less))

    def layout(self) -> kc.Layout:
        n = self.rows
        rules = [f"Each row and column holds 1 to {n} once.", "A sign points at the smaller digit."]
        symbols, marks = [str(digit + 1) for digit in range(n)], list(map(arrowhead, self.signs))
        return kc.Layout(n, n, symbols, list(self.cells), rules, marks=marks, inset=0.14)


def name(cells: tuple[Cell, ...]) -> str:
    return "the sign " * (len(cells) - 1) + " < ".join(f"r{r + 1}c{c + 1}" for r, c in cells)


def arrowhead(sign: Sign) -> Polyline:
    (row, col), (other_row, other_col) = sign
    x, y = (col + other_col + 1) / 2, (row + other_row + 1) / 2
    dx, dy = (other_col - col) / 14, (other_row - row) / 14
    tip, arms = (x - dx, y - dy), [(x + dx + k * dy, y + dy + k * dx) for k in (-1.6, 1.6)]
    return Polyline([arms[0], tip, arms[1]], width=0.04)


EXAMPLE = Futoshiki(
    ((0, 0, 0, 0, 0), (0, 0, 0, 3, 0), (0, 2, 0, 0, 0), (0, 0, 0, 0, 3), (0, 0, 0, 2, 0)),
    (((1, 0), (1, 1)), ((1, 1), (1, 2)), ((2, 2), (2, 1)), ((2, 4), (2, 3)),
     ((3, 2), (4, 2)), ((3, 3), (4, 3)), ((4, 1), (4, 0))),
)  # fmt: skip

if __name__ == "__main__":
    print(kc.solve(EXAMPLE))
