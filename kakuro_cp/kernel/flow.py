"""The flow check: can all the runs meet their totals at once, if digits may repeat?

A guess can upset the balance of a wide area, which no single sum shows until the area is full.
"""

from array import array

from kakuro_cp.kernel.network import Network
from kakuro_cp.kernel.propagators import Propagator
from kakuro_cp.kernel.tables import (
    ANY_VALUE,
    FAILED,
    FIXPOINT,
    LARGEST_VALUE,
    NO_CONSTRAINT,
    PAUSED,
    SUM,
    long_zeros,
    zeros,
)

_FIRST_LEVEL = 5
# Searches are capped and take turns, so that the small side of a cut is the one that is found.
_FIRST_CAP, _CAP_GROWTH = 16, 4
_UNBOUNDED = 1 << 30

# How a search for an augmenting path ends.
_AUGMENTED, _CAPPED, _CUT = range(3)


class Flow:
    """Each cell has a level between its least and its greatest candidate. A run is balanced when
    its load, the sum of its levels, is from `low` to `high`.

    Backtracking only widens the candidates, so the levels never need to be restored.
    """

    def __init__(self, network: Network) -> None:
        nodes = network.ground + 1
        self.runs = array("i", sorted({*network.ends[0], *network.ends[1]} - {network.ground}))
        self.ends: array[int] = array("i", [run for pair in zip(*network.ends) for run in pair])
        self.distinct = array("i", network.distinct)
        self.unclued, self.unclued_runs = zeros(nodes), 0
        self.levels, self.loads = zeros(len(network.ends[0])), zeros(nodes)
        self.low, self.high = array("i", [-_UNBOUNDED]) * nodes, array("i", [_UNBOUNDED]) * nodes
        self.basis = zeros(nodes)  # The constraint that gives a run its `low` and `high`.
        # A queue of the runs that may be unbalanced. Those outside it have a cap of 0.
        self.queue, self.caps = zeros(nodes), zeros(nodes)
        self.head = self.tail = self.seen_events = 0
        # Breadth-first search: the runs reached, and for each its stamp, its cell and its step.
        self.reached, self.stamps = zeros(nodes), long_zeros(nodes)
        self.via, self.step = zeros(nodes), zeros(nodes)
        self.reach = self.stamp = 0

    def start(self, store: Propagator) -> None:
        """Take the totals, the switches and the candidates of a store that has not failed."""
        if (len(self.levels), len(self.loads) - 1) != (store.variables, store.constraints):
            raise ValueError("the flow is of another model")
        for cell in range(store.variables):
            self.set_level(cell, _clamped(_FIRST_LEVEL, store.domains[cell]))
        self.seen_events, self.unclued_runs = store.trail_size, 0
        for at in range(len(self.runs)):
            run = self.runs[at]
            distinct = self.distinct[run]
            if store.kinds[run] == SUM and not store.is_off[run]:
                self.low[run] = self.high[run] = store.low[run]
                self.basis[run] = run
            elif distinct != NO_CONSTRAINT and not store.is_off[distinct]:
                self.unclued[self.unclued_runs], self.basis[run] = run, distinct
                self.unclued_runs += 1
            else:
                self.low[run], self.high[run] = -_UNBOUNDED, _UNBOUNDED
            self.enqueue(run, _FIRST_CAP)

    def balance(self, store: Propagator) -> int:
        """FIXPOINT, PAUSED, or FAILED with the runs of one side of a cut in `reached`."""
        for at in range(self.seen_events, store.trail_size):
            cell = store.trail_variable[at]
            if cell < store.variables:
                self.set_level(cell, _clamped(self.levels[cell], store.domains[cell]))
        self.seen_events = store.trail_size
        for at in range(self.unclued_runs):
            self.bound(store, self.unclued[at])
        while self.head != self.tail:
            if store.steps <= 0:
                return PAUSED
            run = self.queue[self.head]
            self.head = self.head + 1 if self.head + 1 < len(self.queue) else 0
            cap, self.caps[run] = self.caps[run], 0
            if self.need(run):
                outcome = self.augment(store, run, cap)
                self.enqueue(run, cap * _CAP_GROWTH if outcome == _CAPPED else _FIRST_CAP)
                if outcome == _CUT:
                    return FAILED
        return FIXPOINT

    def bound(self, store: Propagator, run: int) -> None:
        """An unclued run holds at least its smallest different digits, and at most its largest."""
        placed = count = digits = 0
        for at in range(store.first[run], store.first[run + 1]):
            domain = store.domains[store.members[at]]
            if domain & (domain - 1):
                count, digits = count + 1, digits | domain
            else:
                placed += self.levels[store.members[at]]
        self.low[run] = placed + _sum_of_first(count, digits, 0, 1)
        self.high[run] = placed + _sum_of_first(count, digits, LARGEST_VALUE, -1)
        self.enqueue(run, _FIRST_CAP)

    def need(self, run: int) -> int:
        """1 if its load must rise, -1 if it must fall, and else 0."""
        return (self.loads[run] < self.low[run]) - (self.loads[run] > self.high[run])

    def augment(self, store: Propagator, root: int, cap: int) -> int:
        """Move a cell of the root by one step. The crossing run takes that up, or passes it on."""
        self.stamp += 1
        self.reach = done = 0
        self.visit(root, -1, self.need(root))
        while done < self.reach:
            if done == cap:
                return _CAPPED
            run = self.reached[done]
            done, step = done + 1, self.step[run]
            store.steps -= store.first[run + 1] - store.first[run]
            for at in range(store.first[run], store.first[run + 1]):
                cell = store.members[at]
                other = self.crossing(cell, run)
                if self.stamps[other] == self.stamp:
                    continue
                if not _can_move(self.levels[cell], step, store.domains[cell]):
                    continue
                load = self.loads[other]
                if load < self.high[other] if step > 0 else load > self.low[other]:
                    self.move_along_path(cell, run)
                    return _AUGMENTED
                self.visit(other, cell, -step)
        return _CUT

    def visit(self, run: int, cell: int, step: int) -> None:
        self.stamps[run], self.via[run], self.step[run] = self.stamp, cell, step
        self.reached[self.reach] = run
        self.reach += 1

    def move_along_path(self, cell: int, run: int) -> None:
        while cell >= 0:
            self.shift(cell, self.step[run])
            cell = self.via[run]
            run = self.crossing(cell, run) if cell >= 0 else run

    def crossing(self, cell: int, run: int) -> int:
        return self.ends[2 * cell] + self.ends[2 * cell + 1] - run

    def leaves_the_cut(self, cell: int, run: int) -> bool:
        return self.stamps[self.crossing(cell, run)] != self.stamp

    def shift(self, cell: int, change: int) -> None:
        self.levels[cell] += change
        self.loads[self.ends[2 * cell]] += change
        self.loads[self.ends[2 * cell + 1]] += change

    def set_level(self, cell: int, level: int) -> None:
        if level != self.levels[cell]:
            self.shift(cell, level - self.levels[cell])
            self.enqueue(self.ends[2 * cell], _FIRST_CAP)
            self.enqueue(self.ends[2 * cell + 1], _FIRST_CAP)

    def enqueue(self, run: int, cap: int) -> None:
        if not self.caps[run] and self.need(run):
            self.caps[run], self.queue[self.tail] = cap, run
            self.tail = self.tail + 1 if self.tail + 1 < len(self.queue) else 0

    def nearest(self, cell: int, choices: int) -> int:
        """Those of the choices that are nearest to the cell's level, as a mask."""
        near = 1 << self.levels[cell]
        while not near & choices:
            near |= near >> 1 | (near & ANY_VALUE >> 1) << 1
        return near & choices


def _sum_of_first(count: int, digits: int, digit: int, step: int) -> int:
    total = 0
    while count and 0 <= digit <= LARGEST_VALUE:
        if digits >> digit & 1:
            total, count = total + digit, count - 1
        digit += step
    return total


def _can_move(level: int, step: int, domain: int) -> bool:
    return (domain >> level > 1) if step > 0 else (domain & ((1 << level) - 1) != 0)


def _clamped(level: int, domain: int) -> int:
    while not domain >> level:
        level -= 1
    while not domain >> level & 1 and not _can_move(level, -1, domain):
        level += 1
    return level
