# cython: boundscheck=True, wraparound=True
"""The rules of Sudoku, restated on the bare grid.

The model rests on `sudoku.units`. This finds the houses again, so a fault there cannot pass both.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import product
from math import isqrt
from typing import Any

from kakuro_cp.language.phrases import Phrase
from kakuro_cp.puzzles.base import Grid, Violation, repetition, wrong_digit

Symbols = Callable[[int], str]

_DIGITS = {digit: digit for digit in range(1, 26)}


def cell_violations(grid: Grid, solution: Grid, symbol: Symbols) -> list[Violation]:
    size = len(grid)
    violations = []
    for row, givens in enumerate(grid):
        digits = solution[row]
        for col, given in enumerate(givens):
            digit = digits[col]
            if digit != given if given else not 1 <= digit <= size:
                if given:
                    wanted = Phrase("the given {digit}", digit=symbol(given))
                else:
                    first, last = symbol(1), symbol(size)
                    wanted = Phrase("a digit from {first} to {last}", first=first, last=last)
                violations.append(wrong_digit((row, col), symbol(digit) if digit else None, wanted))
    return violations


def repeats(grid: Grid, symbol: Symbols, regions: Any = None) -> list[Violation]:
    """Each digit that a row, column or box holds twice. A blank repeats nothing."""
    size = len(grid)
    entries = [entry for row in grid for entry in row]
    digits = [_DIGITS.get(entry, 0) for entry in entries]
    violations = []
    for name, places in _houses(size, regions):
        if _all_differ(digits, places):
            continue
        held = [entries[place] for place in places]
        for entry in sorted(set(held) - {0}):
            if held.count(entry) > 1:
                cells = [divmod(place, size) for place in places if entries[place] == entry]
                violations.append(repetition(name, symbol(entry), cells))
    return violations


def _all_differ(digits: list[int], places: list[int]) -> bool:
    is_used = [False] * 26
    for place in places:
        digit = digits[place]
        if is_used[digit]:
            return False
        is_used[digit] = True
    return True


@lru_cache(maxsize=64)
def _houses(size: int, regions: Any) -> list[tuple[str, list[int]]]:
    """The name of each row, column and box, and its cells' places in reading order."""
    height = max([rows for rows in range(1, isqrt(size) + 1) if size % rows == 0])
    width = size // height
    houses: list[list[int]] = [[] for _ in range(3 * size)]
    for row, col in product(range(size), range(size)):
        number = regions[row][col] if regions else row // height * height + col // width
        for family, index in enumerate((row, col, number)):
            if index is not None:
                houses[family * size + index].append(row * size + col)
    return list(zip(_house_names(size, "region" if regions else "box"), houses))


@cache
def _house_names(size: int, area: str) -> list[str]:
    numbered = product(("row", "column", area), range(1, size + 1))
    return [Phrase(family + " {number}", number=number) for family, number in numbered]
