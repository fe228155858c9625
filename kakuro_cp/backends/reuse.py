"""One loaded solver for all the puzzles of a shape, with their givens passed as assumptions.

Loading the clauses costs several times more than solving a Sudoku. What the solver has learned
depends on earlier puzzles, so callers may rely on it only for answers that are unique.
"""

import threading
from collections.abc import Hashable
from dataclasses import replace

from kakuro_cp.backends.base import Backend, Optimum
from kakuro_cp.backends.sat import SatBackend
from kakuro_cp.encoders.cnf import named, to_cnf
from kakuro_cp.masks import union
from kakuro_cp.meter import Meter
from kakuro_cp.model import Model, Values

REUSED_ENCODING = "triads"
REUSED_SOLVER = "minisat22"

# Learned clauses and spent guards pile up, and slow every later puzzle.
_PUZZLES_BEFORE_REBUILD = 300
_CONFLICTS_BEFORE_REBUILD = 2_000


class _Loaded:
    """A solver that holds a shape's constraints, with every variable free."""

    def __init__(self, model: Model, meter: Meter) -> None:
        meter.begin("encode")
        self.full_domain = union(model.domains)
        empty = replace(model, domains=[self.full_domain] * len(model.domains))
        self.formula = to_cnf(empty, named(REUSED_ENCODING), meter)
        self.literals = [self.formula.literals(v) for v in range(len(model.domains))]
        self.reload(meter)

    def reload(self, meter: Meter) -> None:
        self.backend = SatBackend(self.formula, REUSED_SOLVER, meter)
        self.uses = 0

    def is_worn(self) -> bool:
        conflicts = self.backend.counted["conflicts"]
        return self.uses >= _PUZZLES_BEFORE_REBUILD or conflicts >= _CONFLICTS_BEFORE_REBUILD


class _Idle(threading.local):
    def __init__(self) -> None:
        self.by_shape: dict[Hashable, _Loaded] = {}


_idle = _Idle()


class ReusedBackend(Backend):
    """Borrows this thread's solver for the model's shape, and returns it only if all went well."""

    def __init__(self, model: Model, meter: Meter, budget: int) -> None:
        loaded = _idle.by_shape.pop(model.shape, None)
        if loaded is None or union(model.domains) & ~loaded.full_domain:
            loaded = _Loaded(model, meter)
        elif loaded.is_worn():
            loaded.reload(meter)
        loaded.uses += 1
        self._loaded, self._model, self._sat = loaded, model, loaded.backend
        self._sat.meter, self._sat.budget = meter, budget
        self._sat.report_size()
        self._guard = loaded.formula.top + loaded.uses
        full, literals = loaded.full_domain, loaded.literals
        self._open = [v for v in model.answer_variables if model.domains[v] == full]
        self._assumptions = [
            literals[variable][domain.bit_length() - 1]
            for variable, domain in enumerate(model.domains)
            if domain != full
        ]
        self._assumptions.append(self._guard)

    def find(self) -> Values | None:
        return self._sat.find(self._assumptions)

    def exclude(self, values: Values) -> None:
        literals = self._loaded.literals
        self._sat.native.add_clause([-self._guard, *[-literals[v][values[v]] for v in self._open]])

    def minimise(self) -> Optimum:
        raise NotImplementedError("a model with an objective is never given to a reused solver")

    def close(self) -> None:
        self._sat.native.add_clause([-self._guard])
        self._sat.report_work()
        _idle.by_shape[self._model.shape] = self._loaded

    def __exit__(self, *exception: object) -> None:
        if exception[0] is None:
            self.close()
        else:
            self._sat.close()
