"""A puzzle of any kind as plain data, in JSON version 1, and back."""

from collections.abc import Mapping
from typing import Any

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.puzzles import kinds
from kakuro_cp.puzzles.kinds import added_state, is_built_in, is_pencil_kind, stored_class
from kakuro_cp.shared.records import plain, typed

VERSION = 1

_ENVELOPE = ("version", "kind", "title", "solution")
# Sets a kind of `kakuro_cp.pencil` apart from a user's class of the same name.
_OURS = "built_in"
# What a kind's own code raises when it is given data that it did not expect.
_MISFITS = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


def to_dict(puzzle: Any) -> dict[str, Any]:
    stored = stored_class(puzzle)
    fields = stored.to_fields(puzzle)
    if is_pencil_kind(puzzle):
        fields = {_OURS: True, **fields}
    elif not is_built_in(puzzle):
        fields = plain(fields)
        _require_round_trip(puzzle, stored, fields)
    title = {"title": puzzle.title_text} if puzzle.title_text else {}
    return {"version": VERSION, "kind": puzzle.kind, **title, **fields}


def from_dict(data: Mapping[str, Any]) -> Any:
    if not isinstance(data, Mapping) or "version" not in data:
        raise PuzzleError(f"expected a dict with a version and a kind, not {quoted(data)}")
    if (version := typed(data["version"], int, "version")) != VERSION:
        fault = "needs a newer kakuro_cp" if version > VERSION else "does not exist"
        raise PuzzleError(f"JSON version {quoted(version)} {fault}")
    fields = {name: value for name, value in data.items() if name not in _ENVELOPE}
    name = typed(data.get("kind", ""), str, "kind")
    if name in kinds.PENCIL and fields.get(_OURS) is True:
        kind = kinds.pencil_kind(name)
        del fields[_OURS]
    elif kinds.is_pencil_class(kind := kinds.kind_named(name)):
        raise PuzzleError(
            f"this {name} puzzle was stored by a class of your own, which is not defined; "
            f'that of kakuro_cp.pencil needs "{_OURS}": true'
        )
    return _built(kind, fields, typed(data.get("title", ""), str, "title"))


def _built(kind: type[Any], fields: dict[str, Any], title: str) -> Any:
    try:
        puzzle = kind.from_fields(fields)
        if title != puzzle.title:
            object.__setattr__(puzzle, "title", title)
    except PuzzleError:
        raise
    except _MISFITS as error:
        raise PuzzleError(f"these fields make no {kind.kind} puzzle: {error}") from error
    return puzzle


def _require_round_trip(puzzle: Any, stored: Any, fields: dict[str, Any]) -> None:
    def refusal(cause: str) -> PuzzleError:
        return PuzzleError(
            f"JSON cannot hold this {puzzle.kind} puzzle: {cause}; "
            f"see to_fields and from_fields of {stored.__name__}"
        )

    if taken := fields.keys() & _ENVELOPE:
        raise refusal(f"the field name '{min(taken)}' is reserved")
    try:
        copy = _built(stored, fields, puzzle.title)
    except PuzzleError as error:
        raise refusal(error.cause) from None
    # Only the fields can be compared if the class has no equality, or is the puzzle's parent.
    has_equality = stored.__eq__ is not object.__eq__
    by_fields = type(puzzle) is not stored or not has_equality
    is_equal = plain(copy.to_fields()) == fields if by_fields else copy == puzzle
    if not is_equal:
        changed = [n for n in fields if getattr(copy, n, None) != getattr(puzzle, n, None)]
        where = f" in '{changed[0]}', where lists may stand for tuples" if changed else ""
        raise refusal(f"it would come back different{where}")
    mine, theirs = added_state(puzzle), added_state(copy)
    lost = [name for name in mine if name not in theirs or repr(mine[name]) != repr(theirs[name])]
    if lost and copy.model() != puzzle.model():
        raise refusal(f"its attribute '{lost[0]}' would be lost")
