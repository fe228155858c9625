"""Tell each format from the first lines of a text. The guesses are here, not in the readers."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile, pairwise

from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats import json_files, puzzlekit, puzzlink
from kakuro_cp.formats.kakuro import grid as kakuro_grid
from kakuro_cp.formats.kakuro import p10
from kakuro_cp.formats.kakuro.cells import clue_of, is_symbol
from kakuro_cp.formats.reading import (
    Parsed,
    fields,
    has_word,
    is_blank,
    is_comment,
    size_of,
    tokens,
)
from kakuro_cp.formats.source import Line
from kakuro_cp.formats.sudoku import blocks, killers, links
from kakuro_cp.formats.sudoku import grid as sudoku_grid
from kakuro_cp.formats.sudoku import line as sudoku_line
from kakuro_cp.formats.sudoku.alphabets import BLANKS
from kakuro_cp.formats.sudoku.rows import BARS
from kakuro_cp.puzzles.runs import Block
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.puzzles.sudoku.grid import BOX_SHAPES
from kakuro_cp.shared.words import listing

Head = Sequence[Line]

_HEAD_ROWS = 60
_HEAD_LINES = 5_000
_NON_SIZE = re.compile(r"(?i:width|height):? +[0-9]+")
_FORM_SIZE = re.compile(r"([0-9]{1,3})[\s,;]+[0-9]{1,3}([\s,;]+[0-9]{1,3}([\s,;]+D)?)?[\s,;]*")
_SUDOKU_CELL = re.compile(r".{0,2}|[1-9]+|[0-9]+\.0|\D*")
_LOOSE_LIST = re.compile(r"\[ *[0-9]+ +[0-9]|[0-9]\], *\]")
_PLAIN_GRID = re.compile(r"(?<![0-9._*-])[0-9._*-]{81}")
_ROW_WITH_CLUE = re.compile(r"(?<!\S)(,[0-9]+|[0-9]+,[0-9]*)(?!\S)")


def head_of(lines: Iterator[Line]) -> list[Line]:
    """Enough lines to tell the format. One is enough for a list, which may come down a pipe."""
    head, rows = [], 0
    for line in lines:
        head.append(line)
        row = line.text
        rows += row[:1] not in "#"
        certain = ("/" in row and _is_puzzlink(row)) or (
            len(row) > 80 and (_is_listed_sudoku(row) or _is_fpuzzles_link(row))
        )
        if certain or rows >= _HEAD_ROWS or len(head) >= _HEAD_LINES:
            break
    return head


def marked_by(pattern: re.Pattern[str], within: int) -> Callable[[Head], bool]:
    """The test for a format that one of its first lines announces."""
    return lambda head: any(pattern.match(line.text) for line in head[:within])


def is_json(head: Head) -> bool:
    if not any(json_files.OPENING.match(line.text) for line in head[:5]):
        return False
    # Numbers that lack JSON's commas, or have one to spare, are rows for the grid reader.
    text = " ".join(line.text[:2_000] for line in head)
    return "{" in text or '"' in text or not _LOOSE_LIST.search(text)


def _is_puzzlink(text: str) -> bool:
    return "/" in text and not is_comment(text) and puzzlink.URL.search(text) is not None


def is_puzzlink(head: Head) -> bool:
    return _is_puzzlink(head[-1].text)


def _is_fpuzzles_link(text: str) -> bool:
    is_likely = "puz" in text or "N4Ig" in text
    return is_likely and not is_comment(text) and links.BEFORE_PAYLOAD.search(text) is not None


def is_fpuzzles(head: Head) -> bool:
    """A link without a puzzle may only be the source of a grid beside it."""
    if any(_is_fpuzzles_link(line.text) for line in (head[0], head[-1])):
        return True
    lines = [text for _, text in head if "/" in text and not is_comment(text)]
    return any(map(links.ANY_UNREADABLE.search, lines)) and all(
        (has_word(text) or is_blank(text) or is_comment(text)) and not _PLAIN_GRID.search(text)
        for _, text in head
    )


def is_non(head: Head) -> bool:
    keys = {line.text.lower() for line in head} & {"rows", "columns"}
    return bool(keys) and any(_NON_SIZE.fullmatch(line.text) for line in head)


def _below_the_title(head: Head) -> list[Line]:
    lines = (line for line in head if not is_blank(line.text) and not is_comment(line.text))
    return list(dropwhile(lambda line: has_word(line.text), lines))


def is_puzzlekit_form(head: Head) -> bool:
    """Whether a size stands above at least as many rows, as it does for every pencil kind."""
    size, *rows = [text for _, text in _below_the_title(head)] or [""]
    match = _FORM_SIZE.fullmatch(size)
    return bool(match and len(rows) >= min(int(match[1]), _HEAD_ROWS // 2))


def is_killer_code(head: Head) -> bool:
    return any(
        len(text) > 40 and not is_comment(text) and killers.CODE.search(text) for _, text in head
    )


def sudoku_flaw(head: Head, found: Parsed) -> str | None:
    """What a Sudoku in that form would not have, even with a typing error."""
    numbers, (size, *rows) = zip(*_below_the_title(head))
    if found.line not in numbers[:2] or not isinstance(puzzle := found.puzzle, Sudoku):
        return None
    if tokens(size)[:2] != [str(puzzle.rows)] * 2:  # A spreadsheet's first row, such as 5,1,,,
        return None
    if not size_of(size):
        return "its size has a third number"
    blanks = {"-", "0", "x"}.intersection(" ".join(rows[: puzzle.rows]).split())
    if "-" in blanks and len(blanks.difference(puzzle.alphabet)) > 1:
        return f"it has {listing(sorted(blanks))} for a blank"
    for lines in puzzle.grid, zip(*puzzle.grid):
        givens = [list(filter(None, line)) for line in lines]
        if sum(len(line) - len(set(line)) for line in givens) > 1:
            return "more than one number repeats in its lines"
    return None


def is_sudoku_blocks(head: Head) -> bool:
    if len(head) < 8 or not any(size_of(line.text) for line in head[:-6]):
        return False
    return any(map(blocks.variant_shown, blocks.records(head, "")))


def is_kakuro_grid(head: Head) -> bool:
    for line in head:
        if kakuro_grid.CLUE_SIGN.search(line.text):
            row = kakuro_grid.row_of(line)
            has_clue = any(any(clue_of(cell) or ()) for cell in row.cells if len(cell) > 1)
            if (
                has_clue
                and kakuro_grid.is_grid_row(row)
                and (len(row.cells) > 1 or "\\" in line.text)
            ):
                return True
    return False


def has_clue_sign(sign: str, head: Head) -> bool:
    """Dates and a Sudoku's blanks also hold such a sign, so two rows must fit each other."""
    if sum(sign in line.text for line in head) < 2:
        return False
    texts = [line.text for line in kakuro_grid.with_backslashes(head, sign)]
    rows = [kakuro_grid.cells_of(text) for text in texts if "\\" in text]
    return any(_starts_a_grid(top, second) for top, second in pairwise(rows[:4]))


