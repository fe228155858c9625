"""Unique puzzles from odd mixes of constraints, all true of one hidden Latin square."""

from dataclasses import dataclass
from itertools import chain
from random import Random

import kakuro_cp as kc
from kakuro_cp.model import (
    AllDifferent,
    Clause,
    DistinctCombinations,
    DistinctSum,
    Linear,
    Model,
    Table,
    differs,
    domain,
)

INGREDIENTS = ("rows", "columns", "regions", "cages", "runs", "signs", "tables", "clauses", "spare")


@dataclass(frozen=True)
class Mix(kc.GridPuzzle):
    kind = "mix"

    grid: tuple
    allowed: tuple
    constraints: tuple

    def model(self):
        givens = [*chain(*self.grid)] + [0] * len(self.allowed)
        domains = [1 << given if given else mask for mask, given in zip(self.allowed, givens)]
        return Model(domains, self.constraints, answer=range(self.rows**2))

    def check(self, solution):
        return []

    def layout(self):
        symbols = [str(digit + 1) for digit in range(self.rows)]
        return kc.Layout(self.rows, self.rows, symbols, list(self.cells))


def _patch(rng, size, digits, length, free):
    """Neighbouring cells with different digits, taken out of `free`."""
    cells = [rng.choice(sorted(free))]
    for _ in range(8 * length):
        cell = rng.choice(cells) + rng.choice((1, -1, size, -size))
        if len(cells) < length and cell in free and digits[cell] not in [digits[c] for c in cells]:
            cells.append(cell)
    free -= set(cells)
    return cells


def _constraints(name, rng, size, digits, allowed):
    cells = range(size * size)
    rows = [cells[i * size : i * size + size] for i in range(size)]
    columns = [cells[i::size] for i in range(size)]

    def total(group, label, direction=""):
        return DistinctSum(group, sum(digits[c] for c in group), label, direction)

    if name in ("rows", "columns"):
        lines = rows if name == "rows" else columns
        yield from (AllDifferent(line, f"{name[:-1]} {n}") for n, line in enumerate(lines, 1))
    if name == "cages":
        free, cages = set(cells), {}
        while len(free) > size:
            cage = total(_patch(rng, size, digits, rng.randint(2, 4), free), f"cage {len(free)}")
            cages[frozenset(digits[c] for c in cage.variables)] = cage
            yield cage
        yield DistinctCombinations(list(cages.values()), "the combination rule")
    for direction, lines in (("across", rows), ("down", columns)) if name == "runs" else ():
        for line in lines:
            cut = rng.randint(1, size - 1)
            parts = [part for part in (line[:cut], line[cut:]) if rng.random() < 0.9]
            yield from (total(part, f"the run {direction} {part[0]}", direction) for part in parts)
    for n in range(size):
        a, b, c = sorted(rng.sample(cells, 3), key=digits.__getitem__)
        if name == "regions":
            holders = [rng.choice([c for c in cells if digits[c] == d + 1]) for d in range(size)]
            yield AllDifferent(holders[: size - n % 2], f"region {n}")
        if name == "signs":
            yield Linear([(1, c), (-1, a)], int(digits[c] > digits[a]), size, f"sign {n}")
        if name == "tables":
            others = [[rng.randint(1, size) for _ in range(3)] for _ in range(size * 2)]
            yield Table((a, b, c), [*others, [digits[a], digits[b], digits[c]]], f"table {n}")
        if name == "clauses":
            yield Clause([differs(a, rng.randint(1, size)), (b, 1 << digits[b])], f"clause {n}")
            allowed[c] &= ~(1 << rng.randint(1, size)) | 1 << digits[c]
        if name == "spare":
            spare, gap = len(allowed), digits[c] - digits[a]
            allowed += [domain(range(size)), 1 << gap + 1]
            yield Linear([(1, c), (-1, a), (-1, spare)], 0, 0, f"gap {n}")
            yield AllDifferent((spare, spare + 1), f"the ban on gap {n}")
            yield Linear([(1, spare)], gap - 1, gap + 1, f"the limit of gap {n}")


def mix(seed, size, ingredients):
    """A puzzle with few givens, and the digits of its solution."""
    rng = Random(seed)
    down, along = rng.sample(range(size), size), rng.sample(range(size), size)
    symbols = rng.sample(range(1, size + 1), size)
    digits = [symbols[(row + col) % size] for row in down for col in along]
    allowed = [domain(symbols)] * len(digits)
    constraints = [
        c for name in ingredients for c in _constraints(name, rng, size, digits, allowed)
    ]
    grid = tuple(tuple(digits[i * size : i * size + size]) for i in range(size))
    puzzle = Mix(grid, tuple(allowed), tuple(constraints))
    for cell in rng.sample(sorted(puzzle.cells), min(len(digits), 120)):
        if kc.count(fewer := puzzle.with_givens({cell: 0}), 2) == 1:
            puzzle = fewer
    return puzzle, digits
