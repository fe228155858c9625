"""The names under which the browser keeps games. They must not change between releases."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Any

from kakuro_cp.model import Constraint, Model
from kakuro_cp.puzzles.grid import GridPuzzle


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def name_of(puzzle: GridPuzzle, model: Model, solution: Sequence[int]) -> str:
    rules = sorted(repr(_plain(constraint)) for constraint in model.constraints)
    return fingerprint(type(puzzle).__name__, puzzle.cols, _plain(model.domains), rules, solution)


def _plain(part: Any) -> object:
    """Nested lists, whichever containers the kind chose."""
    if isinstance(part, Constraint):
        return [type(part).__name__, *map(_plain, part.statement())]
    if isinstance(part, Iterable) and not isinstance(part, str):
        return list(map(_plain, part))
    return part
