"""A model as flat arrays: its domains, a trail that undoes their changes, and a queue of work.

Compiled, nothing here checks an index. So the loader validates the whole model, and each public
method its arguments; the methods that network.pxd declares `cdef` trust theirs.
"""

import operator
from array import array
from collections.abc import Iterable, Sequence
from typing import Any

from kakuro_cp.kernel.tables import (
    ALL_DIFFERENT,
    ANY_VALUE,
    CLAUSE,
    COMBINATION_RULE,
    LINEAR,
    NO_CONSTRAINT,
    SUM,
    TABLE,
    TableRows,
    zeros,
)
from kakuro_cp.model import (
    AllDifferent,
    Clause,
    Constraint,
    DistinctCombinations,
    DistinctSum,
    Linear,
    Model,
    Table,
)

# Within these, no weighted sum overflows 64 bits.
_HEAVIEST, _FARTHEST = 2**31, 2**61


def _bound(number: Any) -> int:
    return operator.index(min(max(number, -_FARTHEST), _FARTHEST))


class Network:
    """Raises ValueError, TypeError or OverflowError for a model that it cannot hold.

    After the variables, `domains` has a slot for each constraint, in which a sum under the rule of
    distinct combinations claims its combination. The trail undoes claims like any other change.
    """

    def __init__(self, model: Model) -> None:
        self.widest = array("i", model.domains)
        self.variables = len(self.widest)
        self.all_values = 0
        for variable in range(self.variables):
            self.all_values |= self.widest[variable]
        if self.all_values < 0:
            raise ValueError("a domain is negative")
        constraints = list(model.constraints)
        self.constraints = len(constraints)
        self._load(constraints)
        self._index_watchers()
        self._join_rules(constraints)

        self.domains = zeros(self.variables + self.constraints)
        # Each event on the trail takes a value from a variable, or claims a combination.
        events = self.variables * int(self.all_values).bit_length() + self.constraints
        self.changed, self.before, self.cause = zeros(events), zeros(events), zeros(events)
        self.queue, self.is_queued = zeros(self.constraints + 1), zeros(self.constraints)
        self.deferred, self.is_deferred = zeros(self.constraints), zeros(self.constraints)
        self.is_off = zeros(self.constraints)
        self.events = self.head = self.tail = self.deferrals = 0
        self.current, self.failed = NO_CONSTRAINT, True
        self.tracing, self.traces = False, 0
        self.used, self.read = zeros(self.constraints, "q"), zeros(len(self.domains), "q")

    def _load(self, constraints: list[Constraint]) -> None:
        """Constraint c has the members first[c] to first[c + 1], some with a mask or a weight."""
        count = len(constraints)
        self.kinds, self.first = zeros(count), zeros(count + 1)
        self.low, self.high = zeros(count, "q"), zeros(count, "q")
        members: list[int] = []
        operands: list[int] = []
        rows = TableRows()
        for index, constraint in enumerate(constraints):
            if isinstance(constraint, DistinctSum):
                # Compiled code would cut a fraction off in silence, where `index` refuses it.
                self.kinds[index], self.low[index] = SUM, operator.index(constraint.total)
                members.extend(constraint.variables)
            elif isinstance(constraint, AllDifferent):
                self.kinds[index] = ALL_DIFFERENT
                members.extend(constraint.variables)
            elif isinstance(constraint, Clause):
                self.kinds[index] = CLAUSE
                operands += [0] * (len(members) - len(operands))
                for variable, mask in constraint.conditions:
                    members.append(variable)
                    operands.append(mask & ANY_VALUE)
            elif isinstance(constraint, Linear):
                self.kinds[index] = LINEAR
                self.low[index] = _bound(constraint.low)
                self.high[index] = _bound(constraint.high)
                operands += [0] * (len(members) - len(operands))
                for weight, variable in constraint.terms:
                    if abs(weight) > _HEAVIEST:
                        raise ValueError("a weight is too large")
                    members.append(variable)
                    operands.append(weight)
            elif isinstance(constraint, Table):
                self.kinds[index] = TABLE
                members.extend(constraint.variables)
                self.low[index], self.high[index] = rows.add(
                    constraint.rows, len(members) - self.first[index]
                )
            elif isinstance(constraint, DistinctCombinations):
                self.kinds[index] = COMBINATION_RULE
            else:
                raise TypeError("not a constraint")
            self.first[index + 1] = len(members)
        self.members, self.operands = array("i", members), array("q", operands)
        self.rows, self.longest_row = array("i", rows.masks), rows.longest

    def _index_watchers(self) -> None:
        """Variable v is in the constraints watchers[watched[v]] to watchers[watched[v + 1]]."""
        slots, members = self.variables + self.constraints, self.first[self.constraints]
        self.watched, self.watchers = zeros(slots + 1), zeros(members)
        for at in range(members):
            if not 0 <= self.members[at] < self.variables:
                raise ValueError("no such variable")
            self.watched[self.members[at]] += 1
        for slot in range(slots):
            self.watched[slot + 1] += self.watched[slot]
        for constraint in range(self.constraints - 1, -1, -1):
            for at in range(self.first[constraint], self.first[constraint + 1]):
                self.watched[self.members[at]] -= 1
                self.watchers[self.watched[self.members[at]]] = constraint
        for variable in range(self.variables):
            for at in range(self.watched[variable] + 1, self.watched[variable + 1]):
                constraint = self.watchers[at]
                if constraint == self.watchers[at - 1] and self.kinds[constraint] <= SUM:
                    raise ValueError("a constraint has a variable twice")

    def _join_rules(self, constraints: list[Constraint]) -> None:
        """Link in a ring, by `alike`, the sums of one rule that have one length and total."""
        self.rule = array("i", (NO_CONSTRAINT,)) * self.constraints
        self.alike = zeros(self.constraints)
        self.rings: dict[tuple[int, int, int], list[int]] = {}
        indices: dict[int, int] = {}
        for index, rule in enumerate(constraints):
            if self.kinds[index] == COMBINATION_RULE and isinstance(rule, DistinctCombinations):
                indices = indices or {id(c): place for place, c in enumerate(constraints)}
                for run in rule.sums:
                    member = indices[id(run)] if id(run) in indices else constraints.index(run)
                    if self.kinds[member] != SUM or self.rule[member] != NO_CONSTRAINT:
                        raise ValueError("a sum is under two rules")
                    self.rule[member] = index
                    self._ring_of(member).append(member)
        for ring in self.rings.values():
            self._link(ring)

    def _ring_of(self, constraint: int) -> list[int]:
        length = self.first[constraint + 1] - self.first[constraint]
        ring: list[int]
        ring = self.rings.setdefault((self.rule[constraint], length, self.low[constraint]), [])
        return ring

    def _link(self, ring: list[int]) -> None:
        for member, following in zip(ring, ring[1:] + ring[:1]):
            self.alike[member] = following

    def start(self, domains: Sequence[int] | None = None, off: Iterable[int] = ()) -> None:
        """Forget all deductions, and queue every constraint but those that are `off`."""
        self.clear_queue()
        self.events, self.current, self.failed = 0, NO_CONSTRAINT, True
        masks = None if domains is None else list(domains)
        if masks is not None and len(masks) != self.variables:
            raise ValueError(f"expected {self.variables} domains, not {len(masks)}")
        empty = False
        for variable in range(self.variables):
            self.domains[variable] = self.widest[variable]
            if masks is not None:
                self.domains[variable] &= masks[variable]
            empty = empty or not self.domains[variable]
        for constraint in range(self.constraints):
            self.domains[self.variables + constraint] = ANY_VALUE
            self.is_off[constraint] = False
        for constraint in off:
            self.is_off[self.valid(constraint, self.constraints)] = True
        for constraint in range(self.constraints):
            self.enqueue(constraint)
        self.failed = empty

    def wake(self, constraint: int) -> None:
        """Switch a constraint on, and queue it."""
        self.is_off[self.valid(constraint, self.constraints)] = False
        self.enqueue(constraint)

    def set_total(self, constraint: int, total: int) -> None:
        """Change a sum. What was deduced from its old total has to be undone first."""
        if self.kinds[self.valid(constraint, self.constraints)] != SUM:
            raise ValueError("only a sum has a total")
        if self.rule[constraint] == NO_CONSTRAINT:
            self.low[constraint] = total
            return
        old = self._ring_of(constraint)
        self.low[constraint] = total
        old.remove(constraint)
        self._link(old)
        new = self._ring_of(constraint)
        new.append(constraint)
        self._link(new)

    def restrict(self, variable: int, mask: int) -> None:
        """Assume that a variable lies within a mask. The next propagation shows what follows."""
        if not self.failed:
            self.current = NO_CONSTRAINT
            self.failed = not self.narrow(self.valid(variable, self.variables), mask)

    def undo(self, events: int) -> None:
        """Go back to a settled state, in which the trail had this many events."""
        self.valid(events, self.events + 1)
        self.clear_queue()
        self.failed = False
        while self.events > events:
            self.events -= 1
            self.domains[self.changed[self.events]] = self.before[self.events]

    def candidates(self) -> list[int]:
        return [self.domains[variable] for variable in range(self.variables)]

    def trail(self) -> list[tuple[int, int, int]]:
        """Each change since the start: its variable or slot, its domain before, and its cause."""
        return [(self.changed[at], self.before[at], self.cause[at]) for at in range(self.events)]

    def traced_since(self, traces: int) -> tuple[list[int], list[int]]:
        """The constraints and variables that failures relied on, after so many were traced."""
        return (
            [index for index in range(self.constraints) if self.used[index] > traces],
            [index for index in range(self.variables) if self.read[index] > traces],
        )

    def trace(self) -> None:
        """Walk back from the constraint that failed, through the causes of what it read."""
        self.traces += 1
        self.rely_on(self.current)
        for at in range(self.events - 1, -1, -1):
            if self.read[self.changed[at]] == self.traces and self.cause[at] != NO_CONSTRAINT:
                self.rely_on(self.cause[at])

    def rely_on(self, constraint: int) -> None:
        if self.used[constraint] == self.traces:
            return
        self.used[constraint] = self.traces
        for at in range(self.first[constraint], self.first[constraint + 1]):
            self.read[self.members[at]] = self.traces
        if self.rule[constraint] != NO_CONSTRAINT:
            self.used[self.rule[constraint]] = self.traces
            other = self.alike[constraint]
            while other != constraint:
                self.read[self.variables + other] = self.traces
                other = self.alike[other]

    def valid(self, index: int, count: int) -> int:
        if not 0 <= index < count:
            raise IndexError(f"{index} is not from 0 to {count - 1}")
        return index

    def narrow(self, variable: int, mask: int) -> bool:
        """Keep the values within a mask; False if there is none."""
        before = self.domains[variable]
        if not before & ~mask:
            return True
        if not before & mask:
            return False
        self.record(variable, before & mask)
        for at in range(self.watched[variable], self.watched[variable + 1]):
            if not self.is_queued[self.watchers[at]]:
                self.enqueue(self.watchers[at])
        return True

    def record(self, slot: int, domain: int) -> None:
        self.changed[self.events] = slot
        self.before[self.events] = self.domains[slot]
        self.cause[self.events] = self.current
        self.events += 1
        self.domains[slot] = domain

    def enqueue(self, constraint: int) -> None:
        if not self.is_queued[constraint] and not self.is_off[constraint]:
            self.is_queued[constraint] = True
            self.queue[self.tail] = constraint
            self.tail = self.tail + 1 if self.tail < self.constraints else 0

    def dequeue(self) -> int:
        constraint = self.queue[self.head]
        self.head = self.head + 1 if self.head < self.constraints else 0
        return constraint

    def clear_queue(self) -> None:
        while self.head != self.tail:
            self.is_queued[self.dequeue()] = False
        while self.deferrals:
            self.deferrals -= 1
            self.is_deferred[self.deferred[self.deferrals]] = False
