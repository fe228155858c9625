"""Difficulty, from the hardest technique that a puzzle needs and how much it is needed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import total_ordering
from typing import Any

from kakuro_cp.api import PuzzleLike, as_pencil_puzzle
from kakuro_cp.meter import Cancel, Meter
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.path import deductions, only_solution
from kakuro_cp.shared.levels import level_of


@total_ordering
@dataclass(frozen=True)
class Grade:
    """How hard a puzzle is for a person.

    level:       "easy", "medium", "hard" or "expert".
    score:       from 1 to 10; scores compare within a kind.
    techniques:  each technique that was used with its count, hardest first.
    """

    level: str
    score: float
    techniques: tuple[tuple[str, int], ...]

    def __lt__(self, other: object) -> bool:
        if not isinstance(other, Grade):
            return NotImplemented
        return (self.score, self.techniques) < (other.score, other.techniques)

    def to_dict(self) -> dict[str, Any]:
        return {"level": self.level, "score": self.score, "techniques": dict(self.techniques)}

    def __str__(self) -> str:
        used = ", ".join(f"{count} × {name}" for name, count in self.techniques)
        return f"{self.level} {self.score:.2f}: {used or 'nothing to fill in'}"


def grade(
    puzzle: PuzzleLike, *, time_limit: float | None = None, cancel: Cancel | None = None
) -> Grade:
    """The level and the score, from 1 to 10, of a grid or pencil puzzle that has one solution.

    >>> import kakuro_cp as kc
    >>> print(kc.grade(".1....2.3......2"))
    easy 1.46: 4 × hidden single in a box, 8 × last cell
    """
    meter = Meter(time_limit, cancel)
    puzzle = as_pencil_puzzle(puzzle, "grade")
    return grade_of(puzzle, only_solution(puzzle, meter), meter)


def grade_of(puzzle: PencilPuzzle, solution: Sequence[int], meter: Meter) -> Grade:
    """For a caller that has already proved these values of the places the only solution."""
    path = list(_path(puzzle, solution, meter))
    costs = [cost + extra for _, cost, extra in path]
    hardest = max(costs, default=1.0)
    # A step counts for a tenth as much with each point that it is cheaper than the hardest.
    effort = sum(10 ** (cost - hardest) for cost in costs)
    score = round(hardest + 0.55 * effort / (effort + 10), 2)
    used = Counter(name for name, _, _ in sorted(path, key=lambda step: -step[1]))
    return Grade(level_of(hardest), score, tuple(used.items()))


def _path(
    puzzle: PencilPuzzle, solution: Sequence[int], meter: Meter
) -> Iterator[tuple[str, float, float]]:
    """For each step: its technique, the cost of that, and what this use of it costs more."""
    if isinstance(puzzle, GridPuzzle):
        for technique, finding in deductions(Board(puzzle, worded=False), solution, meter):
            yield technique.name, technique.cost, finding.extra_cost
        return
    from kakuro_cp.reasoning.cores.finder import Finder
    from kakuro_cp.reasoning.cores.premises import Premises
    from kakuro_cp.reasoning.cores.scale import rated

    for core in Finder(Premises(puzzle.model(), len(solution)), solution, meter).cores():
        yield *rated(core), 0
