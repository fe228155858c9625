"""What a setter states, and so can get wrong: clues and givens."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from kakuro_cp.puzzles.kakuro import Kakuro, Run
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.reasoning.board import GridPuzzle
from kakuro_cp.words import Cell, cell_name


@dataclass(frozen=True)
class Clue:
    """The clue of one run."""

    run: Run

    @property
    def value(self) -> int:
        return self.run.clue

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.run.cells

    def to_dict(self) -> dict[str, Any]:
        place = {"direction": self.run.direction, "cells": self.cells}
        return {"kind": "clue", "value": self.value, **place, "text": str(self)}

    def __str__(self) -> str:
        return str(self.run)


@dataclass(frozen=True)
class Given:
    """A digit in a cell. `symbol` is how the puzzle writes it."""

    cell: Cell
    value: int
    symbol: str = field(default="", compare=False, repr=False)

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self.cell,)

    def to_dict(self) -> dict[str, Any]:
        return {"kind": "given", "value": self.value, "cells": self.cells, "text": str(self)}

    def __str__(self) -> str:
        return f"the given {self.symbol or self.value} at {cell_name(self.cell)}"


Statement = Clue | Given


def clues_of(puzzle: GridPuzzle) -> list[Clue]:
    runs = () if isinstance(puzzle, Sudoku) else puzzle.runs
    return [
        Clue(run._replace(clue=clue, rival=0))
        for run in runs
        for clue in (run.clue, run.rival)
        if clue
    ]


def statements_of(puzzle: GridPuzzle) -> list[Statement]:
    givens = (Given(cell, d, puzzle.symbol(d)) for cell, d in puzzle.cells.items() if d)
    return [*clues_of(puzzle), *givens]


def restricted(puzzle: GridPuzzle, kept: Collection[Statement]) -> GridPuzzle:
    """The same grid and rules, with only these of its clues and only these givens."""
    if isinstance(puzzle, Kakuro):
        puzzle = puzzle.with_clues({clue.run: 0 for clue in set(clues_of(puzzle)) - set(kept)})
    givens = {given.cell: given.value for given in kept if isinstance(given, Given)}
    return puzzle.with_givens(dict.fromkeys(puzzle.cells, 0) | givens)
