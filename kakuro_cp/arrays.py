"""Many classic Sudoku at once, from an array to arrays, with no Python object for each."""

import os
from collections.abc import Iterable, Mapping, Set
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.sudoku.alphabets import BLANKS
from kakuro_cp.kernel import instruction_sets
from kakuro_cp.kernel.lanes import COMPILED, UNDECIDED
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.puzzles.kinds import is_built_in
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.shared.arguments import whole_number
from kakuro_cp.shared.masks import ALL_DIGITS
from kakuro_cp.shared.words import cell_name
from kakuro_cp.solving.session import Session

Bytes = NDArray[np.uint8]

CHUNK = 4096
"""Grids that are read, solved and checked together: few enough to stay in the processor's cache."""

PATIENCE = 1000
"""Guesses after which a grid is solved by itself, so that it does not keep idle lanes running."""

LaneSolver = instruction_sets.lane_solver(instruction_sets.chosen())

_ROUNDS = 4096  # Some milliseconds, after which Ctrl-C is heeded.
_SHAPES = (81,), (9, 9)
_CELL_NAMES = [cell_name(divmod(cell, 9)) for cell in range(81)]
_DIGIT_OF = {**dict.fromkeys(BLANKS, 0), **{str(digit): digit for digit in range(10)}}
_DIGIT_OF_BYTE = bytes(_DIGIT_OF.get(chr(byte), 255) for byte in range(256))


class ArrayResult(NamedTuple):
    """What `solve_array` found, in the order of its grids.

    solutions:  (n, 9, 9); one solution of each grid, or zeros where there is none.
    counts:     (n,); 0, 1, or 2 for several.
    """

    solutions: Bytes
    counts: Bytes


