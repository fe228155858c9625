"""The techniques, each with what it needs of a model. A new one is a function and a line here."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Literal, NamedTuple

from kakuro_cp.reasoning import assumptions, cages, houses, regions, rules, subsets, sums
from kakuro_cp.reasoning.board import Board, Feature, Finding

GROUP_SCOPES = ("group", "sum", "house")
SEARCH_COST = 9.4
"""Every cheaper technique is sound in a puzzle with several solutions too."""


class Technique(NamedTuple):
    """`cost` is its place on the scale of scores, and `cost_among_houses` replaces that on a board
    that has houses: a player there scans for a digit's places, and keeps a cell's candidates only
    when stuck. `scope` says what `find` is called with:

    group:  the board, and a group with an open cell;
    sum:    the same, for a group that has a total;
    house:  the same, for a house;
    digit:  the board, and a digit, for a technique that reads only where that digit can go;
    board:  the board;
    guess:  the board, the solution, and the meter.
    """

    name: str
    cost: float
    needs: Feature
    scope: Literal["group", "sum", "house", "digit", "board", "guess"]
    find: Callable[..., Finding | None]
    cost_among_houses: float | None = None


_naked, _hidden, _single = subsets.naked_subset, subsets.hidden_subset, houses.hidden_single
_CAGES: Feature = "sums among houses"
_one, _few, _locked = cages.one_left_over, cages.few_left_over, cages.locked_digit

TECHNIQUES = (
    Technique("last cell", 1.0, "houses", "house", houses.last_cell),
    Technique("last cell", 1.0, "sums", "sum", sums.last_cell),
    Technique("naked single", 1.1, "cells", "group", subsets.naked_single, 2.4),
    Technique("hidden single in a box", 1.2, "houses", "house", partial(_single, False)),
    Technique("crossing runs", 1.3, "crossing sums", "sum", sums.crossing_runs),
    Technique("only combination", 1.5, "sums", "sum", sums.only_combination),
    Technique("hidden single in a line", 1.8, "houses", "house", partial(_single, True)),
    Technique("required digit", 1.8, "sums", "sum", sums.required_digit),
    Technique("unused digits", 2.1, "sums", "sum", sums.unused_digits),
    Technique("combination used elsewhere", 2.4, "combination rule", "sum", sums.used_elsewhere),
    Technique("simple rule", 2.6, "other rules", "board", partial(rules.propagated, 2)),
    Technique("rule of 45", 2.8, _CAGES, "board", partial(_one, False)),
    Technique("two cells left", 3.0, "sums", "sum", sums.two_cells, 2.5),
    Technique("locked candidates", 3.0, "houses", "house", houses.locked_candidates),
    Technique("locked cage digit", 3.2, _CAGES, "sum", partial(_locked, False)),
    Technique("wide rule of 45", 3.4, _CAGES, "board", partial(_one, True)),
    Technique("sum bounds", 3.6, "sums", "sum", sums.sum_bounds),
    Technique("wide rule", 3.8, "other rules", "board", partial(rules.propagated, inf)),
    Technique("naked pair", 4.2, "cells", "group", partial(_naked, 2), 3.6),
    Technique("innies and outies", 5.0, _CAGES, "board", partial(_few, False, [2])),
    Technique("fitting combinations", 5.0, "sums", "sum", sums.fitting_combinations, 4.6),
    Technique("X-wing", 5.0, "rows and columns", "digit", partial(houses.fish, 2)),
    Technique("locked cage digit", 5.1, _CAGES, "sum", partial(_locked, True)),
    Technique("hidden pair", 5.3, "cells", "group", partial(_hidden, 2), 4.2),
    Technique("wide innies and outies", 5.4, _CAGES, "board", partial(_few, True, [2])),
    Technique("swordfish", 5.4, "rows and columns", "digit", partial(houses.fish, 3)),
    Technique("naked triple", 5.5, "cells", "group", partial(_naked, 3), 5.1),
    Technique("turbot fish", 5.5, "houses", "digit", houses.turbot_fish),
    Technique("innies and outies", 5.6, _CAGES, "board", partial(_few, False, [3, 4])),
    Technique("hidden triple", 5.7, "cells", "group", partial(_hidden, 3), 5.3),
    Technique("XY-wing", 5.7, "houses", "board", partial(houses.wing, 2)),
    Technique("naked quad", 5.9, "cells", "group", partial(_naked, 4), 6.2),
    Technique("XYZ-wing", 5.9, "houses", "board", partial(houses.wing, 3)),
    Technique("W-wing", 6.1, "houses", "board", houses.w_wing),
    Technique("wide innies and outies", 6.2, _CAGES, "board", partial(_few, True, [3, 4])),
    Technique("run consistency", 6.3, "sums", "sum", sums.run_consistency, 5.3),
    Technique("hidden quad", 6.3, "houses", "group", partial(_hidden, 4)),
    Technique("jellyfish", 6.4, "rows and columns", "digit", partial(houses.fish, 4)),
    Technique("region sums", 7.0, "crossing sums", "board", regions.region_sums),
    Technique("contradiction", 7.2, "cells", "guess", assumptions.contradiction),
    Technique("exhaustive search", SEARCH_COST, "cells", "guess", assumptions.exhaustive_search),
)


def techniques_for(board: Board) -> list[Technique]:
    """Those that apply, at the costs that hold on this board, cheapest first."""
    features = board.features()
    usable = [technique for technique in TECHNIQUES if technique.needs in features]
    if "houses" in features:
        usable = [
            t._replace(cost=t.cost_among_houses) if t.cost_among_houses else t for t in usable
        ]
        if not board.has_lines:
            usable = [t._replace(name=t.name.replace("box", "region")) for t in usable]
    return sorted(usable, key=lambda technique: technique.cost)
