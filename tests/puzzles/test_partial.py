import pytest
from hypothesis import given
from hypothesis import strategies as st

import kakuro_cp as kc
from tests.samples import SMALL, SUDOKU
from tests.strategies import kakuros, sudokus


@given(kakuros() | sudokus(), st.randoms(use_true_random=True))
def test_no_part_of_a_solution_breaks_a_rule(puzzle, rng):
    if solution := kc.solve(puzzle).solution:
        part = [[digit * rng.randrange(2) for digit in row] for row in solution]
        assert kc.check(puzzle, part, partial=True) == []


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[0, 1, 0], [0, 1, 0]], "the 4 down at r2c2-r3c2 repeats 1, at r2c2 and r3c2"),
        ([[0, 2, 3], [0, 0, 0]], "the 3 across at r2c2-r2c3 adds up to 5, not 3"),
        ([[0, 3, 0], [0, 0, 0]], "the 3 across at r2c2-r2c3 already adds up to 3, with cells"),
        ([[1, 0, 0], [0, 0, 0]], "r2c1 holds 1, but must hold 0"),
        ([[0, 0, 0]], "a solution must have 3 rows of 3"),
    ],
)
def test_what_the_filled_cells_break_is_reported(rows, message):
    assert kc.check(SMALL, [[0] * 3, *rows], partial=True)[0].message.startswith(message)


def test_a_repeat_is_reported_once():
    grid = [list(row) for row in kc.parse(SUDOKU).grid]
    grid[0][0] = 2
    found = kc.check(SUDOKU, grid, partial=True)
    assert found == [kc.Violation("row 1 repeats 2, at r1c1 and r1c5", ((0, 0), (0, 4)))]


def test_only_a_grid_has_blanks():
    with pytest.raises(kc.PuzzleError, match="flea"):
        kc.check(kc.Flea(), [0], partial=True)
