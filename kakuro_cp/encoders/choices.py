"""The built-in encodings by name, and what a caller's choice among them comes to."""

from collections.abc import Callable
from typing import Any, NamedTuple

from kakuro_cp.encoders import (
    all_different,
    at_most_one,
    connected,
    count,
    linear,
    regular,
    sums,
    table,
)
from kakuro_cp.encoders.encoding import Encoding, guarded
from kakuro_cp.encoders.formula import AtMostOne, Formula
from kakuro_cp.errors import PuzzleError, unknown_name
from kakuro_cp.model import (
    AllDifferent,
    Clause,
    Connected,
    Constraint,
    Count,
    DistinctCombinations,
    DistinctSum,
    Linear,
    Model,
    Regular,
    Table,
)
from kakuro_cp.model.lowering import lowered


class Parts(NamedTuple):
    """How each part of a model is encoded. The defaults won the comparison in docs/."""

    sum: Callable[[Formula, DistinctSum], None] = sums.combinations
    all_different: Callable[[Formula, AllDifferent], None] = all_different.complete
    at_most_one: AtMostOne = at_most_one.pairwise
    linear: Callable[[Formula, Linear], None] = linear.diagram
    table: Callable[[Formula, Table], None] = table.mixed
    count: Callable[[Formula, Count], None] = count.mixed  # type: ignore[assignment]
    regular: Callable[[Formula, Regular], None] = regular.transitions
    connected: Callable[[Formula, Connected], None] = connected.cuts
    objective: str = "cores"


class Choice(NamedTuple):
    """A way to encode one part. For the objective, it is the name of a way to search."""

    part: str
    way: Any


ENCODINGS = {
    "combinations": Choice("sum", sums.combinations),
    "forbidden": Choice("sum", sums.forbidden),
    "supports": Choice("sum", sums.supports),
    "diagram": Choice("sum", sums.diagram),
    "totalizer": Choice("sum", sums.totalizer),
    "complete": Choice("all_different", all_different.complete),
    "minimal": Choice("all_different", all_different.minimal),
    "triads": Choice("all_different", all_different.triads),
    "pairwise": Choice("at_most_one", at_most_one.pairwise),
    "sequential": Choice("at_most_one", at_most_one.sequential),
    "bitwise": Choice("at_most_one", at_most_one.bitwise),
    "linear=diagram": Choice("linear", linear.diagram),
    "linear=order": Choice("linear", linear.order),
    "table=mixed": Choice("table", table.mixed),
    "table=supports": Choice("table", table.supports),
    "table=conflicts": Choice("table", table.conflicts),
    "count=mixed": Choice("count", count.mixed),
    "count=subsets": Choice("count", count.subsets),
    "count=totalizer": Choice("count", count.totalizer),
    "count=sequential": Choice("count", count.sequential),
    "count=sorting": Choice("count", count.sorting),
    "count=network": Choice("count", count.network),
    "count=modulo": Choice("count", count.modulo),
    "count=k_modulo": Choice("count", count.k_modulo),
    "regular=transitions": Choice("regular", regular.transitions),
    "regular=states": Choice("regular", regular.states),
    "regular=forward": Choice("regular", regular.forward),
    "connected=cuts": Choice("connected", connected.cuts),
    "connected=ranks": Choice("connected", connected.ranks),
    "connected=elimination": Choice("connected", connected.elimination),
    "objective=cores": Choice("objective", "cores"),
    "objective=descent": Choice("objective", "descent"),
}

_PARTS_OF: dict[type[Constraint], set[str]] = {
    Clause: set(),
    DistinctCombinations: set(),
    DistinctSum: {"sum", "all_different"},
    AllDifferent: {"all_different"},
    Linear: {"linear"},
    Table: {"table"},
    Count: {"count"},
    Regular: {"regular"},
    Connected: {"connected"},
}


def applicable(model: Model) -> list[str]:
    present = _parts_in(model)
    return [name for name, choice in ENCODINGS.items() if _fits(choice, model, present)]


def applies(encoding: str | Encoding, model: Model) -> bool:
    """Whether the model has each built-in part that is named, and any part of a user's own."""
    present = _parts_in(model)
    tests = [_fits(choice, model, present) for choice in _choices(encoding)]
    return not tests or (any if isinstance(encoding, Encoding) else all)(tests)


def _parts_in(model: Model) -> set[str]:
    """A user's constraint has the parts of its decomposition."""
    constraints = lowered(model, lambda kind: kind in _PARTS_OF or kind.is_lazy()).model.constraints
    parts = {"at_most_one"} if model.objective is None else {"at_most_one", "objective"}
    return parts.union(*(_PARTS_OF.get(kind, ()) for kind in set(map(type, constraints))))


def _fits(choice: Choice, model: Model, present: set[str]) -> bool:
    if choice.way is all_different.triads:
        return bool(all_different.segments(model))
    if choice.part == "all_different" and choice in ENCODINGS.values():
        # A cross-sum's runs are compared by their sums.
        return any(type(constraint) is AllDifferent for constraint in model.constraints)
    return choice.part in present


def resolved(encoding: str | Encoding | None, model: Model | None = None) -> Parts:
    """The default with parts replaced, by an `Encoding` or as in "diagram+count=sorting"."""
    if encoding is None:
        return Parts()
    parts: dict[str, Any] = {}
    for part, way in _choices(encoding):
        if parts.setdefault(part, way) is not way:
            raise PuzzleError(f"{encoding} names two encodings of the same constraint")
    if model is not None and not applies(encoding, model):
        choices = ", ".join(applicable(model))
        raise PuzzleError(f"the encoding {encoding} does not apply here; choose from {choices}")
    return Parts(**parts)


def parts_of(encoding: str | Encoding) -> list[str]:
    return list(dict.fromkeys(choice.part for choice in _choices(encoding)))


def _choices(encoding: str | Encoding) -> list[Choice]:
    if isinstance(encoding, Encoding):
        return [
            _built_in(part, way) if isinstance(way, str) else Choice(part, guarded(encoding, part))
            for part, way in encoding.parts.items()
        ]
    if callable(encoding):
        raise PuzzleError(
            "a function needs a name and a part, as in Encoding('mine', sum=function)"
        )
    return list(map(_named, str(encoding).split("+")))


def _named(name: str) -> Choice:
    if name in ENCODINGS:
        return ENCODINGS[name]
    part, equals, way = name.partition("=")
    if not equals or part not in Parts._fields:
        raise unknown_name("CNF encoding", name, ENCODINGS)
    return _built_in(part, way)


def _built_in(part: str, name: str) -> Choice:
    ways = {key.split("=")[-1]: each for key, each in ENCODINGS.items() if each.part == part}
    if name not in ways:
        raise unknown_name(f"encoding of {part}", name, ways)
    return ways[name]
