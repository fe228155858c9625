"""Exact filtering of one run: keep the digits that some complete filling of the run uses.

A *family* is a set of digit sets, held in one 512-bit integer. The digit set with mask m is bit
m / 2, so adding the digit d to every set of a family is a single shift by 2 ** (d - 1). Shifting
a set that already holds d gives one of the wrong size, which the next intersection drops.
"""

from collections.abc import Iterable
from functools import lru_cache

from kakuro_cp.masks import ALL_DIGITS, combinations, union

_OF_SIZE = [0] * 10
for _index in range(512):
    _OF_SIZE[_index.bit_count()] |= 1 << _index

_SHIFTS: list[tuple[int, ...]] = [(), ()]
for _digit in range(1, 10):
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


def narrow(family: int, domains: tuple[int, ...]) -> tuple[int, ...] | None:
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
    return tuple(narrowed)


@lru_cache(maxsize=1 << 15)
def narrowing(total: int, *domains: int) -> dict[int, int] | None:
    """What each domain of a sum narrows to, for those that do; None if the sum is impossible.

    Equal domains narrow alike, so callers sort them and meet the same few cases over and over.
    """
    family = clue_table(len(domains), total)[0]
    narrowed = narrow(family, domains) if family else None
    if narrowed is None:
        return None
    return {before: after for before, after in zip(domains, narrowed) if before != after}
