"""The portfolio: which stages get a question, and in what order.

A stage gives solutions, and ends when there are no more. It hands over to the next by raising
`OutOfBudget`, or `UnsupportedModelError` if it cannot take the model at all. Budgets are in nodes
and conflicts and not in seconds, so that the answer does not depend on the machine.
"""

import logging
from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING

from kakuro_cp.backends.base import Backend, Core, Optimum, OutOfBudget
from kakuro_cp.encoders.linear import diagram_size
from kakuro_cp.errors import TimeLimitError, UnsupportedModelError
from kakuro_cp.kernel.flow import Flow
from kakuro_cp.kernel.tables import OUT_OF_NODES, SOLVED
from kakuro_cp.model import DistinctSum, Linear, Model, Values
from kakuro_cp.model.conditions import BOOLEAN, Domains
from kakuro_cp.solving.classic import band_solutions, is_classic
from kakuro_cp.solving.counting import counting_argument, implied_total
from kakuro_cp.solving.implied import implied_sums
from kakuro_cp.solving.loaded import LoadedModel
from kakuro_cp.solving.neighbourhoods import Neighbourhoods, SolutionHint
from kakuro_cp.solving.presolve import undecided_part

if TYPE_CHECKING:
    from kakuro_cp.backends.switched import SwitchedSat

log = logging.getLogger("kakuro_cp")

SHORT_SEARCH, LONG_SEARCH, FLOW_SEARCH = 200, 20_000, 200_000
SAT_BUDGET, INCREMENTAL_BUDGET, MAXSAT_BUDGET = 100_000, 20_000, 15_000

_RESTARTS = 30
_MOST_DIAGRAM_EDGES = 500_000


@dataclass
class Question:
    """`is_incremental` says that similar ones will follow. A stage sets `core` if it can."""

    domains: Domains | None = None
    off: Collection[int] = ()
    hint: SolutionHint | None = None
    is_incremental: bool = False
    wants_core: bool = False
    core: Core | None = None
    found: dict[Values, Values] = field(default_factory=dict)
    """The solutions so far, by their answers."""


Stage = Callable[[Question], Iterator[Values]]


