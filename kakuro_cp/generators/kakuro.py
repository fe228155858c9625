"""Anneal a layout's digits until the techniques of a level deduce them all from the clues.

The work goes window by window. What follows from the clues outside a window is deduced once, and
each trial change inside it only carries that knowledge on.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import log
from random import Random

from kakuro_cp.api import decided
from kakuro_cp.generators.filling import Change, Filling, Knowledge
from kakuro_cp.generators.filters import FILTERS, Filter
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.search import Status

_WINDOW = 8
_TRIALS = 30

# In wrong candidates. The heat rises with each idle window, and falls back after a cycle.
_TEMPERATURE, _REHEATING, _CYCLE = 1.5, 0.2, 40
_IDLE_WINDOWS_PER_CELL = 3

_WINDOWS_TO_WANDER = 150
_ATTEMPTS_TO_NEED_THE_RULE = 20
_LEVEL_BELOW = {"medium": "easy", "hard": "medium", "expert": "hard"}


class _Window:
    """A few cells that may change, around a centre."""

    def __init__(self, filling: Filling, narrow: Filter, centre: int, rng: Random) -> None:
        self.filling, self.narrow = filling, narrow
        self.cells = [centre]
        for _ in range(2 * _WINDOW):
            beside = rng.choice(filling.runs[rng.choice(filling.runs_of[rng.choice(self.cells)])])
            if beside not in self.cells and len(self.cells) < _WINDOW:
                self.cells.append(beside)
        self.runs = list(dict.fromkeys(run for c in self.cells for run in filling.runs_of[c]))
        self.outside = filling.deduced(narrow, without=self.runs)

    def trials(self, rng: Random) -> Iterator[tuple[Change, Knowledge]]:
        """Make legal changes at random. Each comes with its undoing and what is now deduced."""
        filling = self.filling
        for _ in range(_TRIALS):
            cell, digit = rng.choice(self.cells), rng.randint(1, 9)
            if digit == (old := filling.digits[cell]):
                continue
            # A cell of the same run that holds the new digit takes the old one in exchange.
            peers = (c for run in filling.runs_of[cell] for c in filling.runs[run])
            change = {c: old for c in peers if filling.digits[c] == digit} | {cell: digit}
            if all(c in self.cells for c in change) and (undo := filling.apply(change)):
                knowledge = self.outside.copy()
                filling.deduce(knowledge, self.narrow, self.runs)
                yield undo, knowledge


def _settle(filling: Filling, narrow: Filter, rng: Random, meter: Meter) -> bool:
    """Anneal until no doubt is left. False means that this layout resists."""
    current = filling.deduced(narrow)
    least = doubt = current.doubt()
    idle = 0
    while doubt and idle < _IDLE_WINDOWS_PER_CELL * len(filling.digits):
        meter.check()
        window = _Window(filling, narrow, rng.choice(current.open_cells()), rng)
        temperature = _TEMPERATURE + _REHEATING * (idle % _CYCLE)
        for undo, knowledge in window.trials(rng):
            if (new := knowledge.doubt()) > doubt - temperature * log(1 - rng.random()):
                filling.apply(undo)
                continue
            current, doubt = knowledge, new
            if not doubt:
                break
        least, idle = (doubt, 0) if doubt < least else (least, idle + 1)
    return not doubt


def _wander(
    filling: Filling, level: str, arrived: Callable[[], bool], rng: Random, meter: Meter
) -> bool:
    """Change digits at random, within the level, until the puzzle is as wanted.

    At expert level, doubt may grow as long as the puzzle stays unique.
    """
    if arrived():
        return True
    doubt = 0
    for _ in range(min(_WINDOWS_TO_WANDER, len(filling.digits) ** 2)):
        meter.check()
        window = _Window(filling, FILTERS[level], rng.randrange(len(filling.digits)), rng)
        for undo, knowledge in window.trials(rng):
            new = knowledge.doubt()
            if new < doubt or (new and (level != "expert" or not filling.is_unique(knowledge))):
                filling.apply(undo)
                continue
            doubt = new
            if arrived():
                return True
    return False


def candidates(
    layouts: Iterable[Kakuro], level: str, rng: Random, meter: Meter
) -> Iterator[Kakuro | None]:
    """For each layout a puzzle that is likely to have the level, or None."""
    for attempt, layout in enumerate(layouts):
        filling = Filling(layout, rng, meter)
        rule_wanted = filling.rule and attempt < _ATTEMPTS_TO_NEED_THE_RULE
        found = _settle(filling, FILTERS[level], rng, meter) and _wander(
            filling, level, partial(_is_as_wanted, filling, level, rule_wanted, meter), rng, meter
        )
        yield filling.puzzle() if found else None


def _is_as_wanted(filling: Filling, level: str, rule_wanted: bool, meter: Meter) -> bool:
    """The level below must get stuck, and not merely on the last few cells."""
    if level in _LEVEL_BELOW:
        stuck = filling.deduced(FILTERS[_LEVEL_BELOW[level]]).open_cells()
        if len(stuck) < max(1, min(len(filling.digits) // 4, 20)):
            return False
    return (
        not rule_wanted or decided(Kakuro(filling.puzzle().grid), meter).status is Status.MULTIPLE
    )
