"""A book's pages of rules, and its table of combinations. Lengths are in points."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from kakuro_cp.api import solve
from kakuro_cp.drawing.captions import paragraph, wrapped
from kakuro_cp.drawing.grid import CELL
from kakuro_cp.drawing.shapes import INK, Drawing, Polyline, Shape, Text, line, moved, piled, scaled
from kakuro_cp.errors import PuzzleError
from kakuro_cp.generators.making import example_like
from kakuro_cp.language.messages import say
from kakuro_cp.model import DistinctSum
from kakuro_cp.printing.cards import Press, Size
from kakuro_cp.printing.limits import THINNEST_LINE, least_scale
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.shared.masks import combinations, values_of

_BODY, _TABLE = 10.5, 7.5
_TABLE_LEADINGS = 1.36, 1.25, 1.15  # The lines close up where that saves a page.
_EXAMPLE_CELL, _ARROW = 30, 28
_COLUMN, _COLUMN_GAP = 140, 14
_MOST_ADDED_RULES = 8  # Each is printed below its puzzle in any case.


class Family(NamedTuple):
    """Puzzles that one passage explains. Only some of them have the `added` rules."""

    name: str
    advice: str
    rules: list[str]
    added: list[str]
    example: PencilPuzzle | None
    digits: int
    has_sums: bool


def families_of(puzzles: Iterable[PencilPuzzle], press: Press) -> dict[str, Family]:
    """By their puzzles' `variant_name`."""
    members = defaultdict(list)
    for puzzle in puzzles:
        members[puzzle.variant_name].append(puzzle)
    return {name: _family(name, alike, press) for name, alike in members.items()}


def _family(name: str, puzzles: Sequence[PencilPuzzle], press: Press) -> Family:
    """Its rules are those of its plainest puzzle, and then of its most common size."""
    layouts = [puzzle.full_layout() for puzzle in puzzles]
    counts = Counter(tuple(layout.rules) for layout in layouts)
    plain, usual = min(
        zip(puzzles, layouts),
        key=lambda pair: (len(pair[1].all_rules), -counts[tuple(pair[1].rules)]),
    )
    example = None
    with suppress(PuzzleError):  # Not every kind can be generated.
        example = example_like(plain)
    shown = example.full_layout().extra_rules if example else ()
    shared = [rule for rule in shown if all(rule in layout.extra_rules for layout in layouts)]
    rules = [*usual.rules, *shared]
    extra = dict.fromkeys(chain(*(layout.extra_rules for layout in layouts)))
    return Family(
        press.name_of(name),
        press.about(name, "advice") if example else "",
        rules,
        [rule for rule in extra if rule not in rules],
        example,
        len(usual.symbols),
        any(isinstance(constraint, DistinctSum) for constraint in plain.model().constraints),
    )


def rules_pages(families: Sequence[Family], press: Press, area: Size) -> list[list[Shape]]:
    width, height = area
    passages = [list(_passage(family, press, area)) for family in families]
    passages[0][:0] = [_heading(press.say("rules"), press, width), _text(press, width, "unique")]
    blocks = []
    for passage in passages:  # One that fits on a page is kept together.
        blocks += [whole] if (whole := piled(passage)).height <= height else passage
    return [list(column.shapes) for column in _columns(blocks, height)]


def _passage(family: Family, press: Press, area: Size) -> Iterator[Drawing]:
    width = area[0]

    def sentences(rules: Sequence[str], bullet: str = "") -> list[Drawing]:
        texts = (bullet + say(rule, press.language) for rule in rules)
        return [paragraph([text], width, _BODY, press.ruler, "start") for text in texts]

    name = paragraph([family.name], width, 13, press.ruler, "start", bold=True)
    rules = sentences(family.rules)
    yield piled([Drawing(0, 12, ()), name, *rules[:1]])
    yield from rules[1:]
    yield from sentences([family.advice])
    if example := family.example:
        symbols = example.layout().symbols
        key = "example" if len(symbols) == family.digits else "small_example"
        caption = _text(press, width, key, first=symbols[0], last=symbols[-1])
        if picture := _solved(example, width, area[1] - caption.height):
            yield piled([caption, picture])
    if len(family.added) > _MOST_ADDED_RULES:
        yield _text(press, width, "added")
    elif family.added:
        listed = sentences(family.added, "• ")
        yield piled([_text(press, width, "added"), listed[0]])
        yield from listed[1:]


