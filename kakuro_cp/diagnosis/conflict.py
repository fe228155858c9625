"""A minimal set of clues and givens that cannot hold together."""

from collections.abc import Iterator

from kakuro_cp.diagnosis.statements import Statement, clues_of
from kakuro_cp.diagnosis.trials import Trials
from kakuro_cp.masks import combinations
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.reasoning.board import GridPuzzle


def is_beyond_mending(puzzle: GridPuzzle) -> bool:
    """Whether the layout is unsolvable whatever its clues are: it has a run of ten cells."""
    if not isinstance(puzzle, Kakuro) or puzzle.free_lines:
        return False
    return any(run.length > 9 for run in puzzle.runs)


def impossible_clue(puzzle: GridPuzzle) -> list[Statement]:
    """A clue that no digits make, which is a conflict alone; else nothing."""
    return next(([c] for c in clues_of(puzzle) if not combinations(c.run.length, c.value)), [])


def ever_smaller_conflicts(conflict: list[Statement], trials: Trials) -> Iterator[list[Statement]]:
    """Drop one statement at a time. The last conflict given is minimal, if time allows."""
    found = trials.find(conflict)
    assert found is None
    needed: set[Statement] = set()
    while True:
        if found is None:
            yield (conflict := trials.blamed)
        if (tried := next((s for s in conflict if s not in needed), None)) is None:
            return
        needed.add(tried)
        found = trials.find([statement for statement in conflict if statement != tried])
