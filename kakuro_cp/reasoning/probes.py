"""Follow one assumption, breadth first, until the grid breaks. Neither probe changes the board."""

from collections import deque
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from kakuro_cp.fillings import family_without, narrow
from kakuro_cp.masks import highest, is_single, union, values_of
from kakuro_cp.reasoning.board import Board, Group


class Chain(NamedTuple):
    """Each link leaves a cell with a mask of digits. `cells` are all those that it rests on."""

    links: Sequence[tuple[int, int]]
    dead_end: str
    cells: Sequence[int]


def _needed(causes: Sequence[Iterable[int]], last: Iterable[int]) -> list[int]:
    """The events from which the `last` ones follow, in order. Event 0 is the assumption."""
    needed = set(last)
    for event in range(len(causes) - 1, 0, -1):
        if event in needed:
            needed.update(causes[event])
    return sorted(event for event in needed if event > 0)


class SudokuProbe:
    """Follows naked and hidden singles."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.stride = stride = board.cols + 1
        offsets = {unit: index * stride for index, unit in enumerate(board.groups)}
        self.offsets = [[offsets[unit] for unit in units] for units in board.groups_of]
        self.counts = [len(board.places(unit, d)) for unit in board.groups for d in range(stride)]
        self.peers = [
            sorted({other for unit in units for other in unit.open} - {cell}) if mask else []
            for cell, (units, mask) in enumerate(zip(board.groups_of, board.candidates))
        ]

    def __call__(self, cell: int, digit: int, limit: int) -> Chain | None:
        board, stride, offsets = self.board, self.stride, self.offsets
        candidates, counts = board.candidates.copy(), self.counts.copy()
        struck_by: dict[tuple[int, int], int] = {}
        # A placement, and the unit in which it was the last place; None for a naked single.
        events: list[tuple[int, int, Group | None]] = [(cell, digit, None)]
        queued = {cell: digit}
        for index, (cell, digit, _) in enumerate(events):
            if index >= limit:
                break
            bit = 1 << digit
            strikes = [(cell, other) for other in values_of(candidates[cell] & ~bit)]
            strikes += [(peer, digit) for peer in self.peers[cell] if candidates[peer] & bit]
            for strike in strikes:
                at, lost = strike
                struck_by[strike] = index
                candidates[at] = left = candidates[at] ^ 1 << lost
                if not left:
                    return self._chain(events, struck_by, (at, 0, None))
                if not left & (left - 1) and at not in queued:
                    queued[at] = highest(left)
                    events.append((at, queued[at], None))
                for offset in offsets[at]:
                    counts[offset + lost] = count = counts[offset + lost] - 1
                    if count < 2:
                        unit = board.groups[offset // stride]
                        if not count:
                            return self._chain(events, struck_by, (-1, lost, unit))
                        for place in unit.open:
                            if candidates[place] >> lost & 1 and place not in queued:
                                queued[place] = lost
                                events.append((place, lost, unit))
        return None

    def _chain(
        self,
        events: list[tuple[int, int, Group | None]],
        struck_by: dict[tuple[int, int], int],
        failure: tuple[int, int, Group | None],
    ) -> Chain:
        board = self.board

        def causes(cell: int, digit: int, unit: Group | None) -> list[int]:
            if unit:
                return [struck_by[c, digit] for c in board.places(unit, digit) if c != cell]
            return [struck_by[cell, d] for d in values_of(board.candidates[cell]) if d != digit]

        earlier = [[], *(causes(*event) for event in events[1:])]
        chain = [events[index] for index in _needed(earlier, causes(*failure))]
        cells = [c for at, _, unit in (*chain, failure) for c in (unit.open if unit else [at])]
        cell, digit, unit = failure
        dead_end = f"no digit for {board.name(cell)}"
        if unit:
            dead_end = f"no place for {board.symbol(digit)} in {unit.name}"
        return Chain([(cell, 1 << digit) for cell, digit, _ in chain], dead_end, cells)


class KakuroProbe:
    """Follows full run consistency, and the global rule."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.domains = [mask or 1 << digit for mask, digit in zip(board.candidates, board.digits)]

    def __call__(self, cell: int, digit: int, limit: int) -> Chain | None:
        board, domains = self.board, self.domains
        before = {cell: domains[cell]}
        domains[cell] = 1 << digit
        changed_by = {cell: 0}
        causes: list[list[int]] = [[]]
        events: list[tuple[list[int], list[tuple[int, int]]]] = [([], [])]
        queue = deque(board.groups_of[cell])
        try:
            while queue and len(events) <= limit:
                run = queue.popleft()
                masks = tuple([domains[c] for c in run.cells])
                taken = self._taken(run) if len(run.alike) > 1 else {}
                narrowed = _filtered(run.clue, masks, *taken)
                if narrowed == masks:
                    continue
                read = [c for group in (run, *taken.values()) for c in group.cells]
                cause = [changed_by[c] for c in read if c in changed_by]
                if narrowed is None:
                    chain = [events[index] for index in _needed(causes, cause)]
                    return self._chain(chain, read, run)
                changes = [
                    (c, new) for c, old, new in zip(run.cells, masks, narrowed) if old != new
                ]
                for c, mask in changes:
                    before.setdefault(c, domains[c])
                    domains[c], changed_by[c] = mask, len(events)
                    for group in board.groups_of[c]:
                        woken = group.alike or (group,)
                        queue += [g for g in woken if g is not run and g not in queue]
                causes.append(cause)
                events.append((read, changes))
            return None
        finally:
            for c, mask in before.items():
                domains[c] = mask

    def _taken(self, run: Group) -> dict[int, Group]:
        taken = {}
        for other in run.alike:
            digits = union(map(self.domains.__getitem__, other.cells))
            if other is not run and digits.bit_count() == len(other.cells):
                taken[digits] = other
        return taken

    def _chain(
        self, events: list[tuple[list[int], list[tuple[int, int]]]], read: list[int], run: Group
    ) -> Chain:
        """Only the changes that a later link reads are worth telling."""
        links: list[tuple[int, int]] = []
        wanted, cells = set(read), list(read)
        for event_read, changes in reversed(events):
            links[:0] = [change for change in changes if change[0] in wanted]
            wanted = (wanted - {cell for cell, _ in changes}) | set(event_read)
            cells += event_read
        rule = " with a combination of its own" if len(read) > len(run.cells) else ""
        return Chain(links, f"no way to fill {run.name}{rule}", cells)


@lru_cache(maxsize=1 << 14)
def _filtered(clue: int, masks: tuple[int, ...], *taken: int) -> tuple[int, ...] | None:
    if clue:
        narrowed = narrow(family_without(len(masks), clue, taken), masks)
        return None if narrowed is None else tuple(narrowed)
    placed = [mask for mask in masks if is_single(mask)]
    if len(set(placed)) < len(placed):
        return None
    rest = tuple(mask if is_single(mask) else mask & ~sum(placed) for mask in masks)
    return rest if all(rest) else None
