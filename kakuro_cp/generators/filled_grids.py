"""A random solution of a blank puzzle."""

from random import Random

from kakuro_cp.engine.session import Session
from kakuro_cp.model import AllDifferent, Model, Values
from kakuro_cp.shared.masks import values_of

_SHORT_SEARCHES = 50


def random_solution(blank: Session, rng: Random) -> Values | None:
    """Random first guesses keep the search from its habits. None if there is no solution.

    With a budget the kernel alone searches, so the grid depends on no solver's version.
    """
    model = blank.model
    digits = _interchangeable_digits(model)
    for _ in range(_SHORT_SEARCHES if blank.kernel else 0):
        assert blank.kernel
        domains = list(model.domains)
        if digits and isinstance(house := model.constraints[0], AllDifferent):
            for variable, digit in zip(house.variables, rng.sample(digits, len(digits))):
                domains[variable] = 1 << digit
        blank.kernel.prefer([1 << rng.choice(values_of(mask or 1)) for mask in model.domains])
        found, exhausted = blank.search(domains, limit=1, budget=2 * len(domains))
        if found or exhausted:
            break
    else:
        found = blank.search(limit=1).solutions
    if not found or not digits:
        return found[0] if found else None
    # Where its first guess fails the kernel tries the lowest digit, which must not show.
    renamed = dict(zip(digits, rng.sample(digits, len(digits))))
    return [renamed[digit] for digit in found[0]]


def _interchangeable_digits(model: Model) -> tuple[int, ...]:
    """All the digits, if renaming them turns any solution into another; otherwise none."""
    only_differences = {type(constraint) for constraint in model.constraints} == {AllDifferent}
    return values_of(model.domains[0]) if only_differences and len({*model.domains}) == 1 else ()
