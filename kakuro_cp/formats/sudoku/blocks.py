"""Killer and jigsaw Sudoku as square blocks: givens, regions, cage sums and cage labels."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import eq
from typing import TYPE_CHECKING, NamedTuple

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.reading import (
    Item,
    ReadOptions,
    as_number,
    fields,
    has_word,
    is_blank,
    is_comment,
    item_from,
    require_cells,
    size_of,
    title_of,
)
from kakuro_cp.formats.source import Line
from kakuro_cp.formats.sudoku import grid as sudoku_grid
from kakuro_cp.formats.sudoku.alphabets import BLANKS, sudoku_from
from kakuro_cp.puzzles.base import aligned
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.puzzles.sudoku.grid import BOX_SHAPES, VARIANT_SIZES
from kakuro_cp.shared.words import Cell, cell_name, counted, indefinite

if TYPE_CHECKING:
    from kakuro_cp.rules import Cage, Rule

DIAGONAL, JIGSAW, KILLER = VARIANTS = "diagonal", "jigsaw", "killer"

_NUMBERS = re.compile("[-0-9. ]*")
_EMPTY = {"", *BLANKS}
_NO_LABEL = {"", ".", "-"}


class _Record(NamedTuple):
    """`size` is 0 where no line states it."""

    size: int
    lines: list[Line]
    rows: list[tuple[Line, list[str]]]
    title: str


def _stated_size(text: str) -> int:
    size = size_of(text)
    return size[0] if size and size[0] == size[1] and size[0] in VARIANT_SIZES else 0


def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    named = {JIGSAW, KILLER}.intersection(options.variants)
    for record in records(sudoku_grid.without_progress(lines), options.title):
        titled = options._replace(title=record.title)
        if variants := named or variant_shown(record):
            yield item_from(record.lines, _build, record, variants, titled)
        else:
            yield from sudoku_grid.read(record.lines, titled)


def records(lines: Iterable[Line], title: str) -> Iterator[_Record]:
    """From each size line to the next. Words below a record are the next one's title."""
    record = _Record(0, [], [], "")
    for line in lines:
        text = line.text
        cells = fields(text[:2_000])
        filled = [cell for cell in cells if cell] if "" in cells else cells
        # In a spreadsheet, a row with two sums looks like a size, but a size never cuts a block.
        is_between = not record.size or len(record.rows) >= 2 * record.size or len(cells) == 2
        if len(filled) == 2 and is_between and (size := _stated_size(text)):
            if record.rows or record.size:
                yield record
            record, title = _Record(size, [line], [], title), ""
        elif not _NUMBERS.fullmatch(text) and (
            is_comment(text) or (has_word(text) and not _is_labels(cells, record))
        ):
            title = title_of(text, title)
        elif filled or (len(cells) >= 4 and record.lines):
            if not record.lines:
                record, title = record._replace(title=title), ""
            record.lines.append(line)
            record.rows.append((line, list(cells[0]) if len(cells) == 1 else cells))
    if record.rows or record.size:
        yield record


def _is_labels(cells: list[str], record: _Record) -> bool:
    """Whether a line with letters is a row all the same."""
    width = record.size or (len(record.rows[0][1]) if record.rows else 0)
    is_packed = len(cells) == 1 and len(cells[0]) == width and len(record.rows) < 2 * width
    return is_packed or (
        len(cells) == width and 2 * sum(len(cell) <= 2 for cell in cells) > width + 1
    )


