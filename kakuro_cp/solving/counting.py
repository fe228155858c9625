"""Refutations that are immediate by counting and exponential for clause learning."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from kakuro_cp.language.phrases import Phrase, as_noun
from kakuro_cp.model import AllDifferent, DistinctCombinations, DistinctSum, Model
from kakuro_cp.model.conditions import sum_bounds
from kakuro_cp.shared.masks import (
    ALL_DIGITS,
    fitting_combinations,
    highest,
    is_single,
    lowest,
    union,
    values_of,
)


def counting_argument(model: Model) -> str | None:
    """A sentence that shows the model unsolvable, if one of these arguments does."""
    return unbalanced_sums(model) or too_few_combinations(model) or unbalanced_cages(model)


def too_few_combinations(model: Model) -> str | None:
    """Sums that must differ cannot outnumber the combinations that they can choose from."""
    for rule in model.constraints:
        for sums in rule.alike() if isinstance(rule, DistinctCombinations) else ():
            total, length = sums[0].total, len(sums[0].variables)
            choices = {
                combination
                for s in sums
                for combination in fitting_combinations(
                    total, [model.domains[v] for v in s.variables]
                )
            }
            if len(choices) < len(sums):
                return Phrase(
                    "The {runs} runs of {total} in {length} {length:cell|cells} must all differ, "
                    "but have only {choices} {choices:combination|combinations}.",
                    runs=len(sums),
                    total=total,
                    length=length,
                    choices=len(choices),
                )
    return None


def unbalanced_sums(model: Model) -> str | None:
    """The sums of two directions over one region count the same cells, so their totals agree.

    A cell that is counted in one direction only may make up a difference, within its domain.
    """
    directed = list(_directed(model).values())
    directions = sorted({constraint.direction for constraint in directed})
    if len(directions) != 2:
        return None
    for region in regions(directed, model):
        low, high = excess(region, model, directions[0])
        if not low <= 0 <= high:
            return _imbalance(region, model, *directions)
    return None


def unbalanced_cages(model: Model) -> str | None:
    """Sums that tile the same cells as some houses do must add up to the digits of those houses."""
    domains = model.domains
    caged: set[int] = set()
    cages = housed = 0
    for cage in model.constraints:
        if (
            isinstance(cage, DistinctSum)
            and not cage.direction
            and caged.isdisjoint(cage.variables)
        ):
            caged.update(cage.variables)
            cages += cage.total
    if not caged:
        return None
    for house in model.constraints:
        if isinstance(house, AllDifferent) and caged.issuperset(house.variables):
            digits = values_of(union(domains[variable] for variable in house.variables))
            if len(digits) == len(house.variables) == len(set(house.variables)):
                caged.difference_update(house.variables)
                housed += sum(digits)
    if not housed or not all(is_single(domains[variable]) for variable in caged):
        return None
    housed += sum(lowest(domains[variable]) for variable in caged)
    if cages == housed:
        return None
    return Phrase(
        "The cages add up to {cages}, but the cells that they cover must add up to {housed}.",
        cages=cages,
        housed=housed,
    )


def balancing_shifts(model: Model) -> dict[int, range]:
    """For each sum with a direction, by index, the changes of total that let its region balance.

    In a region where both directions cover every cell, there is exactly one.
    """
    directed = list(_directed(model).values())
    indices = {(run.direction, run.variables): index for index, run in _directed(model).items()}
    shifts = {}
    for region in regions(directed, model):
        low, high = excess(region, model, first := region[0].direction)
        for run in region:
            is_first = run.direction == first
            shifts[indices[run.direction, run.variables]] = (
                range(-high, 1 - low) if is_first else range(low, high + 1)
            )
    return shifts


def implied_total(model: Model, index: int) -> int | None:
    """The total with which a sum holds whenever the other constraints do, if the balance says."""
    run, constraints = model.constraints[index], model.constraints
    if not isinstance(run, DistinctSum) or any(
        isinstance(c, DistinctCombinations) for c in constraints
    ):
        return None
    are_digits = all(not model.domains[v] & ~ALL_DIGITS for v in run.variables)
    are_distinct = len(run.variables) == 1 or any(
        isinstance(c, AllDifferent) and c.variables == run.variables for c in constraints
    )
    shifts = balancing_shifts(model).get(index, ())
    return run.total + shifts[0] if are_digits and are_distinct and len(shifts) == 1 else None


def _directed(model: Model) -> dict[int, DistinctSum]:
    sums = enumerate(model.constraints)
    return {index: c for index, c in sums if type(c) is DistinctSum and c.direction}


def _imbalance(region: list[DistinctSum], model: Model, first: str, second: str) -> str:
    sides = [[s for s in region if s.direction == direction] for direction in (first, second)]
    totals = [sum(s.total for s in side) for side in sides]
    cells = [Counter(v for s in side for v in s.variables) for side in sides]
    where = {"run": as_noun(region[0].label), "first": Phrase(first), "second": Phrase(second)}
    if cells[0] == cells[1]:
        return Phrase(
            "In the region of {run}, the {first} clues add up to {ours} "
            "but the {second} clues to {theirs}.",
            ours=totals[0],
            theirs=totals[1],
            **where,
        )
    left: list[object] = []
    for total, own, other in zip(totals, cells, cells[::-1]):
        low, high = sum_bounds([(times, v) for v, times in (own - other).items()], model.domains)
        span = Phrase("{least} to {most}", least=total - high, most=total - low)
        left.append(total - low if low == high else span)
    return Phrase(
        "In the region of {run}, the {first} clues leave {ours} for the cells that both "
        "directions cover, but the {second} clues leave {theirs}.",
        ours=left[0],
        theirs=left[1],
        **where,
    )


def excess(region: list[DistinctSum], model: Model, direction: str) -> tuple[int, int]:
    """Bounds on how far the totals of one direction exceed what the other direction allows."""
    low = high = sum(s.total if s.direction == direction else -s.total for s in region)
    surplus: dict[int, int] = defaultdict(int)
    for constraint in region:
        sign = 1 if constraint.direction == direction else -1
        for variable in constraint.variables:
            surplus[variable] += sign
    for variable, sign in surplus.items():
        if sign:
            ends = sign * lowest(model.domains[variable]), sign * highest(model.domains[variable])
            low, high = low - max(ends), high - min(ends)
    return low, high


def regions(sums: list[DistinctSum], model: Model) -> Iterator[list[DistinctSum]]:
    """The groups of sums that are connected through undecided variables."""
    sums_of = defaultdict(list)
    for index, constraint in enumerate(sums):
        for variable in constraint.variables:
            if not is_single(model.domains[variable]):
                sums_of[variable].append(index)
    seen = set()
    for start in range(len(sums)):
        if start in seen:
            continue
        seen.add(start)
        region = [start]
        for index in region:
            for variable in sums[index].variables:
                for other in sums_of.pop(variable, ()):
                    if other not in seen:
                        seen.add(other)
                        region.append(other)
        yield [sums[index] for index in region]
