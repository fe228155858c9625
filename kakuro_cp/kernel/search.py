"""Depth-first search over the propagators, which can pause at any point and go on later."""

from array import array
from collections.abc import Sequence

from kakuro_cp.kernel.propagators import Propagator
from kakuro_cp.kernel.tables import (
    EXHAUSTED,
    FAILED,
    HIGHEST,
    NO_CONSTRAINT,
    OUT_OF_NODES,
    PAUSED,
    SIZES,
    SOLVED,
    zeros,
)
from kakuro_cp.model import Model

# Looking further than this for the best variable would make the search of a large grid quadratic.
_HORIZON = 2048


class Kernel(Propagator):
    """Branches on the variable with the least ratio of values to failures (dom/wdeg).

    The answer variables are decided first. The others then need just one completion, so each
    answer is found once.
    """

    def __init__(self, model: Model) -> None:
        Propagator.__init__(self, model)
        count = self.variables
        self.order, self.answers = zeros(count), count
        for variable in range(count):
            self.order[variable] = variable
        if model.answer is not None:
            answer = dict.fromkeys([self.valid(variable, count) for variable in model.answer])
            self.answers = len(answer)
            self.order = array("i", answer | dict.fromkeys(range(count)))
        self.weights, self.preferred = zeros(count, "q"), zeros(count)
        # For each guess: its place in `order`, its value, and the state to go back to.
        self.guessed, self.tried = zeros(count), zeros(count)
        self.marks, self.frontiers = zeros(count), zeros(count)
        self.begin_search()

    def prefer(self, masks: Sequence[int]) -> None:
        """From now on, try a value within its mask first for each of the first variables."""
        for variable, mask in zip(range(self.variables), masks):
            self.preferred[variable] = mask

    def begin_search(self) -> None:
        """Search from the present domains, with nothing learned from earlier searches."""
        self.depth = self.frontier = 0
        self.nodes = self.conflicts = self.solutions = self.nodes_since_solution = 0
        for variable in range(self.variables):
            self.weights[variable] = 1

    def search(self, steps: int, nodes: int, solutions: int) -> int:
        """Go on until SOLVED so many times in all, EXHAUSTED, or PAUSED after about so many steps.

        It ends as OUT_OF_NODES after `nodes` guesses without a new solution.
        """
        self.steps = steps
        while True:
            outcome = self.settle()
            if outcome == PAUSED:
                return PAUSED
            if outcome == FAILED:
                self.bump_weights()
                if not self.depth:
                    return EXHAUSTED
                self.refute_last_guess()
                continue
            place = self.best_open_place()
            if place >= 0:
                if self.nodes_since_solution >= nodes:
                    return OUT_OF_NODES
                self.guess(place)
                continue
            self.solutions += 1
            self.nodes_since_solution = 0
            while self.depth and self.guessed[self.depth - 1] >= self.answers:
                self.depth -= 1
            self.failed, self.current = True, NO_CONSTRAINT
            if self.solutions >= solutions:
                return SOLVED

    def values(self) -> list[int]:
        """The solution, after a search that ended as SOLVED."""
        return [value_of(self.domains[variable]) for variable in range(self.variables)]

    def best_open_place(self) -> int:
        """The place in `order` to branch on, or -1. All before `frontier` are decided."""
        while self.frontier < self.variables:
            domain = self.domains[self.order[self.frontier]]
            if domain & (domain - 1):
                break
            self.frontier += 1
        end = self.answers if self.frontier < self.answers else self.variables
        end = min(end, self.frontier + _HORIZON)
        self.steps -= 1 + (end - self.frontier) // 4
        best, best_size, best_weight = -1, 1, 0
        for place in range(self.frontier, end):
            variable = self.order[place]
            domain = self.domains[variable]
            if domain & (domain - 1):
                size = SIZES[domain & 0xFFFF] + SIZES[domain >> 16]
                if size * best_weight < best_size * self.weights[variable]:
                    best, best_size, best_weight = place, size, self.weights[variable]
        return best

    def guess(self, place: int) -> None:
        self.valid(self.depth, self.variables)
        variable = self.order[place]
        choices = self.domains[variable] & self.preferred[variable] or self.domains[variable]
        self.guessed[self.depth], self.tried[self.depth] = place, choices & -choices
        self.marks[self.depth], self.frontiers[self.depth] = self.trail_size, self.frontier
        self.depth += 1
        self.nodes += 1
        self.nodes_since_solution += 1
        self.restrict(variable, choices & -choices)

    def refute_last_guess(self) -> None:
        self.depth -= 1
        self.undo(self.marks[self.depth])
        self.frontier = self.frontiers[self.depth]
        self.restrict(self.order[self.guessed[self.depth]], ~self.tried[self.depth])

    def bump_weights(self) -> None:
        if self.current != NO_CONSTRAINT:
            self.conflicts += 1
            if self.tracing:
                self.trace()
            for at in range(self.first[self.current], self.first[self.current + 1]):
                self.weights[self.members[at]] += 1


def value_of(mask: int) -> int:
    return HIGHEST[mask] if mask <= 0xFFFF else 16 + HIGHEST[mask >> 16]
