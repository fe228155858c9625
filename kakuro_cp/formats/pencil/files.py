"""Files of pencil puzzles: records in puzzlekit's form, each perhaps followed by its answer."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats.pencil import forms
from kakuro_cp.formats.pencil.answers import answer_rows, read_answer, read_state
from kakuro_cp.formats.reading import (
    PADDING,
    TITLE_MARK,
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


def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    """The size says how many lines a record has. After a fault, the next starts below a gap."""
    source, title, found = iter(lines), options.title, None
    taken: list[Line] = []

    def filled() -> Iterator[Line]:
        for line in source:
            if not is_blank(line.text):
                taken.append(line)
                yield line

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
            next((rest for rest in source if is_blank(rest.text)), None)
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
    lines = [line for line in lines_of_text(text) if not is_blank(line.text)]
    words = [line.text.strip(PADDING).lower() for line in lines]
    start = words.index(ANSWER) + 1 if ANSWER in words else 0
    if start:
        from kakuro_cp.formats import parse

        above = "\n".join(line.text for line in lines[: start - 1])
        if parse(above, kind=puzzle.kind) != puzzle:
            raise PuzzleError("this is the answer of another puzzle")
    rows = [
        line
        for line, word in zip(lines[start:], words[start:])
        if word != puzzle.kind and not word.startswith(TITLE_MARK)
    ]
    return (read_state if is_state else read_answer)(puzzle, rows)
