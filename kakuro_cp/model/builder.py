"""Make a model one variable and one constraint at a time."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from functools import cache
from itertools import chain, combinations, product
from typing import TypeVar

from kakuro_cp.model.base import Model
from kakuro_cp.model.conditions import (
    BOOLEAN,
    Condition,
    as_conditions,
    domain,
    each_within,
    equals,
)
from kakuro_cp.model.connected import Connected
from kakuro_cp.model.constraints import Clause, Constraint, Table
from kakuro_cp.model.grids import CellGrid
from kakuro_cp.shared.masks import values_of
from kakuro_cp.shared.words import Cell

N = TypeVar("N", bound=Hashable)

_TRUE = 0b10


class Builder:
    """Variables are numbered 0, 1, 2 and so on, in the order in which they are made.

    >>> from kakuro_cp.model import AllDifferent, Builder
    >>> builder = Builder()
    >>> digits = builder.grid(3, 3, range(1, 4))
    >>> for line in digits.rows() + digits.columns():
    ...     builder.add(AllDifferent(digits.at(line), "a line"))
    >>> len(builder.model().constraints)
    6
    """

    def __init__(self) -> None:
        self.domains: list[int] = []
        self.names: list[object] = []
        self.constraints: list[Constraint] = []

    def copy(self) -> "Builder":
        """Another that goes on from here, so that a part which many models share is made once."""
        twin = Builder()
        twin.domains, twin.names = list(self.domains), list(self.names)
        twin.constraints = list(self.constraints)
        return twin

    def variable(self, values: Iterable[int], name: object = None) -> int:
        """A new variable that takes one of these small non-negative integers."""
        return self._new(domain(values), name)

    def flag(self, name: object = None) -> Condition:
        """The condition that a new variable of 0 or 1 is 1."""
        return equals(self._new(BOOLEAN, name), 1)

    def flags(self, names: Collection[object]) -> list[Condition]:
        """A `flag` for each of the names."""
        return list(each_within(self._many([BOOLEAN] * len(names), names), _TRUE))

    def grid(
        self, rows: int, cols: int, values: Iterable[int] | Callable[[Cell], Iterable[int]]
    ) -> CellGrid[int]:
        """A variable for each cell, row by row. `values` may be a function of the cell."""
        cells = list(product(range(rows), range(cols)))
        if callable(values):
            masks = [domain(values(cell)) for cell in cells]
        else:
            masks = [domain(values)] * len(cells)
        return CellGrid(zip(cells, self._many(masks, cells)))

    def _many(self, masks: list[int], names: Iterable[object]) -> range:
        self.domains += masks
        self.names += names
        return range(len(self.domains) - len(masks), len(self.domains))

    def _new(self, mask: int, name: object) -> int:
        self.domains.append(mask)
        self.names.append(name)
        return len(self.domains) - 1

    def values(self, variable: int) -> Sequence[int]:
        """Those that a variable may take."""
        return values_of(self.domains[variable])

    def is_certain(self, condition: Condition) -> bool:
        """Whether it holds for every value that its variable may take."""
        return not self.domains[condition[0]] & ~condition[1]

    def add(self, *constraints: Constraint) -> None:
        self.constraints += constraints

    def any_of(self, conditions: Iterable[Condition], label: object = "") -> Condition:
        """A condition that holds exactly when at least one of these does."""
        if len(conditions := as_conditions(conditions)) == 1:
            return conditions[0]
        either = self.flag()
        self.add(Clause([~either, *conditions], label))
        self.add(*(Clause([~condition, either], label) for condition in conditions))
        return either

    def all_of(self, conditions: Iterable[Condition], label: object = "") -> Condition:
        """A condition that holds exactly when all of these do."""
        return ~self.any_of([~condition for condition in as_conditions(conditions)], label)

    def as_boolean(self, condition: Condition, label: object = "") -> tuple[int, int]:
        """A variable of 0 or 1, and the value that it has exactly when the condition holds."""
        variable, mask = condition
        if not self.domains[variable] & ~BOOLEAN and mask & BOOLEAN in (0b01, 0b10):
            return variable, mask >> 1 & 1
        twin = self.flag()
        self.add(Clause([~twin, condition], label), Clause([twin, ~condition], label))
        return twin[0], 1

    def loop(
        self,
        edges: Mapping[tuple[N, N], Condition],
        label: object,
        visited: Mapping[N, Condition] | None = None,
        local: object = None,
    ) -> Mapping[N, Condition]:
        """Make the edges whose conditions hold form one loop that does not touch itself.

        `visited` has, for each node, the condition that the loop passes through it. New ones are
        made unless it is given, and returned. `local` labels the rule at each node, if `label`
        does not.
        """
        if visited is None:
            nodes = dict.fromkeys(chain.from_iterable(edges))
            visited = dict(zip(nodes, self.flags([None] * len(nodes))))
        booleans = {node: [self.as_boolean(on, label)] for node, on in visited.items()}
        for (first, second), condition in zip(edges, as_conditions(edges.values())):
            booleans[first].append(boolean := self.as_boolean(condition, label))
            booleans[second].append(boolean)
        for around in booleans.values():
            variables, when = zip(*around)
            self.add(Table(variables, _two_or_none(when), local or label))
        self.add(Clause(list(visited.values()), label))
        self.add(Connected(visited, [(*edge, on) for edge, on in edges.items()], label))
        return visited

    def model(
        self,
        answer: Iterable[int] | None = None,
        objective: Iterable[tuple[int, int]] | None = None,
    ) -> Model:
        """`answer` and `objective` are as in `Model`."""
        return Model(
            self.domains,
            self.constraints,
            self.names,
            None if answer is None else tuple(answer),
            None if objective is None else tuple(objective),
        )


@cache
def _two_or_none(when: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """The rows of a node's table: whether it is visited, then its edges, each on at its `when`."""
    choices = [(), *((0, *pair) for pair in combinations(range(1, len(when)), 2))]
    return tuple(
        tuple(value if column in on else 1 - value for column, value in enumerate(when))
        for on in choices
    )
