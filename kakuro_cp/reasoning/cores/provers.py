"""Two ways to show that some premises rule an assumption out: propagation, and SAT."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from kakuro_cp.kernel.search import Kernel
from kakuro_cp.kernel.tables import NATIVE, NO_CONSTRAINT, PAUSED
from kakuro_cp.meter import Meter
from kakuro_cp.model import Condition, Count
from kakuro_cp.reasoning.cores.premises import Premises
from kakuro_cp.shared.masks import is_single
from kakuro_cp.solving.method import Method
from kakuro_cp.solving.session import Assumption, Session

T = TypeVar("T")
A = TypeVar("A", bound=Assumption)

Event = tuple[int, int, int]
"""A variable that was narrowed, its domain before, and the constraint that did it."""

_STEPS_BETWEEN_CLOCK_READS = 200_000


class Probe(NamedTuple):
    """The `premises` that an assumption met, nearest first; if it `failed`, just the blamed."""

    premises: list[int]
    failed: bool
    goes_on: bool


class Propagation:
    """A kernel in which only the `standing` premises hold, and the others for one trial at a time.

    It leaves out a lazy constraint that has no propagator, as its decomposition is too large.
    """

    def __init__(self, premises: Premises, standing: Collection[int], meter: Meter) -> None:
        self.premises, self.meter, model = premises, meter, premises.model
        nothing = Count([], 0, 0, "")
        native = tuple(each if type(each) in NATIVE else nothing for each in model.constraints)
        self.kernel = Kernel(model.derived(constraints=native))
        self.standing = set(standing)
        self.kernel.start(None, [i for i, own in premises.owners.items() if own not in standing])
        self.add()
        self._woken: list[int] = []
        self._mark = 0

    def add(self, premises: Iterable[int] = (), conditions: Iterable[Condition] = ()) -> bool:
        """Propagate with these too, and say whether that fails. Premises need a trial."""
        kernel = self.kernel
        for premise in premises:
            self._woken += (constraints := self.premises[premise].constraints)
            for constraint in constraints:
                kernel.wake(constraint)
        for variable, mask in conditions:
            kernel.restrict(variable, mask & kernel.domain(variable))
        while kernel.propagate(_STEPS_BETWEEN_CLOCK_READS) == PAUSED:
            self.meter.check()
        return bool(kernel.failed)

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Whatever is added within the block is taken back after it."""
        kernel, outer = self.kernel, (self._woken, self._mark)
        self._woken, self._mark = [], kernel.trail_size
        yield
        kernel.undo(self._mark)
        for constraint in self._woken:
            kernel.sleep(constraint)
        self._woken, self._mark = outer

    def events(self) -> list[Event]:
        """Those of this trial."""
        return self.kernel.trail(self._mark)

    def behind_failure(self) -> list[Event]:
        """The events of this trial that the failing constraint relied on, in their order."""
        scopes, failing = self.premises.scopes, self.kernel.current
        used, relevant = {failing}, []
        read = set() if failing == NO_CONSTRAINT else set(scopes[failing])
        for event in reversed(self.events()):
            if event[0] in read:
                relevant.append(event)
                if (reason := event[2]) not in used and reason != NO_CONSTRAINT:
                    used.add(reason)
                    read.update(scopes[reason])
        return relevant[::-1]

    def blamed(self) -> set[int | None]:
        """The premises that the failure relied on."""
        reasons = [self.kernel.current, *(reason for _, _, reason in self.behind_failure())]
        return set(map(self.premises.owners.get, reasons))

    def refute(self, assumption: Condition, premises: Sequence[int]) -> list[int] | None:
        """Enough of the premises to rule the assumption out; None if they all do not."""
        with self.trial():
            if not self.add(premises, [assumption]):
                return None
            return list(filter(self.blamed().__contains__, premises))

    def shows(
        self, places: Sequence[int], premises: Iterable[int], conditions: Iterable[Condition]
    ) -> bool:
        """Whether these fail, or else decide the places if there are any."""
        with self.trial():
            decided = map(is_single, map(self.kernel.domain, places))
            return self.add(premises, conditions) or (bool(places) and all(decided))

    def probe(self, assumption: Condition, depth: int) -> Probe:
        """Follow an assumption outwards, through so many layers of premises."""
        met: dict[int, None] = {}
        with self.trial():
            seen, failed = self._mark, self.add((), [assumption])
            while depth and not failed:
                around = self.premises.around([event[0] for event in self.kernel.trail(seen)])
                if not (layer := [premise for premise in around if premise not in met]):
                    break
                met |= around
                seen, depth = self.kernel.trail_size, depth - 1
                failed = self.add(layer)
            if failed:
                return Probe(list(filter(self.blamed().__contains__, met)), True, False)
            return Probe(list(met), False, not depth and self.kernel.trail_size > seen)


class Search:
    """A SAT solver with a switch for each premise. It proves all that follows."""

    def __init__(self, premises: Premises, meter: Meter) -> None:
        self.names = [premise.constraints[0] for premise in premises]
        switches = {premise.constraints[0]: premise.constraints for premise in premises}
        self.session = Session(premises.model, meter, Method(presolve=False), switches)

    def refute(self, doubtful: Sequence[A], certain: Sequence[Assumption]) -> list[A] | None:
        """Enough of the `doubtful` premises and conditions to contradict the others, or None."""
        answer = self.session.ask([*map(self._switch, [*doubtful, *certain])], core=True)
        core = set(answer.core)
        return None if answer.solutions else [a for a in doubtful if self._switch(a) in core]

    def _switch(self, assumption: Assumption) -> Assumption:
        return self.names[assumption] if isinstance(assumption, int) else assumption


def minimal(core: Sequence[T], refute: Callable[[list[T]], Sequence[T] | None]) -> list[T]:
    """Deletion, last first. `refute` gives a part of its argument that is enough, or None.

    It drops twice as many after each success, so that a long core is soon short.

    >>> minimal(range(100), lambda rest: rest if {3, 40} <= {*rest} else None)
    [3, 40]
    """
    untried, count = list(core), 1
    needed: list[T] = []
    while untried:
        if (smaller := refute([*untried[:-count], *needed])) is not None:
            untried, count = list(filter(set(smaller).__contains__, untried[:-count])), 2 * count
        elif count > 1:
            count = 1
        else:
            needed.insert(0, untried.pop())
    return needed


def fewest(items: Sequence[T], is_enough: Callable[[list[T]], bool]) -> list[T]:
    """As `minimal`, for a test that only says yes or no."""
    return minimal(items, lambda rest: rest if is_enough(rest) else None)
