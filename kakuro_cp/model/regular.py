"""The constraint that a finite automaton accepts a sequence of variables."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from kakuro_cp.model.conditions import Domains, Values, integer, integers
from kakuro_cp.model.constraints import Clause, Constraint, Table
from kakuro_cp.shared.masks import values_of

if TYPE_CHECKING:
    from kakuro_cp.model.builder import Builder

Arc = tuple[Hashable, int, Hashable]
"""A state, a value, and the state that it leads to."""
_before, _value, _after = map(itemgetter, range(3))


@dataclass(frozen=True)
class Regular(Constraint):
    """The variables' values, in order, lead from the state `start` to an `accepting` one.

    `transitions` is {(state, value): state}. A value that has no transition is forbidden.
    """

    variables: Sequence[int]
    transitions: Mapping[tuple[Any, int], Hashable] = field(hash=False)
    start: Hashable
    accepting: Collection[Hashable]
    label: object
    clue: Hashable = None

    def __post_init__(self) -> None:
        moves = dict(self.transitions)
        if set(map(type, map(_value, moves))) != {int}:
            moves = {(state, integer(value)): after for (state, value), after in moves.items()}
        variables, accepting = integers(self.variables), tuple(self.accepting)
        vars(self).update(variables=variables, transitions=moves, accepting=accepting)

    def holds(self, values: Values) -> bool:
        state = self.start
        for variable in self.variables:
            if (state, values[variable]) not in self.transitions:
                return False
            state = self.transitions[state, values[variable]]
        return state in self.accepting

    def layers(self, domains: Domains) -> list[list[Arc]] | None:
        """For each variable, the arcs that lie on an accepted path. None if there is no path."""
        leaving = defaultdict(list)
        for (state, value), after in self.transitions.items():
            leaving[state].append((state, value, after))
        for arcs in leaving.values():
            arcs.sort(key=_value)
        layers, reached = [], dict.fromkeys([self.start])
        for variable in self.variables:
            allowed = values_of(domains[variable])
            layers.append([a for state in reached for a in leaving[state] if a[1] in allowed])
            reached = dict.fromkeys(map(_after, layers[-1]))
        live = set(self.accepting)
        for arcs in reversed(layers):
            arcs[:] = [arc for arc in arcs if arc[2] in live]
            live = set(map(_before, arcs))
        return layers if self.start in live else None

    def decomposed(self, builder: "Builder") -> Iterator[Constraint]:
        """A variable for the state after each value, and a table for each step."""
        if (layers := self.layers(builder.domains)) is None:
            yield Clause([], self.label)
            return
        state, numbers = builder.variable([0]), {self.start: 0}
        for variable, arcs in zip(self.variables, layers):
            reached = dict.fromkeys(after for _, _, after in arcs)
            next_numbers = {after: number for number, after in enumerate(reached)}
            next_state = builder.variable(range(len(reached)))
            rows = [(numbers[before], value, next_numbers[after]) for before, value, after in arcs]
            yield Table([state, variable, next_state], rows, self.label)
            state, numbers = next_state, next_numbers
