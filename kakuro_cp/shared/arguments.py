"""A caller's numbers and lists as plain ones, or a clear error."""

import operator
from collections.abc import Iterable
from typing import Any

from kakuro_cp.errors import PuzzleError, quoted


def whole_number(value: Any, what: str, low: int, high: int | None = None) -> int:
    """`value` as a plain int within bounds; numpy integers and 5.0 are accepted."""
    try:
        is_whole_float = isinstance(value, float) and value.is_integer()
        number = int(value) if is_whole_float else operator.index(value)
    except TypeError:
        number = None
    if number is None or isinstance(value, bool):
        raise PuzzleError(f"{what} must be a whole number, not {quoted(value)}")
    if number < low or (high is not None and number > high):
        bounds = f"{low:,} or more" if high is None else f"from {low:,} to {high:,}"
        raise PuzzleError(f"{what} must be {bounds}, not {quoted(number)}")
    return number


def as_tuple(items: Any, what: str) -> tuple[Any, ...]:
    if isinstance(items, str | bytes | dict | set) or not isinstance(items, Iterable):
        raise PuzzleError(f"{what} must be a list, not {quoted(items)}")
    return tuple(items)
