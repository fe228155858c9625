"""What each type of constraint removes from the domains, and the loop that applies them all."""

from kakuro_cp.kernel.automata import Automaton
from kakuro_cp.kernel.connectivity import Graph
from kakuro_cp.kernel.store import Store
from kakuro_cp.kernel.tables import (
    ALL_DIFFERENT,
    ANY_VALUE,
    CLAUSE,
    CONNECTED,
    COUNT,
    EASY,
    FAILED,
    FIXPOINT,
    FULL,
    HIGHEST,
    LINEAR,
    LONGEST_SUM,
    NO_CONSTRAINT,
    NOT_AT_FIXPOINT,
    PAUSED,
    REGULAR,
    SIZES,
    SUM,
    TABLE,
    TOTALS,
    combination_table,
    zeros,
)
from kakuro_cp.model import Connected, Model, Regular

# A sum with more open cells waits for its exact propagator until nothing cheaper is left to do.
_FEW_CELLS = 3
_MOST_COMBINATIONS = 526  # Of any one clue: 68 in eight cells, with sixteen digits.


def size_of(mask: int) -> int:
    return SIZES[mask & 0xFFFF] + SIZES[mask >> 16]


def highest(mask: int) -> int:
    return HIGHEST[mask] if mask <= 0xFFFF else 16 + HIGHEST[mask >> 16]


def lowest(mask: int) -> int:
    return highest(mask & -mask)


def within(domain: int, down: int, up: int) -> int:
    """The values at most `down` below a domain's highest, and at most `up` above its lowest."""
    least, most = highest(domain) - down, lowest(domain) + up
    if least > 0:
        domain = domain >> least << least
    return domain & ((2 << most) - 1) if most < 30 else domain