def _solved(example: PencilPuzzle, width: float, height: float) -> Drawing | None:
    """The example, an arrow, and its solution; or one above the other, if type is then too small.

    None if it is too small even so.
    """
    blank, solved = example.picture(), example.picture(solve(example).solution)
    least = least_scale(solved)
    abreast = min((width - _ARROW) / 2 / blank.width, (height - 16) / blank.height)
    if abreast < least:
        if least * blank.width > width or 2 * (least * blank.height + 10) > height:
            return None
        both = [scaled(picture, least) for picture in (blank, solved)]
        left = (width - both[0].width) / 2
        return piled(Drawing(width, each.height + 10, moved(each.shapes, left, 6)) for each in both)
    scale = min(abreast, max(least, _EXAMPLE_CELL / CELL))
    blank, solved = scaled(blank, scale), scaled(solved, scale)
    x, y = width / 2, 6 + blank.height / 2
    shapes = [
        *moved(blank.shapes, x - _ARROW / 2 - blank.width, 6),
        line((x - 9, y), (x + 9, y)),
        Polyline([(x + 4, y - 4), (x + 9, y), (x + 4, y + 4)]),
        *moved(solved.shapes, x + _ARROW / 2, 6),
    ]
    return Drawing(width, blank.height + 14, shapes)


def combination_pages(families: Sequence[Family], press: Press, area: Size) -> list[list[Shape]]:
    """None, unless a puzzle has sums of digits up to 9. With more digits, there are too many."""
    digits = max((f.digits for f in families if f.has_sums and f.digits <= 9), default=0)
    if digits < 3:
        return []
    width, height = area
    count = max(1, int((width + _COLUMN_GAP) / (_COLUMN + _COLUMN_GAP)))
    step = (width + _COLUMN_GAP) / count
    heading = _heading(press.say("combinations"), press, width)
    top = piled([heading, _text(press, width, "table", top=digits), Drawing(0, 4, ())])

    def pages_with(leading: float) -> list[list[Shape]]:
        rows = _table_rows(digits, press, step - _COLUMN_GAP, leading * _TABLE)
        pages = [list(top.shapes)]
        for index, column in enumerate(_columns(rows, height, [top.height] * count)):
            if index and not index % count:
                pages.append([])
            pages[-1] += moved(column.shapes, step * (index % count), 0)
        return pages

    return min(map(pages_with, _TABLE_LEADINGS), key=len)


def _table_rows(digits: int, press: Press, width: float, leading: float) -> Iterator[Drawing]:
    indent = 2.2 * _TABLE
    for length in range(2, digits + 1):
        name = Text(0, 12, press.say("cells", count=length), 9, bold=True, anchor="start")
        above = [Drawing(width, 22, [name, line((0, 19), (width, 19), INK, THINNEST_LINE)])]
        for total in range(digits * length):
            if not (masks := combinations(length, total, digits)):
                continue
            listed = ", ".join("".join(map(str, values_of(mask))) for mask in masks)
            lines = wrapped(listed, width - indent, _TABLE, False, press.ruler)
            shapes = [Text(indent - 6, leading / 2, str(total), _TABLE, bold=True, anchor="end")]
            shapes += [
                Text(indent, leading * (index + 0.5), text, _TABLE, anchor="start")
                for index, text in enumerate(lines)
            ]
            yield piled([*above, Drawing(width, leading * len(lines), shapes)])
            above = []


def _heading(text: str, press: Press, width: float) -> Drawing:
    return paragraph([text], width, min(19, width / 14), press.ruler, "start", bold=True)


def _text(press: Press, width: float, key: str, **arguments: object) -> Drawing:
    return paragraph([press.say(key, **arguments)], width, _BODY, press.ruler, "start")


def _columns(
    blocks: Iterable[Drawing], height: float, taken: Sequence[float] = ()
) -> Iterator[Drawing]:
    """The blocks in columns of this height. The first columns begin below what is `taken`."""
    starts = (Drawing(0, top, ()) for top in taken)
    column = [next(starts, Drawing(0, 0, ()))]
    for block in blocks:
        if (used := sum(each.height for each in column)) and used + block.height > height:
            yield piled(column)
            column = [next(starts, Drawing(0, 0, ()))]
        column.append(block)
    yield piled(column)
