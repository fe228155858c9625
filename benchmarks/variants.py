"""Variant Sudoku from their text, beside pencilmark. Both prove the solution unique."""

import multiprocessing
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

import kakuro_cp as kc
from benchmarks.measure import Case, Figure, cases, solved, timed
from kakuro_cp.errors import missing_extra

_SAMPLE, _PATIENCE = 12, 2


def run(corpus: Path | None) -> Iterator[Figure]:
    for name, chosen in _sets(corpus).items():
        list(map(solved, chosen[:3]))  # These pay for the imports.
        seconds = list(map(solved, chosen))
        is_killer = name == "9x9 Killer"
        yield Figure(name, "puzzles", len(chosen))
        yield Figure(name, "mean ms", 1000 * mean(seconds), 2 if is_killer else None)
        yield Figure(name, "median ms", 1000 * median(seconds), None if is_killer else 20)
        yield Figure(name, "worst ms", 1000 * max(seconds), 2000)
        sample = [case for case in chosen if case.status == "unique"]
        sample = sample[:: max(1, len(sample) // _SAMPLE)][:_SAMPLE]
        theirs = [seconds for seconds in map(_pencilmark, sample) if seconds is not None]
        yield Figure(f"{name}: pencilmark", "puzzles", len(sample))
        yield Figure(f"{name}: pencilmark", f"solved in {_PATIENCE} s", len(theirs))
        if theirs:
            yield Figure(f"{name}: pencilmark", "median ms", 1000 * median(theirs))


def _sets(corpus: Path | None) -> dict[str, list[Case]]:
    if corpus is None:
        made = kc.generate_many("killer", 20, seed=0)
        return {"9x9 Killer": [Case(killer.title, kc.dumps(killer)) for killer in made]}
    killers, jigsaws, links = (
        cases(corpus / "variants" / f"{name}.jsonl") for name in ("killer", "jigsaw", "fpuzzles")
    )
    return {
        "9x9 Killer": [case for case in killers if case.text.startswith("9")],
        "jigsaw": jigsaws,
        "f-puzzles": list(filter(_is_read, links)),
    }


def _is_read(case: Case) -> bool:
    try:
        kc.solve(case.text)
    except kc.PuzzleError as error:
        print(f"{case.name} is left out: {error}", file=sys.stderr)
        return False
    return True


def _pencilmark(case: Case) -> float | None:
    """Its CPU seconds for the right answer, in a child that can be stopped."""
    try:
        import pencilmark.sources.fpuzzles  # noqa: F401
    except ImportError:
        raise missing_extra("pencilmark", "bench", "the variants suite") from None
    puzzle = kc.parse(case.text)
    with multiprocessing.Pool(1) as pool:
        try:
            digits, seconds = pool.apply_async(_solve, [kc.dumps(puzzle, "fpuzzles")]).get(
                _PATIENCE
            )
        except Exception:  # It has an exception of its own for each way of failing.
            return None
    return seconds if digits == [d for row in kc.solve(puzzle).solution for d in row] else None


def _solve(link: str) -> tuple[list[int], float]:
    import pencilmark
    from pencilmark.sources.fpuzzles import to_puzzle

    return timed(lambda: pencilmark.solve(to_puzzle(link.strip(), fetch=False)))
