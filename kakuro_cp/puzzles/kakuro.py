"""Cross-sums: the digits of each run differ and add up to its clue.

Under the unique-combination rule, no two clued runs of two cells or more hold the same digits.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import product
from typing import Any

from kakuro_cp.errors import PuzzleError
from kakuro_cp.limits import MAX_CLUE, MAX_KAKURO_SIDE
from kakuro_cp.masks import combinations
from kakuro_cp.model import (
    DistinctCombinations,
    DistinctSum,
    Model,
    Values,
)
from kakuro_cp.puzzles.base import (
    Grid,
    Puzzle,
    Violation,
    aligned,
    as_rows,
    as_tuple,
    shape_violations,
    whole_number,
)
from kakuro_cp.puzzles.kakuro_check import cell_violations, run_violations
from kakuro_cp.puzzles.runs import (
    BLOCK,
    Block,
    ClueWithoutRun,
    Run,
    Square,
    run_constraints,
    runs_along,
    square_domains,
)
from kakuro_cp.words import Cell, counted, listing, sentence

# Pickles name Block and Run by this module.
__all__ = [
    "BLOCK",
    "Block",
    "ClueWithoutRun",
    "Kakuro",
    "ReadSquares",
    "Run",
    "Square",
    "check_size",
]


@dataclass(frozen=True, eq=False, repr=False)
class Kakuro(Puzzle):
    """A cross-sum. `grid` holds 0 for a white cell, a given digit, or a `Block`.

    With `free_lines`, as in the p10 format, a line without a clue is not constrained at all.
    """

    kind = "kakuro"

    grid: Sequence[Sequence[Square]]
    unique_combinations: bool = False
    free_lines: bool = False
    title: str = ""
    runs: tuple[Run, ...] = field(init=False)

    def __post_init__(self) -> None:
        grid = _validated(self.grid)
        runs = runs_along(grid, "across") + runs_along(zip(*grid), "down")
        if not runs:
            raise PuzzleError("the grid has no white cell")
        free_lines = bool(self.free_lines) and any(run.length > 1 and not run.clue for run in runs)
        vars(self).update(
            grid=grid,
            runs=tuple(runs),
            free_lines=free_lines,
            unique_combinations=bool(self.unique_combinations),
        )

    @property
    def rows(self) -> int:
        return len(self.grid)

    @property
    def cols(self) -> int:
        return len(self.grid[0])

    @property
    def cells(self) -> dict[Cell, int]:
        """Each white cell with its given, or 0."""
        return {
            (row, col): square
            for row, line in enumerate(self.grid)
            for col, square in enumerate(line)
            if isinstance(square, int)
        }

    @property
    def is_small(self) -> bool:
        return self.rows * self.cols <= 10_000

    def model(self) -> Model:
        """One variable for each cell, row by row; a block is fixed at 0."""
        cols = self.cols
        constraints = run_constraints(self.runs, cols, self.free_lines)
        if self.unique_combinations:
            sums = [c for c in constraints if isinstance(c, DistinctSum) and len(c.variables) > 1]
            constraints.append(DistinctCombinations(sums, "the unique-combination rule"))
        return Model(square_domains(self.grid), constraints, _cell_names(self.rows, cols))

    def decode(self, values: Values) -> Grid:
        return as_rows(values, self.cols)

    def check(self, solution: Grid) -> list[Violation]:
        if violations := shape_violations(solution, self.rows, self.cols):
            return violations
        rules = self.unique_combinations, self.free_lines
        return [*cell_violations(self.grid, solution), *run_violations(self.grid, solution, *rules)]

    def notes(self, solution: Grid | None) -> list[str]:
        """Among many clued runs, one without a clue has more likely lost it than never had one."""
        bare = [run for run in self.runs if not run.clue and run.length > 1]
        if not bare or len(bare) > 3:
            return []
        clued = sum(run.clue > 0 for run in self.runs)
        if clued < (10 * len(bare) if bare[1:] else 2):
            return []
        return [
            sentence(f"{listing(bare)} {'have' if bare[1:] else 'has'} no clue, unlike the rest")
        ]

    def obstacle(self) -> str | None:
        for run in self.runs:
            if run.rival:
                return sentence(f"{run} is also clued {run.rival} from its other end")
            if run.length > 9 and (run.clue or not self.free_lines):
                return sentence(f"{run} has {run.length} cells, but there are only 9 digits")
            if run.clue and not combinations(run.length, run.clue):
                digits = counted(run.length, "different digit")
                return sentence(f"{run} is impossible: {digits} cannot add up to {run.clue}")
        return None

    def symbol(self, digit: int) -> str:
        """How a digit is written; a blank is a dot."""
        return str(digit or ".")

    def show(self, solution: Grid | None = None) -> str:
        return aligned([square or "." for square in row] for row in self.filled(solution))

    def filled(self, solution: Grid | None) -> Sequence[Sequence[Square]]:
        """The grid with a solution's digits in its white cells."""
        if solution is None:
            return self.grid
        return [
            [square if isinstance(square, Block) else digit for square, digit in zip(*rows)]
            for rows in zip(self.grid, solution)
        ]

    def with_givens(self, givens: Mapping[Cell, int]) -> "Kakuro":
        """The same puzzle with these cells set; 0 removes a given."""
        grid = [list(row) for row in self.grid]
        for (row, col), digit in givens.items():
            grid[row][col] = digit
        return replace(self, grid=grid)

    def with_clues(self, clues: Mapping[Run, int]) -> "Kakuro":
        """The same puzzle with the clue of each of these runs changed; 0 removes it."""
        grid = [list(row) for row in self.grid]
        for run, clue in clues.items():
            sides = run.direction, "left" if run.direction == "across" else "up"
            for side, (row, col) in zip(sides, (run.cell(-1), run.cell(run.length))):
                block = grid[row][col] if 0 <= row < self.rows and 0 <= col < self.cols else None
                if isinstance(block, Block) and getattr(block, side) == run.clue:
                    grid[row][col] = block._replace(**{side: clue})
        return replace(self, grid=grid)

    def border_needed(self) -> tuple[bool, bool]:
        """Whether white cells lie on the top row, and on the left column."""
        top, left = self.grid[0], [row[0] for row in self.grid]
        return int in map(type, top), int in map(type, left)

    def _identity(self) -> tuple[object, ...]:
        # Neither the end at which a clue is written nor the border that holds it is a rule.
        down, right = self.border_needed()
        runs = tuple(run._replace(row=run.row + down, col=run.col + right) for run in self.runs)
        size = self.rows + down, self.cols + right
        return size, runs, tuple(self.cells.values()), self.unique_combinations, self.free_lines

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Kakuro) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        rule = ", unique combinations" if self.unique_combinations else ""
        return f"<Kakuro {self.rows}x{self.cols}, {counted(len(self.runs), 'run')}{rule}>"


