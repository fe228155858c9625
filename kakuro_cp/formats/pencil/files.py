"""Files of pencil puzzles: records in puzzlekit's form, each perhaps followed by its answer."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats.pencil import forms
from kakuro_cp.formats.pencil.answers import answer_rows, read_answer, read_state
from kakuro_cp.formats.reading import (
    PADDING,
    Item,
    Parsed,
    ReadOptions,
    has_word,
    is_blank,
    is_comment,
    size_of,
    title_lines,
    title_of,
)
from kakuro_cp.formats.source import Line, lines_of_text
from kakuro_cp.formats.writing import text_of
from kakuro_cp.puzzles.base import Grid

ANSWER = "answer"
"""The line between a puzzle and its answer, in our own text."""

_MARGIN = re.compile(r'([,;\t]*)"?[0-9]')
_EMPTY_CELL = re.compile(r"(?:^|[,;\t])[,;\t]+[^,;\t]")
_LINES_FOR_THE_STYLE = 200


def _sheet_style(head: list[Line]) -> tuple[str, bool]:
    """A spreadsheet's empty columns left of the size, and whether it leaves blank cells empty."""
    margin = next((match[1] for _, text in head if (match := _MARGIN.match(text))), "")
    return margin, any(_EMPTY_CELL.search(text.removeprefix(margin)) for _, text in head)


def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    """The size says how many lines a record has. After a fault, the next starts below a gap."""
    rest, title, found = iter(lines), options.title, None
    margin, has_empty_cells = _sheet_style(head := list(islice(rest, _LINES_FOR_THE_STYLE)))
    source = chain(head, rest)
    taken: list[Line] = []

    def filled() -> Iterator[Line]:
        for line in source:
            if not is_blank(line.text) or (line.text and has_empty_cells):
                taken.append(line)
                yield Line(line.number, line.text.removeprefix(margin))

    for line in source:
        text = line.text.strip(PADDING)
        is_answer = found is not None and text.lower() == ANSWER
        if not is_answer and (
            not text or is_comment(text) or (has_word(text) and not size_of(text))
        ):
            title = title_of(line.text, title)
            continue
        if found and not is_answer:
            yield found
            found, taken = None, []
        taken.append(line)
        try:
            if found:
                _require_answer(found.puzzle, filled())
            else:
                found = Parsed(
                    line.number, forms.read_puzzle(options.kind or "", line, filled(), title)
                )
                found.lines = taken
        except PuzzleError as error:
            found, taken = None, []
            yield error.at(line.number)
            next((gap for gap in source if is_blank(gap.text)), None)
        title = ""
    if found:
        yield found


def _require_answer(puzzle: Any, lines: Iterator[Line]) -> None:
    if violations := puzzle.check(read_answer(puzzle, [*islice(lines, puzzle.rows + 1)])):
        raise PuzzleError(f"this is not an answer to the puzzle above it: {violations[0]}")


def write_puzzlekit(puzzle: Any, solution: Grid | None) -> str:
    rows = forms.puzzle_rows(puzzle) if solution is None else answer_rows(puzzle, solution)
    return text_of(forms.lines_of(rows))


def write_text(puzzle: Any, solution: Grid | None) -> str:
    answer = [] if solution is None else [ANSWER, *forms.lines_of(answer_rows(puzzle, solution))]
    body = chain(title_lines(puzzle), forms.lines_of(forms.puzzle_rows(puzzle)), answer)
    return text_of([puzzle.kind, *body])


def parse_answer(text: str, puzzle: Any, is_state: bool) -> Grid:
    """An answer alone, or below its puzzle as `write_text` has it."""
    _, has_empty_cells = _sheet_style(lines := list(lines_of_text(text)))
    lines = [line for line in lines if not is_blank(line.text) or (line.text and has_empty_cells)]
    words = [line.text.strip(PADDING).lower() for line in lines]
    start = words.index(ANSWER) + 1 if ANSWER in words else 0
    if start > 1:
        from kakuro_cp.formats import parse

        above = "\n".join(line.text for line in lines[: start - 1])
        if parse(above, kind=puzzle.kind) != puzzle:
            raise PuzzleError("this is the answer of another puzzle")
    rows = lines[start:]
    while len(rows) > puzzle.rows and _is_remark(rows[0].text):
        del rows[0]
    return (read_state if is_state else read_answer)(puzzle, rows)


def _is_remark(text: str) -> bool:
    """A row of exits, such as se sw, has words too."""
    return is_comment(text) or (has_word(text) and not re.fullmatch(r"[-nsewx\W]*", text.lower()))
