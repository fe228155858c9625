"""Hashi, or Bridges: join numbered islands into one network."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import kakuro_cp as kc
from kakuro_cp.drawing import Shape
from kakuro_cp.model import Builder, Clause, Connected, Linear, Model, differs, equals
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Cell, Entries, Place, Squares, Violations, checking, marks

STRAIGHT = kc.Phrase("One or two straight bridges may join two islands in a line.")
NO_CROSSING = kc.Phrase("Bridges never cross.")
NETWORK = kc.Phrase("The bridges connect all the islands.")


@dataclass(frozen=True, repr=False)
class Hashi(parts.LinePuzzle):
    """An island is its number, or "?". Its bridges right and down count on the edge after it."""

    kind = "hashi"
    symbols = ("1", "2")
    words = (
        kc.Phrase("{places} {count:has|have} no bridge"),
        kc.Phrase("{places} {count:has|have} one bridge"),
        kc.Phrase("{places} {count:has|have} two bridges"),
    )
    number_range, signs, unknown = range(1, 9), r"\?", "?"
    rules = (STRAIGHT, NO_CROSSING, NETWORK, kc.Phrase("A number counts its island’s bridges."))

    grid: Squares

    def model(self) -> Model:
        builder, spans = Builder(), self.spans()
        bridges = {place: builder.variable([0, 1, 2], place) for place in spans}
        touching, over = defaultdict(list), defaultdict(list)
        for place, ((top, left), (bottom, right)) in spans.items():
            for island in spans[place]:
                touching[island].append((1, bridges[place]))
            for row in range(top + 1, bottom):
                over[row, left].append(equals(bridges[place], 0))
            for col in range(left + 1, right):
                over[top, col].append(equals(bridges[place], 0))
        for cell, number in self.numbers().items():
            builder.add(Linear(touching[cell], number, number, self.name_of(cell), cell))
        builder.add(*(Clause(absent, NO_CROSSING) for absent in over.values() if absent[1:]))
        links = [(*ends, differs(bridges[place], 0)) for place, ends in spans.items()]
        builder.add(Connected(dict.fromkeys(self.squares()), links, NETWORK))
        return builder.model()

    def violations(self, held: Entries) -> Violations:
        ends = {place: self.ends(place) for place in held}
        passed: dict[Cell, Place] = {}
        at = defaultdict(list)
        for place, (first, last) in ends.items():
            at[first].append(place)
            at[last].append(place)
            for cell in self.cells_under(place) if held[place] else ():
                if passed.setdefault(cell, place) != place:
                    yield checking.broken(NO_CROSSING, [passed[cell], place])
        for cell, number in self.numbers().items():
            yield from checking.count(self.name_of(cell), held, at[cell], number, number, top=2)
        groups = checking.pieces(
            self.squares(), lambda cell: [end for p in at[cell] if held[p] for end in ends[p]]
        )
        for group in sorted(groups, key=len)[:-1]:
            leaving = [p for cell in group for p in at[cell] if not set(ends[p]) <= set(group)]
            yield checking.broken(NETWORK, leaving)

    def spans(self) -> dict[Place, tuple[Cell, Cell]]:
        """Each place where a bridge can go, with the two islands."""
        by_row = list(self.squares())
        by_column = sorted(by_row, key=lambda cell: cell[::-1])
        across = {(a[0], a[1] + 0.5): (a, b) for a, b in pairwise(by_row) if a[0] == b[0]}
        down = {(a[0] + 0.5, a[1]): (a, b) for a, b in pairwise(by_column) if a[1] == b[1]}
        return {**across, **down}

    @property
    def places(self) -> Sequence[Place]:
        return list(self.spans())

    def cells_under(self, place: Place) -> list[Cell]:
        (top, left), (row, col) = self.cells_of(place)
        down, right, cells = row - top, col - left, []
        while self.grid[row][col] is None:
            cells.append((row, col))
            row, col = row + down, col + right
        return cells

    def ends(self, edge: Place) -> tuple[Cell, Cell]:
        (top, left), (row, col) = self.cells_of(edge)
        length = len(self.cells_under(edge)) + 1
        return (top, left), (top + length * (row - top), left + length * (col - left))

    def drawn(self, place: Place, value: int) -> list[Shape]:
        (top, left), (bottom, right) = self.ends(place)
        shifts = [
            (s, 0) if top == bottom else (0, s) for s in ([0] if value == 1 else [-0.12, 0.12])
        ]
        return [marks.stroke((top + y, left + x), (bottom + y, right + x), 0.08) for y, x in shifts]

    def written(self, held: Entries) -> dict[Place, str]:
        return {cell: str(square) for cell, square in self.squares().items()}

    def layout(self) -> kc.Layout:
        plain = super().layout()
        discs = [marks.disc(cell, radius=0.42) for cell in self.squares()]
        return replace(plain, marks=[*discs, *plain.marks], ruling="none")
