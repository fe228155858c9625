"""Eliminate without placing, to learn which digits are within reach, and by which steps."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from kakuro_cp.meter import Meter
from kakuro_cp.reasoning.board import Finding
from kakuro_cp.reasoning.groups import Group
from kakuro_cp.reasoning.path import scan
from kakuro_cp.reasoning.techniques import GROUP_SCOPES, Technique, techniques_for
from kakuro_cp.reasoning.worksheet import Worksheet

# A hint may use any easy technique to save a step.
_EASY = 2.9


class PastFinding(NamedTuple):
    """`order` counts the findings before it, and `seen` has the candidates of its cells then."""

    order: int
    technique: Technique
    finding: Finding
    seen: dict[int, int]


class Lookahead:
    """It keeps its eliminations from one digit to the next, and so looks only at what changed.

    reachable:  the findings that place a digit, by cell, technique and group, the latest last.
    losses:     for each cell, the findings that took candidates from it.
    """

    def __init__(
        self, board: Worksheet, solution: Sequence[int], meter: Meter, below: float = inf
    ) -> None:
        """Techniques that cost `below` or more are off."""
        self.board, self.meter, self.count = board.fork(), meter, 0
        self.reachable: dict[tuple[int, str, int | None], PastFinding] = {}
        self.losses: dict[int, list[PastFinding]] = {}
        self.scans = [
            (t, self._sweep(t) if t.scope in GROUP_SCOPES else scan(t, self.board, solution, meter))
            for t in techniques_for(self.board)
            if t.cost < below
        ]

    def explore_broadly(self, below: float) -> None:
        """Of the techniques below this cost, take the strongest first: one may do for many."""
        scans = [(t, s) for t, s in self.scans if t.cost < below and t.scope in GROUP_SCOPES]
        count = -1
        while count < self.count:
            count = self.count
            for technique, findings in reversed(scans):
                self.meter.check()
                while finding := next(findings):
                    self.record(technique, finding)

    def explore(self) -> None:
        """Go as far as the first digit, then look for others that need nothing harder."""
        hardest = _EASY
        while True:
            self.meter.check()
            for technique, findings in self.scans:
                if self.reachable and (
                    technique.cost > hardest or technique.scope not in GROUP_SCOPES
                ):
                    continue
                if finding := next(findings):
                    hardest = max(hardest, technique.cost)
                    self.record(technique, finding)
                    break
            else:
                return

    def exhaust(self, group: Group) -> None:
        """Take all that the techniques of one group can, the cheapest first."""
        techniques = [t for t, _ in self.scans if suits(t, group)]
        while not self.reachable:
            for technique in techniques:
                finding = technique.find(self.board, group)
                if finding and set(finding.remove) <= set(group.cells):
                    finding.group = group.index
                    self.record(technique, finding)
                    break
            else:
                return

    def place(self, cell: int, digit: int) -> None:
        self.board.place(cell, digit)
        groups = [None, *(group.index for group in self.board.groups_of[cell])]
        for technique, _ in self.scans:
            for group in groups:
                self.reachable.pop((cell, technique.name, group), None)

    def record(self, technique: Technique, finding: Finding) -> None:
        seen = {cell: self.board.candidates[cell] for cell in (*finding.cells, *finding.remove)}
        past = PastFinding(self.count, technique, finding, seen)
        self.count += 1
        if finding.place:
            self.reachable.setdefault((finding.place[0], technique.name, finding.group), past)
            return
        for cell in finding.remove:
            self.losses.setdefault(cell, []).append(past)
        self.board.apply(finding)

    def _sweep(self, technique: Technique) -> Iterator[Finding | None]:
        """The groups that have changed, oldest first, which keeps each line of reasoning short."""
        board = self.board
        queue: list[Group] = list(board.groups)
        waiting, logged, at = set(queue), len(board.changed), 0
        while True:
            for group in board.changed[logged:]:
                if group not in waiting:
                    waiting.add(group)
                    queue.append(group)
            logged, found = len(board.changed), None
            while at < len(queue) and not found:
                waiting.remove(group := queue[at])
                at += 1
                if suits(technique, group) and (found := technique.find(board, group)):
                    found.group = group.index
                    if not found.place:
                        waiting.add(group)
                        queue.append(group)
            yield found


def suits(technique: Technique, group: Group) -> bool:
    needed = {"group": True, "sum": group.total, "house": group.shape}
    return bool(group.open and needed.get(technique.scope))
