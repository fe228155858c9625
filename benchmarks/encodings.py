"""Every encoding and the main solvers, with presolve off, to choose each kind's defaults."""

import gc
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

import kakuro_cp as kc
from benchmarks.measure import ROOT, Figure, cases, kakuro_set, require, sudoku_sets, timed

SOLVERS = ("minisat22", "glucose4", "maplechrono", "cadical153", "cadical195")
_OPTIONS = {"time_limit": 2.0, "progress": sys.stderr.isatty()}
_SAMPLE = 20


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
