"""Gather the steps of a long way, so that each sum is visited as seldom as will do.

The cheapest technique comes first, so a way nibbles at the same sums over and over. Here a visit
takes all that a sum can give, and the visits that the digit can then do without are dropped.
"""

from collections.abc import Sequence
from itertools import groupby

from kakuro_cp.meter import Meter
from kakuro_cp.reasoning.board import Finding
from kakuro_cp.reasoning.fillings import narrow
from kakuro_cp.reasoning.groups import Group
from kakuro_cp.reasoning.lookahead import Lookahead
from kakuro_cp.reasoning.shortening import Way, found_again, length_of, shortest_way, single_after
from kakuro_cp.reasoning.techniques import Technique
from kakuro_cp.reasoning.worksheet import Losses, Worksheet, all_losses

Visit = Group | tuple[Technique, Finding]
"""A sum to narrow in full, or any other deduction."""


def gathered(
    way: Way, board: Worksheet, solution: Sequence[int], meter: Meter, most: int | None
) -> Way:
    """This way, unless visiting its sums less often gives a shorter one."""
    visits = [visit for visit, _ in groupby(_visit(board, *step) for step in way[:-1])]
    ahead = Lookahead(board, solution, meter)
    for visit in _Tour(board, way[-1], meter).needed(visits):
        if isinstance(visit, Group):
            ahead.exhaust(ahead.board.groups[visit.index])
        elif finding := found_again(ahead.board, *visit, visit[1].remove):
            ahead.record(visit[0], finding)
    ahead.explore()
    return min(
        way, shortest_way(board, ahead, ahead.reachable.values(), most=most) or way, key=length_of
    )


def _visit(board: Worksheet, technique: Technique, finding: Finding) -> Visit:
    if finding.group is not None:
        group = board.groups[finding.group]
        if group.total and set(finding.cells) <= set(group.cells):
            return group
    return technique, finding


class _Tour:
    """Tries lists of visits on a board of its own."""

    def __init__(self, board: Worksheet, goal: tuple[Technique, Finding], meter: Meter) -> None:
        self.board, self.goal, self.meter = board.fork(), goal, meter
        self.board.worded = False
        self.known: dict[tuple[int, ...], Losses] = {}

    def needed(self, visits: list[Visit]) -> list[Visit]:
        """The earliest go first, since a later visit to the same sum may do their work."""
        kept: list[Visit] = []
        losses: Losses = {}
        while visits:
            self.meter.check()
            visit, *visits = visits
            if (useful := self._to_a_digit(losses, visits)) is not None:
                visits = useful
            else:
                kept.append(visit)
                self.board.suppose(losses)
                losses = all_losses(losses, self._taken(visit))
        return kept

    def _to_a_digit(self, losses: Losses, visits: list[Visit]) -> list[Visit] | None:
        """Those that take anything, up to the first after which a digit shows. Else None."""
        board, useful = self.board, []
        board.suppose(losses)
        for visit in visits:
            if taken := self._taken(visit):
                useful.append(visit)
                board.suppose(all_losses(board.supposed, taken))
                if single_after(board, taken):
                    return useful
        return useful if found_again(board, *self.goal, {}) else None

    def _taken(self, visit: Visit) -> Losses:
        board = self.board
        if isinstance(visit, Group):
            run = board.groups[visit.index]
            masks = [board.candidates[cell] for cell in run.open]
            kept = narrow(run.options, masks) or masks
            return {cell: old ^ new for cell, old, new in zip(run.open, masks, kept) if old != new}
        technique, earlier = visit
        key = id(earlier), *(board.candidates[cell] for cell in (*earlier.cells, *earlier.remove))
        if key not in self.known:
            finding = found_again(board, technique, earlier, earlier.remove)
            self.known[key] = finding.remove if finding else {}
        return self.known[key]
