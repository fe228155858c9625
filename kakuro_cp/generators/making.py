"""Draw a recipe's candidates until one is proved and graded as asked."""

import itertools
import re
import secrets
from collections.abc import Generator, Hashable, Iterator
from contextlib import closing
from functools import partial
from random import Random
from typing import Any

from kakuro_cp.errors import PuzzleError, TimeLimitError
from kakuro_cp.generators.disguises import fingerprint
from kakuro_cp.generators.recipe import Recipe, recipe_named
from kakuro_cp.meter import Cancel, Meter, check_limits
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.reasoning.grading import Grade, grade_of
from kakuro_cp.shared.arguments import whole_number
from kakuro_cp.shared.parallel import ordered_map
from kakuro_cp.shared.progress import with_progress
from kakuro_cp.shared.words import indefinite
from kakuro_cp.solving.session import Session

_MOST_DUPLICATES_IN_A_ROW = 200
_SECONDS_FOR_AN_EXAMPLE = 10
_EXAMPLE_SEED = 2**32  # No batch draws it, so a book's example is none of its puzzles.


def make(
    recipe: Recipe, time_limit: float | None, seed: int, cancel: Cancel | None = None
) -> PencilPuzzle:
    meter, second_best = Meter(time_limit, cancel), None
    try:
        with closing(recipe.candidates(Random(f"{recipe.level} {seed}"), meter)) as candidates:
            for tries, puzzle in zip(range(recipe.most_candidates), candidates):
                if puzzle and recipe.accepts(_proved_grade(puzzle, meter)):
                    return puzzle.changed(title=recipe.title(seed))
                if recipe.patience is not None:
                    second_best = puzzle or second_best
                    if second_best and tries >= recipe.patience:
                        break
    except TimeLimitError:
        if meter.is_cancelled:
            raise
        cause = f"found no {recipe} in {time_limit:g} s; allow more time, or {recipe.advice()}"
        raise TimeLimitError(cause) from None
    if second_best:
        return second_best.changed(title=recipe.title(seed))
    raise PuzzleError(f"found no {recipe}, and there may be none; {recipe.advice()}")


def make_many(
    recipe: Recipe,
    count: int,
    seed: int | None,
    jobs: int | None,
    progress: bool,
    time_limit: float | None,
    cancel: Cancel | None = None,
) -> Iterator[PencilPuzzle]:
    count = whole_number(count, "the count", 0)
    jobs = None if jobs is None else min(whole_number(jobs, "jobs", 1), count)
    check_limits(time_limit, cancel)
    task = partial(make, recipe, time_limit)
    results = ordered_map(task, seeds_from(seed_or_fresh(seed)), jobs, None, cancel)
    return with_progress(_different(results, count, recipe), progress, count)


def example_like(puzzle: PencilPuzzle) -> Any:
    """A small, easy puzzle of the same kind, on which to show the rules."""
    is_variant = puzzle.variant_name in puzzle.variants
    recipe, _ = recipe_named(puzzle.variant_name if is_variant else type(puzzle))
    options = recipe.example_options(puzzle)
    return make(
        recipe(type(puzzle), difficulty="easy", **options), _SECONDS_FOR_AN_EXAMPLE, _EXAMPLE_SEED
    )


def setters_title(title: str) -> str:
    """The title that `make` gives only names a seed, and is not for players."""
    return "" if re.fullmatch(r"seed -?\d+", title) else title


def seed_or_fresh(seed: int | None) -> int:
    return secrets.randbits(32) if seed is None else whole_number(seed, "the seed", 0)


def seeds_from(seed: int) -> Iterator[int]:
    """Not seed + 1, or the batches of two neighbouring seeds would share their puzzles."""
    rng = Random(seed)
    yield seed
    while True:
        yield rng.getrandbits(32)


def _proved_grade(puzzle: PencilPuzzle, meter: Meter) -> Grade:
    """The recipes only offer unique puzzles, but their word is not taken for it."""
    solutions = Session(puzzle.model(), meter).search().solutions
    if len(solutions) != 1:
        raise RuntimeError(f"a generated puzzle lacks a single solution:\n{puzzle.show()}")
    if violations := puzzle.check(puzzle.decode(solutions[0])):
        name = type(puzzle).__name__
        raise PuzzleError(
            f"cannot generate {indefinite(name)}: its model lacks a rule ({violations[0]})"
        )
    return grade_of(puzzle, solutions[0][: len(puzzle.places)], meter)


def _different(
    results: Generator[tuple[int, PencilPuzzle], None, None], count: int, recipe: Recipe
) -> Iterator[PencilPuzzle]:
    seen: set[Hashable] = set()
    with closing(results):
        while len(seen) < count:
            for _, puzzle in itertools.islice(results, _MOST_DUPLICATES_IN_A_ROW):
                if (key := fingerprint(puzzle)) not in seen:
                    break
            else:
                raise PuzzleError(
                    f"found only {len(seen)} of {count} different puzzles ({recipe}); "
                    "ask for fewer, or for a larger grid"
                )
            seen.add(key)
            yield puzzle
