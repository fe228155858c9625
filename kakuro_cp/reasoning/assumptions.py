"""The last resorts: assume one candidate, and show that the grid then breaks.

The known solution only spares the work of assuming a candidate that cannot fail. Each of these
deductions is established without it.
"""

from collections.abc import Sequence
from math import log2

from kakuro_cp.api import decided
from kakuro_cp.masks import is_single, lowest, values_of
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.reasoning.board import Board, Finding
from kakuro_cp.reasoning.probes import Chain, KakuroProbe, SudokuProbe
from kakuro_cp.words import listing

# Longer chains are tried only when there is no shorter one.
_LIMITS = (4, 12, 40, 400)


def contradiction(board: Board, solution: Sequence[int], meter: Meter) -> Finding | None:
    probe = SudokuProbe(board) if isinstance(board.puzzle, Sudoku) else KakuroProbe(board)
    candidates = board.candidates
    cells = sorted(board.open_cells(), key=lambda cell: candidates[cell].bit_count())
    for limit in _LIMITS:
        best: tuple[Chain, int, int] | None = None
        for cell in cells:
            meter.check()
            for digit in values_of(candidates[cell] & ~(1 << solution[cell])):
                chain = probe(cell, digit, limit)
                if chain and (best is None or len(chain.links) < len(best[0].links)):
                    best = chain, cell, digit
        if best:
            return _told(board, *best)
    return None


def _told(board: Board, chain: Chain, cell: int, digit: int) -> Finding:
    links = [
        f"{board.name(c)}={board.spelled(mask)}"
        if is_single(mask)
        else f"{board.name(c)} in {{{','.join(map(board.symbol, values_of(mask)))}}}"
        for c, mask in chain.links
    ]
    forced = f"forces {listing(links)}, which " if links else ""
    reason = f"assuming {board.name(cell)}={board.symbol(digit)} {forced}leaves {chain.dead_end}"
    finding = board.elimination(reason, [cell, *chain.cells], {cell: 1 << digit})
    return finding._replace(extra_cost=min(1.8, 0.36 * log2(1 + len(links))))


def exhaustive_search(board: Board, solution: Sequence[int], meter: Meter) -> Finding:
    """Refute a candidate of the cell that has fewest, by running the solver on that case."""
    cell = min(board.open_cells(), key=lambda cell: board.candidates[cell].bit_count())
    digit = lowest(board.candidates[cell] & ~(1 << solution[cell]))
    case = board.puzzle.with_givens(
        {board.position(c): d for c, d in (*board.placed, (cell, digit))}
    )
    if decided(case, meter, prove=False).solution is not None:
        raise RuntimeError(f"{board.puzzle!r} has a second solution, yet was proved unique")
    reason = (
        f"no chain from one assumption helps here, but a computer search of every case with "
        f"{board.name(cell)}={board.symbol(digit)} finds no solution"
    )
    return board.elimination(reason, [cell], {cell: 1 << digit})
