"""A long list of 9x9 Sudoku goes to `solve_array` in chunks."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby
from typing import Any

import kakuro_cp as kc
from kakuro_cp.batch.entries import Entry
from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats.passages import Passage
from kakuro_cp.formats.sudoku.line import Listed
from kakuro_cp.solving.method import Method

# Solving this many singly takes about as long as importing numpy.
LONG = 200
_CHUNK = 2048
_NO_SUDOKU = "1" * 81  # Keeps the place of any other entry, and is refuted at once.


def suits_arrays(
    prove: bool = True, time_limit: float | None = None, seed: int = 0, **method: Any
) -> bool:
    """Whether these options of `solve` leave the method open. Interpreted, lanes gain nothing."""
    return kc.ACCELERATED and prove and time_limit is None and Method(**method) == Method()


def by_long_list(entries: Iterable[Entry]) -> Iterator[tuple[bool, Iterator[Entry]]]:
    """The entries in groups, and whether each is a long list, with few other puzzles in it."""
    # The Sudoku seen so far less the other puzzles, kept between 0 and LONG.
    surplus, is_long = 0, False

    def in_long_list(entry: Entry) -> bool:
        nonlocal surplus, is_long
        if isinstance(entry.item, PuzzleError):
            return is_long
        if type(entry.item) is Passage:
            surplus, is_long = LONG, True
        elif not entry.item.cells:
            surplus = max(surplus - 1, 0)
            is_long = is_long and surplus > 0
        elif surplus < LONG:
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
        on_unique: Callable[[Iterable[Entry], list[str]], object],
        on_other: Callable[[Entry], object],
        threads: int,
    ) -> None:
        self._on_unique, self._on_other, self._threads = on_unique, on_other, threads
        self._waiting: list[Entry] = []

    def solve(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if type(entry.item) is Passage:
                self.flush()
                self._pass_on(entry.item.texts, partial(_entry_within, entry, entry.item))
                continue
            self._waiting.append(entry)
            if len(self._waiting) == _CHUNK:
                self.flush()
        self.flush()

    def flush(self) -> None:
        chunk, self._waiting = self._waiting, []
        if grids := [getattr(entry.item, "cells", "") or _NO_SUDOKU for entry in chunk]:
            self._pass_on(grids, chunk.__getitem__)

    def _pass_on(self, grids: list[str], entry_at: Callable[[int], Entry]) -> None:
        solutions, others = _solved(grids, self._threads)
        start = 0
        for end in [*others, len(grids)]:
            if start < end:
                self._on_unique(map(entry_at, range(start, end)), solutions[start:end])
            if end < len(grids):
                self._on_other(entry_at(end))
            start = end + 1


def _entry_within(entry: Entry, passage: Passage, offset: int) -> Entry:
    item = Listed(passage.line + offset, passage.texts[offset].rstrip())
    return Entry(entry.position + offset, entry.source, entry.number + offset, item)


def _solved(grids: list[str], threads: int) -> tuple[list[str], list[int]]:
    """81 digits for each, and the positions of those that do not have just one solution."""
    import numpy as np

    solutions, counts = kc.solve_array(grids, threads=threads)
    lines = np.full((len(grids), 82), ord("\n"), np.uint8)
    lines[:, :81] = solutions.reshape(-1, 81) + ord("0")
    return lines.tobytes().decode().splitlines(), np.flatnonzero(counts != 1).tolist()
