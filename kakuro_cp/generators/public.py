"""`generate` and `generate_many`, with the types that the built-in kinds' names give."""

import inspect
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict, TypeVar, Unpack, overload

from kakuro_cp.generators.making import make, make_many, seed_or_fresh
from kakuro_cp.generators.recipe import recipe_for
from kakuro_cp.meter import Cancel
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.shared.levels import Level
from kakuro_cp.shared.symmetries import Symmetry

if TYPE_CHECKING:
    from kakuro_cp.puzzles.kakuro import Kakuro
    from kakuro_cp.puzzles.sudoku import Sudoku

G = TypeVar("G", bound=PencilPuzzle)
SudokuName = Literal["sudoku", "killer", "jigsaw", "diagonal"]

DEFAULT_TIME_LIMIT = 120.0


class Options(TypedDict, total=False):
    rows: int | None
    cols: int | None
    difficulty: Level | None
    unique_combinations: bool
    layout: GridPuzzle | Sequence[str] | None
    technique: str | None
    symmetry: Symmetry | None
    seed: int | None
    time_limit: float | None
    cancel: Cancel | None


class BatchOptions(Options, total=False):
    jobs: int | None
    progress: bool


@overload
def generate(kind: Literal["kakuro"], **options: Unpack[Options]) -> "Kakuro": ...
@overload
def generate(kind: SudokuName, **options: Unpack[Options]) -> "Sudoku": ...
@overload
def generate(kind: type[G] | G, **options: Unpack[Options]) -> G: ...
@overload
def generate(kind: str | Puzzle, **options: Unpack[Options]) -> Any: ...
def generate(
    kind: str | type[PencilPuzzle] | Puzzle,
    *,
    rows: int | None = None,
    cols: int | None = None,
    difficulty: Level | None = None,
    unique_combinations: bool = False,
    layout: GridPuzzle | Sequence[str] | None = None,
    technique: str | None = None,
    symmetry: Symmetry | None = None,
    seed: int | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    cancel: Cancel | None = None,
) -> PencilPuzzle:
    """A puzzle that is proved unique and has the `difficulty`; medium by default.

    `kind` is "kakuro", "sudoku", "killer", "jigsaw", "diagonal", or the name or class of any grid
    puzzle. A cross-sum's `rows` and `cols` count its clue row and column. `layout` is a cross-sum
    whose white cells to keep, or rows of # and dots. `kind` may also be a draft: a puzzle of your
    own, whose rules, regions, clues and givens all stay.

    `technique` is one that `grade` must list, and sets the level unless that is given. `symmetry`
    is that of the givens. The same arguments and `seed` give the same puzzle, whose title names the
    seed. After `time_limit`, 120 s unless given, it raises `TimeLimitError`.

    >>> import kakuro_cp as kc
    >>> puzzle = kc.generate("kakuro", rows=6, difficulty="easy", seed=1)
    >>> puzzle.title, kc.count(puzzle), kc.grade(puzzle).level
    ('seed 1', 1, 'easy')
    >>> puzzle = kc.generate("sudoku", technique="naked pair", symmetry="mirror", seed=1)
    >>> kc.grade(puzzle).techniques[0][0]
    'naked pair'
    """
    special = {"unique_combinations": unique_combinations, "layout": layout}
    wishes = {"difficulty": difficulty, "technique": technique, "symmetry": symmetry}
    recipe = recipe_for(kind, rows=rows, cols=cols, **special, **wishes)
    return make(recipe, time_limit, seed_or_fresh(seed), cancel)


@overload
def generate_many(
    kind: Literal["kakuro"], count: int, **options: Unpack[BatchOptions]
) -> Iterator["Kakuro"]: ...
@overload
def generate_many(
    kind: SudokuName, count: int, **options: Unpack[BatchOptions]
) -> Iterator["Sudoku"]: ...
@overload
def generate_many(
    kind: type[G] | G, count: int, **options: Unpack[BatchOptions]
) -> Iterator[G]: ...
@overload
def generate_many(
    kind: str | Puzzle, count: int, **options: Unpack[BatchOptions]
) -> Iterator[Any]: ...
def generate_many(
    kind: str | type[PencilPuzzle] | Puzzle,
    count: int,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    progress: bool = False,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    cancel: Cancel | None = None,
    **options: Any,
) -> Iterator[PencilPuzzle]:
    """`count` different puzzles, lazily, and the same ones for any number of `jobs`.

    None is another in disguise, as `canonical` sees it.
    `options` are those of `generate`. The `time_limit` applies to each puzzle.

    >>> import kakuro_cp as kc
    >>> puzzles = kc.generate_many("sudoku", 3, rows=4, seed=1)
    >>> [kc.count(puzzle) for puzzle in puzzles]
    [1, 1, 1]
    """
    inspect.signature(generate).bind(kind, **options)
    return make_many(recipe_for(kind, **options), count, seed, jobs, progress, time_limit, cancel)
