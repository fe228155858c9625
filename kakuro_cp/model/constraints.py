"""What a constraint is, and the simple ones. Each makes its fields plain data when it is made."""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, fields, is_dataclass
from functools import lru_cache
from itertools import product
from operator import contains
from typing import TYPE_CHECKING, Any, Self

from kakuro_cp.errors import PuzzleError, UnsupportedModelError
from kakuro_cp.model.conditions import (
    Condition,
    Domains,
    Terms,
    Values,
    as_conditions,
    equals,
    integer,
    integers,
)
from kakuro_cp.shared.limits import MAX_TABULATED
from kakuro_cp.shared.masks import ADDENDS, LARGEST_ADDEND, fitting_combinations, values_of

if TYPE_CHECKING:
    from kakuro_cp.model.builder import Builder


class Constraint(ABC):
    """Subclass it as a frozen dataclass with `variables`, `label` and perhaps `clue`.

    `holds` is its meaning. A solver or an export that does not know the class gets its
    decomposition.
    """

    label: object = ""
    clue: Hashable = None

    if TYPE_CHECKING:
        # A field in most subclasses, and a property in the others.
        variables: Any

    def __init_subclass__(cls, **options: Any) -> None:
        """A class that changes its parent's meaning does not inherit the decomposition."""
        super().__init_subclass__(**options)
        inherited = getattr(super(cls, cls), "holds", None)
        if "holds" in vars(cls) and not getattr(inherited, "__isabstractmethod__", False):
            for name in {"decomposed", "cuts"} - vars(cls).keys():
                setattr(cls, name, getattr(Constraint, name))

    def __post_init__(self) -> None:
        if "variables" in (plain := vars(self)):
            plain["variables"] = integers(self.variables)

    @abstractmethod
    def holds(self, values: Values) -> bool:
        """Whether it is met when each of its variables v has the value `values[v]`."""

    def decomposed(self, builder: "Builder") -> Iterable["Constraint"]:
        """Simpler constraints that together mean the same, perhaps on new variables of `builder`.

        By default, a table of the assignments for which it holds, if there are few enough to try.
        """
        variables = list(dict.fromkeys(self.variables))
        choices = list(map(builder.values, variables))
        if math.prod(map(len, choices)) > MAX_TABULATED:
            raise UnsupportedModelError(
                f"{self.label} has more than {MAX_TABULATED:,} assignments to try; "
                f"give {type(self).__name__} a decomposed() method"
            )
        values, rows = [0] * len(builder.domains), []
        for row in product(*choices):
            for variable, value in zip(variables, row):
                values[variable] = value
            if self.holds(values):
                rows.append(row)
        return [Table(variables, rows, self.label)]

    def cuts(self, values: Values) -> Iterable[Sequence[Condition]]:
        """Clauses that follow from it and that `values` break: at least one, unless it holds.

        A class that defines this is lazy. A SAT solver starts without it, and gets the cuts of
        each wrong solution.
        """
        raise NotImplementedError

    @classmethod
    def is_lazy(cls) -> bool:
        return cls.cuts is not Constraint.cuts

    def statement(self) -> list[Any]:
        """The values of its fields, but for those that only name it. A dict gives its items."""
        names = [field.name for field in fields(self)] if is_dataclass(self) else vars(self)
        kept = [getattr(self, name) for name in names if name not in ("label", "clue", "direction")]
        return [list(each.items()) if isinstance(each, dict) else each for each in kept]

    def labelled(self, label: object, clue: Hashable) -> Self:
        if self.label is label and self.clue is clue:
            return self
        twin = copy(self)
        object.__setattr__(twin, "label", label)
        object.__setattr__(twin, "clue", clue)
        return twin


@dataclass(frozen=True)
class Clause(Constraint):
    """At least one of the conditions holds."""

    conditions: Sequence[Condition]
    label: object
    clue: Hashable = None

    def __post_init__(self) -> None:
        vars(self)["conditions"] = as_conditions(self.conditions)

    @property
    def variables(self) -> Sequence[int]:
        return [variable for variable, _ in self.conditions]

    def holds(self, values: Values) -> bool:
        return any(condition.holds(values) for condition in self.conditions)


