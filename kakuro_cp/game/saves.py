"""The names under which the browser keeps games. They must not change between releases."""

import hashlib
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from kakuro_cp.drawing.layout import Layout
from kakuro_cp.formats.game_page import page_grid
from kakuro_cp.model import Model
from kakuro_cp.puzzles.grid import GridPuzzle

_ONLY_FOR_DISPLAY = ("label", "clue", "direction")


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def filing_of(
    puzzle: GridPuzzle, layout: Layout, model: Model, solution: Sequence[int]
) -> dict[str, Any]:
    """The `id` of this puzzle's game and, where release 63f9642 used another, the `former` one.

    That release named a game by its squares alone, and numbered the cells of a bordered grid.
    `former["cells"]` has its number for each of ours.
    """
    rules = sorted(repr(_plain(constraint)) for constraint in model.constraints)
    own = fingerprint(type(puzzle).__name__, puzzle.cols, _plain(model.domains), rules, solution)
    if not (grid := page_grid(puzzle)):
        return {"id": own}
    squares, cols = list(chain.from_iterable(grid)), len(grid[0])
    down, right = len(grid) - puzzle.rows, cols - puzzle.cols
    cells = [row * cols + col for row in range(down, len(grid)) for col in range(right, cols)]
    digits = dict(zip(cells, solution))
    former = fingerprint(cols, squares, [digits.get(cell, 0) for cell in range(len(squares))])
    if down or right or layout.extra_rules:
        return {"id": own, "former": {"id": former, "cells": cells}}
    return {"id": former}


def _plain(part: Any) -> object:
    """Nested lists, whichever containers the kind chose."""
    if hasattr(part, "_fields"):
        kept = [value for name, value in zip(part._fields, part) if name not in _ONLY_FOR_DISPLAY]
        return [type(part).__name__, *map(_plain, kept)]
    if isinstance(part, Iterable) and not isinstance(part, str):
        return list(map(_plain, part))
    return part
