"""Labelled pictures, and how many of them share a page. Lengths are in points."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from kakuro_cp.drawing.captions import Ruler, estimated_width, paragraph, shortened
from kakuro_cp.drawing.shapes import DARK, Drawing, Shape, Text, moved, piled, scaled
from kakuro_cp.errors import PuzzleError, unknown_name
from kakuro_cp.language.catalogue import catalogue
from kakuro_cp.language.messages import Message, say
from kakuro_cp.meter import Cancel, Meter
from kakuro_cp.printing.limits import smallest_type
from kakuro_cp.puzzles.base import Puzzle

Numbered = Iterator[tuple[int, Puzzle, Meter]]
"""Each puzzle after its number, with a time limit that starts when it is drawn."""
Size = tuple[float, float]
Slots = tuple[int, int]
"""The rows and the columns of cards on a page."""

_SECONDS_FOR_A_PUZZLE = 60
_LEAST_POINTS = 6
_SLOTS = {1: (1, 1), 2: (2, 1), 4: (2, 2), 6: (3, 2)}
_RULES_POINTS, _NOTE_POINTS = 8.5, 8
_GREATEST_SCALE = 1.28  # A cell is then 18 mm wide.


class Press(NamedTuple):
    """What all the pages of one file have in common."""

    size: Size
    title: str = ""
    language: str = "en"
    ruler: Ruler = estimated_width

    def say(self, key: str, **arguments: object) -> str:
        return say(Message(f"print.{key}", **arguments), self.language)

    def about(self, kind: str, table: str) -> str:
        """What a table of the catalogue says of a kind, if anything."""
        return catalogue(self.language).entries.get(f"{table}.{kind}", "")

    def name_of(self, kind: str) -> str:
        return catalogue(self.language).name_of_kind(kind)


@dataclass(frozen=True)
class Card:
    """A picture with a label and a note above it, and its rules below."""

    press: Press
    drawing: Drawing
    label: str
    note: str = ""
    points: float = 11

    @cached_property
    def smallest_print(self) -> float:
        """In the drawing, before it is scaled."""
        return smallest_type(self.drawing.shapes)

    @property
    def heading(self) -> float:
        return self.points + 6

    def rules(self, width: float) -> Drawing:
        sentences = [say(rule, self.press.language) for rule in self.drawing.rules]
        lines = paragraph(sentences, width, _RULES_POINTS, self.press.ruler)
        return piled([Drawing(0, 4 * bool(sentences), ()), lines])

    def scale(self, width: float, height: float) -> float:
        room = height - self.heading - self.rules(width).height
        return min(width / self.drawing.width, room / self.drawing.height, _GREATEST_SCALE)

    def is_legible(self, width: float, height: float, points: float = _LEAST_POINTS) -> bool:
        least = self.smallest_print * self.scale(width, height)
        return least >= points and self.rules(width).height <= height / 2

    def drawn(self, width: float, height: float) -> Drawing:
        if (rules := self.rules(width)).height > height * 2 / 3:
            raise PuzzleError(f"the rules of puzzle {self.label.split('.')[0]} do not fit a page")
        picture, ruler = scaled(self.drawing, self.scale(width, height)), self.press.ruler
        labelled = ruler(self.label, self.points, True) + 12 * bool(self.note)
        span = min(width, max(picture.width, labelled + ruler(self.note, _NOTE_POINTS, False) + 1))
        left, middle = (width - span) / 2 + 1, self.heading - 4 - self.points / 2
        shapes = moved(picture.shapes, (width - picture.width) / 2, self.heading)
        shapes.append(Text(left, middle, self.label, self.points, bold=True, anchor="start"))
        if note := shortened(self.note, span - labelled, _NOTE_POINTS, False, ruler):
            level = middle + 0.36 * (self.points - _NOTE_POINTS)
            shapes.append(Text(width - left, level, note, _NOTE_POINTS, DARK, anchor="end"))
        shapes += moved(rules.shapes, 0, self.heading + picture.height)
        return Drawing(width, self.heading + picture.height + rules.height, shapes)


def numbered(
    puzzles: Iterable[Puzzle], time_limit: float | None, cancel: Cancel | None = None
) -> Numbered:
    seconds = _SECONDS_FOR_A_PUZZLE if time_limit is None else time_limit
    return ((n, puzzle, Meter(seconds, cancel)) for n, puzzle in enumerate(puzzles, 1))


def slots_for(per_page: int, area: Size) -> list[Slots]:
    """The ways to set at most this many cards on a page, fullest first."""
    if per_page not in _SLOTS:
        raise unknown_name("number of puzzles on a page", per_page, map(str, _SLOTS))
    ways = [slots for count, slots in reversed(_SLOTS.items()) if count <= per_page]
    return [(cols, rows) for rows, cols in ways] if area[0] > area[1] else ways


def filled_pages(
    cards: Sequence[Card],
    area: Size,
    ways: Sequence[Slots],
    fits: Callable[[Card, float, float], bool],
    gap: float = 20,
) -> Iterator[tuple[Sequence[Card], list[Shape]]]:
    """Each page is set in the first of the `ways` whose slots its cards fit, or else the last."""
    while cards:
        for rows, cols in ways:
            width, height = (area[0] + gap) / cols - gap, (area[1] + gap) / rows - gap
            chosen = cards[: rows * cols]
            if all(fits(card, width, height) for card in chosen):
                break
        shapes: list[Shape] = []
        for index, card in enumerate(chosen):
            (row, col), drawn = divmod(index, cols), card.drawn(width, height)
            top = (height - drawn.height) / 3 if rows == cols == 1 else row * (height + gap)
            shapes += moved(drawn.shapes, col * (width + gap), top)
        yield chosen, shapes
        cards = cards[len(chosen) :]