@dataclass(frozen=True)
class Count(Constraint):
    """From `low` to `high` of the conditions hold."""

    conditions: Sequence[Condition]
    low: int
    high: int
    label: object
    clue: Hashable = None

    def __post_init__(self) -> None:
        plain, low, high = vars(self), self.low, self.high
        plain["conditions"] = conditions = as_conditions(self.conditions)
        if not (type(low) is type(high) is int and 0 <= low <= high <= len(conditions)):
            plain["low"], plain["high"] = _whole_range(max(low, 0), min(high, len(conditions)))

    @property
    def variables(self) -> Sequence[int]:
        return [variable for variable, _ in self.conditions]

    def holds(self, values: Values) -> bool:
        return self.low <= sum(each.holds(values) for each in self.conditions) <= self.high

    def decomposed(self, builder: "Builder") -> Iterator[Constraint]:
        terms, low, high = [], self.low, self.high
        for condition in self.conditions:
            variable, when = builder.as_boolean(condition)
            terms.append((1 if when else -1, variable))
            if not when:  # It counts for 1 - x.
                low, high = low - 1, high - 1
        yield Linear(terms, low, high, self.label)


@dataclass(frozen=True)
class AllDifferent(Constraint):
    """No two of the variables take the same value."""

    variables: Sequence[int]
    label: object
    clue: Hashable = None

    def holds(self, values: Values) -> bool:
        return len({values[variable] for variable in self.variables}) == len(self.variables)

    def decomposed(self, builder: "Builder") -> Iterator[Constraint]:
        """Each value is taken at most once, and exactly once if there is none to spare."""
        places = _places(builder, self.variables)
        least = int(len(places) <= len(self.variables))
        for conditions in places.values():
            yield Count(conditions, least, 1, self.label)


@dataclass(frozen=True)
class DistinctSum(Constraint):
    """The variables hold different digits, from 1 to 16 at most, that add up to `total`.

    Sums with the same non-empty `direction` share no variable. When a model has two directions,
    the solver checks that their totals balance.
    """

    variables: Sequence[int]
    total: int
    label: object
    direction: str = ""
    clue: Hashable = None

    def __post_init__(self) -> None:
        plain = vars(self)
        plain["variables"], plain["total"] = integers(self.variables), integer(self.total)

    def holds(self, values: Values) -> bool:
        digits = {values[v] for v in self.variables if 1 <= values[v] <= LARGEST_ADDEND}
        return len(digits) == len(self.variables) and sum(digits) == self.total

    def decomposed(self, builder: "Builder") -> Iterator[Constraint]:
        for variable in self.variables:
            if not builder.is_certain(is_digit := Condition((variable, ADDENDS))):
                yield Clause([is_digit], self.label)
        yield AllDifferent(self.variables, self.label)
        terms = [(1, variable) for variable in self.variables]
        yield Linear(terms, self.total, self.total, self.label)


@dataclass(frozen=True)
class DistinctCombinations(Constraint):
    """No two of the sums, each also a constraint of the model, hold the same set of digits."""

    sums: Sequence[DistinctSum]
    label: object
    clue: Hashable = None

    def __post_init__(self) -> None:
        vars(self)["sums"] = tuple(self.sums)
        if not all(isinstance(run, DistinctSum) for run in self.sums):
            raise PuzzleError(f"the model has other things than sums under {self.label}")

    @property
    def variables(self) -> Sequence[int]:
        return [variable for run in self.sums for variable in run.variables]

    def holds(self, values: Values) -> bool:
        held = [run.variables for run in self.sums if run.holds(values)]
        return len({frozenset(values[v] for v in variables) for variables in held}) == len(held)

    def alike(self) -> list[list[DistinctSum]]:
        """The groups of sums with one length and one total, as only those could be the same."""
        groups = defaultdict(list)
        for run in self.sums:
            groups[len(run.variables), run.total].append(run)
        return [group for group in groups.values() if len(group) > 1]

    def decomposed(self, builder: "Builder") -> Iterator[Constraint]:
        """At most one sum uses all the digits of a combination."""
        for group in self.alike():
            holders = defaultdict(list)
            for run in group:
                places = _places(builder, run.variables)
                uses = {digit: builder.any_of(conditions) for digit, conditions in places.items()}
                domains = [builder.domains[variable] for variable in run.variables]
                for mask in fitting_combinations(run.total, domains):
                    holders[mask].append(builder.all_of(uses[digit] for digit in values_of(mask)))
            for conditions in holders.values():
                yield Count(conditions, 0, 1, self.label)


