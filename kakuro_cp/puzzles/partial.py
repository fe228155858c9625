"""The rules that a half-filled grid already breaks. A blank breaks none."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from kakuro_cp.language.phrases import Phrase, as_noun
from kakuro_cp.model import AllDifferent, DistinctSum
from kakuro_cp.puzzles.base import Grid, Violation, repetition, shape_violations

if TYPE_CHECKING:
    from kakuro_cp.puzzles.grid import GridPuzzle


def partial_violations(puzzle: "GridPuzzle", grid: Grid) -> list[Violation]:
    """What `check` finds away from the blanks, and the repeats and excesses in unfilled groups."""
    if misfit := shape_violations(grid, puzzle.rows, puzzle.cols):
        return misfit
    blanks = {(row, col) for row, col in puzzle.cells if not grid[row][col]}
    violations = puzzle.check(grid)
    if not blanks:
        return violations
    violations = [v for v in violations if v.cells and blanks.isdisjoint(v.cells)]
    known = {frozenset(violation.cells) for violation in violations}
    return violations + [
        v for v in _in_open_groups(puzzle, grid) if frozenset(v.cells) not in known
    ]


def _in_open_groups(puzzle: "GridPuzzle", grid: Grid) -> Iterator[Violation]:
    digits = list(chain.from_iterable(grid))
    for group in puzzle.model().constraints:
        if not isinstance(group, AllDifferent | DistinctSum):
            continue
        if any(variable >= len(digits) for variable in group.variables):
            continue
        holders = defaultdict(list)
        for variable in group.variables:
            holders[digits[variable]].append(divmod(variable, puzzle.cols))
        if not holders.pop(0, None):
            continue
        for digit, cells in holders.items():
            if cells[1:]:
                yield repetition(as_noun(group.label), puzzle.symbol(digit), cells)
        total = sum(digits[variable] for variable in group.variables)
        if isinstance(group, DistinctSum) and holders and total >= group.total:
            message = Phrase(
                "{group} already adds up to {total}, with cells still empty",
                group=as_noun(group.label),
                total=total,
            )
            yield Violation(message, tuple(divmod(v, puzzle.cols) for v in group.variables))
