"""The phrases in which the techniques speak of a sum and its combinations."""

from collections.abc import Mapping, Sequence

from kakuro_cp.language import Listing, Phrase
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.fillings import usable_digits
from kakuro_cp.reasoning.groups import Group
from kakuro_cp.shared.masks import values_of

_MOST_SETS_TOLD = 12


def digit_set(board: Board, mask: int) -> str:
    return "{" + ",".join(map(board.symbol, values_of(mask))) + "}"


def sets(board: Board, masks: Sequence[int]) -> Phrase | Listing:
    if len(masks) > _MOST_SETS_TOLD:
        return Phrase("sum.many_sets", count=len(masks))
    return Listing((digit_set(board, mask) for mask in masks), "or")


def leaving(board: Board, run: Group, taken: Mapping[int, Group], left: list[int]) -> list[Phrase]:
    """What other runs take and leave: with their names, without, and without their digits."""
    theirs = [digit_set(board, mask | run.placed) for mask in taken]
    named = [Phrase("sum.takes", run=o.name, digits=s) for o, s in zip(taken.values(), theirs)]
    ways = named, Phrase("sum.others_take", sets=theirs), Phrase("sum.many_taken", count=len(taken))
    rest = {"sets": sets(board, left), "part": open_part(run)}
    return [Phrase("sum.leaves", holders=holders, **rest) for holders in ways]


def fitting(board: Board, run: Group, masks: Sequence[int]) -> Phrase:
    if len(masks) > _MOST_SETS_TOLD:
        return Phrase("sum.many_fit", count=len(masks), part=open_part(run))
    return Phrase("sum.fitting", sets=sets(board, masks), part=open_part(run))


def made_of(board: Board, run: Group, key: str = "sum.is") -> Phrase:
    """The combinations that follow from the total and the placed digits."""
    if len(run.open) == len(run.cells):
        subject = Phrase("sum.whole", run=run.name, cells=_open_cells(run))
    else:
        subject = Phrase("sum.begun", run=run.name, remainder=_remainder(board, run))
    return Phrase(key, subject=subject, sets=sets(board, run.options))


def open_part(run: Group) -> object:
    return Phrase("sum.rest_of", run=run.name) if len(run.open) < len(run.cells) else run.name


def uses(board: Board, run: Group) -> Phrase:
    key, masks = ("sum.is", run.options) if len(run.options) < 3 else ("sum.uses", [run.usable])
    fact = Phrase(key, subject=_remainder(board, run), sets=sets(board, masks))
    return Phrase("sum.along", direction=run.direction, fact=fact)


def _open_cells(run: Group) -> Phrase:
    count = len(run.open)
    return Phrase("sum.cells", number=Phrase(f"number.{count}") if count < 10 else count, n=count)


def _remainder(board: Board, run: Group) -> Phrase:
    cells = _open_cells(run)
    if len(run.open) == len(run.cells):
        return Phrase("sum.total", total=run.rest, cells=cells)
    if in_the_way := usable_digits(len(run.open), run.rest, run.digits) & run.placed:
        used = board.spelled(in_the_way)
        return Phrase("sum.remainder_without", total=run.rest, cells=cells, digits=used)
    return Phrase("sum.remainder", total=run.rest, cells=cells)
