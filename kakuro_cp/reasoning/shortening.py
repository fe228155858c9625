"""The way to the next digit, without the eliminations that it can do without."""

from collections.abc import Callable, Sequence

from kakuro_cp.meter import Meter
from kakuro_cp.reasoning.board import Board, Finding
from kakuro_cp.reasoning.path import deductions
from kakuro_cp.reasoning.techniques import Technique

Deduction = tuple[Technique, Finding]


def way_to_a_digit(
    start: Callable[[], Board], solution: Sequence[int], meter: Meter
) -> tuple[Board, list[Deduction]]:
    """The board before that digit, and deductions of which only the last places one."""
    board, way = start(), []
    for deduction in deductions(board, solution, meter):
        way.append(deduction)
        if deduction[1].place:
            break
    way = _connected(way)
    # A technique that searches the whole board is too slow to repeat, so its grounds all stay.
    kept = max((n for n, (_, finding) in enumerate(way, 1) if finding.group is None), default=0)
    for index in reversed(range(kept, len(way) - 1)):
        meter.check()
        if index < len(way) - 1:
            way = _repeated(start(), way[:index], way[index + 1 :]) or way
    return board, way


def _connected(way: list[Deduction]) -> list[Deduction]:
    """The last deduction, after those that change a cell on which it rests."""
    needed: list[Deduction] = []
    cells: set[int] = set()
    for technique, finding in reversed(way):
        if finding.place or not cells.isdisjoint(finding.remove):
            needed.append((technique, finding))
            cells.update(finding.cells)
    return needed[::-1]


def _repeated(board: Board, done: list[Deduction], rest: list[Deduction]) -> list[Deduction]:
    """Try the rest again, each in its own group. Empty if they no longer reach a digit."""
    for _, finding in done:
        board.apply(finding)
    for technique, earlier in rest:
        assert earlier.group is not None
        if found := technique.find(board, board.groups[earlier.group]):
            found.group = earlier.group
            done.append((technique, found))
            if found.place:
                return _connected(done)
            board.apply(found)
    return []
