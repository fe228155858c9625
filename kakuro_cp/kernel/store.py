"""A model as flat arrays: its domains, a trail that undoes their changes, and a queue of work.

Compiled, nothing here checks an index. So each public method validates its arguments; the methods
that store.pxd declares `cdef` trust theirs.
"""

from array import array
from collections.abc import Iterable, Sequence
from typing import Any

from kakuro_cp.errors import UnsupportedModelError
from kakuro_cp.kernel.tables import (
    ANY_VALUE,
    CLAUSE,
    COMBINATION_RULE,
    COUNT,
    LINEAR,
    NATIVE,
    NO_CONSTRAINT,
    SUM,
    TABLE,
    TableRows,
    long_zeros,
    zeros,
)
from kakuro_cp.model import Model

# Within these, no weighted sum overflows 64 bits.
_HEAVIEST, _FARTHEST = 2**31, 2**61


def _clamped(number: int) -> int:
    return number if abs(number) < _FARTHEST else _FARTHEST if number > 0 else -_FARTHEST


def _as_array(numbers: Sequence[int]) -> "array[int]":
    """Compiled, this takes a fifth of the time of `array("i", numbers)`."""
    filled = zeros(len(numbers))
    for at, number in enumerate(numbers):
        filled[at] = number
    return filled


