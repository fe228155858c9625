"""Techniques that rest only on the digits of a group being different. Both kinds use them."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from kakuro_cp.masks import common, highest, is_single, mask_of, union, values_of
from kakuro_cp.reasoning.board import Board, Finding, Group


def naked_single(board: Board, group: Group) -> Finding | None:
    for cell in group.open:
        if is_single(board.candidates[cell]):
            digit, groups = highest(board.candidates[cell]), board.groups_of[cell]
            lines = "runs" if board.puzzle.kind == "kakuro" else "row, column and box"
            if is_single(board.all_digits & ~union(~group.free for group in groups)):
                reason = f"every other digit is already in the {lines} of {board.name(cell)}"
                seen = [c for group in groups for c in group.cells if board.digits[c]]
                return board.placement(reason, seen, cell, digit)
            reason = f"the eliminations so far leave {board.name(cell)} one candidate"
            return board.placement(reason, (), cell, digit)
    return None


def naked_subset(size: int, board: Board, group: Group) -> Finding | None:
    if len(group.open) <= size:
        return None
    for cells, digits in closed_sets({cell: board.candidates[cell] for cell in group.open}, size):
        if remove := board.removable((c for c in group.open if c not in cells), digits):
            reason = (
                f"in {group.name}, {board.names(cells)} share just {board.spelled(digits)} "
                "and use them up"
            )
            return board.elimination(reason, cells, remove)
    return None


def hidden_subset(size: int, board: Board, group: Group) -> Finding | None:
    if len(group.open) <= size:
        return None
    needed = values_of(required_digits(board, group))
    if len(needed) < size:
        return None
    for digits, places in closed_sets({d: mask_of(board.places(group, d)) for d in needed}, size):
        cells = [cell for cell in group.open if places >> cell & 1]
        if remove := board.removable(cells, ~mask_of(digits)):
            reason = (
                f"{group.name} needs {board.spelled(mask_of(digits))}, which fit only in "
                f"{board.names(cells)}"
            )
            return board.elimination(reason, group.open, remove)
    return None


def required_digits(board: Board, group: Group) -> int:
    """The digits that the open cells of a group must hold somewhere."""
    if not group.clue:
        return group.free if group.free.bit_count() == len(group.open) else 0
    return group.free & common(board.fitting(group))


def closed_sets(masks: Mapping[int, int], size: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each choice of `size` keys whose masks have only `size` bits among them, with those bits."""
    small = [key for key, mask in masks.items() if 0 < mask.bit_count() <= size]
    for keys in combinations(small, size):
        if (bits := union(map(masks.__getitem__, keys))).bit_count() == size:
            yield keys, bits
