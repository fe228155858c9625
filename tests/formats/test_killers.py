"""Killers in other programs' forms. test_accounting.py reads a whole file of each."""

import json

import pytest

import kakuro_cp as kc
from kakuro_cp import rules
from tests.samples import DATA


def sample(name):
    return (DATA / "dropped" / name).read_text().strip()


JSUDOKU, WIKI = sample("killer-jsudoku.txt"), sample("killer-url-sudokuwiki.txt")
CAGES = json.loads(sample("killer-json-cages.json"))


def with_cages(*cages):
    return json.dumps(CAGES | {"cages": cages})


def test_jsudoku_has_diagonals_and_cells_in_no_cage():
    puzzle = kc.parse("3x3:d:k:768:768:" + ":".join(map(str, range(1, 80))))
    diagonals = {rules.FallingDiagonal(), rules.RisingDiagonal()}
    assert set(puzzle.rules) == {rules.Cage([(0, 0), (0, 1)], 3), *diagonals}


@pytest.mark.parametrize("form", ["Killer 12\n{}", "id,code\n7,{}", '7;"{}";hard', "[Play]({})"])
@pytest.mark.parametrize("code", [JSUDOKU, WIKI, WIKI.replace(",", "%2C")], ids=range(3))
def test_a_code_may_stand_among_remarks(code, form):
    assert kc.parse(form.format(code)) == kc.parse(code.replace("%2C", ","))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (sample("killer-tatham-id.txt"), "Simon Tatham"),
        (sample("killer-iss.txt"), "Interactive Sudoku Solver"),
        (sample("killer-arrows.txt"), "arrows lead to its sums"),
        (sample("jigsaw-sumocue.txt"), "SumoCue"),
        (sample("sudoku-sudokupad.json"), "SudokuPad's own JSON"),
        (JSUDOKU[:-5], "80 cells, not 81"),
        (JSUDOKU.replace("::", ":w:"), "must start 3x3::k:"),
        (JSUDOKU.replace("1280", "1536", 1), "second sum"),
        (JSUDOKU.replace("1280", "0"), "has no sum"),
        (JSUDOKU.replace("1280", "x", 1), "'x' at r1c1"),
        (WIKI[:-2], "81 colours"),
        (f"{WIKI}&x=1", "81 colours"),
        (WIKI.replace(",16", ",00"), "cage 1 at r1c1 has no sum"),
        (with_cages({"cells": [[1, 1], [1, 2]], "sum": 3}), "may count from 1"),
        (with_cages({"cells": [[0, 0]], "sum": 3, "operation": "*"}), "just 'cells' and a 'sum'"),
        (with_cages({"cells": ["r1c1"], "sum": 3}), "in cage 1"),
        (with_cages({"cells": [[0, 9]], "sum": 3}), "outside the grid"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_the_form_or_the_fault(text, words):
    with pytest.raises(kc.ParseError, match=words):
        kc.parse(text)
