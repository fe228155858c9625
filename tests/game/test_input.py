"""No move that the player did not mean."""

from functools import cache

import pytest

import kakuro_cp as kc
from tests.game.conftest import PHONE

pytestmark = pytest.mark.system


@cache
def sudoku(size=9, level="easy"):
    return kc.generate("sudoku", rows=size, difficulty=level, seed=1)


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def selected(player):
    return int(player.page.get_attribute(".selected", "data-cell"))


def entries(player):
    return "".join(player.page.locator(".cell:not(.given) .entry").all_text_contents())


def test_a_double_click_on_a_level_only_opens_it(open_game):
    player = open_game([sudoku(), sudoku(level="medium")]).choose()
    page, mouse = player.page, player.page.mouse
    targets = [centre(player.cell(max(player.answers))), centre(page.locator("#help-hint"))]
    for x, y in targets:
        page.click("#leave")
        level = page.locator("[data-level=easy]")
        level.wait_for()
        level.evaluate(f"b => b.style = 'position: fixed; left: {x - 30}px; top: {y - 30}px'")
        mouse.click(x - 7, y)
        mouse.move(x, y)
        mouse.down(click_count=2)
        mouse.up(click_count=2)
        assert page.is_visible("#board")
        assert (entries(player), player.text("#score")) == ("", "1000")


def test_the_pad_hides_nothing_and_a_filled_cell_is_only_selected(open_game):
    player = open_game([sudoku()]).choose()
    first, last = player.first, max(player.answers)
    player.type(last, "Space", 2, 7, "Space")
    player.cell(last).hover()
    assert player.page.locator("#pad .noted").all_text_contents() == ["2", "7"]
    player.type(first, 3)
    player.type(last)
    player.cell(first).hover()
    assert player.page.is_hidden("#pad")
    player.cell(first).dblclick()
    assert (entries(player), selected(player)) == ("3", first)


@pytest.mark.parametrize("kind", ["kakuro", "killer"])
def test_a_click_in_the_middle_of_a_cell_only_chooses_it(open_game, kind):
    player = open_game([kc.generate(kind, rows=6, difficulty="easy", seed=1)]).choose()
    cell, side = max(player.answers), player.cell(0).bounding_box()["width"]
    x, y = centre(player.cell(cell))
    for dx, dy in (0, 0), (0.18, 0.15), (-0.18, -0.15):
        player.page.mouse.move(x + dx * side, y + dy * side, steps=3)
        assert player.page.is_visible("#pad")
        player.page.mouse.click(x + dx * side, y + dy * side)
        assert (entries(player), selected(player)) == ("", cell)
    assert player.page.is_visible("#combinations li >> nth=0")


def test_shift_on_the_keypad_pencils(open_game):
    player = open_game([sudoku(4)]).choose()
    player.page.click('#keypad [data-digit="3"]', modifiers=["Shift"])
    assert (entries(player), player.text(".selected .marks")) == ("", "3")


def test_the_pad_of_a_large_grid_stays_in_its_cell(open_game):
    player = open_game([sudoku(16)]).choose()
    for _ in range(2):
        player.page.click("#zoom-out")
    player.cell(player.first).hover()
    assert player.page.locator("#pad").bounding_box() == player.cell(player.first).bounding_box()


def test_keys_and_erase_act_on_the_framed_cell_wherever_the_mouse_is(open_game):
    player = open_game([sudoku()]).choose()
    first, last = player.first, max(player.answers)
    player.type(last, 4)
    player.type(first)
    x, y = centre(player.cell(last))
    player.page.mouse.move(x, y)
    player.page.mouse.move(x + 9, y)
    player.page.keyboard.press("7")
    assert (entries(player), selected(player)) == ("74", first)
    player.page.click("#erase")
    assert (entries(player), selected(player)) == ("4", first)
    for keys, expected in (("z", "74"), ("y", "4"), ("z", "74"), ("Shift+Z", "4")):
        player.page.keyboard.press(f"Control+{keys}")
        assert entries(player) == expected


def test_space_after_a_hint_asked_for_by_keyboard_buys_nothing(open_game):
    player = open_game([sudoku()]).choose()
    player.page.press("#help-hint", "Enter")
    player.page.keyboard.press(str(player.answers[selected(player)]))
    player.page.keyboard.press("Space")
    assert player.text("#score") == "900"
    assert player.page.get_attribute("#pencil", "aria-pressed") == "true"


def test_on_a_phone_neither_a_tap_nor_a_long_press_changes_a_cell(open_game):
    player = open_game([sudoku()], **PHONE).choose()
    page, cell = player.page, player.cell(max(player.answers))
    cell.tap()
    assert entries(player) == ""
    page.tap('#keypad [data-digit="7"]')
    cell.tap()
    x, y = centre(cell)
    touch = page.context.new_cdp_session(page).send
    touch("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    # A phone raises this under a resting finger, and headless Chromium does not.
    cell.dispatch_event("contextmenu")
    touch("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert entries(player) == "7"
    page.tap("#erase")
    assert entries(player) == ""
