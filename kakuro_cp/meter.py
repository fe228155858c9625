"""The deadline of one call, and the record of the work done before it."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from numbers import Real
from time import perf_counter
from typing import TypeVar

from kakuro_cp.errors import PuzzleError, TimeLimitError, quoted

T = TypeVar("T")


@dataclass(frozen=True)
class Stats:
    """What decided a puzzle, the size of what the last solver was given, and the time taken.

    `clauses` counts constraints when the solver is CP-SAT. `seconds` maps each phase that ran
    (model, presolve, encode, load, solve, check) to its wall-clock time.
    """

    decided_by: str = ""
    variables: int = 0
    clauses: int = 0
    conflicts: int = 0
    decisions: int = 0
    seconds: dict[str, float] = field(default_factory=dict)


def check_time_limit(time_limit: float | None) -> None:
    if time_limit is not None and not (isinstance(time_limit, Real) and time_limit >= 0):
        raise PuzzleError(f"the time limit must be 0 seconds or more, not {quoted(time_limit)}")


class Meter:
    """Passed down through a call, so that every phase obeys one time limit."""

    def __init__(self, time_limit: float | None = None) -> None:
        check_time_limit(time_limit)
        self._phase, self._since = "", perf_counter()
        self._deadline = math.inf if time_limit is None else self._since + time_limit
        self._seconds: dict[str, float] = {}
        self.decided_by = ""
        self.variables = self.clauses = self.conflicts = self.decisions = 0
        # The progress so far, which another thread may read.
        self.solutions = 0
        self.best: int | None = None
        self.bound: int | None = None

    def remaining(self) -> float:
        return max(0.0, self._deadline - perf_counter())

    def check(self) -> None:
        if perf_counter() >= self._deadline:
            raise TimeLimitError

    def paced(self, items: Iterable[T]) -> Iterator[T]:
        """The items, each after a look at the clock."""
        for item in items:
            self.check()
            yield item

    def begin(self, phase: str) -> None:
        """Charge the time from now on to `phase`."""
        now = perf_counter()
        if self._phase:
            self._seconds[self._phase] = self._seconds.get(self._phase, 0.0) + now - self._since
        self._phase, self._since = phase, now

    def stats(self) -> Stats:
        self.begin("")
        counts = self.variables, self.clauses, self.conflicts, self.decisions
        return Stats(self.decided_by, *counts, dict(self._seconds))
