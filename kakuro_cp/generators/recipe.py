"""How one sort of puzzle is made, and which recipe a name or a class stands for."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from contextlib import suppress
from pkgutil import resolve_name
from random import Random
from typing import Any, ClassVar

from kakuro_cp.api import as_grid_puzzle
from kakuro_cp.errors import PuzzleError, quoted, unknown_name
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.kinds import BUILT_IN, kind_named, kind_names
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.grading import Grade
from kakuro_cp.reasoning.techniques import Technique, techniques_for
from kakuro_cp.shared.arguments import whole_number
from kakuro_cp.shared.levels import LEVELS, level_of
from kakuro_cp.shared.symmetries import orbits
from kakuro_cp.shared.words import indefinite, listing

_LARGEST_EXAMPLE, _LARGEST_SIDE = 10, 25


class Recipe(ABC):
    """What a caller asks for, checked before any work begins. It is pickled for other processes."""

    most_candidates: ClassVar[int]
    """This ends a request that cannot be met, whatever the time limit is."""

    usual_symmetry: ClassVar[str | None] = None
    """That of the givens, unless another is asked for. None if the recipe places no givens."""

    offered: ClassVar[tuple[str, ...]] = tuple(LEVELS)
    """The levels that it can reach at some size."""

    smallest_side: ClassVar[int] = 2
    usual_side: ClassVar[int] = 6
    patience: int | None = None
    """After so many candidates, one of another level will do; None if it never does."""

    rows: int
    cols: int

    def __init__(
        self,
        kind: type[Any],
        rows: int | None = None,
        cols: int | None = None,
        difficulty: str | None = None,
        unique_combinations: bool = False,
        layout: object = None,
        technique: str | None = None,
        symmetry: str | None = None,
    ) -> None:
        if difficulty not in (None, *LEVELS):
            raise unknown_name("difficulty", difficulty, LEVELS)
        self.kind = kind
        self.settle(rows, cols, bool(unique_combinations), layout)
        self.symmetry = self._checked_symmetry(symmetry)
        self.technique = None if technique is None else self._technique_named(technique)
        levels = self.levels()
        usual = "medium" if "medium" in levels else levels[0]
        self.level = difficulty or (level_of(self.technique.cost) if self.technique else usual)
        if self.technique and self.technique.cost >= LEVELS[self.level]:
            name, least = self.technique.name, level_of(self.technique.cost)
            raise PuzzleError(f"a puzzle that needs {name} is at least {least}, not {self.level}")
        if self.level not in self.offered:
            advice = f"ask for {listing(self.offered, 'or')}"
            raise PuzzleError(
                f"cannot generate {indefinite(f'{self.level} {self.noun()}')}; {advice}"
            )
        if self.level not in levels:
            advice = f"ask for {levels[-1]}, or for a larger size"
            raise PuzzleError(f"no {self.rows}x{self.cols} {self.noun()} is {self.level}; {advice}")

    def _checked_symmetry(self, symmetry: str | None) -> str:
        if symmetry is None:
            return self.usual_symmetry or "none"
        sample = self.stand_in()
        orbits(getattr(sample, "cells", sample.places), symmetry)
        if symmetry != "none" and self.usual_symmetry is None:
            raise PuzzleError(f"a symmetry is one of givens, and a new {self.noun()} has none")
        return symmetry

    def _technique_named(self, name: str) -> Technique:
        """The cheapest, where several have one name."""
        usable = techniques_for(Board(as_grid_puzzle(self.sample(), "a technique"), worded=False))
        for technique in usable:
            if technique.name.lower() == str(name).lower():
                return technique
        names = ", ".join(dict.fromkeys(technique.name for technique in usable))
        raise PuzzleError(
            f"{quoted(name)} is no technique of {indefinite(self.noun())}; choose from {names}"
        )

    def settle(self, rows: int | None, cols: int | None, rule: bool, layout: object) -> None:
        """Set `rows` and `cols` from the caller's options, or refuse them."""
        if rule or layout is not None:
            raise PuzzleError("a layout and the unique-combination rule are for cross-sums only")
        self.rows, self.cols = self.size(rows, cols)

    def size(self, rows: int | None, cols: int | None) -> tuple[int, int]:
        """One side alone gives a square."""
        sides, low = {"rows": rows, "cols": cols}, self.smallest_side
        asked = [whole_number(n, s, low, _LARGEST_SIDE) for s, n in sides.items() if n is not None]
        return (asked[0], asked[-1]) if asked else (self.usual_side, self.usual_side)

    @abstractmethod
    def candidates(self, rng: Random, meter: Meter) -> Generator[PencilPuzzle | None, None, None]:
        """Unique puzzles that may have the level, without end; None for each failure."""

    @abstractmethod
    def stand_in(self) -> PencilPuzzle:
        """At once, a puzzle of the same size and rules, on which to try a format."""

    def sample(self) -> PencilPuzzle:
        """One to which the same techniques apply."""
        return self.stand_in()

    def accepts(self, grade: Grade) -> bool:
        has_technique = not self.technique or self.technique.name in dict(grade.techniques)
        return grade.level == self.level and has_technique

    def title(self, seed: int) -> str:
        return f"seed {seed}"

    @classmethod
    def from_draft(cls, draft: GridPuzzle, **options: Any) -> "Recipe":
        """The recipe that finishes a setter's own puzzle of this kind."""
        recipe: Recipe = resolve_name("kakuro_cp.generators.drafts:DraftRecipe")(draft, **options)
        return recipe

    @classmethod
    def fitted_to(cls, format: str, options: dict[str, Any]) -> dict[str, Any]:
        """The options, with those that writing in this format implies."""
        return options

    @classmethod
    def example_options(cls, puzzle: Any) -> dict[str, Any]:
        """Those of an example for a book. A kind's rules may hold at its own size only."""
        if max(puzzle.rows, puzzle.cols) > _LARGEST_EXAMPLE:
            return {}
        return {"rows": puzzle.rows, "cols": puzzle.cols}

    def levels(self) -> list[str]:
        """Those that a puzzle of this size can have."""
        return list(self.offered)

    def noun(self) -> str:
        return f"{self.kind.kind} puzzle"

    def advice(self) -> str:
        """What to relax when no puzzle is found."""
        return "try another size or level"

    def __str__(self) -> str:
        needs = f" that needs {self.technique.name}" if self.technique else ""
        return f"{self.level} {self.rows}x{self.cols} {self.noun()}{needs}"


