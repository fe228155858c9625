"""The game's file, without a browser."""

import json
import re
import tempfile
from collections import Counter

import pytest

import kakuro_cp as kc
from tests.samples import AMBIGUOUS, DATA, SMALL, cli


def puzzles_in(html):
    return json.loads(re.search(r'id="data">(.*?)</script>', html)[1])["puzzles"]


def test_new_puzzles_for_each_level(tmp_path):
    assert (
        cli("play", "sudoku", "--count", 2, "--seed", 1, "-o", tmp_path / "a.html").exit_code == 0
    )
    levels = Counter(p["level"] for p in puzzles_in((tmp_path / "a.html").read_text("utf-8")))
    assert levels == {"easy": 2, "medium": 2, "hard": 2, "expert": 2}


def test_clues_behind_their_runs_move_to_the_front():
    for path in sorted(DATA.glob("p10/unique-*.ent"))[:4]:
        (content,) = puzzles_in(kc.to_html(path))
        squares, solution, cols = content["squares"], content["solution"], content["cols"]
        for run in content["runs"]:
            across = run["direction"] == "across"
            clue = squares[run["cells"][0] - (1 if across else cols)][across]
            assert clue == run["clue"] == sum(solution[cell] for cell in run["cells"])
        empty = [cell for cell, square in enumerate(squares) if square == 0]
        assert sorted(hint["target"] for hint in content["hints"]) == empty


def test_without_an_output_it_opens_the_page(monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert cli("play", "-", stdin=SMALL).exit_code == 0
    assert opened == [path.as_uri() for path in tmp_path.glob("*/game.html")] != []
    assert cli("play", "-", "-o", tmp_path / "a.html", stdin=SMALL).exit_code == 0
    assert len(opened) == 1


@pytest.mark.parametrize(
    ("puzzles", "words"),
    [([SMALL, AMBIGUOUS], "puzzle 2: .*several"), (kc.Flea(), "not a flea"), ([], "no puzzle")],
)
def test_refusals(puzzles, words):
    with pytest.raises(kc.PuzzleError, match=words):
        kc.to_html(puzzles)
