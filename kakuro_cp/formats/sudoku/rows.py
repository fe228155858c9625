"""What one line of a Sudoku grid is: a row of cells, a rule of the frame, or neither."""

import re
from typing import NamedTuple

from kakuro_cp.formats.reading import as_number, fields, has_word
from kakuro_cp.formats.source import Line
from kakuro_cp.formats.sudoku.alphabets import BLANKS
from kakuro_cp.puzzles.sudoku.grid import BOX_SHAPES

BARS = re.compile("[|!\u2500-\u257f]")

_FRAME = re.compile("[-=+*|!.:' \t\u2500-\u257f]+")
_FRAME_SIGN = re.compile("[=+\u2500\u2501\u2550]|--|:-|-:")
_LONGEST_ROW = 2_000
_ASSIGNMENT = re.compile(
    r"(?:[A-Za-z_][\w .,:\[\]]{0,60}= *(?:[\w.]+\(|new [\w\[\]]+ *)?|array\()(?=[\[({]|$)"
)
_BETWEEN_ROWS = re.compile(r"[\])}] *,? *[\[({]")
_PUNCTUATION = "[](){},;| \t"


class Row(NamedTuple):
    """`above` is the rule over the row: "-", "=" if heavy, " " for a blank line, or ""."""

    line: Line
    cells: list[str]
    above: str = ""


def unbracketed(text: str) -> list[str] | None:
    """The rows in a line of a program's nested list, or None if the line is something else."""
    assignment = _ASSIGNMENT.match(text)
    code = text[assignment.end() if assignment else 0 : 4 * _LONGEST_ROW]
    code = re.split("#|//|, *dtype", code)[0].strip()
    if not (assignment or re.search(r"^[\[({']|[\])}][,;]?$", code)):
        return None
    rows = [row.strip(_PUNCTUATION) for row in _BETWEEN_ROWS.split(code)]
    rows = [re.sub(r"""None|null|(["']) ?\1""", "0", row).replace("'", '"') for row in rows if row]
    return rows if all(is_row(row, cells_of(row)) and len(row) > 3 for row in rows) else None


def cells_of(text: str) -> list[str]:
    text = text[:_LONGEST_ROW]
    if text.startswith("|") and text.endswith("|"):
        boxed = [cell.strip() for cell in text[1:-1].split("|")]
        # A table may have a column of labels.
        if {len(boxed), len(boxed) - 1} & BOX_SHAPES.keys() and all(len(c) <= 2 for c in boxed):
            return boxed
    cells = fields(BARS.sub(" ", text))
    if all(len(cell) <= 1 for cell in cells):
        return cells
    filled = [cell for cell in cells if cell]
    numeric = all(len(cell) == 1 or as_number(cell) is not None for cell in filled)
    spreadsheet = any(delimiter in text for delimiter in ",;") and len(filled) > 1
    if len(cells) >= 9 and (numeric or spreadsheet or all(len(cell) <= 2 for cell in cells)):
        return cells if len(filled) > 1 or len(filled[0]) <= 4 else list(filled[0])
    if len(cells) >= 4 and numeric and all(len(cell) == 1 or cell[-2:] == ".0" for cell in filled):
        return cells
    return list("".join("".join(filled).split()))


def is_row(text: str, cells: list[str]) -> bool:
    if len(cells) < 3:
        return False
    plain = sum(cell in BLANKS or as_number(cell) is not None for cell in cells)
    if len(cells) >= 11 and all(len(cell) <= 1 and cell.isascii() for cell in cells):
        # In a large grid letters are digits, but words have other letters or both cases.
        letters = "".join(cell for cell in cells if cell.isalpha())
        hexadecimal = set(letters) <= set("abcdefg")
        even = len({len(part) for part in BARS.sub(" ", text).split()}) == 1
        if (letters.isupper() or hexadecimal) and even and abs(len(cells) - 18) <= 8:
            last = chr(ord("A") + len(cells))
            return all(c in BLANKS or (c.isalnum() and c.upper() <= last) for c in cells)
    # A spreadsheet's NaN or #REF! among the digits is a bad cell, and does not make a title.
    damaged = len(cells) in BOX_SHAPES and plain >= len(cells) - 2 and sum(map(bool, cells)) > 2
    return 2 * plain > len(cells) and (damaged or not has_word(text))


def is_frame(text: str, cells: list[str]) -> bool:
    """Exactly a row's worth of dashes may be blanks, which only the whole grid can tell."""
    if not (_FRAME.fullmatch(text) and _FRAME_SIGN.search(text)):
        return False
    return not (set(cells) == {"-"} and len(cells) in BOX_SHAPES)