class Portfolio(LoadedModel):
    """`switched` has the constraints that an incremental question may switch off."""

    switched: Collection[int] = ()
    _sat: "SwitchedSat | None" = None
    _is_hard = False

    def answer(self, question: Question) -> Generator[Values, None, None]:
        """Each solution once, where solutions differ on the answer variables."""
        found, answer, meter = question.found, self.model.answer, self.meter
        for stage in self._stages(question):
            try:
                for values in stage(question):
                    key = tuple(values if answer is None else [values[v] for v in answer])
                    if key not in found:
                        found[key] = values
                        meter.solutions = max(meter.solutions, len(found))
                        yield values
                if log.isEnabledFor(logging.DEBUG):
                    log.debug("%s: finished, solutions: %d", _name(stage), len(found))
                return
            except (OutOfBudget, UnsupportedModelError) as reason:
                last = _handing_over(stage, reason)
        raise last

    def _stages(self, question: Question) -> Iterator[Stage]:
        """Each is chosen only when the one before has handed over."""
        model, is_auto = self.model, self.method.backend == "auto"
        if (
            self.method.is_default
            and not (question.off or question.wants_core)
            and is_classic(model)
        ):
            yield self._band_search
        elif self.method.presolve:
            # Once a search of the whole model has been too long, the next ones are likely to be.
            if self._is_hard and question.hint:
                yield self._neighbourhood_search
            if is_auto and not question.is_incremental and self._suits_probing():
                yield self._probing_search
            else:
                yield partial(self.kernel_search, self._short_search if is_auto else 0)
            self._is_hard = True
            if self.kernel:
                # Counting costs more than most searches, so it waits for one that is not soon over.
                yield self._counting
                yield self._with_implied_total
                if is_auto and self.flow:
                    yield self._flow_search
                elif is_auto and not self._sat and (question.is_incremental or self.has_sums()):
                    yield self._long_search
        openers = self._solvers(self._presolved_for(question))
        if question.is_incremental and is_auto and not self.changed_totals and self._suits_sat:
            yield self._incremental_sat
            del openers[0]
        yield from (partial(self._enumerate, opener) for opener in openers)

    def has_sums(self) -> bool:
        """Clause learning is poor at arithmetic, and better than the kernel at everything else."""
        return DistinctSum in self.kinds or Linear in self.kinds

    def _presolved_for(self, question: Question) -> Callable[[], Model]:
        def presolved() -> Model:
            model = self.model_with(question.domains, question.off)
            if not self.kernel:
                return model
            settled = self.propagate(question.domains, question.off).domains
            return model if settled is None else undecided_part(model, settled)

        return presolved

    def _solvers(self, model: Callable[[], Model]) -> list[Callable[[], Backend]]:
        """SAT under a budget, then CP-SAT, then SAT again for what CP-SAT cannot take."""
        method = self.method

        def sat(budget: int | None = None) -> Backend:
            return method.open_sat(model(), self.meter, budget)

        def cpsat() -> Backend:
            return method.open_cpsat(model(), self.meter)

        if method.backend != "auto":
            return [sat if method.backend == "sat" else cpsat]
        if not self._suits_sat:
            return [cpsat, sat]
        if self._is_lazy() and self.model.objective is None:
            return [sat, cpsat]  # CP-SAT would get the decomposition, which is far harder.
        budget = SAT_BUDGET if self.model.objective is None else MAXSAT_BUDGET
        return [partial(sat, budget), cpsat, sat]

    @cached_property
    def _suits_sat(self) -> bool:
        """Wide weighted sums take seconds to encode, and are what CP-SAT is best at."""
        sums = (each for each in self.model.constraints if type(each) is Linear)
        return sum(diagram_size(each, self.model.domains) for each in sums) <= _MOST_DIAGRAM_EDGES

    def _suits_probing(self) -> bool:
        """On digits, a short search is quicker, and what it leaves is too hard for probing."""
        return not self.has_sums() and (
            self._is_lazy() or max(self.model.domains, default=0) <= BOOLEAN
        )

    def _is_lazy(self) -> bool:
        return any(kind.is_lazy() for kind in self.kinds)

    @property
    def _short_search(self) -> int:
        """A large, open grid needs a guess for most of its cells even if none fails.

        But with `Connected`, each guess costs a pass over the whole graph.
        """
        return SHORT_SEARCH // 2 if self._is_lazy() else len(self.model.domains) + SHORT_SEARCH

    def _band_search(self, question: Question) -> Iterator[Values]:
        self.meter.decided_by = "kernel"
        self.meter.begin("solve")
        self.meter.check()
        solutions = band_solutions(self.model_with(question.domains).domains)
        return self.meter.paced(solutions) if self.meter.can_expire else solutions

    def kernel_search(
        self, nodes: int, question: Question, flow: Flow | None = None
    ) -> Iterator[Values]:
        """Propagation, and depth-first search with so many nodes for each solution."""
        self.meter.begin("presolve")
        kernel = self.settled(question.domains, question.off)
        self.meter.decided_by = "presolve"
        self.meter.begin("solve")
        kernel.begin_search(flow)
        kernel.tracing, traces = question.wants_core, kernel.traces
        while (outcome := self.advance(kernel, nodes)) == SOLVED:
            yield self._checked(self.own(kernel.values()), question)
            if flow and kernel.solutions == 1:
                # Another is usually a few guesses away. If not, it may lie anywhere in the grid.
                if (outcome := self.advance(kernel, SHORT_SEARCH)) == SOLVED:
                    yield self._checked(self.own(kernel.values()), question)
                elif outcome == OUT_OF_NODES:
                    yield from self._window_search(question)
                else:
                    break
        if outcome == OUT_OF_NODES:
            raise OutOfBudget
        if question.wants_core and not kernel.solutions and 0 not in (question.domains or ()):
            question.core = self.core_since(kernel, traces)

    def _probing_search(self, question: Question) -> Iterator[Values]:
        """Loops and shadings are set to fall to short refutations, which search is slow to find.

        Later stages get the narrower domains too.
        """
        self.meter.begin("presolve")
        question.domains = self.probed(question.domains, question.off)
        return self.kernel_search(self._short_search, question)

    def _long_search(self, question: Question) -> Iterator[Values]:
        """With implied sums, unless a core is wanted: they would hide the clues behind them."""
        nodes = len(self.model.domains) + LONG_SEARCH
        if DistinctSum in self.kinds and not question.wants_core:
            model = self.model_with(question.domains, question.off)
            if implied := implied_sums(model, self.meter):
                model = model.derived(constraints=(*model.constraints, *implied))
                return self._for_model(model).kernel_search(nodes, Question())
        return self.kernel_search(nodes, question)

    def _for_model(self, model: Model) -> "Portfolio":
        other = Portfolio(model, self.meter, self.method)
        if self.preferred:
            other.prefer(self.preferred)
        return other

    def _checked(self, values: Values, question: Question) -> Values:
        """Only a SAT solver can learn from a solution that breaks a lazy constraint."""
        for index in self.beyond_the_kernel:
            if index not in question.off and not self.model.constraints[index].holds(values):
                raise OutOfBudget
        return values

    def _flow_search(self, question: Question) -> Iterator[Values]:
        """Each restart of a large grid takes a guess for many of its cells."""
        nodes = LONG_SEARCH if question.is_incremental else FLOW_SEARCH
        return self.kernel_search(nodes + _RESTARTS * len(self.model.domains), question, self.flow)

    def _window_search(self, question: Question) -> Iterator[Values]:
        """Solutions that differ from the first in one window. The search in hand is left alone."""
        log.debug("window_search: looking for a second solution")
        model = self.model_with(question.domains, question.off)
        first = next(iter(question.found.values()))
        windows = self._neighbourhoods.windows(first, model.domains)
        return self._for_model(model)._search_each(windows)

    def _neighbourhood_search(self, question: Question) -> Iterator[Values]:
        assert question.hint
        trials = self._neighbourhoods.around(question.hint, question.domains or self.model.domains)
        yield from self._search_each(trials, question.off)
        raise OutOfBudget

    def _search_each(
        self, trials: Iterable[Domains], off: Collection[int] = ()
    ) -> Iterator[Values]:
        for domains in trials:
            with suppress(OutOfBudget):
                yield from self.kernel_search(SHORT_SEARCH, Question(domains, off))

    @cached_property
    def _neighbourhoods(self) -> Neighbourhoods:
        return Neighbourhoods(self.model, self.meter)

    def _counting(self, question: Question) -> Iterator[Values]:
        if question.found or not self.has_sums():
            raise OutOfBudget
        if not counting_argument(self._presolved_for(question)()):
            raise OutOfBudget
        self.meter.decided_by = "presolve"
        return iter(())

    def _with_implied_total(self, question: Question) -> Iterator[Values]:
        """Search is blind to a total that only the balance of the other sums implies."""
        if len(question.off) != 1 or self.changed_totals:
            raise OutOfBudget
        (index,) = question.off
        if (total := implied_total(self.model_with(question.domains), index)) is None:
            raise OutOfBudget
        with self.changed_total(index, total):
            yield from self.answer(Question(question.domains, (), question.hint))

    def _incremental_sat(self, question: Question) -> Iterator[Values]:
        from kakuro_cp.backends.switched import SwitchedSat

        domains = self.model_with(question.domains).domains
        if 0 in domains:
            return
        # A question that takes many conflicts is usually one of arithmetic, for CP-SAT.
        budget = None if self._is_lazy() else INCREMENTAL_BUDGET
        if self._sat is None:
            self._suits_sat = False  # Unless it loads, no later question tries again.
            self._sat = SwitchedSat(self.model, self.switched, self.meter, budget)
            self._suits_sat = True
        sat = self._sat
        sat.meter = self.meter
        sat.prefer(self.preferred)
        yield from sat.solutions(domains, question.off)
        question.core = sat.core

    def _enumerate(self, opener: Callable[[], Backend], question: Question) -> Iterator[Values]:
        with opener() as backend:
            for values in question.found.values():
                backend.exclude(values)
            while (solution := backend.find()) is not None:
                yield solution
                backend.exclude(solution)

    def minimise(self) -> Iterator[Optimum]:
        """What each solver achieves on the objective, until one finishes or time runs out."""
        for opener in self._solvers(lambda: self.model):
            try:
                with opener() as backend:
                    optimum = backend.minimise()
                yield optimum
                if optimum.finished or not self.meter.remaining():
                    return
                last: Exception = _handing_over(opener, OutOfBudget())
            except (OutOfBudget, UnsupportedModelError) as reason:
                last = _handing_over(opener, reason)
            except TimeLimitError:
                return
        if isinstance(last, UnsupportedModelError):
            raise last

    def close(self) -> None:
        if self._sat:
            self._sat.close()


def _handing_over(stage: Callable[..., object], reason: Exception) -> Exception:
    log.debug("%s: handing over, %s", _name(stage), str(reason) or "out of budget")
    return reason.with_traceback(None)  # Its frames may hold a large formula.


def _name(stage: Callable[..., object]) -> str:
    while isinstance(stage, partial):
        stage = stage.args[0] if callable(stage.args[0]) else stage.func
    return stage.__name__.strip("_")
