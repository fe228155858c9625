"""Bring every sum of a model to full consistency, doing the cheapest work first."""

from collections import deque
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush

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
        lengths = []
        for index, (variables, total, _, _) in enumerate(sums):
            lengths.append(length := len(variables))
            family, digits = clue_table(length, total)
            watcher = (index,)
            for variable in variables:
                domains[variable] &= digits
                watchers[variable] += watcher
            self.remainders.append((variables, total if family else -1, ALL_DIGITS))
        self.watchers = watchers
        self.queue = deque(sorted(range(len(sums)), key=lengths.__getitem__))
        self.queued = [True] * len(sums)

    def wake(self, variables: Iterable[int]) -> None:
        for variable in variables:
            for index in self.watchers[variable]:
                if not self.queued[index]:
                    self.queued[index] = True
                    self.queue.append(index)

    def settle(self, meter: Meter) -> DistinctSum | None:
        """Reach the fixed point, or return a sum that cannot hold.

        Most of the time of a cross-sum is spent here, so the loop makes no needless call.
        """
        domains, watchers, remainders = self.domains, self.watchers, self.remainders
        queue, queued = self.queue, self.queued
        waiting: list[tuple[int, int]] = []
        is_waiting = [False] * len(queued)
        narrowed: Sequence[int]
        steps = 0
        while queue or waiting:
            if not steps % _STEPS_BETWEEN_CLOCK_READS:
                meter.check()
            steps += 1
            if exact := not queue:
                index = heappop(waiting)[1]
                is_waiting[index] = False
                queued[index] = True
            else:
                index = queue.popleft()

            variables, rest, free = remainders[index]
            undecided = []
            for variable in variables:
                domain = domains[variable]
                if (digit := DIGIT_OF[domain]) and domain & free:
                    free ^= domain
                    rest -= digit
                else:
                    undecided.append(variable)
            count = len(undecided)
            if not count and not rest:
                continue  # It stays marked as queued, so that nothing wakes it again.
            if not count or rest <= 0:
                return self.sums[index]
            remainders[index] = undecided, rest, free

            if count == 2:
                first, second = undecided
                partners = PARTNERS[rest]
                domain = partners[domains[first] & free] & domains[second] & free
                narrowed = partners[domain], domain
            elif count == 1:
                narrowed = (domains[undecided[0]] & free & 1 << rest,)
            elif count == 3:
                first, second, third = undecided
                narrowed = narrow_three(
                    rest, domains[first] & free, domains[second] & free, domains[third] & free
                )
            elif exact:
                family = clue_table(count, rest)[0]
                narrowed = narrow(family, [domains[v] & free for v in undecided]) or [0]
            else:
                if not is_waiting[index]:
                    is_waiting[index] = True
                    heappush(waiting, (count, index))
                usable = usable_digits(count, rest, free)
                narrowed = [domains[v] & usable for v in undecided]

            for variable, domain in zip(undecided, narrowed):
                if not domain:
                    return self.sums[index]
                if domain != domains[variable]:
                    domains[variable] = domain
                    for other in watchers[variable]:
                        if not queued[other]:
                            queued[other] = True
                            queue.append(other)
            queued[index] = False
        return None
