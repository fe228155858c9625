"""Finish the work in hand before waiting on a pipe, whose writer may be waiting for the answers."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

_MOST_BYTES = 1 << 20


class _WorkFailed(Exception):
    """Carries a failure past the readers, which would take it for a fault of the input."""


class Pipes:
    def __init__(self) -> None:
        self._work: Callable[[], None] | None = None

    def watched(self, stream: "io.BufferedReader[Any]") -> io.RawIOBase:
        return _Pipe(stream, self._finish_work)

    @contextmanager
    def before_waiting(self, work: Callable[[], None]) -> Iterator[None]:
        """Within the block, `work` is called whenever a read may have to wait."""
        self._work = work
        try:
            yield
        except _WorkFailed as failure:
            raise failure.args[0] from None
        finally:
            self._work = None

    def _finish_work(self) -> None:
        try:
            if self._work:
                self._work()
        except Exception as error:
            raise _WorkFailed(error) from error


class _Pipe(io.RawIOBase):
    """Takes all that has arrived at once, so that a fast writer makes for large chunks."""

    def __init__(self, stream: "io.BufferedReader[Any]", before_read: Callable[[], None]) -> None:
        self._stream, self._before_read, self._arrived = stream, before_read, io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if size := self._arrived.readinto(buffer):
            return size
        self._before_read()
        self._arrived = io.BytesIO(self._stream.read1(_MOST_BYTES))
        return self._arrived.readinto(buffer)
