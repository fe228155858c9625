"""How one sort of puzzle is made, and which recipe a name or a class stands for."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from contextlib import suppress
from pkgutil import resolve_name
from random import Random
from typing import Any, ClassVar

from kakuro_cp.errors import PuzzleError, quoted, unknown_name
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.kinds import BUILT_IN, kind_named, kind_names
from kakuro_cp.shared.levels import LEVELS


class Recipe(ABC):
    """What a caller asks for, checked before any work begins. It is pickled for other processes."""

    most_candidates: ClassVar[int]
    """This ends a request that cannot be met, whatever the time limit is."""

    rows: int
    cols: int

    def __init__(
        self,
        kind: type[GridPuzzle],
        rows: int | None = None,
        cols: int | None = None,
        difficulty: str | None = None,
        unique_combinations: bool = False,
        layout: object = None,
    ) -> None:
        if difficulty not in (None, *LEVELS):
            raise unknown_name("difficulty", difficulty, LEVELS)
        self.kind = kind
        self.settle(rows, cols, bool(unique_combinations), layout)
        levels = self.levels()
        self.level = difficulty or ("medium" if "medium" in levels else levels[0])
        if self.level not in levels:
            advice = f"ask for {levels[-1]}, or for a larger size"
            raise PuzzleError(f"no {self.rows}x{self.cols} {self.noun()} is {self.level}; {advice}")

    @abstractmethod
    def settle(self, rows: int | None, cols: int | None, rule: bool, layout: object) -> None:
        """Set `rows` and `cols` from the caller's options, or refuse them."""

    @abstractmethod
    def candidates(self, rng: Random, meter: Meter) -> Generator[GridPuzzle | None, None, None]:
        """Unique puzzles that may have the level, without end; None for each failure."""

    @abstractmethod
    def stand_in(self) -> GridPuzzle:
        """At once, a puzzle of the same size and rules, on which to try a format."""

    @classmethod
    def fitted_to(cls, format: str, options: dict[str, Any]) -> dict[str, Any]:
        """The options, with those that writing in this format implies."""
        return options

    @classmethod
    def example_options(cls, puzzle: GridPuzzle) -> dict[str, Any]:
        """Those of an example for a book. A kind's rules may hold at its own size only."""
        return {"rows": puzzle.rows, "cols": puzzle.cols}

    def levels(self) -> list[str]:
        """Those that a puzzle of this size can have."""
        return list(LEVELS)

    def noun(self) -> str:
        return f"{self.kind.kind} puzzle"

    def advice(self) -> str:
        """What to relax when no puzzle is found."""
        return "try another size or level"

    def __str__(self) -> str:
        return f"{self.level} {self.rows}x{self.cols} {self.noun()}"


def recipe_named(name: str | type[GridPuzzle]) -> tuple[type[Recipe], type[GridPuzzle]]:
    """The recipe for a class, a kind's name or the name of a kind's variant, and what it makes."""
    if isinstance(name, type):
        if not issubclass(name, GridPuzzle):
            raise PuzzleError(f"generate makes grids of digits, and not {quoted(name.__name__)}")
        return resolve_name(name.recipe), name
    is_kind = name in [*BUILT_IN] or name in kind_names()  # Listing the installed ones is slow.
    if is_kind and issubclass(kind := kind_named(name), GridPuzzle):
        return recipe_named(kind)
    for owner in _grid_kinds().values():
        if isinstance(name, str) and name in owner.variants:
            return resolve_name(owner.variants[name]), owner
    raise unknown_name("kind to generate", name, recipe_names())


def recipe_for(name: str | type[GridPuzzle], **options: Any) -> Recipe:
    recipe, kind = recipe_named(name)
    return recipe(kind, **options)


def recipe_names() -> list[str]:
    kinds = _grid_kinds()
    return list(dict.fromkeys([*kinds, *(name for k in kinds.values() for name in k.variants)]))


def _grid_kinds() -> dict[str, type[GridPuzzle]]:
    kinds = {}
    for name in kind_names():
        with suppress(PuzzleError):  # A broken plug-in matters only to those who ask for its kind.
            if issubclass(kind := kind_named(name), GridPuzzle):
                kinds[name] = kind
    return kinds
