"""Quasigroup completion: every row and column holds each number once."""

from collections import defaultdict
from dataclasses import dataclass, field

from kakuro_cp.drawing.layout import Layout
from kakuro_cp.errors import PuzzleError
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.model import AllDifferent, Builder, Model
from kakuro_cp.puzzles.base import (
    Grid,
    Violation,
    repetition,
    shape_violations,
)
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.sudoku.check import cell_violations
from kakuro_cp.shared.limits import MAX_QUASIGROUP_ORDER

_ROW, _COLUMN = "row {number}", "column {number}"


@dataclass(frozen=True, repr=False)
class Quasigroup(GridPuzzle):
    """A Latin square to complete, with 0 for a hole."""

    kind = "quasigroup"

    grid: Grid
    title: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        vars(self)["grid"] = tuple(map(tuple, self.grid))
        if not 1 <= self.rows <= MAX_QUASIGROUP_ORDER or any(
            len(r) != self.rows for r in self.grid
        ):
            raise PuzzleError(
                f"a quasigroup has 1 to {MAX_QUASIGROUP_ORDER} rows, and as many columns"
            )

    def model(self) -> Model:
        builder, givens, every = Builder(), self.cells, range(1, self.rows + 1)
        numbers = builder.grid(self.rows, self.cols, lambda c: [givens[c]] if givens[c] else every)
        for name, lines in (_ROW, numbers.rows()), (_COLUMN, numbers.columns()):
            for number, line in enumerate(lines, 1):
                builder.add(AllDifferent(numbers.at(line), Phrase(name, number=number)))
        return builder.model()

    def check(self, solution: Grid) -> list[Violation]:
        if violations := shape_violations(solution, self.rows, self.cols):
            return violations
        violations = cell_violations(self.grid, solution, str)
        places = defaultdict(list)
        for row, col in self.cells:
            held = solution[row][col]
            places[_ROW, row, held].append((row, col))
            places[_COLUMN, col, held].append((row, col))
        for (name, line, held), cells in places.items():
            if held and len(cells) > 1:
                violations.append(repetition(Phrase(name, number=line + 1), held, cells))
        return violations

    def layout(self) -> Layout:
        rule = "Each row and column holds every digit from {first} to {last} once."
        symbols = [str(number) for number in range(1, self.rows + 1)]
        rules = [Phrase(rule, first=1, last=self.rows)]
        return Layout(self.rows, self.cols, symbols, list(self.cells), rules)

    def __repr__(self) -> str:
        holes = sum(row.count(0) for row in self.grid)
        return f"<Quasigroup of order {self.rows}, with {holes:,} empty>"
