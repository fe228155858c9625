"""This tree beside a git revision, each in its own process. The two take turns at the same work."""

import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import kakuro_cp as kc
from benchmarks.checkout import RELEASE, Worker, unpacked, worker_in
from benchmarks.explaining import mistyped
from benchmarks.measure import ROOT, Case, Figure, cases, kakuro_set, require, sudoku_sets
from benchmarks.searching import loose_set

_NO_SLOWER = 0.9  # The same code on both sides can differ by this much.
_TURNS = 8


class Race(NamedTuple):
    """`is_right` takes an input's index and the answer to it. `warm_up` pays for first use."""

    name: str
    task: str
    inputs: list
    is_right: Callable[[int, Any], bool]
    target: float
    warm_up: Any


def run(corpus: Path | None, against: str = RELEASE) -> Iterator[Figure]:
    has_targets = corpus is not None and against == RELEASE
    with worker_in(unpacked(against)) as old, worker_in(ROOT) as new:
        for race in _races(corpus):
            before, now = seconds_of(race, old, new)
            yield Figure(race.name, "inputs", len(race.inputs))
            yield Figure(race.name, f"{against} ms", 1000 * before / len(race.inputs))
            yield Figure(race.name, "now ms", 1000 * now / len(race.inputs))
            yield Figure(
                race.name, "ratio", before / now, None, race.target if has_targets else None
            )


def seconds_of(race: Race, *workers: Worker) -> list[float]:
    for work in workers:
        work(race.task, [race.warm_up])
    totals = [0.0] * len(workers)
    turn = -(-len(race.inputs) // _TURNS)
    for start in range(0, len(race.inputs), turn):
        inputs = race.inputs[start : start + turn]
        for side, work in enumerate(workers):
            seconds, answers = work(race.task, inputs)
            totals[side] += seconds
            require(len(answers) == len(inputs), f"{race.name}: answers are missing")
            for index, answer in enumerate(answers, start):
                require(race.is_right(index, answer), f"{race.name}: wrong on input {index + 1}")
    return totals


def _races(corpus: Path | None) -> Iterator[Race]:
    name, kakuro = kakuro_set(corpus)
    sudoku = sudoku_sets(corpus)
    yield _solving("solve_parsed", name, 5 * kakuro, 1)
    yield _solving("solve_by_sat", name, kakuro)
    yield _encoding(name, kakuro)
    for each, found in ({name: kakuro} | sudoku | _other_sets(corpus)).items():
        yield _solving("solve", each, found)
    yield Race("count, empty Sudoku", "count", [100_000] * 8, _is_the_limit, _NO_SLOWER, 2)
    yield Race("generate, 14x22 medium", "generate", list(range(32)), _is_as_asked, _NO_SLOWER, 32)
    yield _grading(*list(sudoku.items())[-1])
    yield _diagnosing(kakuro)
    if corpus:
        killers = cases(corpus / "variants" / "hard-killers.jsonl")
        for setter, target in ("tarek", 4), ("wecoc", _NO_SLOWER):
            chosen = [case for case in killers if case.name.startswith(setter)]
            yield _solving("solve", f"{setter}'s Killers", chosen, target)
        ruled = _solving("solve_impatiently", "loose under the rule", loose_set(corpus, True), 1)
        yield ruled._replace(warm_up=kakuro[0].text)


def _solving(task: str, name: str, found: list[Case], target: float = _NO_SLOWER) -> Race:
    def is_right(index: int, answer: Any) -> bool:
        case, (status, solution) = found[index], answer
        is_late = task == "solve_impatiently" and status in ("unknown", "solved")
        is_checked = solution is None or not kc.check(case.text, solution)
        return (is_late or case.allows(status)) and is_checked

    texts = [case.text for case in found]
    return Race(f"{task}, {name}", task, texts, is_right, target, min(texts, key=len))


def _encoding(name: str, found: list[Case]) -> Race:
    """Both sides must write as many clauses."""
    texts = [case.text for case in found]
    return Race(f"encode, {name}", "encode", texts, _agreement(), 1.7, texts[0])


def _agreement() -> Callable[[int, Any], bool]:
    answers: dict[int, Any] = {}
    return lambda index, answer: answers.setdefault(index, answer) == answer


def _is_the_limit(_: int, count: int) -> bool:
    return count == 100_000


def _is_as_asked(_: int, text: str) -> bool:
    puzzle = kc.parse(text)
    is_unique = kc.solve(puzzle, backend="sat", presolve=False).status == "unique"
    return is_unique and (puzzle.rows, puzzle.cols, kc.grade(puzzle).level) == (14, 22, "medium")


def _grading(name: str, found: list[Case]) -> Race:
    """A grade has no outside answer, so the two sides must agree on the level."""
    *texts, warm_up = (case.text for case in found[:13])
    return Race(f"grade, {name}", "grade", texts, _agreement(), _NO_SLOWER, warm_up)


def _diagnosing(found: list[Case]) -> Race:
    rng = random.Random(0)
    unique = [case for case in found if case.status == "unique"]
    originals = [kc.parse(case.text) for case in rng.sample(unique, min(len(unique), 49))]
    *texts, warm_up = (kc.dumps(mistyped(puzzle, rng)) for puzzle in originals)

    def is_repaired(index: int, repairs: list[str]) -> bool:
        return originals[index] in map(kc.parse, repairs)

    return Race("diagnose, one typo", "diagnose", texts, is_repaired, _NO_SLOWER, warm_up)


def _other_sets(corpus: Path | None) -> dict[str, list[Case]]:
    if corpus is None:
        return {"stress": cases(ROOT / "tests" / "data" / "stress.jsonl")}
    names = "assorted", "stress", "unique-combinations"
    sets = {name: cases(corpus / "kakuro" / f"{name}.jsonl") for name in names}
    sets["atksolutions"] = [case for case in sets["assorted"] if case.name.startswith("atk")]
    sets["assorted"] = [case for case in sets["assorted"] if case not in sets["atksolutions"]]
    sets |= {name: cases(corpus / "sudoku" / f"{name}.jsonl") for name in ("16x16", "25x25")}
    sets["rated"] = cases(corpus / "sudoku" / "rated.txt")
    several = cases(corpus / "sudoku" / "multiple.txt")
    return sets | {"multiple": [case._replace(status="multiple") for case in several]}
