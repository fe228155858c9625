"""A model in the kernel, for many questions: propagation, search, and the reasons for failure."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from kakuro_cp.backends.base import Core
from kakuro_cp.errors import UnsupportedModelError
from kakuro_cp.kernel.flow import Flow
from kakuro_cp.kernel.network import Network, directions_of
from kakuro_cp.kernel.search import Kernel
from kakuro_cp.kernel.tables import NATIVE, NO_CONSTRAINT, PAUSED
from kakuro_cp.meter import Meter
from kakuro_cp.model import Constraint, Count, Model
from kakuro_cp.model.conditions import Domains
from kakuro_cp.model.lowering import lowered
from kakuro_cp.solving.method import AUTO, Method

# About a millisecond when compiled, and a tenth of a second when not.
_STEPS_BETWEEN_CLOCK_READS = 200_000
_PROBING_STEPS = 10_000_000


class Deduction(NamedTuple):
    """The constraint of this index took the values `removed` from a variable."""

    variable: int
    removed: int
    constraint: int


class Fixpoint(NamedTuple):
    """The narrower `domains`, or None and the index of the constraint in `conflict`, if any."""

    domains: list[int] | None
    conflict: int | None = None
    reasons: Sequence[Deduction] = ()


class LoadedModel:
    """For one thread, and one question at a time. The objective is no part of a question.

    A question may narrow the model's `domains`, and switch constraints `off` by their index. A sum
    that is off is also free of the rule of distinct combinations. The kernel holds the model
    lowered, but every variable and index here is the model's own.
    """

    def __init__(self, model: Model, meter: Meter | None = None, method: Method = AUTO) -> None:
        self.model, self.method = model, method
        self.meter = meter or Meter()
        self.changed_totals: dict[int, int] = {}
        self.preferred: Domains = ()
        self.beyond_the_kernel: Sequence[int] = ()
        self._kinds: set[type[Constraint]] = set()
        self._kernel: Kernel | UnsupportedModelError | None = None
        self._origins: Sequence[int] = range(len(model.constraints))
        self._parts: dict[int, list[int]] | None = None

    @property
    def kinds(self) -> set[type[Constraint]]:
        self._kinds = self._kinds or set(map(type, self.model.constraints))
        return self._kinds

    @property
    def kernel(self) -> Kernel | None:
        """None for a model that it cannot take, and when `method` leaves all to a solver."""
        if self._kernel is None and self.method.presolve:
            try:
                self._kernel = self._load()
            except UnsupportedModelError as refusal:
                self._kernel = refusal
        return self._kernel if isinstance(self._kernel, Kernel) else None

    def _load(self) -> Kernel:
        model = self.model
        if not self.kinds.issubset(NATIVE):
            constraints = list(model.constraints)
            # The decomposition of a lazy constraint is large and weak, so it is left out.
            lazy = {kind for kind in self.kinds.difference(NATIVE) if kind.is_lazy()}
            self.beyond_the_kernel = [i for i, each in enumerate(constraints) if type(each) in lazy]
            for index in self.beyond_the_kernel:
                constraints[index] = Count([], 0, 0, constraints[index].label)
            relaxed = model.derived(constraints=tuple(constraints))
            model, self._origins = lowered(relaxed, NATIVE.__contains__, self.meter.check)
            self._parts = defaultdict(list)
            for part, origin in enumerate(self._origins):
                self._parts[origin].append(part)
        self._lowered, kernel = model, Kernel(model)
        if self.method.seed:
            rng = random.Random(self.method.seed)
            kernel.prefer([rng.getrandbits(31) & rng.getrandbits(31) for _ in model.domains])
        return kernel

    @cached_property
    def flow(self) -> Flow | None:
        """The kernel's flow check, for a model whose sums cross."""
        is_crossed = self.kernel and len(directions_of(self._lowered)) > 1
        return Flow(Network(self._lowered)) if is_crossed else None

    def _parts_of(self, indices: Collection[int]) -> Collection[int]:
        parts = self._parts
        return indices if parts is None else [part for index in indices for part in parts[index]]

    def prefer(self, masks: Domains) -> None:
        """Make later solutions likely to lie within these masks, for the first variables."""
        self.preferred = masks
        if self.kernel:
            self.kernel.prefer(masks)

    @contextmanager
    def changed_total(self, index: int, total: int) -> Iterator[None]:
        """Within the block, this sum has another total."""
        run: Any = self.model.constraints[index]
        self._set_total(index, total)
        self.changed_totals[index] = total
        try:
            yield
        finally:
            del self.changed_totals[index]
            self._set_total(index, run.total)

    def _set_total(self, index: int, total: int) -> None:
        if self.kernel:
            (part,) = self._parts_of([index])
            self.kernel.set_total(part, total)

    def settled(self, domains: Domains | None, off: Collection[int]) -> Kernel:
        """The kernel at the fixpoint of a question, or else `failed`."""
        if not (kernel := self.kernel):
            raise UnsupportedModelError(str(self._kernel or "presolve is off"))
        kernel.start(domains, self._parts_of(off))
        outcome = PAUSED
        while outcome == PAUSED:
            self.meter.check()
            outcome = kernel.propagate(_STEPS_BETWEEN_CLOCK_READS)
        return kernel

    def advance(self, kernel: Kernel, nodes: int, solutions: int = 0) -> int:
        """Search within the time limit: to the next solution, or to so many in all."""
        meter, outcome = self.meter, PAUSED
        while outcome == PAUSED:
            meter.check()
            guesses, conflicts = kernel.nodes, kernel.conflicts
            outcome = kernel.search(_STEPS_BETWEEN_CLOCK_READS, nodes, solutions)
            if kernel.nodes:
                meter.decided_by = "kernel"
                meter.decisions += kernel.nodes - guesses
                meter.conflicts += kernel.conflicts - conflicts
            if solutions:
                meter.solutions = kernel.solutions
        return outcome

    def probed(self, domains: Domains | None, off: Collection[int]) -> list[int]:
        """Without the values that propagation refutes, until none is found for long."""
        kernel = self.settled(domains, off)
        kernel.begin_probing()
        outcome, fruitless = PAUSED, 0
        while outcome == PAUSED and fruitless < _PROBING_STEPS:
            self.meter.check()
            events, outcome = kernel.trail_size, kernel.probe(_STEPS_BETWEEN_CLOCK_READS)
            fruitless = 0 if kernel.trail_size > events else fruitless + _STEPS_BETWEEN_CLOCK_READS
        return [0] * len(self.model.domains) if kernel.failed else self.own(kernel.candidates())

    def own(self, per_variable: list[int]) -> list[int]:
        """Without the variables that lowering added."""
        return per_variable if self._parts is None else per_variable[: len(self.model.domains)]

    def core_since(self, kernel: Kernel, traces: int) -> Core:
        parts, variables = kernel.traced_since(traces)
        return Core({self._origins[part] for part in parts}, set(variables))

    def propagate(
        self, domains: Domains | None = None, off: Collection[int] = (), reasons: bool = False
    ) -> Fixpoint:
        """What follows without a guess. Without a kernel, nothing does."""
        if not self.kernel:
            return Fixpoint(list(self.model_with(domains).domains))
        kernel = self.settled(domains, off)
        deductions = self._deductions(kernel) if reasons else ()
        if not kernel.failed:
            return Fixpoint(self.own(kernel.candidates()), None, deductions)
        conflict = None if kernel.current == NO_CONSTRAINT else self._origins[kernel.current]
        return Fixpoint(None, conflict, deductions)

    def _deductions(self, kernel: Kernel) -> list[Deduction]:
        domains, deductions = self.own(kernel.candidates()), []
        for variable, before, reason in reversed(kernel.trail()):
            if variable < len(domains):
                removed = before & ~domains[variable]
                deductions.append(Deduction(variable, removed, self._origins[reason]))
                domains[variable] = before
        return deductions[::-1]

    def model_with(self, domains: Domains | None = None, off: Collection[int] = ()) -> Model:
        """The model that a question is about, for a solver that takes no assumptions."""
        model = self.model
        if domains is not None:
            model = model.derived(domains=tuple(map(int.__and__, model.domains, domains)))
        if not off and not self.changed_totals:
            return model
        off = set(off)
        constraints: list[Any] = list(model.constraints)
        for index, total in self.changed_totals.items():
            constraints[index] = replace(constraints[index], total=total)
        for index, sums in model.ruled_sums().items():
            ruled = [constraints[each] for each in sums if each not in off]
            constraints[index] = replace(constraints[index], sums=ruled)
        kept: list[Constraint] = [c for index, c in enumerate(constraints) if index not in off]
        return model.derived(constraints=tuple(kept))
