"""Model to CNF, with each kind of constraint encoded as the caller chose."""

from collections import Counter
from collections.abc import Callable, Collection
from functools import lru_cache, partial
from typing import Any

from kakuro_cp.encoders import at_most_one, connected, sums
from kakuro_cp.encoders.choices import ENCODINGS, Parts
from kakuro_cp.encoders.formula import Formula, require_size
from kakuro_cp.encoders.stencils import Stencil
from kakuro_cp.meter import Meter
from kakuro_cp.model import (
    BOOLEAN,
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
from kakuro_cp.model.constraints import repeats_a_variable
from kakuro_cp.model.lowering import lowered
from kakuro_cp.shared.collector import collector_paused
from kakuro_cp.shared.limits import MAX_CLAUSES
from kakuro_cp.shared.masks import ADDENDS, ALL_DIGITS, union

Encode = Callable[[Formula, Any], None]

_STEPS_BETWEEN_CHECKS = 16


@collector_paused()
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
    if lazily and encoding.connected is connected.cuts:
        del native[Connected]
    model, origins = lowered(
        source, lambda kind: kind in native or (lazily and kind.is_lazy()), meter.check
    )
    require_size(_least_size(model, encoding))
    if not switched and _sums_stand_alone(encoding, model):
        native[DistinctSum] = partial(_copied_sum, encoding)
    formula = Formula(model, encoding.at_most_one, meter)
    formula.source_variables = len(source.domains)
    for index in switched:
        formula.switches[index] = formula.new("{} is on", source.constraints[index].label)
    if 0 in model.domains:
        formula.clauses.append([])
        return formula
    for variable, domain in enumerate(model.domains):
        if domain > BOOLEAN and (literals := list(formula.numbers(variable))):
            if not variable % _STEPS_BETWEEN_CHECKS:
                meter.check()
            formula.clauses.append(literals)
            formula.at_most_one(literals)
    for indices in model.ruled_sums().values() if switched else ():
        for index in indices:
            run: Any = model.constraints[index]
            switch = formula.switches.get(origins[index])
            formula.shared["switch", run.total, *run.variables] = switch
    switches = map(formula.switches.get, origins)
    for index, (constraint, switch) in enumerate(zip(model.constraints, switches)):
        if not index % _STEPS_BETWEEN_CHECKS:
            formula.make_room()
        if not (encode := native.get(type(constraint))):
            formula.lazy.append((constraint, switch))
        elif not switch:
            encode(formula, constraint)
        else:
            formula.clauses = []
            encode(formula, constraint)
            formula.definitions += [[*clause, -switch] for clause in formula.clauses]
            formula.clauses = formula.definitions
    return formula


def _native(encoding: Parts) -> dict[type[Constraint], Encode]:
    """How each constraint that needs no lowering is encoded."""
    return {
        Clause: _clause,
        Count: encoding.count,
        AllDifferent: partial(_all_different, encoding),
        DistinctSum: partial(_sum, encoding),
        DistinctCombinations: sums.distinct_combinations,
        Linear: encoding.linear,
        Table: encoding.table,
        Regular: encoding.regular,
        Connected: encoding.connected,
    }


def _all_different(encoding: Parts, formula: Formula, constraint: AllDifferent) -> None:
    if repeats_a_variable(constraint):
        formula.clauses.append([])
    else:
        encoding.all_different(formula, constraint)


def _sum(encoding: Parts, formula: Formula, run: DistinctSum) -> None:
    if not run.variables or repeats_a_variable(run):
        formula.clauses += [[]] if run.variables or run.total else []
        return
    for variable in run.variables:
        if formula.model.domains[variable] & ~ADDENDS:
            formula.add_clause([(variable, ADDENDS)])
    encoding.all_different(formula, AllDifferent(run.variables, run.label))
    encoding.sum(formula, run)


def _sums_stand_alone(encoding: Parts, model: Model) -> bool:
    """Whether each sum's clauses depend on it alone, and nothing shares its new variables."""
    scopes = [each.variables for each in model.constraints if type(each) is DistinctSum]
    if not scopes or DistinctCombinations in map(type, model.constraints):
        return False
    local = {way for name, (_, way) in ENCODINGS.items() if name != "triads"}
    return local.issuperset(encoding) and len(set(scopes)) == len(scopes)


def _copied_sum(encoding: Parts, formula: Formula, run: DistinctSum) -> None:
    cells, domains = len(run.variables), map(formula.model.domains.__getitem__, set(run.variables))
    if cells <= 9 and list(domains) == [ALL_DIGITS] * cells:
        _stencil(encoding, cells, run.total).write(formula, run)
    else:
        _sum(encoding, formula, run)


@lru_cache(maxsize=256)  # Nine digits have 129 clues.
def _stencil(encoding: Parts, cells: int, total: int) -> Stencil:
    return Stencil(partial(_sum, encoding), encoding.at_most_one)


def _clause(formula: Formula, clause: Clause) -> None:
    if (literals := formula.literals_of(clause.conditions)) is not None:
        formula.clauses.append(literals)


def _least_size(model: Model, encoding: Parts) -> float:
    """The clauses of the at-most-one constraints, which are most of a large formula."""

    def at_most_one_of(count: float) -> float:
        pairs = max(0, count * (count - 1) / 2)
        return pairs if encoding.at_most_one is at_most_one.pairwise else min(pairs, 2 * count)

    sizes = Counter(map(int.bit_count, model.domains))
    clauses = sum(variables * at_most_one_of(size) for size, variables in sizes.items())
    scopes = [c.variables for c in model.constraints if type(c) in (AllDifferent, DistinctSum)]
    if clauses + max(sizes, default=0) * sum(len(scope) ** 2 for scope in scopes) <= MAX_CLAUSES:
        return clauses  # The scopes cannot take it past the limit.
    for scope in scopes:
        if clauses > MAX_CLAUSES:
            break
        domains = [model.domains[variable] for variable in scope]
        if values := union(domains).bit_count():
            clauses += values * at_most_one_of(sum(map(int.bit_count, domains)) / values)
    return clauses
