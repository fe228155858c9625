"""Finding typos, and the speed and the agreement of hints and grades."""

import json
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import pandas as pd

import kakuro_cp as kc
from benchmarks.measure import OWN, ROOT, Figure, kakuro_set, require, sudoku_sets, timed
from benchmarks.solving import tilings
from kakuro_cp.puzzles.kinds import PENCIL
from kakuro_cp.shared.masks import combinations

_TYPOS = 200
_FOLLOWED = 5
_OF_A_KIND, _PATIENCE = 9, 20


def run(corpus: Path | None) -> Iterator[Figure]:
    rng = random.Random(0)
    kakuro = [kc.parse(case.text) for case in kakuro_set(corpus)[1] if case.status == "unique"]
    sudoku = list(kc.load_all(corpus / "sudoku" / "rated.txt" if corpus else OWN / "sudoku.txt"))
    hardest = [kc.parse(case.text) for case in list(sudoku_sets(corpus).values())[-1][:50]]
    for kind, puzzles in (("cross-sums", kakuro), ("Sudoku", sudoku)):
        yield from _typos(f"typo, {kind}", rng.sample(puzzles, len(puzzles)), rng)
    ten_by_twelve = [puzzle for puzzle in kakuro if (puzzle.rows, puzzle.cols) == (10, 12)]
    for name, puzzles in (("10x12 cross-sums", ten_by_twelve), ("9x9 Sudoku", sudoku[1::8])):
        yield from _times(f"hint, {name}", [_hint_seconds(p, rng) for p in puzzles], 50)
        yield from _times(f"grade, {name}", [timed(kc.grade, p)[1] for p in puzzles], 100)
        yield from _hint_lengths(name, puzzles)
    for puzzle in tilings(corpus, (1, 2, 4)):
        seconds, cells = timed(kc.to_html, puzzle)[1], puzzle.rows * puzzle.cols
        yield Figure(f"game, tiled {puzzle.rows}x{puzzle.cols}", "µs a cell", 1e6 * seconds / cells)
    yield from pencil_times(corpus)
    if corpus:
        yield from _times("grade, hardest Sudoku", [timed(kc.grade, p)[1] for p in hardest], None)
        yield from _agreement(corpus, sudoku)
        levels = Counter(kc.grade(puzzle).level for puzzle in kakuro)
        yield from (Figure(f"janko, {level}", "puzzles", count) for level, count in levels.items())


def _times(case: str, seconds: Sequence[float], target: float | None) -> Iterator[Figure]:
    yield Figure(case, "median ms", 1000 * median(seconds), at_most=target)
    yield Figure(case, "worst ms", 1000 * max(seconds))


def pencil_times(corpus: Path | None) -> Iterator[Figure]:
    """Each time includes the proof that the puzzle is unique. One that runs out counts as it is."""
    for kind in PENCIL:
        puzzles = _from_smallest_to_largest(kind, corpus)
        for name, service in ("first hint", kc.hint), ("grade", kc.grade):
            runs = [timed(_outcome, service, puzzle) for puzzle in puzzles]
            seconds = [taken for outcome, taken in runs if outcome != "not unique"]
            yield from _times(f"{name}, {kind}", seconds, None)
            if late := sum(outcome == "late" for outcome, _ in runs):
                yield Figure(f"{name}, {kind}", f"over {_PATIENCE} s", late)


