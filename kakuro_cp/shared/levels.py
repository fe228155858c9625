"""The scale of difficulty."""

from typing import Literal

Level = Literal["easy", "medium", "hard", "expert"]

LEVELS = {"easy": 3.0, "medium": 5.0, "hard": 7.0, "expert": 10.0}
"""Each level, and the score at which the next begins."""


def level_of(cost: float) -> str:
    return next(level for level, ceiling in LEVELS.items() if cost < ceiling)
