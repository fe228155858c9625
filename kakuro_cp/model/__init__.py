"""The solver-free description of a puzzle: plain data between puzzles and encoders.

A `Model` has variables, numbered from 0, and constraints. A `Builder` makes one. Every constraint
has a label, any object whose `str` says what the constraint is in the puzzle's words; it is only
turned into text when somebody reads it. One that comes from a clue has that clue's source as its
`clue`; one that rests on several clues has a frozenset of their sources.
"""

from kakuro_cp.model.base import Model
from kakuro_cp.model.builder import Builder
from kakuro_cp.model.conditions import BOOLEAN, Condition, Values, among, differs, domain, equals
from kakuro_cp.model.connected import Connected
from kakuro_cp.model.constraints import (
    AllDifferent,
    Clause,
    Constraint,
    Count,
    DistinctCombinations,
    DistinctSum,
    Linear,
    Table,
)
from kakuro_cp.model.grids import CellGrid
from kakuro_cp.model.regular import Regular

__all__ = [
    "BOOLEAN",
    "AllDifferent",
    "Builder",
    "CellGrid",
    "Clause",
    "Condition",
    "Connected",
    "Constraint",
    "Count",
    "DistinctCombinations",
    "DistinctSum",
    "Linear",
    "Model",
    "Regular",
    "Table",
    "Values",
    "among",
    "differs",
    "domain",
    "equals",
]
