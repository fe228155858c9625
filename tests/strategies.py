"""Small puzzles of each kind: unique, ambiguous and broken ones."""

from itertools import product

from hypothesis import assume
from hypothesis import strategies as st

import kakuro_cp as kc
from kakuro_cp.puzzles.sudoku.grid import BOX_SHAPES


@st.composite
def kakuros(draw, rows=3, cols=3, plain=False, most_open=6):
    """Clues come from a hidden filling, at either end of a run; some are dropped or mistyped."""
    rng = draw(st.randoms(use_true_random=True))
    rows, cols = rng.randint(1, rows), rng.randint(2, cols + 1)
    white = [(r + 1, c + 1) for r, c in product(range(rows), range(cols)) if rng.random() < 0.85]
    assume(white)
    pool = rng.choice([range(1, 10), range(1, 6), range(5, 10)])
    digits = {}
    for row, col in white:
        taken = {digit for (r, c), digit in digits.items() if r == row or c == col}
        digits[row, col] = rng.choice([d for d in pool if d not in taken] or list(pool))
    cells = product(range(rows + 2), range(cols + 2))
    grid = {cell: 0 if cell in digits else kc.Block() for cell in cells}

    def as_puzzle(*rules):
        return kc.Kakuro([[grid[r, c] for c in range(cols + 2)] for r in range(rows + 2)], *rules)

    for run in as_puzzle().runs:
        ends = [(run.cell(-1), run.direction)]
        if not plain:
            ends.append((run.cell(run.length), "left" if run.direction == "across" else "up"))
        for cell, side in rng.sample(ends, min(len(ends), rng.choice([0, 2, *[1] * 12]))):
            total = sum(digits[c] for c in run.cells) + (rng.random() < 0.03)
            grid[cell] = grid[cell]._replace(**{side: total})
    if plain:
        return as_puzzle()
    for cell in rng.sample(white, max(len(white) - most_open, rng.random() < 0.3)):
        grid[cell] = digits[cell] if rng.random() < 0.95 else rng.randint(1, 9)
    return as_puzzle(rng.random() < 0.5, rng.random() < 0.3)


def loose_kakuro(rng, side, blocks, unclued=0.0, givens=0.0):
    """A random filling with its sums read off. The other arguments are shares."""
    digits = {}

    def line(row, col, down, right):
        while (row := row + down, col := col + right) in digits:
            yield digits[row, col]

    for cell in product(range(1, side), repeat=2):
        left = set(range(1, 10)).difference(line(*cell, -1, 0), line(*cell, 0, -1))
        if left and rng.random() >= blocks:
            digits[cell] = rng.choice(sorted(left))

    def square(*cell):
        if cell in digits:
            return digits[cell] if rng.random() < givens else 0
        totals = sum(line(*cell, 1, 0)), sum(line(*cell, 0, 1))
        return kc.Block(*(0 if rng.random() < unclued else total for total in totals))

    return kc.Kakuro([[square(row, col) for col in range(side)] for row in range(side)])


@st.composite
def sudokus(draw, sizes=(4, 6), kept=0.45):
    rng = draw(st.randoms(use_true_random=True))
    size = rng.choice(sizes)
    height, width = BOX_SHAPES[size]
    names = rng.sample(range(1, size + 1), size)
    share = rng.uniform(kept - 0.15, kept + 0.15)
    grid = [
        [
            names[(r % height * width + r // height + c) % size] if rng.random() < share else 0
            for c in range(size)
        ]
        for r in range(size)
    ]
    if rng.random() < 0.3:
        grid[rng.randrange(size)][rng.randrange(size)] = rng.randint(1, size)
    return kc.Sudoku(grid)


def bar_views():
    view = st.lists(st.integers(0, 3), min_size=1, max_size=2)
    solvable = st.builds(lambda u, v: kc.BarViews([*u, max(u + v)], [max(u + v), *v]), view, view)
    return solvable | st.builds(kc.BarViews, view, view)


def fleas():
    return st.builds(kc.Flea, st.integers(1, 4), st.none() | st.integers(0, 7))


BY_KIND = {"kakuro": kakuros(), "sudoku": sudokus(), "bar-views": bar_views(), "flea": fleas()}
