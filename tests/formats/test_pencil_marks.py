import json

import pytest

import kakuro_cp as kc
from tests.samples import DATA, cli

GRID = DATA / "states" / "sudoku-pencil-grid.txt"
LINE = DATA / "states" / "sudoku-pencil-729.txt"
PUZZLES = {
    GRID: ".7.....1...84.5.......38..9..5.8..41...1.2...89..4.5..7..96.......8.31...2.....8.",
    LINE: "..8.....7.5.3.76.1.......23..2..6......512......8..9..51.......2.74.9.1.8.....2..",
}
# The first cell of each, with a candidate taken out.
FEWER = {
    GRID: ("234569 ", "23456  ", (2, 3, 4, 5, 6)),
    LINE: ("1.34.6..9", "1.34.6...", (1, 3, 4, 6)),
}


@pytest.mark.parametrize("path", PUZZLES)
def test_marks_are_the_candidates_of_the_hint(path, tmp_path):
    old, new, digits = FEWER[path]
    text = path.read_text().replace(old, new, 1)
    step = kc.hint(PUZZLES[path], text)
    assert step.candidates[0, 0] == digits
    assert kc.hint(text) == step
    (state := tmp_path / "state.txt").write_text(text, encoding="utf-16", newline="\r\n")
    (puzzle := tmp_path / "puzzle.txt").write_text(PUZZLES[path])
    for run in (cli("hint", puzzle, state), cli("hint", state), cli("hint", "-", stdin=text)):
        assert run.stdout == f"{step}\n"


def test_the_marks_of_another_puzzle_are_a_mistake():
    assert kc.hint(PUZZLES[GRID], LINE.read_text()).technique == "broken rule"


@pytest.mark.parametrize(
    ("path", "old", "new", "message"),
    [
        (GRID, "234569", "", "row 1 of the marks has 8 cells"),
        (GRID, "234569", "23x", "at r1c1 is not a set of candidates"),
        (LINE, "1.34.6..9", ".........", "leave r1c1 no candidate"),
    ],
)
def test_bad_marks_are_refused(path, old, new, message):
    with pytest.raises(kc.PuzzleError, match=message):
        kc.hint(PUZZLES[path], path.read_text().replace(old, new, 1))


def test_marks_alone_must_settle_their_puzzle():
    with pytest.raises(kc.PuzzleError, match="several solutions; give the puzzle first"):
        kc.hint("123456789" * 81)


def test_every_step_of_a_collection():
    text = "\n".join([PUZZLES[GRID], "." * 81, PUZZLES[LINE]])
    run = cli("hint", "-", "--all", "--json", stdin=text)
    records = list(map(json.loads, run.stdout.splitlines()))
    assert run.exit_code == 2
    assert [record["status"] for record in records if record["index"] == 2] == ["refused"]
    placed = [record for record in records if record["index"] == 3 and record["placements"]]
    assert len(placed) == PUZZLES[LINE].count(".")
    assert "<stdin> #3\n1. " in cli("hint", "-", "--all", stdin=text).stdout
