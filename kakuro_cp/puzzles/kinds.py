"""The kinds of puzzle, by name. A class is registered by defining a `kind` of its own."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from kakuro_cp.errors import PuzzleError, unknown_name

if TYPE_CHECKING:
    from kakuro_cp.puzzles.base import Puzzle

BUILT_IN = {
    "kakuro": "kakuro_cp.puzzles.kakuro:Kakuro",
    "sudoku": "kakuro_cp.puzzles.sudoku:Sudoku",
    "bar-views": "kakuro_cp.puzzles.bar_views:BarViews",
    "flea": "kakuro_cp.puzzles.flea:Flea",
}
ENTRY_POINT_GROUP = "kakuro_cp.kinds"

DEFINED_KINDS: dict[str, "type[Puzzle]"] = {}
"""The last class to define each `kind`."""


def kind_named(name: str) -> "type[Puzzle]":
    """A built-in, or else the last class defined with this `kind`, or else an installed one."""
    if isinstance(name, str) and name in BUILT_IN:
        return _built_in(name)
    if isinstance(name, str) and name not in DEFINED_KINDS and name in _installed():
        _import_installed(name)
    if not isinstance(name, str) or name not in DEFINED_KINDS:
        raise unknown_name("kind", name, kind_names())
    return DEFINED_KINDS[name]


def kind_names() -> list[str]:
    """The built-in kinds, then the others in alphabetical order."""
    return [*BUILT_IN, *sorted({*DEFINED_KINDS, *_installed()} - BUILT_IN.keys())]


def is_built_in(puzzle: "Puzzle") -> bool:
    """Whether it has the name and the rules of a built-in kind, as a subclass may."""
    return puzzle.kind in BUILT_IN and _has_rules_of(puzzle, _built_in(puzzle.kind))


def stored_class(puzzle: "Puzzle") -> "type[Puzzle]":
    """The class that its `kind` stands for in a file. One with other rules is refused."""
    name, mine = puzzle.kind, type(puzzle)
    stored = _built_in(name) if name in BUILT_IN else DEFINED_KINDS.get(name)
    if stored and name not in BUILT_IN:
        # A notebook may have defined the class again since the puzzle was made.
        owner = next(parent for parent in mine.__mro__ if "kind" in vars(parent))
        stored = owner if owner.__name__ == stored.__name__ else stored
    if stored and _has_rules_of(puzzle, stored):
        return stored
    fault = f"its rules are not those of the kind {name}" if stored else "it names no kind"
    raise PuzzleError(
        f"this {mine.__name__} cannot be written, as {fault}; "
        'give its class a name of its own, such as kind = "my-puzzle", and write it as JSON'
    )


def _has_rules_of(puzzle: "Puzzle", kind: "type[Puzzle]") -> bool:
    mine = type(puzzle)
    return issubclass(mine, kind) and mine.model is kind.model and mine.check is kind.check


@cache
def _built_in(name: str) -> "type[Puzzle]":
    module, _, attribute = BUILT_IN[name].partition(":")
    found: type[Puzzle] = getattr(import_module(module), attribute)
    return found


@cache
def _installed() -> dict[str, str]:
    """The module of each kind that another distribution declares."""
    from importlib.metadata import entry_points

    return {point.name: point.module for point in entry_points(group=ENTRY_POINT_GROUP)}


def _import_installed(name: str) -> None:
    module = _installed()[name]
    try:
        import_module(module)
    except Exception as error:
        raise PuzzleError(f"cannot import {module} for the kind {name}: {error}") from error
    if name not in DEFINED_KINDS:
        raise PuzzleError(f"{module} is installed for the kind {name}, but does not define it")
