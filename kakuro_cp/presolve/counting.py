"""Two refutations that are immediate by counting and exponential for clause learning."""

from collections import defaultdict
from collections.abc import Iterator

from kakuro_cp.masks import fitting_combinations, highest, is_single, lowest
from kakuro_cp.model import DistinctCombinations, DistinctSum, Model
from kakuro_cp.words import counted, sentence


def too_few_combinations(model: Model) -> str | None:
    """Sums that must differ cannot outnumber the combinations that they can choose from."""
    for rule in model.constraints:
        if isinstance(rule, DistinctCombinations):
            choices = {
                combination
                for s in rule.sums
                for combination in fitting_combinations(
                    s.total, [model.domains[v] for v in s.variables]
                )
            }
            if len(choices) < len(rule.sums):
                available = counted(len(choices), "combination")
                return sentence(f"{rule.label} must all differ, but have only {available}")
    return None


def unbalanced_sums(model: Model) -> str | None:
    """The sums of two directions over one region count the same cells, so their totals agree.

    A cell that is counted in one direction only may make up a difference, within its domain.
    """
    directed = [c for c in model.constraints if isinstance(c, DistinctSum) and c.direction]
    directions = sorted({constraint.direction for constraint in directed})
    if len(directions) != 2:
        return None
    for region in regions(directed, model):
        totals = dict.fromkeys(directions, 0)
        surplus: dict[int, int] = defaultdict(int)
        for constraint in region:
            sign = 1 if constraint.direction == directions[0] else -1
            totals[constraint.direction] += constraint.total
            for variable in constraint.variables:
                surplus[variable] += sign
        low = high = 0
        for variable, sign in surplus.items():
            ends = sign * lowest(model.domains[variable]), sign * highest(model.domains[variable])
            low, high = low + min(ends), high + max(ends)
        first, second = totals.values()
        if not low <= first - second <= high:
            rest = ", and no other cell can make up the difference" if any(surplus.values()) else ""
            return (
                f"In the region of {region[0].label}, the {directions[0]} clues add up to {first} "
                f"but the {directions[1]} clues to {second}{rest}."
            )
    return None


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
