"""Assume a value, propagate breadth first, and trace a dead end back to the links that it needs."""

from collections.abc import Sequence

from kakuro_cp.kernel.links import (
    HIDDEN_SINGLE,
    NAKED_SINGLE,
    NO_PLACE,
    NO_VALUE,
    NO_WAY,
    PROPAGATED,
    Chain,
    DeadEnd,
    Link,
)
from kakuro_cp.kernel.propagators import Propagator
from kakuro_cp.kernel.tables import ALL_DIFFERENT, ANY_VALUE, FAILED, FULL, NOT_AT_FIXPOINT, zeros
from kakuro_cp.model import Model


class Prober(Propagator):
    """Each question leaves the domains as they were.

    Tracing undoes the trail, one run of a propagator at a time. `wanted` has, for each variable,
    the values whose loss is yet to be explained, or ANY_VALUE if a later link reads its whole
    domain. A value that an all-different merely strikes is traced, but is no link.
    """

    def __init__(self, model: Model) -> None:
        Propagator.__init__(self, model)
        self.wanted = zeros(len(self.domains))
        # For each event: the first of its propagator's run, what it left, and what is wanted of it.
        events = len(self.trail_variable)
        self.began, self.left, self.asked = zeros(events), zeros(events), zeros(events)
        self.links: list[Link] = []
        self.dead_end: DeadEnd | None = None
        self.length, self.explaining = 0, False
        # The variable that the dead end leaves no value, and the values that it lost before.
        self.wiped_out, self.wiped_out_of = -1, 0

    def stand_at(self, domains: Sequence[int]) -> None:
        """Ask the next questions of just these domains, without drawing their consequences."""
        self.strength = FULL  # Below it, a claim trusts that the propagator has checked the total.
        self.start(domains, ())
        for constraint in range(0 if self.failed else self.constraints):
            if self.is_ruled(constraint):
                self.claim_combination(
                    constraint, self.first[constraint], self.first[constraint + 1]
                )
        self.clear_queue()

    def chain_length(self, variable: int, value: int, limit: int) -> int:
        """The number of links, or -1 if `limit` propagators remove values without a dead end."""
        self.explaining = False
        return self.length if self.probe(variable, value, limit) else -1

    def chain(self, variable: int, value: int, limit: int) -> Chain | None:
        self.explaining, self.links, self.dead_end = True, [], None
        if not self.probe(variable, value, limit) or self.dead_end is None:
            return None
        return Chain(variable, value, self.links[::-1], self.dead_end)

    def probe(self, variable: int, value: int, limit: int) -> bool:
        self.valid(variable, self.variables)
        if self.failed or not self.domains[variable] >> self.valid(value, 31) & 1:
            raise ValueError(f"{value} is no candidate of the variable {variable}")
        base = self.trail_size
        self.restrict(variable, 1 << value)
        assumed = self.trail_size
        broken = self.follow(limit)
        if broken >= 0:
            self.trace_back(broken, assumed)
        self.undo(base)
        return broken >= 0

    def follow(self, limit: int) -> int:
        """The constraint that fails, with the domains as it found them; or -1."""
        while self.head != self.tail and limit > 0:
            constraint, began = self.dequeue(), self.trail_size
            self.current = constraint
            outcome = self.run_propagator(constraint, True)
            self.is_queued[constraint] = False
            if outcome == FAILED:
                self.undo(began)
                return constraint
            for event in range(began, self.trail_size):
                # A claim rests on what the propagator left, so it is a run of its own.
                self.began[event] = began if self.trail_variable[event] < self.variables else event
            if self.trail_size > began:
                limit -= 1
                if outcome == NOT_AT_FIXPOINT:
                    self.enqueue(constraint)
        return -1

    def trace_back(self, broken: int, assumed: int) -> None:
        for slot in range(self.variables + self.constraints):
            self.wanted[slot] = 0
        self.length, self.wiped_out = 0, -1
        if self.kinds[broken] != ALL_DIFFERENT or not self.explain_clash(broken):
            self.end_with(NO_WAY, broken, 0, self.want_all(broken))
        while self.trail_size > assumed:
            end, began = self.trail_size, self.began[self.trail_size - 1]
            for event in range(end - 1, began - 1, -1):
                slot = self.trail_variable[event]
                self.left[event] = self.domains[slot]
                asked = self.wanted[slot] | (self.wiped_out_of if slot == self.wiped_out else 0)
                self.asked[event] = (
                    asked if asked & self.trail_domain[event] & ~self.left[event] else 0
                )
                self.undo(event)
            for event in range(end - 1, began - 1, -1):
                if self.asked[event]:
                    self.explain(event)

    def explain(self, event: int) -> None:
        slot, left, constraint = (
            self.trail_variable[event],
            self.left[event],
            self.trail_reason[event],
        )
        lost = self.asked[event] & self.trail_domain[event] & ~left
        if slot >= self.variables:
            self.want(constraint, ANY_VALUE)
        elif self.kinds[constraint] != ALL_DIFFERENT:
            self.tell(slot, left, constraint, PROPAGATED, self.want_all(constraint))
        elif not lost & ~self.placed_in(constraint, slot):
            self.want_holders(constraint, slot, lost)
            if self.asked[event] == ANY_VALUE and not left & (left - 1):
                self.tell(slot, left, constraint, NAKED_SINGLE, ())
        else:
            self.want_elsewhere(constraint, slot, left)
            if slot == self.wiped_out and not self.wanted[slot] & self.trail_domain[event]:
                # Its value is struck as well, and so has no place at all in this constraint.
                self.end_with(NO_PLACE, constraint, int(left).bit_length() - 1, ())
            else:
                self.tell(slot, left, constraint, HIDDEN_SINGLE, ())

    def explain_clash(self, constraint: int) -> bool:
        """Find the plainest reason why an all-different fails; False if it has no plain one."""
        start, end = self.first[constraint], self.first[constraint + 1]
        once = twice = 0
        for at in range(start, end):
            twice |= once & self.domains[self.members[at]]
            once |= self.domains[self.members[at]]
        required = self.required(constraint)
        if missing := required & ~once:
            self.want(constraint, missing & -missing)
            self.end_with(NO_PLACE, constraint, int(missing & -missing).bit_length() - 1, ())
            return True
        latest = -2
        for at in range(start, end):
            variable = self.members[at]
            if not self.domains[variable] & ~self.placed_in(constraint, variable):
                event = self.last_change(variable)
                if event > latest:
                    latest, self.wiped_out = event, variable
        if self.wiped_out >= 0:
            self.wiped_out_of = ANY_VALUE & ~self.domains[self.wiped_out]
            self.want_holders(constraint, self.wiped_out, self.domains[self.wiped_out])
            self.end_with(NO_VALUE, constraint, self.wiped_out, ())
            return True
        for at in range(start, end):
            variable = self.members[at]
            hidden = self.domains[variable] & required & ~twice
            if others := hidden & (hidden - 1):
                self.want_elsewhere(constraint, variable, hidden ^ others | others & -others)
                self.tell(variable, hidden ^ others, constraint, HIDDEN_SINGLE, ())
                self.end_with(NO_PLACE, constraint, int(others & -others).bit_length() - 1, ())
                return True
        return False

    def last_change(self, variable: int) -> int:
        event = self.trail_size - 1
        while event >= 0 and self.trail_variable[event] != variable:
            event -= 1
        return event

    def required(self, constraint: int) -> int:
        """The values that an all-different must use: all, if it has none to spare, or else 0."""
        values = 0
        for at in range(self.first[constraint], self.first[constraint + 1]):
            values |= self.initial[self.members[at]]
        spare = values
        for _ in range(self.first[constraint + 1] - self.first[constraint]):
            spare &= spare - 1
        return 0 if spare else values

    def placed_in(self, constraint: int, besides: int) -> int:
        placed = 0
        for at in range(self.first[constraint], self.first[constraint + 1]):
            domain = self.domains[self.members[at]]
            if self.members[at] != besides and not domain & (domain - 1):
                placed |= domain
        return placed

    def want(self, constraint: int, values: int) -> None:
        for at in range(self.first[constraint], self.first[constraint + 1]):
            self.wanted[self.members[at]] |= values

    def want_holders(self, constraint: int, besides: int, values: int) -> None:
        """One placement of each of the values."""
        for at in range(self.first[constraint], self.first[constraint + 1]):
            domain = self.domains[self.members[at]]
            if self.members[at] != besides and domain & values and not domain & (domain - 1):
                self.wanted[self.members[at]] = ANY_VALUE
                values ^= domain

    def want_elsewhere(self, constraint: int, besides: int, values: int) -> None:
        """Why the other variables lack these values, and why the values are needed at all."""
        if not self.required(constraint):
            self.want(constraint, ANY_VALUE)
        for at in range(self.first[constraint], self.first[constraint + 1]):
            if self.members[at] != besides:
                self.wanted[self.members[at]] |= values

    def want_all(self, constraint: int) -> tuple[int, ...]:
        """Want all that a propagator looks at, and return the sums whose claims bear on it."""
        self.want(constraint, ANY_VALUE)
        rivals: tuple[int, ...] = ()
        if self.is_ruled(constraint):
            digits = 0
            for at in range(self.first[constraint], self.first[constraint + 1]):
                digits |= self.domains[self.members[at]]
            other = self.alike[constraint]
            while other != constraint:
                claim = self.domains[self.variables + other]
                if claim != ANY_VALUE and not claim & ~digits:
                    self.wanted[self.variables + other] = ANY_VALUE
                    rivals += (other,)
                other = self.alike[other]
        return rivals

    def tell(
        self, variable: int, left: int, constraint: int, why: int, rivals: tuple[int, ...]
    ) -> None:
        self.length += 1
        if self.explaining:
            self.links.append(Link(variable, left, constraint, why, rivals))

    def end_with(self, lack: int, constraint: int, subject: int, rivals: tuple[int, ...]) -> None:
        if self.explaining:
            self.dead_end = DeadEnd(lack, constraint, subject, rivals)
