"""A random solution of a blank puzzle."""

from random import Random

from kakuro_cp.model import AllDifferent, Model, Values
from kakuro_cp.shared.masks import values_of
from kakuro_cp.solving.session import Session

_SHORT_SEARCHES = 50


def random_solution(blank: Session, rng: Random) -> Values | None:
    """None if there is no solution."""
    found = quick_solution(blank, rng, _SHORT_SEARCHES)
    return found or _renamed(blank.search(limit=1).solutions, blank.model, rng)


def quick_solution(blank: Session, rng: Random, searches: int) -> Values | None:
    """None if so many short searches find none. Each has its own random first guesses.

    With a budget the kernel alone searches, so the grid depends on no solver's version.
    """
    model = blank.model
    digits = _interchangeable_digits(model)
    for _ in range(searches if blank.kernel else 0):
        domains = list(model.domains)
        if digits and isinstance(house := model.constraints[0], AllDifferent):
            for variable, digit in zip(house.variables, rng.sample(digits, len(digits))):
                domains[variable] = 1 << digit
        blank.prefer([1 << rng.choice(values_of(mask or 1)) for mask in model.domains])
        found, exhausted, _ = blank.search(domains, limit=1, budget=2 * len(domains))
        if found or exhausted:
            return _renamed(found, model, rng)
    return None


def _renamed(found: list[Values], model: Model, rng: Random) -> Values | None:
    """Shuffle the digits: the kernel favours low ones wherever its first guess fails."""
    if not found or not (digits := _interchangeable_digits(model)):
        return found[0] if found else None
    renamed = dict(zip(digits, rng.sample(digits, len(digits))))
    return [renamed[digit] for digit in found[0]]


def _interchangeable_digits(model: Model) -> tuple[int, ...]:
    """All the digits, if renaming them turns any solution into another; otherwise none."""
    only_differences = {type(constraint) for constraint in model.constraints} == {AllDifferent}
    return values_of(model.domains[0]) if only_differences and len({*model.domains}) == 1 else ()
