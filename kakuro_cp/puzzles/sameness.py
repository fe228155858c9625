"""When two puzzles are the same, allowing for what a subclass may have added."""

from dataclasses import fields
from functools import cached_property
from typing import Any

from kakuro_cp.puzzles.kinds import is_built_in


class SameByRules:
    """Equality for the built-in kinds. A subclass that changes no rule equals its parent."""

    def _identity(self: Any) -> tuple[object, ...]:
        return tuple(getattr(self, field.name) for field in fields(self) if field.compare)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SameByRules):
            return NotImplemented
        return _rules(self) == _rules(other) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())


def added_state(puzzle: Any) -> dict[str, Any]:
    """The attributes that are neither dataclass fields nor caches, which `==` would overlook."""
    declared = {"title", *getattr(puzzle, "__dataclass_fields__", ())}
    return {
        name: value
        for name, value in vars(puzzle).items()
        if name not in declared
        and not isinstance(getattr(type(puzzle), name, None), cached_property)
    }


def _rules(puzzle: Any) -> object:
    if is_built_in(puzzle):
        return puzzle.kind
    compared = [getattr(puzzle, field.name) for field in fields(puzzle) if field.compare]
    return type(puzzle), added_state(puzzle), compared
