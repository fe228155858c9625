"""Verdict, enumeration and optimisation, each written once over the backend protocol."""

from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from kakuro_cp.backends.base import Backend, Optimum, OutOfBudget
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.model import Model, Values


class Status(StrEnum):
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    OPTIMAL = "optimal"
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    UNKNOWN = "unknown"


def timed_out(status: Status, prove: bool) -> bool:
    """Without `prove`, a first solution is all that was asked for."""
    return status is Status.UNKNOWN or (prove and status is Status.SOLVED)


class Verdict(NamedTuple):
    """What is known about a model, in its own values."""

    status: Status
    values: Values | None = None
    alternative: Values | None = None
    bound: int | None = None
    reason: str | None = None


Rungs = Iterable[Callable[[], Backend]]
"""Backends to open in turn, each taking over when the one before runs out of budget."""


def enumerate_values(rungs: Rungs) -> Iterator[Values]:
    """Every solution once, where solutions differ on the answer variables."""
    found: list[Values] = []
    for open_backend in rungs:
        try:
            with open_backend() as backend:
                for values in found:
                    backend.exclude(values)
                while (solution := backend.find()) is not None:
                    yield solution
                    found.append(solution)
                    backend.exclude(solution)
                return
        except OutOfBudget:
            continue
    raise OutOfBudget


def decide(rungs: Rungs, prove: bool) -> Verdict:
    """Find a solution and, to prove it unique, fail to find a second."""
    first = None
    for open_backend in rungs:
        try:
            with open_backend() as backend:
                if first is None and (first := backend.find()) is None:
                    return Verdict(Status.UNSOLVABLE)
                if not prove:
                    break
                backend.exclude(first)
                second = backend.find()
                return Verdict(Status.UNIQUE if second is None else Status.MULTIPLE, first, second)
        except OutOfBudget:
            continue
        except TimeLimitError:
            break
    return Verdict(Status.UNKNOWN if first is None else Status.SOLVED, first)


def optimise(model: Model, rungs: Rungs) -> Verdict:
    """The optimum or, when time runs out, the best values and the best bound so far."""
    attempts = []
    for open_backend in rungs:
        try:
            with open_backend() as backend:
                attempts.append(attempt := backend.minimise())
        except OutOfBudget:
            continue
        except TimeLimitError:
            break
        if attempt.finished:
            if attempt.values is None:
                return Verdict(Status.UNSOLVABLE)
            return Verdict(Status.OPTIMAL, attempt.values, bound=model.cost(attempt.values))
    return best_so_far(model, *attempts)


def best_so_far(model: Model, *attempts: Optimum) -> Verdict:
    """The verdict on an optimisation that was cut short."""
    bound = max([model.least_cost(), *(a.bound for a in attempts if a.bound is not None)])
    known = [values for values in (model.start, *(a.values for a in attempts)) if values]
    if not known:
        return Verdict(Status.UNKNOWN, bound=bound)
    best = min(known, key=model.cost)
    status = Status.OPTIMAL if model.cost(best) == bound else Status.SOLVED
    return Verdict(status, best, bound=bound)