class Store:
    """Takes a model of `NATIVE` constraints, or raises `UnsupportedModelError`.

    After the variables, `domains` has a slot for each constraint, in which a sum under the rule of
    distinct combinations claims its combination. The trail undoes claims like any other change.
    """

    def __init__(self, model: Model) -> None:
        try:
            self.initial = _as_array(model.domains)
        except OverflowError:
            raise UnsupportedModelError("a value is too large for the kernel") from None
        self.variables = len(self.initial)
        self.all_values = 0
        for variable in range(self.variables):
            self.all_values |= self.initial[variable]
        self.constraints = len(model.constraints)
        self._load(model.constraints)
        self._index_watchers()
        self._join_rules(model)

        self.domains = zeros(self.variables + self.constraints)
        # Each event on the trail takes a value from a variable, or claims a combination.
        events = self.variables * int(self.all_values).bit_length() + self.constraints
        self.trail_variable, self.trail_domain = zeros(events), zeros(events)
        self.trail_reason = zeros(events)
        self.queue, self.is_queued = zeros(self.constraints + 1), zeros(self.constraints)
        self.deferred, self.is_deferred = zeros(self.constraints), zeros(self.constraints)
        self.is_off = zeros(self.constraints)
        self.trail_size = self.head = self.tail = self.deferrals = 0
        self.current, self.failed = NO_CONSTRAINT, True
        self.tracing, self.traces = False, 0
        self.used, self.read = long_zeros(self.constraints), long_zeros(len(self.domains))

    def _load(self, constraints: Sequence[Any]) -> None:
        """Constraint c has the members first[c] to first[c + 1], some with a mask or a weight."""
        count = len(constraints)
        self.kinds, self.first = zeros(count), zeros(count + 1)
        self.low, self.high = long_zeros(count), long_zeros(count)
        self.longest_row = 0
        members: list[int] = []
        operands: list[int] = []
        rows = TableRows()
        for index, constraint in enumerate(constraints):
            self.kinds[index] = kind = NATIVE[type(constraint)]
            if kind in (CLAUSE, COUNT):
                operands += [0] * (len(members) - len(operands))
                for variable, mask in constraint.conditions:
                    members.append(variable)
                    operands.append(mask & ANY_VALUE)
            elif kind == LINEAR:
                operands += [0] * (len(members) - len(operands))
                for weight, variable in constraint.terms:
                    if abs(weight) > _HEAVIEST:
                        raise UnsupportedModelError("a weight is too large for the kernel")
                    members.append(variable)
                    operands.append(weight)
            elif kind != COMBINATION_RULE:
                members.extend(constraint.variables)
            if kind == SUM:
                self.low[index] = _clamped(constraint.total)
            elif kind in (COUNT, LINEAR):
                self.low[index] = _clamped(constraint.low)
                self.high[index] = _clamped(constraint.high)
            elif kind == TABLE:
                self.low[index] = rows.start_of(constraint.rows)
                self.high[index] = len(constraint.rows)
                self.longest_row = max(self.longest_row, len(constraint.variables))
            self.first[index + 1] = len(members)
        self.members, self.operands = _as_array(members), long_zeros(len(operands))
        for index, operand in enumerate(operands):
            self.operands[index] = operand
        self.rows = _as_array(rows.masks)

    def _index_watchers(self) -> None:
        """Variable v is in the constraints watchers[watched[v]] to watchers[watched[v + 1]]."""
        slots, members = self.variables + self.constraints, self.first[self.constraints]
        self.watched, self.watchers = zeros(slots + 1), zeros(members)
        for at in range(members):
            self.watched[self.valid(self.members[at], self.variables)] += 1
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
                    raise UnsupportedModelError("a constraint has a variable twice")

    def _join_rules(self, model: Model) -> None:
        """Link in a ring, by `alike`, the sums of one rule that have one length and total."""
        self.rule = array("i", (NO_CONSTRAINT,)) * self.constraints
        self.alike = zeros(self.constraints)
        self.rings: dict[tuple[int, int, int], list[int]] = {}
        has_rules = False
        for index in range(self.constraints):
            has_rules = has_rules or self.kinds[index] == COMBINATION_RULE
        for index, sums in model.ruled_sums().items() if has_rules else ():
            for member in sums:
                if self.rule[member] != NO_CONSTRAINT:
                    raise UnsupportedModelError("a sum is under the rule twice")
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
        """Forget all deductions, and queue every constraint but those that are `off`.

        `domains` narrow the first variables.
        """
        self.clear_queue()
        self.trail_size, self.current, self.failed = 0, NO_CONSTRAINT, True
        masks = [] if domains is None else list(domains)
        empty = False
        for variable in range(self.variables):
            self.domains[variable] = self.initial[variable]
            if variable < len(masks):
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

    def sleep(self, constraint: int) -> None:
        """Switch a constraint off. What was deduced from it has to be undone first."""
        self.is_off[self.valid(constraint, self.constraints)] = True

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

    def undo(self, trail_size: int) -> None:
        """Go back to a settled state, in which the trail had this size."""
        self.valid(trail_size, self.trail_size + 1)
        self.clear_queue()
        self.failed = False
        while self.trail_size > trail_size:
            self.trail_size -= 1
            self.domains[self.trail_variable[self.trail_size]] = self.trail_domain[self.trail_size]

    def domain(self, variable: int) -> int:
        return self.domains[self.valid(variable, self.variables)]

    def candidates(self) -> list[int]:
        return [self.domains[variable] for variable in range(self.variables)]

    def trail(self, since: int = 0) -> list[tuple[int, int, int]]:
        """Each change after so many: its variable or slot, its domain before, and its reason."""
        return [
            (self.trail_variable[at], self.trail_domain[at], self.trail_reason[at])
            for at in range(self.valid(since, self.trail_size + 1), self.trail_size)
        ]

    def traced_since(self, traces: int) -> tuple[list[int], list[int]]:
        """The constraints and variables that failures relied on, after so many were traced."""
        return (
            [index for index in range(self.constraints) if self.used[index] > traces],
            [index for index in range(self.variables) if self.read[index] > traces],
        )

    def trace(self) -> None:
        """Walk back from the constraints relied on, through the reasons for what they read."""
        for at in range(self.trail_size - 1, -1, -1):
            if (
                self.read[self.trail_variable[at]] == self.traces
                and self.trail_reason[at] != NO_CONSTRAINT
            ):
                self.rely_on(self.trail_reason[at])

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
        self.trail_variable[self.trail_size] = slot
        self.trail_domain[self.trail_size] = self.domains[slot]
        self.trail_reason[self.trail_size] = self.current
        self.trail_size += 1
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
