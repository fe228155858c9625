"""A game that a release saved in the browser opens whole. These tests are permanent.

163dce4/game-2-played.json is Chromium's storage after a few moves in each puzzle of a page at
/game.html. That release wrote the page from game-2-played.jsonl and its Futoshiki example.
"""

import json
import shutil
from dataclasses import replace
from importlib import import_module

import pytest

import kakuro_cp as kc
from tests.game.conftest import stored
from tests.game.test_page import puzzles_in
from tests.samples import DATA, SMALL, STORED, cli

KAKURO = kc.parse(SMALL)
P10 = DATA / "p10" / "unique-18.ent"
PLAYED = json.loads((STORED / "163dce4" / "game-2-played.json").read_text("utf-8"))
GAMES = [game for key, game in PLAYED.items() if key.startswith("kakuro-cp:game:")]


def played_puzzles():
    futoshiki = import_module("tests.promises.163dce4.futoshiki").EXAMPLE
    return [*kc.load_all(STORED / "163dce4" / "game-2-played.jsonl"), futoshiki]


def script_storing(name, path="/game.html"):
    saved = json.loads((STORED / name).read_text("utf-8"))
    return stored((key.replace("/game.html", path), json.dumps(saved[key])) for key in saved)


def test_each_played_puzzle_keeps_the_name_of_its_game():
    names = [content["id"] for content in puzzles_in(kc.to_html(played_puzzles()))]
    assert names == [game["puzzle"] for game in GAMES]


def test_the_name_of_a_saved_game_never_changes():
    ruled = replace(KAKURO, unique_combinations=True)
    assert [content["id"] for content in puzzles_in(kc.to_html([SMALL, ruled]))] == [
        "10aff2a9b5c26c8b",
        "8da2789352f0498e",
    ]


def assert_played_games_open_whole(player):
    for game in GAMES:
        (right, *_), (wrong, *_), (marked, *_), _ = game["history"]
        ((undone, digit, _),) = game["future"]
        newer_games = len(GAMES) - 1 - GAMES.index(game)
        player.page.locator("#resumable button").nth(newer_games).click()
        assert player.entry(right) == str(game["entries"][right])
        assert player.cell(wrong).get_attribute("aria-invalid") == "true"
        assert player.cell(marked).locator(".marks").text_content() == "12"
        assert (player.entry(undone), player.text("#clock")) == ("", "00:07")
        player.page.click("#redo")
        assert player.entry(undone) == str(digit)
        assert player.text("#rules").endswith(".")
        player.page.click("#help-hint")
        assert player.text("#message")
        player.page.evaluate("history.back()")
        player.page.wait_for_selector("#menu")


@pytest.mark.system
def test_played_games_open_in_a_new_page(open_game):
    script = script_storing("163dce4/game-2-played.json")
    assert_played_games_open_whole(open_game(played_puzzles(), script=script))


@pytest.mark.system
def test_played_games_outlive_their_file(open_game, tmp_path):
    script = script_storing("163dce4/game-2-played.json", (tmp_path / "game.html").as_posix())
    others = [KAKURO, kc.generate("sudoku", rows=4, seed=1)]
    assert_played_games_open_whole(open_game(others, script=script, locale="fr-FR"))


@pytest.mark.system
def test_a_saved_game_of_version_1_opens(open_game):
    script = script_storing("63f9642/game-1.json")
    player = open_game([KAKURO], script=script)
    assert (player.entry(4), player.text(".wrong .entry"), player.text("#clock")) == (
        "1",
        "5",
        "01:05",
    )
    assert player.text('[data-cell="8"] .marks') == "34"


@pytest.mark.system
def test_a_saved_game_of_a_bordered_p10_grid_opens_in_the_puzzles_own_numbers(open_game):
    script = script_storing("63f9642/game-1-p10.json")
    player = open_game([kc.parse(P10.read_text())], script=script)
    for _ in range(2):
        assert (player.entry(3), player.cell(5).get_attribute("aria-invalid")) == ("8", "true")
        assert (player.text('[data-cell="70"] .marks'), player.text("#clock")) == ("34", "01:05")
        player.page.reload()
    player.page.click("#undo")
    player.page.click("#undo")
    player.page.reload()
    assert (player.entry(5), player.text('[data-cell="70"] .marks')) == ("", "3")


@pytest.mark.system
def test_the_combination_rule_inherits_a_game_of_version_1_but_no_later_one(open_game):
    ruled = replace(KAKURO, unique_combinations=True)
    script = script_storing("63f9642/game-1.json")
    assert open_game([ruled], script=script).entry(4) == "1"
    player = open_game([KAKURO, ruled]).choose()
    player.type(4, 1)
    player.page.click("#leave")
    player.page.click(".numbers button >> nth=1")
    assert (player.entry(4), player.text("#caption")) == ("", "No digit combination appears twice.")


@pytest.mark.system
def test_a_game_of_version_1_outlives_its_file(open_game, tmp_path):
    sudoku = kc.generate("sudoku", rows=4, seed=1)
    player = open_game(
        [sudoku, kc.generate("sudoku", rows=4, seed=2)],
        script=script_storing("63f9642/game-1.json"),
    )
    path = shutil.copy(STORED / "63f9642" / "page-1.html", tmp_path / "game.html")
    for _ in range(2):
        assert cli("play", "-", "-o", path, stdin=kc.dumps(sudoku)).exit_code == 0
    player.page.reload()
    player.page.click("#resumable button")
    assert (player.entry(4), player.text("#clock")) == ("1", "01:05")


@pytest.mark.system
def test_a_saved_game_of_version_2_opens(open_game):
    player = open_game([KAKURO], script=script_storing("163dce4/game-2.json"))
    player.page.click("#redo")
    assert (player.entry(4), player.entry(5), player.text("#clock")) == ("1", "5", "01:05")
    player.page.click("#leave")
    player.page.wait_for_selector("#menu")
    assert "best score: 870" in player.text(".level")
