"""Solve cross-sums, Sudoku, bar views and the flea, with a proved verdict.

Importing this package loads no solver, and what `solve` does not need is loaded on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from kakuro_cp.api import check, count, solutions, solve
from kakuro_cp.engine import ACCELERATED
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
    "ACCELERATED",
    "BarViews",
    "Block",
    "Diagnosis",
    "Flea",
    "Grade",
    "Kakuro",
    "Puzzle",
    "PuzzleError",
    "Result",
    "Status",
    "Step",
    "Sudoku",
    "TimeLimitError",
    "Violation",
    "WorkerError",
    "cactus_plot",
    "certify",
    "check",
    "compare",
    "count",
    "decode",
    "diagnose",
    "dumps",
    "encode",
    "encodings",
    "explain",
    "generate",
    "generate_many",
    "grade",
    "grade_many",
    "hint",
    "load",
    "load_all",
    "parse",
    "size_plot",
    "solutions",
    "solve",
    "solve_array",
    "solve_many",
    "to_html",
    "to_pdf",
    "to_svg",
]

_LAZY = {
    "solve_array": "arrays",
    "solve_many": "batch",
    "grade_many": "batch",
    "Diagnosis": "diagnosis.report",
    "diagnose": "diagnosis.report",
    "Grade": "reasoning.grading",
    "grade": "reasoning.grading",
    "explain": "reasoning.hints",
    "hint": "reasoning.hints",
    "Step": "reasoning.steps",
    "generate": "generators.making",
    "generate_many": "generators.making",
    "to_html": "game.page",
    "to_pdf": "render.pdf",
    "to_svg": "render.pictures",
    "certify": "study.certificates",
    "compare": "study.comparison",
    "decode": "study.export",
    "encode": "study.export",
    "encodings": "study.export",
    "cactus_plot": "study.plots",
    "size_plot": "study.plots",
}

if TYPE_CHECKING:
    from kakuro_cp.arrays import solve_array
    from kakuro_cp.batch import grade_many, solve_many
    from kakuro_cp.diagnosis.report import Diagnosis, diagnose
    from kakuro_cp.game.page import to_html
    from kakuro_cp.generators.making import generate, generate_many
    from kakuro_cp.reasoning.grading import Grade, grade
    from kakuro_cp.reasoning.hints import explain, hint
    from kakuro_cp.reasoning.steps import Step
    from kakuro_cp.render.pdf import to_pdf
    from kakuro_cp.render.pictures import to_svg
    from kakuro_cp.study.certificates import certify
    from kakuro_cp.study.comparison import compare
    from kakuro_cp.study.export import decode, encode, encodings
    from kakuro_cp.study.plots import cactus_plot, size_plot
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
