"""Every reader and writer. A new format is a module, and a line in one table or both."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from typing import Any, Literal, NamedTuple

from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats import bar_views, detection, json_files, puzzlekit, puzzlink, text
from kakuro_cp.formats.detection import has_clue_sign, marked_by
from kakuro_cp.formats.kakuro import grid as kakuro_grid
from kakuro_cp.formats.kakuro import p10, pzprv3
from kakuro_cp.formats.kakuro.grid import read_with_sign
from kakuro_cp.formats.reading import Read
from kakuro_cp.formats.source import Line
from kakuro_cp.formats.sudoku import blocks as sudoku_blocks
from kakuro_cp.formats.sudoku import grid as sudoku_grid
from kakuro_cp.formats.sudoku import killers, opensudoku
from kakuro_cp.formats.sudoku import line as sudoku_line
from kakuro_cp.formats.sudoku import links as sudoku_links
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.puzzles.kinds import BUILT_IN, PENCIL, is_built_in, is_pencil_kind
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.puzzles.sudoku.preamble import Preamble

KAKURO, SUDOKU = ("kakuro",), ("sudoku",)
GRIDS = KAKURO + SUDOKU
KINDS = (*BUILT_IN, *PENCIL)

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
    "non",
]
ReadFormat = Literal[WriteFormat, "grid", "killer", "opensudoku", "pycsp3"]


class Reader(NamedTuple):
    """`names` are the values of `format=` that allow it. `detect` sees the first lines."""

    names: tuple[str, ...]
    kinds: tuple[str, ...]
    detect: Callable[[Sequence[Line]], bool]
    read: Read


def _pencil(module: str, name: str) -> Callable[..., Any]:
    """A function of `formats.pencil`, which is imported only when one is called."""
    return lambda *given: getattr(import_module(f"kakuro_cp.formats.pencil.{module}"), name)(*given)


_GRID_FORMATS = "text", "csv", "grid"
BLOCKS = Reader(
    (*_GRID_FORMATS, "puzzlekit"), SUDOKU, detection.is_sudoku_blocks, sudoku_blocks.read
)
SUDOKU_GRID = Reader(
    (*BLOCKS.names, "sdk", "s29"), SUDOKU, detection.is_sudoku_grid, sudoku_grid.read
)

# These take a whole file, in which no line names a kind.
DOCUMENTS = (
    Reader(("json", "pycsp3", "fpuzzles"), KINDS, detection.is_json, json_files.read),
    Reader(("opensudoku",), SUDOKU, marked_by(opensudoku.OPENING, 5), opensudoku.read),
    Reader(("pzprv3",), KAKURO, marked_by(pzprv3.OPENING, 10), pzprv3.read),
    Reader(("non",), ("nonogram",), detection.is_non, _pencil("non", "read")),
)
# The first reader that recognises the start of the text wins, so the surest come first.
READERS = (
    *DOCUMENTS,
    Reader(("puzzlink",), puzzlink.KINDS, detection.is_puzzlink, puzzlink.read),
    Reader(("fpuzzles",), SUDOKU, detection.is_fpuzzles, sudoku_links.read),
    Reader(("killer",), SUDOKU, detection.is_killer_code, killers.read),
    BLOCKS,
    Reader(_GRID_FORMATS, KAKURO, detection.is_kakuro_grid, kakuro_grid.read),
    Reader(_GRID_FORMATS, KAKURO, partial(has_clue_sign, "-"), partial(read_with_sign, "-")),
    Reader(_GRID_FORMATS, KAKURO, partial(has_clue_sign, ":"), partial(read_with_sign, ":")),
    Reader(("line", "csv"), SUDOKU, detection.is_sudoku_list, sudoku_line.read),
    Reader(("p10",), KAKURO, detection.is_p10, p10.read),
    Reader(("puzzlekit",), KAKURO, detection.is_puzzlekit, puzzlekit.read),
    Reader(("text",), ("bar-views",), detection.is_bar_views, bar_views.read),
    SUDOKU_GRID,
    # Nothing in their form tells these kinds apart, so they are read only when one is named.
    Reader(BLOCKS.names, PENCIL, lambda head: False, _pencil("files", "read")),
)
READABLE = tuple(sorted({name for reader in READERS for name in reader.names}))


class Writer(NamedTuple):
    """`between` separates the puzzles of a collection. `suffixes` choose it for an output file."""

    kinds: tuple[str, ...]
    write: Callable[[Any, Any], str]
    between: str = "\n"
    suffixes: tuple[str, ...] = ()


WRITERS = {
    "text": Writer(tuple(kind for kind in KINDS if kind != "quasigroup"), text.write),
    "json": Writer(KINDS, json_files.write, "", (".json", ".jsonl")),
    "p10": Writer(KAKURO, p10.write, suffixes=(".ent", ".sor")),
    "puzzlekit": Writer((*GRIDS, *PENCIL), puzzlekit.write),
    "puzzlink": Writer(puzzlink.KINDS, puzzlink.write, ""),
    "pzprv3": Writer(KAKURO, pzprv3.write),
    "line": Writer(SUDOKU, sudoku_line.write, "", (".sdm",)),
    "sdk": Writer(SUDOKU, sudoku_grid.write, suffixes=(".sdk",)),
    "csv": Writer(GRIDS, text.write_csv, suffixes=(".csv",)),
    "s29": Writer(SUDOKU, sudoku_grid.write_s29),
    "fpuzzles": Writer(SUDOKU, sudoku_links.write, ""),
    "non": Writer(("nonogram",), _pencil("non", "write"), "====\n", (".non",)),
}
_PENCIL_WRITERS = {
    "text": _pencil("files", "write_text"),
    "puzzlekit": _pencil("files", "write_puzzlekit"),
    "puzzlink": _pencil("links", "write"),
}


def write(format: str, puzzle: Puzzle, solution: Any) -> str:
    is_pencil = format in _PENCIL_WRITERS and puzzle.kind in PENCIL
    text: str = (_PENCIL_WRITERS[format] if is_pencil else WRITERS[format].write)(puzzle, solution)
    return text


def holds(format: str, puzzle: Puzzle) -> bool:
    """Whether a format is for this kind of puzzle. JSON is for every kind."""
    is_ours = is_built_in(puzzle) or is_pencil_kind(puzzle)
    return format == "json" or (puzzle.kind in WRITERS[format].kinds and is_ours)


def loses_rules(format: str, puzzle: Puzzle) -> bool:
    if format in ("json", "fpuzzles") or not isinstance(puzzle, Sudoku):
        return False
    is_whole = not puzzle.is_variant or (format == "text" and sudoku_blocks.holds(puzzle))
    return bool(puzzle.preamble.unread) or not is_whole


def format_or_json(format: WriteFormat, puzzle: Puzzle) -> WriteFormat:
    has_remarks = isinstance(puzzle, Sudoku) and (puzzle.remarks or puzzle.preamble != Preamble())
    is_whole = holds(format, puzzle) and not loses_rules(format, puzzle) and not has_remarks
    if is_whole and puzzle.kind in PENCIL:
        try:
            write(format, puzzle, None)
        except PuzzleError:  # Such as a KenKen with givens.
            return "json"
    return format if is_whole else "json"
