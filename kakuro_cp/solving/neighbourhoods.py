"""Large-neighbourhood search: domains that keep most of some known values, and free the rest."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from kakuro_cp.meter import Meter
from kakuro_cp.model import DistinctCombinations, Model, Values
from kakuro_cp.model.conditions import Domains
from kakuro_cp.shared.masks import is_single

_FIRST_NEIGHBOURHOOD = 24
_WINDOWS = range(16, 416, 4)


class SolutionHint(NamedTuple):
    """Values of the first variables that would answer a question, but for some of them."""

    values: Values
    but_for: Sequence[int]


class Neighbourhoods:
    """Variables are neighbours if they share a constraint that is not global."""

    def __init__(self, model: Model, meter: Meter) -> None:
        self._neighbours: list[dict[int, None]] = [{} for _ in model.domains]
        for constraint in meter.paced(model.constraints):
            if not isinstance(constraint, DistinctCombinations) and not constraint.is_lazy():
                scope = dict.fromkeys(constraint.variables)
                for variable in scope:
                    self._neighbours[variable] |= scope

    def around(self, hint: SolutionHint, domains: Domains) -> Iterator[Domains]:
        """Ever more is free around the hint's exceptions, up to half of the variables."""
        trial = _kept(hint.values, domains)
        outwards, more = self._outwards(hint.but_for), _FIRST_NEIGHBOURHOOD
        while more < len(domains) // 2 and (freed := list(islice(outwards, more))):
            for variable in freed:
                trial[variable] = domains[variable]
            yield trial
            more += more // 2

    def windows(self, solution: Values, domains: Domains) -> Iterator[Domains]:
        """A window is free, each time a larger one around another open variable."""
        centres = [variable for variable, mask in enumerate(domains) if not is_single(mask)]
        kept, rng = _kept(solution, domains), random.Random(0)
        for size in _WINDOWS:
            if size > len(centres) // 2:
                return
            trial = kept.copy()
            for variable in islice(self._outwards([rng.choice(centres)]), size):
                trial[variable] = domains[variable]
            yield trial

    def _outwards(self, start: Sequence[int]) -> Iterator[int]:
        """Variables, by how many constraints lie between them and these."""
        queue, seen = list(dict.fromkeys(start)), set(start)
        for variable in queue:
            yield variable
            queue += (fresh := [v for v in self._neighbours[variable] if v not in seen])
            seen.update(fresh)


def _kept(values: Values, domains: Domains) -> list[int]:
    return [1 << value & mask for value, mask in zip(values, domains)] + [*domains[len(values) :]]
