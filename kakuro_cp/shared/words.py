"""How cells, digits and lists are written in messages for people."""

import re
from collections.abc import Iterable
from typing import Any

Cell = tuple[int, int]
Place = tuple[Any, Any]
"""A cell, or an edge halfway between two. (0, 1.5) is written r1c2.5."""


def cell_name(cell: Cell) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def listing(items: Iterable[object], conjunction: str = "and") -> str:
    """The items as a sentence lists them.

    >>> listing([1, 2, 3], "or")
    '1, 2 or 3'
    """
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def stretches(places: Iterable[Place], step: Cell, shortest: int) -> list[list[Place]]:
    """The unbroken lines of at least so many of these places, in one direction.

    >>> stretches([(0, 0), (0, 1), (0, 3)], (0, 1), 2)
    [[(0, 0), (0, 1)]]
    """
    ending: dict[Place, list[Place]] = {}
    for row, col in sorted(places):
        ending[row, col] = ending.pop((row - step[0], col - step[1]), [])
        ending[row, col].append((row, col))
    return [line for line in ending.values() if len(line) >= shortest]


def digit_set(digits: Iterable[int]) -> str:
    return "{" + ",".join(map(str, sorted(digits))) + "}"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def indefinite(noun: str) -> str:
    """With "a" or "an", as its first sound needs.

    >>> [indefinite(noun) for noun in ("akari", "hitori", "8x8 grid", "unique grid")]
    ['an akari', 'a hitori', 'an 8x8 grid', 'a unique grid']
    """
    return f"{'an' if re.match('(?i)[aeio8]|u(?![ns][aeiou])|1[18]x', noun) else 'a'} {noun}"


def sentence(text: str) -> str:
    """Capitalise and close a phrase. A leading cell name such as r1c2 stays as it is."""
    return f"{text if text[1:2].isdigit() else text[:1].upper() + text[1:]}."
