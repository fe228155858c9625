"""Sets of small integers as bit masks (bit v stands for the value v), and digit combinations."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache

ALL_DIGITS = 0b11_1111_1110
LARGEST_ADDEND = 16
ADDENDS = (2 << LARGEST_ADDEND) - 2
"""The digits that a sum may hold."""


def mask_of(values: Iterable[int]) -> int:
    mask = 0
    for value in values:
        mask |= 1 << value
    return mask


@lru_cache(maxsize=4096)
def values_of(mask: int) -> tuple[int, ...]:
    return tuple(value for value in range(mask.bit_length()) if mask >> value & 1)


def is_single(mask: int) -> bool:
    return mask.bit_count() == 1


def highest(mask: int) -> int:
    return mask.bit_length() - 1


def lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def union(masks: Iterable[int]) -> int:
    result = 0
    for mask in masks:
        result |= mask
    return result


def common(masks: Iterable[int]) -> int:
    """The digits that are in all of the masks."""
    result = ADDENDS
    for mask in masks:
        result &= mask
    return result


def combinations(length: int, total: int, top: int = 9) -> tuple[int, ...]:
    """Every set of `length` different digits from 1 to `top` that add up to `total`.

    >>> [values_of(mask) for mask in combinations(3, 8)]
    [(1, 2, 5), (1, 3, 4)]
    """
    return _combination_table(min(top, LARGEST_ADDEND)).get((length, total), ())


@cache
def made_from(length: int, total: int, available: int) -> tuple[int, ...]:
    """The combinations that use only the available digits."""
    top = max(9, highest(available & ADDENDS))
    return tuple(mask for mask in combinations(length, total, top) if not mask & ~available)


def fitting_combinations(total: int, domains: Iterable[int]) -> list[int]:
    """The combinations that offer each domain a digit and use no digit outside the domains."""
    domains = tuple(domains)
    outside = ~union(domains)
    top = LARGEST_ADDEND if ~outside & ADDENDS & ~ALL_DIGITS else 9
    return [
        combination
        for combination in combinations(len(domains), total, top)
        if not combination & outside and all(combination & domain for domain in domains)
    ]


@cache
def _combination_table(top: int) -> dict[tuple[int, int], tuple[int, ...]]:
    """By length and total, each in lexicographic order."""
    sets = [(0, 0)]
    for digit in range(top, 0, -1):
        sets[:0] = [(mask | 1 << digit, total + digit) for mask, total in sets]
    table = defaultdict(list)
    for mask, total in sets:
        table[mask.bit_count(), total].append(mask)
    return {clue: tuple(masks) for clue, masks in table.items()}
