"""Run puzzles under encodings and solvers, and tabulate the work that each took."""

import gc
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from itertools import product
from typing import Any

import pandas as pd

from kakuro_cp.api import PuzzleLike, as_puzzle, solve
from kakuro_cp.backends.solvers import DEFAULT_SOLVER, require
from kakuro_cp.encoders import cnf
from kakuro_cp.encoders.cpsat import CPSAT_ENCODINGS
from kakuro_cp.errors import PuzzleError
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.result import Result
from kakuro_cp.search import timed_out
from kakuro_cp.shared.progress import with_progress

CPSAT = "cpsat"

_PHASES = ("encode", "load", "solve")
_COUNTS = ("variables", "clauses", "conflicts", "decisions")


def compare(
    puzzles: PuzzleLike | Iterable[PuzzleLike] | Mapping[str, PuzzleLike],
    *,
    encodings: Iterable[str] | None = None,
    solvers: Iterable[str] | None = None,
    time_limit: float | None = 10.0,
    presolve: bool = False,
    prove: bool = True,
    progress: bool = True,
) -> pd.DataFrame:
    """One row for each puzzle, encoding and solver. A run that times out is a row too.

    By default, every CNF encoding that applies is run on the default solver. The solver "cpsat"
    goes with the CP-SAT encodings. A mapping gives the puzzles their names in the table.
    """
    Meter(time_limit)
    named = _named(puzzles)
    pairs = _pairs(_names(encodings), _names(solvers), prove)
    runs = []
    for name, puzzle in named.items():
        suitable = {*cnf.applicable(puzzle.model()), *CPSAT_ENCODINGS}
        runs += [(name, e, s) for e, s in pairs if suitable.issuperset(e.split("+"))]
    if not runs:
        raise PuzzleError("nothing to compare: no puzzle, or none that these encodings apply to")
    # Imports are not part of any run's time.
    import_module("pysat.solvers")
    if any(solver == CPSAT for _, _, solver in runs):
        import_module("ortools.sat.python.cp_model")

    rows = []
    for name, encoding, solver in with_progress(runs, progress, len(runs), "runs"):
        with _collector_paused():
            result = solve(
                named[name],
                encoding=encoding,
                solver=None if solver == CPSAT else solver,
                presolve=presolve,
                prove=prove,
                time_limit=time_limit,
            )
        run = {"puzzle": name, "kind": result.puzzle.kind, "encoding": encoding, "solver": solver}
        rows.append(run | _measures(result, prove))
    return pd.DataFrame(rows)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """As timeit does: one full garbage collection takes longer than most runs."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _measures(result: Result, prove: bool) -> dict[str, Any]:
    stats = result.stats
    return {
        "status": result.status.value,
        "timed_out": timed_out(result.status, prove),
        **{name: getattr(stats, name) for name in _COUNTS},
        **{f"{phase}_time": stats.seconds.get(phase, 0.0) for phase in _PHASES},
        "total_time": sum(stats.seconds.values()),
    }


def _names(names: Iterable[str] | None) -> list[str]:
    return [names] if isinstance(names, str) else list(dict.fromkeys(names or ()))


def _pairs(encodings: list[str], solvers: list[str], prove: bool) -> list[tuple[str, str]]:
    """Each encoding with each solver of its backend. Whatever cannot run is refused now."""
    sat_solvers = [solver for solver in solvers if solver != CPSAT]
    for solver in sat_solvers:
        require(solver, repeated=prove)
    for_cpsat = [encoding for encoding in encodings if encoding in CPSAT_ENCODINGS]
    for_sat = [encoding for encoding in encodings if encoding not in CPSAT_ENCODINGS]
    for encoding in for_sat:
        cnf.named(encoding)
    if not for_sat and (sat_solvers or not (encodings or solvers)):
        for_sat = list(cnf.ENCODINGS)
    if not for_cpsat and CPSAT in solvers:
        for_cpsat = list(CPSAT_ENCODINGS)
    return [*product(for_sat, sat_solvers or [DEFAULT_SOLVER]), *product(for_cpsat, [CPSAT])]


def _named(puzzles: Any) -> dict[str, Puzzle]:
    if isinstance(puzzles, Mapping):
        return {str(name): as_puzzle(puzzle) for name, puzzle in puzzles.items()}
    if isinstance(puzzles, str | os.PathLike) or not isinstance(puzzles, Iterable):
        puzzles = [puzzles]
    return dict(_numbered(map(as_puzzle, puzzles)))


def _numbered(puzzles: Iterable[Puzzle]) -> Iterator[tuple[str, Puzzle]]:
    for number, puzzle in enumerate(puzzles, 1):
        yield f"#{number} {puzzle.title or puzzle.kind}", puzzle
