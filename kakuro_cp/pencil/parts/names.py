"""Labels that many puzzles share. Each is made once, as a phrase costs more than a constraint."""

from functools import lru_cache

from kakuro_cp.language.phrases import Phrase
from kakuro_cp.shared.words import Cell

_remembered = lru_cache(maxsize=4096)


@_remembered
def row_name(row: int) -> str:
    return Phrase("row {number}", number=row + 1)


@_remembered
def column_name(col: int) -> str:
    return Phrase("column {number}", number=col + 1)


@_remembered
def region_at(cell: Cell) -> str:
    return Phrase("the region at {cell}", cell=cell)


@_remembered
def clue_at(value: object, cell: Cell) -> str:
    return Phrase("the {value} at {cell}", value=value, cell=cell)
