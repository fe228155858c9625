"""JSON: the project's own, with a version field, PyCSP3's cross-sums, and other programs' grids.

A file holds one object, a list of objects, or one object a line.
"""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, dropwhile, islice
from typing import Any

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats import json_grids
from kakuro_cp.formats.reading import Item, ReadOptions, as_number, item_from, kakuro_from
from kakuro_cp.formats.source import Line
from kakuro_cp.puzzles.base import Puzzle, from_dict
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.kakuro.grid import json_rows
from kakuro_cp.puzzles.kinds import is_built_in
from kakuro_cp.puzzles.runs import Block, Square
from kakuro_cp.shared.arguments import whole_number
from kakuro_cp.shared.limits import MAX_CLUE, MAX_NESTING

OPENING = re.compile(r'\s*(\{\s*($|["}])|\[\s*($|[\[{]))')
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    rest = dropwhile(lambda line: not OPENING.match(line.text), lines)
    if (first := next(rest, None)) is None:
        return
    start = [first] if _is_whole(first.text) else [first, *islice(rest, 1)]
    if len(start) == 1 or _is_next_record(first.text, start[1].text):
        documents: Iterable[Line] = (line for line in chain(start, rest) if line.text.strip())
    else:
        documents = [Line(first.number, "\n".join(line.text for line in chain(start, rest)))]
    for document in documents:
        try:
            data = loaded(document)
        except PuzzleError as error:
            yield error.at(document.number)
            continue
        is_collection = isinstance(data, list) and any(map(json_grids.is_puzzle, data))
        lines_left = [document]
        for item in data if is_collection else [data]:
            yield item_from(lines_left, _build, item, options, spare=_titles(item))
            lines_left = [Line(document.number, "")]


def _titles(data: Any) -> list[str]:
    """Those of another program's object. Ours and f-puzzles' state their rules apart."""
    if not isinstance(data, dict) or "version" in data or _is_fpuzzles(data):
        return []
    return [str(value) for key, value in data.items() if key.lower() in ("title", "name")]


def _is_whole(text: str) -> bool:
    ends = "}" if text.lstrip().startswith("{") else "]"
    return text.rstrip().endswith(ends) and text.count("[") == text.count("]")


def _is_next_record(first: str, second: str) -> bool:
    """Whether the file has one object a line, and its first is cut short."""
    return _is_whole(second) and first.partition(":")[0] == second.partition(":")[0]


def _require_shallow(text: str) -> None:
    brackets = re.sub(r"[^\[\]{}]+", "", _STRING.sub("", text))
    if any(depth > MAX_NESTING for depth in accumulate(1 if b in "[{" else -1 for b in brackets)):
        raise PuzzleError(f"the JSON is nested more than {MAX_NESTING} deep")


def loaded(document: Line) -> Any:
    _require_shallow(document.text)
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
    if isinstance(data.get("clues"), list) and not data.keys() >= {"version", "kind"}:
        json_grids.refuse_rules(data, ("clues", "nRows", "nCols", "n"))
        if as_number(str(data.get("n"))) == len(data["clues"]):
            return json_grids.from_grid(data["clues"], options)
        return _pycsp3(data, options)
    if _is_fpuzzles(data):
        from kakuro_cp.formats.sudoku import fpuzzles

        return fpuzzles.from_data(data, options.title)
    if "version" not in data:
        return json_grids.from_object(data, options)
    if "ipuz.org" in str(data["version"]):
        raise PuzzleError("this is an ipuz file, which cannot be read")
    if data.get("kind") == Kakuro.kind and options.unique_combinations is not None:
        data["unique_combinations"] = bool(options.unique_combinations)
    return from_dict(data)


def _is_fpuzzles(data: dict[str, Any]) -> bool:
    match data:
        case {"size": _, "grid": [[dict(), *_], *_]}:
            return "kind" not in data
    return False


def _pycsp3(data: dict[str, Any], options: ReadOptions) -> Kakuro:
    def square(cell: Any) -> Square:
        if not isinstance(cell, dict):
            raise PuzzleError(f"a PyCSP3 cell is an object with x and y, not {quoted(cell)}")
        across, down = (whole_number(cell.get(axis), f"'{axis}'", -1, MAX_CLUE) for axis in "xy")
        return 0 if across == down == 0 else Block(max(down, 0), max(across, 0))

    puzzle = kakuro_from(
        [list(map(square, row)) for row in json_rows(data["clues"], "clues")], options
    )
    for name, found in (("nRows", puzzle.rows), ("nCols", puzzle.cols)):
        if data.get(name, found) != found:
            raise PuzzleError(f"'{name}' is {quoted(data[name])}, but the clues have {found}")
    return puzzle


def write(puzzle: Puzzle, solution: Any) -> str:
    data = puzzle.to_dict() | ({} if solution is None else {"solution": solution})
    text = json.dumps(data, separators=(",", ":"))
    if not is_built_in(puzzle):
        _require_shallow(text)
    return text + "\n"
