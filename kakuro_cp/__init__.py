"""Solve cross-sums, Sudoku, bar views and the flea, with a proved verdict.

Importing this package loads no solver, and what `solve` does not need is loaded on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from kakuro_cp.api import check, solutions, solve
from kakuro_cp.errors import PuzzleError, TimeLimitError, WorkerError
from kakuro_cp.formats import dumps, load, load_all, parse
from kakuro_cp.puzzles.bar_views import BarViews
from kakuro_cp.puzzles.base import Puzzle, Violation
from kakuro_cp.puzzles.flea import Flea
from kakuro_cp.puzzles.kakuro import Block, Kakuro
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.result import Result
from kakuro_cp.search import Status

__version__ = "0.1.0"

__all__ = [
    "BarViews",
    "Block",
    "Flea",
    "Kakuro",
    "Puzzle",
    "PuzzleError",
    "Result",
    "Status",
    "Sudoku",
    "TimeLimitError",
    "Violation",
    "WorkerError",
    "check",
    "dumps",
    "load",
    "load_all",
    "parse",
    "solutions",
    "solve",
    "solve_many",
]

_LAZY = {
    "solve_many": "batch",
}

if TYPE_CHECKING:
    from kakuro_cp.batch import solve_many
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
