"""The game's file, without a browser."""

import json
import re
from collections import Counter
from dataclasses import replace
from itertools import chain

import pytest

import kakuro_cp as kc
from examples.futoshiki import EXAMPLE
from kakuro_cp.generators.recipe import recipe_for
from kakuro_cp.rules import Odd
from tests.samples import AMBIGUOUS, DATA, SMALL, cli


def puzzles_in(html):
    return json.loads(re.search(r'id="data">(.*?)</script>', html)[1])["puzzles"]


def test_new_puzzles_for_each_level(tmp_path):
    assert (
        cli("play", "sudoku", "--count", 2, "--seed", 1, "-o", tmp_path / "a.html").exit_code == 0
    )
    levels = Counter(p["level"] for p in puzzles_in((tmp_path / "a.html").read_text("utf-8")))
    assert levels == {"easy": 2, "medium": 2, "hard": 2, "expert": 2}


def test_cells_keep_the_puzzles_own_numbers():
    for number in (1, 2, 18):
        puzzle = kc.parse((DATA / "p10" / f"unique-{number:02}.ent").read_text())
        (content,) = puzzles_in(kc.to_html(puzzle))
        assert (content["rows"], content["cols"]) == (puzzle.rows, puzzle.cols)
        assert content["solution"] == list(chain(*kc.solve(puzzle).solution))
        assert [(s["total"], s["cells"]) for s in content["sums"]] == [
            (run.clue, run.variables(puzzle.cols)) for run in puzzle.runs if run.clue
        ]
        empty = [cell for cell, square in enumerate(content["squares"]) if square == 0]
        assert sorted(hint["target"] for hint in content["hints"]) == empty


def test_different_puzzles_with_one_solution_have_their_own_saved_games():
    class Variant(kc.Sudoku):
        pass

    sudoku, kakuro = kc.generate("sudoku", rows=4, seed=1), kc.parse(SMALL)
    ruled = replace(kakuro, unique_combinations=True)
    contents = puzzles_in(kc.to_html([sudoku, Variant(sudoku.grid), kakuro, ruled]))
    assert len({content["id"] for content in contents}) == 4
    assert "former" not in contents[1]


def test_a_kind_from_outside_is_filed_by_its_rules():
    signed = replace(EXAMPLE, signs=(*EXAMPLE.signs, ((1, 0), (1, 2))))
    reordered = replace(EXAMPLE, signs=EXAMPLE.signs[::-1])
    assert len(puzzles_in(kc.to_html([EXAMPLE, signed]))) == 2
    assert len(puzzles_in(kc.to_html([EXAMPLE, reordered]))) == 1


def test_the_command_for_more_puzzles_keeps_the_rules_and_the_size():
    small = kc.generate("sudoku", rows=4, seed=1)
    odd = next(cell for cell in small.cells if kc.solve(small).solution[cell[0]][cell[1]] % 2)
    commands = {
        kc.load(DATA / "p10" / "unique-18.ent"): "kakuro --unique-combinations",
        kc.generate(
            "kakuro", rows=5, cols=6, difficulty="easy", seed=1
        ): "kakuro --rows 5 --cols 6",
        kc.generate("jigsaw", rows=6, seed=1): "jigsaw --rows 6",
        kc.generate("diagonal", difficulty="easy", seed=1): "diagonal",
        replace(small, rules=[Odd(odd)]): None,
    }
    assert [each["command"] for each in puzzles_in(kc.to_html([*commands]))] == [*commands.values()]


def test_the_command_needs_no_new_puzzle_of_the_same_size(monkeypatch):
    suguru = kc.generate("suguru", rows=4, difficulty="easy", seed=1)
    monkeypatch.setattr(type(recipe_for("suguru")), "sample", None)
    assert puzzles_in(kc.to_html(suguru))[0]["command"] == "suguru --rows 4"


def test_the_boards_colours_are_variables():
    (content,) = puzzles_in(kc.to_html(SMALL))
    assert 'fill="var(--shade)"' in content["under"]
    assert 'stroke="var(--ink)"' in content["over"]


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """The addresses given to the browser, with the data folder under `tmp_path`."""
    addresses = []
    monkeypatch.setattr("webbrowser.open", addresses.append)
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / name)
    return addresses


def test_without_an_output_the_same_puzzles_open_from_the_same_lasting_place(opened, tmp_path):
    for options in ([], ["--title", "Again"], ["--unique-combinations"]):
        assert cli("play", "-", *options, stdin=SMALL).exit_code == 0
    assert opened[0] == opened[1] != opened[2]
    assert set(opened) == {path.as_uri() for path in tmp_path.glob("kakuro-cp/games/*")}
    assert cli("play", "-", "-o", tmp_path / "a.html", stdin=SMALL).exit_code == 0
    assert len(opened) == 3


def test_a_data_folder_that_cannot_be_made_is_reported(opened, tmp_path):
    (tmp_path / "kakuro-cp").touch()
    assert "cannot write the file" in cli("play", "-", stdin=SMALL).output
    assert opened == []


@pytest.mark.parametrize("old", [b"\xff<p>", b'<script type="application/json" id="data">{"id":'])
def test_a_file_that_is_no_game_is_simply_replaced(tmp_path, old):
    (path := tmp_path / "a.html").write_bytes(old + b"</script>")
    assert cli("play", "-", "-o", path, stdin=SMALL).exit_code == 0
    assert path.read_text("utf-8") == kc.to_html(SMALL)


@pytest.mark.parametrize(
    ("puzzles", "words"),
    [([SMALL, AMBIGUOUS], "puzzle 2: .*several"), (kc.Flea(), "not a flea"), ([], "no puzzle")],
)
def test_refusals(puzzles, words):
    with pytest.raises(kc.PuzzleError, match=words):
        kc.to_html(puzzles)


def test_boxes_have_thicker_lines():
    (content,) = puzzles_in(kc.to_html(kc.generate("sudoku", difficulty="easy", seed=1)))
    upright = re.findall(r'points="([\d.]+),\S+ \1,\S+" .*?stroke-width="(.*?)"', content["over"])
    widths = [max(float(w) for x, w in upright if float(x) // 40 == col) for col in (1, 2, 3)]
    assert widths[0] == widths[1] < widths[2]
