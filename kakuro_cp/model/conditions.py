"""Domains, conditions and weighted sums, as plain Python integers.

A domain is a bit mask: bit v is set when the variable may take the value v. Another library's
integers never get in, since numpy's would wrap around when shifted.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import repeat
from numbers import Real
from operator import index
from typing import Any, Self

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.shared.limits import MAX_VALUE
from kakuro_cp.shared.masks import highest, lowest

Values = Sequence[int]
"""One value for each variable of a model."""

Domains = Sequence[int]

Terms = Sequence[tuple[int, int]]
"""The (weight, variable) pairs of a weighted sum."""

BOOLEAN = 0b11


def integer(number: Any) -> int:
    if type(number) is int:
        return number
    if isinstance(number, Real) and number % 1 == 0:
        return int(number)  # type: ignore[call-overload,no-any-return]
    raise PuzzleError(f"the model has {quoted(number)} in place of a whole number")


def integers(numbers: Iterable[Any]) -> tuple[int, ...]:
    listed = tuple(numbers)
    try:
        return tuple(map(index, listed))
    except TypeError:
        return tuple(map(integer, listed))


def _bit(value: int) -> int:
    if type(value) is not int:
        value = integer(value)
    if not 0 <= value <= MAX_VALUE:
        raise PuzzleError(f"a value in the model is from 0 to {MAX_VALUE:,}, not {quoted(value)}")
    return 1 << value


def domain(values: Iterable[int]) -> int:
    """The domain that allows exactly these small non-negative integers.

    >>> from kakuro_cp.model import domain
    >>> bin(domain([1, 2, 4]))
    '0b10110'
    """
    mask = 0
    for value in values:
        mask |= _bit(value)
    return mask


class Condition(tuple[int, int]):
    """A variable, and the mask of the values for which it holds. `~condition` is its opposite."""

    __slots__ = ()

    def __new__(cls, pair: Iterable[int]) -> Self:
        variable, mask = pair
        return tuple.__new__(cls, (integer(variable), integer(mask)))

    def __invert__(self) -> "Condition":
        return tuple.__new__(Condition, (self[0], ~self[1]))

    def holds(self, values: Values) -> bool:
        return bool(self[1] >> values[self[0]] & 1)


_trusted: Callable[[tuple[int, int]], Condition] = partial(tuple.__new__, Condition)


def each_within(variables: Iterable[int], mask: int) -> Iterator[Condition]:
    """The conditions that each of the variables lies within a mask."""
    return map(_trusted, zip(integers(variables), repeat(integer(mask))))


def as_conditions(pairs: Iterable[tuple[int, int]]) -> tuple[Condition, ...]:
    listed: tuple[Any, ...] = tuple(pairs)
    for pair in listed:
        if type(pair) is not Condition:
            return tuple(map(as_condition, listed))
    return listed


def as_condition(pair: tuple[int, int]) -> Condition:
    try:
        return pair if type(pair) is Condition else Condition(pair)
    except (TypeError, ValueError):
        cause = f"the model has {quoted(pair)} in place of a condition, such as equals(x, 1)"
        raise PuzzleError(cause) from None


def equals(variable: int, value: int) -> Condition:
    """The condition that the variable takes this value.

    >>> from kakuro_cp.model import Clause, equals
    >>> either = Clause([equals(0, 1), equals(1, 1)], "x0 or x1 is 1")
    """
    return _trusted((integer(variable), _bit(value)))


def differs(variable: int, value: int) -> Condition:
    """The condition that the variable takes any other value.

    >>> from kakuro_cp.model import Clause, differs
    >>> not_both = Clause([differs(0, 1), differs(1, 1)], "x0 and x1 are not both 1")
    """
    return _trusted((integer(variable), ~_bit(value)))


def among(variable: int, values: Iterable[int]) -> Condition:
    """The condition that the variable takes one of these values.

    >>> from kakuro_cp.model import among
    >>> among(0, [2, 4]).holds([4])
    True
    """
    return Condition((variable, domain(values)))


def sum_bounds(terms: Terms, domains: Domains) -> tuple[int, int]:
    """The least and the greatest value of a weighted sum."""
    low = high = 0
    for weight, variable in terms:
        ends = weight * lowest(domains[variable]), weight * highest(domains[variable])
        low += min(ends)
        high += max(ends)
    return low, high
