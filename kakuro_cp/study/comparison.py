"""Run puzzles under encodings and solvers, and tabulate the work that each took."""

from __future__ import annotations

import math
import multiprocessing
import os
import pickle
import sys
import warnings
from collections.abc import Generator, Iterable, Mapping
from contextlib import closing
from functools import partial
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kakuro_cp.api import PuzzleLike, as_puzzle
from kakuro_cp.backends.cpsat import parameters_used
from kakuro_cp.backends.solvers import DEFAULT_SOLVER, ExternalSolver, SolverLike, require
from kakuro_cp.encoders import choices
from kakuro_cp.encoders.cpsat import CPSAT_ENCODINGS
from kakuro_cp.encoders.encoding import Encoding
from kakuro_cp.errors import PuzzleError, WorkerError
from kakuro_cp.meter import Cancel, check_limits
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.shared.arguments import whole_number
from kakuro_cp.shared.parallel import ordered_map
from kakuro_cp.shared.progress import with_progress
from kakuro_cp.study.run_log import RUN_COLUMNS, RunLog
from kakuro_cp.study.runs import (
    CPSAT,
    Row,
    Settings,
    SolverRun,
    cpsat_parameters,
    flag_faults,
    is_cpsat,
    measure,
)

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import pandas as pd

# Users' encodings for each comparison under way. A forked worker finds them here, unpickled.
_inherited: dict[int, dict[str, Encoding]] = {}


def compare(
    puzzles: PuzzleLike | Iterable[PuzzleLike] | Mapping[str, PuzzleLike],
    *,
    encodings: Iterable[str | Encoding] | Encoding | None = None,
    solvers: Iterable[SolverLike] | ExternalSolver | None = None,
    time_limit: float | None = 10.0,
    cancel: Cancel | None = None,
    presolve: bool = False,
    prove: bool = True,
    progress: bool = True,
    jobs: int | None = None,
    executor: Executor | None = None,
    seeds: int = 1,
    log: str | os.PathLike[str] | None = None,
) -> pd.DataFrame:
    """One row for each puzzle, encoding, solver and seed, also if the run times out or fails.

    By default, every CNF encoding that applies is run on the default solver. The solver "cpsat"
    goes with the CP-SAT encodings, and takes parameters, as in "cpsat:num_workers=8". A mapping
    gives the puzzles their names in the table. Runs that contradict each other are marked in the
    column `disagrees`, and a warning names them.
    `log` is a CSV file that gains a row as each run ends. The runs that it has are not repeated.

    >>> import kakuro_cp as kc
    >>> table = kc.compare([".1....2.3......2"], encodings=["minimal", "triads"], progress=False)
    >>> table[["encoding", "status"]].values.tolist()
    [['minimal', 'unique'], ['triads', 'unique']]
    """
    import pandas as pd

    # Whatever cannot run is refused before any work.
    check_limits(time_limit, cancel)
    jobs = None if jobs is None else whole_number(jobs, "jobs", 1)
    settings = Settings(time_limit, presolve, prove)
    pairs = _pairs(_listed(encodings, "encodings"), _listed(solvers, "solvers"), prove)
    runs = _runs(_named(puzzles), pairs, whole_number(seeds, "the number of seeds", 1), prove)
    own = {str(encoding): encoding for encoding, _ in pairs if isinstance(encoding, Encoding)}
    run_log = None if log is None else RunLog(Path(log), runs, settings)

    done = dict(run_log.done) if run_log else {}
    missing = {index: run for index, run in enumerate(runs) if index not in done}
    with closing(_measured(missing.values(), own, settings, jobs, executor, cancel)) as rows:
        for row, index in zip(with_progress(rows, progress, len(missing), "runs"), missing):
            done[index] = row
            # A cancelled run did not have its time, so it is left for the next comparison.
            if run_log and not (row["timed_out"] and cancel and cancel.is_set()):
                run_log.add(index, row)
    table = [done[index] for index in range(len(runs))]
    faults = flag_faults(table)
    if run_log:
        run_log.save()
    if faults:
        warnings.warn("\n".join(faults), stacklevel=2)
    limit = math.nan if time_limit is None else float(time_limit)
    return pd.DataFrame(table, columns=list(RUN_COLUMNS)).assign(time_limit=limit)


