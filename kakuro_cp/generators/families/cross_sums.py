"""Cross-sums that were made for solvers: loosely clued ones, and ones without a solution."""

from itertools import product
from random import Random

from kakuro_cp.generators.kakuro.filling import Filling
from kakuro_cp.generators.kakuro.layouts import random_layout
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.runs import BLOCK, Block, Square
from kakuro_cp.shared.masks import combinations, values_of


def loose(side: int, rng: Random, meter: Meter, rule: bool = False) -> Kakuro:
    """The clues of random digits, which nothing has steered towards a unique solution."""
    return _filling(side, rng, meter, rule).puzzle()


def off_by_one(side: int, rng: Random, meter: Meter) -> Kakuro:
    """One clue is raised, so the across clues and the down clues have different totals."""
    filling = _filling(side, rng, meter, rule=False)
    runs = enumerate(zip(filling.runs, filling.totals))
    raisable = [run for run, (cells, total) in runs if combinations(len(cells), total + 1)]
    filling.totals[rng.choice(raisable)] += 1
    return filling.puzzle()


def pigeonhole(holes: int, rng: Random, meter: Meter) -> Kakuro:
    """Under the rule, one more run with the same clue than there are combinations left for it."""
    counts = {clue: len(combinations(*clue)) for clue in product(range(2, 6), range(3, 36))}
    fewest = min(count for count in counts.values() if count >= holes)
    length, total = rng.choice([clue for clue, count in counts.items() if count == fewest])
    # No clue has ten combinations, so a run of givens may have to use one up.
    spent = rng.sample(combinations(length, total), fewest - holes)
    runs = [*map(values_of, spent), *[(0,) * length] * (holes + 1)]
    grid: list[list[Square]] = []
    for digits in runs:
        grid += [[BLOCK] * (length + 1), [Block(across=total), *digits]]
    return Kakuro(grid, unique_combinations=True)


def _filling(side: int, rng: Random, meter: Meter, rule: bool) -> Filling:
    return Filling(random_layout(side, side, rule, rng, meter), rng, meter)
