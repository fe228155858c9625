"""The single changes that give an unsolvable puzzle a solution."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from kakuro_cp.diagnosis.statements import Statement
from kakuro_cp.reasoning.board import GridPuzzle
from kakuro_cp.search import Status


@dataclass(frozen=True)
class Repair:
    """`target` takes the new `value`, or is removed if that is 0, which gives `puzzle`."""

    target: Statement
    value: int
    status: Status
    puzzle: GridPuzzle = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        outcome = {"value": self.value, "status": self.status.value}
        return {"target": self.target.to_dict(), **outcome, "text": str(self)}

    def __str__(self) -> str:
        change = f"change {self.target} to {self.puzzle.symbol(self.value)}"
        outcome = "one solution" if self.status is Status.UNIQUE else "several solutions"
        return f"{change if self.value else f'remove {self.target}'} ({outcome})"


def ranked(repairs: Iterable[Repair]) -> tuple[Repair, ...]:
    """Unique puzzles first; then changes before removals; then the likelier slips of a finger."""

    def rank(repair: Repair) -> tuple[bool, bool, int]:
        old, new = f"{repair.target.value:2}", f"{repair.value:2}"
        keys_wrong = 1 if old == new[::-1] else sum(a != b for a, b in zip(old, new))
        return repair.status is not Status.UNIQUE, not repair.value, keys_wrong

    return tuple(sorted(repairs, key=rank))
