"""A cross-sum as data: checking its grid, editing its clues, and telling two apart."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, Self

from kakuro_cp.errors import PuzzleError, quoted, unknown_name
from kakuro_cp.model import AllDifferent
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.kinds import SameByRules
from kakuro_cp.puzzles.runs import Block, Run, Square, runs_along
from kakuro_cp.puzzles.statements import Clue
from kakuro_cp.shared.arguments import as_tuple, whole_number
from kakuro_cp.shared.limits import MAX_CLUE, MAX_KAKURO_SIDE
from kakuro_cp.shared.masks import combinations
from kakuro_cp.shared.records import read_fields
from kakuro_cp.shared.words import Cell, counted, indefinite


class RunClue(Clue):
    """The clue of one run."""

    source: Run

    @property
    def run(self) -> Run:
        return self.source

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"direction": self.run.direction}


@dataclass(frozen=True, eq=False, repr=False)
class KakuroGrid(SameByRules, GridPuzzle):
    """All of `Kakuro` but its rules."""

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

    def clues(self) -> list[RunClue]:
        return [self._clue(clued) for run in self.runs for clued in run.by_clue()]

    def _clue(self, run: Run) -> RunClue:
        stays_distinct = run.length > 1 and not self.free_lines
        return RunClue(
            run,
            run,
            run.cells,
            run.clue,
            alternatives=_totals(run.length),
            residue=[AllDifferent(run.variables(self.cols), run)] if stays_distinct else (),
            written_at=next(self._places_of(run))[0],
        )

    def with_clues(self, clues: Mapping[Run, int | None]) -> Self:
        """The same puzzle with the clue of each of these runs changed; 0 or None removes it."""
        grid: list[list[Any]] = [list(row) for row in self.grid]
        for run, clue in clues.items():
            if not isinstance(run, Run):
                raise PuzzleError(f"expected one of the puzzle's runs, not {quoted(run)}")
            places = list(self._places_of(run))
            if not places and (clue or run.clue):
                raise PuzzleError(f"no block of this puzzle can bear the clue of {run}")
            # Both ends of a bare run are free, and its new clue goes on just one.
            for (row, col), side in places if run.clue else places[:1]:
                grid[row][col] = grid[row][col]._replace(**{side: clue or 0})
        return self.changed(grid=grid)

    def _places_of(self, run: Run) -> Iterator[tuple[Cell, str]]:
        """The block at either end of a run that bears its clue, and the side on which it does."""
        sides = run.direction, "left" if run.direction == "across" else "up"
        for side, (row, col) in zip(sides, (run.cell(-1), run.cell(run.length))):
            block = self.grid[row][col] if 0 <= row < self.rows and 0 <= col < self.cols else None
            if isinstance(block, Block) and getattr(block, side) == run.clue:
                yield (row, col), side

    def border_needed(self) -> tuple[bool, bool]:
        """Whether white cells lie on the top row, and on the left column."""
        top, left = self.grid[0], [row[0] for row in self.grid]
        return int in map(type, top), int in map(type, left)

    def _identity(self) -> tuple[object, ...]:
        # Neither the end at which a clue is written nor the border that holds it is a rule.
        down, right = self.border_needed()
        runs = tuple(run._replace(row=run.row + down, col=run.col + right) for run in self.runs)
        size = self.rows + down, self.cols + right
        rules = self.unique_combinations, self.free_lines
        return size, runs, tuple(self.cells.values()), rules

    def to_fields(self) -> dict[str, Any]:
        fields = super().to_fields()
        del fields["grid"]
        return fields | {"grid": [list(map(_as_json, row)) for row in self.grid]}

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        def squares(rows: Any) -> list[list[Square]]:
            return [list(map(_from_json, row)) for row in json_rows(rows, "grid")]

        return cls(**read_fields(cls, fields, grid=squares))

    def symbol(self, digit: int) -> str:
        return str(digit or ".")

    def __repr__(self) -> str:
        rule = ", unique combinations" if self.unique_combinations else ""
        runs = counted(len(self.runs), "run")
        return f"<{type(self).__name__} {self.rows}x{self.cols}, {runs}{rule}>"


@cache
def _totals(length: int) -> tuple[int, ...]:
    return tuple(total for total in range(1, 46) if combinations(length, total))


class ReadSquares(tuple[tuple[Square, ...], ...]):
    """A rectangle of squares that a reader has already checked, token by token."""


def check_size(rows: int, cols: int) -> None:
    if max(rows, cols) > MAX_KAKURO_SIDE:
        limit = f"{MAX_KAKURO_SIDE}x{MAX_KAKURO_SIDE}"
        raise PuzzleError(
            f"{indefinite(f'{rows}x{cols}')} grid is too large; the limit for cross-sums is {limit}"
        )


def json_rows(data: Any, name: str) -> list[tuple[Any, ...]]:
    rows = [as_tuple(row, f"a row of '{name}'") for row in as_tuple(data, f"'{name}'")]
    check_size(len(rows), max(map(len, rows), default=0))
    return rows


def _as_json(square: Square) -> int | dict[str, int]:
    if isinstance(square, int):
        return square
    return {side: clue for side, clue in square._asdict().items() if clue}


def _from_json(cell: Any) -> Square:
    if not isinstance(cell, dict):
        return whole_number(cell, "a given", 0, 9)
    if unknown := cell.keys() - set(Block._fields):
        raise unknown_name("side of a block", min(unknown), Block._fields)
    return Block(**{side: whole_number(clue, "a clue", 0, MAX_CLUE) for side, clue in cell.items()})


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
