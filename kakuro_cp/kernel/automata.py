"""The propagator of `Regular`: keep the values that lie on some accepted path."""

from array import array
from bisect import bisect_left

from kakuro_cp.errors import UnsupportedModelError
from kakuro_cp.kernel.store import Store
from kakuro_cp.kernel.tables import LARGEST_VALUE, zeros
from kakuro_cp.model import Regular

_MOST_NODES = 10_000_000
_UNREACHED, _REACHED, _LIVE = range(3)


class Automaton:
    """States are numbered from 0, the start. State s has the moves first[s] to first[s + 1]."""

    def __init__(self, constraint: Regular) -> None:
        numbers = {constraint.start: 0}
        moves = sorted(
            [
                (
                    numbers.setdefault(state, len(numbers)),
                    numbers.setdefault(after, len(numbers)),
                    1 << value,
                )
                for (state, value), after in constraint.transitions.items()
                if 0 <= value <= LARGEST_VALUE
            ]
        )
        self.states, self.length = len(numbers), len(constraint.variables)
        if len(numbers) * len(constraint.variables) > _MOST_NODES:
            raise UnsupportedModelError("an automaton is too large for the kernel")
        self.variables = array("i", constraint.variables)
        sources = [move[0] for move in moves]
        self.first = array("i", [bisect_left(sources, s) for s in range(self.states + 1)])
        self.targets = array("i", [move[1] for move in moves])
        self.masks = array("i", [move[2] for move in moves])
        self.accepting = array("i", [state in constraint.accepting for state in numbers])
        # For each position and state, how far it is known to lie on an accepted path.
        self.marks = zeros((self.length + 1) * self.states)

    def propagate(self, store: Store) -> bool:
        self.reach_forwards(store)
        last = self.length * self.states
        for state in range(self.states):
            if self.marks[last + state] == _REACHED and self.accepting[state]:
                self.marks[last + state] = _LIVE
        for position in range(self.length - 1, -1, -1):
            variable = self.variables[position]
            if not store.narrow(variable, self.live_values(position, store.domains[variable])):
                return False
        return self.marks[0] == _LIVE

    def reach_forwards(self, store: Store) -> None:
        for node in range((self.length + 1) * self.states):
            self.marks[node] = _UNREACHED
        self.marks[0] = _REACHED
        for position in range(self.length):
            here, domain = position * self.states, store.domains[self.variables[position]]
            for state in range(self.states):
                if self.marks[here + state] == _REACHED:
                    for move in range(self.first[state], self.first[state + 1]):
                        if self.masks[move] & domain:
                            self.marks[here + self.states + self.targets[move]] = _REACHED

    def live_values(self, position: int, domain: int) -> int:
        """The values that lead from a reached state to a live one, which makes the first live."""
        here, values = position * self.states, 0
        for state in range(self.states):
            if self.marks[here + state] == _REACHED:
                for move in range(self.first[state], self.first[state + 1]):
                    target = here + self.states + self.targets[move]
                    if self.masks[move] & domain and self.marks[target] == _LIVE:
                        self.marks[here + state] = _LIVE
                        values |= self.masks[move]
        return values
