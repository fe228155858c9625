"""What several kinds of pencil puzzle share. A kind of your own may use all of it."""

from kakuro_cp.pencil.parts import checking, marks
from kakuro_cp.pencil.parts.areas import island, reach
from kakuro_cp.pencil.parts.digits import DigitPuzzle, latin_square
from kakuro_cp.pencil.parts.edges import BorderPuzzle, EdgePuzzle, LinePuzzle, between
from kakuro_cp.pencil.parts.kind import (
    Cell,
    Entries,
    Grid,
    Kind,
    Place,
    RegionRules,
    Squares,
    Violations,
)
from kakuro_cp.pencil.parts.outside import OutsideClue
from kakuro_cp.pencil.parts.partitions import UnlikeAreas
from kakuro_cp.pencil.parts.regions import cells_by_region, region_name
from kakuro_cp.pencil.parts.shading import ShadingPuzzle

__all__ = [
    "BorderPuzzle",
    "Cell",
    "DigitPuzzle",
    "EdgePuzzle",
    "Entries",
    "Grid",
    "Kind",
    "LinePuzzle",
    "OutsideClue",
    "Place",
    "RegionRules",
    "ShadingPuzzle",
    "Squares",
    "UnlikeAreas",
    "Violations",
    "between",
    "cells_by_region",
    "checking",
    "island",
    "latin_square",
    "marks",
    "reach",
    "region_name",
]
