"""Read somebody's answer to a puzzle: a filled grid, rows of numbers, or a JSON result."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from string import ascii_uppercase
from typing import Any

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats import parse
from kakuro_cp.formats.reading import as_number, has_word, tokens
from kakuro_cp.formats.sudoku import alphabets
from kakuro_cp.formats.sudoku.pencil_marks import read_marks
from kakuro_cp.puzzles.base import Grid, Puzzle, as_solution
from kakuro_cp.puzzles.flea import Flea
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.kinds import is_built_in, is_pencil_kind
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.puzzles.sudoku.grid import BOX_SHAPES

_STATUS_LINE = re.compile(r"^(?:(?:unique|multiple|optimal|solved): .*|or\n(?s:.*))$", re.MULTILINE)
_NO_ENTRY = re.compile(r"[-._#xX*]*|[0-9]*[\\/<^][0-9<^]*")


def givens_of(puzzle: GridPuzzle) -> Grid:
    return tuple(tuple(s if isinstance(s, int) else 0 for s in row) for row in puzzle.grid)


def parse_answer(text: str, puzzle: Puzzle) -> tuple[Any, ...]:
    """The entries in `text`, with 0 where a grid has none. They are not checked."""
    if _has_undecided(rows := _rows(text, puzzle)):
        raise PuzzleError("the answer is not finished: it leaves a place undecided")
    return rows


def _has_undecided(rows: Sequence[Any]) -> bool:
    return any(isinstance(row, list | tuple) and None in row for row in rows)


def _rows(text: str, puzzle: Puzzle, is_state: bool = False) -> tuple[Any, ...]:
    with suppress(ValueError, RecursionError):
        data = json.loads(text)
        if isinstance(data, list) and _has_undecided(data):
            return tuple(data)
        if isinstance(data, list) or (isinstance(data, dict) and data.get("solution")):
            return as_solution(data if isinstance(data, list) else data["solution"])
    text = _STATUS_LINE.sub("", text)
    if isinstance(puzzle, GridPuzzle) and not is_built_in(puzzle) and text.lstrip()[:1] == "{":
        return _stored_copy(text, puzzle)
    if is_pencil_kind(puzzle):
        from kakuro_cp.formats.pencil import files

        return files.parse_answer(text, puzzle, is_state)
    if isinstance(puzzle, Sudoku):
        return _sudoku_answer(text, puzzle)
    if isinstance(puzzle, Kakuro) and (entries := _filled_copy(text, puzzle)):
        return entries
    if isinstance(puzzle, GridPuzzle) and not isinstance(puzzle, Kakuro):
        from kakuro_cp.formats.grid_answers import read_entries

        return read_entries(text, puzzle)
    lines = [line for line in text.splitlines() if tokens(line) and not has_word(line)]
    if isinstance(puzzle, Kakuro):
        rows = [tuple(map(_entry, tokens(line))) for line in lines]
    else:
        rows = [_numbers(line.rpartition("|")[2].lstrip("# ")) for line in lines if "+" not in line]
    if not rows:
        raise PuzzleError("found no answer: expected a filled grid, rows of numbers, or JSON")
    if isinstance(puzzle, Flea):
        return tuple(mark for row in rows for mark in row)
    height = getattr(puzzle, "rows", len(rows))
    return tuple(rows[-height:] if len(rows) - height in (1, 3) else rows)


def parse_state(text: str, puzzle: Puzzle) -> Sequence[Any]:
    """As `parse_answer`, but a cell may hold a set of pencil marks, and a place None."""
    return read_marks(text, puzzle) or _rows(text, puzzle, is_state=True)


def _sudoku_answer(text: str, puzzle: Sudoku) -> Grid:
    """A grid that is partly filled may not show its alphabet, so the puzzle's is tried first."""
    filled = None
    if puzzle.is_variant:
        try:
            return _variant_entries(text, puzzle)
        except PuzzleError:
            if puzzle.rows not in BOX_SHAPES and not re.search(r"jigsaw|load=|\{", text):
                raise
    if alphabets.is_standard(puzzle.alphabet):
        with suppress(PuzzleError):
            filled = parse(f"sudoku {alphabets.name_of(puzzle.alphabet)}\n{text}")
    filled = filled or parse(text, kind="sudoku")
    assert isinstance(filled, Sudoku)
    return filled.published or filled.grid


def _variant_entries(text: str, puzzle: Sudoku) -> Grid:
    """Bare rows of any size. Above 9, a format with one character a cell writes letters."""
    from kakuro_cp.formats.grid_answers import read_entries

    text = re.sub(rf"\A\s*{puzzle.rows} {puzzle.rows}\n", "", text)
    try:
        return read_entries(text, puzzle)
    except PuzzleError:
        with suppress(PuzzleError):
            return read_entries(text, puzzle.changed(alphabet=ascii_uppercase[: puzzle.rows]))
        raise


def _stored_copy(text: str, puzzle: GridPuzzle) -> Grid:
    """The digits of the puzzle's own JSON, filled in."""
    filled = parse(text, format="json")
    if not isinstance(filled, GridPuzzle) or filled.cells.keys() != puzzle.cells.keys():
        raise PuzzleError("this is a grid of another puzzle: its cells differ")
    if filled.clues() and set(filled.clues()) != set(puzzle.clues()):
        raise PuzzleError("this is a grid of another puzzle: its clues differ")
    return givens_of(filled)


def _filled_copy(text: str, puzzle: Kakuro) -> Grid | None:
    """The digits of a text that is the puzzle itself, filled in. It may have gained a border."""
    try:
        filled = parse(text, kind="kakuro")
    except PuzzleError:
        return None
    assert isinstance(filled, Kakuro)
    shifts = {(a - r, b - c) for (a, b), (r, c) in zip(filled.cells, puzzle.cells)}
    same_cells = len(shifts) == 1 and len(filled.cells) == len(puzzle.cells)
    if same_cells and all(a.clue in (0, b.clue) for a, b in zip(filled.runs, puzzle.runs)):
        return givens_of(puzzle.with_givens(dict(zip(puzzle.cells, filled.cells.values()))))
    if any(run.clue for run in filled.runs):
        raise PuzzleError("this is a grid of another puzzle: its white cells or its clues differ")
    return None


def _entry(token: str) -> int:
    """A digit, or 0 for a blank, a block or a clue."""
    if as_number(token) is None and not _NO_ENTRY.fullmatch(token):
        raise PuzzleError(f"{quoted(token)} is not a digit, a blank, a block or a clue")
    return as_number(token) or 0


def _numbers(text: str) -> tuple[int, ...]:
    found = [as_number(token) for token in tokens(text)]
    if None in found:
        raise PuzzleError(f"the answer's line {text[:40]!r} is not all whole numbers")
    return tuple(number or 0 for number in found)
