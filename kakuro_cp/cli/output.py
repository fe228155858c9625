"""Where the commands write, and how they end."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

import click

from kakuro_cp.errors import PuzzleError, TimeLimitError
from kakuro_cp.files import replacing, write_file
from kakuro_cp.formats.table import WRITERS
from kakuro_cp.search import Status
from kakuro_cp.words import listing

NO_SOLUTION, BAD_INPUT, TIMED_OUT, RUN_FAILED, INTERRUPTED, CLOSED_PIPE = 1, 2, 3, 4, 130, 141


def exit_code(*statuses: Status) -> int:
    if Status.UNKNOWN in statuses:
        return TIMED_OUT
    return NO_SOLUTION if Status.UNSOLVABLE in statuses else 0


def error_code(error: PuzzleError) -> int:
    return TIMED_OUT if isinstance(error, TimeLimitError) else BAD_INPUT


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
    if suffix in (".pdf", ".svg", ".png", ".html", ".xlsx", ".ods"):
        raise click.UsageError(
            f"this command writes text, which {output} would not be; render makes a .pdf or an "
            ".svg of a text file, and play an .html"
        )
    return next((name for name, writer in WRITERS.items() if suffix in writer.suffixes), None)


def ending_in(*suffixes: str) -> Callable[[click.Context, click.Parameter, str | None], str | None]:
    """Checks an output's extension, so that a slip cannot put a picture in a puzzle's file."""

    def checked(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
        if Path(name or "").suffix.lower() not in suffixes and name not in (None, "-"):
            raise click.BadParameter(f"{name} does not end in {listing(suffixes, 'or')}")
        return name

    return checked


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