class ReadSquares(tuple[tuple[Square, ...], ...]):
    """A rectangle of squares that a reader has already checked, token by token."""


def check_size(rows: int, cols: int) -> None:
    if max(rows, cols) > MAX_KAKURO_SIDE:
        limit = f"{MAX_KAKURO_SIDE}x{MAX_KAKURO_SIDE}"
        raise PuzzleError(f"a {rows}x{cols} grid is too large; the limit for cross-sums is {limit}")


def _validated(rows: Any) -> tuple[tuple[Square, ...], ...]:
    if type(rows) is ReadSquares:
        return tuple(rows)
    grid = tuple([as_tuple(row, "a row") for row in as_tuple(rows, "the grid")])
    check_size(len(grid), max(map(len, grid), default=0))
    for number, row in enumerate(grid, 1):
        if len(row) != len(grid[0]):
            raise PuzzleError(f"row {number} has {len(row)} cells, but row 1 has {len(grid[0])}")
    try:
        return tuple([tuple(map(_validated_square, row)) for row in grid])
    except TypeError:
        raise PuzzleError("a cell must hold 0, a digit or a Block") from None


@lru_cache(maxsize=4096, typed=True)
def _validated_square(square: Any) -> Square:
    if isinstance(square, Block):
        return Block(*(whole_number(clue, "a clue", 0, MAX_CLUE) for clue in square))
    return whole_number(square, "a given", 0, 9)


@lru_cache(maxsize=16)
def _cell_names(rows: int, cols: int) -> tuple[Cell, ...]:
    return tuple(product(range(rows), range(cols)))
