"""Where the commands write, and how they end."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

import click

from kakuro_cp.files import replacing, write_file
from kakuro_cp.formats.table import WRITERS
from kakuro_cp.search import Status

NO_SOLUTION, BAD_INPUT, TIMED_OUT, RUN_FAILED, INTERRUPTED, CLOSED_PIPE = 1, 2, 3, 4, 130, 141


def exit_code(*statuses: Status) -> int:
    if Status.UNKNOWN in statuses:
        return TIMED_OUT
    return NO_SOLUTION if Status.UNSOLVABLE in statuses else 0


def note(message: str) -> None:
    with _clear_of_bars():
        click.echo(message, err=True)


def report(error: Exception) -> None:
    note(f"error: {error}")


def shows_progress() -> bool:
    return sys.stderr.isatty()


def format_for(output: str | None) -> str | None:
    """The format that an output file's extension stands for."""
    suffix = Path(output or "").suffix.lower()
    return next((name for name, writer in WRITERS.items() if suffix in writer.suffixes), None)


@contextmanager
def writer(
    output: str | None, between: str = "", salvage: bool = False
) -> Iterator[Callable[[str], None]]:
    """A function that writes one record at once. With `salvage`, a failure keeps those written."""

    def keep(partial: Path) -> None:
        note(f"the finished results are in {partial}")

    target: AbstractContextManager[BinaryIO] = nullcontext(sys.stdout.buffer)
    if output is not None and output != "-":
        target = replacing(output, keep if salvage else None)
    with target as stream:
        separator = ""
        on_screen = stream.isatty()

        def write(record: str) -> None:
            nonlocal separator
            with _clear_of_bars() if on_screen else nullcontext():
                stream.write((separator + record).encode(errors="replace"))
                stream.flush()
            separator = between

        yield write


def write_whole(output: str | None, content: str | bytes) -> None:
    if output is None or output == "-":
        sys.stdout.buffer.write(content.encode() if isinstance(content, str) else content)
        sys.stdout.buffer.flush()
    else:
        write_file(output, content)


def _clear_of_bars() -> AbstractContextManager[object]:
    tqdm = sys.modules.get("tqdm")
    return tqdm.tqdm.external_write_mode(file=sys.stderr) if tqdm else nullcontext()
