"""Every encoding and the main solvers, with presolve off, to choose each kind's defaults."""

import gc
import random
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

import pandas as pd

import kakuro_cp as kc
from benchmarks.measure import ROOT, Figure, cases, kakuro_set, require, sudoku_sets, timed

SOLVERS = ("minisat22", "glucose4", "maplechrono", "cadical153", "cadical195")
_OPTIONS = {"time_limit": 2.0, "progress": sys.stderr.isatty()}
_SAMPLE = 20
_KINDS_FOR = {
    "linear": ["hashi"],
    "table": ["kenken", "str8ts", "masyu", "slitherlink"],
    "count": ["akari", "binairo", "star-battle", "tents"],
    "regular": ["nonogram", "skyscrapers"],
    "connected": ["hitori", "heyawake", "masyu", "slitherlink"],
}
"""For each part, pencil puzzles that consist largely of it."""


def run(corpus: Path | None, plots: Path | None = None) -> Iterator[Figure]:
    sets = _sets(corpus)
    for kind, puzzles in sets.items():
        table = kc.compare(puzzles, solvers=[SOLVERS[0], "cpsat"], **_OPTIONS)
        if plots and kind == "kakuro":
            plots.mkdir(parents=True, exist_ok=True)
            kc.cactus_plot(table).figure.savefig(plots / "cactus.png", dpi=100)
            kc.size_plot(table[table.solver != "cpsat"]).figure.savefig(
                plots / "sizes.png", dpi=100
            )
        # The other solvers get the default encoding, of which pairwise is a part.
        others = kc.compare(puzzles, encodings="pairwise", solvers=SOLVERS[1:], **_OPTIONS)
        yield from _summary(kind, pd.concat([table, others]))

    blocks = [c.text for c in cases(ROOT / "tests" / "data" / "stress.jsonl") if "open" in c.name]
    yield from _summary("open blocks", kc.compare(blocks, solvers="cpsat", **_OPTIONS))

    ten_by_twelve = [p for p in sets["kakuro"] if (p.rows, p.cols) == (10, 12)]
    gc.collect()  # Or a pass over all the tables above may fall within one of these.
    seconds = [timed(_dimacs, puzzle)[1] for puzzle in ten_by_twelve]
    yield Figure("10x12 to DIMACS, worst", "ms", 1000 * max(seconds), at_most=50)

    yield from objectives()
    if corpus:
        yield from parts(corpus)


def parts(corpus: Path) -> Iterator[Figure]:
    """Each encoding of each further part, on every eighth published puzzle of some kinds."""
    for part, kinds in _KINDS_FOR.items():
        puzzles = [
            kc.parse(case.text, kind=kind)
            for kind in kinds
            for case in cases(corpus / "kinds" / f"{kind}.jsonl")[3::8]
        ]
        names = [name for name in kc.encodings(puzzles[0]) if name.startswith(f"{part}=")]
        # The subsets of a line of 20 cells are far past the limit on clauses.
        yield from _side_by_side(part, puzzles, [name for name in names if name != "count=subsets"])


def objectives() -> Iterator[Figure]:
    rng = random.Random(0)
    views = [[9, *(rng.randrange(10) for _ in range(1, side))] for side in (10, 20, 30, 40) * 2]
    sets = {
        "flea 4 to 9": list(map(kc.Flea, range(4, 10))),
        "random bar views": list(map(kc.BarViews, views[:4], views[4:])),
        "level bar views": [kc.BarViews([5] * side, [5] * side) for side in (10, 20, 30, 40)],
    }
    for name, puzzles in sets.items():
        yield from _side_by_side(
            name, puzzles, ["objective=cores", "objective=descent", "combined"]
        )


def _side_by_side(case: str, puzzles: list[kc.Puzzle], names: list[str]) -> Iterator[Figure]:
    """The encodings take turns at each puzzle, after a run that pays for their imports."""
    runs: dict[str, list] = {name: [] for name in names}
    for puzzle in puzzles[0], *puzzles:
        for name in names:
            runs[name].append(
                timed(kc.solve, puzzle, encoding=name, presolve=False, cancel=_CpuLimit())
            )
        results = [found[-1][0] for found in runs.values()]
        verdicts = {(each.status, each.objective) for each in results if not _is_late(each)}
        require(len(verdicts) <= 1, f"the encodings disagree on a {puzzle.kind} puzzle")
    for name, found in runs.items():
        results, seconds = zip(*found[1:])
        yield Figure(f"{case}: {name}", "clauses", median(each.stats.clauses for each in results))
        yield Figure(f"{case}: {name}", "mean ms", 1000 * mean(seconds))
        yield Figure(f"{case}: {name}", "time-outs", sum(map(_is_late, results)))


class _CpuLimit:
    """A `cancel` that is set after the time limit in CPU seconds, however busy the machine is."""

    def __init__(self) -> None:
        self._end = time.process_time() + _OPTIONS["time_limit"]

    def is_set(self) -> bool:
        return time.process_time() > self._end


def _is_late(result: kc.Result) -> bool:
    return result.status in ("unknown", "solved")


def _dimacs(puzzle: kc.Puzzle) -> str:
    return kc.encode(puzzle).to_dimacs()


def _sets(corpus: Path | None) -> dict[str, list]:
    rng = random.Random(0)
    kakuro = [kc.parse(case.text) for case in kakuro_set(corpus)[1]]
    kakuro = [puzzle for puzzle in kakuro if puzzle.rows * puzzle.cols <= 320]
    sudoku = [kc.parse(case.text) for found in sudoku_sets(corpus).values() for case in found]
    hard = cases(corpus / "kakuro" / "assorted.jsonl") if corpus else []
    views = [[9, *(rng.randrange(10) for _ in range(side))] for side in range(4, 14) for _ in "fs"]
    return {
        "kakuro": rng.sample(kakuro, min(_SAMPLE, len(kakuro)))
        + [kc.parse(case.text) for case in hard if "ATK" in case.name.upper()][:_SAMPLE],
        "sudoku": rng.sample(sudoku, min(2 * _SAMPLE, len(sudoku))),
        "bar views": list(map(kc.BarViews, views[::2], views[1::2])),
        "flea": list(map(kc.Flea, range(2, 10))),
    }


def _summary(kind: str, table: pd.DataFrame) -> Iterator[Figure]:
    verdicts = table[~table.timed_out].groupby("puzzle").status.nunique()
    require((verdicts == 1).all(), f"the encodings disagree on a {kind} puzzle")
    for (encoding, solver), runs in table.groupby(["encoding", "solver"], sort=False):
        case = f"{kind}: {encoding}, {solver}"
        yield Figure(case, "clauses", runs.clauses.median())
        yield Figure(case, "conflicts", runs.conflicts.mean())
        yield Figure(case, "mean ms", 1000 * runs.total_time.mean())
        yield Figure(case, "time-outs", runs.timed_out.sum())
