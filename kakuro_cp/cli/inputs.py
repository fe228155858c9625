"""The FILE arguments of the commands, and the options that say how to read them."""

import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import wraps
from typing import Any, BinaryIO, TypeVar

import click

from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats import load, load_all
from kakuro_cp.formats.source import lines_of_bytes
from kakuro_cp.formats.table import KINDS, READABLE
from kakuro_cp.puzzles.base import Puzzle

T = TypeVar("T")
Command = Callable[..., Any]

_URL = re.compile(r"https?://|(puzz\.link|pzv\.jp)/")


@dataclass(frozen=True)
class Inputs:
    """Reads the command's files as its options say."""

    overrides: dict[str, Any]

    def one(self, file: str) -> Puzzle:
        return load(_source(file), **self.overrides)

    def each(
        self, files: Iterable[str], on_error: Callable[[PuzzleError], object] | None = None
    ) -> Iterator[tuple[str, Puzzle]]:
        """Every puzzle, with a name for messages."""
        for file in files:
            puzzles = load_all(_source(file), on_error=on_error, **self.overrides)
            for number, puzzle in enumerate(puzzles, 1):
                yield f"{'<stdin>' if file == '-' else file} #{number}", puzzle


def _source(file: str) -> str | BinaryIO:
    if file == "-":
        return sys.stdin.buffer
    return io.BytesIO(file.encode(errors="replace")) if _URL.match(file) else file


def read_with(read: Callable[[str], T], file: str) -> T:
    """What `read` makes of the cleaned text of a file that is no puzzle. Errors name the file."""
    try:
        with click.open_file(file, "rb") as stream:
            return read("\n".join(line.text for line in lines_of_bytes(stream)))  # type: ignore[arg-type]
    except OSError as error:
        raise PuzzleError(f"cannot read the file: {error.strerror}", source=file) from None
    except PuzzleError as error:
        raise error.at(source=file) from None


def reading_options(command: Command) -> Command:
    """Adds --kind, --format and the rule, and passes them on as `inputs`."""

    @click.option("--kind", type=click.Choice(KINDS), help="Kind of puzzle [default: detected].")
    @click.option("--format", type=click.Choice(READABLE), help="Input format [default: detected].")
    @click.option(
        "--unique-combinations/--no-unique-combinations",
        default=None,
        help="Whether no digit combination may appear twice in a cross-sum [default: as the "
        "file says; on for p10].",
    )
    @wraps(command)
    def with_inputs(**arguments: Any) -> Any:
        overrides = {
            name: arguments.pop(name) for name in ("kind", "format", "unique_combinations")
        }
        return command(inputs=Inputs(overrides), **arguments)

    return with_inputs
