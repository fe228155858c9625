"""The last resorts: assume one candidate, and show that the grid then breaks.

The known solution only spares the work of assuming a candidate that cannot fail. Each of these
deductions is established without it.
"""

from collections.abc import Iterator, Sequence
from math import log2

from kakuro_cp.engine.links import NAKED_SINGLE, NO_PLACE, NO_VALUE, Chain, DeadEnd, Link
from kakuro_cp.engine.session import Session
from kakuro_cp.meter import Meter
from kakuro_cp.model import AllDifferent, variables_of
from kakuro_cp.reasoning.board import Board, Finding
from kakuro_cp.shared.masks import is_single, lowest, values_of
from kakuro_cp.shared.words import listing

# An assumption is followed further only when none has failed sooner.
_LIMITS = (40, 1200)


def contradiction(board: Board, solution: Sequence[int], meter: Meter) -> Finding | None:
    prober, candidates = board.setting.prober, board.candidates
    if prober is None:
        return None
    prober.stand_at(board.domains())
    cells = sorted(board.open_cells(), key=lambda cell: candidates[cell].bit_count())
    for limit in _LIMITS:
        failures = [
            (length, cell, digit)
            for cell in meter.paced(cells)
            for digit in values_of(candidates[cell] & ~(1 << solution[cell]))
            if (length := prober.chain_length(cell, digit, limit)) >= 0
        ]
        if failures:
            _, cell, digit = min(failures, key=lambda failure: failure[0])
            chain = prober.chain(cell, digit, limit)
            assert chain is not None
            reason = _told(board, chain) if board.worded else ""
            finding = board.elimination(
                reason, filter(board.is_cell, _grounds(board, chain)), {cell: 1 << digit}
            )
            finding.extra_cost, finding.chain = min(1.8, 0.36 * log2(1 + len(chain.links))), chain
            return finding
    return None


def _told(board: Board, chain: Chain) -> str:
    links = [_holding(board, link.variable, link.left) for link in chain.links]
    forced = f"forces {listing(links)}, which " if links else ""
    assumed = f"{board.name(chain.variable)}={board.symbol(chain.value)}"
    return f"assuming {assumed} {forced}leaves {_lacking(board, chain.dead_end)}"


def _holding(board: Board, variable: int, mask: int) -> str:
    values = ",".join(map(board.symbol if board.is_cell(variable) else str, values_of(mask)))
    name = _name(board, variable)
    return f"{name}={values}" if is_single(mask) else f"{name} in {{{values}}}"


def _name(board: Board, variable: int) -> str:
    if variable < len(board.digits):
        return board.name(variable)
    return board.model.name(variable) if variable < len(board.model.names) else f"x{variable}"


def _lacking(board: Board, end: DeadEnd) -> str:
    constraint = board.model.constraints[end.constraint]
    label = constraint.label
    if constraint not in board.setting.groups:
        return f"no way to meet {label}"
    if end.lack == NO_VALUE:
        return f"no digit for {board.name(end.subject)}"
    if end.lack == NO_PLACE:
        return f"no place for {board.symbol(end.subject)} in {label}"
    return f"no way to fill {label}{' with a combination of its own' * bool(end.rivals)}"


def _grounds(board: Board, chain: Chain) -> Iterator[int]:
    """The cells whose candidates a chain rests on."""
    end, open_cells = chain.dead_end, set(board.open_cells())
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
            yield from (c for c in variables_of(constraint) if whole or c in open_cells)


def exhaustive_search(board: Board, solution: Sequence[int], meter: Meter) -> Finding:
    """Refute a candidate of the cell that has fewest, by searching that case."""
    cell = min(board.open_cells(), key=lambda cell: board.candidates[cell].bit_count())
    digit = lowest(board.candidates[cell] & ~(1 << solution[cell]))
    case = board.domains()
    case[cell] = 1 << digit
    if Session(board.model, meter).search(case, limit=1).solutions:
        raise RuntimeError(f"{board.puzzle!r} has a second solution, yet was proved unique")
    reason = (
        f"no chain from one assumption helps here, but a computer search of every case with "
        f"{board.name(cell)}={board.symbol(digit)} finds no solution"
    )
    return board.elimination(reason, [cell], {cell: 1 << digit})