def _from_smallest_to_largest(kind: str, corpus: Path | None) -> list[kc.PencilPuzzle]:
    if corpus is None:
        return [p for p in kc.load_all(ROOT / "examples/puzzles/pencil.txt") if p.kind == kind]
    lines = (corpus / "kinds" / f"{kind}.jsonl").read_text().splitlines()
    puzzles = [kc.parse(json.loads(line)["text"], kind=kind) for line in lines]
    puzzles.sort(key=lambda puzzle: puzzle.rows * puzzle.cols)
    return [puzzles[step * (len(puzzles) - 1) // (_OF_A_KIND - 1)] for step in range(_OF_A_KIND)]


def _outcome(service: Callable[..., object], puzzle: kc.PencilPuzzle) -> str:
    try:
        service(puzzle, time_limit=_PATIENCE)
    except kc.NotUniqueError:
        return "not unique"
    except kc.TimeLimitError:
        return "late"
    return "done"


def mistyped(puzzle: kc.Kakuro | kc.Sudoku, rng: random.Random) -> kc.Kakuro | kc.Sudoku:
    """The puzzle with one clue or given changed, to a value that it could have had elsewhere."""
    while True:
        if isinstance(puzzle, kc.Kakuro):
            run = rng.choice([run for run in puzzle.runs if run.clue])
            total = rng.choice([t for t in range(46) if combinations(run.length, t)])
            changed = puzzle.with_clues({run: total})
        else:
            cell = rng.choice([cell for cell, given in puzzle.cells.items() if given])
            changed = puzzle.with_givens({cell: rng.randint(1, puzzle.rows)})
        if kc.solve(changed).status == "unsolvable":
            return changed


def _typos(case: str, puzzles: list, rng: random.Random) -> Iterator[Figure]:
    ranks, counts, sizes, seconds = [], [], [], []
    for puzzle in islice(cycle(puzzles), _TYPOS):
        found, taken = timed(kc.diagnose, mistyped(puzzle, rng))
        repaired = [repair.puzzle for repair in found.repairs]
        require(puzzle in repaired and found.minimal, f"{case}: the original is not a repair")
        ranks.append(repaired.index(puzzle) + 1)
        counts.append(len(repaired))
        sizes.append(len(found.conflict))
        seconds.append(taken)
    yield from _times(case, seconds, 500)
    yield Figure(case, "median rank", median(ranks), at_most=3)
    yield Figure(case, "worst rank", max(ranks))
    yield Figure(case, "repairs", median(counts))
    yield Figure(case, "conflict", median(sizes))


def _hint_seconds(puzzle: kc.Kakuro | kc.Sudoku, rng: random.Random) -> float:
    """A hint from a random point on the way to the solution."""
    placed = [placement for step in kc.explain(puzzle) for placement in step.placements]
    state = {(row, col): digit for row, col, digit in placed[: rng.randrange(len(placed))]}
    return timed(kc.hint, puzzle, state)[1]


def _hint_lengths(name: str, puzzles: list) -> Iterator[Figure]:
    """Of every hint that a player gets who follows them all. Words include those of links."""
    levels = [kc.grade(puzzle).level for puzzle in puzzles]
    for level in ("hard", "expert"):
        chosen = [puzzle for puzzle, found in zip(puzzles, levels) if found == level][:_FOLLOWED]
        hints = [hint.parts or [hint] for puzzle in chosen for hint in _followed(puzzle)]
        words = [sum(len(s.text.split()) for p in parts for s in (p, *p.links)) for parts in hints]
        for unit, counts in (("steps", list(map(len, hints))), ("words", words)) if hints else ():
            yield Figure(f"hint, {level} {name}", f"median {unit}", median(counts))
            yield Figure(f"hint, {level} {name}", f"most {unit}", max(counts))


def _followed(puzzle: kc.Kakuro | kc.Sudoku) -> Iterator[kc.Step]:
    state: dict[tuple[int, int], int] = {}
    while hint := kc.hint(puzzle, state):
        yield hint
        state.update({(row, col): digit for row, col, digit in hint.placements})


def _agreement(corpus: Path, puzzles: list) -> Iterator[Figure]:
    """The scale was set on the other half of the lines."""
    lines = (corpus / "sudoku" / "rated.txt").read_text().splitlines()[1::2]
    ratings = pd.Series([float(line.split()[-1]) for line in lines])
    scores = pd.Series([kc.grade(puzzle).score for puzzle in puzzles[1::2]])
    yield Figure(
        "rated Sudoku, held out", "Spearman", scores.rank().corr(ratings.rank()), None, 0.85
    )
