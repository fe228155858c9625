"""Nurikabe: numbered islands in one connected sea."""

from collections import defaultdict
from dataclasses import dataclass

import kakuro_cp as kc
from kakuro_cp.model import Builder, Clause, Count, Model
from kakuro_cp.pencil import parts
from kakuro_cp.pencil.parts import Cell, Entries, Squares, Violations, checking
from kakuro_cp.pencil.parts.shading import NO_BLOCK, SHADE_CONNECTS

ONE_NUMBER = kc.Phrase("Each island of unshaded cells has one number, which is its size.")
UNREACHED = kc.Phrase("A cell that no island can reach, or that would join two, is shaded.")


@dataclass(frozen=True, repr=False)
class Nurikabe(parts.ShadingPuzzle):
    """A "?" is the number of an island of any size."""

    kind = "nurikabe"
    number_range, signs, unknown = range(1, 10_000), r"\?", "?"
    rules = (ONE_NUMBER, SHADE_CONNECTS, NO_BLOCK)

    grid: Squares

    def model(self) -> Model:
        builder, roots, sizes = Builder(), self.squares(), self.numbers()
        shaded = self.shades(builder, never=roots)

        # A cell beside one number can join only its island, and one beside two can join none.
        claims: dict[Cell, list[Cell]] = {}
        for root in roots:
            for cell in root, *shaded.neighbours(root):
                claims[cell] = [] if cell in claims else [root]

        # Each number has an island of its own cells, which takes in every unshaded neighbour.
        owners = defaultdict(list)
        for root in roots:
            size, name = sizes.get(root), self.name_of(root)
            clue = root if size else None
            within = parts.reach(shaded, root, size, claims)
            inside = parts.island(builder, within, size, name, clue)
            for cell, is_inside in inside.items():
                owners[cell].append(is_inside)
                is_outside = ~is_inside
                for other in shaded.neighbours(cell):
                    joins = [inside[other]] if other in inside else []
                    builder.add(Clause([is_outside, shaded[other], *joins], name, clue))

        # A cell is shaded, or in one island. Which can reach it depends on all the numbers.
        all_numbers = frozenset(sizes) or None
        for cell, is_shaded in shaded.items():
            if owners[cell]:
                builder.add(Count([is_shaded, *owners[cell]], 0, 1, ONE_NUMBER))
            rule = ONE_NUMBER if owners[cell] else UNREACHED
            builder.add(Clause([is_shaded, *owners[cell]], rule, all_numbers))
        self.flood(builder, shaded)
        return builder.model(answer=range(len(shaded)))

    def violations(self, held: Entries) -> Violations:
        roots, sizes = self.squares(), self.numbers()
        for root in filter(held.get, roots):
            yield kc.Violation(kc.Phrase("{cell} cannot be marked", cell=root), (root,))
        for island in checking.pieces(cell for cell in held if not held[cell]):
            numbered = [cell for cell in island if cell in roots]
            closed = [*island, *checking.rim(island, held)]
            if len(numbered) != 1:
                yield checking.broken(ONE_NUMBER, island if numbered else closed)
            elif len(island) != (size := sizes.get(numbered[0], len(island))):
                rests_on = island if len(island) > size else closed
                yield checking.broken(self.name_of(numbered[0]), rests_on)
        yield from checking.one_piece(SHADE_CONNECTS, held, 1)
        yield from checking.no_block(NO_BLOCK, held)
