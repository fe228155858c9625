"""The reports that qqwing prints below each Sudoku, in whichever form it prints the grids."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from kakuro_cp.formats.reading import Item, Parsed, Read, ReadOptions, repeats
from kakuro_cp.formats.source import Line

_REPORT = re.compile(
    r"Number of [A-Za-z /]+: [0-9]+$|Difficulty: (Unknown|Simple|Easy|Intermediate|Expert)$"
    r"|Time: [0-9.e+-]+ milliseconds|[0-9]+ puzzles? (generated|solved) in |[0-9]+\. Round: "
    r"|The solution to the puzzle is unique|There are \w+ solutions to the puzzle"
    r"|Puzzle (has no solution|is not possible)|No solve instructions"
)


def without_reports(read: Read) -> Read:
    return partial(_read, read)


def _read(read: Read, lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    """What `read` finds between the reports, without each puzzle's own solution.

    In a text with no report, a full grid is an entry like any other.
    """
    reported = False

    def grids() -> Iterator[Line]:
        nonlocal reported
        for line in lines:
            if " " in line.text and _REPORT.match(line.text):
                reported, line = True, Line(line.number, "")
            yield line

    previous: Item | None = None
    held: Item | None = None
    for item in read(grids(), options):
        if held and not reported:
            yield held
        # Most lists hold no full grid, and a call for each of their lines would show.
        has_blank = isinstance(item, Parsed) and ("." in item.cells or "0" in item.cells)
        held = item if not has_blank and previous and _solves(item, previous) else None
        if not held:
            yield item
        previous = item
    if held and not reported:
        yield held


def _solves(answer: Item, question: Item) -> bool:
    if not (isinstance(answer, Parsed) and isinstance(question, Parsed)):
        return False
    return answer.puzzle != question.puzzle and repeats(answer.puzzle, question.puzzle)