def _starts_a_grid(top: list[str], second: list[str]) -> bool:
    under_clues = [below for above, below in zip(top, second) if any(clue_of(above) or ())]
    return (
        len(top) == len(second)
        and all(clue_of(cell) or is_symbol(cell) for cell in top)
        and len(under_clues) > 1
        and all(len(cell) <= 1 for cell in under_clues)
    )


def _is_listed_sudoku(text: str) -> bool:
    return any(map(sudoku_line.NINE_BY_NINE.fullmatch, sudoku_line.grid_fields(text)))


def is_sudoku_list(head: Head) -> bool:
    if _is_listed_sudoku(head[-1].text):
        return True
    found = [field for line in head for field in sudoku_line.grid_fields(line.text)]
    if any(len(field) > max(BOX_SHAPES) for field in found):
        return True
    # Sixteen characters are also a row of a 16x16 grid, but that would use digits above 4.
    used = set("".join(found)) - set(BLANKS)
    data = [line for line in head if not is_blank(line.text) and not is_comment(line.text)]
    others = [line for line in data if not sudoku_line.grid_fields(line.text)]
    return (
        {len(field) for field in found} == {16}
        and used <= set("1234")
        and (len(data) % 16 > 0 or bool(used))
        and all(has_word(line.text) and not sudoku_line.FIELD.search(line.text) for line in others)
    )


def is_p10(head: Head) -> bool:
    if any("\\" in line.text for line in head[:3] if not p10.is_title(line.text)):
        return False
    data = [line for line in head[:40] if not p10.is_title(line.text)]
    squares = []
    for line in data:
        with suppress(PuzzleError):
            squares.append(p10.square_of(line))
    # A 6x6 Sudoku also has six numbers a line, but few of its rows make sense as cells.
    greys = [square for square in squares if isinstance(square, Block)]
    unlike_sudoku = any(max(block) > 6 for block in greys) or (
        len(data) > 6 and any(map(any, greys))
    )
    return 5 * len(squares) >= 4 * len(data) and unlike_sudoku


def is_puzzlekit(head: Head) -> bool:
    for index, line in enumerate(head):
        if puzzlekit.SIZE.fullmatch(line.text):
            rows = [text for _, text in head[index + 1 :]]
            # In "5, 3, 0" every field but the last ends in a comma; here white cells have none.
            return any(_ROW_WITH_CLUE.search(text) for text in rows) and any(
                {"-", "0"} & set(text.split()[:-1]) or text.lstrip().startswith(",") or text == "0"
                for text in rows
            )
    return False


def is_bar_views(head: Head) -> bool:
    data = [text for _, text in head if not (is_blank(text) or is_comment(text) or has_word(text))]
    if len(data) < 3 or not size_of(data[0]) or (len(data) > 3 and not size_of(data[3])):
        return False
    # A spreadsheet's Sudoku may have just two givens in its first row.
    width = len(fields(data[0]))
    if width in BOX_SHAPES and sum(len(fields(text)) == width for _, text in head) >= width:
        return False
    return not any(sign in text for text in data[1:3] for sign in "\\/#")


def is_sudoku_grid(head: Head) -> bool:
    return any(paragraph.rows for paragraph in sudoku_grid.paragraphs_of(head, ""))


def resembles_sudoku(head: Head) -> bool:
    """Whether the rows make a square, or at least half of a Sudoku of some size."""
    widths: Counter[int] = Counter()
    for line in head:
        row = BARS.sub(" ", line.text[:2_000])
        cells, packed = fields(row), "".join(row.split())
        possible = {line.text.count("|") - 1}
        if sum(not _SUDOKU_CELL.fullmatch(cell) for cell in cells) <= 1:
            # A spreadsheet may add margins, and a table a label for each row.
            spare = cells.count("") if "" in (cells[:1] + cells[-1:]) else int(len(cells) > 9)
            possible.update(range(len(cells) - spare, len(cells) + 1))
        if not re.search("[,;]" if len(packed) > 9 else "[,;A-WYZa-wyz]", packed):
            possible.add(len(packed))
        widths.update(possible)
    rows = sum(not is_blank(line.text) for line in head)
    is_square = widths[rows] == rows > 3 and not any("#" in line.text for line in head)
    return (
        is_square
        or widths[81] > 0
        or any(2 * widths[size] >= (size if size >= 9 else max(size, rows)) for size in BOX_SHAPES)
    )
