# cython: boundscheck=True, wraparound=True
# ruff: noqa: F821
"""The parts of a cross-sum's grid: blocks, and the runs of white cells between them."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from kakuro_cp.errors import PuzzleError
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.model import DistinctSum
from kakuro_cp.shared.masks import ALL_DIGITS
from kakuro_cp.shared.words import Cell, cell_name

# Fills a named tuple in half the time of its constructor, which counts when done for every run.
_record = tuple.__new__
_blank = object.__new__
_set: Callable[[object, str, object], None]
globals()["_set"] = object.__setattr__  # Compiled code calls the C function behind it.

_DOMAINS = (ALL_DIGITS, *[1 << digit for digit in range(1, 10)])


class Block(NamedTuple):
    """A cell that takes no digit, with the clue for the run on each side of it; 0 for none."""

    down: int = 0
    across: int = 0
    up: int = 0
    left: int = 0

    def __str__(self) -> str:
        forward = f"{self.down or ''}\\{self.across or ''}" if self.down or self.across else ""
        backward = (f"<{self.left}" if self.left else "") + (f"^{self.up}" if self.up else "")
        return forward + backward or "#"


BLOCK = Block()
_EDGE = (BLOCK,)

Square = int | Block
"""What stands in a cell: 0 for an empty white cell, a given digit, or a block."""


class Run(NamedTuple):
    """An unbroken line of white cells that starts at (row, col).

    `clue` is 0 when there is none. `rival` is a different clue at the run's other end, if any.
    """

    direction: str
    row: int
    col: int
    length: int
    clue: int
    rival: int = 0

    def cell(self, offset: int) -> Cell:
        if self.direction == "across":
            return self.row, self.col + offset
        return self.row + offset, self.col

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(map(self.cell, range(self.length)))

    def variables(self, cols: int) -> list[int]:
        return [row * cols + col for row, col in self.cells]

    def by_clue(self) -> "list[Run]":
        """The run once for each different clue that it has."""
        return [self._replace(clue=clue, rival=0) for clue in (self.clue, self.rival) if clue]

    def __str__(self) -> str:
        return _name_of(self)


@lru_cache(maxsize=1024)  # An encoding names a run in each of its auxiliary variables.
def _name_of(run: Run) -> Phrase:
    first, last = run.cell(0), run.cell(run.length - 1)
    cells = first if first == last else Phrase("{first}-{last}", first=first, last=last)
    noun = "{clue}" if run.clue else "run"
    return Phrase(f"the {noun} {run.direction} at {{cells}}", clue=run.clue, cells=cells)


def runs_along(lines: Iterable[tuple[Square, ...]], direction: str) -> list[Run]:
    """The runs along the grid's rows, or along its columns when given the transposed grid."""
    across = direction == "across"
    ahead, behind = (1, 3) if across else (0, 2)
    runs = []
    for index, line in enumerate(lines):
        start = near = 0
        for end, block in enumerate(line + _EDGE):
            if isinstance(block, int):
                continue
            far = block[behind]
            if end > start:
                clue, rival = near or far, 0
                if far and far != clue:
                    clue, rival = sorted((near, far))
                row, col = (index, start) if across else (start, index)
                runs.append(_record(Run, (direction, row, col, end - start, clue, rival)))
            elif near or far:
                place = start - 1 if near else end
                raise ClueWithoutRun(near or far, (index, place) if across else (place, index))
            start, near = end + 1, block[ahead]
    return runs


def square_domains(grid: Iterable[Any]) -> list[int]:
    """The values that each cell may take, row by row; a block is fixed at 0."""
    return [_DOMAINS[square] if isinstance(square, int) else 1 for row in grid for square in row]


@lru_cache(maxsize=16)
def _cell_numbers(cells: int) -> tuple[int, ...]:
    return tuple(range(cells))


def distinct_sums(runs: Iterable[Run], rows: int, cols: int) -> list[DistinctSum]:
    """One for each clue."""
    sums, numbers = [], _cell_numbers(rows * cols)
    for run in runs:
        direction, row, col, length, clue, rival = run[:]  # A plain tuple unpacks faster.
        first, step = row * cols + col, 1 if direction == "across" else cols
        variables = numbers[first : first + length * step : step]
        if rival:
            near, far = run.by_clue()
            sums.append(DistinctSum(variables, clue, near, direction, near))
            sums.append(DistinctSum(variables, rival, far, "", far))
        elif clue:
            # Its fields are plain already, and checking them would take as long as solving.
            sums.append(plain := _blank(DistinctSum))
            _set(plain, "variables", variables)
            _set(plain, "total", clue)
            _set(plain, "label", run)
            _set(plain, "direction", direction)
            _set(plain, "clue", run)
    return sums


class ClueWithoutRun(PuzzleError):
    """Carries the clue's cell, so that a reader can name its line."""

    def __init__(self, clue: int, cell: Cell) -> None:
        super().__init__(f"the clue {clue} at {cell_name(cell)} has no run of white cells")
        self.args = (clue, cell)
        self.cell = cell