class Propagator(Store):
    """`strength` is FULL unless a generator wants only what an EASY or a MEDIUM player finds."""

    def __init__(self, model: Model) -> None:
        Store.__init__(self, model)
        self.strength = FULL
        self.steps = 0
        top = 9
        for constraint in range(self.constraints if self.all_values >> 10 else 0):
            top = LONGEST_SUM if self.kinds[constraint] == SUM else top
        self.digits = (2 << top) - 2
        self.combinations, self.clue_starts = combination_table(top)
        self.fitting = zeros(_MOST_COMBINATIONS)
        self.supported = zeros(LONGEST_SUM + self.longest_row)
        # One entry for each open cell of a sum. A C array takes only a literal length.
        self.open, self.options = [0] * 16, [0] * 16
        self.matched, self.leads_to = [0] * 16, [0] * 16
        self.graphs: dict[int, Graph] = {}
        self.automata: dict[int, Automaton] = {}
        for constraint in range(self.constraints):
            if self.kinds[constraint] == CONNECTED or self.kinds[constraint] == REGULAR:
                self.load_structure(constraint, model.constraints[constraint])

    def load_structure(self, index: int, constraint: object) -> None:
        if isinstance(constraint, Connected):
            self.graphs[index] = Graph(constraint)
        elif isinstance(constraint, Regular):
            self.automata[index] = Automaton(constraint)

    def propagate(self, steps: int) -> int:
        """FIXPOINT, FAILED at the constraint `current`, or PAUSED after about so many steps."""
        self.steps = steps
        return self.settle()

    def excess_candidates(self) -> int:
        """The number of candidates, less one for each variable."""
        candidates = 0
        for variable in range(self.variables):
            candidates += size_of(self.domains[variable])
        return candidates - self.variables

    def settle(self) -> int:
        while not self.failed:
            if self.steps <= 0:
                return PAUSED
            exactly = self.head == self.tail
            if not exactly:
                constraint = self.dequeue()
            elif self.deferrals:
                self.deferrals -= 1
                constraint = self.deferred[self.deferrals]
                self.is_deferred[constraint] = False
            else:
                return FIXPOINT
            # It counts as queued while it runs, so that its own changes do not wake it.
            self.current, self.is_queued[constraint], events = constraint, True, self.trail_size
            outcome = self.run_propagator(constraint, exactly)
            self.is_queued[constraint] = False
            self.failed = outcome == FAILED
            if outcome == NOT_AT_FIXPOINT and self.trail_size > events:
                self.enqueue(constraint)
        return FAILED

    def run_propagator(self, constraint: int, exactly: bool) -> int:
        kind, start, end = (
            self.kinds[constraint],
            self.first[constraint],
            self.first[constraint + 1],
        )
        self.steps -= 1 + end - start
        if kind == ALL_DIFFERENT:
            return self.propagate_all_different(start, end)
        if kind == SUM:
            outcome = self.propagate_sum(constraint, start, end, exactly)
            if outcome != FAILED and self.is_ruled(constraint):
                self.claim_combination(constraint, start, end)
            return outcome
        if kind == CLAUSE:
            return self.propagate_clause(start, end)
        if kind == COUNT:
            return self.propagate_count(constraint, start, end)
        if kind == TABLE:
            return self.propagate_table(constraint, start, end)
        if kind == LINEAR:
            return self.propagate_linear(constraint, start, end)
        if kind == REGULAR:
            automaton = self.automata[constraint]
            self.steps -= (end - start) * automaton.states
            return NOT_AT_FIXPOINT if automaton.propagate(self) else FAILED
        if kind == CONNECTED and exactly:
            graph = self.graphs[constraint]
            return NOT_AT_FIXPOINT if graph.propagate(self) else FAILED
        if kind == CONNECTED:
            self.steps += end - start
            self.defer(constraint)
        return FIXPOINT  # The rule of distinct combinations is applied by its sums.

    def defer(self, constraint: int) -> None:
        """Run a costly propagator only when nothing cheaper is left to do."""
        if not self.is_deferred[constraint]:
            self.is_deferred[constraint] = True
            self.deferred[self.deferrals] = constraint
            self.deferrals += 1

    def propagate_all_different(self, start: int, end: int) -> int:
        """Naked singles and, when every value must be used, hidden singles."""
        placed = once = twice = 0
        for at in range(start, end):
            domain = self.domains[self.members[at]]
            if not domain & (domain - 1):
                if domain & placed:
                    return FAILED
                placed |= domain
            twice |= once & domain
            once |= domain
        if size_of(once) < end - start:
            return FAILED
        hidden = once & ~twice & ~placed if size_of(once) == end - start else 0
        if not hidden and not placed & twice:
            return FIXPOINT
        outcome = FIXPOINT
        for at in range(start, end):
            domain = self.domains[self.members[at]]
            if domain & (domain - 1) and domain & (placed | hidden):
                kept = domain & hidden or domain & ~placed
                if not kept or size_of(domain & hidden) > 1:
                    return FAILED
                self.narrow(self.members[at], kept)
                if not kept & (kept - 1):
                    outcome = NOT_AT_FIXPOINT
        return outcome

    def propagate_clause(self, start: int, end: int) -> int:
        only = -1
        for at in range(start, end):
            if self.domains[self.members[at]] & self.operands[at]:
                if only >= 0:
                    return FIXPOINT
                only = at
        if only < 0:
            return FAILED
        self.narrow(self.members[only], self.operands[only])
        return FIXPOINT

    def propagate_count(self, constraint: int, start: int, end: int) -> int:
        """Once the most hold, the others fail; once only the fewest can hold, they all do."""
        certain = possible = 0
        for at in range(start, end):
            domain = self.domains[self.members[at]]
            possible += domain & self.operands[at] != 0
            certain += domain & ~self.operands[at] == 0
        low, high = max(certain, self.low[constraint]), min(possible, self.high[constraint])
        if low > high:
            return FAILED
        if certain < high and low < possible:
            return FIXPOINT
        for at in range(start, end):
            domain, mask = self.domains[self.members[at]], self.operands[at]
            if domain & mask and domain & ~mask:
                self.narrow(self.members[at], mask if low == possible else ~mask)
        return NOT_AT_FIXPOINT

    def propagate_table(self, constraint: int, start: int, end: int) -> int:
        """Keep the values of the rows that still fit."""
        length, outcome = end - start, FAILED
        self.steps -= self.high[constraint]
        for cell in range(length):
            self.supported[cell] = 0
        for row in range(self.high[constraint]):
            at = self.low[constraint] + row * length
            for cell in range(length):
                if not self.rows[at + cell] & self.domains[self.members[start + cell]]:
                    break
            else:
                outcome = FIXPOINT
                for cell in range(length):
                    self.supported[cell] |= self.rows[at + cell]
        for cell in range(length):
            self.narrow(self.members[start + cell], self.supported[cell])
        return outcome

    def propagate_linear(self, constraint: int, start: int, end: int) -> int:
        """No term may rise, or fall, by more than the others leave room for."""
        rise, fall, widest = self.high[constraint], -self.low[constraint], 0
        for at in range(start, end):
            weight, domain = self.operands[at], self.domains[self.members[at]]
            one_end, other_end = weight * lowest(domain), weight * highest(domain)
            rise, fall = rise - min(one_end, other_end), fall + max(one_end, other_end)
            widest = max(widest, abs(other_end - one_end))
        if rise < 0 or fall < 0:
            return FAILED
        if widest <= min(rise, fall):
            return FIXPOINT
        for at in range(start, end):
            weight, domain = self.operands[at], self.domains[self.members[at]]
            if weight > 0:
                domain = within(domain, fall // weight, rise // weight)
            elif weight < 0:
                domain = within(domain, rise // -weight, fall // -weight)
            if not self.narrow(self.members[at], domain):
                return FAILED
        return NOT_AT_FIXPOINT

    def propagate_sum(self, constraint: int, start: int, end: int, exactly: bool) -> int:
        """Keep the digits of the combinations that remain, and place one that they all need."""
        if end - start > LONGEST_SUM:
            return FAILED
        rest, count, placed, once, twice = self.low[constraint], 0, 0, 0, 0
        for at in range(start, end):
            domain = self.domains[self.members[at]]
            if domain & (domain - 1):
                self.open[count] = self.members[at]
                count += 1
                twice |= once & domain
                once |= domain
            elif domain & (placed | ~self.digits):
                return FAILED
            else:
                placed |= domain
                rest -= highest(domain)
        if not 0 <= rest < TOTALS:
            return FAILED
        choices = self.list_fitting(constraint, count, rest, placed, once)
        if not choices:
            return FAILED
        if self.strength == FULL and (exactly or count <= _FEW_CELLS):
            return self.propagate_exactly(count, choices)
        if self.strength != EASY and count == 2:
            return self.propagate_exactly(count, choices)

        usable, needed = 0, once & ~twice
        for choice in range(choices):
            usable |= self.fitting[choice]
            needed &= self.fitting[choice]
        for cell in range(count):
            if not self.narrow(self.open[cell], self.domains[self.open[cell]] & needed or usable):
                return FAILED
        if self.strength != FULL:
            return (
                NOT_AT_FIXPOINT
                if self.strength == EASY
                else self.propagate_bounds_and_pairs(count, rest)
            )
        self.defer(constraint)
        return NOT_AT_FIXPOINT

    def list_fitting(self, constraint: int, count: int, rest: int, placed: int, once: int) -> int:
        """Put the combinations that remain for the open cells in `fitting`, and count them."""
        clue, choices, ruled = count * TOTALS + rest, 0, self.is_ruled(constraint)
        # Below FULL, a player reads the combinations from the clue, and not from the candidates.
        barred = placed | ~once if self.strength == FULL else placed
        for at in range(self.clue_starts[clue], self.clue_starts[clue + 1]):
            combination = self.combinations[at]
            if combination & barred or (ruled and self.is_taken(constraint, combination | placed)):
                continue
            for cell in range(count if self.strength == FULL else 0):
                if not combination & self.domains[self.open[cell]]:
                    break
            else:
                self.fitting[choices] = combination
                choices += 1
        return choices

    def propagate_exactly(self, count: int, choices: int) -> int:
        """Keep the digits that some complete filling of the open cells uses."""
        for cell in range(count):
            self.supported[cell] = 0
        for choice in range(choices):
            unsupported = 0
            for cell in range(count):
                self.options[cell] = self.domains[self.open[cell]] & self.fitting[choice]
                unsupported |= self.options[cell] & ~self.supported[cell]
            if unsupported and self.match_all(count):
                self.support_cycles(count)
        for cell in range(count):
            if not self.narrow(self.open[cell], self.supported[cell]):
                return FAILED
        return FIXPOINT

    def match_all(self, count: int) -> bool:
        """Give each open cell a different one of its `options`, in `matched`."""
        self.steps -= count * count
        self.unmatched = self.digits
        for cell in range(count):
            self.unvisited = self.digits
            if not self.match(cell, cell):
                return False
        return True

    def match(self, cell: int, count: int) -> bool:
        """Take a free digit, or that of one of the first cells if it can find another."""
        free = self.options[cell] & self.unmatched
        if free:
            self.matched[cell] = free & -free
            self.unmatched ^= self.matched[cell]
            return True
        for other in range(count):
            digit = self.matched[other]
            if digit & self.options[cell] & self.unvisited:
                self.unvisited ^= digit
                if self.match(other, count):
                    self.matched[cell] = digit
                    return True
        return False

    def support_cycles(self, count: int) -> None:
        """Régin's rule: a cell can take another's digit if each leads to the other's digit."""
        for cell in range(count):
            self.leads_to[cell] = self.options[cell]
        for other in range(count):
            digit, beyond = self.matched[other], self.leads_to[other]
            for cell in range(count):
                self.leads_to[cell] |= beyond if self.leads_to[cell] & digit else 0
        for cell in range(count):
            cycle = 0
            for other in range(count):
                cycle |= self.matched[other] if self.leads_to[other] == self.leads_to[cell] else 0
            self.supported[cell] |= self.options[cell] & cycle

    def propagate_bounds_and_pairs(self, count: int, rest: int) -> int:
        """The medium techniques for three cells or more: sum bounds, and naked pairs."""
        rise, fall, paired = rest, -rest, 0
        for cell in range(count):
            domain = self.domains[self.open[cell]]
            rise, fall = rise - lowest(domain), fall + highest(domain)
            for other in range(cell if size_of(domain) == 2 else 0):
                if self.domains[self.open[other]] == domain:
                    paired |= domain
        if rise < 0 or fall < 0:
            return FAILED
        for cell in range(count):
            domain = self.domains[self.open[cell]]
            if not self.narrow(
                self.open[cell], within(domain, fall, rise) & (domain & ~paired or domain)
            ):
                return FAILED
        return NOT_AT_FIXPOINT

    def is_ruled(self, constraint: int) -> bool:
        return self.rule[constraint] != NO_CONSTRAINT and not self.is_off[self.rule[constraint]]

    def is_taken(self, constraint: int, combination: int) -> bool:
        other = self.alike[constraint]
        while other != constraint and self.domains[self.variables + other] != combination:
            other = self.alike[other]
            self.steps -= 1
        return other != constraint

    def only_fitting(self, constraint: int, start: int, end: int, digits: int) -> int:
        """The one combination within `digits` that offers each cell a candidate, or else `digits`.

        A player sees that one is left before the cells have lost their other candidates.
        """
        clue, only = (end - start) * TOTALS + self.low[constraint], 0
        for choice in range(self.clue_starts[clue], self.clue_starts[clue + 1]):
            combination = self.combinations[choice]
            if combination & ~digits:
                continue
            for at in range(start, end):
                if not combination & self.domains[self.members[at]]:
                    break
            else:
                if only:
                    return digits
                only = combination
        return only or digits

    def claim_combination(self, constraint: int, start: int, end: int) -> None:
        """A sum that is down to one combination takes it from the sums that are like it."""
        digits, slot = 0, self.variables + constraint
        for at in range(start, end):
            digits |= self.domains[self.members[at]]
        if self.strength != FULL:
            digits = self.only_fitting(constraint, start, end, digits)
        if size_of(digits) == end - start and self.domains[slot] == ANY_VALUE:
            self.record(slot, digits)
            other = self.alike[constraint]
            while other != constraint:
                self.enqueue(other)
                other = self.alike[other]
