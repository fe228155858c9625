"""A booklet: puzzles in the order given, and perhaps their answers. Lengths are in points."""

from collections.abc import Iterator

from kakuro_cp.api import solved
from kakuro_cp.drawing.captions import shortened
from kakuro_cp.drawing.shapes import FAINT, Drawing, Shape, Text, line, moved
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.generators.making import setters_title
from kakuro_cp.meter import Meter
from kakuro_cp.printing.cards import Card, Numbered, Press, filled_pages, numbered, slots_for
from kakuro_cp.printing.pictures import draw
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.reasoning.grading import grade
from kakuro_cp.result import Result
from kakuro_cp.search import Status

_MARGIN, _HEADER, _FOOTER = 40, 34, 14
_VERDICTS = {
    Status.MULTIPLE: "multiple",
    Status.UNSOLVABLE: "unsolvable",
    Status.UNKNOWN: "unknown",
}


def booklet_pages(puzzles: Numbered, press: Press, per_page: int, answers: bool) -> list[Drawing]:
    """A page takes fewer puzzles than asked where more would make a clue too small to read."""
    area = press.size[0] - 2 * _MARGIN, press.size[1] - 2 * _MARGIN - _HEADER - _FOOTER
    ways = slots_for(per_page, area)
    sections = zip(*(_cards(*entry, press, answers) for entry in puzzles))
    sheets = [
        (section, moved(shapes, _MARGIN, _MARGIN + _HEADER))
        for section, cards in zip(("", press.say("answers")), sections)
        for _, shapes in filled_pages(cards, area, ways, Card.is_legible)
    ]
    return [
        Drawing(*press.size, [*_frame(press, section, number), *shapes])
        for number, (section, shapes) in enumerate(sheets, 1)
    ]


def lone_card(puzzle: Puzzle, time_limit: float | None) -> Drawing:
    """One puzzle with its label, cut to size."""
    card = _cards(*next(numbered([puzzle], time_limit)), Press((0, 0)), answer=False)[0]
    width = max(card.drawing.width, 300 if card.note else 170)
    height = card.drawing.height + card.heading + card.rules(width).height
    return Drawing(width + 16, height + 16, moved(card.drawn(width, height).shapes, 8, 8))


def _cards(number: int, puzzle: Puzzle, meter: Meter, press: Press, answer: bool) -> list[Card]:
    """The question, and perhaps its answer."""
    drawings = [draw(puzzle)]  # First, as a kind with no picture should fail before the work.
    result = solved(puzzle, meter)
    standing = _standing(result, meter)
    label = f"{number}. {press.say(standing)}" if standing else f"{number}."
    if answer:
        drawings.append(draw(puzzle, result.solution))
    return [Card(press, drawing, label, setters_title(puzzle.title_text)) for drawing in drawings]


def _standing(result: Result, meter: Meter) -> str | None:
    """The catalogue's key for a puzzle's level, or for the reason that it has none."""
    if result.status is not Status.UNIQUE or not isinstance(result.puzzle, PencilPuzzle):
        return _VERDICTS.get(result.status)
    try:
        return grade(result.puzzle, time_limit=meter.remaining(), cancel=meter.cancel).level
    except TimeLimitError:
        return "ungraded"


def _frame(press: Press, section: str, number: int) -> Iterator[Shape]:
    (width, height), title, ruler = press.size, press.title, press.ruler
    right = width - _MARGIN
    if title:
        room = right - _MARGIN - ruler(press.say("answers"), 16, False) - 14
        points = max(9, min(16, 0.99 * room / max(1, ruler(title, 1, True))))
        fitted = shortened(title, room, points, True, ruler)
        yield Text(_MARGIN, _MARGIN + 5, fitted, points, bold=True, anchor="start")
    if section:
        yield Text(right, _MARGIN + 5, section, 16, anchor="end")
    if title or section:
        yield line((_MARGIN, _MARGIN + 18), (right, _MARGIN + 18), FAINT, 0.6)
    yield Text(width / 2, height - _MARGIN + 4, str(number), 9, FAINT)
