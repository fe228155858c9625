"""The cells that a diagnosis marks in its picture."""

from collections.abc import Container, Iterable, Mapping, Sequence

from kakuro_cp.diagnosis.repairs import Repair
from kakuro_cp.drawing.highlights import FAULT, FOCUS, NOTICE, Highlights
from kakuro_cp.puzzles.statements import Clue, Statement
from kakuro_cp.search import Status
from kakuro_cp.shared.words import Cell


def of_findings(
    conflict: Sequence[Statement],
    repairs: Sequence[Repair],
    open_cells: Mapping[Cell, Sequence[int]],
    givens: Iterable[Cell],
    unfinished: Container[Cell],
) -> Highlights:
    """A conflict is yellow and its best suspects red. Open cells are yellow, and givens green."""
    cells = [cell for member in conflict for cell in (*member.cells, *_place(member))]
    best = [repair for repair in repairs if repair.status is Status.UNIQUE] or repairs
    colours = dict.fromkeys([*cells, *open_cells], NOTICE)
    colours |= {cell: FAULT for repair in best for cell in _place(repair.target)}
    candidates = {cell: digits for cell, digits in open_cells.items() if cell not in unfinished}
    return Highlights(colours | dict.fromkeys(givens, FOCUS), candidates)


def _place(statement: Statement) -> Sequence[Cell]:
    """The cell in which it is written. For a clue with none, such as a sign, all its cells."""
    if isinstance(statement, Clue) and statement.written_at:
        return [statement.written_at]
    return statement.cells
