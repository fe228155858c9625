"""Checking a solution cannot catch a wrong "unique" or "unsolvable"; whole solution sets can."""

from functools import cache

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import kakuro_cp as kc
from kakuro_cp.encoders.choices import ENCODINGS, applicable
from kakuro_cp.encoders.cpsat import CPSAT_ENCODINGS
from tests import brute_force, strategies


@cache
def _truth(text):
    """A sparse 6x6 has millions of solutions, and is of no use here past the first 71."""
    puzzle = kc.parse(text)
    is_sudoku = puzzle.kind == "sudoku"
    return brute_force.sudoku(puzzle, 71) if is_sudoku else brute_force.solutions(puzzle)


def agrees_with_brute_force(puzzle, **options):
    expected = _truth(kc.dumps(puzzle, "json"))
    assume(len(expected) <= 70)
    found = list(kc.solutions(puzzle, **options))
    assert sorted(found) == sorted(expected)

    result = kc.solve(puzzle, **options)
    if not expected:
        assert (result.status, result.solution) == ("unsolvable", None)
        return
    assert result.solution in expected
    if puzzle.kind in ("bar-views", "flea"):
        cost = len if puzzle.kind == "flea" else brute_force.volume
        assert result.status == "optimal"
        assert result.objective == result.bound == cost(min(expected))
    elif len(expected) == 1:
        assert (result.status, result.alternative) == ("unique", None)
    else:
        assert result.status == "multiple"
        assert result.alternative in expected - {result.solution}


@pytest.mark.parametrize("presolve", [True, False])
@pytest.mark.parametrize("backend", ["auto", "sat", "cpsat"])
@pytest.mark.parametrize("kind", strategies.BY_KIND)
@given(data=st.data())
def test_every_backend(kind, backend, presolve, data):
    agrees_with_brute_force(data.draw(strategies.BY_KIND[kind]), backend=backend, presolve=presolve)


# These puzzles have no other part. tests/model/test_every_constraint.py meets them all.
OF_DIGITS = [name for name in ENCODINGS if "=" not in name]


@pytest.mark.parametrize("presolve", [True, False])
@pytest.mark.parametrize("encoding", [*OF_DIGITS, *CPSAT_ENCODINGS, "diagram+bitwise"])
@given(puzzle=st.one_of(strategies.kakuros(), strategies.sudokus(), strategies.kakuros(2, 4)))
def test_every_encoding(encoding, presolve, puzzle):
    assume(encoding.split("+")[0] in (*applicable(puzzle.model()), *CPSAT_ENCODINGS))
    agrees_with_brute_force(puzzle, encoding=encoding, presolve=presolve)


@pytest.mark.parametrize("encoding", ["sequential", "bitwise", "booleans", "tables"])
@given(puzzle=strategies.bar_views() | strategies.fleas())
def test_optimisation_under_other_encodings(encoding, puzzle):
    agrees_with_brute_force(puzzle, encoding=encoding)


@given(puzzle=strategies.kakuros() | strategies.sudokus())
def test_cp_sat_takes_over_when_sat_runs_out_of_budget(puzzle):
    from kakuro_cp.backends.base import OutOfBudget
    from kakuro_cp.backends.sat import SatBackend

    find = SatBackend.find

    def find_only_once(self, *arguments):
        if vars(self).setdefault("spent", False):
            raise OutOfBudget
        self.spent = True
        return find(self, *arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SatBackend, "find", find_only_once)
        agrees_with_brute_force(puzzle, presolve=False)
        result = kc.solve(puzzle, presolve=False)
    assert result.stats.decided_by == ("cpsat" if result.solution else "sat")


@given(puzzle=strategies.kakuros(4, 4, most_open=12))
def test_transposing_keeps_the_verdict(puzzle):
    def flipped(square):
        if isinstance(square, int):
            return square
        return kc.Block(square.across, square.down, square.left, square.up)

    grid = [list(map(flipped, column)) for column in zip(*puzzle.grid)]
    mirror = kc.Kakuro(grid, puzzle.unique_combinations, puzzle.free_lines)
    result = kc.solve(puzzle)
    assert kc.solve(mirror).status == result.status
    if result.solution:
        assert kc.check(mirror, list(zip(*result.solution))) == []
