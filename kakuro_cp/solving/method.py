"""What a caller may choose about solving, and how a solver is opened accordingly."""

import random
from dataclasses import dataclass
from numbers import Integral

from kakuro_cp.backends import solvers
from kakuro_cp.backends.base import Backend
from kakuro_cp.encoders import all_different, choices, cnf, cpsat
from kakuro_cp.encoders.encoding import Encoding
from kakuro_cp.errors import PuzzleError, quoted, unknown_name
from kakuro_cp.meter import Meter
from kakuro_cp.model import Model

BACKENDS = ("auto", "sat", "cpsat")


@dataclass(frozen=True)
class Method:
    """The caller's choices, validated. Naming an encoding or a solver selects its backend."""

    backend: str = "auto"
    encoding: str | Encoding | None = None
    solver: solvers.SolverLike | None = None
    presolve: bool = True
    seed: int = 0
    cpsat_parameters: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.backend not in BACKENDS:
            raise unknown_name("backend", self.backend, BACKENDS)
        if type(self.seed) is not int:
            if not isinstance(self.seed, Integral):
                raise PuzzleError(f"the seed must be a whole number, not {quoted(self.seed)}")
            vars(self)["seed"] = int(self.seed)
        if self.backend == "auto" and (self.encoding is not None or self.solver is not None):
            vars(self)["backend"] = "cpsat" if self.encoding in cpsat.CPSAT_ENCODINGS else "sat"
        if self.backend == "cpsat":
            cpsat.checked_encoding(self.encoding)
            if self.solver is not None:
                raise PuzzleError(f"the solver {self.solver} belongs to the sat backend, not cpsat")
        elif self.backend == "sat":
            choices.resolved(self.encoding)
            solvers.require(self.sat_solver)

    @property
    def is_default(self) -> bool:
        return self.backend == "auto" and self.presolve and not self.seed

    @property
    def sat_solver(self) -> solvers.SolverLike:
        return solvers.DEFAULT_SOLVER if self.solver is None else self.solver

    def require(self, model: Model, repeated: bool) -> None:
        """Refuse, before any work, an encoding or a solver that does not suit the call."""
        if self.backend == "sat":
            choices.resolved(self.encoding, model)
            solvers.require(self.sat_solver, repeated=repeated)

    # Each backend is imported when it is opened, so that no call pays for one it does not use.

    def open_sat(self, model: Model, meter: Meter, budget: int | None = None) -> Backend:
        from kakuro_cp.backends.sat import SatBackend

        meter.decided_by = "sat"
        meter.begin("encode")
        encoding, solver = self.encoding, self.sat_solver
        if self.backend == "auto" and all_different.segments(model):
            encoding = "triads"  # Slower to build, but with the fewest conflicts on a hard Sudoku.
        if isinstance(solver, str) and solvers.SOLVERS[solver].stopped_by == "process":
            solver = solvers.in_child(solver)
        # Cuts need a solver that keeps running, and MaxSAT needs the whole formula.
        lazily = isinstance(solver, str) and model.objective is None
        parts = choices.resolved(encoding)
        formula = cnf.to_cnf(model, parts, meter, lazily=lazily)
        if self.seed and self.backend == "sat":
            # First guesses alone leave MiniSat's search as it is: it starts on auxiliary variables.
            random.Random(self.seed).shuffle(formula.clauses)
        if isinstance(solver, str):
            return SatBackend(
                formula, solver, meter, seed=self.seed, budget=budget, objective=parts.objective
            )
        from kakuro_cp.backends.external import ExternalBackend

        return ExternalBackend(formula, solver, meter)

    def open_cpsat(self, model: Model, meter: Meter) -> Backend:
        from kakuro_cp.backends.cpsat import CpSatBackend

        encoding = cpsat.checked_encoding(self.encoding)
        return CpSatBackend(model, encoding, meter, self.seed, self.cpsat_parameters)


AUTO = Method()
