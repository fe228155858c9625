"""Region sums: across and down runs count the same cells, so one cell left over is known.

Take the runs as nodes and the open cells as edges; a cell in just one run leads to the outside.
A cell is left over when it is a bridge.
"""

from collections.abc import Iterator

from kakuro_cp.language.messages import Message
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.reasoning.board import Board, Finding
from kakuro_cp.reasoning.groups import Group


def region_sums(board: Board) -> Finding | None:
    found = min(_bridges(board), key=lambda bridge: len(bridge[1]), default=None)
    if found is None:
        return None
    cell, runs = found
    sides = {name: [run for run in runs if run.direction == name] for name in board.directions}
    totals = [sum(run.rest for run in side) for side in sides.values()]
    cells = sorted({c for run in runs for c in run.open})

    def reason(most_named: int) -> Message:
        first, second = (
            Message(
                "region.need", runs=_named(side, direction, most_named), n=len(side), total=total
            )
            for total, (direction, side) in zip(totals, sides.items())
        )
        difference = f"{max(totals)} − {min(totals)}"
        return Message(
            "region.balance",
            first=first,
            second=second,
            cell=board.at(cell),
            difference=difference,
        )

    reasons = [reason(most_named) for most_named in (4, 2, 1)] if board.worded else []
    return board.placement(reasons, cells, cell, abs(totals[0] - totals[1]))


def _named(runs: list[Group], direction: str, most_named: int) -> object:
    if 0 < len(runs) <= most_named:
        return [run.name for run in runs]
    return Message("region.runs", count=len(runs), runs=Phrase(f"{direction} runs"))


def _bridges(board: Board) -> Iterator[tuple[int, list[Group]]]:
    """Each open cell that alone joins some runs to the rest, with those runs."""
    loose = [cell for cell in board.open_cells() if len(board.crossings[cell]) == 1]
    outside = Group(-1, "the outside", (), 0, "", 0, 0, loose, 0, 0)
    seen: set[Group] = set()
    for root in board.groups:
        if root in seen or not root.open or root.direction not in board.directions:
            continue
        order, cuts = _depth_first(board, root, outside)
        seen.update(order)
        for cell, start, end in cuts:
            for side in (order[start:end], order[:start] + order[end:]):
                if outside not in side:
                    yield cell, side


def _depth_first(
    board: Board, root: Group, outside: Group
) -> tuple[list[Group], list[tuple[int, int, int]]]:
    """Tarjan's search: the runs in order of visit, and each bridge with the slice beyond it."""
    order, cuts = [root], []
    number, low = {root: 0}, {root: 0}
    stack = [(root, -1, iter(root.open))]
    while stack:
        run, entrance, exits = stack[-1]
        for cell in exits:
            first, last, *_ = *board.crossings[cell], outside
            other = last if first is run else first
            if other not in number:
                number[other] = low[other] = len(order)
                order.append(other)
                stack.append((other, cell, iter(other.open)))
                break
            if cell != entrance:
                low[run] = min(low[run], number[other])
        else:
            stack.pop()
            if stack:
                parent = stack[-1][0]
                low[parent] = min(low[parent], low[run])
                if low[run] == number[run]:
                    cuts.append((entrance, number[run], len(order)))
    return order, cuts
