"""Every reader and writer. A new format is a module, and a line in one table or both."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from kakuro_cp.formats import bar_views, json_files, puzzlekit, puzzlink, text
from kakuro_cp.formats.kakuro import grid as kakuro_grid
from kakuro_cp.formats.kakuro import p10, pzprv3
from kakuro_cp.formats.kakuro.signs import ClueSign
from kakuro_cp.formats.reading import Item, ReadOptions
from kakuro_cp.formats.source import Line
from kakuro_cp.formats.sudoku import blocks as sudoku_blocks
from kakuro_cp.formats.sudoku import grid as sudoku_grid
from kakuro_cp.formats.sudoku import line as sudoku_line
from kakuro_cp.formats.sudoku import links as sudoku_links
from kakuro_cp.formats.sudoku import opensudoku, s29
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.puzzles.kinds import BUILT_IN, is_built_in
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.puzzles.sudoku.preamble import Preamble

KAKURO, SUDOKU = ("kakuro",), ("sudoku",)
GRIDS = KAKURO + SUDOKU
KINDS = tuple(BUILT_IN)

ReadFormat = Literal[
    "csv",
    "fpuzzles",
    "grid",
    "json",
    "line",
    "opensudoku",
    "p10",
    "puzzlekit",
    "puzzlink",
    "pycsp3",
    "pzprv3",
    "s29",
    "sdk",
    "text",
]
WriteFormat = Literal[
    "text",
    "json",
    "p10",
    "puzzlekit",
    "puzzlink",
    "pzprv3",
    "line",
    "sdk",
    "csv",
    "s29",
    "fpuzzles",
]


class Reader(NamedTuple):
    """`names` are the values of `format=` that allow it. A `whole_file` has no header lines."""

    names: tuple[str, ...]
    kinds: tuple[str, ...]
    detect: Callable[[Sequence[Line]], bool]
    read: Callable[[Iterable[Line], ReadOptions], Iterator[Item]]
    whole_file: bool = False


BLOCKS = Reader(
    ("text", "csv", "grid", "puzzlekit"), SUDOKU, sudoku_blocks.detect, sudoku_blocks.read
)

# The first reader that recognises the start of the text wins, so the surest come first.
READERS = (
    Reader(
        ("json", "pycsp3", "fpuzzles"), KINDS, json_files.detect, json_files.read, whole_file=True
    ),
    Reader(("opensudoku",), SUDOKU, opensudoku.detect, opensudoku.read, whole_file=True),
    Reader(("pzprv3",), KAKURO, pzprv3.detect, pzprv3.read, whole_file=True),
    Reader(("puzzlink",), GRIDS, puzzlink.detect, puzzlink.read),
    Reader(("fpuzzles",), SUDOKU, sudoku_links.detect, sudoku_links.read),
    BLOCKS,
    Reader(("text", "csv", "grid"), KAKURO, kakuro_grid.detect, kakuro_grid.read),
    *(Reader(("text", "csv", "grid"), KAKURO, s.detect, s.read) for s in map(ClueSign, "-:")),
    Reader(("line", "csv"), SUDOKU, sudoku_line.detect, sudoku_line.read),
    Reader(("p10",), KAKURO, p10.detect, p10.read),
    Reader(("puzzlekit",), KAKURO, puzzlekit.detect, puzzlekit.read),
    Reader(("text",), ("bar-views",), bar_views.detect, bar_views.read),
    Reader(
        ("text", "csv", "grid", "sdk", "s29", "puzzlekit"),
        SUDOKU,
        sudoku_grid.detect,
        sudoku_grid.read,
    ),
)
READABLE = tuple(sorted({name for reader in READERS for name in reader.names}))


class Writer(NamedTuple):
    """`between` separates the puzzles of a collection. `suffixes` choose it for an output file.

    `holds_variant` says whether it keeps the regions and rules of a Sudoku that has some.
    """

    kinds: tuple[str, ...]
    write: Callable[[Any, Any], str]
    between: str = "\n"
    suffixes: tuple[str, ...] = ()
    holds_variant: Callable[[Sudoku], bool] = lambda _: False


WRITERS = {
    "text": Writer(KINDS, text.write, holds_variant=sudoku_blocks.holds),
    "json": Writer(KINDS, json_files.write, "", (".json", ".jsonl")),
    "p10": Writer(KAKURO, p10.write, suffixes=(".ent", ".sor")),
    "puzzlekit": Writer(GRIDS, puzzlekit.write),
    "puzzlink": Writer(GRIDS, puzzlink.write, ""),
    "pzprv3": Writer(KAKURO, pzprv3.write),
    "line": Writer(SUDOKU, sudoku_line.write, "", (".sdm",)),
    "sdk": Writer(SUDOKU, sudoku_grid.write, suffixes=(".sdk",)),
    "csv": Writer(GRIDS, text.write_csv, suffixes=(".csv",)),
    "s29": Writer(SUDOKU, s29.write),
    "fpuzzles": Writer(SUDOKU, sudoku_links.write, ""),
}


def holds(format: str, puzzle: Puzzle) -> bool:
    """Whether a format is for this kind of puzzle. JSON is for every kind."""
    return format == "json" or (puzzle.kind in WRITERS[format].kinds and is_built_in(puzzle))


def loses_rules(format: str, puzzle: Puzzle) -> bool:
    if format in ("json", "fpuzzles") or not isinstance(puzzle, Sudoku):
        return False
    return bool(puzzle.preamble.unread) or (
        puzzle.is_variant and not WRITERS[format].holds_variant(puzzle)
    )


def format_or_json(format: WriteFormat, puzzle: Puzzle) -> WriteFormat:
    has_remarks = isinstance(puzzle, Sudoku) and (puzzle.remarks or puzzle.preamble != Preamble())
    is_whole = holds(format, puzzle) and not loses_rules(format, puzzle) and not has_remarks
    return format if is_whole else "json"
