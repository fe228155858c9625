"""Bar views as three lines: `m n`, the m front heights, and the n side heights."""

from collections.abc import Iterable, Iterator

from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats.reading import (
    Item,
    ReadOptions,
    has_word,
    is_blank,
    is_comment,
    item_from,
    numbers,
    size_of,
    title_of,
)
from kakuro_cp.formats.source import Line
from kakuro_cp.puzzles.bar_views import BarViews
from kakuro_cp.shared.limits import MAX_BAR_VIEWS_SIDE
from kakuro_cp.shared.words import counted


def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    record: list[Line] = []
    title = options.title
    for line in lines:
        if is_blank(line.text) or is_comment(line.text) or (not record and has_word(line.text)):
            title = title_of(line.text, title)
            continue
        record.append(line)
        if len(record) == 3:
            yield item_from(record, _build, record, title)
            record, title = [], ""
    if record:
        yield item_from(record, _build, record, title)


def _build(record: list[Line], title: str) -> BarViews:
    size = size_of(record[0].text)
    if size is None:
        raise PuzzleError("bar views start with two numbers, the lengths of the two views")
    if max(size) > MAX_BAR_VIEWS_SIDE:
        raise PuzzleError(
            f"the limit for bar views is {MAX_BAR_VIEWS_SIDE:,} a side, not {max(size):,}"
        )
    views = []
    for name, length, line in zip(("front", "side"), size, record[1:]):
        views.append(heights := numbers(line))
        if len(heights) != length:
            found = counted(len(heights), "height")
            raise PuzzleError(
                f"the {name} view has {found}, but {length} were expected", line.number
            )
    if len(views) < 2:
        raise PuzzleError("a line of heights is missing after this one", record[-1].number)
    return BarViews(views[0], views[1], title)
