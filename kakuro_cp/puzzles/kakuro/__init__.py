"""The rules of cross-sums. `check` restates them, and `grid` holds the data."""

from kakuro_cp.drawing.layout import Layout
from kakuro_cp.language.phrases import Phrase, SentencePhrase
from kakuro_cp.model import AllDifferent, Constraint, DistinctCombinations, Model
from kakuro_cp.puzzles.base import Grid, Violation, all_cells, shape_violations
from kakuro_cp.puzzles.kakuro.check import cell_violations, run_violations
from kakuro_cp.puzzles.kakuro.grid import KakuroGrid
from kakuro_cp.puzzles.runs import Block, Run, distinct_sums, square_domains
from kakuro_cp.shared.masks import combinations

__all__ = ["Block", "Kakuro", "Run"]  # Stored pickles name all three by this module.


class Kakuro(KakuroGrid):
    """A cross-sum. `grid` holds 0 for a white cell, a given digit, or a `Block`.

    The digits of each run differ and add up to its clue. With `unique_combinations`, no two clued
    runs of two cells or more hold the same digits. With `free_lines`, as in the p10 format, a line
    without a clue is not constrained at all.

    >>> import kakuro_cp as kc
    >>> puzzle = kc.Kakuro([
    ...     [kc.Block(), kc.Block(down=4), kc.Block(down=7)],
    ...     [kc.Block(across=3), 0, 0],
    ...     [kc.Block(across=8), 0, 0],
    ... ])
    >>> kc.solve(puzzle).solution
    ((0, 0, 0), (0, 1, 2), (0, 3, 5))
    """

    kind = "kakuro"
    recipe = "kakuro_cp.generators.kakuro.recipe:KakuroRecipe"

    def model(self) -> Model:
        cols, sums = self.cols, distinct_sums(self.runs, self.rows, self.cols)
        constraints: list[Constraint] = [*sums]
        if not self.free_lines:
            unclued = [run for run in self.runs if not run.clue and run.length > 1]
            constraints += [AllDifferent(run.variables(cols), run) for run in unclued]
        if self.unique_combinations:
            ruled = [run for run in sums if len(run.variables) > 1]
            constraints.append(DistinctCombinations(ruled, Phrase("the unique-combination rule")))
        domains = tuple(square_domains(self.grid))
        return Model.unchecked(domains, tuple(constraints), all_cells(self.rows, cols))

    def layout(self) -> Layout:
        from kakuro_cp.puzzles.kakuro.layout import layout_of

        rules: list[str] = [
            Phrase("Fill each white cell with a digit from 1 to 9."),
            Phrase("The digits of each run, across or down, differ and add up to its clue."),
        ]
        extra: list[str] = [
            Phrase("No digit combination appears twice.")
        ] * self.unique_combinations
        extra += [Phrase("Unclued lines may repeat digits.")] * self.free_lines
        return layout_of(self.grid, rules, extra)

    def check(self, solution: Grid) -> list[Violation]:
        return shape_violations(solution, self.rows, self.cols) or [
            *cell_violations(self.grid, solution),
            *run_violations(self.grid, solution, self.unique_combinations, self.free_lines),
        ]

    def obstacle(self) -> str | None:
        for run in self.runs:
            if run.rival:
                return SentencePhrase(
                    "{run} is also clued {rival} from its other end", run=run, rival=run.rival
                )
            if run.length > 9 and (run.clue or not self.free_lines):
                return SentencePhrase(
                    "{run} has {length} cells, but there are only 9 digits",
                    run=run,
                    length=run.length,
                )
            if run.clue and not combinations(run.length, run.clue):
                return SentencePhrase(
                    "{run} is impossible: {length} different {length:digit|digits} "
                    "cannot add up to {clue}",
                    run=run,
                    length=run.length,
                    clue=run.clue,
                )
        return None

    def notes(self, solution: Grid | None) -> list[str]:
        """Among many clued runs, one without a clue has more likely lost it than never had one."""
        bare = [run for run in self.runs if not run.clue and run.length > 1]
        if not bare or len(bare) > 3:
            return []
        clued = sum(run.clue > 0 for run in self.runs)
        if clued < (2 if len(bare) == 1 else 10 * len(bare)):
            return []
        return [SentencePhrase("{runs} {runs:has|have} no clue, unlike the rest", runs=bare)]
