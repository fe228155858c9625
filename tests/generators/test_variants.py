from collections import Counter
from random import Random

import pytest

import kakuro_cp as kc
from kakuro_cp.generators.jigsaw import JigsawRecipe
from kakuro_cp.meter import Meter
from kakuro_cp.rules import FallingDiagonal, RisingDiagonal
from kakuro_cp.shared.levels import LEVELS
from tests.samples import cli

KINDS = ["killer", "jigsaw", "diagonal"]


def is_connected(cells):
    reached = {min(cells)}
    for _ in cells:
        reached |= {(r, c) for r, c in cells for y, x in reached if abs(r - y) + abs(c - x) == 1}
    return reached == set(cells)


def is_unique(puzzle):
    return kc.solve(puzzle, backend="sat", presolve=False).status == "unique"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("kind", "size"), [("killer", 6), ("jigsaw", 7), ("diagonal", 9)])
def test_each_level_is_unique_and_graded_as_asked(kind, size, level):
    puzzle = kc.generate(kind, rows=size, difficulty=level, seed=1)
    assert (type(puzzle), puzzle.rows, kc.grade(puzzle).level) == (kc.Sudoku, size, level)
    assert is_unique(puzzle)


@pytest.mark.parametrize("kind", KINDS)
def test_the_seed_decides_the_puzzles(kind):
    options = {"rows": 6, "difficulty": "easy", "seed": 5}
    first, second = kc.generate_many(kind, 2, jobs=2, **options)
    assert first == kc.generate(kind, **options) != second


def test_a_killer_is_all_connected_cages_of_mixed_sizes():
    puzzle = kc.generate("killer", difficulty="hard", seed=0)
    cages = [cage.cells for cage in puzzle.rules]
    assert not any(puzzle.cells.values())
    assert sorted(cell for cage in cages for cell in cage) == list(puzzle.cells)
    assert all(map(is_connected, cages))
    sizes = Counter(map(len, cages))
    assert {2, 3, 4} <= set(sizes) <= {2, 3, 4, 5, 6}
    assert sizes[2] + sizes[3] > len(cages) / 2
    assert is_unique(puzzle)


@pytest.mark.parametrize("size", range(4, 10))
def test_jigsaw_regions_are_connected_and_no_rectangles(size):
    regions = kc.generate("jigsaw", rows=size, difficulty="easy", seed=0).layout().regions
    assert list(map(len, regions)) == [size] * size
    for cells in regions:
        rows, cols = map(set, zip(*cells))
        assert is_connected(cells)
        assert len(rows) * len(cols) > size


def test_a_layout_without_a_filling_is_dropped(monkeypatch):
    hopeless = kc.Sudoku([0] * 25, regions=["aabbb", "abbcc", "adcce", "adcee", "dddee"])
    assert kc.count(hopeless) == 0
    recipe = JigsawRecipe(kc.Sudoku, rows=4)
    blanks = [hopeless, fillable := kc.Sudoku([0] * 16)]
    monkeypatch.setattr(recipe, "blank", lambda rng: blanks.pop(0))
    assert next(recipe.filled_blanks(Random(0), Meter()))[0] == fillable


def test_a_diagonal_sudoku_has_both_diagonals():
    assert set(kc.generate("diagonal", seed=0).rules) == {FallingDiagonal(), RisingDiagonal()}


@pytest.mark.parametrize(
    ("kind", "options", "words"),
    [
        ("killer", {"rows": 16}, "Killer Sudoku has 4, 6, 9 or 12 rows, not 16"),
        ("killer", {"rows": 4, "difficulty": "hard"}, "ask for easy"),
        ("jigsaw", {"rows": 3}, "11 or 12 rows, not 3"),
        ("jigsaw", {"rows": 6, "cols": 7}, "square"),
        ("diagonal", {"rows": 4, "difficulty": "medium"}, "ask for easy"),
    ],
)
def test_refusals(kind, options, words):
    with pytest.raises(kc.PuzzleError, match=words):
        kc.generate(kind, **options)


@pytest.mark.parametrize("kind", KINDS)
def test_the_command_writes_the_whole_puzzle(kind):
    options = ["generate", kind, "--rows", "6", "--difficulty", "easy", "--seed", "1"]
    assert kc.parse(cli(*options).stdout) == kc.generate(kind, rows=6, difficulty="easy", seed=1)
    assert cli(*options, "--to", "line").exit_code == 2