@dataclass(frozen=True)
class Linear(Constraint):
    """The weighted sum lies between `low` and `high`, both included. Either may be infinite."""

    terms: Terms
    low: int
    high: int
    label: object
    clue: Hashable = None

    def __post_init__(self) -> None:
        low, high = _whole_range(self.low, self.high)
        vars(self).update(terms=as_terms(self.terms), low=low, high=high)

    @property
    def variables(self) -> Sequence[int]:
        return [variable for _, variable in self.terms]

    def holds(self, values: Values) -> bool:
        return self.low <= sum(weight * values[v] for weight, v in self.terms) <= self.high


@dataclass(frozen=True)
class Table(Constraint):
    """The variables, in order, hold the values of one of the rows."""

    variables: Sequence[int]
    rows: Sequence[Sequence[int]]
    label: object
    clue: Hashable = None

    def __post_init__(self) -> None:
        variables = integers(self.variables)
        if (rows := _plain_rows(tuple(map(tuple, self.rows)), len(variables))) is None:
            raise PuzzleError(f"the model has a row of the wrong length, for {self.label}")
        vars(self).update(variables=variables, rows=rows)

    def holds(self, values: Values) -> bool:
        return tuple(values[variable] for variable in self.variables) in self.rows

    def fitting_rows(self, domains: Domains) -> list[Sequence[int]]:
        allowed = [values_of(domains[variable]) for variable in self.variables]
        return [row for row in self.rows if all(map(contains, allowed, row))]

    def decomposed(self, builder: "Builder") -> Iterator[Constraint]:
        """A flag for each row, which implies its values. A value implies one of its rows."""
        flags = {row: builder.flag() for row in dict.fromkeys(self.fitting_rows(builder.domains))}
        yield Clause(list(flags.values()), self.label)
        for column, variable in enumerate(self.variables):
            supports = defaultdict(list)
            for row, flag in flags.items():
                supports[row[column]].append(flag)
                yield Clause([~flag, equals(variable, row[column])], self.label)
            for value in builder.values(variable):
                yield Clause([~equals(variable, value), *supports[value]], self.label)


def _places(builder: "Builder", variables: Iterable[int]) -> dict[int, list[Condition]]:
    """For each value, the conditions that put it in one of the variables."""
    places = defaultdict(list)
    for variable in variables:
        for value in builder.values(variable):
            places[value].append(equals(variable, value))
    return places


@lru_cache(maxsize=64)  # Many tables of a model have the same rows.
def _plain_rows(rows: Sequence[Sequence[int]], length: int) -> Sequence[Sequence[int]] | None:
    return None if set(map(len, rows)) - {length} else tuple(map(integers, rows))


def as_terms(terms: Terms) -> Terms:
    return tuple([(integer(weight), integer(variable)) for weight, variable in terms])


def _whole_range(low: Any, high: Any) -> tuple[int, int]:
    """The least and the greatest whole number of a range. An infinite end stays as it is."""
    if isinstance(low, float) and math.isfinite(low):
        low = math.ceil(low)
    if isinstance(high, float) and math.isfinite(high):
        high = math.floor(high)
    infinite = -math.inf, math.inf
    return low if low in infinite else integer(low), high if high in infinite else integer(high)


def repeats_a_variable(constraint: Constraint) -> bool:
    """Whether it asks a variable to differ from itself, which no encoding need reckon with."""
    if not isinstance(constraint, AllDifferent | DistinctSum):
        return False
    return len(set(constraint.variables)) < len(constraint.variables)
