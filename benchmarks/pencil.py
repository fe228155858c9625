"""The pencil kinds beside puzzlekit on one worker, and a user's own Hitori.

We parse, solve, prove and check every puzzle. puzzlekit finds a first solution of every fifth by
size, and counts at its time limit if it finds none, which can only flatter it.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import kakuro_cp as kc
from benchmarks.measure import ROOT, Figure, require, timed
from kakuro_cp.errors import missing_extra
from kakuro_cp.formats.answers import parse_answer
from kakuro_cp.puzzles.kinds import PENCIL

_PROMPT, _PATIENCE, _RIVALS_PATIENCE, _EVERY = 2, 20, 3, 5
_THEIR_NAMES = {
    "kenken": "ken_ken",
    "skyscrapers": "skyscraper",
    "str8ts": "str8t",
    "samurai": "samurai_sudoku",
    "star-battle": "starbattle",
    "tents": "tent",
    "hashi": None,
    "fillomino": None,
}


def run(corpus: Path | None) -> Iterator[Figure]:
    ratios, everything = [], []
    for kind in PENCIL:
        cases = _cases(kind, corpus)
        kc.solve(kc.parse(cases[0]["text"], kind=kind), backend="sat")  # This pays for imports.
        rival = _THEIR_NAMES.get(kind, kind)
        ours, pairs = [], []
        for index, case in enumerate(cases):
            ours.append(_proved(kind, case))
            if rival and index % _EVERY == min(len(cases) - 1, _EVERY // 2):
                pairs.append((ours[-1], _puzzlekit(rival, case["text"])))
        everything += ours
        yield Figure(kind, "median ms", 1000 * median(ours))
        yield Figure(kind, "worst ms", 1000 * max(ours))
        if pairs:
            mine, theirs = zip(*pairs)
            ratios.append(median(theirs) / median(mine))
            yield Figure(kind, "puzzlekit's median ms", 1000 * median(theirs))
            yield Figure(kind, "ratio of medians", ratios[-1], at_least=1)
            yield Figure(kind, "ratio of totals", sum(theirs) / sum(mine), at_least=1)
    prompt = sum(seconds <= _PROMPT for seconds in everything) / len(everything)
    yield Figure("all kinds", "ratio of medians", median(ratios), at_least=15 if corpus else None)
    yield Figure("all kinds", f"% within {_PROMPT} s", 100 * prompt, at_least=98)
    yield _own_hitori()


def _cases(kind: str, corpus: Path | None) -> list[dict[str, str]]:
    if corpus is None:
        samples = kc.load_all(ROOT / "examples" / "puzzles" / "pencil.txt")
        return [{"id": kind, "text": kc.dumps(p, "puzzlekit")} for p in samples if p.kind == kind]
    lines = (corpus / "kinds" / f"{kind}.jsonl").read_text().splitlines()
    return sorted(map(json.loads, lines), key=lambda case: len(case["text"]))


def _proved(kind: str, case: dict[str, str]) -> float:
    result, seconds = timed(
        lambda: kc.solve(kc.parse(case["text"], kind=kind), time_limit=_PATIENCE)
    )
    if result.status == "unique" and "answer" in case:
        is_published = result.solution == parse_answer(case["answer"], result.puzzle)
        require(is_published, f"{kind} {case['id']} has another answer")
    require(result.status != "unsolvable", f"{kind} {case['id']} is unsolvable")
    return seconds if result.status in ("unique", "multiple") else max(seconds, _PATIENCE)


def _puzzlekit(name: str, text: str) -> float:
    try:
        import puzzlekit
    except ImportError:
        raise missing_extra("puzzlekit", "bench", "the pencil suite") from None
    options = {"num_workers": 1, "time_limit_sec": _RIVALS_PATIENCE}
    puzzlekit.get_solver_class(name)  # This pays for its import.
    return timed(puzzlekit.solve, text, name, options)[1]


def _own_hitori() -> Figure:
    from tests.model.hitori import TWELVE

    result, seconds = timed(kc.solve, TWELVE)
    require(result.status == "unique", "the 12x12 Hitori is not proved")
    return Figure("a user's 12x12 Hitori", "median ms", 1000 * seconds, at_most=50)
