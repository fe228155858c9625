"""Implied sums: what a few whole houses add up to, less the cages in them (innies and outies)."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from kakuro_cp.meter import Meter
from kakuro_cp.model import AllDifferent, Constraint, DistinctSum, Linear, Model
from kakuro_cp.shared.masks import LARGEST_ADDEND, is_single, lowest, union, values_of

# A longer sum seldom deduces enough to pay for its propagation.
_MOST_CELLS = 8
_LONGEST_BAND = 25
_LABEL = "a sum that the houses and cages imply"


class Area(NamedTuple):
    """Cells with a known total."""

    cells: frozenset[int]
    total: int


def implied_sums(model: Model, meter: Meter) -> list[Constraint]:
    """Constraints that every solution meets, on a few open cells each."""
    cages = [
        Area(frozenset(cage.variables), cage.total)
        for cage in model.constraints
        if type(cage) is DistinctSum
    ]
    groups = [set(g.variables) for g in model.constraints if type(g) in (AllDifferent, DistinctSum)]
    found: dict[Constraint, None] = {}
    for region in meter.paced(_regions(_houses(model))):
        mostly = [cage for cage in cages if 2 * len(cage.cells & region.cells) > len(cage.cells)]
        wholly = [cage for cage in mostly if cage.cells <= region.cells]
        for taken in wholly, mostly:
            weights, total = _remainder(region, taken, model)
            if taken and 0 < len(weights) <= _MOST_CELLS:
                found[_as_constraint(weights, total, groups, model)] = None
    return list(found)


def _houses(model: Model) -> Iterator[Area]:
    """The all-differents that must use every one of their digits."""
    for house in model.constraints:
        if type(house) is AllDifferent:
            cells = frozenset(house.variables)
            digits = values_of(union(model.domains[cell] for cell in cells))
            if len(digits) == len(cells):
                yield Area(cells, sum(digits))


def _regions(houses: Iterator[Area]) -> Iterator[Area]:
    """Each band of consecutive houses that share no cell, as rows do, and each pair of them."""
    families: list[list[Area]] = [[]]
    for house in houses:
        family = families[-1]
        if len(family) == _LONGEST_BAND or any(house.cells & other.cells for other in family):
            families.append([])
        families[-1].append(house)
    for family in families:
        bands = (family[start:end] for start, end in combinations(range(len(family) + 1), 2))
        for parts in chain(bands, combinations(family, 2)):
            cells = frozenset().union(*(part.cells for part in parts))
            yield Area(cells, sum(part.total for part in parts))


def _remainder(region: Area, cages: Sequence[Area], model: Model) -> tuple[dict[int, int], int]:
    """The weight of each open cell, and their total, once the cages are taken from the region."""
    weights = dict.fromkeys(region.cells, 1)
    for cell in chain.from_iterable(cage.cells for cage in cages):
        weights[cell] = weights.get(cell, 0) - 1
    total, open_weights = region.total - sum(cage.total for cage in cages), {}
    for cell, weight in sorted([term for term in weights.items() if term[1]]):
        if is_single(model.domains[cell]):
            total -= weight * lowest(model.domains[cell])
        else:
            open_weights[cell] = weight
    return open_weights, total


def _as_constraint(
    weights: dict[int, int], total: int, groups: list[set[int]], model: Model
) -> Constraint:
    """A sum of different digits, which deduces more, if each two of the cells share a group."""
    sign = next(iter(weights.values()))
    digits = union(model.domains[cell] for cell in weights)
    if (
        set(weights.values()) in ({1}, {-1})
        and not digits & 1
        and not digits >> LARGEST_ADDEND + 1
        and all(any(a in g and b in g for g in groups) for a, b in combinations(weights, 2))
    ):
        return DistinctSum(list(weights), sign * total, _LABEL)
    return Linear([(weight, cell) for cell, weight in weights.items()], total, total, _LABEL)
