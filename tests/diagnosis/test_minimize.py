import pytest

import kakuro_cp as kc
from examples import futoshiki
from tests.diagnosis.test_other_kinds import Diagonal
from tests.samples import AMBIGUOUS, CLASH, SMALL, SUDOKU, cli


@pytest.mark.parametrize("source", [SUDOKU, SMALL, futoshiki.EXAMPLE, Diagonal([0] * 36)])
def test_no_given_can_be_spared(source):
    result = kc.solve(source)
    full = result.puzzle.with_givens(
        {(r, c): result.solution[r][c] for r, c in result.puzzle.cells}
    )
    least = kc.minimize(full)
    assert type(least) is type(full) and list(least.clues()) == list(full.clues())
    assert list(kc.solutions(least)) == [result.solution]
    for cell, given in least.cells.items():
        assert not given or kc.count(least.with_givens({cell: 0}), 2) == 2


def test_the_seed_decides_which_givens_stay():
    full = kc.Sudoku(kc.solve(SUDOKU).solution)
    assert kc.minimize(full, seed=1) == kc.minimize(full, seed=1) != kc.minimize(full, seed=2)


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [(AMBIGUOUS, "several solutions"), (CLASH, "no solution"), (kc.Flea(), "flea")],
)
def test_refusals(puzzle, words):
    with pytest.raises(kc.PuzzleError, match=words):
        kc.minimize(puzzle)


def test_the_command_goes_on_after_a_puzzle_that_it_refuses():
    run = cli("minimize", "-", "--to", "line", "--seed", 4, stdin=f"{CLASH}\n{SUDOKU}\n")
    assert kc.parse(run.stdout) == kc.minimize(SUDOKU, seed=4)
    assert run.exit_code == 2 and "no solution" in run.stderr


def test_a_symmetry_is_kept_and_no_pair_can_be_spared():
    puzzle = kc.minimize(kc.Sudoku(kc.solve(SUDOKU).solution), symmetry="rotate180")
    givens = {cell for cell, digit in puzzle.cells.items() if digit}
    assert givens == {(8 - row, 8 - col) for row, col in givens} and kc.count(puzzle) == 1
    for row, col in givens:
        assert kc.count(puzzle.with_givens({(row, col): 0, (8 - row, 8 - col): 0}), 2) == 2


def test_givens_that_lack_the_symmetry_are_refused():
    with pytest.raises(kc.PuzzleError, match="r1c4 is given and r1c1 is not"):
        kc.minimize(".234341221434321", symmetry="mirror")
