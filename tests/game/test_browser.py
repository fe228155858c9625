"""The game, played in Chromium."""

import json
from dataclasses import replace

import pytest

import kakuro_cp as kc
from examples.futoshiki import EXAMPLE
from kakuro_cp.drawing.shapes import Text
from tests.game.conftest import Player, stored
from tests.samples import DATA, SMALL, STORED

pytestmark = pytest.mark.system

MARKUP = "</script><b>&<!--<script> $title"
P10 = DATA / "p10" / "unique-18.ent"
RED, BLACK = "rgb(192, 28, 40)", "rgb(0, 0, 0)"
both_kinds = pytest.mark.parametrize("kind", ["sudoku", "kakuro"])


@both_kinds
def test_a_whole_game_by_mouse(open_game, kind):
    player = open_game(kind).choose()
    player.think(200)
    player.page.click("#help-hint")
    for cell, digit in player.answers.items():
        assert player.page.is_hidden("#result")
        player.click(cell, digit)
    assert player.parts() == [
        ["Difficulty", "Easy", "1000"],
        ["Time", "03:20", "−100"],
        ["Hint", "× 1", "−100"],
        ["Score", "", "800"],
    ]
    player.page.clock.fast_forward(60_000)
    player.page.reload()
    assert player.parts()[-1][-1] == player.text("#score") == "800"
    player.page.click("#again")
    assert (player.entry(player.first), player.text("#score")) == ("", "1000")


@both_kinds
def test_a_whole_game_by_keyboard(open_game, kind):
    player = open_game(kind).choose("hard")
    keyboard = player.page.keyboard

    def focused():
        return int(player.page.evaluate("document.activeElement.dataset.cell"))

    # Sweep each row, then step down from a cell that has a white one below it.
    left, cols = dict(player.answers), player.puzzle.cols
    white = player.puzzle.cells
    for _ in range(1000):
        if not left:
            break
        row, col = divmod(here := focused(), cols)
        if here in left:
            keyboard.press(str(left.pop(here)))
        elif row == min(left) // cols:
            keyboard.press("ArrowRight" if min(left) > here else "ArrowLeft")
        else:
            turn = max(c for r, c in white if r == row and (r + 1, c) in white) - col
            keyboard.press("ArrowRight" if turn > 0 else "ArrowLeft" if turn else "ArrowDown")
    assert player.parts()[-1] == ["Score", "", "3000"]


def test_a_whole_game_of_a_kind_from_outside(open_game):
    player = open_game([EXAMPLE]).choose(kc.grade(EXAMPLE).level)
    assert "A sign points at the smaller digit." in player.text("#rules")
    assert "the sign r2c1 < r2c2" in player.cell(5).get_attribute("aria-label")
    assert player.page.locator(".over polyline").count() == len(EXAMPLE.signs)
    player.page.click("#help-hint")
    assert player.page.locator(".hinted .candidates").count() > 0
    for cell, digit in player.answers.items():
        assert player.page.is_hidden("#result")
        player.click(cell, digit)
    assert player.page.is_visible("#result")


def test_the_pad_erasing_and_givens(open_game):
    player = open_game("sudoku").choose()
    given = next(cell for cell in range(81) if cell not in player.answers)
    digit = player.entry(given)
    player.cell(given).hover()
    assert player.page.is_hidden("#pad")
    player.cell(given).click(button="right")
    player.type(given, int(digit) % 9 + 1, "Delete")
    assert player.entry(given) == digit

    player.cell(player.first).hover()
    assert player.text("#pad") == "123456789"
    player.click(player.first, 4)
    assert player.entry(player.first) == "4"
    player.cell(player.first).click(button="right")
    assert player.entry(player.first) == ""


def test_pencil_marks_and_undo(open_game):
    player = open_game("sudoku").choose()
    marks = player.cell(player.first).locator(".marks")
    player.click(player.first, 2, modifiers=["Shift"])
    player.type(player.first, "Space", 5, 8, 8, "Space", 3)
    assert (player.entry(player.first), marks.text_content()) == ("3", "")
    player.page.keyboard.press("Control+z")
    assert (player.entry(player.first), marks.text_content()) == ("", "25")
    player.page.click("#undo")
    assert marks.text_content() == "258"
    player.type(player.first, "Backspace")
    assert marks.text_content() == ""


@both_kinds
def test_show_errors(open_game, kind):
    player = open_game(kind).choose()
    last = max(player.answers)
    player.type(player.first, player.wrong)
    player.type(last, player.answers[last])
    assert player.page.locator(".cell.wrong").count() == 0
    player.page.dblclick("#help-errors")
    assert (player.colour(".cell.wrong"), player.text("#score")) == (RED, "950")
    assert "wrong" in player.cell(player.first).get_attribute("aria-label")
    assert "✕" in player.cell(player.first).evaluate("c => getComputedStyle(c, '::after').content")
    player.type(player.first, player.right)
    player.page.click("#help-errors")
    assert (player.text("#message"), player.text("#score")) == ("No entry is wrong.", "900")


def test_missing_digits(open_game):
    player = open_game("sudoku").choose()
    player.type(player.first, player.wrong)
    before = player.page.locator("#board").bounding_box()
    player.page.click("#help-missing")
    counts = list(player.answers.values()).count
    assert player.page.locator("#missing td").all_text_contents() == [
        text for d in range(1, 10) for text in (str(counts(d)), "✕ 1" * (d == player.wrong))
    ]
    assert [player.colour(f"#missing td >> nth={n}") for n in (0, 1)] == [BLACK, RED]
    assert player.text("#score") == "970"
    assert player.page.locator("#board").bounding_box() == before
    assert player.page.locator("#missing").bounding_box()["x"] > before["x"] + before["width"]


