"""The interior of a book, from its title page to its answers. Lengths are in points."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, product
from math import floor
from typing import NamedTuple

from kakuro_cp.api import as_pencil_puzzle, solved
from kakuro_cp.drawing.captions import shortened
from kakuro_cp.drawing.grid import CELL
from kakuro_cp.drawing.shapes import (
    DARK,
    FAINT,
    Drawing,
    Polyline,
    Shape,
    Text,
    line,
    moved,
    turned,
)
from kakuro_cp.errors import PuzzleError, TimeLimitError
from kakuro_cp.generators.disguises import fingerprint
from kakuro_cp.generators.making import setters_title
from kakuro_cp.language.messages import say
from kakuro_cp.meter import Meter
from kakuro_cp.printing.cards import Card, Numbered, Press, Size, filled_pages, slots_for
from kakuro_cp.printing.instructions import (
    Family,
    combination_pages,
    families_of,
    rules_pages,
)
from kakuro_cp.printing.limits import (
    FEWEST_PAGES,
    SMALLEST_TYPE,
    THINNEST_LINE,
    for_print,
    smallest_type,
    without_small_type,
)
from kakuro_cp.printing.openings import contents_page, section_page, title_page
from kakuro_cp.puzzles.base import Grid, Puzzle
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.reasoning.grading import grade
from kakuro_cp.shared.levels import LEVELS
from kakuro_cp.shared.words import listing

_GUTTER, _HEADER, _FOOTER = 18, 24, 18
_WRITABLE_CELL, _ANSWER_CELL = 22.7, 8.5  # 8 mm and 3 mm.
_LEAST_CLUE = 5
_MOST_PAGES_LISTED, _MOST_KINDS_IN_A_TITLE = 8, 4
_ANSWER_WAYS = sorted(product(range(1, 8), range(1, 6)), key=lambda way: -way[0] * way[1])


class _Entry(NamedTuple):
    puzzle: PencilPuzzle
    solution: Grid
    level: str
    place: str
    """Where it stood in the input, for a message."""


class _Page(NamedTuple):
    """The shapes within the margins. A page without a running `head` has no number either."""

    shapes: Sequence[Shape] = ()
    head: str = ""


def book_pages(puzzles: Numbered, press: Press, author: str, per_page: int | None) -> list[Drawing]:
    """Without `per_page`, a page takes as many puzzles as leave room to write in their cells."""
    width, height = press.size
    area = width - 2 * _margin(press) - _GUTTER, height - 2 * _margin(press) - _HEADER - _FOOTER
    ways = slots_for(6 if per_page is None else per_page, area)
    fits = _is_writable if per_page is None else _is_printable
    entries = [_entry(puzzle, f"puzzle {number}", meter) for number, puzzle, meter in puzzles]
    _refuse_repeats(entries)
    entries.sort(key=lambda entry: LEVELS[entry.level])
    families = families_of([entry.puzzle for entry in entries], press)
    names = [family.name for family in families.values()]
    press = press._replace(title=press.title or _usual_title(entries, names, press))

    levels = [entry.level for entry in entries]
    emblem = families[entries[0].puzzle.variant_name].example
    pages = [_Page(title_page(press, area, author, levels, emblem)), _Page()]
    contents: list[tuple[str, str, int]] = []

    def add(name: str, detail: str, chapter: Sequence[_Page]) -> None:
        if chapter:
            contents.append((name, detail, len(pages) + 1))
            pages.extend(chapter)

    for key, chapter in ("rules", rules_pages), ("combinations", combination_pages):
        name, sheets = press.say(key), chapter([*families.values()], press, area)
        add(name, "", [_Page(shapes, name) for shapes in sheets])
    for level, group in groupby(enumerate(entries, 1), lambda pair: pair[1].level):
        cards = [
            _question(number, entry, families[entry.puzzle.variant_name], names, press, area)
            for number, entry in group
        ]
        name, span = press.say(level), _span(press, "puzzles", cards)
        pages += [_Page()] * (len(pages) % 2)  # A section opens on a right-hand page.
        filled = [_Page(shapes, name) for _, shapes in filled_pages(cards, area, ways, fits)]
        add(name, span, [_Page([*section_page(press, area, level, span)]), *filled])
    add(press.say("answers"), "", [*_answer_pages(entries, press, area)])
    pages[1] = _Page([*contents_page(press, area, contents)])
    pages += [_Page()] * (len(pages) % 2)
    framed = [for_print(_framed(page, n, press, area)) for n, page in enumerate(pages, 1)]
    for shortfall in _shortfalls(framed):
        warnings.warn(shortfall, stacklevel=4)
    return framed


def _usual_title(entries: Sequence[_Entry], names: list[str], press: Press) -> str:
    kinds = list(dict.fromkeys(press.name_of(entry.puzzle.kind) for entry in entries))
    if kinds[_MOST_KINDS_IN_A_TITLE:]:
        return press.say("several_kinds")
    return say(kinds if names[1:] else names, press.language)


def _shortfalls(pages: Sequence[Drawing]) -> Iterator[str]:
    """Where the finished book does not meet a printer's limits."""
    asked = "that print-on-demand services ask for"
    if len(pages) < FEWEST_PAGES:
        yield (
            f"the book has {len(pages)} pages, fewer than the {FEWEST_PAGES} {asked}; "
            "add puzzles, or put fewer on a page"
        )
    sizes = [smallest_type(page.shapes) for page in pages]
    if small := [str(n) for n, size in enumerate(sizes, 1) if size < SMALLEST_TYPE]:
        if more := small[_MOST_PAGES_LISTED:]:
            small[_MOST_PAGES_LISTED:] = [f"{len(more)} more"]
        yield (
            f"{'pages' if small[1:] else 'page'} {listing(small)}: a grid is too large for type of "
            f"the {SMALLEST_TYPE} points {asked} (it has {floor(10 * min(sizes)) / 10:g}); "
            "choose a larger paper"
        )


