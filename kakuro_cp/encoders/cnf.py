"""Model to CNF, with each kind of constraint encoded as the caller chose."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import Any

from kakuro_cp.encoders import at_most_one, connected, sums
from kakuro_cp.encoders.choices import ENCODINGS, Parts, applicable, applies, resolved
from kakuro_cp.encoders.formula import Formula, require_size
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
from kakuro_cp.shared.masks import ADDENDS, union

__all__ = ["ENCODINGS", "Parts", "applicable", "applies", "resolved", "to_cnf"]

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


def _native(encoding: Parts) -> dict[type[Constraint], Callable[[Formula, Any], None]]:
    """How each constraint that needs no lowering is encoded."""

    def different(formula: Formula, constraint: AllDifferent) -> None:
        if repeats_a_variable(constraint):
            formula.clauses.append([])
        else:
            encoding.all_different(formula, constraint)

    def distinct_sum(formula: Formula, run: DistinctSum) -> None:
        if not run.variables or repeats_a_variable(run):
            formula.clauses += [[]] if run.variables or run.total else []
            return
        for variable in run.variables:
            if formula.model.domains[variable] & ~ADDENDS:
                formula.add_clause([(variable, ADDENDS)])
        encoding.all_different(formula, AllDifferent(run.variables, run.label))
        encoding.sum(formula, run)

    return {
        Clause: _clause,
        Count: encoding.count,
        AllDifferent: different,
        DistinctSum: distinct_sum,
        DistinctCombinations: sums.distinct_combinations,
        Linear: encoding.linear,
        Table: encoding.table,
        Regular: encoding.regular,
        Connected: encoding.connected,
    }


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
    for constraint in model.constraints:
        if type(constraint) in (AllDifferent, DistinctSum) and clauses <= MAX_CLAUSES:
            domains = list(map(model.domains.__getitem__, constraint.variables))
            if values := union(domains).bit_count():
                clauses += values * at_most_one_of(sum(map(int.bit_count, domains)) / values)
    return clauses
