# cython: boundscheck=True
"""A weighted local search for a short sequence of tries.

Each step picks a start that is still free, and changes the one try that catches it at the least
cost. Starts that stay free gain weight, so the search moves on from a local optimum. When none is
free, the last try is dropped.
"""

from array import array
from collections.abc import Sequence


def _zeros(length: int) -> "array[int]":
    return array("q", (0,)) * length


class TrySearch:
    """`marks[second][start]` is where that flea is when that try is made."""

    def __init__(self, marks: Sequence[Sequence[int]], tries: Sequence[int], seed: int) -> None:
        self.length, self.starts = len(tries), len(marks[0])
        self.marks = array("q", [mark for row in marks for mark in row])
        # Each second, the starts in the order of their marks; a mark holds `crowd` of them.
        by_mark = [sorted(range(self.starts), key=row.__getitem__) for row in marks]
        self.by_mark = array("q", [start for row in by_mark for start in row])
        self.crowd = marks[0].count(0)
        self.tries, self.random, self.steps = array("q", tries), seed % 2**31, 0
        # For each try: the weight that it alone catches, and the step at which it last changed.
        self.held, self.changed_at = _zeros(self.length), _zeros(self.length)
        # For each start: how many tries catch it, and the sum of their seconds, which names the
        # try when there is only one.
        self.catches, self.catchers = _zeros(self.starts), _zeros(self.starts)
        self.weights = array("q", (1,)) * self.starts
        self.free, self.place = array("q", range(self.starts)), array("q", range(self.starts))
        self.free_count = self.starts
        for second in range(self.length):
            self.make(second)

    def shorten(self, steps: int) -> list[int] | None:
        """A sequence shorter than the last one given, if so many more steps find one."""
        while self.free_count and steps > 0 and self.length > 1:
            self.step()
            steps -= 1
        if self.free_count:
            return None
        found = [self.tries[second] for second in range(self.length)]
        self.length -= 1
        self.withdraw(self.length)
        return found

    def step(self) -> None:
        self.steps += 1
        self.random = (self.random * 1103515245 + 12345) % 2147483648
        target = self.free[(self.random >> 8) % self.free_count]
        best, best_gain = -1, 0
        for second in range(self.length):
            if self.changed_at[second] == self.steps - 1 > 0:
                continue  # Or the step before could simply be undone.
            row, gain = second * self.starts, -self.held[second]
            for index in range(self.free_count):
                if self.marks[row + self.free[index]] == self.marks[row + target]:
                    gain += self.weights[self.free[index]]
            is_older = gain == best_gain and self.changed_at[second] < self.changed_at[max(best, 0)]
            if best < 0 or gain > best_gain or is_older:
                best, best_gain = second, gain
        self.withdraw(best)
        self.tries[best], self.changed_at[best] = (
            self.marks[best * self.starts + target],
            self.steps,
        )
        self.make(best)
        for index in range(self.free_count):
            self.weights[self.free[index]] += 1

    def make(self, second: int) -> None:
        first = second * self.starts + self.tries[second] * self.crowd
        for at in range(first, first + self.crowd):
            start = self.by_mark[at]
            if not self.catches[start]:
                self.held[second] += self.weights[start]
                self.free_count -= 1
                last = self.free[self.free_count]
                self.free[self.place[start]], self.place[last] = last, self.place[start]
            elif self.catches[start] == 1:
                self.held[self.catchers[start]] -= self.weights[start]
            self.catches[start] += 1
            self.catchers[start] += second

    def withdraw(self, second: int) -> None:
        first, self.held[second] = second * self.starts + self.tries[second] * self.crowd, 0
        for at in range(first, first + self.crowd):
            start = self.by_mark[at]
            self.catches[start] -= 1
            self.catchers[start] -= second
            if not self.catches[start]:
                self.free[self.free_count], self.place[start] = start, self.free_count
                self.free_count += 1
            elif self.catches[start] == 1:
                self.held[self.catchers[start]] += self.weights[start]
