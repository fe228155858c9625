"""The flea: find a shortest sequence of tries that catches it from every start.

Each second the flea lands on (current + previous mark) mod `modulus`. docs/flea.md explains the
bounds and the symmetries that the model uses.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from math import gcd
from typing import TYPE_CHECKING, Any

from kakuro_cp.errors import PuzzleError
from kakuro_cp.model import BOOLEAN, Clause, Model, Values, among, differs, domain, equals
from kakuro_cp.puzzles.base import Puzzle, Violation, as_solution
from kakuro_cp.puzzles.kinds import SameByRules
from kakuro_cp.shared.arguments import whole_number
from kakuro_cp.shared.limits import MAX_MODULUS
from kakuro_cp.shared.words import counted

if TYPE_CHECKING:
    from kakuro_cp.drawing.shapes import Drawing

# The local search ends after so many rounds of so many steps without a shorter sequence.
_PATIENCE, _STEPS = 500, 1_000


@dataclass(frozen=True, eq=False)
class Flea(SameByRules, Puzzle):
    """A flea that jumps unseen between the marks 0 to `modulus` - 1, from two unknown marks.

    Each second it lands on the sum of its last two marks, mod `modulus`, and one mark is tried. A
    solution is a shortest sequence of tries that is sure to catch it, with at most `max_length`.

    >>> import kakuro_cp as kc
    >>> kc.solve(kc.Flea(modulus=3)).objective
    4
    """

    kind = "flea"
    objective_name = "number of tries"

    modulus: int = 8
    max_length: int | None = None
    title: str = field(default="", compare=False, repr=False)

    def __post_init__(self) -> None:
        vars(self)["modulus"] = whole_number(self.modulus, "the modulus", 1, MAX_MODULUS)
        if self.max_length is not None:
            vars(self)["max_length"] = whole_number(self.max_length, "the maximum length", 0)

    @property
    def is_small(self) -> bool:
        return self.modulus <= 20

    def model(self) -> Model:
        """For each second, the mark tried, or `modulus` for none, and a Boolean "still trying"."""
        m, greedy = self.modulus, self._greedy_tries()
        horizon = len(greedy[: self.max_length])
        seconds = range(horizon)
        trying = range(horizon, 2 * horizon)

        tried = [[equals(second, mark) for mark in range(m)] for second in seconds]
        weights = _fibonacci_pairs(m, horizon)
        clauses = [
            Clause(
                [marks[(p * a + q * b) % m] for marks, (p, q) in zip(tried, weights)],
                f"the flea that starts on {a} then {b} is caught",
            )
            for a, b in product(range(m), repeat=2)
        ]
        for second in seconds:
            label = f"try {second + 1} counts exactly when it is made, and follows no gap"
            clauses.append(Clause([equals(second, m), equals(trying[second], 1)], label))
            clauses.append(Clause([differs(second, m), equals(trying[second], 0)], label))
            if second:
                clauses.append(Clause([equals(trying[second], 0), differs(second - 1, m)], label))

        # A try catches m of the m * m starts, so the first m tries are always made.
        return Model(
            domains=[domain(range(m if second < m else m + 1)) for second in seconds]
            + [domain([1]) if second < m else BOOLEAN for second in seconds],
            constraints=clauses,
            names=[f"{name}{second + 1}" for name in ("try", "trying") for second in seconds],
            answer=seconds,
            objective=[(1, variable) for variable in trying],
            start=greedy + [1] * horizon if horizon == len(greedy) else None,
            symmetry=self._symmetry()[:horizon],
        )

    def _symmetry(self) -> list[Clause]:
        """Adding a flea's path to all tries, or multiplying them by a unit, keeps an answer."""
        m = self.modulus
        divisors = [0, *(mark for mark in range(1, m + 1) if m % mark == 0)]
        return [
            Clause([equals(0, 0)], "by translation, the first try is 0"),
            Clause([equals(1, 0)], "by translation, the second try is 0"),
            Clause([among(2, divisors)], "by scaling, the third try is 0 or a divisor"),
        ]

    def _greedy_tries(self) -> list[int]:
        """Always try the mark that holds the most fleas. This gives the model its horizon."""
        m = self.modulus
        free = list(product(range(m), repeat=2))
        tries = []
        while free:
            free = [(now, (before + now) % m) for before, now in free]
            crowd = Counter(now for _, now in free)
            tries.append(max(range(m), key=crowd.__getitem__))
            free = [state for state in free if state[1] != tries[-1]]
        return tries

    def better_starts(self, seed: int) -> Iterator[Values | None]:
        from kakuro_cp.puzzles.flea.search import TrySearch

        m, greedy = self.modulus, self._greedy_tries()
        horizon = len(greedy[: self.max_length])
        starts = list(product(range(m), repeat=2))
        marks = [
            [(p * a + q * b) % m for a, b in starts] for p, q in _fibonacci_pairs(m, len(greedy))
        ]
        search, idle = TrySearch(marks, greedy, seed), 0
        # Where the solvers prove the optimum at once, a long search would only delay them.
        while idle < (_PATIENCE if m >= 10 else 1):
            tries = search.shorten(_STEPS)
            idle = 0 if tries else idle + 1
            if tries and (unused := horizon - len(tries)) >= 0:
                yield [*self._canonical(tries), *[m] * unused, *[1] * len(tries), *[0] * unused]
            else:
                yield None

    def _canonical(self, tries: list[int]) -> list[int]:
        """The equivalent sequence that `_symmetry` allows."""
        m, path = self.modulus, tries[:2]
        while len(path) < len(tries):
            path.append(path[-1] + path[-2])
        moved = [(mark - offset) % m for mark, offset in zip(tries, path)]
        units = (unit for unit in range(1, m + 1) if gcd(unit, m) == 1)
        return min([mark * unit % m for mark in moved] for unit in units)

    def bound_in_words(self, bound: int) -> str:
        tries = counted(bound, "try", "tries")
        return f"No sequence of fewer than {tries} is certain to catch the flea."

    def decode(self, values: Values) -> tuple[int, ...]:
        return tuple(mark for mark in values[: len(values) // 2] if mark < self.modulus)

    def objective_of(self, solution: tuple[int, ...]) -> int:
        return len(solution)

    def caught_at(self, tries: tuple[int, ...]) -> dict[tuple[int, int], int | None]:
        """For each start, the index of the try that catches it, or None if it escapes."""
        fate: dict[tuple[int, int], int | None] = {}
        for start in product(range(self.modulus), range(self.modulus)):
            fate[start] = None
            before, now = start
            for index, mark in enumerate(tries):
                before, now = now, (before + now) % self.modulus
                if now == mark:
                    fate[start] = index
                    break
        return fate

    def _escape(self, tries: tuple[int, ...]) -> list[int]:
        """The marks of the first flea that escapes, its start included; none if all are caught."""
        path = next((list(s) for s, index in self.caught_at(tries).items() if index is None), [])
        while 0 < len(path) < 2 + len(tries):
            path.append((path[-1] + path[-2]) % self.modulus)
        return path

    def check(self, solution: tuple[int, ...]) -> list[Violation]:
        violations = [
            Violation(f"try {number} is {mark}, but the marks are 0 to {self.modulus - 1}")
            for number, mark in enumerate(solution, 1)
            if mark not in range(self.modulus)
        ]
        if self.max_length is not None and len(solution) > self.max_length:
            violations.append(Violation(f"{len(solution)} tries are more than {self.max_length}"))
        escaped = [start for start, index in self.caught_at(solution).items() if index is None]
        if escaped:
            path = self._escape(solution)
            starts, marks = counted(len(escaped), "start"), " ".join(map(str, path[2:]))
            message = f"the flea escapes from {starts}, such as {escaped[0]}"
            landings = f", from which it lands on {marks}" if solution else ""
            violations.append(Violation(message + landings))
        return violations

    def obstacle(self) -> str | None:
        m = self.modulus
        if self.max_length is not None and self.max_length < m:
            return (
                f"A try catches only {m} of the {m * m} starts, so {self.max_length} are too few."
            )
        return None

    def picture(self, solution: Any = None) -> "Drawing":
        from kakuro_cp.puzzles.added_rules import added_rules
        from kakuro_cp.puzzles.flea.picture import draw_flea

        tries = () if solution is None else as_solution(solution)
        if tries and isinstance(tries[0], tuple):
            raise PuzzleError("a flea's solution is a list of marks, not a grid")
        caught = Counter(self.caught_at(tries).values())
        drawing = draw_flea(self.modulus, tries, caught, self._escape(tries)[2:])
        return drawing._replace(rules=added_rules(self, "picture"))

    def show(self, solution: tuple[int, ...] | None = None) -> str:
        if solution is not None:
            return " ".join(map(str, solution))
        limit = "" if self.max_length is None else f", to catch within {self.max_length} tries"
        return f"A flea on the marks 0 to {self.modulus - 1}{limit}"


def _fibonacci_pairs(modulus: int, count: int) -> list[tuple[int, int]]:
    """At each try, the flea that started on a then b is on p * a + q * b."""
    pairs, p, q = [], 1, 1
    for _ in range(count):
        pairs.append((p, q))
        p, q = q, (p + q) % modulus
    return pairs
