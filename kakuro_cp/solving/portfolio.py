"""Which methods are tried on a model, and in what order: the kernel, then SAT, then CP-SAT."""

import random
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Integral

from kakuro_cp.backends import solvers
from kakuro_cp.backends.base import Backend, OutOfBudget
from kakuro_cp.encoders import cnf, cpsat
from kakuro_cp.encoders.encoding import Encoding
from kakuro_cp.errors import PuzzleError, quoted, unknown_name
from kakuro_cp.meter import Meter
from kakuro_cp.model import DistinctSum, Linear, Model, Values

BACKENDS = ("auto", "sat", "cpsat")

# In nodes and conflicts and not in seconds, so that the answer does not depend on the machine.
SHORT_SEARCH, LONG_SEARCH = 200, 20_000
SAT_BUDGET = 100_000
MAXSAT_BUDGET = 15_000


@dataclass(frozen=True)
class Method:
    """The caller's choices, validated. Naming an encoding or a solver selects its backend."""

    backend: str = "auto"
    encoding: str | Encoding | None = None
    solver: solvers.SolverLike | None = None
    presolve: bool = True
    seed: int = 0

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
            cnf.resolved(self.encoding)
            solvers.require(self.sat_solver)

    @property
    def sat_solver(self) -> solvers.SolverLike:
        return solvers.DEFAULT_SOLVER if self.solver is None else self.solver

    def require(self, model: Model, repeated: bool) -> None:
        """Refuse, before any work, an encoding or a solver that does not suit the call."""
        if self.backend == "sat":
            cnf.resolved(self.encoding, model)
            solvers.require(self.sat_solver, repeated=repeated)


AUTO = Method()


def node_budgets(model: Model, method: Method) -> Iterator[int]:
    """The kernel's nodes for each solution, before and after the counting arguments."""
    if method.backend != "auto":
        yield 0
        return
    yield SHORT_SEARCH
    # Clause learning is poor at arithmetic, and better than the kernel at everything else.
    has_arithmetic = any(isinstance(c, DistinctSum | Linear) for c in model.constraints)
    # A large, open grid needs a guess for most of its cells even if none fails.
    yield len(model.domains) + (LONG_SEARCH if has_arithmetic else SHORT_SEARCH)


def first_guesses(model: Model, seed: int) -> list[int]:
    """For each variable, a random set of values for the kernel to try before the others."""
    rng = random.Random(seed)
    return [rng.getrandbits(31) & rng.getrandbits(31) for _ in model.domains]


def solutions(
    model: Model, method: Method, meter: Meter, known: Sequence[Values] = ()
) -> Generator[Values, None, None]:
    """Every solution beside the `known` ones, from the solvers."""
    found = list(known)
    for open_backend in rungs(model, method, meter):
        try:
            with open_backend() as backend:
                for values in found:
                    backend.exclude(values)
                while (solution := backend.find()) is not None:
                    yield solution
                    found.append(solution)
                    backend.exclude(solution)
                return
        except OutOfBudget:
            continue
    raise OutOfBudget


def rungs(model: Model, method: Method, meter: Meter) -> list[Callable[[], Backend]]:
    """Backends to open in turn, each taking over when the one before runs out of budget."""
    sat = partial(_open_sat, model, method, meter)
    cp_sat = partial(_open_cpsat, model, method, meter)
    if method.backend == "auto":
        budget = SAT_BUDGET if model.objective is None else MAXSAT_BUDGET
        return [partial(sat, budget=budget), cp_sat]
    return [sat if method.backend == "sat" else cp_sat]


# Each backend is imported when it is first opened, so that no call pays for one it does not use.


def _open_sat(model: Model, method: Method, meter: Meter, budget: int | None = None) -> Backend:
    from kakuro_cp.backends.sat import SatBackend

    meter.decided_by = "sat"
    meter.begin("encode")
    encoding = method.encoding
    if method.backend == "auto" and cnf.ENCODINGS["triads"].applies(model):
        encoding = "triads"  # Dearer to build, but it has the fewest conflicts on a hard Sudoku.
    formula = cnf.to_cnf(model, cnf.resolved(encoding), meter)
    if method.seed and method.backend == "sat":
        # First guesses alone leave MiniSat's search as it is: it starts on auxiliary variables.
        random.Random(method.seed).shuffle(formula.clauses)
    solver = method.sat_solver
    if isinstance(solver, str):
        if solvers.SOLVERS[solver].stopped_by != "process":
            return SatBackend(formula, solver, meter, seed=method.seed, budget=budget)
        solver = solvers.in_child(solver)
    from kakuro_cp.backends.external import ExternalBackend

    return ExternalBackend(formula, solver, meter)


def _open_cpsat(model: Model, method: Method, meter: Meter) -> Backend:
    from kakuro_cp.backends.cpsat import CpSatBackend

    return CpSatBackend(model, cpsat.checked_encoding(method.encoding), meter, method.seed)
