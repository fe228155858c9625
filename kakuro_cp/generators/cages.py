"""Cut a filled grid into connected cages in which no digit repeats, and cut parts of it anew."""

from collections.abc import Iterable, Sequence
from math import isqrt
from random import Random

from kakuro_cp.generators.areas import neighbours

Area = tuple[int, ...]

# The sizes that a cage aims at, and their weights by level. Leftover cells may enlarge it.
_SIZES = (2, 3, 4, 5)
_WEIGHTS = {
    "easy": (62, 26, 9, 3),
    "medium": (55, 30, 11, 4),
    "hard": (36, 38, 19, 7),
    "expert": (18, 38, 30, 14),
}
_LARGEST = 6


class Cutter:
    def __init__(self, digits: Sequence[int], level: str, rng: Random) -> None:
        self._digits, self._weights, self._rng = digits, _WEIGHTS[level], rng
        self._beside = neighbours(isqrt(len(digits)))

    def cut(self, cells: Iterable[int]) -> list[Area] | None:
        """None if a cell is left on its own, which would amount to a given."""
        free, rng = set(cells), self._rng
        order = rng.sample(sorted(free), len(free))
        cages: list[Area] = []
        while free:
            # Cells that are nearly walled in go first, so that few are left over.
            first = min(
                (cell for cell in order if cell in free),
                key=lambda cell: len(free.intersection(self._beside[cell])),
            )
            cage = self._grown(first, free, rng.choices(_SIZES, self._weights)[0])
            if len(cage) == 1:
                if not (hosts := [other for other in cages if self._can_join(cage, other)]):
                    return None
                cages.remove(host := min(hosts, key=len))
                cage += host
            cages.append(tuple(sorted(cage)))
        return cages

    def recut(self, cages: Sequence[Area], cell: int) -> tuple[list[Area], list[Area]]:
        """The cage of this cell with a neighbour or two, and other cages to take their place."""
        old = [cage for cage in cages if cell in cage]
        while True:
            border = {other for cage in old for c in cage for other in self._beside[c]}
            if around := [c for c in cages if c not in old and not border.isdisjoint(c)]:
                old.append(self._rng.choice(around))
            if self._rng.random() < 0.6:
                new = self.cut(c for cage in old for c in cage)
                if new and set(new) != set(old):
                    return old, new

    def _grown(self, first: int, free: set[int], size: int) -> Area:
        cage: Area = ()
        options = [first]
        while options and len(cage) < size:
            cage += (cell := self._rng.choice(options),)
            free.remove(cell)
            held = {self._digits[c] for c in cage}
            around = (other for c in cage for other in self._beside[c])
            options = [c for c in around if c in free and self._digits[c] not in held]
        return cage

    def _can_join(self, lone: Area, cage: Area) -> bool:
        touches = any(cell in cage for cell in self._beside[lone[0]])
        return touches and len(cage) < len({self._digits[c] for c in lone + cage}) <= _LARGEST
