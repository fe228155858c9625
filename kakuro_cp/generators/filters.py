"""What the techniques up to each level can deduce in one run, without their sentences.

These only steer the search. `grade` has the last word on a puzzle's level.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

from kakuro_cp.fillings import DIGIT_OF, PARTNERS, family_without, narrow
from kakuro_cp.masks import combinations, highest, lowest, union

Masks = tuple[int, ...]
Filter = Callable[[int, Masks, Masks], Masks]
"""From a clue, the cells' candidates, and the combinations that other runs have taken, to fewer
candidates. A run that cannot be filled gets an empty mask among them.
"""

_remembered = lru_cache(maxsize=1 << 16)


@_remembered
def easy(clue: int, masks: Masks, taken: Masks) -> Masks:
    """The digits of the remaining combinations, and a needed digit that has one place."""
    placed = once = twice = 0
    for mask in masks:
        if DIGIT_OF[mask]:
            placed |= mask
        twice |= once & mask
        once |= mask
    usable, needed = 0, once & ~twice
    for combination in combinations(len(masks), clue):
        if not placed & ~combination and combination not in taken:
            usable |= combination
            needed &= combination
    usable &= ~placed
    after = tuple([mask if DIGIT_OF[mask] else mask & needed or mask & usable for mask in masks])
    return after if after == masks else easy(clue, after, taken)


@_remembered
def medium(clue: int, masks: Masks, taken: Masks) -> Masks:
    """Also two cells left, sum bounds and naked pairs."""
    masks = easy(clue, masks, taken)
    unplaced = [mask for mask in masks if not DIGIT_OF[mask]]
    rest = clue - sum(map(DIGIT_OF.__getitem__, masks))
    narrowed = iter(_in_pair(rest, unplaced) if len(unplaced) == 2 else _in_bounds(rest, unplaced))
    after = tuple([mask if DIGIT_OF[mask] else next(narrowed) for mask in masks])
    return after if after == masks else medium(clue, after, taken)


def _in_pair(total: int, masks: Sequence[int]) -> list[int]:
    return [mask & PARTNERS[total][other] for mask, other in (masks, masks[::-1])]


def _in_bounds(total: int, masks: Sequence[int]) -> list[int]:
    spare, short = total - sum(map(lowest, masks)), sum(map(highest, masks)) - total
    paired = union(mask for mask in masks if mask.bit_count() == 2 and masks.count(mask) == 2)
    return [
        mask
        & ~(-2 << lowest(mask) + spare)
        & -1 << max(0, highest(mask) - short)
        & (~paired if mask & ~paired else mask)
        for mask in masks
    ]


@_remembered
def hard(clue: int, masks: Masks, taken: Masks) -> Masks:
    """Full run consistency. Only this one is safe on candidates that admit no solution."""
    return tuple(narrow(family_without(len(masks), clue, taken), masks) or (0,))


FILTERS: dict[str, Filter] = {"easy": easy, "medium": medium, "hard": hard, "expert": hard}
