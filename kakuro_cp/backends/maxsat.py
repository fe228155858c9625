"""PySAT's core-guided MaxSAT solver, made to obey the time limit and Ctrl-C."""

from collections.abc import Sequence

from pysat.examples.rc2 import RC2Stratified
from pysat.formula import WCNF

from kakuro_cp.backends.pysat_calls import load, run_limited
from kakuro_cp.encoders.formula import Formula
from kakuro_cp.meter import Meter


class StoppableRC2(RC2Stratified):  # type: ignore[misc]
    """At any moment, `cost` is a proved lower bound on the weight of the falsified literals."""

    def __init__(
        self,
        formula: Formula,
        soft: Sequence[tuple[int, int]],
        certain: int,
        solver: str,
        meter: Meter,
        budget: int | None,
    ) -> None:
        self._formula = formula
        self._certain = certain
        self._meter = meter
        self._budget = budget
        wcnf = WCNF()
        wcnf.nv = formula.top
        wcnf.soft = [[literal] for literal, _ in soft]
        wcnf.wght = [weight for _, weight in soft]
        super().__init__(wcnf, solver=solver)

    def optimum(self) -> list[int]:
        """An optimal assignment of the formula, which must be satisfiable."""
        load(self.oracle, self._formula.clauses, self._meter)
        assignment: list[int] = self.compute()
        return assignment

    def _call_oracle(self, assumptions: Sequence[int] = (), expect_interrupt: bool = False) -> bool:
        # Every SAT call of RC2 passes through here.
        self._meter.improve(bound=self._certain + self.cost)
        return run_limited(self.oracle, self.solver, assumptions, self._meter, self._budget)
