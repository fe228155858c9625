"""Where a puzzle stands: the candidates of its open cells, and the steps that led there."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from kakuro_cp.drawing.highlights import FAULT, NOTICE, Highlights
from kakuro_cp.puzzles.base import Pictured, aligned
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.reasoning.steps import Step
from kakuro_cp.shared.words import Place, cell_name, listing

if TYPE_CHECKING:
    from kakuro_cp.drawing.shapes import Drawing


class Candidates(dict[Place, tuple[int, ...]], Pictured):
    """A dict from each open cell, or edge, to the values that it may take.

    puzzle:   the one that they are of.
    entries:  the values of the other places.
    """

    def __init__(
        self,
        left: Mapping[Place, tuple[int, ...]],
        puzzle: PencilPuzzle,
        entries: Mapping[Place, int],
    ) -> None:
        super().__init__(left)
        self.puzzle, self.entries = puzzle, entries

    def picture(self, solution: Any = None) -> "Drawing":
        """A place with one value shows it. One with several is yellow, and one with none red."""
        undecided = {place: values for place, values in self.items() if len(values) != 1}
        colours = {place: NOTICE if values else FAULT for place, values in undecided.items()}
        marked = Highlights(colours, candidates=undecided or None)
        decided = {place: values[0] for place, values in self.items() if len(values) == 1}
        return self.puzzle.picture(self.puzzle.solution_of({**self.entries, **decided}), marked)

    def show(self) -> str:
        """As text: a grid of digits, in which ! is a cell with none; or else a place to a line."""
        puzzle, symbol = self.puzzle, cache(self.puzzle.symbol)
        if not isinstance(puzzle, GridPuzzle):
            return "\n".join(
                f"{cell_name(place)}: {listing(map(symbol, values), 'or') if values else '!'}"
                for place, values in self.items()
            )
        comma = "," * any(len(each) > 1 for each in puzzle.layout().symbols)
        held = {cell: (digit,) for cell, digit in self.entries.items()} | self
        return aligned(
            [
                comma.join(map(symbol, held[row, col])) or "!" if (row, col) in held else square
                for col, square in enumerate(line)
            ]
            for row, line in enumerate(puzzle.grid)
        )

    def to_dict(self) -> dict[str, Any]:
        """Each of the `candidates` is (row, col, digits), as in a step."""
        return {"candidates": [(*place, values) for place, values in self.items()]}


class Explanation(list[Step], Pictured):
    """A list of steps. Its picture shows where they stop.

    candidates:  what the steps leave to each open cell; empty if they solve the puzzle.
    """

    def __init__(self, steps: Iterable[Step], candidates: Candidates) -> None:
        super().__init__(steps)
        self.puzzle, self.candidates = candidates.puzzle, candidates

    def picture(self, solution: Any = None) -> "Drawing":
        return self.candidates.picture()

    def _repr_svg_(self) -> str | None:
        """Of a whole path, a notebook shows the steps."""
        return super()._repr_svg_() if self.candidates else None
