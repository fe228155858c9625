"""The single changes that give an unsolvable puzzle a solution."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from kakuro_cp.api import decided
from kakuro_cp.diagnosis.statements import Clue, Given, Statement, statements_of
from kakuro_cp.diagnosis.trials import Trials
from kakuro_cp.engine.counting import excess, regions
from kakuro_cp.masks import combinations, values_of
from kakuro_cp.meter import Meter
from kakuro_cp.model import DistinctSum
from kakuro_cp.puzzles.kakuro import Kakuro, Run
from kakuro_cp.reasoning.board import GridPuzzle
from kakuro_cp.search import Status


@dataclass(frozen=True)
class Repair:
    """`target` takes the new `value`, or is removed if that is 0, which gives `puzzle`."""

    target: Statement
    value: int
    status: Status
    puzzle: GridPuzzle = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        outcome = {"value": self.value, "status": self.status.value}
        return {"target": self.target.to_dict(), **outcome, "text": str(self)}

    def __str__(self) -> str:
        change = f"change {self.target} to {self.puzzle.symbol(self.value)}"
        outcome = "one solution" if self.status is Status.UNIQUE else "several solutions"
        return f"{change if self.value else f'remove {self.target}'} ({outcome})"


def ranked(repairs: Iterable[Repair]) -> tuple[Repair, ...]:
    """Unique puzzles first; then changes before removals; then the likelier slips of a finger."""

    def rank(repair: Repair) -> tuple[bool, bool, int]:
        old, new = f"{repair.target.value:2}", f"{repair.value:2}"
        keys_wrong = 1 if old == new[::-1] else sum(a != b for a, b in zip(old, new))
        return repair.status is not Status.UNIQUE, not repair.value, keys_wrong

    return tuple(sorted(repairs, key=rank))


def clue_repairs(puzzle: Kakuro, suspects: Sequence[Clue], meter: Meter) -> Iterator[Repair]:
    shifts = _balancing_shifts(puzzle)
    for clue in suspects:
        # The balance leaves out a second clue at a run's far end, so nothing limits that one.
        allowed = shifts.get(clue.run)
        for value in range(1, 46):
            balances = allowed is None or value - clue.value in allowed
            if value != clue.value and balances and combinations(clue.run.length, value):
                changed = puzzle.with_clues({clue.run: value})
                if (status := decided(changed, meter).status) is not Status.UNSOLVABLE:
                    yield Repair(clue, value, status, changed)


def _balancing_shifts(puzzle: Kakuro) -> dict[Run, range]:
    """For each run, the changes of its clue that let its region's across and down totals agree.

    In a region that is fully clued there is exactly one.
    """
    model = puzzle.model()
    sums = [c for c in model.constraints if isinstance(c, DistinctSum) and c.direction]
    shifts: dict[Run, range] = {}
    for region in regions(sums, model):
        low, high = excess(region, model, "across")
        by_direction = {"across": range(-high, 1 - low), "down": range(low, high + 1)}
        shifts |= {s.label: by_direction[s.direction] for s in region if isinstance(s.label, Run)}
    return shifts


def given_repairs(
    puzzle: GridPuzzle, suspects: Sequence[Given], trials: Trials
) -> Iterator[Repair]:
    everything = statements_of(puzzle)
    for given in suspects:
        rest = [statement for statement in everything if statement != given]
        row, col = given.cell
        for digit in (0, *values_of(trials.domains[row * puzzle.cols + col])):
            statements = [*rest, Given(given.cell, digit)] if digit else rest
            if digit != given.value and (solution := trials.find(statements)):
                other = trials.find(statements, other_than=solution)
                status = Status.MULTIPLE if other else Status.UNIQUE
                yield Repair(given, digit, status, puzzle.with_givens({given.cell: digit}))
            elif not digit:
                break  # The other statements conflict without it.
