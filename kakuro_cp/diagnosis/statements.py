"""What a setter states, and so can get wrong: clues and givens."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from kakuro_cp.engine.inquiry import Premise
from kakuro_cp.model import AllDifferent, DistinctSum, Model, equals
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.runs import Run
from kakuro_cp.reasoning.board import GridPuzzle
from kakuro_cp.shared.masks import combinations
from kakuro_cp.shared.words import Cell, cell_name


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
    runs = puzzle.runs if isinstance(puzzle, Kakuro) else ()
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


def changed(puzzle: GridPuzzle, statement: Statement, value: int) -> GridPuzzle:
    """The same puzzle with another value for one statement; 0 removes it."""
    if isinstance(statement, Given):
        return puzzle.with_givens({statement.cell: value})
    assert isinstance(puzzle, Kakuro)
    return puzzle.with_clues({statement.run: value})


def as_premises(puzzle: GridPuzzle) -> tuple[Model, dict[Premise, Statement]]:
    """A model in which each statement is a premise, without which only the rules are left."""
    statements = statements_of(puzzle)
    givens = [given for given in statements if isinstance(given, Given)]
    model = (puzzle.with_givens({g.cell: 0 for g in givens}) if givens else puzzle).model()
    sums = {i: c for i, c in enumerate(model.constraints) if isinstance(c, DistinctSum)}
    premises: dict[Premise, Statement] = dict(zip(sums, statements))
    premises |= {equals(g.cell[0] * puzzle.cols + g.cell[1], g.value): g for g in givens}
    if isinstance(puzzle, Kakuro) and not puzzle.free_lines:
        # The digits of a run differ even when its clue is switched off.
        runs = [AllDifferent(s.variables, s.label) for s in sums.values() if s.variables[1:]]
        model = replace(model, constraints=[*model.constraints, *runs])
    return model, premises


def is_beyond_mending(puzzle: GridPuzzle) -> bool:
    """Whether the layout is unsolvable whatever its clues are: it has a run of ten cells."""
    if not isinstance(puzzle, Kakuro) or puzzle.free_lines:
        return False
    return any(run.length > 9 for run in puzzle.runs)


def is_impossible(statement: Statement) -> bool:
    """Whether it is a clue that no digits make, and so a conflict alone."""
    return isinstance(statement, Clue) and not combinations(statement.run.length, statement.value)
