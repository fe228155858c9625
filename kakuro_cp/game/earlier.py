"""What opens the games of earlier releases. Those of 63f9642 have version 1.

A page copies its puzzles in progress to the browser's storage. A page of version 1 did not, so the
page that replaces it carries all its puzzles, and shows those that have a saved game.
"""

import json
import re
from collections.abc import Callable, Container, Sequence
from copy import copy
from itertools import chain
from typing import Any

from kakuro_cp.formats.writing import leading_clues
from kakuro_cp.game.saves import fingerprint
from kakuro_cp.model import Model
from kakuro_cp.puzzles.base import Puzzle, as_rows
from kakuro_cp.puzzles.kakuro import Block, Kakuro
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.rules import Sandwich

Content = dict[str, Any]

_DATA = re.compile(r'<script type="application/json" id="data">(\{"id":.*?)</script>')


def earlier_contents(
    old_page: str, present: Container[str], content_of: Callable[[Puzzle], Content]
) -> list[Content]:
    """Nothing, if the old page is no game. Puzzles whose names are `present` are left out."""
    try:
        data = json.loads(found[1]) if (found := _DATA.search(old_page)) else {"earlier": []}
        if "earlier" in data:
            return [content for content in data["earlier"] if content["id"] not in present]
        puzzles = [_puzzle_in(old) for old in data["puzzles"] if old["id"] not in present]
    except (KeyError, TypeError, ValueError):
        return []
    return list(map(content_of, puzzles))


def _puzzle_in(old: Content) -> Puzzle:
    squares = [Block(down=s[0], across=s[1]) if isinstance(s, list) else s for s in old["squares"]]
    grid: Any = as_rows(squares, old["cols"])
    if old["kind"] == "sudoku":
        symbols = "".join(old["symbols"])
        return Sudoku(grid, old["title"], symbols if len(symbols) == old["cols"] else "")
    return Kakuro(
        grid, title=old["title"], unique_combinations=old["rule"], free_lines=old["freeLines"]
    )


def former_filing(puzzle: Puzzle, solution: Sequence[int], has_extra_rules: bool) -> Content:
    """The `id` of a game of version 1, if it still fits the puzzle, and else its `former` one.

    Version 1 named a game by its squares alone, and numbered the cells of a bordered grid.
    `former["cells"]` has its number for each of ours.
    """
    grid: Sequence[Sequence[object]]
    if type(puzzle) is Sudoku and not puzzle.is_variant:
        grid = puzzle.grid
    elif type(puzzle) is Kakuro:
        rows = leading_clues(puzzle, "game")
        grid = [[[s.down, s.across] if isinstance(s, Block) else s for s in row] for row in rows]
    else:
        return {}
    squares, cols = list(chain.from_iterable(grid)), len(grid[0])
    down, right = len(grid) - puzzle.rows, cols - puzzle.cols
    cells = [row * cols + col for row in range(down, len(grid)) for col in range(right, cols)]
    digits = dict(zip(cells, solution))
    name = fingerprint(cols, squares, [digits.get(cell, 0) for cell in range(len(squares))])
    if down or right or has_extra_rules:
        return {"former": {"id": name, "cells": cells}}
    return {"id": name}


def naming_model(puzzle: Puzzle, model: Model) -> Model:
    """The model by which 163dce4 named the game. It listed a sandwich's fillings at any size."""
    if not isinstance(puzzle, Sudoku) or puzzle.rows <= Sandwich.largest_listed_size:
        return model
    rules = list(map(copy, puzzle.rules))
    for rule in rules:
        if isinstance(rule, Sandwich):
            vars(rule)["largest_listed_size"] = puzzle.rows
    return puzzle.typed_only().changed(rules=rules).model()
