"""One run of a comparison, the row that it gives, and what rows say of each other."""

from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NamedTuple

from kakuro_cp.api import solved
from kakuro_cp.backends.cpsat import checked_parameters
from kakuro_cp.backends.solvers import ExternalSolver, SolverLike
from kakuro_cp.errors import PuzzleError
from kakuro_cp.meter import Cancel, Meter, Stats
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.search import Status, timed_out
from kakuro_cp.shared.collector import collector_paused
from kakuro_cp.solving.method import Method

CPSAT = "cpsat"
FAILED = "error"

Row = dict[str, Any]


class Settings(NamedTuple):
    time_limit: float | None
    presolve: bool
    prove: bool


class SolverRun(NamedTuple):
    """It holds the name of its encoding, whose functions may be unable to travel to a worker."""

    name: str
    puzzle: Puzzle
    encoding: str
    solver: SolverLike
    seed: int
    parameters: str
    """For CP-SAT, all that differ from its own defaults."""

    @property
    def identity(self) -> Row:
        """The columns of its row that say what ran."""
        names = {"puzzle": self.name, "kind": self.puzzle.kind, "encoding": self.encoding}
        return names | {
            "solver": str(self.solver),
            "seed": self.seed,
            "title": self.puzzle.title_text,
        }


def is_cpsat(solver: SolverLike) -> bool:
    return isinstance(solver, str) and solver.partition(":")[0] == CPSAT


def cpsat_parameters(solver: str) -> tuple[str, ...]:
    """The name=value settings in a name such as "cpsat:num_workers=8:symmetry_level=2"."""
    return checked_parameters(tuple(solver.split(":")[1:]))


def measure(run: SolverRun, encoding: Any, settings: Settings, cancel: Cancel | None) -> Row:
    """The run's row. Whatever a user's encoding or solver does wrong is recorded there."""
    # Imports are not part of any run's time.
    import_module("kakuro_cp.backends.sat")
    import_module("kakuro_cp.backends.external")
    solver: SolverLike | None = run.solver
    parameters: tuple[str, ...] = ()
    if is_cpsat(run.solver):
        import_module("ortools.sat.python.cp_model")
        solver, parameters = None, cpsat_parameters(str(run.solver))
    try:
        # As timeit does: one full garbage collection takes longer than most runs.
        with collector_paused():
            method = Method("auto", encoding, solver, settings.presolve, run.seed, parameters)
            result = solved(run.puzzle, Meter(settings.time_limit, cancel), method, settings.prove)
    except Exception as failure:
        kind = "" if isinstance(failure, PuzzleError) else f"{type(failure).__name__}: "
        status, late, stats, objective, error = FAILED, False, Stats(), None, f"{kind}{failure}"
    else:
        status, late = result.status.value, timed_out(result.status, settings.prove)
        stats, objective, error = result.stats, result.objective, ""
    counted = not isinstance(solver, ExternalSolver)
    return {
        **run.identity,
        "status": status,
        "timed_out": late,
        "variables": stats.variables,
        "clauses": stats.clauses,
        "conflicts": stats.conflicts if counted else float("nan"),
        "decisions": stats.decisions if counted else float("nan"),
        **{f"{phase}_time": stats.seconds.get(phase, 0.0) for phase in ("encode", "load", "solve")},
        "total_time": sum(stats.seconds.values(), 0.0),
        "objective": objective,
        "error": error,
        "disagrees": False,
        "parameters": run.parameters,
    }


def flag_faults(rows: Sequence[Row]) -> list[str]:
    """Mark each row that another contradicts. Returns a sentence for each dispute and failure."""
    claims: dict[str, dict[_Claim, list[Row]]] = defaultdict(lambda: defaultdict(list))
    failures: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        row["disagrees"] = False
        if row["status"] == FAILED:
            failures[_method(row)].append(row)
        elif row["status"] != Status.UNKNOWN:
            claims[row["puzzle"]][_Claim(row["status"], row["objective"])].append(row)
    faults = []
    for puzzle, made in claims.items():
        sides = []
        for claim, runs in made.items():
            if any(claim.denies(other) or other.denies(claim) for other in made):
                for row in runs:
                    row["disagrees"] = True
                sides.append(f"{claim} by {', '.join(dict.fromkeys(map(_method, runs)))}")
        if sides:
            faults.append(f"the verdicts on {puzzle} disagree: {'; '.join(sides)}")
    for method, runs in failures.items():
        more = f" (and in {len(runs) - 1} more of its runs)" * (len(runs) > 1)
        faults.append(f"{method} failed on {runs[0]['puzzle']}{more}: {runs[0]['error']}")
    return faults


class _Claim(NamedTuple):
    status: str
    objective: int | None

    def denies(self, other: "_Claim") -> bool:
        """A solution without a proof denies nothing, but a proof can deny it."""
        if self.status == Status.SOLVED:
            return False
        if other.status == Status.SOLVED and self.status != Status.UNSOLVABLE:
            return (other.objective or 0) < (self.objective or 0)
        return self != other

    def __str__(self) -> str:
        return self.status if self.objective is None else f"{self.status} at {self.objective}"


def _method(row: Row) -> str:
    return f"{row['encoding']} with {row['solver']}"
