"""The kernel's search on loosely clued cross-sums."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

import kakuro_cp as kc
from benchmarks.measure import Case, Figure, cases, require, timed

_SOON, _PATIENCE = 2, 10


def run(corpus: Path | None) -> Iterator[Figure]:
    own = [kc.instance("loose", side, seed=seed) for side in (40, 60, 100) for seed in range(4)]
    yield from _decided("loose instances", [Case("loose", kc.dumps(p), "multiple") for p in own])
    if corpus:
        yield from _published(corpus)


def _published(corpus: Path) -> Iterator[Figure]:
    yield from _decided("loose, without the rule", loose_set(corpus, ruled=False), 20)
    open100 = Case("open100", (corpus / "awkward" / "open100.txt").read_text(), "multiple")
    yield from _decided("open100", [open100], 1)
    yield from _decided("loose, under the rule", loose_set(corpus, ruled=True))

    found, seconds = timed(kc.diagnose, corpus / "awkward" / "typo20.txt")
    require(found.minimal, "the conflict of typo20 is not minimal")
    repaired = [kc.solve(repair.puzzle).solution for repair in found.repairs]
    require(repaired and all(repaired), "typo20 is not repaired")
    yield Figure("diagnose typo20", "worst s", seconds, 10)


def loose_set(corpus: Path, ruled: bool) -> list[Case]:
    grids = cases(corpus / "kakuro" / "loose.jsonl")
    return [case for case in grids if kc.parse(case.text).unique_combinations == ruled]


def _decided(name: str, grids: list[Case], at_least: int | None = None) -> Iterator[Figure]:
    times = []
    for case in grids:
        result, seconds = timed(kc.solve, case.text, time_limit=_PATIENCE)
        is_late = result.status in ("unknown", "solved")
        require(is_late or case.allows(result.status), f"{case.name} is {result.status}")
        times.append(_PATIENCE if is_late else seconds)
    yield Figure(name, "grids", len(grids))
    yield Figure(name, f"in {_SOON} s", sum(each <= _SOON for each in times), at_least=at_least)
    yield Figure(name, "median s", median(times))
    yield Figure(name, "worst s", max(times))
