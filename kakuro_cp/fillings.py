"""Exact filtering of one run: keep the digits that some complete filling of the run uses.

A *family* is a set of digit sets, held in one 512-bit integer. The digit set with mask m is bit
m / 2, so adding the digit d to every set of a family is a single shift by 2 ** (d - 1). Shifting
a set that already holds d gives one of the wrong size, which the next intersection drops.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from kakuro_cp.masks import ALL_DIGITS, DIGITS, combinations, union

_OF_SIZE = [0] * 10
for _index in range(512):
    _OF_SIZE[_index.bit_count()] |= 1 << _index

_SHIFTS: list[tuple[int, ...]] = [(), ()]
_DIGITS_AND_BITS: list[tuple[tuple[int, int, int], ...]] = [(), ()]
for _digit in DIGITS:
    _entry = _digit, 1 << _digit, ALL_DIGITS ^ 1 << _digit
    _DIGITS_AND_BITS += [(*entries, _entry) for entries in _DIGITS_AND_BITS]
    _SHIFTS += [(*shifts, 1 << (_digit - 1)) for shifts in _SHIFTS]


DIGIT_OF = [mask.bit_length() - 1 if mask.bit_count() == 1 else 0 for mask in range(1024)]
"""The digit that a mask holds, if it holds exactly one; else 0."""


def family_of(digit_sets: Iterable[int]) -> int:
    return union(1 << (mask >> 1) for mask in digit_sets)


@lru_cache(maxsize=1024)
def clue_table(length: int, total: int) -> tuple[int, int]:
    """The family of a clue's combinations, and the mask of the digits that they use."""
    masks = combinations(length, total)
    return family_of(masks), union(masks) & ALL_DIGITS


def narrow(family: int, domains: Sequence[int]) -> list[int] | None:
    """The domains cut down to the fillings whose digit set is in `family`; None if none is."""
    size = len(domains)
    # wanted[k]: the sets that the first cells may hold so that the last k cells can finish.
    wanted = []
    for domain in reversed(domains):
        wanted.append(family)
        before = 0
        for shift in _SHIFTS[domain]:
            before |= family >> shift
        size -= 1
        family = before & _OF_SIZE[size]
        if not family:
            return None

    narrowed = []
    reached = 1
    for domain in domains:
        goal = wanted.pop()
        kept = after = 0
        for shift in _SHIFTS[domain]:
            if step := reached << shift & goal:
                kept |= shift
                after |= step
        narrowed.append(kept << 1)
        reached = after
    return narrowed


@lru_cache(maxsize=1 << 16)
def family_without(length: int, total: int, taken: tuple[int, ...]) -> int:
    """The family of a clue's combinations, less those that other runs have taken."""
    return family_of(mask for mask in combinations(length, total) if mask not in taken)


@cache
def usable_digits(length: int, total: int, available: int) -> int:
    """The digits of the combinations that can be made from the available ones."""
    return union(mask for mask in combinations(length, total) if not mask & ~available)


def _partner_table(total: int) -> list[int]:
    table = [0, 0]
    for digit in DIGITS:
        partner = total - digit
        bit = 1 << partner if partner in DIGITS and partner != digit else 0
        table += [mask | bit for mask in table]
    return table


_NO_PARTNERS = [0] * 1024
PARTNERS = [_partner_table(total) if 3 <= total <= 17 else _NO_PARTNERS for total in range(64)]
"""PARTNERS[total][mask] holds the digits that make `total` with another digit from the mask.

An index a little below zero lands, as it should, on totals that no pair makes.
"""


def narrow_three(total: int, first: int, second: int, third: int) -> tuple[int, int, int]:
    """`narrow` for three cells, several times faster. With no filling, all come back empty."""
    kept_first = kept_second = kept_third = 0
    for digit, bit, others in _DIGITS_AND_BITS[first]:
        partners = PARTNERS[total - digit]
        if fitting := partners[third & others] & second & others:
            kept_first |= bit
            kept_second |= fitting
            kept_third |= partners[fitting]
    return kept_first, kept_second, kept_third
