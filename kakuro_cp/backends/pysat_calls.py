"""Load and run one of PySAT's solvers so that it can be stopped."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from itertools import repeat
from typing import Any

import pysolvers
from pysat.solvers import Minisat22

from kakuro_cp.backends.base import OutOfBudget
from kakuro_cp.backends.solvers import SOLVERS
from kakuro_cp.backends.stopping import run_stoppable
from kakuro_cp.meter import Meter

# Most calls end within this much work, and so never pay for a thread.
_INLINE_CONFLICTS = 2_000
_INLINE_PROPAGATIONS = 500_000
_SLICE_CONFLICTS = 1_000
_CLAUSES_BETWEEN_CLOCK_READS = 20_000


def run_limited(
    native: Any, name: str, assumptions: Sequence[int], meter: Meter, budget: int | None = None
) -> bool:
    """Whether the formula in a PySAT solver is satisfiable, within the time and conflict limits.

    Plain `solve` is never used: it installs a SIGINT handler that it does not undo, and after an
    interrupt it calls a satisfiable formula unsatisfiable.
    """
    meter.check()
    ways = {"interrupt": _with_interrupt, "restart": _until_restart, "slices": _in_slices}
    if (answer := ways[SOLVERS[name].stopped_by](native, assumptions, meter, budget)) is None:
        meter.check()
        raise OutOfBudget
    return answer


def _with_interrupt(
    native: Any, assumptions: Sequence[int], meter: Meter, budget: int | None
) -> bool | None:
    solve: Callable[[], bool | None] = partial(
        native.solve_limited, assumptions, expect_interrupt=True
    )
    native.conf_budget(_INLINE_CONFLICTS)
    native.prop_budget(_INLINE_PROPAGATIONS)
    if (answer := solve()) is not None:
        return answer
    native.conf_budget(-1)  # This lifts both budgets.
    if budget is not None:
        native.conf_budget(budget)
    try:
        return run_stoppable(solve, native.interrupt, meter)
    finally:
        native.clear_interrupt()


def _until_restart(
    native: Any, assumptions: Sequence[int], meter: Meter, budget: int | None
) -> bool | None:
    """Glucose heeds an interrupt or a budget only at a restart, which can be seconds away.

    So nobody waits for it: a solver that is late is left to its thread, which frees it.
    """
    ended = threading.Event()

    def solve() -> bool | None:
        try:
            answer: bool | None = native.solve_limited(assumptions, expect_interrupt=True)
            return answer
        finally:
            ended.set()

    def free_when_ended() -> None:
        ended.wait()
        type(native).delete(native)

    native.conf_budget(-1 if budget is None else budget)
    try:
        return run_stoppable(solve, None, meter, daemon=True)
    except BaseException:
        native.interrupt()
        native.delete = lambda: None
        native.accum_stats = partial(dict, native.accum_stats())
        threading.Thread(target=free_when_ended, daemon=True).start()
        raise


def _in_slices(
    native: Any, assumptions: Sequence[int], meter: Meter, budget: int | None
) -> bool | None:
    # Always off the main thread, where PySAT would install its own SIGINT handler.
    stopped = threading.Event()

    def solve() -> bool | None:
        answer: bool | None = None
        spent = 0
        while answer is None and not stopped.is_set() and (budget is None or spent < budget):
            native.conf_budget(_SLICE_CONFLICTS)
            answer = native.solve_limited(assumptions)
            spent += _SLICE_CONFLICTS
        return answer

    return run_stoppable(solve, stopped.set, meter)


def load(native: Any, clauses: Sequence[list[int]], meter: Meter) -> None:
    for start in range(0, len(clauses), _CLAUSES_BETWEEN_CLOCK_READS):
        meter.check()
        some = clauses[start : start + _CLAUSES_BETWEEN_CLOCK_READS]
        if type(native) is Minisat22 and native.minisat:
            # What `append_formula` does, without a call in Python for each clause.
            deque(map(pysolvers.minisat22_add_cl, repeat(native.minisat), some), maxlen=0)
        else:
            native.append_formula(some)
