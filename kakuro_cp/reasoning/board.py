"""A grid part-way to its solution: the digits placed, and the candidates left.

Inside this package a cell is an index, row * cols + col, and candidates are a bit mask.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from kakuro_cp.engine.chains import Prober
from kakuro_cp.engine.links import Chain
from kakuro_cp.model import Model
from kakuro_cp.puzzles.grid import GridPuzzle as GridPuzzle
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.sudoku import Sudoku, units
from kakuro_cp.reasoning.fillings import usable_digits
from kakuro_cp.shared.masks import ALL_DIGITS, fitting_combinations, mask_of, values_of
from kakuro_cp.shared.words import Cell, cell_name, listing


@dataclass(eq=False, slots=True)
class Group:
    """A unit or a run: cells whose digits differ. `clue` is 0 where they have no sum.

    `open` lists its empty cells, `free` masks the digits it lacks, and `rest` is the sum left.
    """

    index: int
    name: object
    cells: Sequence[int]
    clue: int
    open: list[int]
    free: int
    rest: int
    usable: int
    """The digits of the combinations that the clue and the placed digits leave."""
    alike: Sequence["Group"] = ()
    """Under the global rule, the runs that could hold the same combination, this one included."""
    fitting: list[int] | None = field(default=None, repr=False)
    spots: list[int] | None = field(default=None, repr=False)


@dataclass(slots=True)
class Finding:
    """A deduction. `cells` are all those whose candidates it rests on, or that it changes."""

    text: str
    cells: Sequence[int]
    place: tuple[int, int] | None = None
    remove: Mapping[int, int] = field(default_factory=dict)
    extra_cost: float = 0
    group: int | None = None
    """The index of the group in which it was found, for a technique that looks at one."""
    chain: Chain | None = None
    """The links of a contradiction, whose indices are those of the board's model."""


