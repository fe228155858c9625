"""Run one task on every puzzle of a command's files, and keep each in its row."""

import json
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from kakuro_cp.batch import attempt
from kakuro_cp.cli.inputs import Entry
from kakuro_cp.cli.output import BAD_INPUT, exit_code, report, shows_progress
from kakuro_cp.errors import PuzzleError, TimeLimitError
from kakuro_cp.parallel import ordered_map
from kakuro_cp.progress import with_progress
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.search import Status

R = TypeVar("R")

MALFORMED, REFUSED = "malformed", "refused"


class Batch:
    """The entries of a command, and a tally of how they ended."""

    def __init__(self, entries: Iterator[Entry]) -> None:
        first = list(islice(entries, 2))
        self._entries = chain(first, entries)
        self.several = len(first) > 1
        self.tally: Counter[str] = Counter()

    def run(
        self,
        task: Callable[[Puzzle], R],
        on_failure: Callable[[Entry, dict[str, Any]], object],
        jobs: int | None = None,
        executor: Executor | None = None,
    ) -> Generator[tuple[Entry, R], None, None]:
        """Each entry with what `task` made of it, in order.

        One that is malformed, or for which `task` raises `PuzzleError`, is reported and counted,
        and in its turn `on_failure` gets its `status` and `reason`.
        """
        jobs = jobs if self.several else None
        outcomes = ordered_map(partial(_attempt, task), self._entries, jobs, executor)
        with closing(outcomes):
            for entry, outcome in with_progress(outcomes, self.several and shows_progress()):
                if isinstance(outcome, PuzzleError):
                    on_failure(entry, self.fail(entry, outcome))
                else:
                    yield entry, outcome

    def fail(self, entry: Entry, error: PuzzleError) -> dict[str, Any]:
        """Report and count a puzzle that has no result. Returns the fields of its record."""
        status = Status.UNKNOWN.value if isinstance(error, TimeLimitError) else REFUSED
        if isinstance(entry.content, PuzzleError):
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


def _attempt(task: Callable[[Puzzle], R], entry: Entry) -> R | PuzzleError:
    return attempt(task, entry.content)
