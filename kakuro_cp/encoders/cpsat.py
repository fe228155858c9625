"""Model to CP-SAT, in four forms.

integers:  an integer for each variable, with CP-SAT's all-different and linear sums.
booleans:  a Boolean for each value, with at-most-one constraints and weighted sums of them.
tables:    Booleans again, but a run picks one row from the table of its combinations.
combined:  tables, and each sum over integers too. Tables propagate best, but only the linear
           form sees that a region's clues do not balance.

Clauses always use Booleans, and a variable gets both forms only when it needs them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any

from kakuro_cp.errors import UnsupportedModelError, unknown_name
from kakuro_cp.meter import Meter
from kakuro_cp.model import (
    BOOLEAN,
    AllDifferent,
    Clause,
    Constraint,
    DistinctCombinations,
    DistinctSum,
    Linear,
    Model,
    Table,
    Values,
    differs,
)
from kakuro_cp.model.conditions import Terms, sum_bounds
from kakuro_cp.model.constraints import repeats_a_variable
from kakuro_cp.model.lowering import lowered
from kakuro_cp.shared.limits import MAX_CPSAT_LITERALS
from kakuro_cp.shared.masks import ADDENDS, fitting_combinations, is_single, lowest, values_of

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpSolver, IntVar, LinearExpr

CPSAT_ENCODINGS = ("combined", "integers", "booleans", "tables")
NATIVE = {Clause, AllDifferent, DistinctSum, DistinctCombinations, Linear, Table}

_LARGEST_SUM = 2**62 - 1


def checked_encoding(name: object) -> str:
    if name is not None and name not in CPSAT_ENCODINGS:
        raise unknown_name("CP-SAT encoding", name, CPSAT_ENCODINGS)
    return str(name or CPSAT_ENCODINGS[0])


class CpSatModel:
    """A CP-SAT model, and the way back from its variables to the model's."""

    def __init__(self, model: Model, encoding: str, meter: Meter) -> None:
        self._source_variables = len(model.domains)
        model = lowered(model, NATIVE.__contains__, meter.check).model
        if sum(mask.bit_count() for mask in model.domains if mask > 1) > MAX_CPSAT_LITERALS:
            limit = f"{MAX_CPSAT_LITERALS:,} candidate values"
            raise UnsupportedModelError(f"the model would pass CP-SAT's limit of {limit}")
        from ortools.sat.python import cp_model

        if 0 in model.domains:  # CP-SAT calls an empty domain invalid, and not infeasible.
            domains = tuple(domain or 1 for domain in model.domains)
            model = model.derived(domains=domains, constraints=(Clause([], "an empty domain"),))
        self.source = model
        self.model = cp_model.CpModel()
        self._cp_model = cp_model
        self._encoding = encoding
        self._meter = meter
        self._integers: dict[int, IntVar] = {}
        self._literals: dict[int, dict[int, Any]] = {}
        self._selectors: dict[tuple[int, ...], dict[int, IntVar]] = {}
        for constraint in model.constraints:
            meter.check()
            self._add(constraint)
        for variable, domain in enumerate(model.domains):
            if not is_single(domain) and variable not in self._integers:
                meter.check()
                self.literals(variable)
        if model.objective is not None:
            self.model.minimize(self._weighted_sum(model.objective))

    def values(self, solver: CpSolver) -> list[int]:
        values = [lowest(domain) for domain in self.source.domains]
        for variable, integer in self._integers.items():
            values[variable] = solver.value(integer)
        for variable, literals in self._literals.items():
            if variable not in self._integers:
                values[variable] = next(v for v, x in literals.items() if solver.boolean_value(x))
        return values[: self._source_variables]

    def exclude(self, values: Values) -> None:
        self._add_clause(differs(v, values[v]) for v in self.source.answer_variables)

    def hint(self, values: Values) -> None:
        for variable, hinted in enumerate(values):
            if variable in self._integers:
                self.model.add_hint(self._integers[variable], hinted)
            if self.source.domains[variable] != BOOLEAN:
                for value, literal in self._literals.get(variable, {}).items():
                    self.model.add_hint(literal, value == hinted)

    def literals(self, variable: int) -> dict[int, Any]:
        if variable not in self._literals:
            domain, name = self.source.domains[variable], self.source.name(variable)
            if domain == BOOLEAN:
                boolean = self.integer(variable)
                self._literals[variable] = {0: ~boolean, 1: boolean}
            else:
                literals = {v: self.model.new_bool_var(f"{name}={v}") for v in values_of(domain)}
                self.model.add_exactly_one(literals.values())
                self._literals[variable] = literals
                self._channel(variable)
        return self._literals[variable]

    def integer(self, variable: int) -> IntVar:
        if variable not in self._integers:
            values = values_of(self.source.domains[variable])
            self._integers[variable] = self.model.new_int_var_from_domain(
                self._cp_model.Domain.from_values(values), self.source.name(variable)
            )
            self._channel(variable)
        return self._integers[variable]

    def _channel(self, variable: int) -> None:
        if variable in self._integers and variable in self._literals:
            for value, literal in self._literals[variable].items():
                self.model.add(self._integers[variable] == value).only_enforce_if(literal)
                self.model.add(self._integers[variable] != value).only_enforce_if(~literal)

    def _add(self, constraint: Constraint) -> None:
        if repeats_a_variable(constraint):
            self.model.add_bool_or([])
        elif isinstance(constraint, Clause):
            self._add_clause(constraint.conditions)
        elif isinstance(constraint, AllDifferent):
            self._add_all_different(constraint.variables)
        elif isinstance(constraint, DistinctSum):
            for variable in constraint.variables:
                self._add_clause([(variable, ADDENDS)])
            self._add_all_different(constraint.variables)
            if self._encoding in ("tables", "combined"):
                self._combination_selectors(constraint)
            if self._encoding != "tables":
                terms = [(1, variable) for variable in constraint.variables]
                self._add_linear(
                    Linear(terms, constraint.total, constraint.total, constraint.label)
                )
        elif isinstance(constraint, DistinctCombinations):
            holders = defaultdict(list)
            for run in chain(*constraint.alike()):
                for mask, selector in self._combination_selectors(run).items():
                    holders[mask].append(selector)
            for selectors in holders.values():
                self.model.add_at_most_one(selectors)
        elif isinstance(constraint, Table):
            self._add_table(constraint)
        elif isinstance(constraint, Linear):
            self._add_linear(constraint)

    def _add_linear(self, constraint: Linear) -> None:
        least, most = sum_bounds(constraint.terms, self.source.domains)
        low, high = max(least, constraint.low), min(most, constraint.high)
        if low > high:
            self.model.add_bool_or([])
        else:
            self.model.add_linear_constraint(self._weighted_sum(constraint.terms), low, high)

    def _add_clause(self, conditions: Iterable[tuple[int, int]]) -> None:
        clause = []
        for variable, mask in conditions:
            domain = self.source.domains[variable]
            holding, failing = domain & mask, domain & ~mask
            if not failing:
                return
            if is_single(failing) and holding:
                clause.append(~self.literals(variable)[lowest(failing)])
            else:
                clause += [self.literals(variable)[value] for value in values_of(holding)]
        self.model.add_bool_or(clause)

    def _add_table(self, table: Table) -> None:
        if not (rows := table.fitting_rows(self.source.domains)):
            self.model.add_bool_or([])
        elif table.variables:
            self.model.add_allowed_assignments(list(map(self.integer, table.variables)), rows)

    def _add_all_different(self, variables: Sequence[int]) -> None:
        if self._encoding == "integers":
            self.model.add_all_different([self.integer(variable) for variable in variables])
            return
        places = self._places(variables)
        for literals in places.values():
            if len(places) == len(variables):
                self.model.add_exactly_one(literals)
            else:
                self.model.add_at_most_one(literals)

    def _places(self, variables: Sequence[int]) -> dict[int, list[Any]]:
        places = defaultdict(list)
        for variable in variables:
            for value, literal in self.literals(variable).items():
                places[value].append(literal)
        return places

    def _combination_selectors(self, run: DistinctSum) -> dict[int, IntVar]:
        """One Boolean for each combination; a digit is placed when the chosen one has it."""
        key = (run.total, *run.variables)
        if key not in self._selectors:
            masks = fitting_combinations(run.total, [self.source.domains[v] for v in run.variables])
            selectors = {m: self.model.new_bool_var(f"{run.label}: {values_of(m)}") for m in masks}
            self.model.add_exactly_one(selectors.values())
            for digit, literals in self._places(run.variables).items():
                without = [s for mask, s in selectors.items() if not mask >> digit & 1]
                self.model.add_exactly_one(literals + without)
            self._selectors[key] = selectors
        return self._selectors[key]

    def _weighted_sum(self, terms: Terms) -> LinearExpr:
        parts, weights = [], []
        over_integers = self._encoding in ("integers", "combined")
        for weight, variable in self._meter.paced(terms):
            if over_integers or self.source.domains[variable] == BOOLEAN:
                parts.append(self.integer(variable))
                weights.append(weight)
            else:
                for value, literal in self.literals(variable).items():
                    parts.append(literal)
                    weights.append(weight * value)
        domains = self.source.domains
        reach = sum(abs(weight) * (sum(values_of(domains[v])) or 1) for weight, v in terms)
        if reach > _LARGEST_SUM:
            raise UnsupportedModelError("a weighted sum is too large for CP-SAT's 62-bit integers")
        return self._cp_model.LinearExpr.weighted_sum(parts, weights)
