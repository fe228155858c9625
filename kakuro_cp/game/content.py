"""What the page knows about a puzzle. Cells are numbered row by row, from 0."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import Any

from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats.writing import leading_clues
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.runs import Block
from kakuro_cp.puzzles.sudoku import BOX_SHAPES
from kakuro_cp.reasoning.grading import grade_of
from kakuro_cp.reasoning.hints import successive_hints
from kakuro_cp.reasoning.path import as_grid_puzzle, only_solution
from kakuro_cp.shared.limits import MAX_GAME_SIDE
from kakuro_cp.shared.masks import combinations, values_of
from kakuro_cp.shared.words import Cell


def content_of(source: Puzzle, time_limit: float | None = None) -> dict[str, Any]:
    puzzle = as_grid_puzzle(source, "the game")
    if max(puzzle.rows, puzzle.cols) > MAX_GAME_SIDE:
        raise PuzzleError(f"the game takes grids of up to {MAX_GAME_SIDE}x{MAX_GAME_SIDE}")
    if isinstance(puzzle, Kakuro) and not puzzle.obstacle():
        # Moving the clues to the start of their runs may add a border, which renumbers the cells.
        puzzle = replace(puzzle, grid=leading_clues(puzzle, "game"))
    solution = only_solution(puzzle, meter := Meter(time_limit))

    def numbers(cells: Iterable[Cell]) -> list[int]:
        return [row * puzzle.cols + col for row, col in cells]

    squares = [
        [square.down, square.across] if isinstance(square, Block) else square
        for square in chain.from_iterable(puzzle.grid)
    ]
    content = {
        "id": fingerprint(puzzle.cols, squares, solution),
        "kind": puzzle.kind,
        "title": puzzle.title,
        "level": grade_of(puzzle, solution, meter).level,
        "cols": puzzle.cols,
        "squares": squares,
        "solution": solution,
        "hints": [
            {
                "target": numbers([step.placements[0][:2]])[0],
                "cells": numbers(step.cells),
                "lines": [[part.technique, part.text] for part in step.parts or [step]],
            }
            for step in successive_hints(puzzle, solution, meter)
        ],
    }
    if not isinstance(puzzle, Kakuro):
        symbols = list(map(puzzle.symbol, range(1, puzzle.cols + 1)))
        return content | {"symbols": symbols, "box": BOX_SHAPES[puzzle.cols], "runs": []}
    runs = [
        {
            "direction": run.direction,
            "clue": run.clue,
            "cells": numbers(run.cells),
            "combinations": list(map(values_of, combinations(run.length, run.clue))),
        }
        for run in puzzle.runs
        if run.clue
    ]
    return content | {
        "symbols": list("123456789"),
        "rule": puzzle.unique_combinations,
        "freeLines": puzzle.free_lines,
        "runs": runs,
    }


def fingerprint(*parts: object) -> str:
    """Saved games are filed under this, so it must not change between releases."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
