"""Lay puzzles and their answers out on pages. Lengths are in points."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from kakuro_cp.api import solve
from kakuro_cp.drawing.captions import paragraph
from kakuro_cp.drawing.grid import CELL
from kakuro_cp.drawing.shapes import FAINT, Drawing, Shape, Text, line, moved, scaled
from kakuro_cp.errors import PuzzleError, TimeLimitError, unknown_name
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.reasoning.grading import grade_of
from kakuro_cp.render.pictures import draw
from kakuro_cp.result import Result
from kakuro_cp.search import Status
from kakuro_cp.shared.progress import with_progress

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
LAYOUTS = {1: (1, 1), 2: (2, 1), 4: (2, 2), 6: (3, 2)}
"""The rows and columns of slots, by the number of puzzles on a page."""

_MARGIN, _HEADER, _FOOTER, _GAP = 40, 34, 14, 20
_LABEL, _RULES_POINTS = 17, 8.5

_LEAST_POINTS = 6
_GREATEST_SCALE = 1.28  # A cell is then 18 mm wide.
_SECONDS_FOR_A_PUZZLE = 60

_VERDICTS = {
    Status.MULTIPLE: "Several solutions",
    Status.UNSOLVABLE: "No solution",
    Status.UNKNOWN: "Not solved in time",
}


class _Card(NamedTuple):
    """A picture with its label and title above it, and its rules below."""

    drawing: Drawing
    label: str
    title: str

    def rules(self, width: float) -> Drawing:
        return paragraph(self.drawing.rules, width, _RULES_POINTS)

    def scale(self, width: float, height: float) -> float:
        room = height - _LABEL - self.rules(width).height
        return min(width / self.drawing.width, room / self.drawing.height, _GREATEST_SCALE)

    def is_legible(self, width: float, height: float) -> bool:
        sizes = [shape.size for shape in self.drawing.shapes if isinstance(shape, Text)]
        least = min(sizes, default=CELL / 2) * self.scale(width, height)
        return least >= _LEAST_POINTS and self.rules(width).height <= height / 2

    def drawn(self, width: float, height: float) -> list[Shape]:
        picture = scaled(self.drawing, self.scale(width, height))
        span = min(width, max(picture.width, 170))
        left = (width - span) / 2
        shapes = moved(picture.shapes, (width - picture.width) / 2, _LABEL)
        shapes.append(Text(left + 1, 7, self.label, 11, bold=True, anchor="start"))
        if title := _shortened(self.title, (span - 7 * len(self.label) - 10) / 8):
            shapes.append(Text(left + span - 1, 8, title, 8, FAINT, anchor="end"))
        return shapes + moved(self.rules(width).shapes, 0, _LABEL + picture.height)


def pages(
    puzzles: Sequence[Puzzle],
    per_page: int = 1,
    paper: str = "a4",
    title: str = "",
    answers: bool = False,
    progress: bool = False,
    time_limit: float | None = None,
) -> list[Drawing]:
    if per_page not in LAYOUTS:
        raise unknown_name("number of puzzles on a page", per_page, map(str, LAYOUTS))
    if (size := PAPERS.get(str(paper).lower())) is None:
        raise unknown_name("paper", paper, PAPERS)
    if not puzzles:
        raise PuzzleError("there is no puzzle to print")
    numbered = enumerate(with_progress(puzzles, progress, len(puzzles)), 1)
    sections = zip(*(_cards(puzzle, number, answers, time_limit) for number, puzzle in numbered))
    sheets = [
        (section, shapes)
        for section, cards in zip(("", "Answers"), sections)
        for shapes in _filled_pages(cards, per_page, size)
    ]
    return [
        Drawing(*size, [*_frame(size, title, section, number), *shapes])
        for number, (section, shapes) in enumerate(sheets, 1)
    ]


def lone_card(puzzle: Puzzle, time_limit: float | None = None) -> Drawing:
    """One puzzle with its label, cut to size."""
    card = _cards(puzzle, 1, False, time_limit)[0]
    width = max(card.drawing.width, 300 if card.title else 170)
    height = card.drawing.height + _LABEL + card.rules(width).height
    return Drawing(width + 16, height + 16, moved(card.drawn(width, height), 8, 8))


def _cards(puzzle: Puzzle, number: int, answer: bool, time_limit: float | None) -> list[_Card]:
    """The question, and perhaps its answer."""
    drawings = [draw(puzzle)]  # First, as a kind with no picture should fail before the work.
    meter = Meter(_SECONDS_FOR_A_PUZZLE if time_limit is None else time_limit)
    result = solve(puzzle, time_limit=meter.remaining())
    label = f"{number}. {_level(result, meter)}".strip()
    if answer:
        drawings.append(draw(puzzle, result.solution))
    return [_Card(drawing, label, puzzle.title) for drawing in drawings]


def _level(result: Result, meter: Meter) -> str:
    if result.status is not Status.UNIQUE or not isinstance(result.puzzle, GridPuzzle):
        return _VERDICTS.get(result.status, "")
    try:
        found = grade_of(result.puzzle, [*chain(*result.solution)], meter)
    except TimeLimitError:
        return "Not graded in time"
    return found.level.capitalize()


def _filled_pages(
    cards: Sequence[_Card], per_page: int, size: tuple[float, float]
) -> Iterator[list[Shape]]:
    """A page takes fewer puzzles than asked where more would make a clue too small to read."""
    start = 0
    while start < len(cards):
        for count in sorted((n for n in LAYOUTS if n <= per_page), reverse=True):
            rows, cols = LAYOUTS[count]
            width = (size[0] - 2 * _MARGIN + _GAP) / cols - _GAP
            height = (size[1] - 2 * _MARGIN - _HEADER - _FOOTER + _GAP) / rows - _GAP
            chosen = cards[start : start + count]
            if all(card.is_legible(width, height) for card in chosen):
                break
        shapes: list[Shape] = []
        for index, card in enumerate(chosen):
            if card.rules(width).height > height * 2 / 3:
                raise PuzzleError(f"the rules of puzzle {start + index + 1} do not fit on a page")
            row, col = divmod(index, cols)
            corner = _MARGIN + col * (width + _GAP), _MARGIN + _HEADER + row * (height + _GAP)
            shapes += moved(card.drawn(width, height), *corner)
        yield shapes
        start += count


def _frame(size: tuple[float, float], title: str, section: str, number: int) -> Iterator[Shape]:
    right = size[0] - _MARGIN
    if title := " ".join(title.split()):
        room = right - _MARGIN - 80
        points = max(9, min(16, room / (0.7 * len(title))))
        yield Text(
            _MARGIN,
            _MARGIN + 5,
            _shortened(title, room / points),
            points,
            bold=True,
            anchor="start",
        )
    if section:
        yield Text(right, _MARGIN + 5, section, 16, anchor="end")
    if title or section:
        yield line((_MARGIN, _MARGIN + 18), (right, _MARGIN + 18), FAINT, 0.6)
    yield Text(size[0] / 2, size[1] - _MARGIN + 4, str(number), 9, FAINT)


def _shortened(text: str, ems: float) -> str:
    """Text that fits a width, at the 0.6 em of an average letter."""
    most, text = int(ems / 0.6), " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…" if most > 4 else ""