class Board:
    """Placing a digit strikes it from the other cells of its groups, without a step of its own.

    Unless it is `worded`, nobody reads the text of its findings, and a technique may leave it out.
    """

    def __init__(self, puzzle: GridPuzzle, worded: bool = True) -> None:
        self.puzzle, self.worded = puzzle, worded
        self.cols = cols = puzzle.cols
        is_sudoku = isinstance(puzzle, Sudoku)
        self.all_digits = mask_of(range(1, cols + 1)) if is_sudoku else ALL_DIGITS
        self.symbol = puzzle.symbol
        self.digits = [0] * (puzzle.rows * cols)
        self.candidates = self.digits.copy()
        """0 for a cell that is filled, or is not white."""
        self.groups_of: list[tuple[Group, ...]] = [()] * len(self.digits)
        self.groups = [self._group(n, *group) for n, group in enumerate(_groups(puzzle))]
        self.changed: list[Group] = []
        """A log of the groups whose cells have changed."""
        self.lost: list[int] = []
        """A log of the masks of the candidates that were removed."""
        self.placed: list[tuple[int, int]] = []
        if isinstance(puzzle, Kakuro) and puzzle.unique_combinations:
            self._link_alike()
        givens = {row * cols + col: given for (row, col), given in puzzle.cells.items()}
        self.open_count = len(givens)
        for cell, given in givens.items():
            if given:
                self._fill(cell, given)
            else:
                self.candidates[cell] = self.all_digits
        for group in self.groups:
            for cell in group.open if group.free != self.all_digits else ():
                self.candidates[cell] &= group.free

    @cached_property
    def model(self) -> Model:
        return self.puzzle.model()

    @cached_property
    def prober(self) -> Prober:
        return Prober(self.model)

    def domains(self) -> list[int]:
        """The board in the terms of its model, which has a variable for each cell."""
        return [mask or 1 << digit for mask, digit in zip(self.candidates, self.digits)]

    def _group(self, index: int, name: object, positions: Iterable[Cell], clue: int) -> Group:
        cells = [row * self.cols + col for row, col in positions]
        usable = clue and usable_digits(len(cells), clue, self.all_digits)
        group = Group(index, name, cells, clue, cells.copy(), self.all_digits, clue, usable)
        for cell in cells:
            self.groups_of[cell] += (group,)
        return group

    def _link_alike(self) -> None:
        alike: dict[tuple[int, int], list[Group]] = defaultdict(list)
        for run in self.groups:
            if run.clue and len(run.cells) > 1:
                run.alike = alike[len(run.cells), run.clue]
                alike[len(run.cells), run.clue].append(run)

    def _fill(self, cell: int, digit: int) -> None:
        self.digits[cell] = digit
        self.placed.append((cell, digit))
        self.open_count -= 1
        for group in self.groups_of[cell]:
            group.open.remove(cell)
            group.free &= ~(1 << digit)
            group.rest -= digit
            if group.clue:
                group.usable = usable_digits(len(group.open), group.rest, group.free)

    def place(self, cell: int, digit: int) -> None:
        candidates, bit = self.candidates, 1 << digit
        self._fill(cell, digit)
        self.remove(cell, candidates[cell])
        for group in self.groups_of[cell]:
            for other in group.open:
                if candidates[other] & bit:
                    self.remove(other, bit)

    def remove(self, cell: int, mask: int) -> None:
        self.lost.append(self.candidates[cell] & mask)
        self.candidates[cell] &= ~mask
        for group in self.groups_of[cell]:
            group.fitting = group.spots = None
            self.changed += group.alike or (group,)

    def apply(self, finding: Finding) -> None:
        for cell, mask in finding.remove.items():
            self.remove(cell, mask)
        if finding.place:
            self.place(*finding.place)

    def removable(self, cells: Iterable[int], mask: int) -> dict[int, int]:
        """The candidates within `mask` of each of the cells that has any."""
        candidates = self.candidates
        return {cell: candidates[cell] & mask for cell in cells if candidates[cell] & mask}

    def open_cells(self) -> list[int]:
        return [cell for cell, mask in enumerate(self.candidates) if mask]

    def places(self, group: Group, digit: int) -> list[int]:
        candidates, bit = self.candidates, 1 << digit
        return [cell for cell in group.open if candidates[cell] & bit]

    def spots(self, group: Group) -> list[int]:
        """For each digit, the mask of the indices in `group.cells` that have it as a candidate."""
        if group.spots is None:
            group.spots = spots = [0] * self.all_digits.bit_length()
            for index, cell in enumerate(group.cells):
                for digit in values_of(self.candidates[cell]):
                    spots[digit] |= 1 << index
        return group.spots

    def fitting(self, run: Group) -> list[int]:
        """The combinations for a run's open cells that its candidates still allow."""
        if run.fitting is None:
            run.fitting = fitting_combinations(run.rest, map(self.candidates.__getitem__, run.open))
        return run.fitting

    def position(self, cell: int) -> Cell:
        return divmod(cell, self.cols)

    def name(self, cell: int) -> str:
        return cell_name(divmod(cell, self.cols))

    def names(self, cells: Iterable[int], conjunction: str = "and") -> str:
        return listing(map(self.name, cells), conjunction)

    def spelled(self, mask: int, conjunction: str = "and") -> str:
        return listing(map(self.symbol, values_of(mask)), conjunction)

    def losses(self, remove: Mapping[int, int]) -> str:
        """Such as "r1c2 and r1c3 cannot be 4, and r1c5 cannot be 4 or 7"."""
        cells_by_mask = defaultdict(list)
        for cell, mask in remove.items():
            cells_by_mask[mask].append(cell)
        parts = [
            f"{self.names(cells)} cannot be {self.spelled(mask, 'or')}"
            for mask, cells in cells_by_mask.items()
        ]
        return ", and ".join(parts) if len(parts) < 3 else "; ".join(parts)

    def elimination(self, reason: str, cells: Iterable[int], remove: Mapping[int, int]) -> Finding:
        text = f"{reason}, so {self.losses(remove)}" if self.worded else ""
        return Finding(text, [*cells, *remove], None, remove)

    def placement(self, reason: str, cells: Iterable[int], cell: int, digit: int) -> Finding:
        text = f"{reason}, so {self.name(cell)} is {self.symbol(digit)}" if self.worded else ""
        return Finding(text, [cell, *cells], (cell, digit))


def _groups(puzzle: GridPuzzle) -> list[tuple[object, Sequence[Cell], int]]:
    if isinstance(puzzle, Sudoku):
        return [(name, cells, 0) for name, cells in units(puzzle.rows)]
    assert isinstance(puzzle, Kakuro)
    return [(run, run.cells, run.clue) for run in puzzle.runs if run.clue or not puzzle.free_lines]
