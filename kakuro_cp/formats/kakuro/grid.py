"""Cross-sums as a grid of DOWN\\ACROSS clues, in the dialects that people type and export."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats.kakuro.cells import (
    Cells,
    StrayCell,
    clue_of,
    is_symbol,
    squares_of,
    usual_square,
)
from kakuro_cp.formats.reading import (
    TITLE_MARK,
    Item,
    ReadOptions,
    as_number,
    fields,
    has_word,
    is_blank,
    is_comment,
    item_from,
    kakuro_from,
    require_cells,
    require_clue,
    title_of,
)
from kakuro_cp.formats.source import Line
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.kakuro.grid import ReadSquares, check_size
from kakuro_cp.puzzles.runs import Block, Square
from kakuro_cp.puzzles.sudoku.grid import BOX_SHAPES
from kakuro_cp.shared.limits import MAX_KAKURO_SIDE

CLUE_SIGN = re.compile(r"[0-9] ?\\|\\ ?[0-9]|[0-9]/|/[0-9]")
_PADDED_SIGN = re.compile(r" ?([\\/]) ?")
_RULE = re.compile(r"(?=.*(?:---|===|:-))(?:[-=+]+|[|+][-=+|: ]+)")
_WHITE_SQUARES = frozenset(range(10))
_WIDEST_ROW = 4 * MAX_KAKURO_SIDE


class _Row(NamedTuple):
    """`squares` are what the cells usually mean, and None where that is not known."""

    line: Line
    cells: list[str]
    squares: tuple[Square | None, ...]


def cells_of(text: str) -> list[str]:
    """The cells of a row, which may also stand between bars."""
    if "|" in text:
        inner = text[1:].removesuffix("|") if text.startswith("|") else text
        cells = [" ".join(cell.split()) for cell in inner.split("|", _WIDEST_ROW)]
        cells = [_PADDED_SIGN.sub(r"\1", cell) for cell in cells]
        # Otherwise a bar is a slip in a row that has another delimiter.
        if text.startswith("|") or not any(sign in cell for cell in cells for sign in " ,;"):
            return cells
    return fields(text)


def row_of(line: Line) -> _Row:
    cells = cells_of(line.text)
    del cells[_WIDEST_ROW:]
    return tuple.__new__(_Row, (line, cells, tuple(map(usual_square, cells))))


def is_grid_row(row: _Row) -> bool:
    """Whether a line belongs to a grid, if only as a row with a typing mistake."""
    text = row.line.text
    if None not in row.squares:
        return any(row.cells)
    if text.startswith(TITLE_MARK):
        return False
    if _has_own_symbols(row):
        return True
    filled = [square for cell, square in zip(row.cells, row.squares) if cell]
    if has_word(text) or is_comment(text):
        return 3 * filled.count(None) <= len(filled) and bool(CLUE_SIGN.search(text))
    return 2 * filled.count(None) <= len(filled) or "\\" in text


def _has_own_symbols(row: _Row) -> bool:
    """Whether a line is clues among a symbol or two, and not a title such as `No 3/10`."""
    clues = [clue for cell in row.cells if (clue := clue_of(cell)) and any(clue)]
    unknown = [c for c, square in zip(row.cells, row.squares) if square is None and not clue_of(c)]
    symbols = set(unknown)
    if not clues or len(symbols) > 2 or not all(map(is_symbol, symbols)):
        return False
    one_sided = any(not (clue.down and clue.across) for clue in clues)
    return len(unknown) > len(symbols) or (one_sided and all(len(s) <= 2 for s in symbols))


def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    """A title, or a blank line followed by a top row of down clues, starts another grid."""
    rows: list[_Row] = []
    above: _Row | None = None
    comment: _Row | None = None
    title, after_blank, is_first = options.title, False, True

    def grid(may_lack_clues: bool = False) -> Item:
        whole = [above, *rows] if above and _is_damaged_top_row(above, rows) else rows
        titled = options._replace(title=title)
        return item_from([row.line for row in whole], _build, whole, titled, may_lack_clues)

    for line in lines:
        row = row_of(line)
        if not (is_row := is_grid_row(row)):
            if is_blank(line.text) or not any(row.cells):
                after_blank = True
                continue
            if _RULE.fullmatch(line.text):
                continue
            if line.text.startswith(TITLE_MARK):
                after_blank = True
            elif is_comment(line.text) and rows and not _is_damaged_row(row, rows):
                comment = row
                continue
        if after_blank and rows and _ends(rows, row, is_row):
            yield grid()
            rows, above, title, is_first = [], comment, "", False
        if is_row or rows:
            if len(rows) <= _WIDEST_ROW:
                rows.append(row)
        else:
            title, above = title_of(line.text, title), row
        after_blank, comment = False, None
    if rows:
        yield grid(may_lack_clues=is_first and options.kind == "kakuro")


def _is_damaged_row(comment: _Row, rows: list[_Row]) -> bool:
    """Whether a line that starts with # is about as wide as the grid, and has cells like its."""
    cells, last = [*filter(None, comment.cells[1:])], rows[-1].cells
    repeats_a_cell = len({*cells} - {*last}) < len(cells)
    is_alike = repeats_a_cell or "\\" in comment.line.text or "." in cells
    return is_alike and _are_short(cells) and abs(len(comment.cells) - len(last)) <= 2


