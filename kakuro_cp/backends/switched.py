"""One SAT solver that keeps what it learns, while constraints are switched on and off."""

from collections.abc import Sequence

from kakuro_cp.backends.sat import SatBackend
from kakuro_cp.backends.solvers import DEFAULT_SOLVER
from kakuro_cp.encoders.cnf import to_switched_cnf
from kakuro_cp.meter import Meter
from kakuro_cp.model import Condition, Model, Values
from kakuro_cp.shared.masks import values_of

# A question that takes more conflicts is usually one of arithmetic, which CP-SAT is better at.
_BUDGET = 20_000


class SwitchedSat(SatBackend):
    """A premise is the index of a constraint among `switches`, or a condition on a variable."""

    def __init__(self, model: Model, switches: Sequence[int], meter: Meter) -> None:
        formula, literals = to_switched_cnf(model, switches, meter)
        for variable in range(len(model.domains)):
            formula.literals(variable)  # A fixed variable gets its clause when it is first used.
        super().__init__(formula, DEFAULT_SOLVER, meter, budget=_BUDGET)
        self._literals: dict[int | Condition, int] = dict(zip(switches, literals))

    def ask(
        self,
        premises: Sequence[int | Condition],
        limit: int,
        preferred: Sequence[int],
        meter: Meter,
    ) -> tuple[list[Values], list[int | Condition]]:
        """Up to `limit` solutions and, if there is none, the premises that were to blame."""
        self.meter = meter
        assumed = list(map(self._literal, premises))
        if phases := [n for pair in enumerate(preferred) for n in self._literals_within(*pair)]:
            self.native.set_phases(phases)
        if (values := self.find(assumed)) is None:
            core = set(self.native.get_core() or ())
            return [], [premise for premise, literal in zip(premises, assumed) if literal in core]
        found, guard = [values], self.formula.new("a guard")
        try:
            while len(found) < limit:
                self.native.add_clause([-guard, *self.formula.differing_from(found[-1])])
                if (values := self.find([*assumed, guard])) is None:
                    break
                found.append(values)
        finally:
            self.native.add_clause([-guard])
        return found, []

    def _literal(self, premise: int | Condition) -> int:
        if premise not in self._literals and not isinstance(premise, int):
            variable, mask = premise
            self._literals[premise] = switch = self.formula.new("a premise")
            if self.formula.model.domains[variable] & ~mask:
                for literal in self._literals_within(variable, ~mask):
                    self.native.add_clause([-switch, -literal])
        return self._literals[premise]

    def _literals_within(self, variable: int, mask: int) -> list[int]:
        values = values_of(self.formula.model.domains[variable] & mask)
        return [self.formula.literals(variable)[value] for value in values]
