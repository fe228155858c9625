"""A CNF in a PySAT solver."""

import random
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pysat.solvers import Solver

from kakuro_cp.backends.base import Backend, Optimum, OutOfBudget
from kakuro_cp.backends.pysat_calls import load, run_limited
from kakuro_cp.encoders.formula import Formula
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.meter import Meter
from kakuro_cp.model import Values


class SatBackend(Backend):
    """`budget` bounds the conflicts of each call. A non-zero seed shuffles the first guesses.

    `objective` is how it optimises: by unsatisfiable "cores", or by "descent".
    """

    def __init__(
        self,
        formula: Formula,
        solver: str,
        meter: Meter,
        *,
        seed: int = 0,
        budget: int | None = None,
        with_proof: bool = False,
        objective: str = "cores",
    ) -> None:
        meter.begin("load")
        self.formula = formula
        self.name = solver
        self.meter = meter
        self.budget = budget
        self.objective = objective
        meter.variables, meter.clauses = formula.top, len(formula.clauses)
        # The wrapper only forwards each call, which doubles the cost of loading a clause.
        self._wrapper = Solver(name=solver, with_proof=with_proof)
        self.native: Any = self._wrapper.solver
        load(self.native, formula.clauses, meter)
        if seed:
            rng = random.Random(seed)
            numbers = range(1, len(formula.assignments) + 1)
            self.native.set_phases([n if rng.getrandbits(1) else -n for n in numbers])

    def satisfiable(self, assumptions: Sequence[int] = ()) -> bool:
        self.meter.begin("solve")
        return run_limited(self.native, self.name, assumptions, self.meter, self.budget)

    def find(self, assumptions: Sequence[int] = ()) -> Values | None:
        """Solve again with the cuts of each assignment that breaks a lazy constraint."""
        while self.satisfiable(assumptions):
            assignment = self.native.get_model()
            if not self.formula.lazy or not (cuts := self.formula.cuts(assignment)):
                return self.formula.decode(assignment)
            self.native.append_formula(cuts)
        return None

    def proof(self) -> list[str]:
        lines: list[str] = self.native.get_proof()
        return lines

    def exclude(self, values: Values) -> None:
        self.native.add_clause(self.formula.differing_from(values))

    def minimise(self) -> Optimum:
        # RC2 has no solution to show until it ends, so one is found first.
        values = self.formula.model.start or self.find()
        if values is None:
            return Optimum(None, None, finished=True)
        self.meter.improve(best=self.formula.model.cost(values))
        return self._descend(values) if self.objective == "descent" else self._relax_cores(values)

    def _descend(self, values: Values) -> Optimum:
        """Ask for less until there is none, in one part of the objective after another.

        A totalizer counts each part's cost, and assumptions bound it. The other parts are assumed
        to stay as they are, which loses nothing, as they share no constraint with it.
        """
        from kakuro_cp.encoders.cheaper import excess_of, totalizers

        formula, model = self.formula, self.formula.model
        bound, loaded = model.least_cost(), len(formula.clauses)
        try:
            # A totalizer grows with the cost that it starts from, so guess cheap values first.
            self.native.set_phases([literal for literal, _ in formula.soft_clauses()[0]])
            values = min(values, self.find() or values, key=model.cost)
            self.meter.begin("encode")
            for terms, costs in totalizers(formula, values):
                self.meter.begin("load")
                load(self.native, formula.clauses[loaded:], self.meter)
                self.meter.variables, self.meter.clauses = formula.top, len(formula.clauses)
                own, loaded = {variable for _, variable in terms}, len(formula.clauses)
                others = [(v, 1 << values[v]) for _, v in model.objective or () if v not in own]
                kept = [x for same in others for x in formula.literals_of([same]) or ()]
                while excess := excess_of(terms, values, model):
                    less = [-literal for amount, literal in costs.items() if amount >= excess]
                    if (better := self.find(kept + less)) is None:
                        break
                    self.meter.improve(best=model.cost(values := better))
                self.meter.improve(bound=(bound := bound + excess))
                self.meter.begin("encode")
        except (TimeLimitError, OutOfBudget):
            return Optimum(values, bound, finished=False)
        return Optimum(values, bound, finished=True)

    def _relax_cores(self, values: Values) -> Optimum:
        from kakuro_cp.backends.maxsat import StoppableRC2

        self.meter.begin("solve")
        soft, certain = self.formula.soft_clauses()
        if not soft:
            return Optimum(values, certain, finished=True)
        with StoppableRC2(self.formula, soft, certain, self.name, self.meter, self.budget) as rc2:
            finished = False
            with suppress(TimeLimitError, OutOfBudget):
                values, finished = self.formula.decode(rc2.optimum()), True
            self.count_work(rc2.oracle)
            return Optimum(values, certain + rc2.cost, finished)

    def count_work(self, native: Any) -> None:
        totals = native.accum_stats()
        self.meter.conflicts += totals["conflicts"]
        self.meter.decisions += totals["decisions"]

    def close(self) -> None:
        if self.native is not None:
            self.count_work(self.native)
            self._wrapper.delete()
            self.native = None
