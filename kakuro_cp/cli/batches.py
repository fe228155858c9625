"""Run one task on every puzzle of a command's files, and keep each in its row."""

import os
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

import kakuro_cp as kc
from kakuro_cp.batch import outcome_of
from kakuro_cp.batch.entries import MALFORMED, REFUSED, Entry
from kakuro_cp.batch.tables import ResultTable
from kakuro_cp.cli.inputs import Inputs
from kakuro_cp.cli.output import BAD_INPUT, exit_code, note, shows_progress, writer
from kakuro_cp.cli.watching import Progress
from kakuro_cp.errors import PuzzleError, TimeLimitError
from kakuro_cp.formats.registry import WRITERS, WriteFormat, format_or_json
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.search import Status
from kakuro_cp.shared.parallel import ordered_map
from kakuro_cp.shared.progress import with_progress

if TYPE_CHECKING:
    from concurrent.futures import Executor

R = TypeVar("R")

# What a batch can write besides a puzzle format and text for people.
RECORDS, TABLE = "records", "table"

_LONG_SECONDS = 5


class Batch:
    """The entries of a command, where their results go, and a tally of how they ended.

    With `remarks`, a puzzle's notes are printed, as the command has no verdict to carry them.
    With `in_bulk`, an entry may be a `Passage`, which only `Chunks` takes.
    """

    def __init__(
        self, inputs: Inputs, files: Sequence[str], remarks: bool = False, in_bulk: bool = False
    ) -> None:
        entries = inputs.remarked(files) if remarks else inputs.entries(files, in_bulk)
        self._first = list(islice(entries, 2))
        self.entries = chain(self._first, entries if kc.ACCELERATED else _with_advice(entries))
        self.several = len(self._first) > 1
        self.tally: Counter[str] = Counter()
        # Only a regular file can be read twice.
        self._firsts = (next(inputs.entries([file])) for file in files[1:] if os.path.isfile(file))

    def default_format(self) -> WriteFormat:
        """Text, unless the batch begins with a kind that only JSON holds."""
        puzzles = (entry.content for entry in self._first if isinstance(entry.content, Puzzle))
        return next((format_or_json("text", puzzle) for puzzle in puzzles), "text")

    @contextmanager
    def writing(
        self,
        to: str | None,
        output: str | None = None,
        columns: Sequence[str] = (),
        between: str = "",
        named: bool = False,
    ) -> Iterator[None]:
        """Open the output for the block.

        `to` is RECORDS, which may be `named`; TABLE, with these `columns`; a puzzle format; or
        None, for text with `between` to separate the puzzles.
        """
        self.to, self.table, self._named = to, ResultTable(columns, self._firsts), named
        if to is not None:
            between = WRITERS[to].between if to in WRITERS else ""
        with writer(output, between, salvage=True) as self.records:
            yield

    def run(
        self,
        task: Callable[..., R],
        jobs: int | None = None,
        executor: "Executor | None" = None,
        entries: Iterable[Entry] | None = None,
        advice: str = "",
    ) -> Generator[tuple[Entry, R], None, None]:
        """Each entry, or each of those given, with what `task` made of it, in order.

        One that is malformed, or for which `task` raises `PuzzleError`, goes to `fail` in its turn.
        The task takes `cancel`, by which it is watched unless it runs in a worker.
        """
        jobs = jobs if self.several else None
        progress, is_here = Progress(advice), executor is None and jobs in (None, 1)

        def watched(entry: Entry) -> R | PuzzleError:
            with progress.of_call(keeps_result=not self.several):
                return outcome_of(task, entry.content, cancel=progress)

        is_watched = is_here and (not self.several or shows_progress() or advice)
        work = watched if is_watched else partial(_outcome_of_entry, task)
        outcomes = ordered_map(work, entries or self.entries, jobs, executor)
        with progress.running() if is_watched else nullcontext(), closing(outcomes):
            for entry, outcome in with_progress(outcomes, self.several and shows_progress()):
                if isinstance(outcome, TimeLimitError) and progress.is_cancelled:
                    self.keep_row(entry, entry.failure(outcome))
                elif isinstance(outcome, PuzzleError):
                    self.fail(entry, outcome)
                else:
                    yield entry, outcome

    def write(self, entry: Entry, fields: dict[str, Any], text: str = "") -> None:
        """A result's fields as a record or a row, or else its text."""
        self.records.write(self._row(entry, fields) if self.to in (RECORDS, TABLE) else text)

    def heading(self, entry: Entry, end: str) -> str:
        return f"{entry.name}{end}" if self.several else ""

    def fail(self, entry: Entry, error: PuzzleError) -> None:
        """Report and count a puzzle that has no result."""
        fields = entry.failure(error)
        self.tally[fields["status"]] += 1
        note(f"error: {error.at(source=entry.name)}")
        self.keep_row(entry, fields)

    def keep_row(self, entry: Entry, fields: dict[str, Any]) -> None:
        """Keep a list of results in step with its puzzles, where one has no result."""
        if self.to in (RECORDS, TABLE) or (self.to and self.several):
            self.records.keep_row(self._row(entry, fields))

    def _row(self, entry: Entry, fields: dict[str, Any]) -> str:
        if self.to == TABLE:
            return self.table.row(entry, fields)
        if self.to in (RECORDS, "json"):
            return entry.record({"puzzle": entry.name, **fields} if self._named else fields)
        return f"# {fields['status']}\n"

    def summary(self) -> str:
        keys: Iterable[str] = (*Status, MALFORMED, REFUSED)
        counts = ", ".join(f"{self.tally[key]:,} {key}" for key in keys if self.tally[key])
        return f"{self.tally.total():,} puzzles: {counts or 'none'}"

    def exit_code(self) -> int:
        if self.tally[MALFORMED] or self.tally[REFUSED]:
            return BAD_INPUT
        return exit_code(*(status for status in Status if self.tally[status]))


def _with_advice(entries: Iterator[Entry]) -> Iterator[Entry]:
    """Say once, when a batch turns out to be long, how to get the compiled kernel."""
    late = time.monotonic() + _LONG_SECONDS
    for entry in entries:
        yield entry
        if time.monotonic() >= late:
            note(
                "the kernel is interpreted, and many times slower than it could be; to compile it, "
                "install a C compiler and Python's headers, then install kakuro-cp again"
            )
            break
    yield from entries


def _outcome_of_entry(task: Callable[[Puzzle], R], entry: Entry) -> R | PuzzleError:
    return outcome_of(task, entry.content)