def recipe_named(name: str | type[PencilPuzzle]) -> tuple[type[Recipe], type[PencilPuzzle]]:
    """The recipe for a class, a kind's name or the name of a kind's variant, and what it makes."""
    if isinstance(name, type):
        if not issubclass(name, PencilPuzzle):
            raise PuzzleError(
                f"generate makes grid and pencil puzzles, and not {quoted(name.__name__)}"
            )
        if not name.recipe:
            others = listing(recipe_names())
            raise PuzzleError(
                f"cannot generate {indefinite(name.kind)} puzzle; there are recipes for {others}"
            )
        return resolve_name(name.recipe), name
    is_kind = name in [*BUILT_IN] or name in kind_names()  # Listing the installed ones is slow.
    if is_kind and issubclass(kind := kind_named(name), PencilPuzzle):
        return recipe_named(kind)
    for owner in _grid_kinds().values():
        if isinstance(name, str) and name in owner.variants:
            return resolve_name(owner.variants[name]), owner
    raise unknown_name("kind to generate", name, recipe_names())


def recipe_for(source: str | type[PencilPuzzle] | Puzzle, **options: Any) -> Recipe:
    if isinstance(source, Puzzle):
        draft = as_grid_puzzle(source, "finishing a draft")
        own: type[Recipe] = resolve_name(draft.recipe or GridPuzzle.recipe)
        return own.from_draft(draft, **options)
    recipe, kind = recipe_named(source)
    return recipe(kind, **options)


def recipe_names() -> list[str]:
    kinds = _grid_kinds()
    return list(dict.fromkeys([*kinds, *(name for k in kinds.values() for name in k.variants)]))


def _grid_kinds() -> dict[str, type[PencilPuzzle]]:
    kinds = {}
    for name in kind_names():
        with suppress(PuzzleError):  # A broken plug-in matters only to those who ask for its kind.
            if issubclass(kind := kind_named(name), PencilPuzzle) and kind.recipe:
                kinds[name] = kind
    return kinds
