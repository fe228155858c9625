import json

import pytest

import kakuro_cp as kc
from tests.samples import SUDOKU, cli

LINE = kc.dumps(kc.parse(SUDOKU), "line")


@pytest.mark.parametrize("command", ["solve", "minimize"])
@pytest.mark.parametrize("damaged", [LINE[1:], "#" + LINE[1:]])
@pytest.mark.parametrize("row", [0, 1, 2])
def test_a_damaged_line_keeps_its_row(command, damaged, row):
    lines = [damaged if index == row else LINE for index in range(3)]
    run = cli(command, "-", "--to", "line", stdin="".join(lines))
    assert run.exit_code == 2
    assert [line == "# malformed" for line in run.stdout.splitlines()] == [
        index == row for index in range(3)
    ]


def test_a_comment_that_could_be_a_puzzle_gets_a_row_and_a_message():
    run = cli("solve", "-", "--to", "line", stdin=f"{LINE}#{LINE}#{'.' * 80}\n{LINE}")
    assert (run.exit_code, len(run.stdout.splitlines())) == (2, 3)
    assert "line 2: this comment holds a puzzle" in run.stderr


@pytest.mark.parametrize("words", ["hard diagonal", "anti knight", "12 non consecutive"])
def test_a_rule_among_other_words_is_no_title(words):
    with pytest.raises(kc.PuzzleError, match=r"line 1: .* names a rule"):
        kc.parse(f"sudoku {words}\n{LINE}")


@pytest.mark.parametrize(
    "command", ["count", "grade", "minimize", "convert", "render -o a.svg", "play -o a.html"]
)
def test_a_remark_is_said_by_commands_that_give_no_verdict(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    puzzle = kc.Sudoku(kc.parse(SUDOKU).grid, remarks=["A circle was not read."])
    run = cli(*command.split(), "-", stdin=json.dumps(puzzle.to_dict()))
    assert (run.exit_code, run.stderr.count("A circle was not read.")) == (0, 1)
