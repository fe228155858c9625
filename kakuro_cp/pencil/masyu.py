"""Masyu: one loop through white and black pearls."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import kakuro_cp as kc
from kakuro_cp.drawing import INK, PAPER
from kakuro_cp.model import Clause, Condition, Model, equals
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Cell, Entries, Squares, Violations, checking, marks
from kakuro_cp.pencil.parts.edges import ONE_LOOP

PEARLS = {1: "w", 2: "b"}

Arm = tuple[Condition, Condition]
"""That the loop takes the first edge from a pearl in one direction, and the second."""


@dataclass(frozen=True, repr=False)
class Masyu(parts.LinePuzzle):
    """A white pearl is "w", and a black one "b"."""

    kind = "masyu"
    signs = "w|b"
    rules = (
        ONE_LOOP,
        kc.Phrase("It goes straight through a white pearl, and turns just before or after it."),
        kc.Phrase("It turns on a black pearl, and goes straight just before and after it."),
    )

    grid: Squares

    def model(self) -> Model:
        builder, lines, visited = self.loop()
        never = equals(builder.variable([0]), 1)
        for (row, col), pearl in self.squares().items():
            up, left, right, down = (
                (lines.get((row + r, col + c), never), lines.get((row + 3 * r, col + 3 * c), never))
                for r, c in self.edges_of((0, 0))
            )
            rule = white_pearl if pearl == "w" else black_pearl
            name = self.name_of(cell := (row, col))
            for conditions in [visited.get(cell, never)], *rule(up, down), *rule(left, right):
                builder.add(Clause(conditions, name, cell))
        return builder.model(answer=range(len(lines)))

    def violations(self, held: Entries) -> Violations:
        yield from checking.one_loop(ONE_LOOP, held, self.ends)
        for cell, pearl in self.squares().items():
            near, far = checking.around(cell, 0.5), checking.around(cell, 1.5)
            exits = [way for way in range(4) if held.get(near[way])]
            is_straight = exits in ([0, 3], [1, 2])
            goes_on = [held.get(far[way]) for way in exits]
            if len(exits) != 2 or is_straight != (pearl == "w"):
                yield checking.broken(self.name_of(cell), filter(held.__contains__, near))
            elif all(goes_on) == (pearl == "w"):
                arms = [edge for way in exits for edge in (near[way], far[way]) if edge in held]
                yield checking.broken(self.name_of(cell), arms)

    def name_of(self, cell: Cell) -> str:
        if self.grid[cell[0]][cell[1]] == "w":
            return kc.Phrase("the white pearl at {cell}", cell=cell)
        return kc.Phrase("the black pearl at {cell}", cell=cell)

    def clues(self) -> list[kc.Clue]:
        changes: dict[str, Any] = {
            "alternatives": (1, 2, None),
            "symbols": {1: "white", 2: "black"},
        }
        return [
            kc.Clue(cell, self.name_of(cell), (cell,), 1 if pearl == "w" else 2, **changes)
            for cell, pearl in self.squares().items()
        ]

    def with_clue(self, source: Any, value: Any) -> Self:
        return self.with_square(source, PEARLS.get(value, value))

    def layout(self) -> kc.Layout:
        pearls = [marks.disc(c, PAPER if s == "w" else INK) for c, s in self.squares().items()]
        return replace(super().layout(), marks=pearls)


def white_pearl(one: Arm, opposite: Arm) -> Iterator[list[Condition]]:
    """Along one axis: the loop takes both first edges or neither, and not all four."""
    yield [~one[0], opposite[0]]
    yield [one[0], ~opposite[0]]
    yield [~one[0], ~one[1], ~opposite[1]]


def black_pearl(one: Arm, opposite: Arm) -> Iterator[list[Condition]]:
    """Along one axis: the loop takes just one first edge, and the second after it."""
    yield [one[0], opposite[0]]
    yield [~one[0], ~opposite[0]]
    yield from ([~first, second] for first, second in (one, opposite))