def solve_array(grids: Any, *, threads: int = 1) -> ArrayResult:
    """Solve 9×9 Sudoku given as (n, 81) or (n, 9, 9) integers, or as 81-character strings.

    `threads` solves on that many cores, if the kernel is compiled.

    >>> import kakuro_cp as kc
    >>> result = kc.solve_array(["." * 81, "11" + "." * 79])
    >>> result.counts.tolist(), result.solutions.shape
    ([2, 0], (2, 9, 9))
    """
    threads = min(whole_number(threads, "threads", 1), (os.cpu_count() or 1) if COMPILED else 1)
    rows = _as_rows(grids)
    total = len(rows)
    solutions, counts = np.zeros((total, 81), np.uint8), np.zeros(total, np.uint8)
    # No smaller than needed, as lanes fall idle towards the end of each chunk.
    size = min(CHUNK, total // threads + 1)
    starts, stop = range(0, total, size), Event()

    def solve_chunk(start: int) -> None:
        chunk = slice(start, start + size)
        _solve(_read(rows[chunk], start), solutions[chunk], counts[chunk], stop)

    if threads == 1:
        for start in starts:
            solve_chunk(start)
    else:
        with ThreadPoolExecutor(threads) as pool:
            try:
                list(pool.map(solve_chunk, starts))
            finally:
                stop.set()
                pool.shutdown(cancel_futures=True)
    return ArrayResult(solutions.reshape(total, 9, 9), counts)


def _solve(givens: Bytes, solutions: Bytes, counts: Bytes, stop: Event) -> None:
    solver = LaneSolver(givens.ravel().data, solutions.ravel().data, counts.data, PATIENCE)
    while not solver.advance(_ROUNDS):
        if stop.is_set():
            return
    del solver  # The check reuses its memory, which is faster than asking the system for more.
    for index in np.flatnonzero(counts == UNDECIDED):
        found = Session(Sudoku(givens[index]).model()).search().solutions
        solutions[index], counts[index] = found[0] if found else 0, len(found)
    solved = slice(None) if counts.all() else counts > 0
    if not _are_solutions(solutions[solved], givens[solved]) or solutions[counts == 0].any():
        raise RuntimeError("the solver's answer breaks the rules; this is a bug in kakuro_cp")


def _are_solutions(solutions: Bytes, givens: Bytes) -> bool:
    """Whether all keep their givens, and have every digit in each row, column and box."""
    if ((givens != 0) & (givens != solutions)).any():
        return False
    # The grids run along the last axis, so that each operation covers all of them in one sweep.
    bits = np.left_shift(1, np.ascontiguousarray(solutions.T), dtype=np.uint16)
    bits = bits.reshape(3, 3, 3, 3, len(solutions))  # band, row in it, stack, column in it, grid
    in_rows, in_columns = _union(bits, axis=3), _union(bits, axis=1)
    houses = _union(in_rows, axis=2), _union(in_columns, axis=0), _union(in_rows, axis=1)
    return all((digits == ALL_DIGITS).all() for digits in houses)


def _union(bits: NDArray[np.uint16], axis: int) -> NDArray[np.uint16]:
    first, second, third = np.moveaxis(bits, axis, 0)
    union: NDArray[np.uint16] = first | second | third
    return union


def _as_rows(grids: Any) -> Any:
    """A list or an array with one grid to an item, not copied if it is one already."""
    if hasattr(grids, "__array__"):
        rows = np.asanyarray(grids)
        if rows.shape[1:] in _SHAPES or (rows.ndim == 1 and rows.dtype.kind in "OSUT"):
            return rows
        if rows.shape != (0,):
            raise PuzzleError(f"the grids must have shape (n, 81) or (n, 9, 9), not {rows.shape}")
    if isinstance(grids, str | bytes | Mapping | Set) or not isinstance(grids, Iterable):
        raise PuzzleError(f"the grids must be a list or an array of Sudoku, not {quoted(grids)}")
    return grids if isinstance(grids, list) else list(grids)


def _read(rows: Any, start: int) -> Bytes:
    """The givens as (n, 81) bytes. Whatever is not plainly right is read one grid at a time."""
    may_hold_puzzles = isinstance(rows, list) or (rows.dtype == object and rows.ndim == 1)
    has_puzzles = may_hold_puzzles and any(issubclass(t, Puzzle) for t in set(map(type, rows)))
    cells = None if has_puzzles and any(map(_has_own_rules, rows)) else _read_in_bulk(rows)
    if cells is not None and cells.min() >= 0 and cells.max() <= 9:
        givens = np.ascontiguousarray(cells, np.uint8)
        if cells.dtype.kind != "f" or np.array_equal(givens, cells):
            return givens.reshape(-1, 81)
    grids = []
    for index, row in enumerate(rows, start):
        try:
            grids.append(_read_grid(row))
        except PuzzleError as error:
            located = PuzzleError(f"in grids[{index}], {error.cause}")
            located.index = index + 1
            raise located from None
    return np.array(grids, np.uint8)


def _read_in_bulk(rows: Any) -> NDArray[Any] | None:
    if type(rows) not in (list, np.ndarray) and np.ma.is_masked(rows):
        return None
    try:
        if isinstance(rows[0], str | bytes):
            items = rows if isinstance(rows, list) else rows.tolist()
            lines = list(map(type(items[0]).strip, items))
            text = (
                b"".join(lines) if isinstance(rows[0], bytes) else "".join(lines).encode("latin-1")
            )
            digits = np.frombuffer(text.translate(_DIGIT_OF_BYTE), np.uint8)
            return digits if set(map(len, lines)) == {81} else None
        cells = np.asarray(rows)
        if cells.dtype == object:
            cells = np.asarray(cells.tolist())
    except (TypeError, ValueError):
        return None
    return cells if cells.shape[1:] in _SHAPES and cells.dtype.kind in "iuf" else None


def _has_own_rules(grid: Any) -> bool:
    is_variant = isinstance(grid, Sudoku) and (grid.is_variant or bool(grid.preamble.unread))
    return is_variant or (isinstance(grid, Puzzle) and not is_built_in(grid))


def _read_grid(grid: Any) -> list[int]:
    if _has_own_rules(grid):
        raise PuzzleError(f"this {type(grid).__name__} has rules of its own; use solve_many for it")
    if isinstance(grid, str | bytes):
        line = (grid.decode("latin-1") if isinstance(grid, bytes) else grid).strip()
        if len(line) != 81:
            raise PuzzleError(f"a Sudoku has 81 characters, not {len(line):,}")
        for name, character in zip(_CELL_NAMES, line):
            if character not in _DIGIT_OF:
                raise PuzzleError(f"{name} must be a digit or a blank, not {quoted(character)}")
        return [_DIGIT_OF[character] for character in line]
    try:
        # `tolist` gives None for a masked cell, where `asarray` would uncover it.
        cells = np.asarray(grid.tolist() if isinstance(grid, np.ndarray) else grid, object)
    except ValueError:
        cells = np.empty(0)
    if cells.shape not in _SHAPES:
        raise PuzzleError(f"a Sudoku is 81 cells or 9 rows of 9, not {quoted(grid)}")
    return [whole_number(cell, name, 0, 9) for name, cell in zip(_CELL_NAMES, cells.flat)]
