"""The cells that a picture draws attention to, and in what colour."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from kakuro_cp.shared.words import Cell

NOTICE, FOCUS, FAULT = "#ffe9a8", "#bfe8c4", "#f8c4c4"


class Highlights(NamedTuple):
    """A background colour for some cells, and a few small digits to note in some.

    With `candidates`, each empty cell shows its own, those in `struck` crossed out, and the rows
    and columns are numbered.
    """

    colours: Mapping[Cell, str] = {}
    notes: Mapping[Cell, Sequence[int]] = {}
    candidates: Mapping[Cell, Sequence[int]] | None = None
    struck: Mapping[Cell, Sequence[int]] = {}


def of_alternative(solution: Mapping[Cell, int], other: Mapping[Cell, int]) -> Highlights:
    notes = {place: (value,) for place, value in other.items() if solution[place] != value}
    return Highlights(dict.fromkeys(notes, NOTICE), notes)


def of_deduction(
    before: Sequence[Sequence[int]],
    grounds: Iterable[Cell],
    placements: Iterable[tuple[int, int, int]],
    eliminations: Iterable[tuple[int, int, int]],
) -> tuple[list[list[int]], Highlights]:
    """The grid after it. Its grounds are yellow, a digit placed green, and a loss red."""
    entries = [list(row) for row in before]
    colours = dict.fromkeys(grounds, NOTICE)
    lost = defaultdict(list)
    for row, col, digit in eliminations:
        colours[row, col] = FAULT
        lost[row, col].append(digit)
    for row, col, digit in placements:
        colours[row, col], entries[row][col] = FOCUS, digit
    return entries, Highlights(colours, struck=lost)
