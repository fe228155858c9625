"""What readers share: fields, numbers, titles, and records that fail one at a time."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.source import Line
from kakuro_cp.puzzles.base import Puzzle, Violation
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.runs import Block, ClueWithoutRun, Square
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.shared.words import Cell, cell_name, counted


class Columns(NamedTuple):
    """`place` is the puzzle's column. A space as the `delimiter` stands for any white space."""

    names: tuple[str, ...]
    delimiter: str
    place: int
    has_header: bool

    def cells(self, row: str) -> list[str]:
        """One for each name, even in a ragged row, whose surplus cells are joined to the last."""
        cells, width = split_row(row, self.delimiter), len(self.names)
        if len(cells) > width:
            cells[width - 1 :] = [self.delimiter.join(cells[width - 1 :])]
        return cells + [""] * (width - len(cells))


class Parsed:
    """A puzzle, and the line on which it starts."""

    row: tuple[str, Columns] | None = None
    """In a list, the text of its row and the list's columns."""

    cells = ""
    """For a 9x9 Sudoku in a list, its 81 characters, each a digit or a blank."""

    lines: Sequence[Line] = ()
    """Any further lines that made it. `accounting` looks at every line that no puzzle has."""

    spare: Sequence[str] = ()
    """The fields of its lines that are no part of it, for `accounting` to look at."""

    size = 1
    """How many puzzles it stands for: more only in a `Passage`."""

    def __init__(self, line: int, puzzle: Puzzle) -> None:
        self.line, self.puzzle = line, puzzle

    @property
    def kind(self) -> str:
        return self.puzzle.kind


Item = Parsed | PuzzleError
"""Readers yield their errors, so that one bad puzzle does not end a collection."""


class WrongAnswer(PuzzleError):
    """An answer that is well formed but contradicts itself, so that no solution stands for it."""

    def __init__(self, cell: Cell, token: object, cause: str) -> None:
        super().__init__(f"the {token} at {cell_name(cell)} {cause}")
        self.violation = Violation(self.cause, (cell,))


class ReadOptions(NamedTuple):
    """What the caller, or a line such as `kakuro unique-combinations`, says of the text."""

    kind: str | None = None
    format: str | None = None
    unique_combinations: bool | None = None
    typed_rules: bool = False
    free_lines: bool = False
    alphabet: str = ""
    title: str = ""
    variants: tuple[str, ...] = ()


Read = Callable[[Iterable[Line], ReadOptions], Iterator[Item]]

TITLE_MARK = "# title:"
PADDING = ' \t,;"'
"""What a spreadsheet puts around a line that fills only one cell."""

_WORD = re.compile(r"[^\W\d_xX][^\W\d_]|[^\W\d_][^\W\d_xX]")
_NUMBER = re.compile(r"([0-9]{1,12})(?:[.,]0+)?")
_SIZE_LINE = re.compile(r'[\s,;"]*([0-9]{1,12})[\s,;"]+([0-9]{1,12})[\s,;"]*')
_LONGEST_TITLE = 200


def is_blank(text: str) -> bool:
    return not text.strip(PADDING)


def is_comment(text: str) -> bool:
    return text.lstrip(PADDING).startswith("#")


def has_word(text: str) -> bool:
    """Two letters in a row, other than the XX that some grids use for blanks."""
    return _WORD.search(text) is not None


def title_of(text: str, previous: str = "") -> str:
    """The title in force after a line that is not puzzle data."""
    if text.startswith('"'):
        text = text.rstrip(" \t,;")[1:].removesuffix('"').replace('""', '"')
    if text.startswith(TITLE_MARK):
        return text.removeprefix(TITLE_MARK).strip()[:_LONGEST_TITLE]
    if is_blank(text) or is_comment(text) or text.startswith("sep="):
        return previous
    return previous or text.strip(" \t,;")[:_LONGEST_TITLE]


def title_lines(puzzle: Puzzle) -> list[str]:
    words = puzzle.title_text.split()
    return [" ".join([TITLE_MARK, *words])] if words else []


def fields(text: str) -> list[str]:
    """The cells of a row: between semicolons, commas or tabs, or else between spaces."""
    for delimiter in ";\t,":
        if delimiter in text:
            cells = delimited(text, delimiter)
            if delimiter != "\t" or not any(" " in cell or "," in cell for cell in cells):
                return cells
    return [cell.strip('"') for cell in text.split()] if '"' in text else text.split()


def delimited(text: str, delimiter: str) -> list[str]:
    cells = text.split(delimiter)
    if '"' in text:
        # On failure the cells keep their quotes, and are reported as they stand.
        with suppress(csv.Error):
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    return [*map(str.strip, cells)]


