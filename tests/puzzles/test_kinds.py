import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kakuro_cp as kc
from tests import strategies
from tests.samples import AMBIGUOUS, CLASH, DATA, SMALL, SMALL_SOLUTION, SUDOKU, UNBALANCED, jsonl

B = kc.Block


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        ("\\70 . . .", "The 70 across at r1c2-r1c4 is impossible"),
        ("\\45" + " ." * 10, "has 10 cells"),
        ("kakuro\n" + ". " * 10, "has 10 cells"),
        (UNBALANCED, "the across clues add up to 10 but the down clues to 11"),
        ("kakuro unique-combinations\n" + AMBIGUOUS, "4 runs of 3 in 2 cells must all differ"),
        (CLASH, "row 1 repeats 1, at r1c1 and r1c2"),
        (kc.Kakuro([[B(across=3), 0, 0, B(left=4)]]), "also clued 4 from its other end"),
        (kc.BarViews([1, 5, 4], [3, 2]), "front view: entry 2 (height 5) and entry 3 (height 4)"),
        (kc.Flea(8, 7), "7 are too few"),
    ],
)
def test_the_reason_names_a_simple_cause(puzzle, words):
    result = kc.solve(puzzle)
    assert result.status == "unsolvable"
    assert words in result.reason


@pytest.mark.parametrize("case", jsonl(DATA / "stress.jsonl"), ids=lambda case: case["id"])
def test_counting_settles_what_clause_learning_cannot(case):
    result = kc.solve(case["text"])
    assert result.status == case["status"]
    if result.status == "unsolvable":
        assert result.stats.decided_by == "presolve"


def test_one_cell_and_unclued_runs_take_no_part_in_the_rule():
    assert kc.solve("kakuro unique-combinations\n\\5 . \\5 .").status == "unique"
    assert kc.solve("kakuro unique-combinations\n\\3 1 2 # 2 1").status == "unique"


def test_a_run_clued_from_both_ends_is_one_run():
    puzzle = kc.Kakuro([[B(across=3), 1, 0, B(left=3)]], unique_combinations=True)
    assert kc.solve(puzzle).solution == ((0, 1, 2, 0),)


def test_unclued_lines_differ_unless_they_are_free():
    assert kc.solve("# 5\\ 5\\\n# . .").status == "unsolvable"
    assert kc.solve("kakuro free-lines\n# 5\\ 5\\\n# . .").status == "unique"


@pytest.mark.parametrize(("modulus", "tries"), list(enumerate([3, 4, 6, 9, 9, 8, 12, 12], 2)))
@pytest.mark.parametrize("backend", ["auto", "cpsat"])
def test_shortest_flea_sequences(modulus, tries, backend):
    result = kc.solve(kc.Flea(modulus), backend=backend)
    assert (result.status, len(result.solution), result.bound) == ("optimal", tries, tries)
    assert kc.solve(kc.Flea(modulus, tries - 1), backend=backend).status == "unsolvable"


@given(st.lists(st.integers(0, 9), max_size=12), st.lists(st.integers(0, 9), max_size=12))
def test_least_volume_matches_its_formula(front, side):
    front, side = [*front, 9], [9, *side]
    least = sum(h * max(front.count(h), side.count(h)) for h in range(10))
    for backend in ("auto", "sat", "cpsat"):
        result = kc.solve(kc.BarViews(front, side), backend=backend)
        assert result.objective == sum(map(sum, result.solution)) == least


@pytest.mark.parametrize(
    ("puzzle", "solution", "words", "cells"),
    [
        (SMALL, [[0, 0, 0], [0, 2, 1], [0, 2, 5]], "repeats 2", ((1, 1), (2, 1))),
        (SMALL, [[0, 0, 0], [0, 1, 2], [0, 3, 5]], "adds up to 8, not 7", ((2, 1), (2, 2))),
        (SMALL, [[4, 0, 0], [0, 1, 2], [0, 3, 4]], "not a white cell", ((0, 0),)),
        (SMALL, [[0, 0, 0], [0, 0, 3], [0, 4, 3]], "a digit from 1 to 9", ((1, 1),)),
        (SMALL, [[1, 2], [3, 4]], "3 rows of 3", ()),
        ("\\3 1 .", [[0, 2, 1]], "the given 1", ((0, 1),)),
        (
            "kakuro unique-combinations\n\\3 . . \\3 . .",
            [[0, 1, 2, 0, 2, 1]],
            "both hold {1,2}",
            ((0, 1), (0, 2), (0, 4), (0, 5)),
        ),
        (
            kc.Sudoku([[0] * 4] * 4),
            [[1, 2, 3, 4], [2, 3, 4, 1], [3, 4, 1, 2], [4, 1, 2, 3]],
            "box 1 repeats 2",
            ((0, 1), (1, 0)),
        ),
        (kc.BarViews([2], [2, 1]), [[2, 0]], "column 2 reaches 0", ((0, 1),)),
        (kc.BarViews([2, 2], [2, 2]), [[2, -1], [0, 2]], "negative", ((0, 1),)),
        (kc.Flea(2), [0, 0], "escapes from 1 start", ()),
        (kc.Flea(2), [0, 0, 0, 2], "the marks are 0 to 1", ()),
        (kc.Flea(2, 3), [0, 0, 0, 0], "more than 3", ()),
    ],
)
def test_check_finds_each_kind_of_violation(puzzle, solution, words, cells):
    violation = kc.check(puzzle, solution)[0]
    assert words in violation.message
    assert violation.cells == cells


