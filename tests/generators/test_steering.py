import numpy as np
import pytest

import kakuro_cp as kc
from kakuro_cp import rules
from tests.samples import SUDOKU, cli

MOVES = {
    "rotate180": [lambda grid: np.rot90(grid, 2)],
    "rotate90": [np.rot90],
    "mirror": [np.fliplr],
    "flip": [np.flipud],
    "diagonal": [np.transpose],
    "antidiagonal": [lambda grid: np.rot90(grid, 2).T],
    "dihedral": [np.rot90, np.fliplr],
}
VARIANT = kc.Sudoku(
    [3] + [0] * 35,
    "Mine",
    rules=[rules.AntiKing(), rules.Cage([(2, 2), (2, 3)], 7), rules.Cage([(5, 0), (5, 1)], 3)],
)
CROSS_SUM = r"""
#  #  # # #
\4 .  . # #
#  .  . . .
#  .  . 7 .
#  #  # . .
"""


def has(symmetry, puzzle):
    pattern = np.array(puzzle) > 0
    return all((move(pattern) == pattern).all() for move in MOVES[symmetry])


def keeps(puzzle, draft):
    return set(draft.statements()) <= set(puzzle.statements()) and kc.count(puzzle) == 1


@pytest.mark.parametrize("symmetry", MOVES)
def test_the_givens_have_the_symmetry(symmetry):
    assert has(symmetry, kc.generate("sudoku", difficulty="easy", symmetry=symmetry, seed=1))


def test_the_usual_symmetry_is_a_half_turn():
    options = {"difficulty": "easy", "seed": 1}
    assert has("rotate180", kc.generate("sudoku", **options))
    assert not has("rotate180", kc.generate("sudoku", symmetry="none", **options))


@pytest.mark.parametrize("technique", ["naked single", "locked candidates", "XY-wing"])
def test_the_technique_is_the_hardest_that_a_sudoku_needs(technique):
    puzzle = kc.generate("sudoku", technique=technique.upper(), seed=1)
    assert kc.grade(puzzle).techniques[0][0] == technique


@pytest.mark.parametrize(
    ("kind", "technique", "options"),
    [
        ("sudoku", "naked pair", {"difficulty": "hard"}),
        ("kakuro", "sum bounds", {"rows": 6}),
        ("killer", "rule of 45", {"rows": 6}),
    ],
)
def test_a_technique_in_other_puzzles(kind, technique, options):
    grade = kc.grade(kc.generate(kind, technique=technique, seed=1, **options))
    assert technique in dict(grade.techniques)
    assert grade.level == options.get("difficulty", grade.level)


def test_a_draft_keeps_all_that_it_states():
    puzzles = list(kc.generate_many(VARIANT, 2, difficulty="easy", symmetry="mirror", seed=1))
    for puzzle in puzzles:
        assert keeps(puzzle, VARIANT) and puzzle.rules == VARIANT.rules and puzzle.title == "Mine"
        assert has("mirror", puzzle) and kc.grade(puzzle).level == "easy"
    assert puzzles[0] != puzzles[1]


def test_a_draft_keeps_its_regions_and_loses_its_stored_answer():
    jigsaw = kc.generate("jigsaw", rows=5, difficulty="easy", seed=1)
    draft = kc.Sudoku([0] * 25, regions=jigsaw.regions, published=kc.solve(jigsaw).solution)
    puzzle = kc.generate(draft, seed=1)
    assert (puzzle.regions, puzzle.published, kc.count(puzzle)) == (jigsaw.regions, None, 1)


def test_a_draft_that_cannot_be_medium_is_easy_unless_a_level_is_asked_for():
    full = kc.Sudoku(kc.solve(SUDOKU).solution)
    assert kc.generate(full) == full
    with pytest.raises(kc.PuzzleError, match="take givens or clues out of the draft"):
        kc.generate(full, difficulty="medium")


@pytest.mark.parametrize("rule", [False, True])
def test_the_bare_runs_of_a_cross_sum_get_clues(rule):
    draft = kc.parse(CROSS_SUM, unique_combinations=rule)
    puzzle = kc.generate(draft, seed=1)
    assert keeps(puzzle, draft) and puzzle.cells == draft.cells
    assert all(run.clue for run in puzzle.runs) and puzzle.unique_combinations == rule


def test_a_cross_sum_with_all_its_clues_gets_givens():
    draft = kc.parse("# 10\\ 10\\\n\\10 . .\n\\10 . .")
    puzzle = kc.generate(draft, seed=1)
    assert keeps(puzzle, draft) and sum(map(bool, puzzle.cells.values())) == 1


@pytest.mark.parametrize(
    ("kind", "options", "cause"),
    [
        ("sudoku", {"technique": "sum bounds"}, "no technique of a Sudoku; choose from .*X-wing"),
        ("sudoku", {"technique": "X-wing", "difficulty": "easy"}, "at least hard"),
        ("sudoku", {"technique": "X-wing", "rows": 4}, "no 4x4 Sudoku is hard"),
        ("sudoku", {"symmetry": "spiral"}, "unknown symmetry"),
        ("killer", {"symmetry": "mirror"}, "has none"),
        (VARIANT, {"rows": 9}, "the draft is 6x6"),
        (kc.Sudoku([1, 1] + [0] * 14), {}, "the draft has no solution"),
        (kc.parse(r"\4 . ."), {"symmetry": "rotate90"}, "square"),
        (kc.Sudoku([0] * 16).with_ruleset("Red is odd."), {}, "not read"),
        (kc.Flea(4), {}, "takes a grid puzzle"),
    ],
)
def test_what_cannot_be_done_is_refused(kind, options, cause):
    with pytest.raises(kc.PuzzleError, match=cause):
        kc.generate(kind, **options)


def test_the_command_takes_a_draft(tmp_path):
    (draft := tmp_path / "draft.json").write_text(kc.dumps(VARIANT, "json"))
    result = cli("generate", draft, "--symmetry", "flip", "--technique", "naked single")
    puzzle = kc.parse(result.stdout)
    assert keeps(puzzle, VARIANT) and has("flip", puzzle)
    assert "naked single" in dict(kc.grade(puzzle).techniques)


def test_a_kind_without_a_recipe_can_be_finished_from_a_draft():
    class Unplanned(kc.Sudoku):
        recipe = ""

    assert kc.count(kc.generate(Unplanned([0] * 16), seed=1)) == 1