def variant_shown(record: _Record) -> set[str]:
    """A second block is a map if its neighbours are often equal, as a Sudoku's never are."""
    size = record.size
    if not size or not 2 * size - 1 <= len(record.rows) <= 2 * size + 2:
        return set()
    labels = [label for _, cells in record.rows[size:] for label in cells if label not in _EMPTY]
    alike = sum(map(eq, labels, labels[1:])) + sum(map(eq, labels, labels[size:]))
    is_full = size * (size - 1) - 2 <= len(labels) and all(map(str.isalnum, labels))
    if not is_full or alike < size + size // 2:
        return set()
    # A region may be mistyped, and a Killer may have cages as large as regions.
    clues = {cell for _, cells in record.rows[:size] for cell in cells} - _EMPTY
    is_killer = len(set(labels)) > size + 1 or clues == {str(size * (size + 1) // 2)}
    return {KILLER if is_killer else JIGSAW}


def _build(record: _Record, variants: set[str], options: ReadOptions) -> Sudoku:
    rows = record.rows
    size = record.size or len(rows[0][1])
    if size not in VARIANT_SIZES:
        raise PuzzleError(f"a Sudoku with regions or cages has 4 to 16 cells a row, not {size}")
    if len(rows) == 2 * size + 1 and is_blank(rows[size][0].text):
        rows = rows[:size] + rows[size + 1 :]
    for line, cells in rows:
        require_cells(line, len(cells), size)
    names = [
        "givens",
        *["regions"] * (JIGSAW in variants),
        *["sums", "cages"] * (KILLER in variants),
    ]
    if KILLER in variants and len(rows) < size * len(names) - size // 2:
        names.remove("givens")
    if len(rows) != size * len(names):
        expected = ", then ".join(f"{size} of {name}" for name in names)
        raise PuzzleError(f"found {counted(len(rows), 'row')}, but expected {expected}")
    blocks = {name: rows[n * size : (n + 1) * size] for n, name in enumerate(names)}
    cells_of = {name: [*chain(*(cells for _, cells in block))] for name, block in blocks.items()}
    lines_of = {name: [line.number for line, _ in block] for name, block in blocks.items()}
    regions = rules = None
    if JIGSAW in variants:
        regions = [None if label in _NO_LABEL else label for label in cells_of["regions"]]
    if KILLER in variants:
        rules = cages_of(cells_of["sums"], cells_of["cages"], lines_of["sums"])
    if regions is None and size not in BOX_SHAPES:
        raise PuzzleError(
            f"{indefinite(f'{size}x{size}')} Killer needs its regions; see 'sudoku jigsaw killer'"
        )
    givens = cells_of.get("givens") or [""] * size**2
    return sudoku_from(givens, options, lines_of.get("givens", []), regions, rules or ())


def cages_of(sums: list[str], labels: list[str], lines: Sequence[int | None]) -> "list[Rule]":
    """From a label for each cell, and each cage's sum on one or more of its cells."""
    from kakuro_cp.rules import Cage

    size = len(lines)
    cells: dict[str, list[Cell]] = {}
    totals: dict[str, int] = {}
    for index, (text, label) in enumerate(zip(sums, labels)):
        cell = divmod(index, size)
        if label not in _NO_LABEL:
            cells.setdefault(label, []).append(cell)
        if text in _EMPTY:
            continue
        total = as_number(text)
        if total and label in cells and totals.setdefault(label, total) == total:
            continue
        fault = f"is a second sum for cage {label}" if label in cells else "is in no cage"
        cause = f"{quoted(text)} at {cell_name(cell)} {fault if total else 'is not a sum'}"
        raise PuzzleError(cause, lines[cell[0]])
    for label, (first, *_) in cells.items():
        if label not in totals:
            raise PuzzleError(f"cage {label} at {cell_name(first)} has no sum", lines[first[0]])
    return [Cage(tuple(cage), totals[label]) for label, cage in cells.items()]


def diagonals() -> "tuple[Rule, ...]":
    from kakuro_cp.rules import FallingDiagonal, RisingDiagonal

    return FallingDiagonal(), RisingDiagonal()


def _summed_cages(puzzle: Sudoku) -> "list[Cage]":
    from kakuro_cp.rules import Cage

    return [rule for rule in puzzle.rules if type(rule) is Cage and rule.value]


def variants_of(puzzle: Sudoku) -> list[str]:
    """The words for the first line."""
    if not puzzle.is_variant:
        return []
    present = set(diagonals()) <= set(puzzle.rules), puzzle.regions, _summed_cages(puzzle)
    return [word for word, has in zip(VARIANTS, present) if has]


def holds(puzzle: Sudoku) -> bool:
    cages = _summed_cages(puzzle)
    caged = [cell for cage in cages for cell in cage.cells]
    others = 2 * (DIAGONAL in variants_of(puzzle))
    return len(set(caged)) == len(caged) and len(puzzle.rules) == len(cages) + others


def write(puzzle: Sudoku, givens: Sequence[Sequence[str]]) -> str:
    size, blocks = puzzle.rows, [givens]
    if puzzle.regions:
        blocks.append([["." if n is None else str(n + 1) for n in row] for row in puzzle.regions])
    if cages := _summed_cages(puzzle):
        sums, labels = ([["."] * size for _ in range(size)] for _ in range(2))
        for number, cage in enumerate(cages, 1):
            sums[cage.cells[0][0]][cage.cells[0][1]] = str(cage.value)
            for row, col in cage.cells:
                labels[row][col] = str(number)
        blocks = [*blocks[set(chain(*givens)) == {"."} :], sums, labels]
    return f"{size} {size}\n" + "\n\n".join(map(aligned, blocks))
