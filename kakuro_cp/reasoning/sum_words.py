"""The phrases in which the techniques speak of a sum and its combinations."""

from collections.abc import Mapping, Sequence

from kakuro_cp.language.messages import Message, Series
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.fillings import usable_digits
from kakuro_cp.reasoning.groups import Group
from kakuro_cp.shared.masks import values_of

_MOST_SETS_LISTED = 12


def digit_set(board: Board, mask: int) -> str:
    return "{" + ",".join(map(board.symbol, values_of(mask))) + "}"


def sets(board: Board, masks: Sequence[int]) -> Message | Series:
    if len(masks) > _MOST_SETS_LISTED:
        return Message("sum.many_sets", count=len(masks))
    return Series((digit_set(board, mask) for mask in masks), "or")


def leaving(board: Board, run: Group, taken: Mapping[int, Group], left: list[int]) -> list[Message]:
    """What other runs take and leave: with their names, without, and without their digits."""
    theirs = [digit_set(board, mask | run.placed) for mask in taken]
    named = [Message("sum.takes", run=o.name, digits=s) for o, s in zip(taken.values(), theirs)]
    ways = (
        named,
        Message("sum.others_take", sets=theirs),
        Message("sum.many_taken", count=len(taken)),
    )
    rest = {"sets": sets(board, left), "part": open_part(run)}
    return [Message("sum.leaves", holders=holders, **rest) for holders in ways]


def fitting(board: Board, run: Group, masks: Sequence[int]) -> Message:
    if len(masks) > _MOST_SETS_LISTED:
        return Message("sum.many_fit", count=len(masks), part=open_part(run))
    return Message("sum.fitting", sets=sets(board, masks), part=open_part(run))


def made_of(board: Board, run: Group, key: str = "sum.is") -> Message:
    """The combinations that follow from the total and the placed digits."""
    if len(run.open) == len(run.cells):
        subject = Message("sum.whole", run=run.name, cells=_open_cells(run))
    else:
        subject = Message("sum.begun", run=run.name, remainder=_remainder(board, run))
    return Message(key, subject=subject, sets=sets(board, run.options))


def open_part(run: Group) -> object:
    return Message("sum.rest_of", run=run.name) if len(run.open) < len(run.cells) else run.name


def uses(board: Board, run: Group) -> Message:
    key, masks = ("sum.is", run.options) if len(run.options) < 3 else ("sum.uses", [run.usable])
    fact = Message(key, subject=_remainder(board, run), sets=sets(board, masks))
    return Message("sum.along", direction=Phrase(run.direction), fact=fact)


def _open_cells(run: Group) -> Message:
    count = len(run.open)
    return Message("sum.cells", number=Message(f"number.{count}") if count < 10 else count, n=count)


def _remainder(board: Board, run: Group) -> Message:
    cells = _open_cells(run)
    if len(run.open) == len(run.cells):
        return Message("sum.total", total=run.rest, cells=cells)
    if in_the_way := usable_digits(len(run.open), run.rest, run.digits) & run.placed:
        used = board.spelled(in_the_way)
        return Message("sum.remainder_without", total=run.rest, cells=cells, digits=used)
    return Message("sum.remainder", total=run.rest, cells=cells)
