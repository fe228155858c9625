"""Techniques for sums among houses, as in a Killer: the rule of 45, and a cage's locked digit."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from kakuro_cp.language.messages import Message, Series
from kakuro_cp.reasoning import sum_words as words
from kakuro_cp.reasoning.areas import Leftover, open_total
from kakuro_cp.reasoning.board import Board, Finding
from kakuro_cp.reasoning.groups import Group
from kakuro_cp.shared.masks import common, values_of

_MOST_SUMS_LISTED = 6


def locked_digit(by_candidates: bool, board: Board, cage: Group) -> Finding | None:
    """A digit that a cage needs, and whose places there all lie in one house."""
    options = board.fitting(cage) if by_candidates else cage.options
    for digit in values_of(cage.free & common(options)):
        places = board.places(cage, digit)
        for house in board.groups_of[places[0]] if places else ():
            if house.shape and all(house in board.groups_of[cell] for cell in places):
                others = (cell for cell in house.open if cell not in places)
                if remove := board.removable(others, 1 << digit):
                    if not board.worded:
                        return board.elimination("", cage.cells, remove)
                    locked = {"digit": board.symbol(digit), "house": house.name}
                    needs = words.made_of(board, cage)
                    needs = words.fitting(board, cage, options) if by_candidates else needs
                    reasons = [
                        Message("cage.locked", reason=needs, **locked),
                        Message("cage.locked_briefly", cage=cage.name, **locked),
                    ]
                    return board.elimination(reasons, cage.cells, remove)
    return None


def one_left_over(several: bool, board: Board) -> Finding | None:
    for leftover in board.leftovers(several)[:1]:
        if len(leftover.cells) == 1:
            reason = _balance(board, leftover) if board.worded else ""
            return board.placement(reason, _grounds(leftover), leftover.cells[0], leftover.total)
    return None


def few_left_over(several: bool, sizes: Sequence[int], board: Board) -> Finding | None:
    """The cells left over are a sum, in which a digit may repeat unless its cells share a group."""
    candidates, memberships = board.candidates, board.memberships
    for leftover in board.leftovers(several):
        if len(cells := leftover.cells) not in sizes:
            continue
        masks = tuple([candidates[cell] for cell in cells])
        apart = tuple([memberships[a] & memberships[b] != 0 for a, b in combinations(cells, 2)])
        used, sums = _fillings(masks, apart, leftover.total)
        if used == masks:
            continue
        remove: dict[int, int] = {}
        for cell, mask in zip(cells, used):
            remove |= board.removable([cell], ~mask)
        if remove:
            reasons = _ways(board, leftover, sums) if board.worded else []
            return board.elimination(reasons, _grounds(leftover), remove)
    return None


@lru_cache(maxsize=4096)
def _fillings(
    masks: tuple[int, ...], apart: tuple[bool, ...], total: int
) -> tuple[tuple[int, ...], list[tuple[int, ...]]]:
    """The digits that each cell has in some way to make the total, and those ways."""
    pairs = [pair for pair, differ in zip(combinations(range(len(masks)), 2), apart) if differ]
    ways: list[tuple[int, ...]] = [()]
    for mask in masks[:-1]:
        ways = [(*way, digit) for way in ways for digit in values_of(mask)]
    ways = [(*way, d) for way in ways if (d := total - sum(way)) > 0 and masks[-1] >> d & 1]
    for a, b in pairs:
        ways = [way for way in ways if way[a] != way[b]]
    used = tuple([sum([1 << digit for digit in set(digits)]) for digits in zip(*ways)])
    return used, ways


def _ways(board: Board, leftover: Leftover, ways: Sequence[tuple[int, ...]]) -> list[Message]:
    """Wordings that list the sums in the cells' order, in any order, and not at all."""
    balance, unordered = _balance(board, leftover), {tuple(sorted(way)) for way in ways}
    reasons = [
        Message(
            key,
            balance=balance,
            sums=Series(("+".join(map(board.symbol, way)) for way in sorted(sums)), "or"),
        )
        for key, sums in (("area.in_order", ways), ("area.any_order", unordered))
        if len(sums) <= _MOST_SUMS_LISTED
    ]
    return [*reasons, Message("area.other_ways", balance=balance)]


def _grounds(leftover: Leftover) -> list[int]:
    return [cell for group in (*leftover.houses, *leftover.cages) for cell in group.open]


def _balance(board: Board, leftover: Leftover) -> Message:
    houses = leftover.houses
    area: object = [house.name for house in sorted(houses, key=lambda house: house.index)]
    if houses[2:] and (shape := houses[0].shape) in ("row", "column"):
        first, last = (board.at(h.cells[0])[shape == "column"] + 1 for h in (houses[0], houses[-1]))
        area = Message(f"area.{shape}s", first=first, last=last)
    return Message(
        "area.innies" if leftover.is_inside else "area.outies",
        area=area,
        total=open_total(houses),
        caged=sum(cage.rest for cage in leftover.cages),
        n=len(leftover.cages),
        rest=leftover.total,
        cells=board.names(leftover.cells),
    )
