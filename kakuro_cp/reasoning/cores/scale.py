"""How hard a core is, on the scale of the techniques."""

from collections import deque
from math import log
from typing import NamedTuple

from kakuro_cp.meter import Meter
from kakuro_cp.model import Model, Values
from kakuro_cp.reasoning.cores.finder import Core, Finder
from kakuro_cp.reasoning.cores.premises import Premises
from kakuro_cp.shared.levels import LEVELS


class Band(NamedTuple):
    """Cores from the `smallest` to the `largest` size cost from `least` to `most`."""

    name: str
    smallest: int
    largest: int
    least: float
    most: float


# The last three are a level each, and leave room in it for the effort that a grade adds.
BANDS = (
    Band("direct rule", 0, 1, 1.0, 1.0),
    Band("short argument", 2, 3, 1.9, 2.4),
    Band("medium argument", 4, 8, 3.0, 4.4),
    Band("long argument", 9, 20, 5.0, 6.4),
    Band("very long argument", 21, 100, 7.0, 9.4),
)


def rated(core: Core) -> tuple[str, float]:
    """Its technique and its cost. Having to suppose something makes one premise an argument."""
    if core.proof == "direct":
        return BANDS[0].name, BANDS[0].least
    size = min(max(len(core.premises), BANDS[1].smallest), BANDS[-1].largest)
    name, smallest, largest, least, most = next(band for band in BANDS if size <= band.largest)
    return name, least + (most - least) * log(size / smallest, largest / smallest)


def is_within(level: str, model: Model, solution: Values, meter: Meter) -> bool:
    """Whether cores of this level decide every place. It is quicker than a grade that is higher."""
    finder = Finder(Premises(model, len(solution)), solution, meter)
    most = max(band.largest for band in BANDS if band.most < LEVELS[level])
    deque(finder.cores(most=most), 0)
    return not finder.open
