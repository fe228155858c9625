"""A session for many similar questions, in which a refusal names the premises that it used."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from kakuro_cp.backends.base import OutOfBudget
from kakuro_cp.meter import Meter
from kakuro_cp.model import (
    Condition,
    DistinctCombinations,
    DistinctSum,
    Model,
    Values,
    variables_of,
)
from kakuro_cp.solving import portfolio
from kakuro_cp.solving.classic import band_solutions, is_classic
from kakuro_cp.solving.counting import implied_total, refutation
from kakuro_cp.solving.presolve import undecided_part
from kakuro_cp.solving.session import Domains, Session

if TYPE_CHECKING:
    from kakuro_cp.backends.switched import SwitchedSat

Premise = int | Condition
"""A switch that is on, or a variable and the mask that it lies within."""

_FIRST_NEIGHBOURHOOD = 24


class Answer(NamedTuple):
    """As many solutions as were asked for, or all. If none, `core` is enough to rule them out."""

    solutions: list[Values]
    core: Sequence[Premise] = ()


class Lead(NamedTuple):
    """Values of the first variables that would answer a question, but for these premises."""

    values: Values
    premises: Sequence[Premise]


class Inquiry(Session, AbstractContextManager["Inquiry"]):
    """A switch is a set of constraints that hold only in a question that has it as a premise.

    `switches` maps each to the indices of its constraints. The first index is the switch's name.
    """

    def __init__(
        self, model: Model, meter: Meter, switches: Mapping[int, Sequence[int]] | None = None
    ) -> None:
        super().__init__(model, meter)
        self._switches = switches or {}
        self._sat: SwitchedSat | None = None
        self._preferred: Domains = ()
        self._is_hard = False
        if self.kernel:
            self.kernel.tracing = True

    def ask(self, premises: Sequence[Premise], limit: int = 1, lead: Lead | None = None) -> Answer:
        """Up to `limit` solutions. A `lead` only says where to look first."""
        domains, off = self.domains_under(premises), self.switched_off(premises)
        short, long = (len(domains) + n for n in (portfolio.SHORT_SEARCH, portfolio.LONG_SEARCH))
        if 0 in domains or not self.kernel:
            return self._by_ladder(premises, domains, off, limit, portfolio.AUTO)
        # Once a search of the whole model has been too long, the next ones are likely to be.
        if self._is_hard and lead and (found := self._near(lead, domains, off, limit)):
            return Answer(found)
        if answer := self._by_search(premises, domains, off, limit, short):
            return answer
        self._is_hard = True
        if not off and is_classic(self.model):
            with suppress(OutOfBudget):
                return Answer([*islice(band_solutions(domains), limit)], premises)
        settled = self.propagate(domains, off).domains
        assert settled is not None
        if refutation(undecided_part(self.model_with(None, off), settled)):
            return Answer([], premises)
        # Search is blind to a total that only the balance of the other sums implies.
        is_one_off = len(off) == 1 and not self._totals
        if is_one_off and (total := implied_total(self.model_with(domains), *off)) is not None:
            (index,) = off
            with self.changed_total(index, total):
                return Answer(self.ask([*premises, index], limit, lead).solutions, premises)
        if not self._sat and (answer := self._by_search(premises, domains, off, limit, long)):
            return answer
        if self._totals:
            return self._by_ladder(premises, settled, off, limit, portfolio.AUTO)
        with suppress(OutOfBudget):
            parts = [part for premise in premises for part in self._parts(premise)]
            found, core = self._loaded_sat().ask(parts, limit, self._preferred, self.meter)
            blamed = set(core)
            return Answer(found, [p for p in premises if not blamed.isdisjoint(self._parts(p))])
        return self._by_ladder(premises, settled, off, limit, portfolio.Method("cpsat"))

    @contextmanager
    def changed_total(self, index: int, total: int) -> Iterator[None]:
        """Within the block, this sum has another total. One block is open at a time."""
        run = self.model.constraints[index]
        assert isinstance(run, DistinctSum)
        self.set_total(index, total)
        try:
            yield
        finally:
            self.set_total(index, run.total)
            del self._totals[index]

    def prefer(self, masks: Domains) -> None:
        """Make later solutions likely to lie within these masks."""
        self._preferred = masks
        if self.kernel:
            self.kernel.prefer(masks)

    def domains_under(self, premises: Sequence[Premise]) -> list[int]:
        domains = list(self.model.domains)
        for premise in premises:
            if not isinstance(premise, int):
                domains[premise[0]] &= premise[1]
        return domains

    def switched_off(self, premises: Sequence[Premise]) -> set[int]:
        """The constraints that do not hold under these premises."""
        switches = self._switches
        return {
            index for switch in set(switches).difference(premises) for index in switches[switch]
        }

    def scope(self, premise: Premise) -> Sequence[int]:
        if isinstance(premise, int):
            constraints = self.model.constraints
            return [v for i in self._switches[premise] for v in variables_of(constraints[i])]
        return premise[:1]

    def _parts(self, premise: Premise) -> Sequence[Premise]:
        return self._switches[premise] if isinstance(premise, int) else [premise]

    def _by_search(
        self, premises: Sequence[Premise], domains: Domains, off: set[int], limit: int, nodes: int
    ) -> Answer | None:
        assert self.kernel
        traces = self.kernel.traces
        found, exhausted = self.search(domains, off, limit, nodes)
        if found or not exhausted:
            return Answer(found) if exhausted or len(found) == limit else None
        used, read = map(set, self.kernel.traced_since(traces))
        needed = {switch for switch, own in self._switches.items() if not used.isdisjoint(own)}
        core = [p for p in premises if (p in needed if isinstance(p, int) else p[0] in read)]
        return Answer([], core)

    def _near(self, lead: Lead, domains: Domains, off: set[int], limit: int) -> list[Values]:
        """`limit` solutions or none, from ever more freedom around the lead's premises."""
        trial = [1 << value & domain for value, domain in zip(lead.values, domains)]
        trial += domains[len(trial) :]
        outwards = self._outwards([v for premise in lead.premises for v in self.scope(premise)])
        more = _FIRST_NEIGHBOURHOOD
        while more < len(domains) // 2 and (freed := list(islice(outwards, more))):
            for variable in freed:
                trial[variable] = domains[variable]
            found = self.search(trial, off, limit, portfolio.SHORT_SEARCH).solutions
            if len(found) == limit:
                return found
            more += more // 2
        return []

    def _outwards(self, start: list[int]) -> Iterator[int]:
        """Variables, by how many constraints lie between them and these."""
        queue, seen = list(dict.fromkeys(start)), set(start)
        for variable in queue:
            yield variable
            queue += (fresh := [v for v in self.neighbours[variable] if v not in seen])
            seen.update(fresh)

    @cached_property
    def neighbours(self) -> list[dict[int, None]]:
        """For each variable, those with which it shares a constraint."""
        neighbours: list[dict[int, None]] = [{} for _ in self.model.domains]
        for constraint in self.meter.paced(self.model.constraints):
            # The rule of distinct combinations would make neighbours of all.
            if not isinstance(constraint, DistinctCombinations):
                scope = dict.fromkeys(variables_of(constraint))
                for variable in scope:
                    neighbours[variable] |= scope
        return neighbours

    def _loaded_sat(self) -> "SwitchedSat":
        from kakuro_cp.backends.switched import SwitchedSat

        self._sat = self._sat or SwitchedSat(self.model, sorted(self.switched_off(())), self.meter)
        return self._sat

    def _by_ladder(
        self,
        premises: Sequence[Premise],
        domains: Domains,
        off: set[int],
        limit: int,
        method: portfolio.Method,
    ) -> Answer:
        found = portfolio.solutions(self.model_with(domains, off), method, self.meter)
        return Answer([*islice(found, limit)], premises)

    def __exit__(self, *exception: object) -> None:
        if self._sat:
            self._sat.close()
