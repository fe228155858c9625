"""Decide the places one after another, each time the one with the smallest core that is found.

Three stages look, each only as far as it could still beat the others: one premise alone; probing
an assumption through ever more layers of premises; and a SAT solver.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Literal, NamedTuple

from kakuro_cp.errors import UnsupportedModelError
from kakuro_cp.meter import Meter
from kakuro_cp.model import Condition, differs, equals
from kakuro_cp.reasoning.cores.premises import Premises
from kakuro_cp.reasoning.cores.provers import Propagation, Search, minimal
from kakuro_cp.shared.masks import is_single

_DEPTHS = (1, 2, 3, 5, 8, 1000)
# A premise on more variables, such as connectivity, is touched by nearly every step.
_WIDE = 64
# A core of this size may well have a smaller rival that needs cases, which only a search finds.
_LARGE = 9
_SEARCHED, _MINIMISED = 24, 3

Proof = Literal["direct", "probe", "search"]


class Core(NamedTuple):
    """The `premises`, with the implicit ones and the entries so far, force these `places`."""

    places: Sequence[int]
    premises: Sequence[int]
    proof: Proof


class Finder:
    """`solution` has a value for each place. It only says which assumptions are worth refuting."""

    def __init__(
        self, premises: Premises, solution: Sequence[int], meter: Meter, is_unique: bool = True
    ) -> None:
        self.premises, self.solution, self.meter = premises, solution, meter
        self.is_unique = is_unique
        domains = premises.model.domains
        self.open = {
            place: None for place in range(premises.places) if not is_single(domains[place])
        }
        self.entries: dict[int, Condition] = {}
        self.propagation: Propagation | None = None
        with suppress(UnsupportedModelError):
            self.propagation = Propagation(premises, premises.implicit, meter)
        self._clock = count(0, -1)
        self._read = 0
        # The premises to try alone: narrowest first, then the latest touched.
        self._untried: list[tuple[int, int, int]] = []
        self._is_untried: set[int] = set()
        self._retry(reversed(range(len(premises))))
        # The probes to make and the cores found, by the size that each has or may have.
        self._agenda: list[tuple[float, int, int, Core | int]] = []
        self._next_probe: dict[int, int] = {}
        self._smallest: dict[int, int] = {}
        self._probers: dict[int, set[int]] = defaultdict(set)
        self._largest, self._is_fresh = 0, False

    @cached_property
    def search(self) -> Search:
        return Search(self.premises, self.meter)

    def cores(self, entered: Iterable[int] = (), most: float = inf) -> Iterator[Core]:
        """Until none has `most` premises or fewer. Each is entered when the next is asked for."""
        self._enter(entered)
        try:
            while self.open and (core := self._direct() or self._indirect(most)):
                self.meter.check()
                yield core
                self._largest = max(self._largest, len(core.premises))
                self._enter(core.places)
        finally:
            if "search" in vars(self):
                self.search.session.close()

    def _enter(self, places: Iterable[int]) -> None:
        entered = [equals(place, self.solution[place]) for place in places if place in self.open]
        self.entries |= {condition[0]: condition for condition in entered}
        self._is_fresh = False
        for place, _ in entered:
            del self.open[place]
        if self.propagation:
            self.propagation.add((), entered)

    def _direct(self) -> Core | None:
        """What the implicit premises force, else what one premise does."""
        if not (propagation := self.propagation):
            return None
        changed = [event[0] for event in propagation.kernel.trail(self._read)]
        self._read += len(changed)
        touched = self.premises.around(changed)
        self._retry(touched)
        for premise in touched:
            self._probe_again(self._probers.pop(premise, ()))
        if places := self._decided(changed):
            return Core(places, (), "direct")
        while self._untried:
            self._is_untried.remove(premise := heappop(self._untried)[2])
            with propagation.trial():
                propagation.add([premise])
                places = self._decided(event[0] for event in propagation.events())
            if places:
                return Core(places, [premise], "direct")
        return None

    def _decided(self, variables: Iterable[int]) -> list[int]:
        assert self.propagation
        domain = self.propagation.kernel.domain
        return sorted({v for v in variables if v in self.open and is_single(domain(v))})

    def _retry(self, premises: Iterable[int]) -> None:
        for number in premises:
            if (
                number not in self._is_untried
                and not (premise := self.premises[number]).is_implicit
            ):
                self._is_untried.add(number)
                width = len(premise.variables).bit_length()
                heappush(self._untried, (width, next(self._clock), number))

    def _indirect(self, most: float) -> Core | None:
        """A core larger than any before is accepted only after a fresh look at every place."""
        core = self._probed(self._largest)
        if not core and not self._is_fresh:
            self._is_fresh = True
            self._probe_again(reversed(self.open))
        core = core or self._probed(min(most, _LARGE - 1))
        if not core and most >= _LARGE:
            self._search()
            core = self._probed(most)
        return core

    def _probe_again(self, places: Iterable[int], stage: int = 0) -> None:
        for place in places if self.propagation else ():
            if place in self.open and self._next_probe.get(place) != stage:
                self._next_probe[place] = stage
                # A core needs at least as many premises as layers. One that is found goes first.
                least = min(_DEPTHS[stage - 1] + 1 if stage else 1, _LARGE - 1)
                heappush(self._agenda, (least + 0.5, next(self._clock), place, stage))

    def _probed(self, largest: float) -> Core | None:
        """The smallest core, if it is no larger than this."""
        while self._agenda and self._agenda[0][0] < largest + 1:
            _, _, place, task = heappop(self._agenda)
            if place not in self.open:
                continue
            if isinstance(task, Core):
                return task
            if self._next_probe.get(place) == task:
                self._probe(place, task)
        return None

    def _probe(self, place: int, stage: int) -> None:
        propagation = self.propagation
        assert propagation
        self.meter.check()
        del self._next_probe[place]
        wrong = differs(place, self.solution[place])
        met, failed, goes_on = propagation.probe(wrong, _DEPTHS[stage])
        for premise in met:
            if len(self.premises[premise].variables) <= _WIDE:
                self._probers[premise].add(place)
        if failed:
            core = minimal(self._wide_last(met), lambda rest: propagation.refute(wrong, rest))
            self._offer(Core([place], core, "probe"))
        elif goes_on and stage + 1 < len(_DEPTHS):
            self._probe_again([place], stage + 1)

    def _wide_last(self, premises: Iterable[int]) -> list[int]:
        return sorted(premises, key=lambda premise: len(self.premises[premise].variables) > _WIDE)

    def _offer(self, core: Core) -> None:
        (place,), size = core.places, len(core.premises)
        if size < self._smallest.get(place, size + 1):
            self._smallest[place] = size
            heappush(self._agenda, (size, next(self._clock), place, core))

    def _search(self) -> None:
        """Ask for the cores of a spread of places, and minimise the smallest few."""
        explicit = [number for number, each in enumerate(self.premises) if not each.is_implicit]
        found: dict[int, list[int]] = {}
        while self.open and not found:
            for place in list(self.open)[:: len(self.open) // _SEARCHED + 1]:
                if (core := self._refute(place, explicit)) is not None:
                    found[place] = core
                elif self.is_unique:
                    raise RuntimeError("a puzzle has a second solution, yet was proved unique")
                else:
                    del self.open[place]
        for place in sorted(found, key=lambda place: len(found[place]))[:_MINIMISED]:
            core = minimal(self._wide_last(found[place]), partial(self._refute, place))
            self._offer(Core([place], core, "search"))

    def _refute(self, place: int, premises: list[int]) -> list[int] | None:
        wrong = differs(place, self.solution[place])
        return self.search.refute(
            premises, [*self.premises.implicit, *self.entries.values(), wrong]
        )
