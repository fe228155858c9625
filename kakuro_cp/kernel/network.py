"""Sums that cross in two directions, as a bipartite graph: runs are nodes, and cells are edges."""

from collections.abc import Sequence

from kakuro_cp.kernel.tables import NO_CONSTRAINT
from kakuro_cp.model import AllDifferent, DistinctSum, Model


def directions_of(model: Model) -> list[str]:
    sums = (each for each in model.constraints if type(each) is DistinctSum)
    return sorted({run.direction for run in sums} - {""})


class Network:
    """A run is known by the index of its constraint: a sum, or an all-different if it has no clue.

    ends:      for each side, the run of each cell, or else `ground`, which takes any total.
    distinct:  for each run, the all-different that holds even without its sum, if any.
    """

    def __init__(self, model: Model) -> None:
        self.ground = count = len(model.constraints)
        self.ends = [[self.ground] * len(model.domains) for _ in range(2)]
        self.runs: dict[Sequence[int], int] = {}
        self.distinct = [NO_CONSTRAINT] * count
        sides = dict(zip(directions_of(model), self.ends))
        for index, each in enumerate(model.constraints):
            if type(each) is DistinctSum and each.direction in sides:
                self._place(index, each.variables, sides[each.direction])
        for index, each in enumerate(model.constraints):
            if type(each) is AllDifferent and (cells := each.variables):
                for side in self.ends:
                    if cells not in self.runs:
                        self._place(index, cells, side)
                if (run := self.runs.get(cells)) is not None:
                    self.distinct[run] = index

    def _place(self, run: int, cells: Sequence[int], side: list[int]) -> None:
        """Leaving out a run that overlaps another on its side only weakens the check."""
        if all(side[cell] == self.ground for cell in cells):
            self.runs[cells] = run
            for cell in cells:
                side[cell] = run
