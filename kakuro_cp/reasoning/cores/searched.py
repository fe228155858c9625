"""Name the clues and rules behind an exhaustive search on a grid of digits."""

from math import dist

from kakuro_cp.language.messages import Message
from kakuro_cp.meter import Meter
from kakuro_cp.reasoning.board import Board, Finding
from kakuro_cp.reasoning.cores.premises import Premises
from kakuro_cp.reasoning.cores.provers import fewest
from kakuro_cp.reasoning.cores.wording import Names
from kakuro_cp.solving.session import Session

# A premise stays in the core if it takes more nodes than this to show that it can go.
_NODES_FOR_ONE, _NODES_FOR_ALL = 2_000, 30_000


def with_core(cell: int, digit: int, meter: Meter, board: Board) -> Finding | None:
    """The refutation of a candidate from few premises; None if the search is too long for that."""
    premises, case = Premises(board.model, len(board.digits)), board.domains()
    case[cell] = 1 << digit
    session, last_node = Session(premises.model, meter), meter.decisions + _NODES_FOR_ALL

    def is_enough(chosen: list[int]) -> bool:
        if meter.decisions > last_node:
            return False
        kept = set(chosen)
        off = [index for index, owner in premises.owners.items() if owner not in kept]
        solutions, exhausted, _ = session.search(case, off, 1, board.open_count + _NODES_FOR_ONE)
        return exhausted and not solutions

    def distance(premise: int) -> float:
        others = map(board.at, premises.places_of(premise))
        return min((dist(board.at(cell), other) for other in others), default=0)

    if not is_enough(nearest := sorted(range(len(premises)), key=distance)):
        return None
    core = sorted(fewest(nearest, is_enough))
    if not (names := Names(board.puzzle, premises).of(core)):
        return None
    reasons = [
        Message("core.case", cell=board.at(cell), digit=board.symbol(digit), grounds=grounds)
        for grounds in (names, Message("core.premises", count=len(names), first=names[0]))
    ]
    read = (each for premise in core for each in premises.places_of(premise))
    return board.elimination(reasons, filter(board.is_cell, read), {cell: 1 << digit})
