"""Techniques for Sudoku. A board's groups are its rows, then its columns, then its boxes."""

from collections.abc import Iterable, Iterator
from itertools import combinations, permutations

from kakuro_cp.reasoning.board import Board, Finding, Group
from kakuro_cp.reasoning.subsets import closed_sets
from kakuro_cp.shared.masks import highest, is_single, lowest, values_of
from kakuro_cp.shared.words import listing


def last_cell(board: Board, unit: Group) -> Finding | None:
    if len(unit.open) != 1:
        return None
    digit = highest(unit.free)
    reason = f"{unit.name} lacks only {board.symbol(digit)}"
    return board.placement(reason, unit.cells, unit.open[0], digit)


def hidden_single(in_box: bool, board: Board, unit: Group) -> Finding | None:
    if (board.groups_of[unit.cells[0]][2] is unit) != in_box:
        return None
    once = twice = 0
    for cell in unit.open:
        twice |= once & board.candidates[cell]
        once |= board.candidates[cell]
    if once == twice:
        return None
    digit = lowest(once & ~twice)
    reason = f"{unit.name} has only one place left for {board.symbol(digit)}"
    return board.placement(reason, unit.cells, board.places(unit, digit)[0], digit)


def locked_candidates(board: Board, unit: Group) -> Finding | None:
    groups_of, spots = board.groups_of, board.spots(unit)
    for digit in values_of(unit.free):
        first, last = unit.cells[lowest(spots[digit])], unit.cells[highest(spots[digit])]
        for other in groups_of[first]:
            if other is unit or other not in groups_of[last]:
                continue
            places = board.places(unit, digit)
            if all(other in groups_of[cell] for cell in places):
                outside = (cell for cell in other.open if cell not in places)
                if remove := board.removable(outside, 1 << digit):
                    reason = f"the {board.symbol(digit)} of {unit.name} must lie in {other.name}"
                    return board.elimination(reason, unit.open, remove)
    return None


def fish(size: int, board: Board, digit: int) -> Finding | None:
    """`size` lines that have a digit only on `size` crossing lines use up that digit there."""
    side = board.cols
    rows, columns = board.groups[:side], board.groups[side : 2 * side]
    for lines, crossing in ((columns, rows), (rows, columns)):
        for chosen, covered in closed_sets([board.spots(line)[digit] for line in lines], size):
            inside = [cell for index in chosen for cell in lines[index].open]
            covers = [crossing[index] for index in values_of(covered)]
            outside = (cell for line in covers for cell in line.open if cell not in inside)
            if remove := board.removable(outside, 1 << digit):
                reason = (
                    f"{listing(lines[index].name for index in chosen)} have "
                    f"{board.symbol(digit)} only in {listing(line.name for line in covers)}"
                )
                return board.elimination(reason, inside, remove)
    return None


def turbot_fish(board: Board, digit: int) -> Finding | None:
    """Two units with two places each for a digit, joined at one end: skyscrapers and kites."""
    for (first, a, b), (second, c, d) in combinations(_two_places(board, digit), 2):
        if not _see(board, b, c) or len({a, b, c, d}) < 4:
            continue
        if remove := _seen_by_all(board, (a, d), 1 << digit):
            reason = (
                f"{board.symbol(digit)} is at {board.names((a, b), 'or')} in {first.name} and "
                f"at {board.names((c, d), 'or')} in {second.name}, but not at both "
                f"{board.names((b, c))}, which puts it at {board.names((a, d), 'or')}"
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
                first, second, middle = (
                    f"{board.name(cell)} is {board.spelled(candidates[cell], 'or')}"
                    for cell in (a, b, pivot)
                )
                reason = (
                    f"{first}, {second}, and beside both {middle}, which puts "
                    f"{board.spelled(shared)} at {board.names(holders, 'or')}"
                )
                return board.elimination(reason, (pivot, a, b), remove)
    return None


def w_wing(board: Board) -> Finding | None:
    """Two cells of {x,y} that cannot both be x, or a unit would have no place for x."""
    candidates = board.candidates
    for a, b in combinations(_cells_with(board, 2), 2):
        if candidates[a] != candidates[b]:
            continue
        for x, y in permutations(values_of(candidates[a])):
            if not (remove := _seen_by_all(board, (a, b), 1 << y)):
                continue
            for unit, near_a, near_b in _two_places(board, x):
                if not {a, b} & {near_a, near_b} and _see(board, a, near_a) & _see(
                    board, b, near_b
                ):
                    reason = (
                        f"{board.names((a, b))} are each {board.spelled(candidates[a], 'or')}, and "
                        f"if both were {board.symbol(x)} then {unit.name} would have none"
                    )
                    return board.elimination(reason, (a, b, *unit.open), remove)
    return None


def _cells_with(board: Board, count: int) -> list[int]:
    return [cell for cell, mask in enumerate(board.candidates) if mask.bit_count() == count]


def _two_places(board: Board, digit: int) -> Iterator[tuple[Group, int, int]]:
    """The units with just two places for a digit, once in each order."""
    for unit in board.groups:
        if (spots := board.spots(unit)[digit]).bit_count() == 2:
            first, last = unit.cells[lowest(spots)], unit.cells[highest(spots)]
            yield unit, first, last
            yield unit, last, first


def _see(board: Board, a: int, b: int) -> bool:
    (row, col, box), others = board.groups_of[a], board.groups_of[b]
    return a != b and (row is others[0] or col is others[1] or box is others[2])


def _seen_by_all(board: Board, cells: Iterable[int], mask: int) -> dict[int, int]:
    first, *others = cells
    peers = (cell for unit in board.groups_of[first] for cell in unit.open if cell != first)
    holding = sorted(board.removable(peers, mask).items())
    return {c: bits for c, bits in holding if all(_see(board, c, o) for o in others)}
