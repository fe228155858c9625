"""A model in CP-SAT, by default on one worker, so that the same seed gives the same answer."""

import importlib
import math
import re
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from kakuro_cp.backends.base import Backend, Optimum
from kakuro_cp.backends.stopping import run_stoppable
from kakuro_cp.encoders.cpsat import CpSatModel
from kakuro_cp.errors import PuzzleError, TimeLimitError, quoted
from kakuro_cp.meter import Meter
from kakuro_cp.model import Model, Values

# On small satisfaction models, CP-SAT's preparations cost more than its search.
_LEAN = ("num_workers=1", "cp_model_presolve=false", "cp_model_probing_level=0", "symmetry_level=0")
# Only at this level do clauses enter the linear relaxation, which proves the lower bounds.
# The gap is measured in floats, which cannot tell large costs apart.
_OPTIMISING = (*_LEAN, "linearization_level=2", "absolute_gap_limit=0")
_RESERVED = {
    "random_seed": "each run has its own seed",
    "max_time_in_seconds": "the time limit sets it",
    "catch_sigint_signal": "Ctrl-C would no longer reach Python",
    "enumerate_all_solutions": "each solution is asked for by itself",
    **dict.fromkeys(["absolute_gap_limit", "relative_gap_limit"], "optimal would not mean optimal"),
}


def parameters_used(optimising: bool, own: Sequence[str] = ()) -> str:
    """Our parameters and a caller's `own`, which replace them, each as name=value."""
    settings = (*(_OPTIMISING if optimising else _LEAN), *own)
    return " ".join({setting.partition("=")[0]: setting for setting in settings}.values())


@cache
def checked_parameters(settings: tuple[str, ...]) -> tuple[str, ...]:
    """Refuse any name=value that CP-SAT does not know, or that would falsify a run's verdict."""
    from ortools.sat.python import cp_model

    solver = cp_model.CpSolver()
    for setting in settings:
        name = setting.partition("=")[0]
        if name in _RESERVED:
            raise PuzzleError(f"the CP-SAT parameter {name} cannot be set: {_RESERVED[name]}")
        if not name.isidentifier() or not hasattr(solver.parameters, name):
            raise PuzzleError(f"CP-SAT has no parameter {quoted(name)}")
        if not re.fullmatch(r"\w+=[\w.+-]+", setting) or not _merged(solver, setting):
            raise PuzzleError(f"{quoted(setting)} gives {name} no value that CP-SAT takes")
    solver.parameters.catch_sigint_signal = solver.parameters.log_to_stdout = False
    if settings and solver.solve(cp_model.CpModel()) == cp_model.MODEL_INVALID:
        raise PuzzleError(f"CP-SAT refuses these parameters: {solver.solution_info()}")
    return settings


def _merged(solver: Any, settings: str) -> bool:
    return bool(solver.parameters.merge_text_format(settings.replace("=", ":")))


class CpSatBackend(Backend):
    def __init__(
        self,
        model: Model,
        encoding: str,
        meter: Meter,
        seed: int = 0,
        parameters: Sequence[str] = (),
    ) -> None:
        meter.decided_by = "cpsat"
        meter.begin("load")
        # The import takes most of a second, and numpy does not survive a Ctrl-C during it.
        self._cp_model: Any = run_stoppable(
            lambda: importlib.import_module("ortools.sat.python.cp_model"), None, meter
        )
        meter.begin("encode")
        self._encoded = CpSatModel(model, encoding, meter)
        self._meter = meter
        self._seed, self._parameters = seed % 2**31, parameters
        proto = self._encoded.model.proto
        meter.variables, meter.clauses = len(proto.variables), len(proto.constraints)

    def find(self) -> Values | None:
        self._encoded.model.clear_objective()  # type: ignore[no-untyped-call]
        optimum = self._run(optimising=False)
        if optimum.values is None and not optimum.finished:
            raise TimeLimitError
        return optimum.values

    def exclude(self, values: Values) -> None:
        self._encoded.exclude(values)

    def minimise(self) -> Optimum:
        if start := self._encoded.source.start:
            self._encoded.hint(start)
        return self._run(optimising=True)

    def _run(self, optimising: bool) -> Optimum:
        self._meter.begin("solve")
        self._meter.check()
        solver = self._cp_model.CpSolver()
        _merged(solver, parameters_used(optimising, self._parameters))
        solver.parameters.random_seed = self._seed
        # CP-SAT's own SIGINT handler would replace Python's for good.
        solver.parameters.catch_sigint_signal = False
        model = self._encoded.model
        watcher = self._progress_watcher(solver) if optimising else None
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


def _proved_bound(bound: float) -> int:
    """The float may have been rounded up."""
    return math.ceil(bound - max(1e-6, 2 * math.ulp(bound)))
