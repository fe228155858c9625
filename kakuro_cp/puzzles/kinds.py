"""Which kind a puzzle is, and when two are the same, allowing for what a subclass may add.

A class is registered by defining a `kind` of its own. `Puzzle` itself rests on this module.
"""

from dataclasses import fields
from functools import cache, cached_property
from importlib import import_module
from typing import Any

from kakuro_cp.errors import PuzzleError, unknown_name

BUILT_IN = {
    "kakuro": "kakuro_cp.puzzles.kakuro:Kakuro",
    "sudoku": "kakuro_cp.puzzles.sudoku:Sudoku",
    "bar-views": "kakuro_cp.puzzles.bar_views:BarViews",
    "flea": "kakuro_cp.puzzles.flea:Flea",
    "quasigroup": "kakuro_cp.puzzles.quasigroup:Quasigroup",
}
PENCIL = (
    *("kenken", "skyscrapers", "str8ts", "suguru", "samurai", "binairo"),
    *("nonogram", "akari", "star-battle", "tents", "hitori", "heyawake", "nurikabe", "lits"),
    *("slitherlink", "masyu", "yajilin", "hashi", "shikaku", "fillomino"),
)
"""The kinds of `kakuro_cp.pencil`. A user's class may have had such a name first, and keeps it."""
ENTRY_POINT_GROUP = "kakuro_cp.kinds"

DEFINED_KINDS: dict[str, type[Any]] = {}
"""The last class to define each `kind`."""


def kind_named(name: str) -> type[Any]:
    """A core kind, the last class defined with this `kind`, an installed one, or a pencil one."""
    if isinstance(name, str) and name in BUILT_IN:
        return _built_in(name)
    if isinstance(name, str) and name not in DEFINED_KINDS and name in _installed():
        _import_installed(name)
    if isinstance(name, str) and name in DEFINED_KINDS:
        return DEFINED_KINDS[name]
    return pencil_kind(name)


def pencil_kind(name: str) -> type[Any]:
    if name not in PENCIL:
        raise unknown_name("kind", name, kind_names())
    module = import_module(f"kakuro_cp.pencil.{name.replace('-', '_')}")
    found: type[Any] = getattr(module, "".join(map(str.capitalize, name.split("-"))))
    return found


def register(kind: type[Any], name: str) -> None:
    if not is_pencil_class(kind):
        DEFINED_KINDS[name] = kind


def kind_names() -> list[str]:
    """Our own kinds, then the others in alphabetical order."""
    return list(dict.fromkeys([*BUILT_IN, *PENCIL, *sorted({*DEFINED_KINDS, *_installed()})]))


def is_pencil_kind(puzzle: Any) -> bool:
    """Whether it has the name and the rules of a kind of `kakuro_cp.pencil`."""
    return is_pencil_class(owner := _namer(puzzle)) and _has_rules_of(puzzle, owner)


def is_pencil_class(kind: type[Any]) -> bool:
    """Whether the class is defined in `kakuro_cp.pencil`."""
    return kind.__module__.startswith("kakuro_cp.pencil.")


def _namer(puzzle: Any) -> type[Any]:
    return next(parent for parent in type(puzzle).__mro__ if "kind" in vars(parent))


def is_built_in(puzzle: Any) -> bool:
    """Whether it has the name and the rules of a built-in kind, as a subclass may."""
    return puzzle.kind in BUILT_IN and _has_rules_of(puzzle, _built_in(puzzle.kind))


def stored_class(puzzle: Any) -> type[Any]:
    """The class that its `kind` stands for in a file. One with other rules is refused."""
    name, mine = puzzle.kind, type(puzzle)
    stored = _built_in(name) if name in BUILT_IN else DEFINED_KINDS.get(name)
    if is_pencil_class(owner := _namer(puzzle)):
        stored = owner
    elif stored and name not in BUILT_IN:
        # A notebook may have defined the class again since the puzzle was made.
        stored = owner if owner.__name__ == stored.__name__ else stored
    if stored and _has_rules_of(puzzle, stored):
        return stored
    fault = f"its rules are not those of the kind {name}" if stored else "it names no kind"
    raise PuzzleError(
        f"this {mine.__name__} cannot be written, as {fault}; "
        'give its class a name of its own, such as kind = "my-puzzle", and write it as JSON'
    )


class SameByRules:
    """Equality for the built-in kinds. A subclass that changes no rule equals its parent."""

    def _identity(self: Any) -> tuple[object, ...]:
        return tuple(getattr(self, field.name) for field in fields(self) if field.compare)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SameByRules):
            return NotImplemented
        return _rules(self) == _rules(other) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())


def added_state(puzzle: Any) -> dict[str, Any]:
    """The attributes that are neither dataclass fields nor caches, which `==` would overlook."""
    declared = {"title", *getattr(puzzle, "__dataclass_fields__", ())}
    return {
        name: value
        for name, value in vars(puzzle).items()
        if name not in declared
        and not isinstance(getattr(type(puzzle), name, None), cached_property)
    }


def _rules(puzzle: Any) -> object:
    if is_built_in(puzzle):
        return puzzle.kind
    compared = [getattr(puzzle, field.name) for field in fields(puzzle) if field.compare]
    return type(puzzle), added_state(puzzle), compared


def _has_rules_of(puzzle: Any, kind: type[Any]) -> bool:
    mine = type(puzzle)
    return issubclass(mine, kind) and mine.model is kind.model and mine.check is kind.check


@cache
def _built_in(name: str) -> type[Any]:
    module, _, attribute = BUILT_IN[name].partition(":")
    found: type[Any] = getattr(import_module(module), attribute)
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
