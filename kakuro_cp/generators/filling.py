"""A layout filled with digits, and what a solver could deduce from the clues that they make."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import itemgetter
from random import Random
from typing import NamedTuple

from kakuro_cp.generators.filters import Filter, hard
from kakuro_cp.masks import ALL_DIGITS, combinations, union, values_of
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.kakuro import Block, Kakuro

Change = dict[int, int]
"""New digits for some cells."""

# The search for a second solution takes a puzzle for ambiguous after this many guesses.
_GUESSES = 60

_DIGIT_SUMS = [sum(values_of(mask)) for mask in range(ALL_DIGITS + 1)]


class Knowledge(NamedTuple):
    """The candidates of each cell and, under the rule, the run that owns each known combination."""

    candidates: list[int]
    owners: dict[int, int]

    def copy(self) -> "Knowledge":
        return Knowledge(self.candidates.copy(), self.owners.copy())

    def doubt(self) -> int:
        """The number of wrong candidates left."""
        return sum(map(int.bit_count, self.candidates)) - len(self.candidates)

    def open_cells(self) -> list[int]:
        return [cell for cell, mask in enumerate(self.candidates) if mask & mask - 1]


class Filling:
    """Cells and runs are numbers here. The digits always obey the rules."""

    def __init__(self, layout: Kakuro, rng: Random, meter: Meter) -> None:
        self.layout, self.rule = layout, layout.unique_combinations
        number = {cell: index for index, cell in enumerate(layout.cells)}
        self.runs = [[number[cell] for cell in run.cells] for run in layout.runs]
        self.runs_of: list[list[int]] = [[] for _ in number]
        for run, cells in enumerate(self.runs):
            for cell in cells:
                self.runs_of[cell].append(run)
        self._readers = [
            itemgetter(*cells) if cells[1:] else lambda masks, c=cells[0]: (masks[c],)
            for cells in self.runs
        ]
        self.digits = [0] * len(number)
        self.held = [0] * len(self.runs)
        """The combination in each run."""
        self._holders: dict[int, int] = {}
        self._fill(rng, meter)

    def _fill(self, rng: Random, meter: Meter) -> None:
        """Cell by cell; a dead end empties the runs of the cell at which it was met."""
        empty = list(reversed(range(len(self.digits))))
        while empty:
            meter.check()
            cell = empty.pop()
            digits = self.free_digits(cell)
            if not any(self.apply({cell: d}) for d in rng.sample(digits, len(digits))):
                filled = {
                    c: 0 for run in self.runs_of[cell] for c in self.runs[run] if self.digits[c]
                }
                self.apply(filled)
                empty += [*filled, cell]

    def free_digits(self, cell: int) -> Sequence[int]:
        across, down = self.runs_of[cell]
        return values_of(ALL_DIGITS & ~self.held[across] & ~self.held[down])

    def apply(self, change: Change) -> Change | None:
        """Make a change and return its undoing, or refuse one that breaks a rule."""
        digits, held, holders = self.digits, self.held, self._holders
        undo = {cell: digits[cell] for cell in change}
        for cell, digit in change.items():
            digits[cell] = digit
        after: dict[int, int] = {}
        whole: dict[int, int] = {}
        legal = True
        for run in dict.fromkeys(run for cell in change for run in self.runs_of[cell]):
            entries = [1 << digit for digit in self._readers[run](digits) if digit]
            after[run] = combination = union(entries)
            legal &= combination == sum(entries)
            if self.rule and len(entries) == len(self.runs[run]) > 1:
                legal &= whole.setdefault(combination, run) == run
        if not legal or any(holders.get(mask, run) not in after for mask, run in whole.items()):
            for cell, digit in undo.items():
                digits[cell] = digit
            return None
        for run, combination in after.items():
            if holders.get(held[run]) == run:
                del holders[held[run]]
            held[run] = combination
        holders.update(whole)
        return undo

    def deduced(self, narrow: Filter, without: Iterable[int] = ()) -> Knowledge:
        """All that follows from the clues, but for those of the runs `without`."""
        knowledge = Knowledge([ALL_DIGITS] * len(self.digits), {})
        hidden = set(without)
        runs = [run for run in range(len(self.runs)) if run not in hidden]
        self.deduce(knowledge, narrow, runs, hidden)
        return knowledge

    def deduce(
        self,
        knowledge: Knowledge,
        narrow: Filter,
        runs: Iterable[int],
        hidden: Iterable[int] = (),
    ) -> bool:
        """Propagate from some runs, in place. False means a contradiction."""
        candidates, owners = knowledge
        rule = self.rule
        queue = list(runs)
        queued = {*queue, *hidden}
        taken: tuple[int, ...] = ()
        for run in queue:
            cells, masks = self.runs[run], self._readers[run](candidates)
            clue = _DIGIT_SUMS[self.held[run]]
            if rule:
                options = combinations(len(cells), clue)
                taken = tuple([mask for mask in options if owners.get(mask, run) != run])
            after = narrow(clue, masks, taken)
            woken: list[int] = []
            if after != masks:
                for cell, old, new in zip(cells, masks, after):
                    if new != old:
                        if not new:
                            return False
                        candidates[cell] = new
                        woken += self.runs_of[cell]
            if rule and (digits := union(after)) not in owners and digits in options and cells[1:]:
                owners[digits] = run
                woken += [self._holders[mask] for mask in options if mask in self._holders]
            for other in woken:
                if other not in queued:
                    queued.add(other)
                    queue.append(other)
            queued.discard(run)
        return True

    def is_unique(self, knowledge: Knowledge) -> bool:
        """Whether a short search shows that no other digits fit the clues."""
        branches = [knowledge]
        for _ in range(_GUESSES):
            candidates = (known := branches.pop()).candidates
            if open_cells := known.open_cells():
                cell = min(open_cells, key=lambda cell: candidates[cell].bit_count())
                true = 1 << self.digits[cell]
                for digit in sorted(values_of(candidates[cell]), key=lambda d: 1 << d != true):
                    (guess := known.copy()).candidates[cell] = 1 << digit
                    if self.deduce(guess, hard, self.runs_of[cell]):
                        branches.append(guess)
            elif candidates != [1 << digit for digit in self.digits]:
                return False
            if not branches:
                return True
        return False

    def puzzle(self) -> Kakuro:
        grid = [list(row) for row in self.layout.grid]
        for run, combination in zip(self.layout.runs, self.held):
            row, col = run.cell(-1)
            block = grid[row][col]
            assert isinstance(block, Block)
            grid[row][col] = block._replace(**{run.direction: _DIGIT_SUMS[combination]})
        return replace(self.layout, grid=grid)
