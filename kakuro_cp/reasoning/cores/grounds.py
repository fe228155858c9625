"""All that a core rests on: its premises, the entries that they read, and the chain between."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from math import dist
from typing import NamedTuple

from kakuro_cp.kernel.tables import NO_CONSTRAINT
from kakuro_cp.model import Condition, differs, equals
from kakuro_cp.reasoning.cores.finder import Core, Finder
from kakuro_cp.reasoning.cores.provers import Propagation, fewest, minimal
from kakuro_cp.shared.masks import highest, is_single
from kakuro_cp.shared.words import Place


class Link(NamedTuple):
    """The premises give these places these values. With none, they cannot hold."""

    premises: Sequence[int]
    values: dict[int, int]


class Grounds(NamedTuple):
    """None of the `premises` or the `entries` can be spared, given the proof that was used."""

    premises: Sequence[int]
    entries: Sequence[int]
    links: Sequence[Link] = ()


class Tracer:
    """It works on the finder's latest core, from a grid with no entries."""

    def __init__(self, finder: Finder, places: Sequence[Place]) -> None:
        self.finder, self.premises, self.places = finder, finder.premises, places

    @cached_property
    def blank(self) -> Propagation:
        return Propagation(self.premises, (), self.finder.meter)

    def grounds(self, core: Core) -> Grounds:
        if core.proof == "search":
            return self._searched(core)
        blank, implicit = self.blank, self.premises.implicit
        supposed, decided = (
            ([self._wrong(core)], ()) if core.proof == "probe" else ([], core.places)
        )
        entries: list[Condition] = []
        needed: list[int] = []
        # The end of a trial forgets a failure, so none may start from one.
        with blank.trial():
            if not blank.add(core.premises, supposed):
                with blank.trial():
                    if not blank.add(implicit):
                        shows = partial(blank.shows, decided, ())
                        entries = fewest(next(filter(shows, self._nearest(core))), shows)
                needed = fewest(implicit, lambda rest: blank.shows(decided, rest, entries))
        premises, given = [*core.premises, *needed], [*entries, *supposed]
        links = self._pruned(self._chain(premises, given), given) if supposed else ()
        return Grounds(premises, sorted(place for place, _ in entries), links)

    def _wrong(self, core: Core) -> Condition:
        return differs(core.places[0], self.finder.solution[core.places[0]])

    def _nearest(self, core: Core) -> Iterator[list[Condition]]:
        """Ever more of the entries that the premises read, and then of all, nearest first."""
        entries, places, centre = self.finder.entries, self.places, self.places[core.places[0]]
        read = {place for premise in core.premises for place in self.premises.places_of(premise)}
        for some in read & entries.keys(), entries:
            ordered = sorted(some, key=lambda v: (v not in read, dist(places[v], centre), v))
            for count in 16, 64, len(ordered):
                yield [entries[place] for place in ordered[:count]]

    def _searched(self, core: Core) -> Grounds:
        search, wrong = self.finder.search, self._wrong(core)
        *_, entries = self._nearest(core)
        doubtful: list[int | Condition] = [*self.premises.implicit, *entries]
        needed = minimal(doubtful, lambda rest: search.refute(rest, [*core.premises, wrong]))
        implicit = [each for each in needed if isinstance(each, int)]
        used = [each[0] for each in needed if not isinstance(each, int)]
        return Grounds([*core.premises, *implicit], sorted(used))

    def _chain(self, premises: list[int], given: list[Condition]) -> list[Link]:
        """What a helper variable learns is told with the next place that it decides."""
        blank, scopes, owners = self.blank, self.premises.scopes, self.premises.owners
        told: dict[int, dict[int, None]] = {}

        def behind(constraint: int) -> dict[int, None]:
            earlier = {p: None for variable in scopes[constraint] for p in told.get(variable, ())}
            return earlier | ({owners[constraint]: None} if constraint in owners else {})

        links: list[Link] = []
        with blank.trial():
            blank.add(premises, given)
            events = blank.behind_failure()
            latest = {variable: at for at, (variable, _, _) in enumerate(events)}
            for at, (variable, _, reason) in enumerate(events):
                left = blank.kernel.domain(variable)
                if reason == NO_CONSTRAINT:
                    continue
                if variable < self.premises.places and is_single(left) and at == latest[variable]:
                    links.append(Link(list(behind(reason)), {variable: highest(left)}))
                    told.pop(variable, None)
                else:
                    told[variable] = told.get(variable, {}) | behind(reason)
            return [*links, Link(list(behind(blank.kernel.current)), {})]

    def _pruned(self, links: list[Link], given: list[Condition]) -> list[Link]:
        """Without the links that no later one needs. A wide rule seems to read them all."""
        wanted = {len(links) - 1}
        for at in reversed(range(len(links))):
            if at in wanted:
                earlier = sorted(range(at), key=lambda index: index not in wanted)
                wanted.update(fewest(earlier, partial(self._leads_to, links[at], links, given)))
        return [links[at] for at in sorted(wanted)]

    def _leads_to(
        self, link: Link, links: list[Link], given: list[Condition], chosen: list[int]
    ) -> bool:
        known = [equals(*value) for at in chosen for value in links[at].values.items()]
        return self.blank.shows(list(link.values), link.premises, [*given, *known])
