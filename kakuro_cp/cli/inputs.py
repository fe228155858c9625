"""The FILE arguments of the commands, and the options that say how to read them."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext, suppress
from functools import wraps
from pathlib import Path
from typing import Any, BinaryIO, TypeVar, cast

import click

from kakuro_cp.batch.entries import Entry
from kakuro_cp.cli.pipes import Pipes
from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats import items_of, load
from kakuro_cp.formats.reading import Item, Parsed
from kakuro_cp.formats.registry import KINDS, READABLE
from kakuro_cp.formats.source import lines_of_bytes
from kakuro_cp.puzzles.base import Puzzle

T = TypeVar("T")
Command = Callable[..., Any]

_URL = re.compile(
    r"https?://|(\w+\.)?(puzz\.link|pzv\.jp|f-puzzles\.com|sudokupad\.app|crackingthecryptic\.com"
    r"|tinyurl\.com)[/?]"
)


class Inputs:
    """Reads the command's files as its options say."""

    def __init__(self, overrides: dict[str, Any]) -> None:
        self.overrides, self.pipes = overrides, Pipes()

    def one(self, file: str) -> Puzzle:
        return load(_source(file), **self.overrides)

    def entries(self, files: Iterable[str], in_bulk: bool = False) -> Iterator[Entry]:
        """`in_bulk` allows one entry for a whole `Passage` of a regular file."""
        position = 1
        for file in files:
            source = "<stdin>" if file == "-" else _shortened(file)
            earlier = position - 1
            for item in self._items(file, in_bulk):
                if isinstance(item, PuzzleError):
                    item.at(source=source)
                # Half the cost of calling Entry, which shows in a million lines.
                yield tuple.__new__(Entry, (position, source, position - earlier, item))
                position += item.size if isinstance(item, Parsed) else 1

    def _items(self, file: str, in_bulk: bool) -> Iterator[Item]:
        source = _source(file)
        if not isinstance(source, str):
            return self._items_of_stream(source)
        if os.path.exists(file) and not (os.path.isfile(file) or os.path.isdir(file)):
            # What cannot be opened is reported by `items_of`.
            with suppress(OSError):
                return self._items_of_stream(open(file, "rb"), close=True)
        return items_of(source, in_bulk, **self.overrides)

    def _items_of_stream(self, stream: Any, close: bool = False) -> Iterator[Item]:
        with stream if close else nullcontext():
            yield from items_of(cast(BinaryIO, self.pipes.watched(stream)), **self.overrides)

    def remarked(self, files: Iterable[str]) -> Iterator[Entry]:
        """`entries`, for a command with no verdict beside which to give a puzzle's notes."""
        for entry in self.entries(files):
            is_plain_line = isinstance(entry.item, Parsed) and entry.item.cells
            if not is_plain_line and isinstance(entry.content, Puzzle):
                for remark in entry.content.notes(None):
                    click.echo(f"{entry.name}: {remark}", err=True)
            yield entry

    def each(self, files: Iterable[str]) -> Iterator[tuple[str, Puzzle]]:
        """Every puzzle, with a name for messages. A malformed one raises."""
        for entry in self.remarked(files):
            if isinstance(entry.content, PuzzleError):
                raise entry.content
            yield entry.name, entry.content


def was_read(path: Path) -> bool:
    """Whether this is one of the running command's inputs, under whatever name."""
    return any(os.path.samestat(path.stat(), read) for read in _files_read())


def _files_read() -> list[os.stat_result]:
    found: list[os.stat_result] = click.get_current_context().meta.setdefault(__name__, [])
    return found


def _remember(file: str) -> None:
    with suppress(OSError, ValueError):
        _files_read().append(os.stat(sys.stdin.fileno() if file == "-" else file))


def _shortened(file: str) -> str:
    """A link may be thousands of characters, too many to repeat in each message."""
    return f"{file[:60]}..." if len(file) > 200 and _URL.match(file) else file


def _source(file: str) -> str | BinaryIO:
    _remember(file)
    if file == "-":
        return sys.stdin.buffer
    return io.BytesIO(file.encode(errors="replace")) if _URL.match(file) else file


def read_with(read: Callable[[str], T], file: str) -> T:
    """What `read` makes of the cleaned text of a file that is no puzzle. Errors name the file."""
    _remember(file)
    try:
        with click.open_file(file, "rb") as stream:
            return read("\n".join(line.text for line in lines_of_bytes(stream)))  # type: ignore[arg-type]
    except OSError as error:
        raise PuzzleError(f"cannot read the file: {error.strerror}", source=file) from None
    except PuzzleError as error:
        raise error.at(source=file) from None


def reading_options(command: Command) -> Command:
    """Adds --kind, --format and the rule, and passes them on as `inputs`."""

    @click.option(
        "--kind", metavar="KIND", help=f"{', '.join(KINDS)}, or one of --kinds [default: detected]."
    )
    @click.option("--format", type=click.Choice(READABLE), help="Input format [default: detected].")
    @click.option(
        "--unique-combinations/--no-unique-combinations",
        default=None,
        help="Whether no digit combination may appear twice in a cross-sum [default: as the "
        "file says; on for p10].",
    )
    @click.option(
        "--typed-rules",
        is_flag=True,
        help="Pass over a Sudoku's prose and drawings, which may hold further rules.",
    )
    @wraps(command)
    def with_inputs(**arguments: Any) -> Any:
        overrides = {
            name: arguments.pop(name)
            for name in ("kind", "format", "unique_combinations", "typed_rules")
        }
        return command(inputs=Inputs(overrides), **arguments)

    return with_inputs
