"""What a player of some level deduces from a filling's clues, as those keep changing.

This only steers the search. The grade has the last word on a puzzle's level.
"""

from collections.abc import Collection

from kakuro_cp.generators.kakuro.filling import Filling
from kakuro_cp.kernel.tables import EASY, EXHAUSTED, FULL, MEDIUM
from kakuro_cp.solving.session import Session

STRENGTHS = {"easy": EASY, "medium": MEDIUM, "hard": FULL, "expert": FULL}

# The search for a second solution takes a puzzle for ambiguous after this many guesses.
_GUESSES = 60
# Propagation is brief and the guesses are few, so the kernel need not pause for the clock.
_NO_PAUSE = 2**62


class Player:
    """The excess is the number of wrong candidates that the player cannot rule out."""

    def __init__(self, filling: Filling, level: str) -> None:
        kernel = Session(filling.model()).kernel
        assert kernel
        kernel.strength = STRENGTHS[level]
        self._kernel, self._totals = kernel, filling.totals
        self._hidden: Collection[int] = ()
        self._events_while_hidden = 0

    def start(self, hidden: Collection[int] = ()) -> int:
        """Deduce afresh, without the clues of the `hidden` runs, and return the excess."""
        kernel = self._kernel
        for run, total in enumerate(self._totals):
            kernel.set_total(run, total)
        kernel.start(None, hidden)
        kernel.propagate(_NO_PAUSE)
        self._hidden, self._events_while_hidden = hidden, kernel.trail_size
        return kernel.excess_candidates()

    def reveal(self) -> int:
        """Carry on from `start` with the hidden clues as they are now, and return the excess."""
        kernel = self._kernel
        kernel.undo(self._events_while_hidden)
        for run in self._hidden:
            kernel.set_total(run, self._totals[run])
            kernel.wake(run)
        kernel.propagate(_NO_PAUSE)
        return kernel.excess_candidates()

    def candidates(self) -> list[int]:
        return self._kernel.candidates()

    def proves_unique(self) -> bool:
        """Whether a short search, from what is deduced, shows that no other digits fit."""
        self._kernel.begin_search()
        return self._kernel.search(_NO_PAUSE, _GUESSES, 2) == EXHAUSTED
