"""Each kind's techniques, cheapest first. A new one is a function and a line here."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from kakuro_cp.reasoning import assumptions, kakuro, regions, subsets, sudoku
from kakuro_cp.reasoning.board import Finding


class Technique(NamedTuple):
    """`cost` is its place on the scale of scores. `scope` says what `find` is called with:

    group:  the board, and a unit or run with an open cell;
    run:    the same, for a run that has a clue;
    digit:  the board, and a digit, for a technique that reads only where that digit can go;
    board:  the board;
    guess:  the board, the solution, and the meter.
    """

    name: str
    cost: float
    scope: Literal["group", "run", "digit", "board", "guess"]
    find: Callable[..., Finding | None]


_LAST_RESORTS = (
    Technique("contradiction", 7.2, "guess", assumptions.contradiction),
    Technique("exhaustive search", 9.4, "guess", assumptions.exhaustive_search),
)

TECHNIQUES = {
    "kakuro": (
        Technique("last cell", 1.0, "run", kakuro.last_cell),
        Technique("naked single", 1.1, "group", subsets.naked_single),
        Technique("crossing runs", 1.3, "run", kakuro.crossing_runs),
        Technique("only combination", 1.5, "run", kakuro.only_combination),
        Technique("required digit", 1.8, "run", kakuro.required_digit),
        Technique("unused digits", 2.1, "run", kakuro.unused_digits),
        Technique("combination used elsewhere", 2.4, "run", kakuro.used_elsewhere),
        Technique("two cells left", 3.0, "run", kakuro.two_cells),
        Technique("sum bounds", 3.6, "run", kakuro.sum_bounds),
        Technique("naked pair", 4.2, "group", partial(subsets.naked_subset, 2)),
        Technique("fitting combinations", 5.0, "run", kakuro.fitting_combinations),
        Technique("hidden pair", 5.3, "group", partial(subsets.hidden_subset, 2)),
        Technique("naked triple", 5.5, "group", partial(subsets.naked_subset, 3)),
        Technique("hidden triple", 5.7, "group", partial(subsets.hidden_subset, 3)),
        Technique("naked quad", 5.9, "group", partial(subsets.naked_subset, 4)),
        Technique("run consistency", 6.3, "run", kakuro.run_consistency),
        Technique("region sums", 7.0, "board", regions.region_sums),
        *_LAST_RESORTS,
    ),
    "sudoku": (
        Technique("last cell", 1.0, "group", sudoku.last_cell),
        Technique("hidden single in a box", 1.2, "group", partial(sudoku.hidden_single, True)),
        Technique("hidden single in a line", 1.8, "group", partial(sudoku.hidden_single, False)),
        Technique("naked single", 2.4, "group", subsets.naked_single),
        Technique("locked candidates", 3.0, "group", sudoku.locked_candidates),
        Technique("naked pair", 3.6, "group", partial(subsets.naked_subset, 2)),
        Technique("hidden pair", 4.2, "group", partial(subsets.hidden_subset, 2)),
        Technique("X-wing", 5.0, "digit", partial(sudoku.fish, 2)),
        Technique("naked triple", 5.1, "group", partial(subsets.naked_subset, 3)),
        Technique("hidden triple", 5.3, "group", partial(subsets.hidden_subset, 3)),
        Technique("swordfish", 5.4, "digit", partial(sudoku.fish, 3)),
        Technique("turbot fish", 5.5, "digit", sudoku.turbot_fish),
        Technique("XY-wing", 5.7, "board", partial(sudoku.wing, 2)),
        Technique("XYZ-wing", 5.9, "board", partial(sudoku.wing, 3)),
        Technique("W-wing", 6.1, "board", sudoku.w_wing),
        Technique("naked quad", 6.2, "group", partial(subsets.naked_subset, 4)),
        Technique("hidden quad", 6.3, "group", partial(subsets.hidden_subset, 4)),
        Technique("jellyfish", 6.4, "digit", partial(sudoku.fish, 4)),
        *_LAST_RESORTS,
    ),
}
