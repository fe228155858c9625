"""The last resorts: assume one candidate, and show that the grid then breaks.

The known solution only spares the work of assuming a candidate that cannot fail. Each of these
deductions is established without it.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from math import inf, log2

from kakuro_cp.kernel.links import NAKED_SINGLE, NO_VALUE, Chain, DeadEnd, Link
from kakuro_cp.language.messages import Message
from kakuro_cp.meter import Meter
from kakuro_cp.model import AllDifferent
from kakuro_cp.reasoning.board import Board, Finding
from kakuro_cp.shared.masks import lowest, values_of
from kakuro_cp.solving.session import Session

# An assumption is followed further only when none has failed sooner.
_LIMITS = (40, 1200)


def contradiction(board: Board, solution: Sequence[int], meter: Meter) -> Finding | None:
    for limit in _LIMITS:
        if lengths := chain_lengths(board, solution, meter, limit):
            return refutation(board, *min(lengths, key=lengths.__getitem__))
    return None


def chain_lengths(
    board: Board, solution: Sequence[int], meter: Meter, limit: int = _LIMITS[-1]
) -> dict[tuple[int, int], int]:
    """The links in which each (cell, digit) fails, if it does. Fewest candidates come first."""
    prober, candidates = board.setting.prober, board.candidates
    if prober is None:
        return {}
    prober.stand_at(board.domains())
    cells = sorted(board.open_cells(), key=lambda cell: candidates[cell].bit_count())
    return {
        (cell, digit): length
        for cell in meter.paced(cells)
        for digit in values_of(candidates[cell] & ~(1 << solution[cell]))
        if (length := prober.chain_length(cell, digit, limit)) >= 0
    }


def refutation(board: Board, cell: int, digit: int, most_links: float = inf) -> Finding | None:
    prober = board.setting.prober
    assert prober is not None
    prober.stand_at(board.domains())
    chain = prober.chain(cell, digit, _LIMITS[-1])
    return _refuted(board, chain) if chain and len(chain.links) <= most_links else None


def _refuted(board: Board, chain: Chain) -> Finding:
    cell, digit = chain.variable, chain.value
    reason = Message("chain.fails", cell=board.at(cell), digit=board.symbol(digit))
    grounds = filter(board.is_cell, _grounds(board, chain))
    finding = board.elimination(reason, grounds, {cell: 1 << digit})
    finding.extra_cost, finding.chain = min(1.8, 0.36 * log2(1 + len(chain.links))), chain
    return finding


def _grounds(board: Board, chain: Chain) -> Iterator[int]:
    """The cells whose candidates a chain rests on."""
    end, candidates = chain.dead_end, board.candidates
    yield chain.variable
    yield from (link.variable for link in chain.links)
    if end.lack == NO_VALUE:
        yield end.subject
    read: list[Link | DeadEnd] = [link for link in chain.links if link.why != NAKED_SINGLE]
    for part in read if end.lack == NO_VALUE else [*read, end]:
        for index in (part.constraint, *part.rivals):
            constraint = board.model.constraints[index]
            # What an all-different's filled cells say is already in the candidates.
            whole = not isinstance(constraint, AllDifferent)
            cells = filter(board.is_cell, constraint.variables)
            yield from (cell for cell in cells if whole or candidates[cell])


def exhaustive_search(board: Board, solution: Sequence[int], meter: Meter) -> Finding:
    """Refute a candidate of the cell that has fewest, by searching that case."""
    cell = min(board.open_cells(), key=lambda cell: board.candidates[cell].bit_count())
    digit = lowest(board.candidates[cell] & ~(1 << solution[cell]))
    case = board.domains()
    case[cell] = 1 << digit
    if Session(board.model, meter).search(case, limit=1).solutions:
        raise RuntimeError(f"{board.puzzle!r} has a second solution, yet was proved unique")
    reason = Message("chain.searched", cell=board.at(cell), digit=board.symbol(digit))
    finding = board.elimination(reason, [cell], {cell: 1 << digit})
    finding.fuller = partial(_with_core, cell, digit, meter)
    return finding


def _with_core(cell: int, digit: int, meter: Meter, board: Board) -> Finding | None:
    from kakuro_cp.reasoning.cores.searched import with_core

    return with_core(cell, digit, meter, board)
