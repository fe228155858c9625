"""Bar views: find the solid of least volume with a given front view and side view.

The front view gives the highest column of each row, and the side view that of each column.
docs/bar-views.md proves the construction and the model.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product, zip_longest
from typing import TYPE_CHECKING, Any

from kakuro_cp.errors import PuzzleError
from kakuro_cp.model import BOOLEAN, Clause, Model, Values, equals
from kakuro_cp.puzzles.bar_views.least_solids import by_height, count_least_solids, least_solids
from kakuro_cp.puzzles.base import (
    Grid,
    Puzzle,
    Violation,
    aligned,
    as_rows,
    fitted,
    shape_violations,
)
from kakuro_cp.puzzles.kinds import SameByRules
from kakuro_cp.shared.arguments import as_tuple, whole_number
from kakuro_cp.shared.limits import MAX_BAR_VIEWS_SIDE, MAX_HEIGHT, MAX_MODEL_VARIABLES
from kakuro_cp.shared.words import cell_name, listing

if TYPE_CHECKING:
    from kakuro_cp.drawing.shapes import Drawing

_LONGEST_SHOWN = 40


@dataclass(frozen=True, eq=False, repr=False)
class BarViews(SameByRules, Puzzle):
    """A solid of stacked cubes, known by the highest stack of each row and of each column.

    `front` has a height for each row, and `side` one for each column. A solution gives the height
    of every stack, and has the least volume.

    >>> import kakuro_cp as kc
    >>> result = kc.solve(kc.BarViews(front=[2, 1], side=[1, 2]))
    >>> result.solution, result.objective
    (((0, 2), (1, 0)), 3)
    """

    kind = "bar-views"
    objective_name = "volume"

    front: Sequence[int]
    side: Sequence[int]
    title: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        vars(self).update(front=_validated(self.front, "front"), side=_validated(self.side, "side"))

    @property
    def rows(self) -> int:
        return len(self.front)

    @property
    def cols(self) -> int:
        return len(self.side)

    @property
    def faults(self) -> list[tuple[str, int]]:
        """The entries above the other view's maximum, as ("front" or "side", index)."""
        ceiling = min(max(self.front), max(self.side))
        return [
            (name, index)
            for name, view in (("front", self.front), ("side", self.side))
            for index, height in enumerate(view)
            if height > ceiling
        ]

    @property
    def is_small(self) -> bool:
        return self.rows * self.cols <= 10_000

    def model(self) -> Model:
        """One Boolean for each cell: it stands as high as both views allow, or is empty."""
        if self.rows * self.cols > MAX_MODEL_VARIABLES:
            raise PuzzleError(
                f"{self.rows}x{self.cols} bar views are too large for a solver: the limit is "
                f"{MAX_MODEL_VARIABLES:,} cells. The backend auto needs no solver for them"
            )
        heights, cols = self._ceilings(), self.cols
        lines = [("row", i, range(i * cols, (i + 1) * cols)) for i in range(self.rows)]
        lines += [("column", j, range(j, len(heights), cols)) for j in range(cols)]
        clauses = [
            Clause(
                [equals(c, 1) for c in cells if heights[c] == top], f"{line} {n + 1} reaches {top}"
            )
            for (line, n, cells), top in zip(lines, (*self.front, *self.side))
            if top
        ]
        return Model(
            domains=[BOOLEAN if height else 1 for height in heights],
            constraints=clauses,
            names=list(product(range(self.rows), range(self.cols))),
            objective=[(height, cell) for cell, height in enumerate(heights) if height],
            start=None if self.faults else [1 if height else 0 for height in heights],
        )

    def decode(self, values: Values) -> Grid:
        return as_rows([top * stands for top, stands in zip(self._ceilings(), values)], self.cols)

    def objective_of(self, solution: Grid) -> int:
        return sum(map(sum, solution))

    def _ceilings(self) -> list[int]:
        return [front if front < side else side for front in self.front for side in self.side]

    def construct(self) -> tuple[Grid, int] | None:
        """Pair rows and columns of equal height; lean the rest on a tallest column or row."""
        if self.faults or not self._has_plain_rules:
            return None
        tallest_row = self.front.index(max(self.front))
        tallest_col = self.side.index(max(self.side))
        rows_of, cols_of = by_height(self.front), by_height(self.side)
        solid = [[0] * self.cols for _ in self.front]
        volume = 0
        for height in rows_of.keys() | cols_of.keys():
            for row, col in zip_longest(rows_of.get(height, ()), cols_of.get(height, ())):
                row = tallest_row if row is None else row
                solid[row][tallest_col if col is None else col] = height
                volume += height
        return tuple(map(tuple, solid)), volume

    def optima(self) -> Iterator[Grid] | None:
        if self.faults or not self._has_plain_rules:
            return iter(()) if self.faults else None
        return least_solids(self.front, self.side)

    def count_optima(self) -> int | None:
        if self.faults or not self._has_plain_rules:
            return 0 if self.faults else None
        return count_least_solids(self.front, self.side)

    @property
    def _has_plain_rules(self) -> bool:
        """The proofs say nothing of a subclass that has a model of its own."""
        return type(self).model is BarViews.model

    def bound_in_words(self, bound: int) -> str:
        return f"No solid with these views has a volume below {bound}."

    def check(self, solution: Grid) -> list[Violation]:
        if violations := shape_violations(solution, self.rows, self.cols):
            return violations
        for row, (heights, wanted) in enumerate(zip(solution, self.front)):
            if min(heights) < 0:
                cell = row, heights.index(min(heights))
                violations.append(Violation(f"{cell_name(cell)} has a negative height", (cell,)))
            if max(heights) != wanted:
                message = f"row {row + 1} reaches {max(heights)}, but the front view is {wanted}"
                violations.append(Violation(message, tuple(product([row], range(self.cols)))))
        for col, (top, wanted) in enumerate(zip(map(max, zip(*solution)), self.side)):
            if top != wanted:
                message = f"column {col + 1} reaches {top}, but the side view is {wanted}"
                violations.append(Violation(message, tuple(product(range(self.rows), [col]))))
        return violations

    def obstacle(self) -> str | None:
        if not (faults := self.faults):
            return None
        name = faults[0][0]
        other = "side" if name == "front" else "front"
        view, ceiling = getattr(self, name), max(getattr(self, other))
        entries = listing(f"entry {index + 1} (height {view[index]})" for _, index in faults)
        return f"The {other} view reaches only {ceiling}. At fault in the {name} view: {entries}."

    def picture(self, solution: Any = None) -> "Drawing":
        from kakuro_cp.puzzles.added_rules import added_rules
        from kakuro_cp.puzzles.bar_views.picture import draw_solid

        solid = fitted(solution, self.rows, self.cols)
        drawing = draw_solid(self.front, self.side, self.faults, solid)
        return drawing._replace(rules=added_rules(self, "picture"))

    def show(self, solution: Grid | None = None) -> str:
        if max(self.rows, self.cols) > _LONGEST_SHOWN:
            return repr(self)
        solid = solution or [["."] * self.cols] * self.rows
        rows = [[top, "|", *row] for top, row in zip(self.front, solid)]
        return aligned([["", "", *self.side], ["", "+", *"-" * self.cols], *rows])

    def __repr__(self) -> str:
        if self.rows + self.cols > _LONGEST_SHOWN:
            return f"<BarViews {self.rows}x{self.cols}>"
        return f"BarViews(front={self.front}, side={self.side})"


def _validated(view: Any, name: str) -> tuple[int, ...]:
    heights = as_tuple(view, f"the {name} view")
    if not 1 <= len(heights) <= MAX_BAR_VIEWS_SIDE:
        raise PuzzleError(
            f"the {name} view must have 1 to {MAX_BAR_VIEWS_SIDE:,} entries, not {len(heights):,}"
        )
    return tuple(
        whole_number(height, f"entry {number} of the {name} view", 0, MAX_HEIGHT)
        for number, height in enumerate(heights, 1)
    )
