"""The pages that open a book and each of its sections. Lengths are in points."""

from collections.abc import Iterator, Sequence

from kakuro_cp.drawing.captions import paragraph
from kakuro_cp.drawing.shapes import (
    DARK,
    FAINT,
    INK,
    PAPER,
    Circle,
    Shape,
    Text,
    line,
    moved,
    scaled,
)
from kakuro_cp.errors import PuzzleError
from kakuro_cp.printing.cards import Press, Size
from kakuro_cp.printing.limits import SMALLEST_TYPE, THINNEST_LINE, least_scale
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.shared.levels import LEVELS


def title_page(
    press: Press, area: Size, author: str, levels: Sequence[str], emblem: PencilPuzzle | None
) -> list[Shape]:
    """`levels` has that of each puzzle, in rising order."""
    (width, height), ruler = area, press.ruler
    points = min(40, width / 10)
    longest_word = max(ruler(word, 1, True) for word in press.title.split())
    points = max(12, min(points, 0.99 * width / max(1, longest_word)))
    while (title := paragraph([press.title], width, points, ruler, bold=True)).height > height / 3:
        if (points := points * 0.9) < 9:
            raise PuzzleError("the title is too long for a title page")
    first, last = (press.say(level).lower() for level in (levels[0], levels[-1]))
    key = "subtitle_one_level" if first == last else "subtitle"
    count = press.say(key, count=len(levels), first=first, last=last)
    subtitle = paragraph([count], width, _clamped(width / 22, 13), ruler)
    rule = max(0.34 * height, title.height + 8)
    shapes = [
        *moved(title.shapes, 0, rule - 8 - title.height),
        line((0.35 * width, rule), (0.65 * width, rule), INK, 1.2),
        *moved(subtitle.shapes, 0, rule + 10),
    ]
    if emblem:
        picture = emblem.picture()
        usual = min(0.36 * width / picture.width, 0.22 * height / picture.height)
        picture = scaled(picture, max(usual, least_scale(picture)))
        if picture.width <= width and picture.height <= 0.34 * height:
            shapes += moved(picture.shapes, (width - picture.width) / 2, 0.52 * height)
    if (name := paragraph([author], width, _clamped(width / 20, 14), ruler)).height > 0.2 * height:
        raise PuzzleError("the author's name is too long for a title page")
    return shapes + moved(name.shapes, 0, height - name.height)


def contents_page(
    press: Press, area: Size, contents: Sequence[tuple[str, str, int]]
) -> Iterator[Shape]:
    """Each line has a name, the puzzles in it, and a page number."""
    width, height = area
    left, step = max(0, width / 2 - 140), min(28, height / 11)
    points, top = (
        _clamped(min(width / 24, step / 1.6), 11),
        height / 2 - step * (len(contents) + 3) / 2,
    )
    yield Text(left, top, press.say("contents"), 1.7 * points, bold=True, anchor="start")
    for index, (name, detail, number) in enumerate(contents):
        y = top + step * (index + 1.6)
        yield Text(left, y, name, points, anchor="start")
        if detail:
            smaller = _clamped(0.85 * points, points)
            yield Text(width / 2 - 2 * points, y, detail, smaller, DARK, anchor="start")
        yield Text(width - left, y, str(number), points, anchor="end")
        yield line((left, y + step / 2), (width - left, y + step / 2), FAINT, THINNEST_LINE)


def section_page(press: Press, area: Size, level: str, span: str) -> Iterator[Shape]:
    x, y, points = area[0] / 2, 0.36 * area[1], min(32, area[0] / 8)
    yield Text(x, y, press.say(level), points, bold=True)
    for index, ceiling in enumerate(LEVELS.values()):
        fill = INK if ceiling <= LEVELS[level] else PAPER
        yield Circle(x + 18 * (index - (len(LEVELS) - 1) / 2), y + 1.2 * points, 5, fill, INK)
    yield Text(x, y + 1.2 * points + 30, span, 12)


def _clamped(points: float, most: float) -> float:
    return max(SMALLEST_TYPE, min(points, most))
