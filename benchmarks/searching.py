"""The kernel's search: loosely clued cross-sums, hard Killers, and the cost of an easy puzzle."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

import kakuro_cp as kc
from benchmarks.checkout import unpacked, worker_in
from benchmarks.measure import ROOT, Case, Figure, cases, kakuro_set, require, timed
from benchmarks.revision import Race, seconds_of, solving_race

RELEASE = "163dce4"

_SOON, _PATIENCE = 2, 10


def run(corpus: Path | None) -> Iterator[Figure]:
    own = [kc.instance("loose", side, seed=seed) for side in (40, 60, 100) for seed in range(4)]
    yield from _decided("loose instances", [Case("loose", kc.dumps(p), "multiple") for p in own])
    if corpus:
        yield from loose_grids(corpus)
    with unpacked(RELEASE) as tree:
        yield from beside_the_release(corpus, tree)


def loose_grids(corpus: Path) -> Iterator[Figure]:
    yield from _decided("loose, without the rule", _loose(corpus, ruled=False), 20)
    open100 = Case("open100", (corpus / "awkward" / "open100.txt").read_text(), "multiple")
    yield from _decided("open100", [open100], 1)
    yield from _decided("loose, under the rule", _loose(corpus, ruled=True))

    found, seconds = timed(kc.diagnose, corpus / "awkward" / "typo20.txt")
    require(found.minimal, "the conflict of typo20 is not minimal")
    repaired = [kc.solve(repair.puzzle).solution for repair in found.repairs]
    require(repaired and all(repaired), "typo20 is not repaired")
    yield Figure("diagnose typo20", "worst s", seconds, 10)


def beside_the_release(corpus: Path | None, tree: Path) -> Iterator[Figure]:
    with worker_in(tree) as old, worker_in(ROOT) as new:
        for race in _races(corpus):
            before, now = seconds_of(race, old, new)
            yield Figure(race.name, "mean ms", 1000 * now / len(race.inputs))
            yield Figure(race.name, f"ratio to {RELEASE}", before / now, at_least=race.target)


def _races(corpus: Path | None) -> Iterator[Race]:
    name, kakuro = kakuro_set(corpus)
    yield solving_race("solve_parsed", name, 5 * kakuro, 1)
    if corpus is None:
        return
    killers = cases(corpus / "variants" / "hard-killers.jsonl")
    for setter, target in ("tarek", 4), ("wecoc", None):
        chosen = [case for case in killers if case.name.startswith(setter)]
        yield solving_race("solve", f"{setter}'s Killers", chosen, target)

    ruled = _loose(corpus, ruled=True)
    race = solving_race("solve_impatiently", "loose under the rule", ruled, 1)

    def is_right_or_late(index: int, answer: list) -> bool:
        return answer[0] in ("unknown", "solved") or race.is_right(index, answer)

    yield race._replace(is_right=is_right_or_late, warm_up=kakuro[0].text)


def _loose(corpus: Path, ruled: bool) -> list[Case]:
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