def split_row(row: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return row.split()
    is_plain = not ('"' in row or " " in row or "\t" in row)
    return row.split(delimiter) if is_plain else delimited(row, delimiter)


def tokens(text: str) -> list[str]:
    """The non-empty cells of a row, whatever separates them."""
    return [token for cell in fields(text) for token in cell.split()]


def as_number(token: str) -> int | None:
    """A whole number, also as a spreadsheet writes it: 5.0 or 5,0."""
    match = _NUMBER.fullmatch(token)
    return int(match[1]) if match else None


def numbers(line: Line) -> list[int]:
    result = []
    for token in tokens(line.text):
        if (number := as_number(token)) is None:
            raise PuzzleError(f"{quoted(token)} is not a whole number, 0 or more", line.number)
        result.append(number)
    return result


def size_of(text: str) -> tuple[int, int] | None:
    """The two numbers of a line such as `10 12`."""
    match = _SIZE_LINE.fullmatch(text) if len(text) < 4_000 else None
    return (int(match[1]), int(match[2])) if match else None


def item_from(
    lines: Sequence[Line],
    build: Callable[..., Puzzle],
    *arguments: object,
    spare: Sequence[str] = (),
) -> Item:
    """The puzzle that these lines make, or its error, placed at the first unless it has a line."""
    try:
        found = Parsed(lines[0].number, build(*arguments))
    except PuzzleError as error:
        return error.at(lines[0].number)
    found.lines, found.spare = lines, spare
    return found


def records(
    lines: Iterable[Line], starts: Callable[[str], object], title: str
) -> Iterator[tuple[list[Line], str]]:
    """The non-blank lines from each one that `starts` a record, with the title above it."""
    record: list[Line] = []
    following = title
    for line in lines:
        if starts(line.text):
            # A title between two records was taken as the end of the first.
            if record[1:] and has_word(record[-1].text):
                following = title_of(record.pop().text, following)
            if record:
                yield record, title
            record, title, following = [line], following, ""
        elif not record or is_comment(line.text):
            following = title_of(line.text, following)
        elif not is_blank(line.text):
            record.append(line)
    if record:
        yield record, title


def link_lines(
    lines: Iterable[Line],
    options: ReadOptions,
    build: Callable[[Any, ReadOptions], Puzzle],
    link: re.Pattern[str],
    name: str,
    find: Callable[[str], Iterable[object]] | None = None,
) -> Iterator[Item]:
    """The puzzles of a list of links. Below the first, a line without one is a damaged link.

    `build` gets each match of `link`, or else each thing that `find` gives.
    """
    started = False
    for line in lines:
        if not (is_blank(line.text) or is_comment(line.text)):
            found, spare = [*(find or link.finditer)(line.text)], fields(link.sub("", line.text))
            yield from (item_from([line], build, each, options, spare=spare) for each in found)
            if started and not found:
                yield PuzzleError(f"no {name} in {quoted(line.text)}", line.number)
            started = started or bool(found)


def require_cells(line: Line, found: int, expected: int) -> None:
    if found != expected:
        cause = f"the row has {counted(found, 'cell')}, but {expected} were expected"
        raise PuzzleError(cause, line.number)


def clue_from(down: str | None, across: str | None) -> Block:
    return Block(down=int(down or 0), across=int(across or 0))


def require_clue(grid: Iterable[Iterable[Square | None]]) -> None:
    if not any(isinstance(square, Block) and any(square) for row in grid for square in row):
        raise PuzzleError("this grid has no clue, so it is no cross-sum")


def kakuro_from(
    grid: Sequence[Sequence[Square]], options: ReadOptions, lines: Sequence[Line] = ()
) -> Kakuro:
    """A cross-sum whose rows came from these lines."""
    try:
        return Kakuro(grid, bool(options.unique_combinations), options.free_lines, options.title)
    except ClueWithoutRun as error:
        raise PuzzleError(error.cause, lines[error.cell[0]].number if lines else None) from None


def repeats(other: Puzzle, puzzle: Puzzle) -> bool:
    """Whether `other` is the same puzzle, or a full grid that agrees with it."""
    if not (isinstance(other, Sudoku) and isinstance(puzzle, Sudoku)) or other.rows != puzzle.rows:
        return other == puzzle
    pairs = zip(chain(*puzzle.grid), chain(*other.grid))
    is_answer = all(digit and given in (0, digit) for given, digit in pairs)
    # A map of regions is full too, and agrees with a puzzle that has no givens.
    return other == puzzle or (is_answer and not puzzle.typed_only().check(other.grid))
