"""Run native code so that a time limit or Ctrl-C can stop it.

Python handles signals only between bytecodes, and the solvers' own handlers leave the process
broken. So the solver works on a second thread while the caller's thread waits and watches.
"""

import threading
from collections.abc import Callable
from typing import TypeVar

from kakuro_cp.meter import Meter

T = TypeVar("T")

POLL_SECONDS = 0.02


def run_stoppable(
    work: Callable[[], T], stop: Callable[[], object] | None, meter: Meter, daemon: bool = False
) -> T:
    """The result of `work`, which `stop` cuts short once the time is up.

    Work that has no `stop` is left to finish in the background, and `TimeLimitError` is raised.
    Python waits for it before exiting, unless it is a `daemon`.
    """
    from concurrent.futures import Future  # Slow to import, and most calls end without a thread.

    outcome: Future[T] = Future()
    finished = threading.Event()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)
        finally:
            finished.set()

    thread = threading.Thread(target=run, name="kakuro-cp solver", daemon=daemon)
    try:
        thread.start()
        while not finished.wait(min(POLL_SECONDS, meter.remaining())) and meter.remaining():
            pass
    finally:
        if stop is not None and thread.ident is not None:
            _stop_until(finished, stop)
    if not finished.is_set():
        meter.check()
    return outcome.result()


def _stop_until(finished: threading.Event, stop: Callable[[], object]) -> None:
    # A stop that arrives before the solver has started is lost, so it is repeated. A second
    # Ctrl-C has to wait, or the caller would free the solver while it is still running.
    interrupted = False
    while not finished.is_set():
        try:
            stop()
            finished.wait(POLL_SECONDS)
        except KeyboardInterrupt:
            interrupted = True
    if interrupted:
        raise KeyboardInterrupt
