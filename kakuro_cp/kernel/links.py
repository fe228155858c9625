"""A chain from one assumption to a dead end, as plain data. Constraints are given by index."""

from collections.abc import Sequence
from typing import NamedTuple

# Why a link holds: its constraint's propagator, or one of the two singles of an all-different.
PROPAGATED, NAKED_SINGLE, HIDDEN_SINGLE = range(1, 4)

# What a dead end lacks: a way to meet its constraint, a value for a variable, or a value's place.
NO_WAY, NO_VALUE, NO_PLACE = range(3)


class Link(NamedTuple):
    """The constraint leaves the mask `left` to a variable.

    `rivals` are the sums that hold a combination which the constraint could otherwise have had.
    """

    variable: int
    left: int
    constraint: int
    why: int
    rivals: Sequence[int] = ()


class DeadEnd(NamedTuple):
    """`subject` is the variable for NO_VALUE, and the value for NO_PLACE."""

    lack: int
    constraint: int
    subject: int = 0
    rivals: Sequence[int] = ()


class Chain(NamedTuple):
    """Assuming this value of a variable forces the links, in order, and then the dead end."""

    variable: int
    value: int
    links: Sequence[Link]
    dead_end: DeadEnd
