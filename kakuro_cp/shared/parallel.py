"""Map a function over a stream, in order, on any `concurrent.futures.Executor`.

The modules for processes are slow to import, so they are loaded only when there are workers.
"""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from kakuro_cp.errors import PuzzleError, WorkerError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future
    from multiprocessing.connection import Connection

    from kakuro_cp.meter import Cancel

T = TypeVar("T")
R = TypeVar("R")

# Chunks grow until each takes this long, which hides the cost of sending them.
_CHUNK_SECONDS = 0.1
_LARGEST_CHUNK = 128
_CHUNKS_PER_WORKER = 3
_POLL_SECONDS = 0.02
# A process on Windows can wait on 63 handles, of which the pool needs two.
_MOST_JOBS_ON_WINDOWS = 61

_working = threading.Event()


class EndsChunk:
    """The base of an item that is as much work as a chunk should hold."""


def ordered_map(
    function: Callable[..., R],
    items: Iterable[T],
    jobs: int | None,
    executor: Executor | None,
    cancel: Cancel | None = None,
) -> Generator[tuple[T, R], None, None]:
    """Each item with its result. An error is raised in its turn, after the results before it.

    A `cancel` is passed to the function by that name, in a form that reaches other processes.
    """
    relay = None if cancel is None else _Relay(cancel)
    function = function if relay is None else partial(function, cancel=relay)
    if executor is not None:
        yield from _in_chunks(function, iter(items), executor, jobs or os.cpu_count() or 1, relay)
    elif jobs is not None and jobs > 1:
        jobs = min(jobs, _MOST_JOBS_ON_WINDOWS) if sys.platform == "win32" else jobs
        with _local_pool(jobs) as pool:
            yield from _in_chunks(function, iter(items), pool, jobs, relay, withdraw=False)
    else:
        yield from ((item, function(item)) for item in items)


class _Relay:
    """A `cancel` that can be pickled. A copy on this machine learns from a file that it was set.

    A copy on another machine knows only whether it was set when its chunk was sent.
    """

    def __init__(self, cancel: Cancel) -> None:
        from tempfile import gettempdir

        self._original: Cancel | None = cancel
        self._was_set = False
        self.flag = Path(gettempdir(), f"kakuro-cp-{os.urandom(16).hex()}.cancelled")

    def __getstate__(self) -> dict[str, Any]:
        return {"_original": None, "_was_set": self.is_set(), "flag": self.flag}

    def is_set(self) -> bool:
        if self._original is None:
            return self._was_set or os.access(self.flag, os.F_OK)
        return self._original.is_set()

    def watch_until_done(self, future: Future[Any]) -> None:
        from concurrent.futures import wait

        while not self.is_set():
            if future.done() or wait([future], _POLL_SECONDS).done:
                return
        self.flag.touch()


def _in_chunks(
    function: Callable[[T], R],
    items: Iterator[T],
    executor: Executor,
    workers: int,
    relay: _Relay | None,
    withdraw: bool = True,
) -> Iterator[tuple[T, R]]:
    from concurrent.futures import BrokenExecutor, CancelledError

    in_flight: deque[tuple[list[T], Future[tuple[list[R], PuzzleError | None, float]]]] = deque()
    size, exhausted = 1, False
    final_error: Exception | None = None
    try:
        while True:
            while not exhausted and len(in_flight) < _CHUNKS_PER_WORKER * workers:
                chunk, final_error = _take(items, size)
                exhausted = not chunk or final_error is not None
                try:
                    if chunk:
                        in_flight.append((chunk, executor.submit(_run_chunk, function, chunk)))
                except BrokenExecutor as broken:
                    exhausted, final_error = True, _worker_error(broken)
            if not in_flight:
                break
            chunk, future = in_flight.popleft()
            try:
                if relay:
                    relay.watch_until_done(future)
                results, error, seconds = future.result()
            except (Exception, CancelledError) as failure:
                raise _worker_error(failure) from failure
            yield from zip(chunk, results)
            if error:
                raise error
            fitting = int(_CHUNK_SECONDS * len(chunk) / max(seconds, 1e-6))
            size = max(1, min(fitting, 2 * size, _LARGEST_CHUNK))
    finally:
        for _, future in in_flight if withdraw else ():
            future.cancel()
        if relay:
            relay.flag.unlink(missing_ok=True)
    if final_error:
        raise final_error


def _take(items: Iterator[T], count: int) -> tuple[list[T], Exception | None]:
    chunk = []
    try:
        for _, item in zip(range(count), items):
            chunk.append(item)
            if isinstance(item, EndsChunk):
                break
    except Exception as error:
        return chunk, error
    return chunk, None


def _worker_error(cause: BaseException) -> WorkerError:
    from concurrent.futures import BrokenExecutor

    if isinstance(cause, BrokenExecutor) or type(cause).__name__ == "KilledWorker":
        return WorkerError("a worker process died, perhaps killed or out of memory")
    if isinstance(cause, MemoryError):
        return WorkerError("a worker ran out of memory")
    return WorkerError(f"a worker failed with {type(cause).__name__}: {cause}")


def _run_chunk(
    function: Callable[[T], R], chunk: list[T]
) -> tuple[list[R], PuzzleError | None, float]:
    start = time.perf_counter()
    results: list[R] = []
    _working.set()
    try:
        results.extend(map(function, chunk))
    except PuzzleError as error:
        return results, error, 0.0
    finally:
        _working.clear()
    return results, None, time.perf_counter() - start


@contextmanager
def _local_pool(jobs: int) -> Iterator[Executor]:
    """A process pool whose workers are killed, even mid-task, if the block fails or we die."""
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    stop_signal, stop = multiprocessing.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(stop_signal,))
    with stop_signal, stop, pool:
        try:
            yield pool
        except BaseException:
            stop.send(None)
            raise


def _start_worker(stop_signal: Connection[Any, Any]) -> None:
    import multiprocessing
    from multiprocessing.connection import wait

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        wait([stop_signal, parent.sentinel])
        # Dying halfway through sending a result would leave the pool waiting for the rest.
        while parent.is_alive() and not _working.is_set():
            time.sleep(0.005)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
