"""A layout filled with digits, and the clues that they make."""

from collections.abc import Sequence
from random import Random

from kakuro_cp.generators.kakuro.forms import with_totals
from kakuro_cp.meter import Meter
from kakuro_cp.model import Constraint, DistinctCombinations, DistinctSum, Model
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.shared.masks import ALL_DIGITS, values_of

Change = dict[int, int]
"""New digits for some cells; 0 empties one."""

_DIGIT_SUMS = [sum(values_of(mask)) for mask in range(ALL_DIGITS + 1)]
_DEAD_ENDS_PER_CELL = 5


class Filling:
    """Cells and runs are numbers here. The digits always obey the rules.

    The layout's own clues and givens are kept, and `start` has digits for all their cells. Under
    the rule those may have no completion, and then `is_full` is False.
    """

    def __init__(
        self, layout: Kakuro, rng: Random, meter: Meter, start: Change | None = None
    ) -> None:
        self.layout, self.rule = layout, layout.unique_combinations
        number = {cell: index for index, cell in enumerate(layout.cells)}
        self.runs = [[number[cell] for cell in run.cells] for run in layout.runs]
        self.runs_of: list[list[int]] = [[] for _ in number]
        for run, cells in enumerate(self.runs):
            for cell in cells:
                self.runs_of[cell].append(run)
        self.digits = [0] * len(number)
        self.totals = [0] * len(self.runs)
        self._held = [0] * len(self.runs)
        """The mask of each run's digits."""
        self._holders: dict[int, int] = {}
        """Under the rule, the full run that holds each combination."""
        self._givens = {number[cell]: given for cell, given in layout.cells.items() if given}
        self._clues = {index: run.clue for index, run in enumerate(layout.runs) if run.clue}
        start = start or {}
        self.is_full = self.apply(start) is not None and self._fill(start, rng, meter)

    def _fill(self, start: Change, rng: Random, meter: Meter) -> bool:
        """Cell by cell; a dead end empties the runs of the cell at which it was met."""
        empty = [cell for cell in reversed(range(len(self.digits))) if cell not in start]
        dead_ends = 0
        while empty and (not start or dead_ends < _DEAD_ENDS_PER_CELL * len(self.digits)):
            meter.check()
            cell = empty.pop()
            digits = self._free_digits(cell)
            if not any(self.apply({cell: d}) for d in rng.sample(digits, len(digits))):
                around = (c for run in self.runs_of[cell] for c in self.runs[run])
                filled = {c: 0 for c in around if self.digits[c] and c not in start}
                self.apply(filled)
                empty += [*filled, cell]
                dead_ends += 1
        return not empty

    def _free_digits(self, cell: int) -> Sequence[int]:
        across, down = self.runs_of[cell]
        return values_of(ALL_DIGITS & ~self._held[across] & ~self._held[down])

    def exchange(self, cell: int, digit: int) -> Change:
        """Put a digit in a cell. Another cell of its runs that holds it takes the old digit."""
        change = {cell: digit}
        for run in self.runs_of[cell]:
            if self._held[run] >> digit & 1:
                for other in self.runs[run]:
                    if self.digits[other] == digit:
                        change[other] = self.digits[cell]
        return change

    def apply(self, change: Change) -> Change | None:
        """Make a change and return its inverse, or refuse one that breaks a rule."""
        digits, held = self.digits, self._held
        after: dict[int, int] = {}
        for cell in change:
            for run in self.runs_of[cell]:
                after[run] = after.get(run, held[run]) & ~(1 << digits[cell])
        for cell, digit in change.items():
            for run in self.runs_of[cell]:
                if after[run] >> digit & 1:
                    return None
                after[run] |= 1 << digit & ALL_DIGITS
        if (self._givens or self._clues) and not self._keeps_the_layout(change, after):
            return None
        if self.rule and not self._claim(after):
            return None
        for run, combination in after.items():
            held[run], self.totals[run] = combination, _DIGIT_SUMS[combination]
        undo = {}
        for cell, digit in change.items():
            undo[cell], digits[cell] = digits[cell], digit
        return undo

    def _keeps_the_layout(self, change: Change, after: dict[int, int]) -> bool:
        return all(change[c] == self._givens[c] for c in change if c in self._givens) and all(
            _DIGIT_SUMS[after[run]] == self._clues[run] for run in after if run in self._clues
        )

    def _claim(self, after: dict[int, int]) -> bool:
        """Give some runs these new digits, unless two full runs would then hold the same."""
        claims: dict[int, int] = {}
        for run, combination in after.items():
            if combination.bit_count() == len(self.runs[run]) > 1:
                if combination in claims or self._holders.get(combination, run) not in after:
                    return False
                claims[combination] = run
        for run in after:
            if self._holders.get(self._held[run]) == run:
                del self._holders[self._held[run]]
        self._holders.update(claims)
        return True

    def model(self) -> Model:
        """Its variables are the cells and its constraints the runs, followed by the rule."""
        sums = [DistinctSum(cells, total, "a run") for cells, total in zip(self.runs, self.totals)]
        constraints: list[Constraint] = [*sums]
        if self.rule:
            ruled = [run for run in sums if len(run.variables) > 1]
            constraints.append(DistinctCombinations(ruled, "the rule"))
        domains = [1 << given if given else ALL_DIGITS for given in self.layout.cells.values()]
        return Model(domains, constraints)

    def puzzle(self) -> Kakuro:
        return with_totals(self.layout, self.totals)
