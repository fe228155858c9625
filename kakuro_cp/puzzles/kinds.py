"""The kinds of puzzle, by name. A class is registered by defining a `kind` of its own."""

from functools import cache
from pkgutil import resolve_name
from typing import Literal

from kakuro_cp.errors import PuzzleError, unknown_name
from kakuro_cp.puzzles.base import DEFINED_KINDS, Puzzle

BuiltInKind = Literal["kakuro", "sudoku", "bar-views", "flea"]

BUILT_IN = {
    "kakuro": "kakuro_cp.puzzles.kakuro:Kakuro",
    "sudoku": "kakuro_cp.puzzles.sudoku:Sudoku",
    "bar-views": "kakuro_cp.puzzles.bar_views:BarViews",
    "flea": "kakuro_cp.puzzles.flea:Flea",
}
ENTRY_POINT_GROUP = "kakuro_cp.kinds"


def kind_named(name: str) -> type[Puzzle]:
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


@cache
def _built_in(name: str) -> type[Puzzle]:
    found: type[Puzzle] = resolve_name(BUILT_IN[name])
    return found


@cache
def _installed() -> dict[str, str]:
    """The module of each kind that another distribution declares."""
    from importlib.metadata import entry_points

    return {point.name: point.module for point in entry_points(group=ENTRY_POINT_GROUP)}


def _import_installed(name: str) -> None:
    module = _installed()[name]
    try:
        resolve_name(module + ":")
    except Exception as error:
        raise PuzzleError(f"cannot import {module} for the kind {name}: {error}") from error
    if name not in DEFINED_KINDS:
        raise PuzzleError(f"{module} is installed for the kind {name}, but does not define it")