def test_score_by_difficulty_and_time(open_game):
    player = open_game("sudoku").choose("hard")
    assert player.text("#score") == "3000"
    player.think(1800)
    assert (player.text("#clock"), player.text("#score")) == ("30:00", "1500")
    player.page.click("#leave")
    player.page.clock.fast_forward(600_000)
    assert player.choose("easy").text("#score") == "1000"


@both_kinds
def test_a_game_survives_a_reload(open_game, kind):
    player = open_game(kind).choose("hard")
    player.type(player.first, player.wrong)
    player.page.click("#help-errors")
    player.think(65)
    before = player.page.inner_html("#board"), player.text("#standing")
    player.page.reload()
    assert (player.page.inner_html("#board"), player.text("#standing")) == before
    player.page.click("#undo")
    assert player.entry(player.first) == ""


def test_every_built_in_rule_is_stated_in_french(open_game):
    unclued = kc.Kakuro([[1, 2]], unique_combinations=True, free_lines=True)
    for puzzle, sentences in ((unclued, 4), (kc.generate("sudoku", rows=4, seed=1), 1)):
        player = open_game([puzzle], locale="fr-FR")
        assert player.text("#rules").count(".") == sentences
        assert player.page.locator("#rules [lang=en]").count() == 0


def test_a_layouts_text_stays_text_and_its_colours_follow_the_page(open_game):
    class Marked(kc.Sudoku):
        def layout(self):
            marks = [Text(1, -0.5, MARKUP, 0.3), Text(1, 1, "", 1, '"><b onclick="')]
            return replace(super().layout(), marks=marks, extra_rules=[MARKUP], margin=1)

    player = open_game([Marked(kc.generate("sudoku", rows=4, seed=1).grid)]).choose()
    assert player.text(".over text") == player.text("#caption") == MARKUP
    assert player.page.locator("#play b").count() == 0
    player.page.add_style_tag(content=f":root {{ --ink: {RED} }}")
    assert player.page.eval_on_selector(".over text", "t => getComputedStyle(t).fill") == RED
    frame, cell = player.page.locator(".under").bounding_box(), player.cell(0).bounding_box()
    for axis in "xy":
        assert cell[axis] - frame[axis] == pytest.approx(1.05 * cell["width"], abs=1)


def test_damaged_or_absent_storage_is_no_obstacle(open_game):
    keys = json.loads((STORED / "63f9642" / "game-1.json").read_text())
    refusing = "Storage.prototype.getItem = Storage.prototype.setItem = () => { throw Error() };"
    for script in (refusing, *(stored((k, v) for k in keys) for v in ("{", '{"version":1}'))):
        player = open_game([kc.parse(SMALL)], script=script).choose()
        player.type(4, 1)
        assert player.entry(4) == "1"


def test_combinations_of_the_selected_runs(open_game):
    player = open_game([kc.parse(SMALL)]).choose()
    player.type(7, 3)
    assert player.page.locator("#combinations li").all_text_contents() == [
        "1+6",
        "2+5",
        "3+4",
        "1+3",
    ]
    assert player.page.locator("#combinations s").all_text_contents() == ["1+6", "2+5"]
    assert player.page.is_hidden("#help-missing")


@both_kinds
def test_a_french_phone(open_game, kind):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    player = open_game(kind, locale="fr-FR", **phone).choose()
    last = max(player.answers)
    player.cell(last).tap()
    assert player.entry(last) == ""
    player.page.tap('#keypad [data-digit="7"]')
    assert player.entry(last) == "7"
    assert player.cell(last).get_attribute("aria-label").startswith("Ligne")
    player.page.get_by_role("button", name="Effacer").tap()
    assert player.entry(last) == ""
    board = player.page.locator("#board").bounding_box()
    assert board["x"] + board["width"] <= 360 == player.page.evaluate("document.body.scrollWidth")


def test_two_keys_make_a_number_above_nine(open_game):
    player = open_game([kc.generate("sudoku", rows=12, difficulty="easy", seed=1)]).choose()
    player.type(player.first, 1, 0)
    assert player.entry(player.first) == "10"
    player.page.click("#undo")
    assert player.entry(player.first) == ""


def test_titles_stay_text(open_game):
    player = open_game([replace(kc.parse(SMALL), title=MARKUP)], title=MARKUP).choose()
    assert player.page.title() == player.text("h1") == player.text("#caption") == MARKUP


def test_buttons_act_on_the_cell_last_worked_on_and_give_the_keys_back(open_game):
    player = open_game("sudoku").choose()
    player.click(player.first, 5)
    erase = player.page.locator("#erase").bounding_box()
    player.page.mouse.move(erase["x"] + 9, erase["y"] + 9, steps=30)
    player.page.click("#erase")
    assert player.entry(player.first) == ""
    player.page.click("#help-hint")
    player.page.keyboard.press("Space")
    assert player.page.get_attribute("#pencil", "aria-pressed") == "true"
    player.page.reload()
    player.page.click("#help-hint")
    assert player.text("#score") == "900"


def test_an_idle_window_does_not_undo_the_moves_of_another(open_game):
    idle = open_game([kc.parse(SMALL)]).choose()
    busy = Player(idle.page.context.new_page(), idle.puzzles)
    busy.page.goto(idle.page.url)
    busy.type(4, 1)
    busy.page.close()
    idle.page.clock.run_for(2000)
    assert idle.entry(4) == "1"
