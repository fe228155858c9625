"""Run puzzles under encodings and solvers, and tabulate the work that each took."""

from __future__ import annotations

import multiprocessing
import os
import pickle
import sys
import warnings
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Any

from kakuro_cp.api import PuzzleLike, as_puzzle
from kakuro_cp.backends.solvers import DEFAULT_SOLVER, ExternalSolver, SolverLike, require
from kakuro_cp.encoders import cnf
from kakuro_cp.encoders.cpsat import CPSAT_ENCODINGS
from kakuro_cp.encoders.encoding import Encoding
from kakuro_cp.errors import PuzzleError, WorkerError
from kakuro_cp.meter import Cancel, check_limits
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.shared.arguments import whole_number
from kakuro_cp.shared.parallel import ordered_map
from kakuro_cp.shared.progress import with_progress
from kakuro_cp.study.runs import CPSAT, Row, Run, Settings, flag_faults, measure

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
) -> pd.DataFrame:
    """One row for each puzzle, encoding, solver and seed, also if the run times out or fails.

    By default, every CNF encoding that applies is run on the default solver. The solver "cpsat"
    goes with the CP-SAT encodings. A mapping gives the puzzles their names in the table. Runs
    that contradict each other are marked in the column `disagrees`, and a warning names them.

    >>> import kakuro_cp as kc
    >>> table = kc.compare([".1....2.3......2"], encodings=["minimal", "triads"], progress=False)
    >>> table[["encoding", "status"]].values.tolist()
    [['minimal', 'unique'], ['triads', 'unique']]
    """
    import pandas as pd

    check_limits(time_limit, cancel)
    plan = Plan(_named(puzzles), encodings, solvers, seeds, Settings(time_limit, presolve, prove))
    with closing(plan.rows(plan.runs, jobs, executor, cancel)) as coming:
        rows = list(with_progress(coming, progress, len(plan.runs), "runs"))
    if faults := flag_faults(rows):
        warnings.warn("\n".join(faults), stacklevel=2)
    return pd.DataFrame(rows)


class Plan:
    """The runs of a comparison. Whatever cannot run is refused here, before any work."""

    def __init__(
        self,
        puzzles: Mapping[str, Puzzle],
        encodings: Any,
        solvers: Any,
        seeds: int,
        settings: Settings,
    ) -> None:
        check_limits(settings.time_limit)
        self.settings = settings
        all_seeds = range(whole_number(seeds, "the number of seeds", 1))
        pairs = _pairs(_listed(encodings, "encodings"), _listed(solvers, "solvers"), settings.prove)
        self._own = {str(e): e for e, _ in pairs if not isinstance(e, str)}
        self.runs: list[Run] = []
        for name, puzzle in puzzles.items():
            model = puzzle.model()
            for encoding, solver in pairs:
                if solver == CPSAT or cnf.applies(encoding, model):
                    self.runs += [Run(name, puzzle, str(encoding), solver, s) for s in all_seeds]
        if not self.runs:
            raise PuzzleError(
                "nothing to compare: no puzzle, or none that these encodings apply to"
            )

    def rows(
        self,
        runs: Iterable[Run],
        jobs: int | None,
        executor: Executor | None = None,
        cancel: Cancel | None = None,
    ) -> Generator[Row, None, None]:
        """The row of each of these runs, in order."""
        jobs = None if jobs is None else whole_number(jobs, "jobs", 1)
        sent = executor is not None or (jobs not in (None, 1) and not _workers_fork())
        if sent and executor is None:
            _require_importable(self._own)
        _inherited[id(self)] = self._own
        task = partial(_row, self._own if sent else id(self), self.settings)
        try:
            with closing(ordered_map(task, runs, jobs, executor, cancel)) as outcomes:
                yield from (row for _, row in outcomes)
        except WorkerError:
            # Threads and Dask can take any function, so an executor is given its chance.
            _require_importable(self._own if sent else {})
            raise
        finally:
            del _inherited[id(self)]


def _row(
    own: dict[str, Encoding] | int, settings: Settings, run: Run, cancel: Cancel | None = None
) -> Row:
    encodings = _inherited[own] if isinstance(own, int) else own
    return measure(run, encodings.get(run.encoding, run.encoding), settings, cancel)


def _workers_fork() -> bool:
    return multiprocessing.get_start_method() == "fork"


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
    sat_solvers = [solver for solver in solvers if solver != CPSAT]
    for solver in sat_solvers:
        require(solver, repeated=prove)
    for_cpsat = [e for e in encodings if isinstance(e, str) and e in CPSAT_ENCODINGS]
    for_sat = [encoding for encoding in encodings if encoding not in for_cpsat]
    for encoding in for_sat:
        cnf.resolved(encoding)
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
