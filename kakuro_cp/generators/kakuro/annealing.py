"""Anneal a layout's digits until the techniques of a level deduce them all from the clues.

The work goes window by window. What follows from the clues outside a window is deduced once, and
each trial change inside it only carries that knowledge on.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import log
from random import Random

from kakuro_cp.generators.kakuro.filling import Change, Filling
from kakuro_cp.generators.kakuro.player import Player
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.solving.session import Session

_WINDOW_CELLS = 8
_TRIALS_PER_WINDOW = 30

# The temperature is in wrong candidates. It rises with each window that brings no progress, and
# falls back after a cycle of them.
_TEMPERATURE, _REHEATING, _CYCLE = 1.5, 0.2, 40
_IDLE_WINDOWS_PER_CELL = 3

_WINDOWS_TO_HARDEN = 150
_LAYOUTS_TO_NEED_THE_RULE = 20
_LEVEL_BELOW = {"medium": "easy", "hard": "medium", "expert": "hard"}


def candidates(
    fillings: Iterable[Filling], level: str, rng: Random, meter: Meter
) -> Iterator[Kakuro | None]:
    """For each filling a puzzle that is likely to have the level, or None."""
    for number, filling in enumerate(fillings):
        rule_wanted = filling.rule and number < _LAYOUTS_TO_NEED_THE_RULE
        annealer = _Annealer(filling, level, rng, meter)
        yield (
            filling.puzzle() if annealer.make_solvable() and annealer.harden(rule_wanted) else None
        )


class _Annealer:
    """Changes a filling in place. Each stage returns False if it gives up on this layout."""

    def __init__(self, filling: Filling, level: str, rng: Random, meter: Meter) -> None:
        self.filling, self.level, self.rng, self.meter = filling, level, rng, meter
        self.player = Player(filling, level)
        self.weaker = Player(filling, _LEVEL_BELOW[level]) if level in _LEVEL_BELOW else None

    def make_solvable(self) -> bool:
        """Anneal until the player is left with no excess candidate."""
        filling, player, rng = self.filling, self.player, self.rng
        least = excess = player.start()
        deduced, idle = player.candidates(), 0
        while excess and idle < _IDLE_WINDOWS_PER_CELL * len(filling.digits):
            temperature = _TEMPERATURE + _REHEATING * (idle % _CYCLE)
            for undo, new in self._trials(rng.choice(_open_cells(deduced))):
                if new > excess - temperature * log(1 - rng.random()):
                    filling.apply(undo)
                    continue
                deduced, excess = player.candidates(), new
                if not excess:
                    break
            least, idle = (excess, 0) if excess < least else (least, idle + 1)
        return not excess

    def harden(self, rule_wanted: bool) -> bool:
        """Make random changes that the player can still solve, until the puzzle is hard enough.

        At expert level, the excess may grow as long as the puzzle stays unique.
        """
        if self._is_hard_enough(rule_wanted):
            return True
        cells, excess = len(self.filling.digits), 0
        for _ in range(min(_WINDOWS_TO_HARDEN, cells**2)):
            for undo, new in self._trials(self.rng.randrange(cells)):
                if new < excess or (
                    new and not (self.level == "expert" and self.player.proves_unique())
                ):
                    self.filling.apply(undo)
                    continue
                excess = new
                if self._is_hard_enough(rule_wanted):
                    return True
        return False

    def _is_hard_enough(self, rule_wanted: bool) -> bool:
        """The level below must get stuck, and not merely on the last few cells."""
        if self.weaker:
            self.weaker.start()
            stuck = _open_cells(self.weaker.candidates())
            if len(stuck) < max(1, min(len(self.filling.digits) // 4, 20)):
                return False
        return not rule_wanted or self._is_ambiguous_without_the_rule()

    def _is_ambiguous_without_the_rule(self) -> bool:
        model = self.filling.model()
        plain = replace(model, constraints=model.constraints[:-1])
        return len(Session(plain, self.meter).search().solutions) > 1

    def _trials(self, centre: int) -> Iterator[tuple[Change, int]]:
        """Make legal changes near a cell. Each comes with its inverse and the excess it leaves."""
        self.meter.check()
        filling, window = self.filling, self._window(centre)
        self.player.start(sorted({run for cell in window for run in filling.runs_of[cell]}))
        cells, inside = self.rng.choices(window, k=_TRIALS_PER_WINDOW), set(window)
        for cell, digit in zip(cells, self.rng.choices(range(1, 10), k=len(cells))):
            if digit != filling.digits[cell]:
                change = filling.exchange(cell, digit)
                if inside.issuperset(change) and (undo := filling.apply(change)):
                    yield undo, self.player.reveal()

    def _window(self, centre: int) -> list[int]:
        """A few cells, each of which shares a run with an earlier one."""
        runs, runs_of, choice = self.filling.runs, self.filling.runs_of, self.rng.choice
        window = [centre]
        for _ in range(2 * _WINDOW_CELLS):
            if (beside := choice(runs[choice(runs_of[choice(window)])])) not in window:
                window.append(beside)
                if len(window) == _WINDOW_CELLS:
                    break
        return window


def _open_cells(candidates: list[int]) -> list[int]:
    return [cell for cell, mask in enumerate(candidates) if mask & mask - 1]
