"""Read somebody's answer to a puzzle: a filled grid, rows of numbers, or a JSON result."""

import json
import re
from contextlib import suppress
from typing import Any

from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats import parse
from kakuro_cp.formats.reading import as_number, has_word, tokens
from kakuro_cp.puzzles.base import Grid, Puzzle, as_solution
from kakuro_cp.puzzles.flea import Flea
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.sudoku import Sudoku

_STATUS_LINE = re.compile(r"^(?:(?:unique|multiple|optimal|solved): .*|or\n(?s:.*))$", re.MULTILINE)


def givens_of(puzzle: Kakuro | Sudoku) -> Grid:
    return tuple(tuple(s if isinstance(s, int) else 0 for s in row) for row in puzzle.grid)


def parse_answer(text: str, puzzle: Puzzle) -> tuple[Any, ...]:
    """The entries in `text`, with 0 where a grid has none. They are not checked."""
    with suppress(ValueError, RecursionError):
        data = json.loads(text)
        if isinstance(data, list) or (isinstance(data, dict) and data.get("solution")):
            return as_solution(data if isinstance(data, list) else data["solution"])
    text = _STATUS_LINE.sub("", text)
    if isinstance(puzzle, Sudoku):
        filled = parse(text, kind="sudoku")
        assert isinstance(filled, Sudoku)
        return filled.grid
    if isinstance(puzzle, Kakuro):
        with suppress(PuzzleError):
            filled = parse(text, kind="kakuro")
            if isinstance(filled, Kakuro) and len(filled.cells) == len(puzzle.cells):
                # The answer may have gained a border, so cells are matched in reading order.
                entries = dict(zip(puzzle.cells, filled.cells.values()))
                return givens_of(puzzle.with_givens(entries))
    lines = [line for line in text.splitlines() if tokens(line) and not has_word(line)]
    if isinstance(puzzle, Kakuro):
        rows = [tuple(as_number(token) or 0 for token in tokens(line)) for line in lines]
    else:
        rows = [_numbers(line.rpartition("|")[2].lstrip("# ")) for line in lines if "+" not in line]
    if not rows:
        raise PuzzleError("found no answer: expected a filled grid, rows of numbers, or JSON")
    if isinstance(puzzle, Flea):
        return tuple(mark for row in rows for mark in row)
    height = getattr(puzzle, "rows", len(rows))
    return tuple(rows[-height:] if len(rows) - height in (1, 3) else rows)


def _numbers(text: str) -> tuple[int, ...]:
    found = [as_number(token) for token in tokens(text)]
    if None in found:
        raise PuzzleError(f"the answer's line {text[:40]!r} is not all whole numbers")
    return tuple(number or 0 for number in found)
