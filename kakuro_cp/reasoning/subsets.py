"""Techniques that rest only on the digits of a group being different."""

from collections.abc import Iterator, Sequence

from kakuro_cp.language.messages import Message, Series
from kakuro_cp.language.phrases import as_noun
from kakuro_cp.reasoning.board import Board, Finding
from kakuro_cp.reasoning.groups import Group, shape_of
from kakuro_cp.shared.masks import common, highest, is_single, mask_of, union, values_of


def naked_single(board: Board, group: Group) -> Finding | None:
    candidates = board.candidates
    for cell in group.open:
        if candidates[cell].bit_count() == 1:
            digit, groups = highest(candidates[cell]), board.groups_of[cell]
            if not board.worded:
                return board.placement("", (), cell, digit)
            if reason := _all_seen(board, cell):
                seen = [c for group in groups for c in group.cells if board.digits[c]]
                return board.placement(reason, seen, cell, digit)
            reason = Message("single.left", cell=board.at(cell))
            return board.placement(reason, (), cell, digit)
    return None


def _all_seen(board: Board, cell: int) -> Message | None:
    """Beside houses and cages, any other group is named by the rule that makes it."""
    groups = board.groups_of[cell]
    placed, own = union(group.placed for group in groups), board.model.domains[cell]
    if not board.has_sums and sum(group.shape in ("row", "column") for group in groups) < 2:
        if not (placed & own and is_single(own & ~placed)):
            return None
        holders = Series(_holders(groups, own & placed), "or")
        return Message("single.named", cell=board.at(cell), groups=holders)
    if not is_single(board.all_digits & ~placed):
        return None
    plain = [group for group in groups if group.shape or group.total or not board.houses]
    barred = placed & ~union(group.placed for group in plain)
    seen = Message("single.seen", groups=_nouns(board, plain), cell=board.at(cell))
    if not barred:
        return seen
    labels = (board.setting.groups[group.index].label for group in groups if group.placed & barred)
    return Message(
        "single.barred", seen=seen, rules=Series(dict.fromkeys(map(as_noun, labels)), "or")
    )


def _holders(groups: Sequence[Group], digits: int) -> Iterator[object]:
    """The names of a few groups that have all these digits among them."""
    for group in sorted(groups, key=lambda group: -(group.placed & digits).bit_count()):
        if group.placed & digits:
            digits &= ~group.placed
            yield group.name


def _nouns(board: Board, groups: Sequence[Group]) -> Message | Series:
    """Such as "row, column and box"."""
    if board.houses:
        shapes = dict.fromkeys(group.shape or "cage" for group in groups)
        return Series((Message(f"shape.{shape}") for shape in shapes), "among")
    straight = all(shape_of(group.cells, board.cols) in ("row", "column") for group in groups)
    return Message("shape.runs" if straight else "shape.groups")


def naked_subset(size: int, board: Board, group: Group) -> Finding | None:
    if len(group.open) <= size:
        return None
    for chosen, digits in closed_sets([board.candidates[cell] for cell in group.open], size):
        cells = [group.open[index] for index in chosen]
        if remove := board.removable((c for c in group.open if c not in cells), digits):
            reason = Message(
                "subset.naked",
                group=group.name,
                cells=board.names(cells),
                digits=board.spelled(digits),
            )
            return board.elimination(reason, cells, remove)
    return None


def hidden_subset(size: int, board: Board, group: Group) -> Finding | None:
    if len(group.open) <= size:
        return None
    needed = required_digits(board, group)
    if needed.bit_count() < size:
        return None
    spots = board.spots(group)
    if needed != group.free:
        spots = [mask if needed >> digit & 1 else 0 for digit, mask in enumerate(spots)]
    for digits, places in closed_sets(spots, size):
        cells = [group.cells[index] for index in values_of(places)]
        if remove := board.removable(cells, ~mask_of(digits)):
            reason = Message(
                "subset.hidden",
                group=group.name,
                cells=board.names(cells),
                digits=board.spelled(mask_of(digits)),
            )
            return board.elimination(reason, group.open, remove)
    return None


def required_digits(board: Board, group: Group) -> int:
    """The digits that the open cells of a group must hold somewhere."""
    if not group.total:
        return group.free if group.free.bit_count() == len(group.open) else 0
    return group.free & common(board.fitting(group))


def closed_sets(masks: Sequence[int], size: int) -> list[tuple[tuple[int, ...], int]]:
    """Each choice of `size` masks, by index, that have only `size` bits among them, with those."""
    small = [(index, mask) for index, mask in enumerate(masks) if 0 < mask.bit_count() <= size]
    if len(small) < size:
        return []
    choices: list[tuple[tuple[int, ...], int]] = [((), 0)]
    closed = []
    for index, mask in small:
        for chosen, bits in choices.copy():
            if (count := (bits | mask).bit_count()) <= size:
                if len(chosen) < size - 1:
                    choices.append(((*chosen, index), bits | mask))
                elif count == size:
                    closed.append(((*chosen, index), bits | mask))
    return sorted(closed)
