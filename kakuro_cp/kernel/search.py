"""Depth-first search over the propagators, which can pause at any point and go on later."""

from array import array
from collections.abc import Sequence

from kakuro_cp.kernel.flow import Flow
from kakuro_cp.kernel.propagators import Propagator
from kakuro_cp.kernel.tables import (
    EXHAUSTED,
    FAILED,
    FIXPOINT,
    HIGHEST,
    NO_CONSTRAINT,
    OUT_OF_NODES,
    PAUSED,
    SIZES,
    SOLVED,
    long_zeros,
    zeros,
)
from kakuro_cp.model import Model

# Looking further than this for the best variable would make the search of a large grid quadratic.
_HORIZON = 2048
# What one failure adds to a weight. It is large so that weights can decay as whole numbers.
_BUMP = 64
_FAILURES_A_RESTART = 300
_NO_PLACE = -1


class Kernel(Propagator):
    """Branches on the variable with the least ratio of values to failures (dom/wdeg).

    The answer variables are decided first. The others then need just one completion, so each
    answer is found once.

    A search with a flow is for wide grids, where a wrong guess may show only thousands of guesses
    later. It checks the flow at each fixpoint, goes back to the variable of the last conflict until
    that holds, and restarts until it has a solution.
    """

    def __init__(self, model: Model) -> None:
        Propagator.__init__(self, model)
        count = self.variables
        self.first_order, self.answers = zeros(count), count
        for variable in range(count):
            self.first_order[variable] = variable
        if model.answer is not None:
            answer = dict.fromkeys([self.valid(variable, count) for variable in model.answer])
            self.answers = len(answer)
            self.first_order = array("i", answer | dict.fromkeys(range(count)))
        self.order, self.weights, self.preferred = zeros(count), long_zeros(count), zeros(count)
        # For each guess: its place in `order`, its value, and the state to go back to.
        self.guessed, self.tried = zeros(count), zeros(count)
        self.marks, self.frontiers = zeros(count), zeros(count)
        self.begin_probing()
        self.begin_search()

    def prefer(self, masks: Sequence[int]) -> None:
        """From now on, try a value within its mask first for each of the first variables."""
        for variable, mask in zip(range(self.variables), masks):
            self.preferred[variable] = mask

    def begin_search(self, flow: Flow | None = None) -> None:
        """Search from the present domains, with nothing learned from earlier searches."""
        self.depth = self.frontier = 0
        self.nodes = self.conflicts = self.solutions = self.nodes_since_solution = 0
        for variable in range(self.variables):
            self.weights[variable] = _BUMP
            self.order[variable] = self.first_order[variable]
        self.flow, self.last_conflict = None if self.failed else flow, _NO_PLACE
        if self.flow is not None:
            self.flow.start(self)
            self.saved = zeros(self.variables)
            for variable in range(self.variables):
                if not self.preferred[variable] & (self.preferred[variable] - 1):
                    self.saved[variable] = self.preferred[variable]
            self.saved_events = self.longest_trail = 0
            self.luby_round = self.luby_term = 1
            self.restart_at = _FAILURES_A_RESTART

    def search(self, steps: int, nodes: int, solutions: int) -> int:
        """Go on until SOLVED so many times in all, EXHAUSTED, or PAUSED after about so many steps.

        It ends as OUT_OF_NODES after `nodes` guesses without a new solution.
        """
        self.steps = steps
        while True:
            outcome = self.deduce()
            if outcome == PAUSED:
                return PAUSED
            if outcome == FAILED:
                if not self.depth:
                    return EXHAUSTED
                self.refute_last_guess()
                continue
            if self.flow is not None and self.trail_size > self.longest_trail:
                self.save_values()
            if self.flow is not None and not self.solutions and self.conflicts >= self.restart_at:
                self.restart()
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

    def begin_probing(self) -> None:
        self.probed, self.round_start = self.variables, -1

    def probe(self, steps: int) -> int:
        """Remove each value that propagation refutes, in rounds. It ends as `propagate` does."""
        self.steps = steps
        while True:
            outcome = self.settle()
            if outcome != FIXPOINT:
                return outcome
            if self.probed < self.variables:
                self.probe_next_value()
            elif self.trail_size == self.round_start:
                return FIXPOINT
            else:
                self.probed, self.round_start = 0, self.trail_size
                self.unrefuted = zeros(self.variables)

    def probe_next_value(self) -> None:
        """A value that follows from an unrefuted one is not worth a probe in this round."""
        variable, mark = self.probed, self.trail_size
        untried = self.domains[variable] & ~self.unrefuted[variable]
        if not untried or not self.is_open(variable):
            self.probed += 1
            return
        self.restrict(variable, untried & -untried)
        if self.settle() == FAILED:
            self.undo(mark)
            self.restrict(variable, ~(untried & -untried))
            return
        for at in range(mark, self.trail_size):
            variable = self.trail_variable[at]
            if variable < self.variables and not self.is_open(variable):
                self.unrefuted[variable] |= self.domains[variable]
        self.undo(mark)

    def values(self) -> list[int]:
        """The solution, after a search that ended as SOLVED."""
        return [value_of(self.domains[variable]) for variable in range(self.variables)]

    def deduce(self) -> int:
        outcome = self.settle()
        if outcome == FAILED and self.current != NO_CONSTRAINT:
            self.bump_constraint()
        elif outcome == FIXPOINT and self.flow is not None:
            outcome = self.flow.balance(self)
            if outcome == FAILED:
                self.bump_cut(self.flow)
        return outcome

    def is_open(self, variable: int) -> bool:
        return self.domains[variable] & (self.domains[variable] - 1) != 0

    def best_open_place(self) -> int:
        """The place in `order` to branch on, or -1. All before `frontier` are decided."""
        if self.last_conflict != _NO_PLACE and self.is_open(self.order[self.last_conflict]):
            return self.last_conflict
        self.last_conflict = _NO_PLACE
        while self.frontier < self.variables and not self.is_open(self.order[self.frontier]):
            self.frontier += 1
        end = self.answers if self.frontier < self.answers else self.variables
        end = min(end, self.frontier + _HORIZON)
        self.steps -= 1 + (end - self.frontier) // 4
        best, best_size, best_weight = _NO_PLACE, 1, 0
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
        choices = self.domains[variable]
        if self.flow is not None:
            choices = choices & self.saved[variable] or self.flow.nearest(variable, choices)
        choices = choices & self.preferred[variable] or choices
        if self.flow is not None and self.nodes & 1:
            # Always taking the lower of two equally near values would unbalance the flow.
            choices = choices & (choices - 1) or choices
        self.guessed[self.depth], self.tried[self.depth] = place, choices & -choices
        self.marks[self.depth], self.frontiers[self.depth] = self.trail_size, self.frontier
        self.depth += 1
        self.nodes += 1
        self.nodes_since_solution += 1
        self.restrict(variable, choices & -choices)

    def refute_last_guess(self) -> None:
        self.backtrack(self.depth - 1)
        place = self.guessed[self.depth]
        if self.flow is not None and self.last_conflict == _NO_PLACE and place < self.answers:
            self.last_conflict = place
        self.restrict(self.order[place], ~self.tried[self.depth])

    def backtrack(self, depth: int) -> None:
        """Take back the guess at this depth, and all after it."""
        self.undo(self.marks[depth])
        self.depth, self.frontier = depth, self.frontiers[depth]
        if self.flow is not None:
            self.flow.seen_events = min(self.flow.seen_events, self.trail_size)
            self.saved_events = min(self.saved_events, self.trail_size)

    def save_values(self) -> None:
        """Only from the longest trail since the restart: backing out of a dead end spoils them."""
        for at in range(self.saved_events, self.trail_size):
            variable = self.trail_variable[at]
            if variable < self.variables and not self.is_open(variable):
                self.saved[variable] = self.domains[variable]
        self.saved_events = self.longest_trail = self.trail_size

    def restart(self) -> None:
        """Guess afresh, with the heaviest variables within the horizon."""
        if self.depth:
            self.backtrack(0)
        for variable in range(self.variables):
            self.weights[variable] = _BUMP + (self.weights[variable] - _BUMP) * 9 // 10
        weights = [self.weights[variable] for variable in range(self.variables)]
        answers = [self.first_order[place] for place in range(self.answers)]
        for place, variable in enumerate(sorted(answers, key=weights.__getitem__, reverse=True)):
            self.order[place] = variable
        self.frontier, self.last_conflict, self.longest_trail = 0, _NO_PLACE, 0
        self.steps -= self.variables
        # Luby's sequence, 1 1 2 1 1 2 4 ..., by Knuth's reluctant doubling.
        if self.luby_round & -self.luby_round == self.luby_term:
            self.luby_round, self.luby_term = self.luby_round + 1, 1
        else:
            self.luby_term *= 2
        self.restart_at = self.conflicts + self.luby_term * _FAILURES_A_RESTART

    def bump_constraint(self) -> None:
        self.conflicts += 1
        for at in range(self.first[self.current], self.first[self.current + 1]):
            self.weights[self.members[at]] += _BUMP
        if self.tracing:
            self.traces += 1
            self.rely_on(self.current)
            self.trace()

    def bump_cut(self, flow: Flow) -> None:
        """The cells on the border of the cut are those that could not move."""
        self.conflicts += 1
        self.failed, self.current = True, NO_CONSTRAINT
        for place in range(flow.reach):
            run = flow.reached[place]
            for at in range(self.first[run], self.first[run + 1]):
                if flow.leaves_the_cut(self.members[at], run):
                    self.weights[self.members[at]] += _BUMP
        if self.tracing:
            self.traces += 1
            for place in range(flow.reach):
                self.rely_on(flow.basis[flow.reached[place]])
            self.trace()


def value_of(mask: int) -> int:
    return HIGHEST[mask] if mask <= 0xFFFF else 16 + HIGHEST[mask >> 16]
