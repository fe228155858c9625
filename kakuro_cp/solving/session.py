"""One loaded model and many questions, each of which climbs the ladder as far as it must."""

from collections.abc import Collection, Generator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from kakuro_cp.backends.base import OutOfBudget
from kakuro_cp.kernel.search import Kernel
from kakuro_cp.kernel.tables import FAILED, NO_CONSTRAINT, OUT_OF_NODES, PAUSED, SOLVED
from kakuro_cp.language.phrases import as_noun
from kakuro_cp.meter import Meter
from kakuro_cp.model import Constraint, DistinctCombinations, DistinctSum, Model, Values
from kakuro_cp.shared.words import sentence
from kakuro_cp.solving import portfolio
from kakuro_cp.solving.classic import band_solutions, is_classic
from kakuro_cp.solving.counting import refutation
from kakuro_cp.solving.portfolio import AUTO, Method
from kakuro_cp.solving.presolve import undecided_part

Domains = Sequence[int]

# About a millisecond when compiled, and a tenth of a second when not.
_STEPS_BETWEEN_CLOCK_READS = 200_000
_UNLIMITED = 2**62


class Deduction(NamedTuple):
    """The constraint of this index took the values `removed` from a variable."""

    variable: int
    removed: int
    constraint: int


class Propagation(NamedTuple):
    """The narrower `domains`, or None and the index of the constraint in `conflict`, if any."""

    domains: list[int] | None
    conflict: int | None = None
    causes: Sequence[Deduction] = ()


class Search(NamedTuple):
    """`exhausted` says that there are no other solutions."""

    solutions: list[Values]
    exhausted: bool


