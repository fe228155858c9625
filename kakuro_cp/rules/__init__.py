"""The rules of variant Sudoku, for `Sudoku(rows, rules=[...])`. Subclass `Rule` for your own."""

from kakuro_cp.rules.base import Grid, Rule
from kakuro_cp.rules.edges import XV, BlackDot, NegativeRatio, NegativeXV, NonConsecutive, WhiteDot
from kakuro_cp.rules.groups import (
    Cage,
    Clone,
    Even,
    ExtraRegion,
    Maximum,
    Minimum,
    Odd,
    OneOf,
    Quadruple,
)
from kakuro_cp.rules.lines import Arrow, BetweenLine, Palindrome, Renban, Thermometer, Whisper
from kakuro_cp.rules.outside import LittleKiller, Sandwich
from kakuro_cp.rules.whole_grid import (
    AntiKing,
    AntiKnight,
    DisjointGroups,
    FallingDiagonal,
    RisingDiagonal,
)

__all__ = [
    "XV",
    "AntiKing",
    "AntiKnight",
    "Arrow",
    "BetweenLine",
    "BlackDot",
    "Cage",
    "Clone",
    "DisjointGroups",
    "Even",
    "ExtraRegion",
    "FallingDiagonal",
    "Grid",
    "LittleKiller",
    "Maximum",
    "Minimum",
    "NegativeRatio",
    "NegativeXV",
    "NonConsecutive",
    "Odd",
    "OneOf",
    "Palindrome",
    "Quadruple",
    "Renban",
    "RisingDiagonal",
    "Rule",
    "Sandwich",
    "Thermometer",
    "Whisper",
    "WhiteDot",
]
