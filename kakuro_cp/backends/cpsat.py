"""A model in CP-SAT, on one worker so that the same seed gives the same answer."""

import importlib
import math
from functools import partial
from typing import Any

from kakuro_cp.backends.base import Backend, Optimum
from kakuro_cp.backends.stopping import run_stoppable
from kakuro_cp.encoders.cpsat import CpSatModel
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.meter import Meter
from kakuro_cp.model import Model, Values

# On small satisfaction models, CP-SAT's preparations cost more than its search.
_LEAN = {"cp_model_presolve": False, "cp_model_probing_level": 0, "symmetry_level": 0}
# Only at this level do clauses enter the linear relaxation, which proves the lower bounds.
# The gap is measured in floats, which cannot tell large costs apart.
_OPTIMISING = {**_LEAN, "linearization_level": 2, "absolute_gap_limit": 0}


class CpSatBackend(Backend):
    def __init__(self, model: Model, encoding: str, meter: Meter, seed: int = 0) -> None:
        meter.decided_by = "cpsat"
        meter.begin("load")
        # The import takes most of a second, and numpy does not survive a Ctrl-C during it.
        self._cp_model: Any = run_stoppable(
            lambda: importlib.import_module("ortools.sat.python.cp_model"), None, meter
        )
        meter.begin("encode")
        self._encoded = CpSatModel(model, encoding, meter)
        self._meter = meter
        self._seed = seed % 2**31
        proto = self._encoded.model.proto
        meter.variables, meter.clauses = len(proto.variables), len(proto.constraints)

    def find(self) -> Values | None:
        self._encoded.model.clear_objective()  # type: ignore[no-untyped-call]
        optimum = self._run(_LEAN)
        if optimum.values is None and not optimum.finished:
            raise TimeLimitError
        return optimum.values

    def exclude(self, values: Values) -> None:
        self._encoded.exclude(values)

    def minimise(self) -> Optimum:
        if start := self._encoded.source.start:
            self._encoded.hint(start)
        return self._run(_OPTIMISING)

    def _run(self, parameters: dict[str, Any]) -> Optimum:
        self._meter.begin("solve")
        self._meter.check()
        solver = self._cp_model.CpSolver()
        # CP-SAT's own SIGINT handler would replace Python's for good.
        always = {"num_workers": 1, "catch_sigint_signal": False, "random_seed": self._seed}
        for name, value in {**always, **parameters}.items():
            setattr(solver.parameters, name, value)
        model = self._encoded.model
        watcher = self._progress_watcher(solver) if parameters is _OPTIMISING else None
        solve = partial(solver.solve, model, watcher)
        status = run_stoppable(solve, solver.stop_search, self._meter).name
        self._meter.conflicts += solver.num_conflicts
        self._meter.decisions += solver.num_branches
        if status == "MODEL_INVALID":
            raise RuntimeError(f"CP-SAT refused the model: {model.validate()}")
        if status == "INFEASIBLE":
            return Optimum(None, None, finished=True)
        if status == "UNKNOWN":
            return Optimum(None, None, finished=False)
        bound = _proved_bound(solver.best_objective_bound)
        return Optimum(self._encoded.values(solver), bound, finished=status == "OPTIMAL")

    def _progress_watcher(self, solver: Any) -> Any:
        meter = self._meter

        class Watcher(self._cp_model.CpSolverSolutionCallback):  # type: ignore[name-defined,misc]
            def on_solution_callback(self) -> None:
                meter.improve(best=round(self.objective_value))

        solver.best_bound_callback = lambda bound: meter.improve(bound=_proved_bound(bound))
        return Watcher()

    def close(self) -> None:
        """Each call has a solver of its own, so nothing is left to free."""


def _proved_bound(bound: float) -> int:
    """The float may have been rounded up."""
    return math.ceil(bound - max(1e-6, 2 * math.ulp(bound)))
