"""Each kind's model against its checker, on every assignment of a tiny grid."""

from itertools import permutations, product
from random import Random

import pytest

import kakuro_cp as kc
from kakuro_cp.diagnosis.assumptions import Assumptions
from kakuro_cp.meter import Meter
from kakuro_cp.model import equals
from kakuro_cp.pencil.parts import areas
from kakuro_cp.puzzles.kinds import PENCIL
from tests.pencil.samples import tiny


def assignments(puzzle):
    """All of them, but for Latin squares and stars, which are taken a possible row at a time."""
    size = puzzle.rows
    if puzzle.kind in ("kenken", "skyscrapers"):
        grids = product(permutations(range(1, size + 1)), repeat=size)
    elif puzzle.kind == "star-battle":
        grids = product(set(permutations([1, 0, 0, 0])), repeat=size)
    else:
        if isinstance(puzzle, kc.GridPuzzle):
            digits = range(1, puzzle.largest_digit + 1)
            choices = {cell: [given] if given else digits for cell, given in puzzle.cells.items()}
        else:
            choices = dict.fromkeys(puzzle.places, range(len(puzzle.symbols) + 1))
        return (dict(zip(choices, values)) for values in product(*choices.values()))
    return ({(r, c): grid[r][c] for r, c in puzzle.places} for grid in grids)


def brute_force(puzzle):
    held = (each for each in assignments(puzzle) if not next(puzzle.violations(each), None))
    return set(map(puzzle.solution_of, held))


def compare(puzzle, rng, backends):
    expected = brute_force(puzzle)
    assert set(kc.solutions(puzzle)) == expected and kc.count(puzzle) == len(expected)
    for backend in backends:
        assert set(kc.solutions(puzzle, 30, backend=backend, presolve=False)) <= expected
        assert len([*kc.solutions(puzzle, 30, backend=backend, presolve=False)]) == min(
            30, len(expected)
        )
    for solution in rng.sample(sorted(expected), min(4, len(expected))):
        entries = puzzle.entries(solution)
        some = {place: value for place, value in entries.items() if rng.random() < 0.6}
        assert kc.check(puzzle, puzzle.solution_of(some), partial=True) == []
    return len(expected)


@pytest.mark.parametrize("kind", PENCIL)
def test_the_solutions_are_those_that_the_checker_accepts(kind):
    rng = Random(kind)
    assert any(compare(tiny(kind, rng), rng, ["sat"]) for _ in range(40))


def test_an_island_too_large_for_walks_is_connected(monkeypatch):
    monkeypatch.setattr(areas, "_LONGEST_WALK", 1)
    rng = Random(0)
    assert sum(compare(tiny("nurikabe", rng), rng, ["sat"]) for _ in range(10))


@pytest.mark.system
@pytest.mark.parametrize("kind", PENCIL)
def test_the_same_on_more_puzzles_and_with_whole_encodings(kind):
    rng = Random(1)
    counts = [compare(tiny(kind, rng), rng, ["sat", "cpsat"][: 1 + (n < 3)]) for n in range(20)]
    assert any(counts)


@pytest.mark.parametrize("kind", PENCIL)
def test_a_clue_that_is_switched_off_rules_out_no_more_than_one_that_is_removed(kind):
    """Otherwise a conflict would leave out a clue that it needs."""
    rng = Random(kind)
    for puzzle in (tiny(kind, rng) for _ in range(6)):
        assumptions = Assumptions(puzzle)
        with assumptions.session(Meter()) as session:
            everything = list(assumptions.statements)
            assert len(session.ask(everything, 3).solutions) == kc.count(puzzle, 3)
            for switch in assumptions.switches:
                if None in (clue := assumptions.statements[switch]).alternatives:
                    rest = [other for other in everything if other != switch]
                    for solution in kc.solutions(puzzle.with_clues({clue.source: None}), 3):
                        held = puzzle.entries(solution)
                        fixed = [equals(v, held.get(p, 0)) for v, p in enumerate(puzzle.places)]
                        # Without its rectangle, a Shikaku's cells have borders all round.
                        assert session.ask(rest + fixed * (kind != "shikaku")).solutions