def test_check_accepts_known_answers():
    assert kc.check(SMALL, np.array(SMALL_SOLUTION)) == []
    assert kc.check(kc.Flea(), [0, 3, 4, 7, 0, 7, 4, 3, 0, 7, 4, 7]) == []


@given(st.one_of(*strategies.BY_KIND.values()))
def test_puzzles_and_results_are_frozen_comparable_and_picklable(puzzle):
    result = kc.solve(puzzle)
    for value in (puzzle, result):
        copy = pickle.loads(pickle.dumps(value))
        assert (copy, hash(copy), str(copy)) == (value, hash(value), str(value))
        with pytest.raises(AttributeError):
            value.title = value.status = "changed"


def test_only_rules_clues_and_givens_count_for_equality():
    assert kc.parse("Monday\n" + SMALL) == kc.parse(SMALL)
    assert kc.parse(SMALL, unique_combinations=True) != kc.parse(SMALL)
    assert kc.parse(SMALL.replace(".", "1", 1)) != kc.parse(SMALL)
    assert kc.Sudoku(np.array(kc.parse(SUDOKU).grid)) == kc.parse(SUDOKU)


@pytest.mark.parametrize(
    "build",
    [
        lambda: kc.Sudoku([[0] * 5] * 5),
        lambda: kc.Sudoku([[0, 0, 0, 5]] * 4),
        lambda: kc.Sudoku([[0, 0, 0, 1.5]] * 4),
        lambda: kc.Sudoku([[0] * 4] * 3 + [[0]]),
        lambda: kc.Sudoku(SUDOKU),
        lambda: kc.Kakuro([]),
        lambda: kc.Kakuro([[B(across=3), B()]]),
        lambda: kc.Kakuro([[0, [1]]]),
        lambda: kc.Kakuro([[0] * 501]),
        lambda: kc.BarViews([], [1]),
        lambda: kc.BarViews([-1], [1]),
        lambda: kc.BarViews([1] * 2001, [1]),
        lambda: kc.Flea(0),
        lambda: kc.Flea(65),
        lambda: kc.Flea(8, -1),
        lambda: kc.check(SMALL, "123"),
    ],
)
def test_malformed_arguments_are_puzzle_errors(build):
    with pytest.raises(kc.PuzzleError):
        build()


def test_a_large_solid_prints_briefly():
    result = kc.solve(kc.BarViews([3] * 300, [3] * 300))
    assert max(map(len, (repr(result.puzzle), repr(result), str(result)))) < 200


def test_the_checker_does_not_trust_the_runs():
    puzzle = kc.parse("# 4\\ 6\\\n\\3 . .\n\\7 . .")
    vars(puzzle)["runs"] = puzzle.runs[:2]
    assert list(map(str, puzzle.check(((0, 0, 0), (0, 2, 1), (0, 3, 4))))) == [
        "the 4 down at r2c2-r3c2 adds up to 5, not 4",
        "the 6 down at r2c3-r3c3 adds up to 5, not 6",
    ]


def test_the_checker_does_not_trust_the_units(monkeypatch):
    monkeypatch.setattr("kakuro_cp.puzzles.sudoku.units", lambda size: ())
    latin = [[(row + col) % 4 + 1 for col in range(4)] for row in range(4)]
    assert str(kc.check(kc.Sudoku([[0] * 4] * 4), latin)[0]) == "box 1 repeats 2, at r1c2 and r2c1"


def test_an_imbalance_counts_only_the_cells_that_both_directions_cover():
    assert kc.solve("# 4\\ 16\\ #\n\\9 . . 5\n\\11 . . #").reason.startswith(
        "In the region of the 9 across at r2c2-r2c4, the across clues leave 15 for the cells that "
        "both directions cover, but the down clues leave 20."
    )


def test_one_run_without_a_clue_is_named_beside_the_verdict():
    result = kc.solve("# 4\\ #\n\\3 . .\n\\7 . .")
    assert result.notes == ("The run down at r2c3-r3c3 has no clue, unlike the rest.",)
    assert str(result).endswith(f"unique: There is exactly one solution. {result.notes[0]}")
    assert kc.solve("# # #\n\\3 . .\n\\7 . .").notes == ()
