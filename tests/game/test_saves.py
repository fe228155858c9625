"""The menu, the clock and saved games, in Chromium at a desktop's size and a phone's."""

from dataclasses import replace
from functools import cache
from itertools import chain

import pytest

import kakuro_cp as kc
from tests.game.conftest import PHONE, Player
from tests.samples import SMALL

pytestmark = pytest.mark.system

KAKURO = kc.parse(SMALL)


@cache
def sudokus():
    return list(kc.generate_many("sudoku", 3, rows=4, difficulty="easy", seed=1))


@pytest.fixture(params=[{}, PHONE], ids=["desktop", "phone"])
def play(request, open_game):
    return lambda puzzles, **options: open_game(puzzles, **request.param, **options)


def empty_cells(puzzle):
    digits = zip(chain(*puzzle.grid), chain(*kc.solve(puzzle).solution))
    return [(cell, digit) for cell, (square, digit) in enumerate(digits) if square == 0]


def finish(player, puzzle):
    for cell, digit in empty_cells(puzzle):
        player.type(cell, digit)


def to_menu(player):
    player.page.evaluate("history.back()")
    player.page.wait_for_selector("#menu")


def test_a_french_browser_gets_french_and_no_seed(play):
    player = play([*sudokus(), replace(KAKURO, title="Pour Zoé")], locale="fr-FR")
    assert player.page.title() == player.text("h1") == "Kakuro et Sudoku"
    player.page.get_by_role("button", name="Facile 3").click()
    assert player.text("#level") == "Facile 3"
    assert "seed" not in player.page.inner_text("body")
    assert player.page.get_attribute("#board", "aria-label") == "Grille de jeu"
    labels = "all => all.filter(label => !label.textContent).map(label => label.dataset.word)"
    assert player.page.eval_on_selector_all("[data-word]", labels) == []
    to_menu(player)
    player.page.get_by_role("button", name="Facile 4").click()
    assert player.text("#caption") == "Pour Zoé"
    player.type(4, 9)
    player.page.click("#help-hint")
    assert "Le chiffre en l2c2 est faux." in player.text("#message")


def test_redo_restart_pause_and_sleep(play):
    player = play([KAKURO])
    page = player.page
    player.type(4, 1, 2, "Control+z")
    page.reload()
    page.click("#redo")
    assert (player.entry(4), page.is_disabled("#redo")) == ("2", True)
    player.type(4, "Control+z", 3)
    assert page.is_disabled("#redo")

    player.think(20)
    page.clock.fast_forward(3_600_000)
    page.click("#pause")
    assert page.eval_on_selector("#play", "play => getComputedStyle(play).opacity") == "0"
    player.think(20)
    page.keyboard.press("7")
    page.click("#resume")
    player.think(5)
    assert (player.entry(4), player.text("#clock")) == ("3", "00:25")

    page.click("#restart")
    page.click("#keep")
    assert player.entry(4) == "3"
    page.click("#restart")
    page.click("#wipe")
    page.reload()
    assert (player.entry(4), player.text("#clock")) == ("", "00:00")


def test_a_pause_outlasts_a_reload(open_game):
    player = open_game([KAKURO])
    player.page.click("#pause")
    player.page.reload()
    player.think(20)
    assert (player.page.is_visible("#paused"), player.text("#clock")) == (True, "00:00")
    player.page.keyboard.press("Escape")
    player.page.reload()
    player.think(5)
    assert (player.page.is_visible("#paused"), player.text("#clock")) == (False, "00:05")


def test_a_paid_error_mark_comes_back_with_its_digit(open_game):
    player = open_game([KAKURO])
    player.type(4, 2)
    player.page.click("#help-errors")
    for key, is_marked in ("Control+z", 0), ("Control+y", 1), ("3", 0), ("Control+z", 1):
        player.page.reload()
        player.type(4, key)
        assert player.page.locator(".cell.wrong").count() == is_marked


def test_the_result_leads_to_the_next_unsolved_puzzle(open_game):
    killers = list(kc.generate_many("killer", 2, rows=4, difficulty="easy", seed=1))
    player = open_game(killers)
    assert player.page.title() == player.text("h1") == "Killer Sudoku"
    player.page.get_by_role("button", name="Easy 2").click()
    finish(player, killers[1])
    player.page.click("#next-puzzle")
    assert player.text("#level") == "Easy 1"
    finish(player, killers[0])
    assert player.page.is_hidden("#next-puzzle")
    assert player.text("#more code") == "kakuro-cp play killer --rows 4"
    to_menu(player)


def test_a_level_resumes_its_game_in_progress(play):
    player = play(sudokus())
    player.page.get_by_role("button", name="Easy 2").click()
    (cell, digit), *others = empty_cells(sudokus()[1])
    player.type(cell, digit)
    player.think(7)
    to_menu(player)
    assert player.text("#resumable") == f"Easy 2 1 of {len(others) + 1} cells · 00:07"
    player.page.click(".level")
    assert (player.text("#level"), player.entry(cell)) == ("Easy 2", str(digit))


def test_playing_again_keeps_the_best_score_and_a_finished_level_says_how_to_get_more(play):
    player = play([KAKURO])
    finish(player, KAKURO)
    player.page.click("#again")
    player.page.click("#help-errors")
    finish(player, KAKURO)
    assert (player.text("#score"), player.text("#best")) == ("950", "best score: 1000")
    player.page.click("#leave")
    player.page.wait_for_selector("#menu")
    player.page.reload()
    assert "best score: 1000" in player.text(".level")
    assert player.text("#levels .more code") == "kakuro-cp play kakuro"


def test_two_tabs_keep_their_own_puzzles_and_every_move(play):
    one = play([KAKURO, *sudokus()]).choose()
    two = Player(one.page.context.new_page(), one.puzzles)
    two.page.goto(one.page.url)
    for player, other, cell in ((one, two, 4), (two, one, 5), (one, two, 7)):
        player.type(cell, 1)
        other.cell(cell).locator(".entry", has_text="1").wait_for()
    one.think(10)
    assert [one.entry(4), one.entry(5), two.entry(7), two.text("#clock")] == [*"111", "00:10"]
    to_menu(two)
    two.page.get_by_role("button", name="Easy 3").click()
    one.page.reload()
    two.page.reload()
    assert (one.text("#level"), two.text("#level")) == ("Easy 1", "Easy 3")


def test_a_failed_save_is_shown_until_it_succeeds(play):
    full = """const { setItem } = Storage.prototype;
        Storage.prototype.setItem = function (...item) {
          if (!window.hasRoom) throw Error();
          setItem.apply(this, item);
        };"""
    player = play([KAKURO], script=full)
    player.type(4, 1)
    assert player.page.is_visible("#unsaved")
    to_menu(player)
    player.page.click(".level")
    player.page.evaluate("window.hasRoom = true")
    player.think(1)
    assert player.page.is_hidden("#unsaved")
    player.page.reload()
    assert player.entry(4) == "1"


def test_a_game_in_progress_outlives_its_file(play, tmp_path):
    player = play([KAKURO])
    player.type(4, 1)
    (tmp_path / "game.html").write_text(kc.to_html(sudokus()), "utf-8")
    player.page.reload()
    to_menu(player)
    player.page.get_by_role("button", name="from an earlier game").click()
    assert player.entry(4) == "1"
    finish(player, KAKURO)
    to_menu(player)
    assert player.page.is_hidden("#started")
    assert not [key for key in player.page.evaluate("Object.keys(localStorage)") if "html:" in key]
