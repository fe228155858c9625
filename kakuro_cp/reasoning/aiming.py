"""Aim the contradictions of a long way at one digit.

The shortest contradiction comes first, wherever it is, so dozens may pass before a digit shows. A
few longer ones, which refute all the rivals of one digit, are then less to follow.
"""

from collections.abc import Iterator, Sequence

from kakuro_cp.meter import Meter
from kakuro_cp.reasoning.assumptions import chain_lengths, refutation
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.lookahead import Lookahead
from kakuro_cp.reasoning.shortening import Way, length_of, shortest_way, whole_way
from kakuro_cp.reasoning.worksheet import Worksheet
from kakuro_cp.shared.masks import values_of

Rivals = list[tuple[int, int]]
"""The (cell, digit) pairs without which a digit is a naked or a hidden single."""


def aimed(
    way: Way, board: Worksheet, solution: Sequence[int], meter: Meter, most: int | None
) -> Way:
    """This way, unless it has contradictions and aiming them gives a shorter one."""
    technique = next((technique for technique, finding in way if finding.chain), None)
    if technique is None:
        return way
    ahead = Lookahead(board, solution, meter, below=technique.cost)
    ahead.explore()
    while not ahead.reachable:
        if not (targets := _targets(ahead.board, solution, meter)):
            return way
        for cell, digit in targets:
            if finding := refutation(ahead.board, cell, digit):
                ahead.record(technique, finding)
        ahead.explore()
    goals = list(ahead.reachable.values())
    other = shortest_way(board, ahead, goals, most=most) or whole_way(board, ahead, goals[0])
    return min(way, other, key=length_of)


def _targets(board: Board, solution: Sequence[int], meter: Meter) -> Rivals:
    """The rivals that fail in the fewest links. If each digit has one that holds, any candidate."""
    lengths = chain_lengths(board, solution, meter)
    choices = [rivals for rivals in _rivals(board, solution) if lengths.keys() >= set(rivals)]
    choices = choices or [[candidate] for candidate in lengths]
    # The supposition and the conclusion are steps too.
    return min(choices, key=lambda rivals: sum(lengths[each] + 2 for each in rivals), default=[])


def _rivals(board: Board, solution: Sequence[int]) -> Iterator[Rivals]:
    for cell in board.open_cells():
        digit = solution[cell]
        yield [(cell, other) for other in values_of(board.candidates[cell]) if other != digit]
        for house in board.groups_of[cell]:
            if house.shape:
                yield [(other, digit) for other in board.places(house, digit) if other != cell]
