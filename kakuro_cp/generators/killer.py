"""Killer Sudoku without givens: cages are cut anew wherever a player of the level is stuck."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from random import Random

from kakuro_cp.engine.session import Session
from kakuro_cp.generators.cages import Area, Cutter
from kakuro_cp.generators.sudoku import SudokuRecipe
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.path import deductions
from kakuro_cp.rules import Cage
from kakuro_cp.shared.levels import LEVELS
from kakuro_cp.shared.masks import mask_of, union

_CHANGES_FOR_A_CELL = 3
_CUTS_COMPARED = 30
# A puzzle that needs more guesses than this to prove is beyond any player.
_GUESSES = 2000


class KillerRecipe(SudokuRecipe):
    name = "Killer Sudoku"
    sizes = (4, 6, 9, 12)
    levels_at_4x4 = ("easy", "medium")

    def stand_in(self) -> Sudoku:
        size = self.rows
        rows = [tuple(range(row * size, (row + 1) * size)) for row in range(size)]
        return _killer(rows, [*range(1, size + 1)] * size, size)

    def candidates(self, rng: Random, meter: Meter) -> Generator[GridPuzzle | None, None, None]:
        """None of them is above the level."""
        for _, _, digits in self.filled_blanks(rng, meter):
            yield from _Setter(digits, self.rows, self.level, rng, meter).puzzles()
            yield None


class _Setter:
    """Doubts are, for each cell, the wrong digits that the player cannot rule out, as a mask."""

    def __init__(
        self, digits: Sequence[int], size: int, level: str, rng: Random, meter: Meter
    ) -> None:
        self.digits, self.size, self.level, self.rng, self.meter = digits, size, level, rng, meter

    def puzzles(self) -> Iterator[Sudoku]:
        cutter, cells = Cutter(self.digits, self.rng), range(len(self.digits))
        if not (cages := cutter.cut(cells)):
            return
        doubts = self.doubts(cages)
        for _ in range(_CHANGES_FOR_A_CELL * len(cells)):
            if stuck := [cell for cell in cells if doubts[cell]]:
                cuts = (cutter.recut(cages, self.rng.choice(stuck)) for _ in range(_CUTS_COMPARED))
                old, new = max(cuts, key=lambda cut: self.gain(cut[0], cut[1], doubts))
            else:
                yield _killer(cages, self.digits, self.size)
                # It was too easy, and fewer cages tell less.
                cuts = (cutter.recut(cages, self.rng.choice(cells)) for _ in range(3))
                old, new = min(cuts, key=lambda cut: len(cut[1]) - len(cut[0]))
            changed = [cage for cage in cages if cage not in old] + new
            left = self.doubts(changed)
            if not stuck or self.level == "expert" or _count(left) <= _count(doubts):
                cages, doubts = changed, left

    def doubts(self, cages: Sequence[Area]) -> list[int]:
        """An expert is stopped only by a second solution, or by a very long search."""
        puzzle = _killer(cages, self.digits, self.size)
        if self.level == "expert":
            session = Session(puzzle.model(), self.meter)
            found, exhausted = session.search(budget=_GUESSES)
            if exhausted or len(found) > 1:
                masks = [mask_of(digits) for digits in zip(*found)]
            else:
                masks = session.propagate().domains or []
        else:
            board = Board(puzzle, worded=False)
            for _ in deductions(board, self.digits, self.meter, below=LEVELS[self.level]):
                pass
            masks = board.candidates
        return [mask & ~(1 << digit) for mask, digit in zip(masks, self.digits)]

    def gain(self, old: Sequence[Area], new: Sequence[Area], doubts: Sequence[int]) -> int:
        """A quick estimate: the doubts that the new cages' combinations end, net of the old."""
        before, after = (sum(self.kept(cage, doubts) for cage in cut) for cut in (old, new))
        return before - after

    def kept(self, cage: Area, doubts: Sequence[int]) -> int:
        masks = [doubts[cell] | 1 << self.digits[cell] for cell in cage]
        total, possible = sum(self.digits[cell] for cell in cage), union(masks)
        usable = union(
            digits
            for digits in _combinations(self.size, len(cage), total)
            if not digits & ~possible and all(digits & mask for mask in masks)
        )
        return _count(doubts[cell] & usable for cell in cage)


def _killer(cages: Iterable[Area], digits: Sequence[int], size: int) -> Sudoku:
    rules = [
        Cage(tuple(divmod(cell, size) for cell in cage), sum(digits[cell] for cell in cage))
        for cage in sorted(cages)
    ]
    return Sudoku([0] * size**2, rules=rules)


def _count(masks: Iterable[int]) -> int:
    return sum(mask.bit_count() for mask in masks)


@cache
def _combinations(size: int, cells: int, total: int) -> list[int]:
    return [mask_of(c) for c in combinations(range(1, size + 1), cells) if sum(c) == total]
