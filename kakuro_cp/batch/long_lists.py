"""A long list of 9x9 Sudoku goes to `solve_array` in chunks."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any

import kakuro_cp as kc
from kakuro_cp.batch.entries import Entry
from kakuro_cp.errors import PuzzleError
from kakuro_cp.solving.method import Method

# Solving this many singly takes about as long as importing numpy.
_LONG = 200
_CHUNK = 2048


def suits_arrays(prove: bool, time_limit: float | None, **method: Any) -> bool:
    """Whether these options of `solve` leave the method open."""
    return prove and time_limit is None and Method(**method) == Method(seed=method["seed"])


def stretches(entries: Iterable[Entry]) -> Iterator[tuple[bool, Iterator[Entry]]]:
    """The entries in groups, and whether each is a long list, with few other puzzles in it."""
    # The Sudoku seen so far less the other puzzles, kept between 0 and _LONG.
    surplus, is_long = 0, False

    def in_long_list(entry: Entry) -> bool:
        nonlocal surplus, is_long
        if isinstance(entry.item, PuzzleError):
            return is_long
        if not entry.item.cells:
            surplus = max(surplus - 1, 0)
            is_long = is_long and surplus > 0
        elif surplus < _LONG:
            surplus += 1
        else:
            is_long = True
        return is_long

    return groupby(entries, in_long_list)


class Chunks:
    """Solves entries a chunk at a time, and passes them on in order.

    Sudoku with one solution go to `on_unique`, many at once, with the 81 digits of each. Any other
    entry goes to `on_other`, still to be solved.
    """

    def __init__(
        self,
        on_unique: Callable[[list[Entry], list[str]], object],
        on_other: Callable[[Entry], object],
        threads: int,
    ) -> None:
        self._on_unique, self._on_other, self._threads = on_unique, on_other, threads
        self._waiting: list[Entry] = []

    def solve(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._waiting.append(entry)
            if len(self._waiting) == _CHUNK:
                self.flush()
        self.flush()

    def flush(self) -> None:
        chunk, self._waiting = self._waiting, []
        solutions = _unique_solutions(chunk, self._threads)
        start = 0
        for end in [*(i for i, digits in enumerate(solutions) if not digits), len(chunk)]:
            if start < end:
                self._on_unique(chunk[start:end], solutions[start:end])
            if end < len(chunk):
                self._on_other(chunk[end])
            start = end + 1


def _unique_solutions(entries: list[Entry], threads: int) -> list[str]:
    """81 digits for each listed Sudoku that has one solution, and nothing for any other entry."""
    listed = ["" if isinstance(e.item, PuzzleError) else e.item.cells for e in entries]
    if not (grids := [cells.encode("latin-1") for cells in listed if cells]):
        return listed
    solved = kc.solve_array(grids, threads=threads)
    digits = (solved.solutions + ord("0")).tobytes().decode()
    found = (
        digits[start : start + 81] if count == 1 else ""
        for start, count in zip(range(0, len(digits), 81), solved.counts.tolist())
    )
    return [cells and next(found) for cells in listed]
