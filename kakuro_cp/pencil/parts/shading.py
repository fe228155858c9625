"""Kinds in which some cells are shaded, or get a lamp, a star or a tent."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from kakuro_cp.drawing.shapes import FAINT, Shape
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.model import Builder, CellGrid, Clause, Condition, Connected
from kakuro_cp.pencil.parts import marks
from kakuro_cp.pencil.parts.kind import UNDECIDED, Cell, Grid, Kind, Place
from kakuro_cp.puzzles.base import aligned

APART = Phrase("Shaded cells share no side.")
WHITE_CONNECTS = Phrase("The unshaded cells connect.")
SHADE_CONNECTS = Phrase("The shaded cells connect.")
NO_BLOCK = Phrase("No 2×2 square is all shaded.")


@dataclass(frozen=True, repr=False)
class ShadingPuzzle(Kind):
    """A solution is rows of 1 for a cell that is marked, and 0 for one that is not."""

    words: ClassVar[Sequence[str]] = (
        Phrase("{places} {count:is|are} unshaded"),
        Phrase("{places} {count:is|are} shaded"),
    )

    def shades(self, builder: Builder, never: Container[Cell] = ()) -> CellGrid[Condition]:
        """The model's first variables, as the conditions that each cell is marked."""
        values = (lambda cell: [0] if cell in never else [0, 1]) if never else [0, 1]
        return builder.grid(self.rows, self.cols, values).equal_to(1)

    @staticmethod
    def scatter(builder: Builder, shaded: CellGrid[Condition]) -> None:
        """Add that shaded cells share no side, and that the others connect."""
        white, pairs = ~shaded, shaded.pairs()
        builder.add(*(Clause(white.at(pair), APART) for pair in pairs))
        builder.add(Connected(white, pairs, WHITE_CONNECTS))

    @staticmethod
    def flood(builder: Builder, shaded: CellGrid[Condition]) -> None:
        """Add that the shaded cells connect, and fill no 2x2 square."""
        white = ~shaded
        builder.add(*(Clause(white.at(square), NO_BLOCK) for square in shaded.windows(2, 2)))
        builder.add(Connected(shaded, shaded.pairs(), SHADE_CONNECTS))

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
