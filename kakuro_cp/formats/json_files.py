"""JSON: the project's own, with a version field, PyCSP3's cross-sums, and other programs' grids.

A file holds one object, a list of objects, or one object a line.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, dropwhile, islice
from typing import Any

from kakuro_cp.errors import PuzzleError, quoted, unknown_name
from kakuro_cp.formats import json_grids
from kakuro_cp.formats.reading import Item, ReadOptions, attempt, kakuro_from
from kakuro_cp.formats.source import Line
from kakuro_cp.puzzles.bar_views import BarViews
from kakuro_cp.puzzles.base import Puzzle, as_tuple, whole_number
from kakuro_cp.puzzles.flea import Flea
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.kakuro_grid import check_size
from kakuro_cp.puzzles.runs import Block, Square
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.shared.limits import MAX_CLUE, MAX_NESTING

VERSION = 1

_FIELDS = {
    "kakuro": ("unique_combinations", "free_lines", "grid"),
    "sudoku": ("alphabet", "grid"),
    "bar-views": ("front", "side"),
    "flea": ("modulus", "max_length"),
}
_OPENING = re.compile(r'\s*(\{\s*($|["}])|\[\s*($|[\[{]))')
_LOOSE_LIST = re.compile(r"\[ *[0-9]+ +[0-9]|[0-9]\], *\]")
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


def detect(head: Sequence[Line]) -> bool:
    if not any(_OPENING.match(line.text) for line in head[:5]):
        return False
    # Numbers that lack JSON's commas, or have one to spare, are rows for the grid reader.
    text = " ".join(line.text[:2_000] for line in head)
    return "{" in text or '"' in text or not _LOOSE_LIST.search(text)


def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    rest = dropwhile(lambda line: not _OPENING.match(line.text), lines)
    if (first := next(rest, None)) is None:
        return
    start = [first] if _is_whole(first.text) else [first, *islice(rest, 1)]
    if len(start) == 1 or _is_next_record(first.text, start[1].text):
        documents: Iterable[Line] = (line for line in chain(start, rest) if line.text.strip())
    else:
        documents = [Line(first.number, "\n".join(line.text for line in chain(start, rest)))]
    for document in documents:
        try:
            data = _loaded(document)
        except PuzzleError as error:
            yield error.at(document.number)
            continue
        is_collection = isinstance(data, list) and any(map(json_grids.is_puzzle, data))
        for item in data if is_collection else [data]:
            yield attempt(document.number, _build, item, options)


def _is_whole(text: str) -> bool:
    ends = "}" if text.lstrip().startswith("{") else "]"
    return text.rstrip().endswith(ends) and text.count("[") == text.count("]")


def _is_next_record(first: str, second: str) -> bool:
    """Whether the file has one object a line, and its first is cut short."""
    return _is_whole(second) and first.partition(":")[0] == second.partition(":")[0]


def _loaded(document: Line) -> Any:
    brackets = re.sub(r"[^\[\]{}]+", "", _STRING.sub("", document.text))
    if any(depth > MAX_NESTING for depth in accumulate(1 if b in "[{" else -1 for b in brackets)):
        raise PuzzleError(f"the JSON is nested more than {MAX_NESTING} deep")
    try:
        return json.loads(document.text)
    except json.JSONDecodeError as error:
        cause = f"invalid JSON at column {error.colno}: {error.msg}"
        raise PuzzleError(cause, document.number + error.lineno - 1) from None
    except ValueError:
        raise PuzzleError("the JSON holds a number with too many digits") from None


def _build(data: Any, options: ReadOptions) -> Puzzle:
    if isinstance(data, list | str):
        return json_grids.from_grid(data, options)
    if not isinstance(data, dict):
        raise PuzzleError(f"a JSON puzzle is an object or a grid, not {quoted(data)}")
    if isinstance(data.get("clues"), list):
        json_grids.refuse_rules(data, ("clues", "nRows", "nCols"))
        return _pycsp3(data, options)
    if "version" not in data:
        return json_grids.from_object(data, options)
    if "ipuz.org" in str(data["version"]):
        raise PuzzleError("this is an ipuz file, which cannot be read")
    if whole_number(data["version"], "the version", 1) != VERSION:
        raise PuzzleError(f"JSON version {data['version']} needs a newer kakuro_cp")
    kind, title = _typed(data, "kind", ""), _typed(data, "title", "")
    if kind not in _FIELDS:
        raise unknown_name("kind", kind, _FIELDS)
    known = ("version", "kind", "title", *_FIELDS[kind], "solution")
    if unknown := data.keys() - set(known):
        raise unknown_name("field", min(unknown), known)
    if kind == "flea":
        return Flea(data.get("modulus", 8), data.get("max_length"), title)
    if kind == "bar-views":
        return BarViews(data.get("front", ()), data.get("side", ()), title)
    if kind == "sudoku":
        return Sudoku(data.get("grid", ()), title, _typed(data, "alphabet", ""))
    rule = options.unique_combinations
    rule = _typed(data, "unique_combinations", False) if rule is None else rule
    options = ReadOptions(
        unique_combinations=rule, free_lines=_typed(data, "free_lines", False), title=title
    )
    return kakuro_from([list(map(_square, row)) for row in _rows(data, "grid")], options)


def _typed(data: dict[str, Any], name: str, default: Any) -> Any:
    value = data.get(name, default)
    if type(value) is not type(default):
        expected = "true or false" if isinstance(default, bool) else "a string"
        raise PuzzleError(f"'{name}' must be {expected}, not {quoted(value)}")
    return value


def _rows(data: dict[str, Any], name: str) -> list[tuple[Any, ...]]:
    rows = [as_tuple(row, f"a row of '{name}'") for row in as_tuple(data.get(name), f"'{name}'")]
    check_size(len(rows), max(map(len, rows), default=0))
    return rows


def _square(cell: Any) -> Square:
    if not isinstance(cell, dict):
        return whole_number(cell, "a given", 0, 9)
    if unknown := cell.keys() - set(Block._fields):
        raise unknown_name("side of a block", min(unknown), Block._fields)
    return Block(**{side: whole_number(clue, "a clue", 0, MAX_CLUE) for side, clue in cell.items()})


def _pycsp3(data: dict[str, Any], options: ReadOptions) -> Kakuro:
    def square(cell: Any) -> Square:
        if not isinstance(cell, dict):
            raise PuzzleError(f"a PyCSP3 cell is an object with x and y, not {quoted(cell)}")
        across, down = (whole_number(cell.get(axis), f"'{axis}'", -1, MAX_CLUE) for axis in "xy")
        return 0 if across == down == 0 else Block(max(down, 0), max(across, 0))

    puzzle = kakuro_from([list(map(square, row)) for row in _rows(data, "clues")], options)
    for name, found in (("nRows", puzzle.rows), ("nCols", puzzle.cols)):
        if data.get(name, found) != found:
            raise PuzzleError(f"'{name}' is {quoted(data[name])}, but the clues have {found}")
    return puzzle


def as_data(puzzle: Puzzle) -> dict[str, Any]:
    data: dict[str, Any] = {"version": VERSION, "kind": puzzle.kind}
    data |= {"title": puzzle.title} if puzzle.title else {}
    data |= {name: getattr(puzzle, name) for name in _FIELDS[puzzle.kind]}
    if isinstance(puzzle, Kakuro):
        data["grid"] = [list(map(_cell, row)) for row in puzzle.grid]
    return data


def _cell(square: Square) -> int | dict[str, int]:
    if isinstance(square, int):
        return square
    return {side: clue for side, clue in square._asdict().items() if clue}


def write(puzzle: Puzzle, solution: Any) -> str:
    data = as_data(puzzle) | ({} if solution is None else {"solution": solution})
    return json.dumps(data, separators=(",", ":")) + "\n"
