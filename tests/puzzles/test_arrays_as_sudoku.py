import numpy as np
import pandas as pd
import pytest

import kakuro_cp as kc
from tests.samples import SMALL, SMALL_SOLUTION, SUDOKU

PUZZLE = kc.parse(SUDOKU)
FLAT = [digit for row in PUZZLE.grid for digit in row]


@pytest.mark.parametrize(
    "numbers",
    [
        FLAT,
        tuple(FLAT),
        PUZZLE.grid,
        np.array(FLAT, np.uint8),
        np.array(PUZZLE.grid),
        np.array(PUZZLE.grid, np.float32),
        list(np.array(PUZZLE.grid)),
        pd.DataFrame(PUZZLE.grid),
        pd.Series(FLAT),
    ],
    ids=lambda numbers: type(numbers).__name__,
)
def test_numbers_in_any_container_are_a_sudoku(numbers):
    assert kc.Sudoku(numbers) == kc.solve(numbers).puzzle == PUZZLE


@pytest.mark.parametrize("size", [4, 6, 9, 12, 16, 25])
def test_flat_numbers_fill_each_size_row_by_row(size):
    assert kc.Sudoku([0] * size + [size] + [0] * (size * size - size - 1)).grid[1][0] == size


@pytest.mark.parametrize(
    ("numbers", "words"),
    [
        (FLAT[1:], "81, 144, 256 or 625 cells, not 80"),
        ([10, *FLAT[1:]], "r1c1 must be from 0 to 9"),
        (np.full(81, np.nan), "r1c1 must be a whole number"),
        (np.zeros((9, 9, 9), int), "r1c1 must be a whole number"),
        (np.zeros((1000, 81), int), "rows, not 1000"),
        (np.array(5), "must be a list"),
    ],
)
def test_wrong_numbers_are_named(numbers, words):
    with pytest.raises(kc.PuzzleError, match=words):
        kc.solve(numbers)


def test_a_sudoku_becomes_an_array_but_stays_whole_in_a_table():
    assert np.asarray(PUZZLE).tolist() == list(map(list, PUZZLE.grid))
    assert np.asarray(PUZZLE, np.uint8).dtype == np.uint8
    assert list(pd.DataFrame({"puzzle": [PUZZLE, PUZZLE]}).puzzle) == [PUZZLE, PUZZLE]


@pytest.mark.parametrize("odd", [-1, 0, 10, 64, 2**40, 10**30])
def test_the_checkers_take_any_number(odd):
    for puzzle, solution in (PUZZLE, kc.solve(PUZZLE).solution), (SMALL, SMALL_SOLUTION):
        wrong = [*solution[:-1], (*solution[-1][:-2], odd, odd)]
        messages = list(map(str, kc.check(puzzle, wrong)))
        assert sum("but must hold" in message for message in messages) == 2
        assert any(f"repeats {odd}" in message for message in messages) == bool(odd)
