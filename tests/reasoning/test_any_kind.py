"""Hints, grades and candidates come from the model, whatever kind of puzzle it belongs to."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

import kakuro_cp as kc
from examples import futoshiki
from kakuro_cp.meter import Meter
from kakuro_cp.model import Linear
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.path import deductions
from kakuro_cp.reasoning.techniques import techniques_for
from tests.reasoning.mixes import INGREDIENTS, mix
from tests.reasoning.test_hints import sound_path
from tests.reasoning.test_techniques import all_findings, is_true
from tests.samples import AMBIGUOUS, SMALL, SUDOKU, Diagonal

FUTOSHIKI = futoshiki.EXAMPLE


def random_mix(seed):
    rng = Random(seed)
    lines = ("rows", "columns") * (seed % 2)
    return mix(seed, rng.randint(4, 6), dict.fromkeys([*lines, *rng.sample(INGREDIENTS, 3)]))


@pytest.mark.parametrize("seed", range(40))
def test_every_technique_is_sound_on_any_mix_of_constraints(seed):
    puzzle, solution = random_mix(seed)
    sound_path(puzzle)
    board = Board(puzzle)
    techniques = [t for t in techniques_for(board) if t.scope != "guess"]
    for _ in islice(deductions(board, solution, Meter()), 0, None, 3):
        for technique in techniques:
            assert all(is_true(f, solution) for f in all_findings(technique, board, solution))


@pytest.mark.parametrize(
    ("size", "ingredients"), [(12, ("runs",)), (16, ("rows", "cages")), (25, ("rows", "columns"))]
)
def test_large_digits(size, ingredients):
    assert sound_path(mix(0, size, ingredients)[0])


@pytest.mark.parametrize("seed", range(20))
def test_hints_lead_to_the_solution_and_candidates_keep_it(seed):
    puzzle, solution = random_mix(seed)
    state = {}
    while step := kc.hint(puzzle, state):
        marks = kc.candidates(puzzle, state)
        assert marks.keys() == {c for c, given in puzzle.cells.items() if not given} - state.keys()
        assert all(solution[puzzle.variable(cell)] in digits for cell, digits in marks.items())
        ((row, col, digit),) = step.placements
        assert solution[puzzle.variable((row, col))] == digit
        state[row, col] = digit
    assert kc.candidates(puzzle, state) == {}


def test_a_constraint_that_no_technique_reads_is_told_by_its_label():
    puzzle = replace(FUTOSHIKI, grid=((0, 0), (0, 0)), signs=(((0, 0), (0, 1)),))
    assert kc.hint(puzzle).text == (
        "The sign r1c1 < r1c2 must hold, and r1c2 is at most 2, so r1c1 is 1."
    )
    assert kc.grade(puzzle).level == "easy"
    assert "simple rule" in {step.technique for step in sound_path(FUTOSHIKI)}


class Rising(kc.Kakuro):
    def model(self):
        model = super().model()
        rising = Linear([(-1, 4), (1, 5)], 1, 9, "the rise")
        return replace(model, constraints=[*model.constraints, rising])


def test_the_extra_rule_of_a_subclass_is_used():
    diagonal = Diagonal([[1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 2, 0], [0, 0, 0, 3]])
    assert kc.candidates(diagonal)[1, 1] == (4,)
    rising = Rising(kc.parse("# 3\\ 3\\\n\\3 . .\n\\3 . .").grid)
    assert any("The rise must hold" in step.text for step in sound_path(rising))
    assert kc.grade(rising).level == "easy"
    assert str(kc.hint(rising, {(1, 1): 2, (1, 2): 1})) == "broken rule: The rise is broken."


def test_candidates_take_each_rule_alone():
    assert kc.candidates(SMALL) == {
        (1, 1): (1,),
        (1, 2): (1, 2),
        (2, 1): (1, 3),
        (2, 2): (1, 2, 4, 5),
    }
    assert kc.candidates(AMBIGUOUS)
    chain = replace(FUTOSHIKI, grid=((0,) * 3,) * 3, signs=(((0, 0), (0, 1)), ((0, 1), (0, 2))))
    assert [kc.candidates(chain)[0, col] for col in range(3)] == [(1, 2), (2,), (2, 3)]
    assert kc.candidates(chain, {(0, 1): 1})[0, 0] == ()


def test_the_candidates_of_a_sudoku_are_the_digits_that_a_cell_does_not_see():
    puzzle = kc.parse(SUDOKU)
    for (row, col), digits in kc.candidates(puzzle).items():
        seen = {
            given
            for (r, c), given in puzzle.cells.items()
            if r == row or c == col or (r // 3, c // 3) == (row // 3, col // 3)
        }
        assert set(digits) == set(range(1, 10)) - seen
