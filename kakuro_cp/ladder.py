"""Which method meets a model, and in what order: presolve, then SAT, then CP-SAT."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from numbers import Integral

from kakuro_cp import search
from kakuro_cp.backends import solvers
from kakuro_cp.backends.base import Backend
from kakuro_cp.encoders import cnf, cpsat
from kakuro_cp.errors import PuzzleError, TimeLimitError, quoted, unknown_name
from kakuro_cp.meter import Meter
from kakuro_cp.model import Clause, Model, Values, differs
from kakuro_cp.presolve import Contradiction, presolve
from kakuro_cp.search import Status, Verdict

BACKENDS = ("auto", "sat", "cpsat")

# Counted in conflicts and not in seconds, so that the answer does not depend on the machine.
SAT_BUDGET = 100_000
MAXSAT_BUDGET = 15_000


@dataclass(frozen=True)
class Method:
    """The caller's choices, validated. Naming an encoding or a solver selects its backend."""

    backend: str = "auto"
    encoding: str | None = None
    solver: str | None = None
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
            cpsat.named(self.encoding)
            if self.solver is not None:
                raise PuzzleError(f"the solver {self.solver} belongs to the sat backend, not cpsat")
        elif self.backend == "sat":
            cnf.named(self.encoding)
            solvers.require(self.sat_solver)

    @property
    def sat_solver(self) -> str:
        return solvers.DEFAULT_SOLVER if self.solver is None else self.solver

    def require(self, model: Model, repeated: bool) -> None:
        """Refuse, before any work, an encoding or a solver that does not suit the call."""
        if self.backend == "sat":
            cnf.named(self.encoding, model)
            solvers.require(self.sat_solver, repeated=repeated)


def decide(model: Model, method: Method, prove: bool, meter: Meter) -> Verdict:
    method.require(model, repeated=prove)
    if model.objective is not None and prove:
        return _optimise(model, method, meter)
    if model.start is not None and method.backend == "auto":
        meter.decided_by = "construction"
        return search.best_so_far(model)
    try:
        model = _presolved(model, method, meter)
    except Contradiction as contradiction:
        return Verdict(Status.UNSOLVABLE, reason=str(contradiction))
    except TimeLimitError:
        return Verdict(Status.UNKNOWN)
    if method.presolve and (values := _forced_values(model)) is not None:
        return Verdict(Status.UNIQUE, values)
    return search.decide(_rungs(model, method, meter), prove)


def all_values(model: Model, method: Method, meter: Meter) -> Iterator[Values]:
    """Every solution or, for a model with an objective, every optimal one."""
    if model.objective is not None:
        best = _optimise(model, method, meter)
        if best.status is Status.UNSOLVABLE:
            return
        if best.status is not Status.OPTIMAL or best.values is None:
            raise TimeLimitError
        yield (first := best.values)
        model = model.as_cheap_as(first)
        another = Clause([differs(v, first[v]) for v in model.answer_variables], "a new answer")
        model = replace(model, constraints=[*model.constraints, another])
    try:
        model = _presolved(model, method, meter)
    except Contradiction:
        return
    if method.presolve and (values := _forced_values(model)) is not None:
        yield values
    else:
        yield from search.enumerate_values(_rungs(model, method, meter))


def _optimise(model: Model, method: Method, meter: Meter) -> Verdict:
    try:
        # Symmetry breaking is a reduction too, so it is off when the solver must do all the work.
        smaller = _presolved(
            model.with_symmetry_broken() if method.presolve else model, method, meter
        )
    except Contradiction as contradiction:
        return Verdict(Status.UNSOLVABLE, reason=str(contradiction))
    except TimeLimitError:
        return search.best_so_far(model)
    return search.optimise(smaller, _rungs(smaller, method, meter))


def _presolved(model: Model, method: Method, meter: Meter) -> Model:
    if not method.presolve:
        return model
    meter.decided_by = "presolve"
    meter.begin("presolve")
    return presolve(model, meter)


def _forced_values(presolved: Model) -> Values | None:
    if presolved.constraints or sum(map(int.bit_count, presolved.domains)) > len(presolved.domains):
        return None
    return [domain.bit_length() - 1 for domain in presolved.domains]


def _rungs(model: Model, method: Method, meter: Meter) -> list[Callable[[], Backend]]:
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
    formula = cnf.to_cnf(model, cnf.named(method.encoding), meter)
    return SatBackend(formula, method.sat_solver, meter, seed=method.seed, budget=budget)


def _open_cpsat(model: Model, method: Method, meter: Meter) -> Backend:
    from kakuro_cp.backends.cpsat import CpSatBackend

    return CpSatBackend(model, cpsat.named(method.encoding), meter, method.seed)
