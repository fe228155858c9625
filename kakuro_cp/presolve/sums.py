"""Bring every sum of a model to full consistency, doing the cheapest work first."""

from collections import deque
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from itertools import chain

from kakuro_cp.masks import ALL_DIGITS
from kakuro_cp.meter import Meter
from kakuro_cp.model import DistinctSum
from kakuro_cp.presolve.runs import (
    DIGIT_OF,
    PARTNERS,
    clue_table,
    narrow,
    narrow_three,
    usable_digits,
)

_STEPS_BETWEEN_CLOCK_READS = 1024

# How deeply a sum sleeps. Any change wakes a settled one, but only a placed digit a waiting one.
_SETTLED, _WAITING, _NOT_WOKEN = range(3)
_URGENCY = [_NOT_WOKEN if digit else _WAITING for digit in DIGIT_OF]


class SumNetwork:
    """Narrows `domains` in place.

    Up to three open cells are filtered exactly, from tables. A longer sum only loses the digits
    of no remaining combination, and waits for its exact filter until nothing cheaper is left;
    by then it has usually become short.
    """

    def __init__(self, sums: Sequence[DistinctSum], domains: list[int]) -> None:
        self.sums = sums
        self.domains = domains
        watchers: list[tuple[int, ...]] = [()] * len(domains)
        self.remainders: list[tuple[Sequence[int], int, int]] = []
        """For each sum, its open variables, their total, and the digits not yet placed."""
        by_length: list[list[int]] = [[] for _ in range(10)]
        for index, (variables, total, _, _) in enumerate(sums):
            family, digits = clue_table(length := len(variables), total)
            watcher = (index,)
            for variable in variables:
                domains[variable] &= digits
                watchers[variable] += watcher
            self.remainders.append((variables, total if family else -1, ALL_DIGITS))
            by_length[length if family else 0].append(index)
        self.watchers = watchers
        self.queue = deque(chain.from_iterable(by_length))
        self.states = [_NOT_WOKEN] * len(sums)

    def wake(self, variables: Iterable[int]) -> None:
        for variable in variables:
            for index in self.watchers[variable]:
                if self.states[index] != _NOT_WOKEN:
                    self.states[index] = _NOT_WOKEN
                    self.queue.append(index)

    def settle(self, meter: Meter) -> DistinctSum | None:
        """Reach the fixed point, or return a sum that cannot hold.

        Most of the time of a cross-sum is spent here, so the loop makes no needless call.
        """
        domains, watchers, remainders = self.domains, self.watchers, self.remainders
        queue, states = self.queue, self.states
        waiting: list[tuple[int, int]] = []
        digit_of, urgency = DIGIT_OF, _URGENCY
        changes: Iterable[tuple[int, int]]
        while True:
            meter.check()
            for _ in range(_STEPS_BETWEEN_CLOCK_READS):
                if exact := not queue:
                    if not waiting:
                        return None
                    index = heappop(waiting)[1]
                    if states[index] != _WAITING:
                        continue
                    states[index] = _NOT_WOKEN
                else:
                    index = queue.popleft()

                variables, rest, free = remainders[index]
                undecided = []
                for variable in variables:
                    domain = domains[variable]
                    if (digit := digit_of[domain]) and domain & free:
                        free ^= domain
                        rest -= digit
                    else:
                        undecided.append(variable)
                count, state = len(undecided), _SETTLED
                if rest <= 0 or not count:
                    if rest or count:
                        return self.sums[index]
                    continue  # It is complete, and nothing wakes it again.
                remainders[index] = undecided, rest, free

                if count == 2:
                    first, second = undecided
                    partners = PARTNERS[rest]
                    domain = partners[domains[first] & free] & domains[second] & free
                    changes = (first, partners[domain]), (second, domain)
                elif count == 1:
                    first = undecided[0]
                    changes = ((first, domains[first] & free & 1 << rest),)
                elif count == 3:
                    first, second, third = undecided
                    one, two, three = narrow_three(
                        rest, domains[first] & free, domains[second] & free, domains[third] & free
                    )
                    changes = (first, one), (second, two), (third, three)
                else:
                    usable = usable_digits(count, rest, free)
                    narrowed = []
                    for variable in undecided:
                        narrowed.append(domains[variable] & usable)
                    if exact:
                        narrowed = narrow(clue_table(count, rest)[0], narrowed) or [0]
                    else:
                        state = _WAITING
                        heappush(waiting, (count, index))
                    changes = zip(undecided, narrowed)

                for variable, domain in changes:
                    if not domain:
                        return self.sums[index]
                    if domain != domains[variable]:
                        domains[variable] = domain
                        for other in watchers[variable]:
                            if states[other] < urgency[domain]:
                                states[other] = _NOT_WOKEN
                                queue.append(other)
                states[index] = state
