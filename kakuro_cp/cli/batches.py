"""Run one task on every puzzle of a command's files, and keep each in its row."""

import json
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

import kakuro_cp as kc
from kakuro_cp.batch import attempt
from kakuro_cp.cli.inputs import Entry
from kakuro_cp.cli.output import BAD_INPUT, Records, exit_code, note, report, shows_progress
from kakuro_cp.errors import PuzzleError, TimeLimitError
from kakuro_cp.formats.table import WriteFormat, format_or_json
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.search import Status
from kakuro_cp.shared.parallel import ordered_map
from kakuro_cp.shared.progress import with_progress

if TYPE_CHECKING:
    from concurrent.futures import Executor

R = TypeVar("R")

MALFORMED, REFUSED = "malformed", "refused"

_LONG_SECONDS = 5


class Batch:
    """The entries of a command, and a tally of how they ended."""

    def __init__(self, entries: Iterator[Entry]) -> None:
        first = list(islice(entries, 2))
        rest = entries if kc.ACCELERATED else _with_advice(entries)
        self.entries: Iterator[Entry] = chain(first, rest)
        self.several = len(first) > 1
        self.tally: Counter[str] = Counter()
        self._first = first

    def default_format(self) -> WriteFormat:
        """Text, unless the batch begins with a kind that only JSON holds."""
        puzzles = (entry.content for entry in self._first if isinstance(entry.content, Puzzle))
        return next((format_or_json("text", puzzle) for puzzle in puzzles), "text")

    def run(
        self,
        task: Callable[[Puzzle], R],
        on_failure: Callable[[Entry, dict[str, Any]], object],
        jobs: int | None = None,
        executor: "Executor | None" = None,
        entries: Iterator[Entry] | None = None,
    ) -> Generator[tuple[Entry, R], None, None]:
        """Each entry, or each of those given, with what `task` made of it, in order.

        One that is malformed, or for which `task` raises `PuzzleError`, is reported and counted,
        and in its turn `on_failure` gets its `status` and `reason`.
        """
        jobs = jobs if self.several else None
        outcomes = ordered_map(partial(_attempt, task), entries or self.entries, jobs, executor)
        with closing(outcomes):
            for entry, outcome in with_progress(outcomes, self.several and shows_progress()):
                if isinstance(outcome, PuzzleError):
                    on_failure(entry, self.fail(entry, outcome))
                else:
                    yield entry, outcome

    def fail(self, entry: Entry, error: PuzzleError) -> dict[str, Any]:
        """Report and count a puzzle that has no result. Returns the fields of its record."""
        status = Status.UNKNOWN.value if isinstance(error, TimeLimitError) else REFUSED
        if isinstance(entry.item, PuzzleError):
            status = MALFORMED
        self.tally[status] += 1
        report(error.at(source=entry.name))
        return {"status": status, "reason": error.cause}

    def summary(self) -> str:
        keys: Iterable[str] = (*Status, MALFORMED, REFUSED)
        counts = ", ".join(f"{self.tally[key]:,} {key}" for key in keys if self.tally[key])
        return f"{self.tally.total():,} puzzles: {counts or 'none'}"

    def exit_code(self) -> int:
        if self.tally[MALFORMED] or self.tally[REFUSED]:
            return BAD_INPUT
        return exit_code(*(status for status in Status if self.tally[status]))


def json_record(entry: Entry, fields: dict[str, Any]) -> str:
    place = {"index": entry.position, "source": entry.source, "line": entry.line}
    return json.dumps(place | fields) + "\n"


def keep_row(
    records: Records, batch: Batch, as_json: bool, entry: Entry, fields: dict[str, Any]
) -> None:
    """In a file of several puzzles, stand in for one that has no result."""
    if batch.several:
        records.keep_row(json_record(entry, fields) if as_json else f"# {fields['status']}\n")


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


def _attempt(task: Callable[[Puzzle], R], entry: Entry) -> R | PuzzleError:
    return attempt(task, entry.content)
