"""Quasigroups with holes: a random Latin square, from which random cells are emptied."""

from itertools import product
from random import Random

from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.quasigroup import Quasigroup
from kakuro_cp.shared.arguments import whole_number

Triple = tuple[int, int, int]
"""A row, a column, and the symbol there, each from 0."""


def quasigroup(order: int, rng: Random, meter: Meter, holes: int | None = None) -> Quasigroup:
    """By default with 1.6 order^1.55 holes, which is about the phase transition."""
    cells = list(product(range(order), repeat=2))
    if holes is None:
        holes = min(round(1.6 * order**1.55), len(cells))
    grid = random_latin_square(order, rng, meter)
    for row, col in rng.sample(cells, whole_number(holes, "the number of holes", 0, len(cells))):
        grid[row][col] = 0
    return Quasigroup(tuple(map(tuple, grid)))


def random_latin_square(order: int, rng: Random, meter: Meter) -> list[list[int]]:
    """By the Markov chain of Jacobson and Matthews, whose limit is the uniform distribution.

    The square is a cube of 0 and 1 in which each line sums to 1. A move adds +1 and -1 in turn at
    the corners of a box. That may leave one entry at -1, and the next move starts from there.
    """
    span = range(order)
    # For each line of the cube, the places of its ones.
    symbols = [[[(row + col) % order] for col in span] for row in span]
    cols = [[[(symbol - row) % order] for symbol in span] for row in span]
    rows = [[[(symbol - col) % order] for symbol in span] for col in span]

    def add(row: int, col: int, symbol: int) -> None:
        symbols[row][col].append(symbol)
        cols[row][symbol].append(col)
        rows[col][symbol].append(row)

    def remove(row: int, col: int, symbol: int) -> None:
        symbols[row][col].remove(symbol)
        cols[row][symbol].remove(col)
        rows[col][symbol].remove(row)

    def move(r: int, c: int, s: int, is_negative: bool) -> Triple | None:
        """Raise this entry. Returns the one that is left at -1, if any."""
        r2, c2, s2 = map(rng.choice, (rows[c][s], cols[r][s], symbols[r][c]))
        for corner in (r2, c, s), (r, c2, s), (r, c, s2):
            remove(*corner)
        for corner in [(r, c2, s2), (r2, c, s2), (r2, c2, s)] + [(r, c, s)] * (not is_negative):
            add(*corner)
        if s2 not in symbols[r2][c2]:
            return r2, c2, s2
        remove(r2, c2, s2)
        return None

    # About `order` moves lie between one square and the next.
    for _ in meter.paced(range(order * order + 20)):
        row, col, symbol = (rng.randrange(order) for _ in range(3))
        negative = None if symbol in symbols[row][col] else move(row, col, symbol, False)
        while negative:
            negative = move(*negative, True)
    return [[symbol + 1 for (symbol,) in line] for line in symbols]
