"""Kinds in which each cell takes a digit."""

from dataclasses import dataclass, replace

from kakuro_cp.drawing.layout import Layout
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.model import AllDifferent, Builder, CellGrid, domain
from kakuro_cp.pencil.parts import marks, names
from kakuro_cp.pencil.parts.kind import Cell, Entries, Grid, Kind, Violations
from kakuro_cp.puzzles.base import Violation, shape_violations, wrong_digit
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.shared.arguments import whole_number
from kakuro_cp.shared.words import cell_name


@dataclass(frozen=True, repr=False)
class DigitPuzzle(Kind, GridPuzzle):
    """The numbers in its grid are givens, and 0 is an empty cell. A blank is 0 in `violations`."""

    largest_side = 25
    number_range = range(1, 26)
    empty = 0
    recipe = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        largest = self.largest_digit
        if any(type(s) is int and s > largest for s in set().union(*self.grid)):
            for cell, given in self.cells.items():
                whole_number(given or 1, f"the given at {cell_name(cell)}", 1, largest)

    @property
    def largest_digit(self) -> int:
        return self.rows

    def digits(self, builder: Builder, most: dict[Cell, int] | None = None) -> CellGrid[int]:
        """The model's first variables, for the cells that take a digit: 1 to `most` of each."""
        givens, any_digit = self.cells, domain(range(1, self.largest_digit + 1))
        variables = builder.grid(self.rows, self.cols, [0])
        for cell in variables.keys() - givens.keys():
            del variables[cell]
        for (cell, given), variable in zip(givens.items(), variables.values()):
            allowed = (2 << most[cell]) - 2 if most else any_digit
            builder.domains[variable] = allowed & 1 << given if given else allowed
        return variables

    def check(self, solution: Grid) -> list[Violation]:
        if misfit := shape_violations(solution, self.rows, self.cols):
            return misfit
        held = {cell: solution[cell[0]][cell[1]] for cell in self.cells}
        return [*self.misfits(held), *self.violations(held)]

    def misfits(self, held: Entries) -> Violations:
        largest = self.largest_digit
        for cell, given in self.cells.items():
            if given and held[cell] != given:
                wanted = Phrase("the given {digit}", digit=given)
                yield wrong_digit(cell, held[cell] or None, wanted)
            elif not 1 <= held[cell] <= largest:
                yield wrong_digit(cell, held[cell] or None, f"1-{largest}")

    def numbers(self) -> dict[Cell, int]:
        return {}

    def layout(self) -> Layout:
        beside = self.outside_clues()
        return replace(
            super().layout(),
            symbols=[str(digit) for digit in range(1, self.largest_digit + 1)],
            cells=list(self.cells),
            marks=[marks.label(clue.position, clue.value, size=0.46) for clue in beside],
            margin=1 if beside else 0,
            headroom=(0, 0),
        )

    def show(self, solution: Grid | None = None) -> str:
        return GridPuzzle.show(self, solution)


def latin_square(builder: Builder, digits: CellGrid[int]) -> None:
    """Add that no row and no column repeats a digit.

    >>> from kakuro_cp.model import Builder
    >>> from kakuro_cp.pencil.parts import latin_square
    >>> builder = Builder()
    >>> latin_square(builder, builder.grid(2, 2, [1, 2]))
    >>> [str(constraint.label) for constraint in builder.constraints]
    ['row 1', 'row 2', 'column 1', 'column 2']
    """
    for row, cells in enumerate(digits.rows()):
        builder.add(AllDifferent(digits.at(cells), names.row_name(row)))
    for col, cells in enumerate(digits.columns()):
        builder.add(AllDifferent(digits.at(cells), names.column_name(col)))
