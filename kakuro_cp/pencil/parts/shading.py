"""Kinds in which some cells are shaded, or get a lamp, a star or a tent."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from kakuro_cp.drawing.shapes import FAINT, Shape
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.model import Builder, CellGrid, Clause, Condition, Connected, Constraint, domain
from kakuro_cp.pencil.parts import marks
from kakuro_cp.pencil.parts.kind import UNDECIDED, Cell, Grid, Kind, Place
from kakuro_cp.puzzles.base import aligned

APART = Phrase("Shaded cells share no side.")
WHITE_CONNECTS = Phrase("The unshaded cells connect.")
SHADE_CONNECTS = Phrase("The shaded cells connect.")
NO_BLOCK = Phrase("No 2×2 square is all shaded.")

_UNMARKED = domain([0])


@dataclass(frozen=True, repr=False)
class ShadingPuzzle(Kind):
    """A solution is rows of 1 for a cell that is marked, and 0 for one that is not."""

    words: ClassVar[Sequence[str]] = (
        Phrase("{places} {count:is|are} unshaded"),
        Phrase("{places} {count:is|are} shaded"),
    )

    def shades(self, builder: Builder, never: Iterable[Cell] = ()) -> CellGrid[Condition]:
        """The model's first variables, as the conditions that each cell is marked."""
        variables = builder.grid(self.rows, self.cols, [0, 1])
        for variable in variables.at(never):
            builder.domains[variable] = _UNMARKED
        return variables.equal_to(1)

    @staticmethod
    def scatter(builder: Builder, shaded: CellGrid[Condition]) -> None:
        """Add that shaded cells share no side, and that the others connect."""
        builder.add(*_scattered(tuple(shaded.items())))

    @staticmethod
    def flood(builder: Builder, shaded: CellGrid[Condition]) -> None:
        """Add that the shaded cells connect, and fill no 2x2 square."""
        builder.add(*_flooded(tuple(shaded.items())))

    def drawn(self, place: Place, value: int) -> Iterable[Shape]:
        return [marks.shade(place, FAINT)]

    def show(self, solution: Grid | None = None) -> str:
        if solution is None:
            return super().show()
        squares, (symbol,) = self.squares(), self.symbols
        signs = {None: UNDECIDED, 1: symbol}
        return aligned(
            [signs.get(held) or squares.get((row, col), ".") for col, held in enumerate(values)]
            for row, values in enumerate(solution)
        )


@lru_cache(maxsize=4)  # Puzzles of one size share these constraints.
def _scattered(shades: Sequence[tuple[Cell, Condition]]) -> list[Constraint]:
    white = ~CellGrid(shades)
    pairs = white.pairs()
    apart = [Clause([white[one], white[other]], APART) for one, other in pairs]
    return [*apart, Connected(white, pairs, WHITE_CONNECTS)]


@lru_cache(maxsize=4)
def _flooded(shades: Sequence[tuple[Cell, Condition]]) -> list[Constraint]:
    shaded = CellGrid(shades)
    white = ~shaded
    no_block = [Clause(white.at(square), NO_BLOCK) for square in shaded.windows(2, 2)]
    return [*no_block, Connected(shaded, shaded.pairs(), SHADE_CONNECTS)]
