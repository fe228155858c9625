"""Clues that stand outside the grid, one for a row or a column."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from kakuro_cp.errors import PuzzleError
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.puzzles.statements import Clue
from kakuro_cp.shared.words import Cell

SIDES = ("top", "bottom", "left", "right")


class OutsideClue(NamedTuple):
    """`source` is its side and its index there. `cells` run from the clue across the grid."""

    source: tuple[str, int]
    value: Any
    cells: tuple[Cell, ...]

    @property
    def label(self) -> str:
        side, index = self.source
        value = " ".join(map(str, self.value or [0])) if type(self.value) is tuple else self.value
        if side == "top":
            return Phrase("the {value} above column {number}", value=value, number=index + 1)
        if side == "bottom":
            return Phrase("the {value} below column {number}", value=value, number=index + 1)
        if side == "left":
            return Phrase("the {value} left of row {number}", value=value, number=index + 1)
        return Phrase("the {value} right of row {number}", value=value, number=index + 1)

    @property
    def position(self) -> Cell:
        """The cell beyond the grid in which it is written."""
        (row, col), side = self.cells[0], self.source[0]
        down, right = {"top": (-1, 0), "bottom": (1, 0), "left": (0, -1), "right": (0, 1)}[side]
        return row + down, col + right

    def as_statement(self) -> Clue:
        others = [*range(len(self.cells) + 1), None]
        return Clue(self.source, self.label, self.cells, self.value, alternatives=others)


def one_for_each_line(side: str, clues: tuple[Any, ...], rows: int, cols: int) -> tuple[Any, ...]:
    count = cols if side in ("top", "bottom") else rows
    if len(clues) not in (0, count):
        raise PuzzleError(f"the {side} has {len(clues)} clues, but needs {count}")
    return clues or (None,) * count


def clues(fields: Mapping[str, Any], rows: int, cols: int) -> Iterator[OutsideClue]:
    for side in SIDES:
        for index, value in enumerate(fields.get(side, ())):
            if value is not None:
                if side in ("top", "bottom"):
                    cells = tuple((row, index) for row in range(rows))
                else:
                    cells = tuple((index, col) for col in range(cols))
                is_backwards = side in ("bottom", "right")
                yield OutsideClue((side, index), value, cells[::-1] if is_backwards else cells)
