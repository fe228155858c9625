"""The kernel's constants and tables. Not compiled: Cython mishandles some module-level code."""

from array import array
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate, chain

from kakuro_cp.model import (
    AllDifferent,
    Clause,
    Connected,
    Constraint,
    Count,
    DistinctCombinations,
    DistinctSum,
    Linear,
    Regular,
    Table,
)
from kakuro_cp.shared.masks import LARGEST_ADDEND

# The types of constraint. The propagators of the first three need their variables to be distinct.
ALL_DIFFERENT, TABLE, SUM, CLAUSE, COUNT, LINEAR, REGULAR, CONNECTED, COMBINATION_RULE = range(9)

NATIVE: dict[type[Constraint], int] = {
    AllDifferent: ALL_DIFFERENT,
    Table: TABLE,
    DistinctSum: SUM,
    Clause: CLAUSE,
    Count: COUNT,
    Linear: LINEAR,
    Regular: REGULAR,
    Connected: CONNECTED,
    DistinctCombinations: COMBINATION_RULE,
}
"""What the kernel propagates. Any other constraint has to be lowered first."""

# How a propagator, a propagation or a search ends.
FAILED, FIXPOINT, NOT_AT_FIXPOINT, PAUSED, SOLVED, EXHAUSTED, OUT_OF_NODES = range(7)

# How much a sum deduces: what the techniques of a level would, or all that follows from it alone.
EASY, MEDIUM, FULL = range(3)

NO_CONSTRAINT = -1
LARGEST_VALUE = 30
ANY_VALUE = (2 << LARGEST_VALUE) - 1

LONGEST_SUM = LARGEST_ADDEND
TOTALS = 137
"""Sixteen different digits add up to 136 at most."""


def _sizes() -> bytes:
    sizes, plus_one = b"\0", bytes(range(1, 256)) + b"\0"
    for _ in range(16):
        sizes += sizes.translate(plus_one)
    return sizes


SIZES = _sizes()
"""The number of values in each 16-bit mask."""

HIGHEST = b"\0" + b"".join(bytes([value]) * (1 << value) for value in range(16))
"""The highest value in each 16-bit mask."""


# A kernel takes thirty arrays, so a Python function here would slow down a small solve.
zeros: Callable[[int], "array[int]"] = array("i", [0]).__mul__
long_zeros: Callable[[int], "array[int]"] = array("q", [0]).__mul__


@cache
def combination_table(top: int) -> tuple["array[int]", "array[int]"]:
    """The masks of all sets of the digits 1 to `top`, and where each clue's sets start among them.

    A clue's index is its length * TOTALS + its total.
    """
    clues = [0]
    for digit in range(1, top + 1):
        clues += [clue + TOTALS + digit for clue in clues]
    by_clue: list[list[int]] = [[] for _ in range((LONGEST_SUM + 1) * TOTALS)]
    for digits, clue in enumerate(clues):
        by_clue[clue].append(digits << 1)
    return array("i", chain(*by_clue)), array("i", accumulate(map(len, by_clue), initial=0))


class TableRows:
    """The rows of a model's tables, one after the other, with each value as a mask."""

    def __init__(self) -> None:
        self.masks: list[int] = []
        self._starts: dict[Sequence[Sequence[int]], int] = {}

    def start_of(self, rows: Sequence[Sequence[int]]) -> int:
        """Add the rows, unless another table has the same."""
        start = self._starts.setdefault(rows, len(self.masks))
        if start == len(self.masks):
            self.masks += [1 << v if 0 <= v <= LARGEST_VALUE else 0 for v in chain(*rows)]
        return start
