"""The changes that a diagnosis offers: of one statement, or of two crossing clues."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from kakuro_cp.language.messages import Message, say
from kakuro_cp.language.phrases import Phrase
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
    language: str = field(default="en", repr=False)

    @property
    def is_removal(self) -> bool:
        return not self.value and not self.keeps_zero

    def to_dict(self) -> dict[str, Any]:
        outcome = {"value": self.value, "status": self.status.value}
        return {"target": in_language(self.target, self.language), **outcome, "text": str(self)}

    def __str__(self) -> str:
        target, value = self.target, self.value
        new = (
            target.symbols.get(value, value)
            if isinstance(target, Clue)
            else self.puzzle.symbol(value)
        )
        key = "diagnosis.remove" if self.is_removal else "diagnosis.change"
        change = Message(key, target=target, value=Phrase(str(new)))
        outcome = "one_solution" if self.status is Status.UNIQUE else "several_solutions"
        return say(Message(f"diagnosis.{outcome}", change=change), self.language)


@dataclass(frozen=True)
class PairChange:
    """Two crossing clues, `targets`, take new `values`. That gives `puzzle`, which is unique."""

    targets: tuple[Clue, Clue]
    values: tuple[int, int]
    draft: PencilPuzzle = field(repr=False)
    language: str = field(default="en", repr=False)

    @property
    def puzzle(self) -> PencilPuzzle:
        return self.draft.with_clues({c.source: v for c, v in zip(self.targets, self.values)})

    @property
    def size(self) -> int:
        """How far the two clues move, in all."""
        return sum(abs(value - clue.value) for clue, value in zip(self.targets, self.values))

    def to_dict(self) -> dict[str, Any]:
        targets = [in_language(clue, self.language) for clue in self.targets]
        return {"targets": targets, "values": self.values, "text": str(self)}

    def __str__(self) -> str:
        (first, second), (value, other) = self.targets, self.values
        both = Message("diagnosis.pair", first=first, value=value, second=second, other=other)
        return say(both, self.language)


def in_language(statement: Statement, language: str) -> dict[str, Any]:
    return statement.to_dict() | {"text": say(statement, language)}


def ranked(repairs: Iterable[Repair]) -> tuple[Repair, ...]:
    """Unique puzzles first; then changes before removals; then the likelier slips of a finger."""

    def rank(repair: Repair) -> tuple[bool, bool, int]:
        old, new = f"{repair.target.value:2}", f"{repair.value:2}"
        keys_wrong = 1 if old == new[::-1] else sum(a != b for a, b in zip(old, new))
        return repair.status is not Status.UNIQUE, repair.is_removal, keys_wrong

    return tuple(sorted(repairs, key=rank))
