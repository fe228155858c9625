from dataclasses import replace

import pytest

import kakuro_cp as kc
from examples.futoshiki import Futoshiki
from kakuro_cp.generators.sudoku import SudokuRecipe
from kakuro_cp.model import Clause, domain
from kakuro_cp.shared.levels import LEVELS


class EvenCorners(kc.Sudoku):
    def model(self):
        model = super().model()
        rules = [Clause([(v, domain([2, 4, 6, 8]))], "an even corner") for v in (0, 8, 72, 80)]
        return replace(model, constraints=[*model.constraints, *rules])


class OnlyChecked(kc.Sudoku):
    def check(self, solution):
        return [kc.Violation("the grid is not a magic square")]


class Parametrised(kc.Sudoku):
    def __init__(self, rows, colour):
        super().__init__(rows)


class OwnKakuro(kc.Kakuro):
    pass


class Small(SudokuRecipe):
    usual_side = 4


@pytest.mark.parametrize("level", LEVELS)
def test_a_kind_defined_outside(level):
    puzzle = kc.generate(Futoshiki, rows=5, difficulty=level, seed=1)
    assert (type(puzzle), puzzle.rows, kc.grade(puzzle).level) == (Futoshiki, 5, level)
    assert kc.solve(puzzle, backend="sat", presolve=False).status == "unique"
    assert 0 < len(puzzle.signs) < 20
    assert kc.generate("futoshiki", rows=5, difficulty=level, seed=1).signs == puzzle.signs


def test_a_subclass_is_made_with_its_rule():
    for puzzle in kc.generate_many(EvenCorners, 3, difficulty="easy", seed=0):
        (solution,) = kc.solutions(puzzle)
        assert type(puzzle) is EvenCorners
        assert {solution[row][col] % 2 for row in (0, 8) for col in (0, 8)} == {0}


@pytest.mark.parametrize(
    ("kind", "options", "words"),
    [
        (OnlyChecked, {}, "its model lacks a rule"),
        (Parametrised, {}, "unless it defines `blank`"),
        (OwnKakuro, {}, "not those of a subclass"),
        (kc.Flea, {}, "grid and pencil puzzles"),
        (Futoshiki, {"rows": 4, "cols": 5}, "square"),
        (Futoshiki, {"rows": 1000}, "from 2 to 25"),
    ],
)
def test_refusals(kind, options, words):
    with pytest.raises(kc.PuzzleError, match=words):
        kc.generate(kind, seed=0, **options)


def test_a_name_may_stand_for_a_recipe(monkeypatch):
    monkeypatch.setattr(kc.Sudoku, "variants", {"small": f"{__name__}:Small"})
    assert kc.generate("small", seed=0) == kc.generate("sudoku", rows=4, seed=0)
