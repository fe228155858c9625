"""The ways to fill one run: its combinations, and the digits that a complete filling uses.

A *family* is a set of digit sets, held in one long integer. The digit set with mask m is bit
m / 2, so adding the digit d to every set of a family is a single shift by 2 ** (d - 1). Shifting
a set that already holds d gives one of the wrong size, which the next intersection drops.
"""

from collections.abc import Sequence
from functools import cache

from kakuro_cp.shared.masks import (
    ADDENDS,
    highest,
    made_from,
    mask_of,
    union,
    values_of,
)


@cache
def _families_by_size(top: int) -> list[int]:
    """For each size, the family of all the sets of so many digits from 1 to `top`."""
    families = [1]
    for digit in range(top):
        families = [a | b << (1 << digit) for a, b in zip([*families, 0], [0, *families])]
    return families


@cache
def _shifts(digits: int) -> tuple[int, ...]:
    return tuple(1 << (digit - 1) for digit in values_of(digits))


def narrow(digit_sets: Sequence[int], domains: Sequence[int]) -> list[int] | None:
    """The domains cut down to the fillings that use one of the digit sets; None if none does."""
    family = union(1 << (mask >> 1) for mask in digit_sets)
    size, of_size = len(domains), _families_by_size(max(9, highest(union(domains))))
    # wanted[k]: the sets that the first cells may hold so that the last k cells can finish.
    wanted = []
    for domain in reversed(domains):
        wanted.append(family)
        before = 0
        for shift in _shifts(domain):
            before |= family >> shift
        size -= 1
        family = before & of_size[size]
        if not family:
            return None

    narrowed = []
    reached = 1
    for domain in domains:
        goal = wanted.pop()
        kept = after = 0
        for shift in _shifts(domain):
            if step := reached << shift & goal:
                kept |= shift
                after |= step
        narrowed.append(kept << 1)
        reached = after
    return narrowed


@cache
def usable_digits(length: int, total: int, available: int) -> int:
    return union(made_from(length, total, available))


@cache
def partners(total: int, mask: int) -> int:
    """The digits that make `total` with another digit from the mask."""
    others = (total - digit for digit in values_of(mask) if 2 * digit != total)
    return mask_of(other for other in others if other > 0 and ADDENDS >> other & 1)
