"""Model to CNF, with each kind of constraint encoded as the caller chose."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from kakuro_cp.encoders import all_different, at_most_one, count, regular, sums, table
from kakuro_cp.encoders.encoding import Encoding, guarded
from kakuro_cp.encoders.formula import AtMostOne, Formula, require_size
from kakuro_cp.errors import PuzzleError, unknown_name
from kakuro_cp.meter import Meter
from kakuro_cp.model import (
    BOOLEAN,
    AllDifferent,
    Clause,
    Constraint,
    Count,
    DistinctCombinations,
    DistinctSum,
    Linear,
    Model,
    Regular,
    Table,
)
from kakuro_cp.model.constraints import repeats_a_variable
from kakuro_cp.model.lowering import lowered
from kakuro_cp.shared.limits import MAX_CLAUSES
from kakuro_cp.shared.masks import ADDENDS, union


class Parts(NamedTuple):
    """How each part of a model is encoded. The defaults won the comparison in docs/."""

    sum: Callable[[Formula, DistinctSum], None] = sums.combinations
    all_different: Callable[[Formula, AllDifferent], None] = all_different.complete
    at_most_one: AtMostOne = at_most_one.pairwise


class Choice(NamedTuple):
    """A named way to encode one part, and the test of whether a model has that part."""

    part: str
    encode: Callable[..., None]
    applies: Callable[[Model], object]


def _has_sums(model: Model) -> bool:
    return any(isinstance(constraint, DistinctSum) for constraint in model.constraints)


def _has_all_different(model: Model) -> bool:
    return any(isinstance(constraint, AllDifferent) for constraint in model.constraints)


def _always(model: Model) -> bool:
    return True


_HAS_PART: dict[str, Callable[[Model], bool]] = {
    "sum": _has_sums,
    "all_different": lambda model: _has_all_different(model) or _has_sums(model),
    "at_most_one": _always,
}

ENCODINGS = {
    "combinations": Choice("sum", sums.combinations, _has_sums),
    "forbidden": Choice("sum", sums.forbidden, _has_sums),
    "supports": Choice("sum", sums.supports, _has_sums),
    "diagram": Choice("sum", sums.diagram, _has_sums),
    "totalizer": Choice("sum", sums.totalizer, _has_sums),
    "complete": Choice("all_different", all_different.complete, _has_all_different),
    "minimal": Choice("all_different", all_different.minimal, _has_all_different),
    "triads": Choice("all_different", all_different.triads, all_different.segments),
    "pairwise": Choice("at_most_one", at_most_one.pairwise, _always),
    "sequential": Choice("at_most_one", at_most_one.sequential, _always),
    "bitwise": Choice("at_most_one", at_most_one.bitwise, _always),
}


def applicable(model: Model) -> list[str]:
    return [name for name, choice in ENCODINGS.items() if choice.applies(model)]


def applies(encoding: str | Encoding, model: Model) -> bool:
    """Whether the model has each built-in part that is named, and any part of a user's own."""
    tests = [choice.applies for choice in _choices(encoding)]
    return not tests or (any if isinstance(encoding, Encoding) else all)(t(model) for t in tests)


def resolved(encoding: str | Encoding | None, model: Model | None = None) -> Parts:
    """The default with parts replaced, by an `Encoding` or as in "diagram+sequential"."""
    if encoding is None:
        return Parts()
    parts: dict[str, Any] = {}
    for part, encode, _ in _choices(encoding):
        if parts.setdefault(part, encode) is not encode:
            raise PuzzleError(f"{encoding} names two encodings of the same constraint")
    if model is not None and not applies(encoding, model):
        choices = ", ".join(applicable(model))
        raise PuzzleError(f"the encoding {encoding} does not apply here; choose from {choices}")
    return Parts(**parts)


def parts_of(encoding: str | Encoding) -> list[str]:
    return list(dict.fromkeys(choice.part for choice in _choices(encoding)))


def _choices(encoding: str | Encoding) -> list[Choice]:
    if isinstance(encoding, Encoding):
        return [_own_choice(encoding, part) for part in encoding.parts]
    if callable(encoding):
        raise PuzzleError(
            "a function needs a name and a part, as in Encoding('mine', sum=function)"
        )
    names = str(encoding).split("+")
    for name in names:
        if name not in ENCODINGS:
            raise unknown_name("CNF encoding", name, ENCODINGS)
    return [ENCODINGS[name] for name in names]


