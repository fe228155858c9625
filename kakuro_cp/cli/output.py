"""Where the commands write, and how they end."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import click

from kakuro_cp.cli.inputs import was_read
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.search import Status
from kakuro_cp.shared.files import Write, as_bytes, copy_beside, replacing

NO_SOLUTION, BAD_INPUT, TIMED_OUT, RUN_FAILED, INTERRUPTED, CLOSED_PIPE = 1, 2, 3, 4, 130, 141


def exit_code(*statuses: Status) -> int:
    if Status.UNKNOWN in statuses:
        return TIMED_OUT
    return NO_SOLUTION if Status.UNSOLVABLE in statuses else 0


def note(message: str) -> None:
    with _clear_of_bars():
        click.echo(message, err=True)


@contextmanager
def warnings_noted() -> Iterator[None]:
    """The library's warnings, as plain lines."""
    with warnings.catch_warnings(action="always", category=UserWarning):
        warnings.showwarning = lambda message, *_: note(f"warning: {message}")
        yield


def shows_progress() -> bool:
    return sys.stderr.isatty()


def in_full(text: str, puzzle: Puzzle, solution: Any) -> str:
    """`show` gives only the repr of a very large puzzle. A command writes its solution there."""
    if solution is None or not text.startswith(brief := repr(puzzle)):
        return text
    return Puzzle.show(puzzle, solution) + text.removeprefix(brief)


class Records:
    """Writes one record at a time, with `between` to separate them."""

    def __init__(self, write: Write, between: str, to_file: bool) -> None:
        self._write, self._between, self._separator = write, as_bytes(between), b""
        self._held: list[bytes] | None = [] if to_file else None

    def write(self, record: str | bytes) -> None:
        records = [*(self._held or ()), as_bytes(record)]
        self._write(self._separator + self._between.join(records))
        self._separator, self._held = self._between, None

    def keep_row(self, record: str) -> None:
        """Write in place of a puzzle that failed. Such records alone do not replace a file."""
        if self._held is None:
            self.write(record)
        else:
            self._held.append(as_bytes(record))


@contextmanager
def writer(output: str | None, between: str = "", salvage: bool = False) -> Iterator[Records]:
    """Records for a file or standard output. With `salvage`, a failure keeps those written."""
    if output is None or output == "-":
        yield Records(_print, between, to_file=False)
        return

    def keep_if_input(target: Path) -> None:
        if was_read(target):
            note(f"{output} was an input; its old content is in {copy_beside(target, 'bak')}")

    with replacing(output, salvage, keep_if_input) as write:
        yield Records(write, between, to_file=True)


def write_whole(output: str | None, content: str | bytes) -> None:
    with writer(output) as records:
        records.write(content)


def _print(data: bytes) -> None:
    stream = sys.stdout.buffer
    with _clear_of_bars() if "tqdm" in sys.modules and stream.isatty() else nullcontext():
        stream.write(data)
        stream.flush()


def _clear_of_bars() -> AbstractContextManager[object]:
    tqdm = sys.modules.get("tqdm")
    return tqdm.tqdm.external_write_mode(file=sys.stderr) if tqdm else nullcontext()
