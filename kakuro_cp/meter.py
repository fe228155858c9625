"""The deadline of one call, and the record of the work done before it."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from numbers import Real
from time import perf_counter
from typing import Protocol, TypeVar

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


class Cancel(Protocol):
    """A `threading.Event`, or anything like one. Setting it ends the time of a call at once."""

    def is_set(self) -> bool: ...


class Watch:
    """A `cancel` whose owner can also follow the call, by the meter that it starts."""

    meter: "Meter | None" = None
    is_cancelled = False

    def is_set(self) -> bool:
        return self.is_cancelled


def check_limits(time_limit: float | None, cancel: Cancel | None = None) -> None:
    if cancel is not None and not hasattr(cancel, "is_set"):
        raise PuzzleError(f"cancel must be a threading.Event, not {quoted(cancel)}")
    if time_limit is not None and not (isinstance(time_limit, Real) and time_limit >= 0):
        raise PuzzleError(f"the time limit must be 0 seconds or more, not {quoted(time_limit)}")


class Meter:
    """Passed down through a call, so that every phase obeys one time limit and one `cancel`."""

    def __init__(self, time_limit: float | None = None, cancel: Cancel | None = None) -> None:
        check_limits(time_limit, cancel)
        self.cancel = cancel
        self._phase, self._since = "", perf_counter()
        self._deadline = math.inf if time_limit is None else self._since + time_limit
        self._seconds: dict[str, float] = {}
        self.decided_by = ""
        self.variables = self.clauses = self.conflicts = self.decisions = 0
        # The progress so far, which another thread may read.
        self.solutions = 0
        self.best: int | None = None
        self.bound: int | None = None
        if isinstance(cancel, Watch) and cancel.meter is None:
            cancel.meter = self

    @property
    def can_expire(self) -> bool:
        return self._deadline < math.inf or self.cancel is not None

    @property
    def is_cancelled(self) -> bool:
        return self.cancel is not None and self.cancel.is_set()

    def remaining(self) -> float:
        """Seconds. They can drop to 0 at any moment, so a long wait has to ask again."""
        return 0.0 if self.is_cancelled else max(0.0, self._deadline - perf_counter())

    def check(self) -> None:
        if self.is_cancelled:
            raise TimeLimitError("the call was cancelled")
        if perf_counter() >= self._deadline:
            raise TimeLimitError

    def half(self) -> "Meter":
        """A meter for a step that must leave half of the remaining time to the next."""
        return Meter(self.remaining() / 2, self.cancel)

    def paced(self, items: Iterable[T]) -> Iterator[T]:
        """The items, each after a look at the clock."""
        for item in items:
            self.check()
            yield item

    def improve(self, best: int | None = None, bound: int | None = None) -> None:
        """Record the cost of a solution, or a lower bound, if it is the best so far."""
        if best is not None:
            self.best = best if self.best is None else min(best, self.best)
        if bound is not None:
            self.bound = bound if self.bound is None else max(bound, self.bound)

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
