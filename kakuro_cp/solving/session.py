"""What a service asks of one loaded model: solutions, their number, and unsatisfiable cores."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import closing, suppress
from itertools import islice
from typing import NamedTuple, Self

from kakuro_cp.backends.base import OutOfBudget
from kakuro_cp.errors import UnsupportedModelError
from kakuro_cp.kernel.tables import OUT_OF_NODES
from kakuro_cp.language.phrases import Phrase, as_noun
from kakuro_cp.meter import Meter
from kakuro_cp.model import Condition, Model, Values
from kakuro_cp.model.conditions import Domains
from kakuro_cp.solving.counting import counting_argument
from kakuro_cp.solving.method import AUTO, Method
from kakuro_cp.solving.neighbourhoods import SolutionHint
from kakuro_cp.solving.portfolio import LONG_SEARCH, SHORT_SEARCH, Portfolio, Question
from kakuro_cp.solving.presolve import undecided_part

Assumption = int | Condition
"""A switch that is on, or a condition that holds."""

_UNLIMITED = 2**62


class Answer(NamedTuple):
    """`exhausted` says that there are no other solutions. If there are none, `core` has enough of
    the assumptions to rule them out.
    """

    solutions: list[Values]
    exhausted: bool
    core: Sequence[Assumption] = ()


class Session(Portfolio):
    """A switch is a set of constraints that hold in `ask` only if it is among the assumptions.

    `switches` maps each to the indices of its constraints. The first index is the switch's name.
    A session that uses `ask` may hold a solver, so it belongs in a `with` block.
    """

    def __init__(
        self,
        model: Model,
        meter: Meter | None = None,
        method: Method = AUTO,
        switches: Mapping[int, Sequence[int]] | None = None,
    ) -> None:
        super().__init__(model, meter, method)
        self.switches = switches or {}
        if switches:
            self.switched = sorted(self.switched_off(()))

    def search(
        self,
        domains: Domains | None = None,
        off: Collection[int] = (),
        limit: int = 2,
        budget: int | None = None,
    ) -> Answer:
        """Up to `limit` solutions. With a `budget`, the kernel alone looks, for so many nodes."""
        question, found = Question(domains, off), []
        stream = self.answer(question) if budget is None else self.kernel_search(budget, question)
        try:
            for values in islice(stream, limit):
                found.append(values)
        except (OutOfBudget, UnsupportedModelError):
            if budget is None:
                raise
            return Answer(found, False)
        return Answer(found, len(found) < limit)

    def ask(
        self,
        assumptions: Sequence[Assumption],
        limit: int = 1,
        hint: SolutionHint | None = None,
        core: bool = False,
    ) -> Answer:
        """Up to `limit` solutions under the assumptions. Without `core`, that is all of them."""
        domains, off = self.domains_under(assumptions), self.switched_off(assumptions)
        question = Question(domains, off, hint, is_incremental=True, wants_core=core)
        with closing(self.answer(question)) as solutions:
            found = list(islice(solutions, limit))
        if found or question.core is None:
            return Answer(found, len(found) < limit, () if found else assumptions)
        constraints, variables = question.core
        needed = {s for s, own in self.switches.items() if not constraints.isdisjoint(own)}
        kept = [a for a in assumptions if (a in needed if type(a) is int else a[0] in variables)]  # type: ignore[index]
        return Answer([], True, kept)

    def domains_under(self, assumptions: Sequence[Assumption]) -> list[int]:
        domains = list(self.model.domains)
        for assumption in assumptions:
            if not isinstance(assumption, int):
                domains[assumption[0]] &= assumption[1]
        return domains

    def switched_off(self, assumptions: Sequence[Assumption]) -> set[int]:
        """The constraints that do not hold under these assumptions."""
        off = set(self.switches).difference(assumptions)
        return {index for switch in off for index in self.switches[switch]}

    def scope(self, *assumptions: Assumption) -> list[int]:
        """The variables that they are about."""
        variables: list[int] = []
        for assumption in assumptions:
            if isinstance(assumption, int):
                for index in self.switches[assumption]:
                    variables += self.model.constraints[index].variables
            else:
                variables.append(assumption[0])
        return variables

    def count(self, limit: int | None = None) -> int:
        """The number of solutions, up to `limit`. The kernel counts without listing them."""
        most = _UNLIMITED if limit is None else min(limit, _UNLIMITED)
        with suppress(UnsupportedModelError):
            if most and self.kernel and not self.beyond_the_kernel:
                kernel = self.settled(None, ())
                kernel.begin_search()
                nodes = len(self.model.domains) + (LONG_SEARCH if self.has_sums() else SHORT_SEARCH)
                if self.advance(kernel, nodes, most) != OUT_OF_NODES:
                    return kernel.solutions
        with closing(self.answer(Question())) as solutions:
            return sum(1 for _ in islice(solutions, most))

    def presolved(self) -> Model | None:
        """The model with its settled domains and open constraints; None if that refutes it."""
        if not self.kernel:
            return self.model
        settled = self.propagate().domains
        smaller = None if settled is None else undecided_part(self.model, settled)
        return None if smaller is None or counting_argument(smaller) else smaller

    def obstacle(self) -> str | None:
        """For a model without a solution, a sentence that says why, if no search is needed."""
        if not self.kernel:
            return None
        model = self.model
        if 0 in model.domains:
            return Phrase(
                "No value is allowed for {name}.", name=model.mention(model.domains.index(0))
            )
        settled, conflict, _ = self.propagate()
        # A counting argument tells the setter more than the place where propagation stopped.
        if reason := counting_argument(model):
            return reason
        if conflict is not None:
            label = as_noun(model.constraints[conflict].label)
            return Phrase("The rest of the puzzle leaves no way to meet {rule}.", rule=label)
        return counting_argument(undecided_part(model, settled or ()))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
