"""Techniques that rest on houses: groups that must hold every one of their digits."""

from collections.abc import Iterable, Iterator
from itertools import combinations, permutations

from kakuro_cp.language.messages import Message, Series
from kakuro_cp.reasoning.board import Board, Finding
from kakuro_cp.reasoning.groups import LINE_SHAPES, Group
from kakuro_cp.reasoning.subsets import closed_sets
from kakuro_cp.shared.masks import highest, is_single, lowest, values_of


def last_cell(board: Board, house: Group) -> Finding | None:
    if len(house.open) != 1:
        return None
    digit = highest(house.free)
    reason = Message("house.lacks", house=house.name, digit=board.symbol(digit))
    return board.placement(reason, house.cells, house.open[0], digit)


def hidden_single(in_line: bool, board: Board, house: Group) -> Finding | None:
    if (house.shape in LINE_SHAPES) != in_line:
        return None
    once = twice = 0
    for cell in house.open:
        twice |= once & board.candidates[cell]
        once |= board.candidates[cell]
    if once == twice:
        return None
    digit = lowest(once & ~twice)
    reason = Message("house.one_place", house=house.name, digit=board.symbol(digit))
    return board.placement(reason, house.cells, board.places(house, digit)[0], digit)


def locked_candidates(board: Board, house: Group) -> Finding | None:
    groups_of, spots = board.groups_of, board.spots(house)
    for digit in values_of(house.free):
        first, last = house.cells[lowest(spots[digit])], house.cells[highest(spots[digit])]
        for other in groups_of[first]:
            if other is house or not other.cells[2:] or other not in groups_of[last]:
                continue
            places = board.places(house, digit)
            if all(other in groups_of[cell] for cell in places):
                outside = (cell for cell in other.open if cell not in places)
                if remove := board.removable(outside, 1 << digit):
                    reason = Message(
                        "house.locked",
                        digit=board.symbol(digit),
                        house=house.name,
                        other=other.name,
                    )
                    return board.elimination(reason, house.open, remove)
    return None


def fish(size: int, board: Board, digit: int) -> Finding | None:
    """`size` lines that have a digit only on `size` crossing lines use up that digit there."""
    assert board.lattice
    rows, columns = board.lattice
    for lines, crossing in ((columns, rows), (rows, columns)):
        for chosen, covered in closed_sets([board.spots(line)[digit] for line in lines], size):
            inside = [cell for index in chosen for cell in lines[index].open]
            covers = [crossing[index] for index in values_of(covered)]
            outside = (cell for line in covers for cell in line.open if cell not in inside)
            if remove := board.removable(outside, 1 << digit):
                reason = Message(
                    "house.fish",
                    lines=[lines[index].name for index in chosen],
                    digit=board.symbol(digit),
                    covers=Series((line.name for line in covers), "among"),
                )
                return board.elimination(reason, inside, remove)
    return None


def turbot_fish(board: Board, digit: int) -> Finding | None:
    """Two houses with two places each for a digit, joined at one end: skyscrapers and kites."""
    for (first, a, b), (second, c, d) in combinations(_two_places(board, digit), 2):
        if not _see(board, b, c) or len({a, b, c, d}) < 4:
            continue
        if remove := _seen_by_all(board, (a, d), 1 << digit):
            reason = Message(
                "house.turbot",
                digit=board.symbol(digit),
                first=first.name,
                first_places=board.names((a, b), "or"),
                second=second.name,
                second_places=board.names((c, d), "or"),
                joined=board.names((b, c)),
                ends=board.names((a, d), "or"),
            )
            return board.elimination(reason, [*first.open, *second.open], remove)
    return None


def wing(pivot_size: int, board: Board) -> Finding | None:
    """A pivot of {x,y} or {x,y,z} that sees an {x,z} and a {y,z}: one of the three is z."""
    candidates, pairs = board.candidates, _cells_with(board, 2)
    for pivot in _cells_with(board, pivot_size):
        held = candidates[pivot]
        seen = [
            cell
            for cell in pairs
            if (candidates[cell] & held).bit_count() == pivot_size - 1 and _see(board, pivot, cell)
        ]
        for a, b in combinations(seen, 2):
            shared, either = candidates[a] & candidates[b], candidates[a] | candidates[b]
            if not is_single(shared) or held | shared != either:
                continue
            holders = (a, b) if pivot_size == 2 else (a, b, pivot)
            if remove := _seen_by_all(board, holders, shared):
                reason = Message(
                    "house.wing",
                    first=board.holding(a),
                    second=board.holding(b),
                    pivot=board.at(pivot),
                    held=board.spelled(held, "or"),
                    digit=board.spelled(shared),
                    holders=board.names(holders, "or"),
                )
                return board.elimination(reason, (pivot, a, b), remove)
    return None


def w_wing(board: Board) -> Finding | None:
    """Two cells of {x,y} that cannot both be x, or a house would have no place for x."""
    candidates = board.candidates
    for a, b in combinations(_cells_with(board, 2), 2):
        if candidates[a] != candidates[b]:
            continue
        for x, y in permutations(values_of(candidates[a])):
            if not (remove := _seen_by_all(board, (a, b), 1 << y)):
                continue
            for house, near_a, near_b in _two_places(board, x):
                apart = not {a, b} & {near_a, near_b}
                if apart and _see(board, a, near_a) and _see(board, b, near_b):
                    reason = Message(
                        "house.w_wing",
                        cells=board.names((a, b)),
                        digits=board.spelled(candidates[a], "or"),
                        digit=board.symbol(x),
                        house=house.name,
                    )
                    return board.elimination(reason, (a, b, *house.open), remove)
    return None


def _cells_with(board: Board, count: int) -> list[int]:
    return [cell for cell, mask in enumerate(board.candidates) if mask.bit_count() == count]


def _two_places(board: Board, digit: int) -> Iterator[tuple[Group, int, int]]:
    """The houses with just two places for a digit, once in each order."""
    for house in board.houses:
        if (spots := board.spots(house)[digit]).bit_count() == 2:
            first, last = house.cells[lowest(spots)], house.cells[highest(spots)]
            yield house, first, last
            yield house, last, first


def _see(board: Board, a: int, b: int) -> bool:
    return a != b and board.memberships[a] & board.memberships[b] != 0


def _seen_by_all(board: Board, cells: Iterable[int], mask: int) -> dict[int, int]:
    first, *others = cells
    peers = (cell for group in board.groups_of[first] for cell in group.open if cell != first)
    holding = sorted(board.removable(peers, mask).items())
    return {c: bits for c, bits in holding if all(_see(board, c, o) for o in others)}
