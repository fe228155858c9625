import json
import random
import threading

import pytest

import kakuro_cp as kc
from kakuro_cp import rules
from tests.samples import SUDOKU, cli

DRAFT = ".1....2.3......."
DIGITS = [
    kc.parse(DRAFT),
    kc.Sudoku([1] + [0] * 15, rules=[rules.AntiKnight()]),
    kc.Sudoku([0] * 16, rules=[rules.Thermometer([(0, 0), (1, 1), (2, 2)]), rules.Odd((3, 3))]),
    kc.parse("# 4\\ 9\\ # #\n\\3 . . 12\\ 7\\\n\\15 . . . .\n# \\14 . . ."),
    kc.parse("# 9\\ 11\\\n\\10 . .\n\\10 . .", unique_combinations=True),
]
MARKS = [
    kc.parse("3 3\n3 - -\n- - -\n- - 0", kind="slitherlink"),
    kc.parse("3 3\n2 - -\n- - -\n- - 2", kind="nurikabe"),
]


def in_some_solution(puzzle, state):
    everyone = map(puzzle.entries, kc.solutions(puzzle))
    solutions = [entries for entries in everyone if state.items() <= entries.items()]
    return {place: tuple(sorted({s[place] for s in solutions})) for place in solutions[0]}


@pytest.mark.parametrize("puzzle", DIGITS + MARKS, ids=repr)
def test_exact_candidates_are_those_of_the_solutions(puzzle):
    first = puzzle.entries(kc.solve(puzzle).solution)
    givens = {cell for cell, given in getattr(puzzle, "cells", {}).items() if given}
    for state in {}, dict(random.Random(1).sample(sorted(first.items()), 1)):
        expected = in_some_solution(puzzle, state)
        found = kc.candidates(puzzle, state, exact=True)
        assert found == {p: expected[p] for p in expected.keys() - state.keys() - givens}
        assert kc.to_svg(found).startswith("<svg")


@pytest.mark.parametrize("state", [{(0, 0): 4}, {(0, 0): 1}, {(0, 1): 3}])
def test_a_dead_end_leaves_no_exact_candidate(state):
    assert set(kc.candidates(DRAFT, state, exact=True).values()) == {()}


def test_a_puzzle_of_lines_has_only_exact_candidates():
    with pytest.raises(kc.PuzzleError, match="exact"):
        kc.candidates(MARKS[0])


def test_exact_candidates_can_be_cancelled():
    (cancel := threading.Event()).set()
    with pytest.raises(kc.TimeLimitError):
        kc.candidates(DRAFT, exact=True, cancel=cancel)


@pytest.mark.parametrize("puzzle", DIGITS, ids=repr)
def test_partial_steps_hold_in_every_solution(puzzle):
    steps, possible = kc.explain(puzzle, partial=True), in_some_solution(puzzle, {})
    for step in steps:
        assert all(possible[row, col] == (digit,) for row, col, digit in step.placements)
        assert not any(digit in possible[row, col] for row, col, digit in step.eliminations)
    left = steps.candidates
    assert left and all(set(possible[cell]) <= set(digits) for cell, digits in left.items())
    assert left.keys() | left.entries.keys() == puzzle.cells.keys()


def test_a_unique_puzzle_is_explained_to_its_end():
    steps = kc.explain(SUDOKU, partial=True)
    assert steps == kc.explain(SUDOKU) and steps.candidates == {}


def test_what_is_refused():
    with pytest.raises(kc.NotUniqueError, match="several solutions"):
        kc.explain(DRAFT)
    with pytest.raises(kc.NotUniqueError, match="no solution"):
        kc.explain("11" + "." * 14, partial=True)


def test_the_commands(tmp_path):
    stopped = "2  1 34  34\n4  3  2   1\n3 24  1  24\n1 24 34 234\n"
    run = cli("explain", "-", "--partial", "--svg", tmp_path / "a.svg", stdin=DRAFT)
    assert run.stdout.endswith(f"Logic stops here, with 7 cells open:\n{stopped}")
    assert (tmp_path / "a.svg").read_text().count("#ffe9a8") == 7
    assert cli("explain", "-", stdin=DRAFT).exit_code == 2
    assert cli("candidates", "-", "--exact", stdin=DRAFT).stdout == stopped
    record = json.loads(cli("candidates", "-", "--json", stdin=DRAFT).stdout)
    assert record["candidates"][0] == [0, 0, [2, 4]]
    assert cli("candidates", "-", "--exact", stdin="11" + "." * 14).exit_code == 1
