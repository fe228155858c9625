import json
from unittest.mock import patch

import pytest
from hypothesis import given

import kakuro_cp as kc
from kakuro_cp.reasoning.techniques import TECHNIQUES
from tests.samples import AMBIGUOUS, DATA, ROOT, SMALL, SMALL_SOLUTION, SUDOKU, cli, jsonl
from tests.strategies import kakuros, sudokus

SUITE = ROOT / "benchmarks" / "puzzles"


def sound_path(puzzle):
    """The steps, once it is clear that each is true and that together they fill the grid."""
    solution = kc.solve(puzzle).solution
    steps = kc.explain(puzzle)
    placed = [placement for step in steps for placement in step.placements]
    empty = [(r, c) for (r, c), given in puzzle.cells.items() if not given]
    assert sorted(placed) == [(r, c, solution[r][c]) for r, c in empty]
    for step in steps:
        assert all(solution[r][c] != digit for r, c, digit in step.eliminations), step
        changed = {(r, c) for r, c, _ in step.placements + step.eliminations}
        assert changed and changed <= set(step.cells), step
        assert step.text.endswith(".") and ". " not in step.text, step
    return steps


@given((kakuros(4, 4, most_open=20) | sudokus()).map(kc.diagnose).filter(lambda d: d.fixed))
def test_paths_are_sound_with_givens_missing_clues_and_the_rule(diagnosis):
    sound_path(diagnosis.fixed)


def test_the_global_rule_is_a_technique():
    paths = [sound_path(kc.load(path)) for path in sorted(DATA.glob("p10/unique-*.ent"))]
    assert "combination used elsewhere" in {step.technique for path in paths for step in path}


def test_only_the_last_resorts_see_the_solution():
    guesses = [t.name for t in TECHNIQUES if t.scope == "guess"]
    assert guesses == ["contradiction", "exhaustive search"]


def only(*names):
    kept = [technique for technique in TECHNIQUES if technique.name in names]
    return patch("kakuro_cp.reasoning.techniques.TECHNIQUES", kept)


def test_a_wrong_solution_is_never_passed_off_as_a_deduction():
    puzzle = kc.parse(SUDOKU)
    truth = kc.solve(puzzle).solution
    lie = [digit % 9 + 1 for row in truth for digit in row]
    with (
        only("naked single", "contradiction"),
        patch("kakuro_cp.reasoning.hints.only_solution", return_value=lie),
    ):
        steps = kc.explain(puzzle)
    assert "contradiction" in {step.technique for step in steps}
    assert all(truth[r][c] == d for step in steps for r, c, d in step.placements)
    assert all(truth[r][c] != d for step in steps for r, c, d in step.eliminations)


def test_the_solver_finishes_what_no_technique_can():
    with only("naked single", "exhaustive search"):
        assert "computer search" in sound_path(kc.parse(SMALL))[0].text


def test_the_first_hint_in_words():
    step = kc.hint(SMALL)
    assert (step.technique, step.placements) == ("crossing runs", ((1, 1, 1),))
    assert (
        step.text
        == "Across, 3 in two cells is {1,2}, and down, 4 in two cells is {1,3}, so r2c2 is 1."
    )


@pytest.mark.parametrize(
    "source", [SUDOKU, DATA / "p10" / "unique-01.ent", ROOT / "examples/puzzles/expert.txt"]
)
def test_following_hints_solves_the_puzzle(source):
    result, state = kc.solve(source), {}
    while step := kc.hint(result.puzzle, state):
        ((row, col, digit),) = step.placements
        assert (row, col) not in state and result.solution[row][col] == digit
        assert all(result.solution[r][c] != d for r, c, d in step.eliminations)
        state[row, col] = digit
    assert len(state) == list(result.puzzle.cells.values()).count(0)


