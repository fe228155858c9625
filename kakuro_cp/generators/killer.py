"""Killer Sudoku without givens: cages are cut anew until the puzzle has the level asked for."""

from collections.abc import Generator, Iterable, Sequence
from math import isqrt
from random import Random
from typing import NamedTuple

from kakuro_cp.generators.areas import neighbours
from kakuro_cp.generators.sudoku import SudokuRecipe
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.path import deductions
from kakuro_cp.rules import Cage
from kakuro_cp.shared.levels import LEVELS, level_of
from kakuro_cp.shared.masks import fitting_combinations, mask_of, union
from kakuro_cp.solving.session import Session

Area = tuple[int, ...]

_CHANGES_FOR_A_CELL = 3
_CUTS_COMPARED = 30
# A puzzle that is too easy keeps a change that leaves at least this share of its effort.
_SLACK = 0.8
# A puzzle that needs more guesses than this to prove is beyond any player.
_GUESSES = 5000
# The sizes that a cage aims at, and their weights by level. Leftover cells may enlarge it.
_SIZES = (2, 3, 4, 5)
_WEIGHTS = {
    "easy": (62, 26, 9, 3),
    "medium": (55, 30, 11, 4),
    "hard": (36, 38, 19, 7),
    "expert": (18, 38, 30, 14),
}
_LARGEST = 6


class _Cutter:
    """Cuts a filled grid into connected cages in which no digit repeats, and parts of it anew."""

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


class KillerRecipe(SudokuRecipe):
    name = "Killer Sudoku"
    sizes = (4, 6, 9, 12)
    usual_symmetry = None

    def stand_in(self) -> Sudoku:
        size = self.rows
        rows = [tuple(range(row * size, (row + 1) * size)) for row in range(size)]
        return _killer(rows, [*range(1, size + 1)] * size, size)

    def candidates(self, rng: Random, meter: Meter) -> Generator[GridPuzzle | None, None, None]:
        for _, _, digits in self.filled_blanks(rng, meter):
            yield _Setter(digits, self.rows, self.level, rng, meter).puzzle()


class _Trial(NamedTuple):
    """How a player of the level fares with some cages."""

    cages: list[Area]
    excess: list[int]
    """For each cell, the wrong digits that cannot be ruled out, as a mask."""
    effort: float = 0
    has_level: bool = False


class _Setter:
    def __init__(
        self, digits: Sequence[int], size: int, level: str, rng: Random, meter: Meter
    ) -> None:
        self.digits, self.size, self.level, self.rng, self.meter = digits, size, level, rng, meter

    def puzzle(self) -> Sudoku | None:
        cutter, cells = _Cutter(self.digits, self.level, self.rng), range(len(self.digits))
        if not (cages := cutter.cut(cells)):
            return None
        best = self.trial(cages)
        for _ in range(_CHANGES_FOR_A_CELL * len(cells)):
            if best.has_level:
                return _killer(best.cages, self.digits, self.size)
            cages, excess = best.cages, best.excess
            if stuck := [cell for cell in cells if excess[cell]]:
                cuts = (cutter.recut(cages, self.rng.choice(stuck)) for _ in range(_CUTS_COMPARED))
                old, new = max(cuts, key=lambda cut: self.gain(cut[0], cut[1], excess))
            else:
                old, new = cutter.recut(cages, self.rng.choice(cells))
            trial = self.trial([cage for cage in cages if cage not in old] + new)
            # Two solutions say little about how many others there are.
            is_nearer = _count(trial.excess) <= _count(excess) or (stuck and self.level == "expert")
            if trial.has_level or (is_nearer and trial.effort >= _SLACK * best.effort):
                best = trial
        return None

    def trial(self, cages: list[Area]) -> _Trial:
        """An expert is stopped only by a second solution, or by a very long search."""
        puzzle, is_expert = _killer(cages, self.digits, self.size), self.level == "expert"
        if is_expert:
            session = Session(puzzle.model(), self.meter)
            found, exhausted, _ = session.search(budget=_GUESSES)
            if not exhausted:
                both = [mask_of(digits) for digits in zip(*found)] if found[1:] else None
                return _Trial(cages, self.wrong(both or session.propagate().domains or []))
        board, ceiling = Board(puzzle, worded=False), LEVELS["hard" if is_expert else self.level]
        path = deductions(board, self.digits, self.meter, below=ceiling)
        costs = [technique.cost + finding.extra_cost for technique, finding in path]
        if board.open_count and not is_expert:
            return _Trial(cages, self.wrong(board.candidates))
        level = "expert" if board.open_count else level_of(max(costs))
        return _Trial(cages, [0] * len(self.digits), sum(6**c for c in costs), level == self.level)

    def wrong(self, candidates: Sequence[int]) -> list[int]:
        return [mask & ~(1 << digit) for mask, digit in zip(candidates, self.digits)]

    def gain(self, old: Sequence[Area], new: Sequence[Area], excess: Sequence[int]) -> int:
        """Roughly, how much more excess the new cages' combinations remove than the old."""
        before, after = (sum(self.excess_left(cage, excess) for cage in cut) for cut in (old, new))
        return before - after

    def excess_left(self, cage: Area, excess: Sequence[int]) -> int:
        masks = [excess[cell] | 1 << self.digits[cell] for cell in cage]
        usable = union(fitting_combinations(sum(self.digits[cell] for cell in cage), masks))
        return _count(excess[cell] & usable for cell in cage)


def _killer(cages: Iterable[Area], digits: Sequence[int], size: int) -> Sudoku:
    rules = [
        Cage(tuple(divmod(cell, size) for cell in cage), sum(digits[cell] for cell in cage))
        for cage in sorted(cages)
    ]
    return Sudoku([0] * size**2, rules=rules)


def _count(masks: Iterable[int]) -> int:
    return sum(mask.bit_count() for mask in masks)