class Session:
    """For one thread, and one question at a time. The objective is no part of a question.

    A question may narrow the model's `domains`, and switch constraints `off` by their index. A sum
    that is off is also free of the rule of distinct combinations.
    """

    def __init__(self, model: Model, meter: Meter | None = None, method: Method = AUTO) -> None:
        self.model, self.method = model, method
        self.meter = meter or Meter()
        self._totals: dict[int, int] = {}

    @cached_property
    def kernel(self) -> Kernel | None:
        """None for a model that it cannot hold, and when `method` leaves all to a solver."""
        try:
            kernel = Kernel(self.model) if self.method.presolve else None
        except (ValueError, TypeError, OverflowError, IndexError):
            return None
        if kernel and self.method.seed:
            kernel.prefer(portfolio.first_guesses(self.model, self.method.seed))
        return kernel

    def set_total(self, constraint: int, total: int) -> None:
        """Change the total of a sum, for all later questions."""
        if self.kernel:
            self.kernel.set_total(constraint, total)
        self._totals[constraint] = total

    def propagate(
        self, domains: Domains | None = None, off: Collection[int] = (), causes: bool = False
    ) -> Propagation:
        """What follows without a guess. Without a kernel, nothing does."""
        if not (kernel := self.kernel):
            return Propagation(list(self.model_with(domains).domains))
        kernel.start(domains, off)
        settled = self.settle(kernel)
        deductions = _deductions(kernel) if causes else ()
        if settled:
            return Propagation(kernel.candidates(), None, deductions)
        conflict = None if kernel.current == NO_CONSTRAINT else kernel.current
        return Propagation(None, conflict, deductions)

    def search(
        self,
        domains: Domains | None = None,
        off: Collection[int] = (),
        limit: int = 2,
        budget: int | None = None,
    ) -> Search:
        """Up to `limit` solutions. With a `budget`, the kernel alone looks, for so many nodes."""
        if budget is None:
            with closing(self.solutions(domains, off)) as solutions:
                found = list(islice(solutions, limit))
            return Search(found, len(found) < limit)
        found, outcome = [], OUT_OF_NODES
        if kernel := self.kernel:
            kernel.start(domains, off)
            kernel.begin_search()
            while len(found) < limit and (outcome := self._advance(kernel, budget)) == SOLVED:
                found.append(kernel.values())
        return Search(found, outcome not in (SOLVED, OUT_OF_NODES))

    def solutions(
        self, domains: Domains | None = None, off: Collection[int] = ()
    ) -> Generator[Values, None, None]:
        """Each solution once, where solutions differ on the answer variables."""
        if not off and self.method == AUTO and is_classic(self.model):
            return self._by_bands(self.model_with(domains))
        return self._by_kernel(domains, off)

    def _by_bands(self, model: Model) -> Generator[Values, None, None]:
        found: list[Values] = []
        self.meter.decided_by = "kernel"
        self.meter.begin("solve")
        self.meter.check()
        try:
            for values in band_solutions(model.domains):
                found.append(values)
                yield values
                self.meter.check()
        except OutOfBudget:
            yield from portfolio.solutions(model, self.method, self.meter, found)

    def _by_kernel(
        self, domains: Domains | None, off: Collection[int]
    ) -> Generator[Values, None, None]:
        found: list[Values] = []
        if not (kernel := self.kernel):
            yield from portfolio.solutions(self.model_with(domains, off), self.method, self.meter)
            return
        self.meter.decided_by = "presolve"
        self.meter.begin("presolve")
        kernel.start(domains, off)
        if not self.settle(kernel):
            return
        kernel.begin_search()
        settled, smaller = kernel.candidates(), None
        self.meter.begin("solve")
        # Counting costs more than most searches, so it waits for one that does not end soon.
        for nodes in portfolio.node_budgets(self.model, self.method):
            while (outcome := self._advance(kernel, nodes)) == SOLVED:
                found.append(kernel.values())
                yield found[-1]
            if outcome != OUT_OF_NODES:
                return
            if smaller is None:
                smaller = undecided_part(self.model_with(domains, off), settled)
                if not found and refutation(smaller):
                    self.meter.decided_by = "presolve"
                    return
        assert smaller is not None
        yield from portfolio.solutions(smaller, self.method, self.meter, found)

    def count(self, limit: int | None = None) -> int:
        """The number of solutions, up to `limit`. The kernel counts without listing them."""
        if limit != 0 and (kernel := self.kernel):
            kernel.start()
            kernel.begin_search()
            nodes = max(portfolio.node_budgets(self.model, self.method))
            if self._advance(kernel, nodes, min(limit or _UNLIMITED, _UNLIMITED)) != OUT_OF_NODES:
                return kernel.solutions
        with closing(self.solutions()) as solutions:
            return sum(1 for _ in islice(solutions, limit and min(limit, _UNLIMITED)))

    def presolved(self) -> Model | None:
        """The model with its settled domains and open constraints; None if that refutes it."""
        model = self.model_with()
        if not self.kernel:
            return model
        settled = self.propagate().domains
        smaller = None if settled is None else undecided_part(model, settled)
        return None if smaller is None or refutation(smaller) else smaller

    def obstacle(self) -> str | None:
        """For a model without a solution, a sentence that says why, if no search is needed."""
        if not self.kernel:
            return None
        model = self.model_with()
        if 0 in model.domains:
            return f"No value is allowed for {model.name(model.domains.index(0))}."
        settled, conflict, _ = self.propagate()
        # A counting argument tells the setter more than the place where propagation stopped.
        if reason := refutation(model):
            return reason
        if conflict is not None:
            label = model.constraints[conflict].label
            return sentence(f"the rest of the puzzle leaves no way to meet {as_noun(label)}")
        return refutation(undecided_part(model, settled or ()))

    def model_with(self, domains: Domains | None = None, off: Collection[int] = ()) -> Model:
        """The model that a question is about, for a solver that takes no switches."""
        model = self.model
        if domains is not None:
            model = replace(model, domains=[a & b for a, b in zip(model.domains, domains)])
        if not off and not self._totals:
            return model
        off = set(off)
        changed: dict[int, DistinctSum | None] = {}
        for index in (*self._totals, *off):
            if isinstance(run := model.constraints[index], DistinctSum):
                changed[id(run)] = None if index in off else run._replace(total=self._totals[index])
        constraints: list[Constraint] = []
        for index, constraint in enumerate(model.constraints):
            if isinstance(constraint, DistinctCombinations):
                sums = (changed.get(id(run), run) for run in constraint.sums)
                constraint = constraint._replace(sums=list(filter(None, sums)))
            if index not in off:
                constraints.append(changed.get(id(constraint)) or constraint)
        return replace(model, constraints=constraints)

    def settle(self, kernel: Kernel) -> bool:
        """Propagate within the time limit; False at a conflict."""
        outcome = PAUSED
        while outcome == PAUSED:
            self.meter.check()
            outcome = kernel.propagate(_STEPS_BETWEEN_CLOCK_READS)
        return outcome != FAILED

    def _advance(self, kernel: Kernel, nodes: int, solutions: int = 0) -> int:
        """Search within the time limit: to the next solution, or to so many in all."""
        meter, outcome = self.meter, PAUSED
        while outcome == PAUSED:
            meter.check()
            guesses, conflicts = kernel.nodes, kernel.conflicts
            outcome = kernel.search(_STEPS_BETWEEN_CLOCK_READS, nodes, solutions)
            meter.solutions = kernel.solutions
            if kernel.nodes:
                meter.decided_by = "kernel"
                meter.decisions += kernel.nodes - guesses
                meter.conflicts += kernel.conflicts - conflicts
        return outcome


def _deductions(kernel: Kernel) -> list[Deduction]:
    domains, deductions = kernel.candidates(), []
    for variable, before, cause in reversed(kernel.trail()):
        if variable < len(domains):
            deductions.append(Deduction(variable, before & ~domains[variable], cause))
            domains[variable] = before
    return deductions[::-1]
