import csv
import json
import math
import os
import random
import subprocess
from itertools import chain, pairwise
from pathlib import Path

import pytest
from openpyxl import load_workbook

from examples.contest import sum_equals_product, terrain
from tests.samples import ROOT, python

ROOM = "4 3\n1 1 90\n4 3 70\n1 3 60\n"


def run(name, *arguments, **options):
    return python(
        ROOT / "examples" / "contest" / f"{name}.py", *arguments, **{"input": "", **options}
    )


def groups_by_cp_sat(size):
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    members = [model.new_int_var(1, 3 * size, "") for _ in range(size)]
    product = members[0]
    for smaller, larger in pairwise(members):
        model.add(smaller <= larger)
        product, before = model.new_int_var(1, 3 * size * size, ""), product
        model.add_multiplication_equality(product, [before, larger])
    model.add(sum(members) == product)
    found = []

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            found.append([self.value(member) for member in members])

    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model, Collector())
    return sorted(found)


@pytest.mark.parametrize("size", [*range(2, 14), 25])
def test_groups_agree_with_cp_sat(size, capsys):
    sum_equals_product.main([str(size)])
    printed = [list(map(int, line.split())) for line in capsys.readouterr().out.splitlines()]
    assert printed == groups_by_cp_sat(size)


def test_groups_of_one_five_and_ten_thousand():
    assert run("sum_equals_product", 1).stdout.startswith("Every positive integer")
    assert run("sum_equals_product", 5).stdout == "1 1 1 2 5\n1 1 1 3 3\n1 1 2 2 2\n"
    groups = [
        list(map(int, g.split())) for g in run("sum_equals_product", 10_000).stdout.splitlines()
    ]
    assert groups[0][-2:] == [2, 10_000]
    assert all(len(group) == 10_000 and sum(group) == math.prod(group) for group in groups)


def test_wifi():
    result = run("wifi_coverage", input=ROOM)
    assert (result.stdout, result.stderr) == (" 90 23 10  8\n 23 23 18 18\n 60 15 18 70\n", "")
    assert (
        run("wifi_coverage", "--no-diagonals", input=ROOM).stdout.splitlines()[1] == " 23 10  8 18"
    )


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
def test_wifi_prompts_on_a_terminal():
    keyboard, terminal = os.openpty()
    os.write(keyboard, ROOM.encode())
    result = run("wifi_coverage", input=None, stdin=terminal)
    os.close(keyboard), os.close(terminal)
    assert "transmitter 3 (x y strength): " in result.stderr and result.stdout.startswith(" 90")


@pytest.mark.parametrize(
    ("name", "arguments", "text", "words"),
    [
        ("sum_equals_product", ["0"], "", "from 1 to"),
        ("sum_equals_product", [], "", "one argument"),
        ("wifi_coverage", [], "26 3", "the room's width"),
        ("wifi_coverage", [], "4 3\n1 4 9", "transmitter 1's y"),
        ("wifi_coverage", [], "4 3\n1 1 9", "ends before transmitter 2"),
        ("wifi_coverage", [], ROOM + "1", "follows"),
        ("amoeba", [], "...", "1 rows"),
        ("amoeba", [], "?\n" * 15, "row 1 holds '?'"),
        ("amoeba", [], "XXXXX..........\n" * 15, "game is over"),
        ("dog_show", ["3", "x"], "", "categories"),
        ("dog_show", ["3", "2", "no/such.xlsx"], "", "cannot write"),
        ("terrain", ["a.xlsx"], "", ".ods"),
    ],
)
def test_bad_input_gets_one_line(name, arguments, text, words, tmp_path):
    result = run(name, *arguments, input=text, cwd=tmp_path)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert words in result.stderr


def test_scores_are_validated_and_never_overwritten(tmp_path):
    run("dog_show", 4, 3, path := tmp_path / "show.xlsx")
    (rule,) = load_workbook(path).active.data_validations.dataValidation
    assert (rule.type, rule.formula1, rule.formula2, str(rule.sqref)) == (
        "whole",
        "0",
        "10",
        "B8:D11",
    )
    assert rule.showErrorMessage
    assert "exists" in run("dog_show", 4, 3, path).stderr


@pytest.mark.system
def test_libreoffice_finds_the_winner(tmp_path):
    shows = {
        "clear": ([[9, 2, 3], [9, 8, 4], [1, 1, 10]], ["Dog 2", "21", "2", "0"]),
        "firsts": ([[6, 6, 6], [10, 8, 0], [0, 0, 7]], ["Dog 2", "18", "2", "0"]),
        "shared": ([[0, 0, 0], [5, 1, 3], [1, 5, 3]], ["Dog 2", "9", "2", "1"]),
        "unfinished": ([[1, None, None], [4, None, None], []], ["Dog 2", "4", "1", "0"]),
        "empty": ([], ["", "", "", ""]),
    }
    run("dog_show", 3, 3, tmp_path / "blank.xlsx")
    for name, (scores, _) in shows.items():
        book = load_workbook(tmp_path / "blank.xlsx")
        for row, dog in enumerate(scores, 8):
            for col, score in enumerate(dog, 2):
                book.active.cell(row, col, score)
        book.save(tmp_path / f"{name}.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "csv"]
    subprocess.run([*command, *(f"{name}.xlsx" for name in shows)], cwd=tmp_path, timeout=120)
    for name, (_, expected) in shows.items():
        rows = list(csv.reader((tmp_path / f"{name}.csv").read_text().splitlines()))
        assert [row[1] for row in rows[:4]] == expected, name


def assert_natural(grid):
    assert [len(row) for row in grid] == [40] * 40
    assert (min(chain(*grid)), max(chain(*grid))) == (0, 10)
    steps = [abs(a - b) for line in (*grid, *zip(*grid)) for a, b in pairwise(line)]
    assert sum(steps) / len(steps) < 0.7  # Independent altitudes would differ by 3.3.


def test_terrain_is_smooth():
    assert_natural(terrain.altitudes(random.Random(0)))


@pytest.mark.system
def test_the_button_draws_new_terrain_and_the_chart_follows(tmp_path):
    run("terrain", path := tmp_path / "terrain.ods")
    command = ["/usr/bin/python3", Path(__file__).with_name("press_button.py"), path]
    found = json.loads(subprocess.run(command, stdout=subprocess.PIPE, timeout=180).stdout)
    assert_natural(found["before"])
    assert_natural(found["after"])
    assert found["before"] != found["after"] == found["charted"]
    assert found["is_3d"] and found["tops"] == sorted(found["tops"])
