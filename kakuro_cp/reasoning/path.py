"""Apply the cheapest technique that makes progress, over and over."""

from collections.abc import Iterator, Sequence
from itertools import chain

from kakuro_cp.api import PuzzleLike, as_puzzle, decided
from kakuro_cp.errors import PuzzleError
from kakuro_cp.meter import Meter
from kakuro_cp.reasoning.board import Board, Finding, GridPuzzle, Group
from kakuro_cp.reasoning.techniques import TECHNIQUES, Technique
from kakuro_cp.search import Status


def as_grid_puzzle(puzzle: PuzzleLike, purpose: str) -> GridPuzzle:
    puzzle = as_puzzle(puzzle)
    if not isinstance(puzzle, GridPuzzle):
        raise PuzzleError(f"{purpose} takes a cross-sum or a Sudoku, not a {puzzle.kind} puzzle")
    return puzzle


def only_solution(puzzle: GridPuzzle, meter: Meter) -> list[int]:
    """The digit of each cell. Without exactly one solution, there is no path to follow."""
    result = decided(puzzle, meter)
    if result.status is not Status.UNIQUE:
        count = "no solution" if result.solution is None else "several solutions"
        raise PuzzleError(f"the puzzle has {count}, but this needs exactly one; diagnose says why")
    return list(chain.from_iterable(result.solution))


def deductions(
    board: Board, solution: Sequence[int], meter: Meter, below: float = 10
) -> Iterator[tuple[Technique, Finding]]:
    """Each is applied when the next is asked for. Techniques that cost `below` or more are off."""
    scans = [_Scan(t, board) for t in TECHNIQUES[board.puzzle.kind] if t.cost < below]
    while board.open_count:
        meter.check()
        for scan in scans:
            if finding := scan.find(solution, meter):
                yield scan.technique, finding
                board.apply(finding)
                break
        else:
            return


class _Scan:
    """A technique, with the groups that have changed since it last found nothing in them."""

    def __init__(self, technique: Technique, board: Board) -> None:
        self.technique = technique
        self._board = board
        self._pending: dict[Group, None] = dict.fromkeys(reversed(board.groups))
        self._logged = len(board.changed)

    def find(self, solution: Sequence[int], meter: Meter) -> Finding | None:
        board, pending = self._board, self._pending
        _, _, scope, find = self.technique
        if scope == "board":
            return find(board)
        if scope == "guess":
            return find(board, solution, meter)
        pending.update(dict.fromkeys(board.changed[self._logged :]))
        self._logged = len(board.changed)
        # The latest change comes first, so that the path stays where it was working.
        while pending:
            group = pending.popitem()[0]
            if group.open and (group.clue or scope == "group") and (finding := find(board, group)):
                pending[group] = None
                return finding._replace(group=group.index)
        return None