def _own_choice(encoding: Encoding, part: str) -> Choice:
    given = encoding.parts[part]
    built_in = {name: choice for name, choice in ENCODINGS.items() if choice.part == part}
    if not isinstance(given, str):
        return Choice(part, guarded(encoding, part), _HAS_PART[part])
    if given not in built_in:
        raise unknown_name(f"encoding of {part}", given, built_in)
    return built_in[given]


def to_cnf(
    source: Model,
    encoding: Parts,
    meter: Meter,
    *,
    lazily: bool = False,
    switched: Collection[int] = (),
) -> Formula:
    """`lazily` leaves out the lazy constraints, for `Formula.cuts`.

    Each `switched` constraint holds only while its literal in `Formula.switches` is true. A sum
    that is off is also free of the rule of distinct combinations.
    """
    meter.check()
    native = _native(encoding)
    model, origins = lowered(
        source, lambda kind: kind in native or (lazily and kind.is_lazy()), meter.check
    )
    require_size(_least_size(model, encoding))
    formula = Formula(model, encoding.at_most_one, meter)
    formula.source_variables = len(source.domains)
    for index in switched:
        formula.switches[index] = formula.new("{} is on", source.constraints[index].label)
    if 0 in model.domains:
        formula.clauses.append([])
        return formula
    for variable in formula.open_variables:
        if model.domains[variable] != BOOLEAN:
            meter.check()
            literals = list(formula.literals(variable).values())
            formula.clauses.append(literals)
            formula.at_most_one(literals)
    for indices in model.ruled_sums().values() if switched else ():
        for index in indices:
            run: Any = model.constraints[index]
            switch = formula.switches.get(origins[index])
            formula.shared["switch", run.total, *run.variables] = switch
    for constraint, origin in zip(model.constraints, origins):
        formula.make_room()
        switch = formula.switches.get(origin)
        if type(constraint) not in native:
            formula.lazy.append((constraint, switch))
            continue
        encode = _never if repeats_a_variable(constraint) else native[type(constraint)]
        if switch:
            formula.clauses = []
        encode(formula, constraint)
        if switch:
            formula.definitions += [[*clause, -switch] for clause in formula.clauses]
            formula.clauses = formula.definitions
    return formula


def _native(encoding: Parts) -> dict[type[Constraint], Callable[[Formula, Any], None]]:
    """How each constraint that needs no lowering is encoded."""

    def distinct_sum(formula: Formula, run: DistinctSum) -> None:
        if not run.variables:
            formula.clauses += [[]] if run.total else []
            return
        for variable in run.variables:
            formula.add_clause([(variable, ADDENDS)])
        encoding.all_different(formula, AllDifferent(run.variables, run.label))
        encoding.sum(formula, run)

    return {
        Clause: lambda formula, clause: formula.add_clause(clause.conditions),
        Count: count.totalizer,
        AllDifferent: encoding.all_different,
        DistinctSum: distinct_sum,
        DistinctCombinations: sums.distinct_combinations,
        Linear: sums.linear,
        Table: table.supports,
        Regular: regular.states,
    }


def _never(formula: Formula, constraint: Constraint) -> None:
    formula.clauses.append([])


def _least_size(model: Model, encoding: Parts) -> float:
    """The clauses of the at-most-one constraints, which are most of a large formula."""

    def at_most_one_of(count: float) -> float:
        pairs = max(0, count * (count - 1) / 2)
        return pairs if encoding.at_most_one is at_most_one.pairwise else min(pairs, 2 * count)

    sizes = Counter(map(int.bit_count, model.domains))
    clauses = sum(variables * at_most_one_of(size) for size, variables in sizes.items())
    for constraint in model.constraints:
        if isinstance(constraint, AllDifferent | DistinctSum) and clauses <= MAX_CLAUSES:
            domains = [model.domains[variable] for variable in constraint.variables]
            if values := union(domains).bit_count():
                clauses += values * at_most_one_of(sum(map(int.bit_count, domains)) / values)
    return clauses
