"""Tents: a tent beside each tree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import kakuro_cp as kc
from kakuro_cp.drawing import ANSWER, Shape
from kakuro_cp.model import Builder, CellGrid, Condition, Count, Model
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Cell, Entries, Place, Squares, Violations, checking, marks

PAIRED = kc.Phrase("Trees and tents can be paired off, each tent beside its tree.")
APART = kc.Phrase("Tents never touch, even at a corner.")


@dataclass(frozen=True, repr=False)
class Tents(parts.ShadingPuzzle):
    """A tree is "x". `top` has a number or None for each column, and `left` for each row."""

    kind = "tents"
    words = (
        kc.Phrase("{places} {count:has|have} no tent"),
        kc.Phrase("{places} {count:has|have} a tent"),
    )
    symbols = ("o",)
    signs = "x"
    rules = (PAIRED, APART, kc.Phrase("A clue counts the tents in its line."))

    grid: Squares
    top: Sequence[int | None] = ()
    left: Sequence[int | None] = ()

    def model(self) -> Model:
        builder, trees = Builder(), self.squares()
        anywhere = CellGrid(dict.fromkeys(self.places))
        sites = {cell for tree in trees for cell in anywhere.neighbours(tree)} - trees.keys()
        tents = self.shades(builder, never=anywhere.keys() - sites)

        # The pairing is no part of the answer.
        ropes: dict[Cell, list[Condition]] = {site: [] for site in sorted(sites)}
        for tree in trees:
            own = {cell: builder.flag() for cell in tents.neighbours(tree) if cell in sites}
            builder.add(Count(list(own.values()), 1, 1, PAIRED))
            for site, rope in own.items():
                ropes[site].append(rope)
        for site, tied in ropes.items():
            builder.add(Count([~tents[site], *tied], 1, 1, PAIRED))

        for square in tents.windows(min(2, self.rows), min(2, self.cols)):
            if len(near := [tents[cell] for cell in square if cell in sites]) > 1:
                builder.add(Count(near, 0, 1, APART))
        for clue in self.outside_clues():
            line = [tents[cell] for cell in clue.cells if cell in sites]
            builder.add(Count(line, clue.value, clue.value, clue.label, clue.source))
        for side in self.miscounted_sides():  # A solver would take very long to count this.
            sources = [c.source for c in self.outside_clues() if c.source[0] == side]
            builder.add(Count([], 1, 1, PAIRED, frozenset(sources)))
        return builder.model(answer=range(len(tents)))

    def violations(self, held: Entries) -> Violations:
        trees, tents = self.squares(), checking.marked(held)
        for tent in trees.keys() & tents:
            yield kc.Violation(kc.Phrase("{cell} cannot be marked", cell=tent), (tent,))
        for crowd in unpaired(tents, set(trees)):
            yield checking.broken(PAIRED, crowd)
        for crowd in unpaired(list(trees), set(tents)):
            beside = [cell for tree in crowd for cell in checking.around(tree) if cell in held]
            yield checking.broken(PAIRED, [c for c in beside if c not in trees] or crowd)
        yield from checking.apart(APART, tents, checking.touching)
        for clue in self.outside_clues():
            line = [cell for cell in clue.cells if cell not in trees]
            yield from checking.count(clue.label, held, line, clue.value, clue.value)

    def miscounted_sides(self) -> dict[str, int]:
        """Each side whose clues ask for another number of tents than there are trees."""
        sides = {"top": self.top, "left": self.left}
        totals = {side: sum(filter(None, c)) for side, c in sides.items() if None not in c}
        return {side: total for side, total in totals.items() if total != len(self.squares())}

    def obstacle(self) -> str | None:
        for side, total in self.miscounted_sides().items():
            return kc.Phrase(
                "The clues at the {side} add up to {total}, for {trees} trees.",
                side=kc.Phrase(side),
                total=total,
                trees=len(self.squares()),
            )
        return None

    def drawn(self, place: Place, value: int) -> list[Shape]:
        return [marks.triangle(place, ANSWER)]

    def layout(self) -> kc.Layout:
        shapes = [marks.label(clue.position, clue.value) for clue in self.outside_clues()]
        for row, col in self.squares():
            shapes.append(marks.stroke((row, col), (row + 0.34, col), 0.1, "#6b4a2b"))
            shapes.append(marks.disc((row - 0.1, col), "#4e9a5b", 0.26, "#2f6b3a"))
        return replace(super().layout(), marks=shapes)


def unpaired(seekers: list[Cell], partners: set[Cell]) -> list[list[Cell]]:
    """Groups of seekers that have fewer partners beside them than members, by augmenting paths."""
    taken_by: dict[Cell, Cell] = {}
    crowds = []
    for seeker in seekers:
        paths = {seeker: [seeker]}
        for current in (queue := [seeker]):
            beside = [cell for cell in checking.around(current) if cell in partners]
            if free := [cell for cell in beside if cell not in taken_by]:
                path = [*paths[current], free[0]]
                taken_by.update(zip(path[1::2], path[::2]))
                break
            for partner in beside:
                if (rival := taken_by[partner]) not in paths:
                    paths[rival] = [*paths[current], partner, rival]
                    queue.append(rival)
        else:
            crowds.append(queue)
    return crowds