def _is_damaged_top_row(above: _Row, rows: list[_Row]) -> bool:
    """Whether what looks like a title holds the down clues that the grid lacks."""
    text, first = above.line.text, rows[0].cells
    lacks_top_row = any(clue.across for cell in first if (clue := clue_of(cell)))
    fits = len(above.cells) == len(first) or (len(rows) > 1 and not has_word(text))
    has_sum = any(map(str.isdigit, text)) and not text.startswith(TITLE_MARK)
    return (
        lacks_top_row and has_sum and (text.count("\\") > 1 or (fits and _are_short(above.cells)))
    )


def _are_short(cells: list[str]) -> bool:
    return 2 * sum(len(cell) <= 7 and not has_word(cell) for cell in cells) > len(cells)


def read_with_sign(sign: str, lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    """For clues with a hyphen or a colon, as in 17-7."""
    return read(with_backslashes(lines, sign), options)


def with_backslashes(lines: Iterable[Line], sign: str) -> Iterator[Line]:
    clue = rf'(?<![^\s,;|"])(?={sign}?[0-9])([0-9]{{0,2}}){sign}([0-9]{{0,2}})(?![^\s,;|"])'
    for number, text in lines:
        yield Line(number, text if text.startswith(TITLE_MARK) else re.sub(clue, r"\1\\\2", text))


def _sizes_in(row: _Row) -> list[int]:
    """The one or two numbers of a line that holds nothing else."""
    if "\\" in row.line.text:
        return []
    words = " ".join(row.cells).split()
    numbers = [number for word in words[:2] if (number := as_number(word))]
    return numbers if len(numbers) == len(words) else []


def _ends(rows: list[_Row], following: _Row, is_row: bool) -> bool:
    if len(rows) <= 2 and all(map(_sizes_in, rows)):
        return False
    if following.line.text.startswith(TITLE_MARK):
        return True
    double_spaced = all(b.line.number > a.line.number + 1 for a, b in zip(rows, rows[1:3]))
    if not double_spaced and _has_block(following) != any(map(_has_block, rows[-3:])):
        return True
    if not is_row or _sizes_in(following):
        return len(following.cells) != len(rows[-1].cells) or not any(following.squares)
    clues = [clue for cell in following.cells if (clue := clue_of(cell))]
    others = {
        cell
        for cell, square in zip(following.cells, following.squares)
        if not isinstance(square, Block) and not clue_of(cell)
    }
    only_blocks = not others or (
        others == {rows[0].cells[0]} and not any(clue.across for clue in clues)
    )
    return only_blocks and any(clue.down for clue in clues) and not double_spaced


def _build(rows: list[_Row], options: ReadOptions, may_lack_clues: bool) -> Kakuro:
    sizes: list[_Row] = []
    while len(sizes) < 2 and len(rows) > 1 and _is_size_line(rows):
        sizes, rows = [*sizes, rows[0]], rows[1:]
    if len({len(row.cells) for row in rows}) > 1:
        rows = _without_comments(rows)
        _require_rectangle(rows)
    cells = _without_margins([row.cells for row in rows])
    if sizes:
        _require_size(sizes, len(cells), len(cells[0]))
    lines = [row.line for row in rows]
    if not may_lack_clues or any(clue.across for row in rows if (clue := clue_of(row.cells[0]))):
        _require_clues(rows)
    return _kakuro(cells, options, lines)


def from_cells(rows: Sequence[Sequence[str]], options: ReadOptions) -> Kakuro:
    """The cross-sum whose cells are these tokens, as a JSON list of rows holds them."""
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise PuzzleError(f"row {number} has {len(row)} cells, but row 1 has {len(rows[0])}")
    cells = [[_PADDED_SIGN.sub(r"\1", " ".join(cell.split())) for cell in row] for row in rows]
    if not any(map(any, cells)):
        raise PuzzleError("the grid has no clue")
    return _kakuro(_without_margins(cells), options)


def _kakuro(cells: Cells, options: ReadOptions, lines: Sequence[Line] = ()) -> Kakuro:
    try:
        return kakuro_from(ReadSquares(squares_of(cells)), options, lines)
    except PuzzleError as error:
        try:
            Kakuro(ReadSquares(squares_of(cells, across_first=True)))
        except PuzzleError:
            if not isinstance(error, StrayCell):
                raise error from None
            if lines:
                raise PuzzleError(error.cause, lines[error.row].number) from None
            raise PuzzleError(f"in row {error.row + 1}, {error.cause}") from None
    raise PuzzleError(
        "the clues seem to be in across\\down order, but must be down\\across; "
        "swap the two sides of each clue"
    )


def _without_margins(cells: list[list[str]]) -> list[list[str]]:
    """A spreadsheet's empty margins are not white cells."""
    left, right = 0, len(cells[0])
    while not (cells[0][left] or any(row[left] for row in cells)):
        left += 1
    while not (cells[0][right - 1] or any(row[right - 1] for row in cells)):
        right -= 1
    check_size(len(cells), right - left)
    return cells if right - left == len(cells[0]) else [row[left:right] for row in cells]


def _is_size_line(rows: list[_Row]) -> bool:
    """Numbers alone are givens only in a row as wide as the grid, and above white cells."""
    if not _sizes_in(rows[0]):
        return False
    below = next((row for row in rows[1:3] if not _sizes_in(row)), rows[1])
    is_top_row = all(isinstance(square, Block) for square in below.squares)
    return len(rows[0].cells) != len(below.cells) or (is_top_row and len(below.cells) > 2)


def _require_size(sizes: list[_Row], rows: int, cols: int) -> None:
    """The size may be given either way round, and with or without the border of clues."""
    numbers = [number for row in sizes for number in _sizes_in(row)]
    for sides in ([rows, cols], [rows - 1, cols - 1]):
        if sorted(numbers) == sorted(sides) or (len(numbers) == 1 and numbers[0] in sides):
            return
    cause = f"the size is given as {'x'.join(map(str, numbers))}, but the grid is {rows}x{cols}"
    raise PuzzleError(cause, sizes[0].line.number)


def _has_block(row: _Row) -> bool:
    return not _WHITE_SQUARES.issuperset(row.squares)


def _require_clues(rows: list[_Row]) -> None:
    """A square of rows without a block is a Sudoku that happens to be as wide as the grid."""
    width, whites = len(rows[0].cells), 0
    for index, row in enumerate(rows):
        whites = whites + 1 if _WHITE_SQUARES.issuperset(row.squares) else 0
        if whites == width and width in BOX_SHAPES:
            first = rows[index + 1 - whites].line
            raise PuzzleError("these rows have no clue, so they are no cross-sum", first.number)
    require_clue(map(clue_of, row.cells) for row in rows)


def _require_rectangle(rows: list[_Row]) -> None:
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    for row in rows:
        require_cells(row.line, len(row.cells), width)


def _without_comments(rows: list[_Row]) -> list[_Row]:
    """A lone # is an empty comment. So is any # line when the grid draws its blocks otherwise."""
    if any(row.cells[0] in ("x", "X", "\\") for row in rows):
        return [row for row in rows if not is_comment(row.line.text) or "\\" in row.line.text]
    return [row for row in rows if row.cells != ["#"]]
