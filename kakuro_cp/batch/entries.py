"""The puzzles of several files, each with its place, so that every one keeps its row."""

import json
from typing import Any, NamedTuple

from kakuro_cp.errors import PuzzleError, TimeLimitError
from kakuro_cp.formats.reading import Item
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.search import Status

MALFORMED, REFUSED = "malformed", "refused"


class Entry(NamedTuple):
    """A puzzle, or the error in its place. `position` counts through all files; `number` in one."""

    position: int
    source: str
    number: int
    item: Item

    @property
    def line(self) -> int | None:
        return self.item.line

    @property
    def content(self) -> Puzzle | PuzzleError:
        return self.item if isinstance(self.item, PuzzleError) else self.item.puzzle

    @property
    def name(self) -> str:
        return f"{self.source} #{self.number}"

    def size(self) -> int:
        """How many puzzles it stands for."""
        return 1 if isinstance(self.item, PuzzleError) else self.item.size

    def record(self, fields: dict[str, Any]) -> str:
        """A line of JSON that starts with the place."""
        place = {"index": self.position, "source": self.source, "line": self.line}
        return json.dumps(place | fields) + "\n"

    def failure(self, error: PuzzleError) -> dict[str, Any]:
        """The fields that stand in for a result."""
        if isinstance(self.item, PuzzleError):
            return {"status": MALFORMED, "reason": error.cause}
        if not isinstance(error, TimeLimitError):
            return {"status": REFUSED, "reason": error.cause}
        partial_count = {"count": error.found, "exact": False} if error.found else {}
        return {"status": Status.UNKNOWN.value, "reason": error.cause, **partial_count}
