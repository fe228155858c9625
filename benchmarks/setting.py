"""The setter's loop: exact candidates, a puzzle that needs a technique, and canonical forms."""

import random
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import kakuro_cp as kc
from benchmarks.measure import Figure, require, sudoku_sets, timed
from kakuro_cp.rules import AntiKnight

_SEEDS = range(20)


def run(corpus: Path | None) -> Iterator[Figure]:
    drafts = map(_anti_knight_draft, _SEEDS)
    seconds = [timed(kc.candidates, draft, exact=True)[1] for draft in drafts]
    yield Figure("exact candidates, anti-knight, 5 givens", "median s", median(seconds))
    yield Figure("exact candidates, anti-knight, 5 givens", "worst s", max(seconds), at_most=1)

    made = [timed(kc.generate, "sudoku", technique="X-wing", seed=seed) for seed in _SEEDS]
    require(all("X-wing" in dict(kc.grade(p).techniques) for p, _ in made), "no X-wing is needed")
    yield Figure("Sudoku that needs an X-wing", "median s", median(s for _, s in made), at_most=1)
    yield Figure("Sudoku that needs an X-wing", "worst s", max(s for _, s in made))

    puzzles = [kc.parse(case.text) for each in sudoku_sets(corpus).values() for case in each[:100]]
    full = [kc.Sudoku(kc.solve(puzzle).solution) for puzzle in puzzles]
    for name, chosen, target in ("Sudoku", puzzles, 1), ("full grids", full, None):
        seconds = [timed(kc.canonical, puzzle)[1] for puzzle in chosen]
        yield Figure(f"canonical, {name}", "median ms", 1000 * median(seconds), at_most=target)


def _anti_knight_draft(seed: int) -> kc.Sudoku:
    """Five random givens, which leave it a solution."""
    rng, draft = random.Random(seed), kc.Sudoku([0] * 81, rules=[AntiKnight()])
    for cell in rng.sample(list(draft.cells), 5):
        choices = (draft.with_givens({cell: digit}) for digit in rng.sample(range(1, 10), 9))
        draft = next(filter(lambda choice: kc.count(choice, 1), choices))
    return draft
