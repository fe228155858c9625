"""The kernel's constants and tables. Not compiled: Cython mishandles some module-level code."""

from array import array
from functools import cache
from itertools import accumulate, chain

# What a constraint is.
ALL_DIFFERENT, SUM, CLAUSE, LINEAR, COMBINATION_RULE = range(5)

# How a filter, a propagation or a search ends. A ROUGH filter may remove more if it runs again.
FAILED, SETTLED, ROUGH, PAUSED, SOLVED, EXHAUSTED, OUT_OF_NODES = range(7)

# How much a sum deduces: what the techniques of a level would, or all that follows from it alone.
EASY, MEDIUM, FULL = range(3)

NO_CONSTRAINT = -1
ANY_VALUE = 2**31 - 1
"""The widest domain, the values 0 to 30."""

LONGEST_SUM = 16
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


def zeros(length: int, typecode: str = "i") -> "array[int]":
    return array(typecode, (0,)) * length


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