@pytest.mark.parametrize(
    ("state", "technique", "words"),
    [
        ({(1, 1): 1, (2, 1): 1}, "broken rule", "repeats 1"),
        ({(1, 1): 1, (1, 2): 5}, "broken rule", "adds up to 6, not 3"),
        ({(1, 1): 3}, "broken rule", "already adds up to 3"),
        ({(1, 1): 2}, "dead end", "cannot be completed with r2c2=2"),
        ({(1, 1): {2, 3}}, "dead end", "pencil marks at r2c2"),
    ],
)
def test_mistakes_come_first(state, technique, words):
    step = kc.hint(SMALL, state)
    assert (step.technique, step.placements) == (technique, ())
    assert words in step.text and (1, 1) in step.cells


def test_a_solved_grid_has_no_hint():
    assert kc.hint(SMALL, SMALL_SOLUTION) is None


@pytest.mark.parametrize(
    "state",
    [
        [[1]],
        {(0, 0): 1},
        {(1, 1): 10},
        {1: 1},
        {(7, 7): 1},
        4,
        "\\10 1 2 . .",
        SMALL.replace("7", "8"),
        SMALL.replace(".", "2?", 1),
    ],
)
def test_a_bad_state_is_refused(state):
    with pytest.raises(kc.PuzzleError):
        kc.hint(SMALL, state)


def test_an_ambiguous_puzzle_has_no_path():
    for call in (kc.hint, kc.explain, kc.grade):
        with pytest.raises(kc.PuzzleError, match=r"several solutions.*diagnose"):
            call(AMBIGUOUS)


def test_commands(tmp_path):
    (puzzle := tmp_path / "puzzle.txt").write_text(SMALL)
    (state := tmp_path / "state.txt").write_text(SMALL.replace(". .", "2 .", 1))
    assert json.loads(cli("hint", puzzle, "--json").stdout)["placements"] == [[1, 1, 1]]
    assert cli("hint", puzzle, state, "--svg", tmp_path / "a.svg").stdout.startswith("dead end")
    assert "#f8c4c4" in (tmp_path / "a.svg").read_text()
    assert len(cli("hint", puzzle, "--all").stdout.splitlines()) == 4
    run = cli("grade", puzzle, "-", "--json", "--jobs", 2, stdin=AMBIGUOUS)
    levels = [json.loads(line).get("level") for line in run.stdout.splitlines()]
    assert (run.exit_code, levels) == (2, ["easy", None])
    assert "<stdin> #1: the puzzle has several solutions" in run.stderr


@pytest.mark.corpus
@pytest.mark.parametrize("name", ["janko", "assorted", "unique-combinations"])
def test_published_cross_sums(corpus, name):
    levels, hard_ones = set(), []
    for case in jsonl(corpus / "kakuro" / f"{name}.jsonl"):
        puzzle = kc.parse(case["text"])
        if case["status"] == "unique" and puzzle.rows * puzzle.cols <= 31 * 46:
            sound_path(puzzle)
            levels.add(level := kc.grade(puzzle).level)
            if case["id"].startswith("atk") and "-H" in case["id"]:
                hard_ones.append(level)
    assert len(levels) >= (3 if name == "janko" else 1)
    assert sum(level in ("hard", "expert") for level in hard_ones) == 6 * (name == "assorted")


@pytest.mark.corpus
@pytest.mark.parametrize(("name", "stride"), [("rated", 6), ("17_clue", 20), ("hardest", 60)])
def test_published_sudoku(corpus, name, stride):
    for puzzle in list(kc.load_all(corpus / "sudoku" / f"{name}.txt"))[::stride]:
        sound_path(puzzle)


def test_a_state_is_read_and_answered_in_the_puzzles_alphabet():
    grid = kc.generate("sudoku", rows=16, difficulty="easy", seed=0).grid
    puzzle = kc.Sudoku(grid, alphabet="0123456789ABCDEF")
    (row, col), *_ = (cell for cell, given in puzzle.cells.items() if given == 2)
    state = [["."] * 16 for _ in range(16)]
    state[row][col] = "A"
    step = kc.hint(puzzle, "\n".join(map(" ".join, state)))
    assert "holds A, but must hold the given 1" in step.text