def _runs(
    puzzles: dict[str, Puzzle], pairs: list[tuple[Any, SolverLike]], seeds: int, prove: bool
) -> list[SolverRun]:
    runs = []
    for name, puzzle in puzzles.items():
        model = puzzle.model()
        optimising = prove and model.objective is not None
        for encoding, solver in pairs:
            if is_cpsat(solver):
                used = parameters_used(optimising, cpsat_parameters(str(solver)))
            elif choices.applies(encoding, model):
                used = ""
            else:
                continue
            runs += [SolverRun(name, puzzle, str(encoding), solver, n, used) for n in range(seeds)]
    if not runs:
        raise PuzzleError("nothing to compare: no puzzle, or none that these encodings apply to")
    return runs


def _measured(
    runs: Iterable[SolverRun],
    own: dict[str, Encoding],
    settings: Settings,
    jobs: int | None,
    executor: Executor | None,
    cancel: Cancel | None,
) -> Generator[Row, None, None]:
    """The row of each run, in order."""
    inherits = jobs in (None, 1) or multiprocessing.get_start_method() == "fork"
    sent = executor is not None or not inherits
    if sent and executor is None:
        _require_importable(own)
    _inherited[id(own)] = own
    task = partial(_row, own if sent else id(own), settings)
    try:
        with closing(ordered_map(task, runs, jobs, executor, cancel)) as outcomes:
            yield from (row for _, row in outcomes)
    except WorkerError:
        # Threads and Dask can take any function, so an executor is given its chance.
        _require_importable(own if sent else {})
        raise
    finally:
        del _inherited[id(own)]


def _row(
    own: dict[str, Encoding] | int, settings: Settings, run: SolverRun, cancel: Cancel | None = None
) -> Row:
    encodings = _inherited[own] if isinstance(own, int) else own
    return measure(run, encodings.get(run.encoding, run.encoding), settings, cancel)


def _require_importable(encodings: dict[str, Encoding]) -> None:
    interactive = not hasattr(sys.modules["__main__"], "__file__")
    for name, encoding in encodings.items():
        try:
            if b"__main__" not in pickle.dumps(encoding) or not interactive:
                continue
        except (pickle.PicklingError, AttributeError, TypeError):
            pass
        raise PuzzleError(
            f"the encoding {name} cannot be sent to a worker process; define its functions at the "
            "top level of a module that you import, or leave out jobs and executor"
        )


def _listed(given: Any, what: str) -> list[Any]:
    """Each choice once. The table knows them only by name, so no two may share one."""
    several = isinstance(given, Iterable) and not isinstance(given, str | Encoding)
    found: dict[str, Any] = {}
    for choice in given if several else [] if given is None else [given]:
        if found.setdefault(str(choice), choice) != choice:
            raise PuzzleError(f"two {what} are called {choice}; give each a name of its own")
    return list(found.values())


def _pairs(encodings: list[Any], solvers: list[Any], prove: bool) -> list[tuple[Any, SolverLike]]:
    """Each encoding with each solver of its backend."""
    sat_solvers = [solver for solver in solvers if not is_cpsat(solver)]
    cpsat_solvers = [solver for solver in solvers if is_cpsat(solver)]
    for solver in sat_solvers:
        require(solver, repeated=prove)
    for_cpsat = [e for e in encodings if isinstance(e, str) and e in CPSAT_ENCODINGS]
    for_sat = [encoding for encoding in encodings if encoding not in for_cpsat]
    for encoding in for_sat:
        choices.resolved(encoding)
    if not for_sat and (sat_solvers or not (encodings or solvers)):
        for_sat = list(choices.ENCODINGS)
    if not for_cpsat and cpsat_solvers:
        for_cpsat = list(CPSAT_ENCODINGS)
    return [
        *product(for_sat, sat_solvers or [DEFAULT_SOLVER]),
        *product(for_cpsat, cpsat_solvers or [CPSAT]),
    ]


def _named(puzzles: Any) -> dict[str, Puzzle]:
    if isinstance(puzzles, Mapping):
        return {str(name): as_puzzle(puzzle) for name, puzzle in puzzles.items()}
    if isinstance(puzzles, str | os.PathLike) or not isinstance(puzzles, Iterable):
        puzzles = [puzzles]
    numbered = enumerate(map(as_puzzle, puzzles), 1)
    return {f"#{number} {puzzle.title or puzzle.kind}": puzzle for number, puzzle in numbered}
