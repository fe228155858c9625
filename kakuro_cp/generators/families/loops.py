"""Slitherlinks with few clues, which many sets of loops meet and few single ones do."""

from itertools import pairwise, product
from random import Random

from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.puzzles.kinds import pencil_kind
from kakuro_cp.shared.words import Cell

_CLUED_SHARE = 0.4
_SIDES = (-1, 0), (0, 1), (1, 0), (0, -1)
_RING = (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0)


def slitherlink(side: int, rng: Random, meter: Meter) -> Puzzle:
    inside = _winding_area(side, rng, meter)

    def clue(row: int, col: int) -> int | None:
        if rng.random() >= _CLUED_SHARE:
            return None
        return sum(((row, col) in inside) != ((row + r, col + c) in inside) for r, c in _SIDES)

    grid = [[clue(row, col) for col in range(side)] for row in range(side)]
    puzzle: Puzzle = pencil_kind("slitherlink")(grid)
    return puzzle


def _winding_area(side: int, rng: Random, meter: Meter) -> set[Cell]:
    """Cells whose border is one loop. They grow as a tree, which makes that border long."""
    cells = set(product(range(side), repeat=2))
    inside: set[Cell] = set()
    frontier = [(side // 2, side // 2)]
    while frontier:
        meter.check()
        row, col = cell = frontier.pop(rng.randrange(len(frontier)))
        beside = [(row + r, col + c) for r, c in _SIDES]
        ring = [(row + r, col + c) in inside for r, c in _RING]
        touches_once = sum(a != b for a, b in pairwise(ring)) <= 2
        if cell not in inside and touches_once and len(inside.intersection(beside)) <= 1:
            inside.add(cell)
            frontier += [other for other in beside if other in cells]
    return inside
