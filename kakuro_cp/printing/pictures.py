"""The picture of any puzzle or result."""

from typing import Any

from kakuro_cp.api import PuzzleLike, as_puzzle
from kakuro_cp.drawing.captions import captioned
from kakuro_cp.drawing.shapes import Drawing
from kakuro_cp.drawing.svg import svg
from kakuro_cp.errors import PuzzleError
from kakuro_cp.puzzles.base import Pictured, puzzle_in
from kakuro_cp.shared.words import indefinite


def to_svg(puzzle: PuzzleLike | Pictured, solution: Any = None) -> str:
    """A picture of a puzzle, with a whole or partial `solution` filled in.

    Given a result, a step or a diagnosis, it marks the cells concerned. Given what `propagate`
    returns, it draws the candidates.

    >>> import kakuro_cp as kc
    >>> kc.to_svg(kc.solve("1.3..4.2.1.34.2."))[:4]
    '<svg'
    """
    subject = puzzle if isinstance(puzzle, Pictured) else as_puzzle(puzzle)
    shown = puzzle_in(subject)
    title = shown.title_text
    return svg(captioned(draw(subject, solution), title), title or repr(shown))


def draw(subject: Pictured, solution: Any = None) -> Drawing:
    if (drawing := subject.picture(solution)) is None:
        raise PuzzleError(f"there is no picture of {indefinite(puzzle_in(subject).kind)} puzzle")
    return drawing
