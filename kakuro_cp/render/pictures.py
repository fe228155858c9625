"""The picture of any puzzle or result."""

from typing import Any

from kakuro_cp.api import PuzzleLike, as_puzzle
from kakuro_cp.diagnosis.report import Diagnosis
from kakuro_cp.drawing.shapes import Drawing, Text, moved
from kakuro_cp.drawing.svg import svg
from kakuro_cp.errors import PuzzleError
from kakuro_cp.puzzles.bar_views import BarViews
from kakuro_cp.puzzles.base import Puzzle, as_solution, shape_violations
from kakuro_cp.puzzles.flea import Flea
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.reasoning.steps import Step
from kakuro_cp.render.flea import draw_flea
from kakuro_cp.render.grids import Marks, draw_grid
from kakuro_cp.render.marks import of_alternative, of_diagnosis, of_step
from kakuro_cp.render.solid import draw_solid
from kakuro_cp.result import Result

_LARGEST_IN_A_NOTEBOOK = 10_000


def to_svg(puzzle: PuzzleLike | Result | Step | Diagnosis, solution: Any = None) -> str:
    """A picture of a puzzle, with a whole or partial `solution` filled in.

    Given a result, a step or a diagnosis, it marks the cells concerned.
    """
    marks = Marks()
    if isinstance(puzzle, Step):
        solution, marks = of_step(puzzle)
    elif isinstance(puzzle, Diagnosis):
        marks = of_diagnosis(puzzle)
    elif isinstance(puzzle, Result):
        solution = puzzle.solution if solution is None else solution
        if puzzle.alternative is not None and isinstance(puzzle.puzzle, Kakuro | Sudoku):
            marks = of_alternative(puzzle.puzzle, puzzle.solution, puzzle.alternative)
    if isinstance(puzzle, Result | Step | Diagnosis):
        puzzle = puzzle.puzzle
    puzzle = as_puzzle(puzzle)
    return svg(_captioned(puzzle, draw(puzzle, solution, marks)), puzzle.title or repr(puzzle))


def draw(puzzle: Puzzle, solution: Any = None, marks: Marks | None = None) -> Drawing:
    solution = None if solution is None else as_solution(solution)
    if isinstance(puzzle, Flea):
        if solution and isinstance(solution[0], tuple):
            raise PuzzleError("a flea's solution is a list of marks, not a grid")
        return draw_flea(puzzle, solution)
    if not isinstance(puzzle, Kakuro | Sudoku | BarViews):
        raise PuzzleError(f"there is no picture of a {puzzle.kind} puzzle")
    if solution is not None and (misfit := shape_violations(solution, puzzle.rows, puzzle.cols)):
        raise PuzzleError(misfit[0].message)
    if isinstance(puzzle, BarViews):
        return draw_solid(puzzle, solution)
    return draw_grid(puzzle, solution, marks or Marks())


def notebook_svg(subject: Any) -> str | None:
    """The picture, or None if a notebook should show text: for another kind, or a huge grid."""
    puzzle = getattr(subject, "puzzle", subject)
    if isinstance(puzzle, Kakuro) and puzzle.rows * puzzle.cols > _LARGEST_IN_A_NOTEBOOK:
        return None
    return to_svg(subject) if isinstance(puzzle, Kakuro | Sudoku | BarViews | Flea) else None


def rules_of(puzzle: Puzzle) -> str:
    """What a solver has to be told, beyond the usual rules."""
    if not isinstance(puzzle, Kakuro):
        return ""
    rules = {
        "No digit combination appears twice.": puzzle.unique_combinations,
        "Unclued lines may repeat digits.": puzzle.free_lines,
    }
    return " ".join(rule for rule, applies in rules.items() if applies)


def _captioned(puzzle: Puzzle, drawing: Drawing) -> Drawing:
    """The title goes above, and the global rule below."""
    title = " ".join(puzzle.title.split())
    rule = rules_of(puzzle)
    width = max(drawing.width, 10 * len(title), 6.2 * len(rule))
    above, below = 28 * bool(title), 22 * bool(rule)
    shapes = moved(drawing.shapes, (width - drawing.width) / 2, above)
    if title:
        shapes.append(Text(width / 2, 13, title, 16, bold=True))
    if rule:
        shapes.append(Text(width / 2, above + drawing.height + 11, rule, 12))
    return Drawing(width, above + drawing.height + below, shapes)
