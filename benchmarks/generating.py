"""The time to generate a puzzle, and how its digits are spread."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from statistics import median

import kakuro_cp as kc
from benchmarks.measure import Figure, kakuro_set, timed
from kakuro_cp.shared.levels import LEVELS

_SEEDS = range(20)

# Kind, rows, columns, level, the rule, and the target for the median.
_REQUESTS = [
    ("kakuro", 10, 8, "medium", True, 1),
    ("kakuro", 10, 12, "easy", False, 0.5),
    ("kakuro", 10, 12, "hard", False, 3),
    ("kakuro", 10, 12, "expert", False, 15),
    ("kakuro", 14, 22, "medium", False, 2),
    *(("kakuro", 30, 30, level, False, 30) for level in LEVELS),
    *(("sudoku", 9, 9, level, False, 0.5) for level in ("easy", "medium", "hard")),
    ("sudoku", 9, 9, "expert", False, None),
    ("sudoku", 16, 16, "hard", False, None),
    ("killer", 9, 9, "hard", False, 2),
    *(("killer", 9, 9, level, False, None) for level in ("easy", "medium", "expert")),
    *((kind, 9, 9, level, False, None) for kind in ("jigsaw", "diagonal") for level in LEVELS),
    *(
        (kind, side, side, level, False, None)
        for kind, side, levels in (
            ("kenken", 6, LEVELS),
            ("skyscrapers", 5, LEVELS),
            ("suguru", 8, LEVELS),
            ("binairo", 8, ("easy", "expert")),
            ("akari", 10, ("easy", "medium", "hard")),
            ("slitherlink", 7, LEVELS),
        )
        for level in levels
    ),
]


def run(corpus: Path | None) -> Iterator[Figure]:
    made = []
    for kind, rows, cols, level, rule, target in _REQUESTS:
        options = {"rows": rows, "cols": cols, "difficulty": level, "unique_combinations": rule}
        puzzles, seconds = zip(*(timed(kc.generate, kind, seed=s, **options) for s in _SEEDS))
        case = f"{rows}x{cols} {level} {kind}{', rule' * rule}"
        yield Figure(case, "median s", median(seconds), at_most=target)
        yield Figure(case, "worst s", max(seconds))
        if rule:
            plain = [kc.solve(kc.Kakuro(puzzle.grid)).status for puzzle in puzzles]
            yield Figure(case, "need the rule", plain.count("multiple"))
        made += puzzles if kind == "kakuro" else ()
    yield from _digits("generated", made)
    if corpus:
        yield from _digits("janko", (case.text for case in kakuro_set(corpus)[1]))


def _digits(name: str, puzzles: Iterable[kc.Puzzle | str]) -> Iterator[Figure]:
    counts = Counter(filter(None, (d for p in puzzles for d in chain(*kc.solve(p).solution))))
    for digit in range(1, 10):
        yield Figure(f"digit {digit}", f"% {name}", 100 * counts[digit] / counts.total())
