"""Samurai: five Sudoku that share corner boxes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

import kakuro_cp as kc
from kakuro_cp.model import AllDifferent, Builder, Model
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Cell, Entries, Squares, Violations, checking

SIDE, GAP = 21, "-"
CORNERS = ((0, 0), (0, 12), (6, 6), (12, 0), (12, 12))
CELLS = {(top + r, left + c) for top, left in CORNERS for r, c in product(range(9), repeat=2)}


@dataclass(frozen=True, repr=False)
class Samurai(parts.DigitPuzzle):
    """The grid is 21x21. The gaps between the five may be given as 0, and are kept as "-"."""

    kind = "samurai"
    signs = GAP
    rules = (kc.Phrase("In each of the five grids, each row, column and box holds 1 to 9."),)

    grid: Squares

    def model(self) -> Model:
        builder = Builder()
        digits = self.digits(builder)
        for name, cells in houses().items():
            builder.add(AllDifferent(digits.at(cells), name))
        return builder.model()

    def violations(self, held: Entries) -> Violations:
        found: dict[kc.Violation, None] = {}
        for top, left in CORNERS:
            rows, cols = range(top, top + 9), range(left, left + 9)
            groups = [[(r, c) for c in cols] for r in rows] + [[(r, c) for r in rows] for c in cols]
            groups += [
                [*product(range(r, r + 3), range(c, c + 3))] for r in rows[::3] for c in cols[::3]
            ]
            for cells in groups:
                if len({held[cell] for cell in cells}) < 9:
                    found |= dict.fromkeys(checking.different(house_name(cells), held, cells))
        yield from found

    @classmethod
    def check_size(cls, rows: int, cols: int) -> None:
        if (rows, cols) != (SIDE, SIDE):
            raise kc.PuzzleError(f"a samurai puzzle is {SIDE}x{SIDE}, not {rows}x{cols}")

    def __post_init__(self) -> None:
        super().__post_init__()
        for cell, square in self.squares().items():
            if (square == GAP) == (cell in CELLS):
                raise kc.PuzzleError(kc.Phrase("the five grids do not fit at {cell}", cell=cell))
        vars(self)["grid"] = tuple(
            tuple(square if (row, col) in CELLS else GAP for col, square in enumerate(squares))
            for row, squares in enumerate(self.grid)
        )

    @property
    def largest_digit(self) -> int:
        return 9

    def layout(self) -> kc.Layout:
        boxes = [cells for cells in houses().values() if is_box(cells)]
        return replace(super().layout(), regions=boxes, ruling="cells")


@cache
def houses() -> dict[str, list[Cell]]:
    """A box that two grids share is there once."""
    return {house_name(cells): cells for corner in CORNERS for cells in houses_at(*corner)}


def houses_at(top: int, left: int) -> Iterator[list[Cell]]:
    for n in range(9):
        yield [(top + n, left + i) for i in range(9)]
        yield [(top + i, left + n) for i in range(9)]
        yield [(top + n // 3 * 3 + i // 3, left + n % 3 * 3 + i % 3) for i in range(9)]


def is_box(cells: list[Cell]) -> bool:
    return cells[-1][0] - cells[0][0] == 2


def house_name(cells: list[Cell]) -> str:
    first, last = cells[0], cells[-1]
    if is_box(cells):
        return kc.Phrase("the box from {first} to {last}", first=first, last=last)
    return kc.Phrase("the line from {first} to {last}", first=first, last=last)