def _entry(source: Puzzle, place: str, meter: Meter) -> _Entry:
    try:
        puzzle = as_pencil_puzzle(source, "a book")
        # Grading refuses a puzzle that is not unique.
        level = grade(puzzle, time_limit=meter.remaining(), cancel=meter.cancel).level
        if (solution := solved(puzzle, meter, prove=False).solution) is None:
            raise TimeLimitError
    except PuzzleError as error:
        raise error.at(source=place) from None
    return _Entry(puzzle, solution, level, place)


def _refuse_repeats(entries: Sequence[_Entry]) -> None:
    firsts: dict[object, _Entry] = {}
    for entry in entries:
        if (first := firsts.setdefault(fingerprint(entry.puzzle), entry)) is not entry:
            how = "again" if first.puzzle == entry.puzzle else "in disguise"
            cause = f"it is {first.place} {how}; convert --distinct leaves out the repeats"
            raise PuzzleError(cause, source=entry.place)


def _is_printable(card: Card, width: float, height: float) -> bool:
    return card.is_legible(width, height, SMALLEST_TYPE)


def _is_writable(card: Card, width: float, height: float) -> bool:
    return CELL * card.scale(width, height) >= _WRITABLE_CELL and _is_printable(card, width, height)


def _question(
    number: int, entry: _Entry, family: Family, names: Sequence[str], press: Press, area: Size
) -> Card:
    drawing = entry.puzzle.picture()
    own_rules = [rule for rule in entry.puzzle.full_layout().all_rules if rule not in family.rules]
    kind = family.name if names[1:] else ""
    note = " · ".join(
        filter(None, (press.say(entry.level), kind, setters_title(entry.puzzle.title_text)))
    )
    card = Card(press, drawing._replace(rules=own_rules), str(number), note, 13)
    upright, is_printable = card.scale(*area), _is_printable(card, *area)
    if CELL * upright < 0.85 * _WRITABLE_CELL or not is_printable:
        sideways = replace(card, drawing=turned(card.drawing))
        card = sideways if sideways.scale(*area) > (1.2 if is_printable else 1) * upright else card
    if card.smallest_print * card.scale(*area) < _LEAST_CLUE:
        cause = f"its print would be under {_LEAST_CLUE} points; choose a larger paper"
        raise PuzzleError(cause, source=entry.place)
    return card


def _answer_pages(entries: Sequence[_Entry], press: Press, area: Size) -> Iterator[_Page]:
    """Clues may be too small to print, and are then left out. What the solver writes never is."""
    cards = [Card(press, _answer(e), str(number), points=9) for number, e in enumerate(entries, 1)]
    written = {
        card.label: smallest_type(_written(card.drawing, entry.puzzle.picture()))
        for card, entry in zip(cards, entries)
    }

    def fits(card: Card, width: float, height: float) -> bool:
        scale = card.scale(width, height)
        return CELL * scale >= _ANSWER_CELL and written[card.label] * scale >= SMALLEST_TYPE

    for index, card in enumerate(cards):
        sideways = replace(card, drawing=turned(card.drawing))
        if not fits(card, *area) and sideways.scale(*area) > card.scale(*area):
            cards[index] = sideways
    for chosen, shapes in filled_pages(cards, area, _ANSWER_WAYS, fits, gap=10):
        is_whole = not fits(chosen[0], *area)
        yield _Page(
            shapes if is_whole else without_small_type(shapes), _span(press, "answers", chosen)
        )


def _written(answer: Drawing, question: Drawing) -> set[Text]:
    after, before = ({s for s in each.shapes if isinstance(s, Text)} for each in (answer, question))
    return after - before


def _answer(entry: _Entry) -> Drawing:
    """Without its rules, or the dashes of cages, which would crowd digits this small."""
    width, height, shapes, _ = entry.puzzle.picture(entry.solution)
    return Drawing(width, height, [s for s in shapes if not (isinstance(s, Polyline) and s.dash)])


def _span(press: Press, what: str, cards: Sequence[Card]) -> str:
    key = f"{what}_from_to" if cards[1:] else f"{what}_one"
    return press.say(key, first=cards[0].label, last=cards[-1].label)


def _margin(press: Press) -> float:
    """Half an inch on a 6x9, and in proportion on other paper."""
    return min(45, max(27, min(press.size) / 12))


def _framed(page: _Page, number: int, press: Press, area: Size) -> Drawing:
    """An odd page lies on the right, so its gutter is on its left."""
    is_right, top, width = number % 2 == 1, _margin(press), area[0]
    shapes = moved(page.shapes, 0, _HEADER)
    if page.head:
        room = width - press.ruler(page.head, 8, False) - 16
        title = shortened(press.title, room, 8, False, press.ruler)
        left, right = (title, page.head) if is_right else (page.head, title)
        foot = _HEADER + area[1] + _FOOTER - 4
        shapes += [
            Text(0, 4, left, 8, DARK, anchor="start"),
            Text(width, 4, right, 8, DARK, anchor="end"),
            line((0, 13), (width, 13), FAINT, THINNEST_LINE),
            Text(width * is_right, foot, str(number), 9, anchor="end" if is_right else "start"),
        ]
    return Drawing(*press.size, moved(shapes, top + _GUTTER * is_right, top))
