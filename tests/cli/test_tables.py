import csv
import io

import pytest

import kakuro_cp as kc
from tests.samples import CLASH, OPEN_SUDOKU, SMALL, SUDOKU, cli

SOLVED = kc.dumps(kc.parse(SUDOKU), "line", kc.solve(SUDOKU).solution).strip()
RESULTS = ["status", "solution", "reason"]
UNIQUE = ["unique", SOLVED, ""]


def rows(text):
    return list(csv.reader(io.StringIO(text)))


def table(text, command="solve"):
    return rows(cli(command, "-", "--to", "table", stdin=text).stdout)


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_the_input_keeps_its_columns(delimiter, quoting):
    own = [
        ["id", "note", "Puzzle"],
        ["007", 'a, b; "c"\td', SUDOKU],
        ["8", "two\n\nor three lines", SUDOKU],
        ["", "é", SUDOKU.replace(".", "0")],
    ]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(own)
    assert table(f"My puzzles\n\n{text.getvalue()}") == [
        own[0] + RESULTS,
        *(row + UNIQUE for row in own[1:]),
    ]


def test_every_row_keeps_its_place():
    puzzles = ["no grid", "", SUDOKU[:80], SUDOKU, CLASH, OPEN_SUDOKU, "oops"]
    text = "id,quizzes\n" + "".join(f"{n},{puzzle}\n" for n, puzzle in enumerate(puzzles))
    found = table(text)[1:]
    assert [row[:2] for row in found] == [[str(n), puzzle] for n, puzzle in enumerate(puzzles)]
    statuses = [*["malformed"] * 3, "unique", "unsolvable", "multiple", "malformed"]
    assert [row[2] for row in found] == statuses
    assert "80 characters" in found[2][4]


@pytest.mark.parametrize(
    ("text", "names", "cells"),
    [
        (f"{SUDOKU}\n", ["puzzle"], [SUDOKU]),
        (f"Top puzzles\n{SUDOKU}\n", ["puzzle"], [SUDOKU]),
        (f"quizzes\n{SUDOKU}\n", ["quizzes"], [SUDOKU]),
        (f"7;{SUDOKU};1,5\n", ["column1", "puzzle", "column3"], ["7", SUDOKU, "1,5"]),
        (f"{SUDOKU}  1.5\n", ["puzzle", "column2"], [SUDOKU, "1.5"]),
        (f"nom,grille\na,{SUDOKU}\n", ["nom", "grille"], ["a", SUDOKU]),
        (f",puzzle\n0,{SUDOKU}\n", ["", "puzzle"], ["0", SUDOKU]),
        (f"#,puzzle\n1,{SUDOKU}\n", ["#", "puzzle"], ["1", SUDOKU]),
        (f"#,code,level\n#1,{SUDOKU},a\n", ["#", "code", "level"], ["#1", SUDOKU, "a"]),
        (f"id,puzzle\na\u200db,{SUDOKU}\n", ["id", "puzzle"], ["a\u200db", SUDOKU]),
        (kc.dumps(kc.parse(SUDOKU), "sdk"), ["source", "line", "puzzle"], ["<stdin>", "1", SUDOKU]),
    ],
)
def test_columns_are_found_or_named(text, names, cells):
    assert table(text) == [names + RESULTS, cells + UNIQUE]


def test_a_ragged_row_is_malformed_and_shifts_nothing():
    found = table(f"id,puzzle,note\n1,{SUDOKU}\n2,x,{SUDOKU},b\n3,{SUDOKU},c\n")
    assert [row[:4] for row in found[1:]] == [
        ["1", SUDOKU, "", "malformed"],
        ["2", "x", f"{SUDOKU},b", "malformed"],
        ["3", SUDOKU, "c", "unique"],
    ]


def test_a_stray_quote_hides_no_puzzle():
    found = table(f'puzzle,note\n{SUDOKU},"open\n{CLASH},shut"\n')
    assert [row[2] for row in found[1:]] == ["unique", "unsolvable"]


def test_a_cross_sum_is_written_as_json():
    _, (_, _, puzzle, status, solution, _) = table(SMALL)
    assert (kc.parse(puzzle), status) == (kc.parse(SMALL), "unique")
    assert solution == "[[0,0,0],[0,1,2],[0,3,4]]"


def test_a_result_does_not_take_the_name_of_a_column():
    header, row = table(f"puzzle,Solution,solution_2\n{SUDOKU},{SOLVED},x\n")
    assert header == ["puzzle", "Solution", "solution_2", "status", "solution_3", "reason"]
    assert row == [SUDOKU, SOLVED, "x", *UNIQUE]


def test_several_files_share_one_header(tmp_path):
    (tmp_path / "a.csv").write_text(f"id,puzzle\n1,{SUDOKU}\n")
    (tmp_path / "b.csv").write_text(f"puzzle;by;id\n{SUDOKU};Ann;2\n")
    run = cli("solve", tmp_path / "a.csv", tmp_path / "b.csv", "--to", "table")
    assert rows(run.stdout) == [
        ["id", "puzzle", "by", *RESULTS],
        ["1", SUDOKU, "", *UNIQUE],
        ["2", SUDOKU, "Ann", *UNIQUE],
    ]


@pytest.mark.parametrize("formula", ["=1", "=-1.5", "@1", "=1+1", "+A1", "-2+3", "@SUM(A1)"])
def test_a_formula_stays_text(formula):
    header, row = table(f"{formula},puzzle,n\n{formula},{SUDOKU},-1.5\n")
    assert (header[0], row[0], row[2]) == (f"'{formula}", f"'{formula}", "-1.5")
    written = cli("solve", "-", "--to", "table", stdin=f"id,puzzle\n{formula},{SUDOKU}\n").stdout
    assert table(written)[1][0] == rows(written)[1][0]


def test_a_column_that_comes_too_late_is_an_error(tmp_path):
    (tmp_path / "a.csv").write_text(f"id,puzzle\n1,{SUDOKU}\n")
    run = cli("solve", tmp_path / "a.csv", "-", "--to", "table", stdin=f"by,puzzle\nA,{SUDOKU}\n")
    assert (run.exit_code, "without a column for by" in run.stderr) == (2, True)


def test_digits_that_are_no_number_are_quoted():
    grid = SUDOKU.replace(".", "0")
    run = cli("solve", "-", "--to", "table", stdin=f"007,12,{grid}\n")
    assert run.stdout.splitlines()[1] == f'"007",12,"{grid}",unique,"{SOLVED}",'


def test_grades_go_to_the_table_that_the_extension_names(tmp_path):
    text = f"id,puzzle\n1,{OPEN_SUDOKU}\n2,{SUDOKU}\n3,x\n"
    assert cli("grade", "-", "-o", tmp_path / "out.csv", stdin=text).exit_code == 2
    header, refused, graded, malformed = rows((tmp_path / "out.csv").read_text())
    grade = kc.grade(SUDOKU)
    assert header == ["id", "puzzle", "status", "level", "score", "techniques", "reason"]
    assert graded[:5] == ["2", SUDOKU, "unique", grade.level, str(grade.score)]
    assert graded[5].split("; ") == [f"{name}: {count}" for name, count in grade.techniques]
    assert (refused[2], malformed[2]) == ("refused", "malformed")
