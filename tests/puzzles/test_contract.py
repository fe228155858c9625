"""One suite for every kind: the registered ones, the worked example, and a subclass."""

import json
import pickle
from dataclasses import replace
from xml.etree import ElementTree

import pytest

import kakuro_cp as kc
from examples import futoshiki
from kakuro_cp.model import AllDifferent
from kakuro_cp.puzzles.kinds import kind_named, kind_names
from tests.pencil.samples import SAMPLES as PENCIL
from tests.samples import EXAMPLE, SMALL, SUDOKU


class Slanted(kc.Sudoku):
    """The obvious way to add a rule."""

    kind = "slanted"

    def model(self):
        model, size = super().model(), self.rows
        diagonal = AllDifferent(range(0, size * size, size + 1), "the diagonal")
        return replace(model, constraints=[*model.constraints, diagonal])

    def check(self, solution):
        cells = tuple((i, i) for i in range(self.rows))
        repeats = len({solution[row][col] for row, col in cells}) < self.rows
        return super().check(solution) + [kc.Violation("the diagonal repeats", cells)] * repeats


VARIANT = kc.minimize(
    kc.Sudoku(
        [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]],
        rules=[kc.rules.Cage([(0, 0), (0, 1)], 3), kc.rules.Sandwich((1, 4), 0)],
    )
)
SAMPLES = {
    "kakuro": kc.parse(SMALL),
    "p10": kc.load(EXAMPLE),
    "sudoku": kc.parse(SUDOKU),
    "bar-views": kc.BarViews([2, 0, 3, 1], [1, 1, 2, 3]),
    "flea": kc.Flea(4),
    "quasigroup": kc.instance("quasigroup", 4, holes=6),
    "variant": VARIANT,
    "futoshiki": futoshiki.EXAMPLE,
    "slanted": Slanted([[1, 0, 0, 0], [0, 4, 0, 0], [0, 0, 0, 0], [2, 1, 0, 3]]),
}
GRIDS = {name: p for name, p in SAMPLES.items() if isinstance(p, kc.GridPuzzle)}
SAMPLES |= PENCIL
every_kind = pytest.mark.parametrize("puzzle", SAMPLES.values(), ids=SAMPLES)
every_grid = pytest.mark.parametrize("puzzle", GRIDS.values(), ids=GRIDS)


def test_every_kind_of_the_package_has_a_sample():
    kinds = {kind_named(name) for name in kind_names()}
    own = {kind for kind in kinds if kind.__module__.startswith("kakuro_cp.")}
    assert len(own) >= 4 and own <= set(map(type, SAMPLES.values()))


@every_kind
def test_every_backend_gives_the_same_solutions(puzzle):
    found = [set(kc.solutions(puzzle, backend=b, presolve=False)) for b in ("sat", "cpsat")]
    assert found[0] == found[1] == set(kc.solutions(puzzle))
    assert kc.count(puzzle) == len(found[0]) > 0
    assert kc.solve(puzzle).solution in found[0]


@every_kind
def test_it_comes_back_from_json_a_pickle_and_a_variable_map(puzzle):
    data = json.loads(json.dumps(puzzle.to_dict()))
    copies = (
        kc.from_dict(data),
        kc.parse(kc.dumps(puzzle, "json")),
        pickle.loads(pickle.dumps(puzzle)),
    )
    assert {(type(copy), copy) for copy in copies} == {(type(puzzle), puzzle)}
    assert kc.decode(kc.encode(puzzle).to_dimacs(), "s UNSATISFIABLE") is None


@every_kind
def test_it_is_drawn_and_printed(puzzle):
    pictures = [kc.to_svg(puzzle), kc.solve(puzzle)._repr_svg_()]
    assert all(len(ElementTree.fromstring(picture)) > 5 for picture in pictures)
    assert pictures[0] != pictures[1]
    assert kc.to_pdf(puzzle, answers=True).startswith(b"%PDF")


@every_grid
def test_the_layout_and_the_statements_fit_the_model(puzzle):
    layout, model = puzzle.layout(), puzzle.model()
    assert (layout.rows, layout.cols, [*layout.cells]) == (
        puzzle.rows,
        puzzle.cols,
        [*puzzle.cells],
    )
    assert layout.rules
    assert {c.clue for c in model.constraints} - {None} == {c.source for c in puzzle.clues()}
    for clue in puzzle.clues():
        assert len(puzzle.with_clues({clue.source: None}).clues()) == len(puzzle.clues()) - 1


@every_grid
def test_hints_lead_to_the_solution_through_grids_that_break_no_rule(puzzle):
    solution = kc.solve(puzzle).solution
    grid = [[0] * puzzle.cols for _ in range(puzzle.rows)]
    for (row, col), given in puzzle.cells.items():
        grid[row][col] = given
    while step := kc.hint(puzzle, grid):
        assert kc.check(puzzle, grid, partial=True) == []
        assert all(solution[r][c] in held for (r, c), held in kc.candidates(puzzle, grid).items())
        ((row, col, digit),) = step.placements
        grid[row][col] = digit
    assert tuple(map(tuple, grid)) == solution
    assert 1 <= kc.grade(puzzle).score <= 10


@every_grid
def test_a_wrong_statement_is_found(puzzle):
    solution = kc.solve(puzzle).solution
    cell = next(cell for cell, given in puzzle.cells.items() if not given)
    mistyped = [(puzzle.with_givens({cell: solution[cell[0]][cell[1]] % 4 + 1}))]
    for clue in puzzle.clues()[:3]:
        value = next(v for v in clue.alternatives if v not in (None, clue.value))
        mistyped.append(puzzle.with_clues({clue.source: value}))
    for broken in mistyped:
        assert type(broken) is type(puzzle)
        if (found := kc.diagnose(broken)).status == "unsolvable":
            assert puzzle in [repair.puzzle for repair in found.repairs]
    assert kc.solve(mistyped[0]).status == "unsolvable"


@every_grid
def test_a_full_grid_is_minimized(puzzle):
    solution = kc.solve(puzzle).solution
    least = kc.minimize(puzzle.with_givens({(r, c): solution[r][c] for r, c in puzzle.cells}))
    assert (type(least), list(kc.solutions(least))) == (type(puzzle), [solution])
    for cell in (cell for cell, given in least.cells.items() if given):
        assert kc.count(least.with_givens({cell: 0}), 2) == 2


def test_a_change_of_clues_that_cannot_be_made_is_refused():
    kakuro, odd = kc.parse(SMALL), kc.rules.Odd((0, 0))
    sudoku, run = kc.Sudoku([0] * 16, rules=[odd]), kakuro.runs[0]
    for puzzle, change, words in (
        (kakuro, {(1, 1): 4}, "one of the puzzle's runs"),
        (kakuro.with_clues({run: 4}), {run: 5}, "no block of this puzzle"),
        (sudoku, {kc.rules.Odd((1, 1)): None}, "not a rule of this puzzle"),
        (sudoku, {odd: 3}, "no value to change"),
    ):
        with pytest.raises(kc.PuzzleError, match=words):
            puzzle.with_clues(change)


@every_grid
def test_its_rules_are_in_its_game(puzzle):
    page = kc.to_html(puzzle)
    assert all(rule[:20] in page for rule in puzzle.full_layout().extra_rules)
    assert ("the diagonal" in page.lower()) == (puzzle.kind == "slanted")


def test_the_subclass_needs_its_rule():
    assert kc.count(SAMPLES["slanted"]) == 1 < kc.count(kc.Sudoku(SAMPLES["slanted"].grid))
