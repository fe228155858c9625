"""The options of a cross-sum: its size or its layout, and the unique-combination rule."""

import itertools
from collections import Counter
from collections.abc import Generator
from math import comb
from random import Random
from typing import Any

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.kakuro import p10
from kakuro_cp.formats.kakuro.layouts import read_layout
from kakuro_cp.generators.kakuro import annealing
from kakuro_cp.generators.kakuro.drafts import KakuroDraftRecipe
from kakuro_cp.generators.kakuro.filling import Filling
from kakuro_cp.generators.kakuro.layouts import random_layout
from kakuro_cp.generators.recipe import Recipe
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.runs import BLOCK, Block, Square
from kakuro_cp.shared.arguments import whole_number
from kakuro_cp.shared.words import counted, indefinite

SMALLEST_SIDE, LARGEST_SIDE = 5, 30
MOST_CELLS_UNDER_THE_RULE = 576


class KakuroRecipe(Recipe):
    most_candidates = 400

    def settle(self, rows: int | None, cols: int | None, rule: bool, layout: object) -> None:
        if self.kind is not Kakuro:
            raise PuzzleError(
                f"cannot generate {indefinite(self.kind.__name__)}: the generator of cross-sums "
                "knows only their own rules, and not those of a subclass"
            )
        self.rule = rule
        self.layout = blank = None if layout is None else _blank(layout, rule)
        if blank and (rows not in (None, blank.rows) or cols not in (None, blank.cols)):
            raise PuzzleError(f"the layout is {blank.rows}x{blank.cols}; leave out rows and cols")
        self.rows, self.cols = (blank.rows, blank.cols) if blank else _size(rows, cols, rule)

    def candidates(self, rng: Random, meter: Meter) -> Generator[Kakuro | None, None, None]:
        layouts = (
            self.layout or random_layout(self.rows, self.cols, self.rule, rng, meter)
            for _ in itertools.count()
        )
        fillings = (Filling(layout, rng, meter) for layout in layouts)
        yield from annealing.candidates(fillings, self.level, rng, meter)

    def stand_in(self) -> Kakuro:
        grid: list[list[Square]] = [[BLOCK] * self.cols for _ in range(self.rows)]
        grid[0][1], grid[1][0], grid[1][1] = Block(down=1), Block(across=1), 0
        return Kakuro(grid, self.rule)

    @classmethod
    def from_draft(cls, draft: GridPuzzle, **options: Any) -> Recipe:
        """A subclass may have rules that the annealing would break, so it gets givens alone."""
        if type(draft) is not Kakuro:
            return super().from_draft(draft, **options)
        return KakuroDraftRecipe(draft, **options)

    @classmethod
    def fitted_to(cls, format: str, options: dict[str, Any]) -> dict[str, Any]:
        if format != "p10":
            return options
        size = {} if options.get("layout") else {"rows": p10.ROWS, "cols": p10.COLS}
        return size | options | {"unique_combinations": True}

    @classmethod
    def example_options(cls, puzzle: GridPuzzle) -> dict[str, Any]:
        return {"layout": ["..##", "....", "....", "##.."]}

    def noun(self) -> str:
        return f"cross-sum{' under the rule' * self.rule}"

    def advice(self) -> str:
        other = "another level or layout" if self.layout else "another size or level"
        return f"try {other}{', or drop the rule' * self.rule}"


def _size(rows: int | None, cols: int | None, rule: bool) -> tuple[int, int]:
    if rows is None and cols is None:
        return (10, 8) if rule else (10, 12)
    rows, cols = (
        whole_number(side if side is not None else other, name, SMALLEST_SIDE, LARGEST_SIDE)
        for side, other, name in ((rows, cols, "rows"), (cols, rows, "cols"))
    )
    if rule and rows * cols > MOST_CELLS_UNDER_THE_RULE:
        raise PuzzleError(
            f"a {rows}x{cols} grid has too many runs to give each a combination of its own; drop "
            f"the unique-combination rule, or ask for at most {MOST_CELLS_UNDER_THE_RULE} cells"
        )
    return rows, cols


def _blank(layout: object, rule: bool) -> Kakuro:
    """The layout without clues or givens, if digits can fill it."""
    if isinstance(layout, list | tuple) and all(isinstance(row, str) for row in layout):
        layout = "\n".join(layout)
    if isinstance(layout, str):
        layout = read_layout(layout)
    if not isinstance(layout, Kakuro):
        raise PuzzleError(f"a layout is a cross-sum or rows of # and ., not {quoted(layout)}")
    top, left = layout.border_needed()
    grid: list[list[Square]] = [[BLOCK] * (layout.cols + left) for _ in range(layout.rows + top)]
    for row, col in layout.cells:
        grid[row + top][col + left] = 0
    blank = Kakuro(grid, rule)
    if long := next((run for run in layout.runs if run.length > 9), None):
        raise PuzzleError(f"{long} has {long.length} cells; split it into runs of at most 9")
    for length, count in sorted(Counter(run.length for run in blank.runs).items()):
        if blank.unique_combinations and length > 1 and count > comb(9, length):
            raise PuzzleError(
                f"the layout has {count} runs of {length} cells, but they have only "
                f"{counted(comb(9, length), 'combination')}; change some, or drop the rule"
            )
    return blank
