"""`solve` on a long list of 9x9 Sudoku, which goes to `solve_array` in chunks."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any

import kakuro_cp as kc
from kakuro_cp.batch import attempt
from kakuro_cp.cli.inputs import Entry, Inputs
from kakuro_cp.cli.output import shows_progress
from kakuro_cp.cli.solutions import SolutionWriter
from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats.sudoku.alphabets import BLANKS
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.result import Result
from kakuro_cp.shared.progress import with_progress
from kakuro_cp.solving.portfolio import Method

# Solving this many singly takes about as long as importing numpy.
_LONG = 200
_CHUNK = 2048
_VALUES = bytes.maketrans(
    f"123456789{BLANKS}".encode("latin-1"), bytes(range(1, 10)) + bytes(len(BLANKS))
)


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


def solve_long_list(
    entries: Iterable[Entry],
    inputs: Inputs,
    task: Callable[[Puzzle], Result],
    writer: SolutionWriter,
    threads: int,
) -> None:
    """Only a Sudoku with one solution is written from the array. The rest are left to `task`."""
    chunk: list[Entry] = []

    def solve_chunk() -> None:
        solutions = _unique_solutions(chunk, threads)
        start = 0
        for end in [*(i for i, digits in enumerate(solutions) if not digits), len(chunk)]:
            if start < end:
                writer.write_unique(chunk[start:end], solutions[start:end])
            if end < len(chunk):
                solve_one(chunk[end])
            start = end + 1
        chunk.clear()

    def solve_one(entry: Entry) -> None:
        outcome = attempt(task, entry.content)
        if isinstance(outcome, PuzzleError):
            writer.keep_row(entry, writer.batch.fail(entry, outcome))
        else:
            writer.write(entry, outcome)

    with inputs.before_waiting(solve_chunk):
        for entry in with_progress(entries, shows_progress()):
            chunk.append(entry)
            if len(chunk) == _CHUNK:
                solve_chunk()
    solve_chunk()


def _unique_solutions(entries: list[Entry], threads: int) -> list[str]:
    """81 digits for each listed Sudoku that has one solution, and nothing for any other entry."""
    import numpy as np

    listed = ["" if isinstance(e.item, PuzzleError) else e.item.cells for e in entries]
    if not (givens := "".join(listed).encode("latin-1").translate(_VALUES)):
        return listed
    solved = kc.solve_array(np.frombuffer(givens, np.uint8).reshape(-1, 81), threads=threads)
    digits = (solved.solutions + ord("0")).tobytes().decode()
    found = (
        digits[start : start + 81] if count == 1 else ""
        for start, count in zip(range(0, len(digits), 81), solved.counts.tolist())
    )
    return [cells and next(found) for cells in listed]
