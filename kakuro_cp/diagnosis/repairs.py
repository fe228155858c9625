"""The single changes that give an unsolvable puzzle a solution."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.puzzles.statements import Clue, Statement
from kakuro_cp.search import Status


@dataclass(frozen=True)
class Repair:
    """`target` takes the new `value`, or is removed if that is 0, which gives `puzzle`.

    `keeps_zero` marks the exception: a clue, such as a count, whose new value really is 0.
    """

    target: Statement
    value: int
    status: Status
    puzzle: PencilPuzzle = field(repr=False)
    keeps_zero: bool = field(default=False, repr=False)

    @property
    def is_removal(self) -> bool:
        return not self.value and not self.keeps_zero

    def to_dict(self) -> dict[str, Any]:
        outcome = {"value": self.value, "status": self.status.value}
        return {"target": self.target.to_dict(), **outcome, "text": str(self)}

    def __str__(self) -> str:
        target, value = self.target, self.value
        new = (
            target.symbols.get(value, value)
            if isinstance(target, Clue)
            else self.puzzle.symbol(value)
        )
        change = f"remove {target}" if self.is_removal else f"change {target} to {new}"
        outcome = "one solution" if self.status is Status.UNIQUE else "several solutions"
        return f"{change} ({outcome})"


def ranked(repairs: Iterable[Repair]) -> tuple[Repair, ...]:
    """Unique puzzles first; then changes before removals; then the likelier slips of a finger."""

    def rank(repair: Repair) -> tuple[bool, bool, int]:
        old, new = f"{repair.target.value:2}", f"{repair.value:2}"
        keys_wrong = 1 if old == new[::-1] else sum(a != b for a, b in zip(old, new))
        return repair.status is not Status.UNIQUE, repair.is_removal, keys_wrong

    return tuple(sorted(repairs, key=rank))
