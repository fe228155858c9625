"""Large grids, phones, colours and accessibility."""

import re
from dataclasses import replace
from functools import cache

import pytest

import kakuro_cp as kc
from kakuro_cp.drawing.shapes import INK, PAPER, Circle, Polyline
from tests.game.conftest import LANDSCAPE, PHONE
from tests.game.test_input import centre, selected, sudoku
from tests.samples import DATA, SMALL

pytestmark = pytest.mark.system

P10 = DATA / "p10" / "unique-18.ent"
IS_UNCOVERED = """node => {
    const { left, top, right, bottom } = node.getBoundingClientRect();
    const points = [[(left + right) / 2, top + 2], [(left + right) / 2, bottom - 2]];
    return points.every((point) => node.contains(document.elementFromPoint(...point)));
}"""
# From 0 for black to 255 for white.
LIGHTNESS = """(node, property) => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas.fillStyle = getComputedStyle(node)[property];
    canvas.fillRect(0, 0, 1, 1);
    const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
    return (red + green + blue) / 3;
}"""


@cache
def large():
    return kc.generate("kakuro", rows=26, cols=26, difficulty="easy", seed=1)


def out_of_view(page, selectors):
    check = f"all => all.filter(n => !({IS_UNCOVERED})(n)).map(n => n.id || n.textContent)"
    assert all(page.locator(selector).count() for selector in selectors)
    return page.locator(", ".join(selectors)).evaluate_all(check)


@pytest.mark.parametrize("device", [{}, PHONE, LANDSCAPE], ids=["desktop", "portrait", "landscape"])
def test_controls_numbers_and_hints_stay_in_view_of_a_large_grid(open_game, device):
    player = open_game([large()], locale="fr-FR", **device)
    page, cols = player.page, large().cols
    always = ["#keypad button", "#toolbar button", "#help-hint", "#pause", ".current", ".selected"]
    row, col = max(large().cells)
    player.type(row * cols + col)
    assert page.evaluate("scroller.scrollTop") > 0
    assert page.locator(".current").all_text_contents() == [str(col + 1), str(row + 1)]
    assert out_of_view(page, always) == []
    page.click("#help-hint")
    assert page.locator("#message").bounding_box()["y"] < page.viewport_size["height"] - 60
    walking = ["#walk button"] * page.is_visible("#walk")
    assert out_of_view(page, [*always[:4], *walking]) == []
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def test_on_a_phone_no_cell_changes_unseen(open_game):
    player = open_game([large()], **PHONE)
    page, (row, col) = player.page, max(large().cells)
    far, wrong = row * large().cols + col, kc.solve(large()).solution[row][col] % 9 + 1
    player.type(far, wrong)
    page.evaluate("scroller.scrollTo(0, 0)")
    page.tap("#erase")
    assert (player.entry(far), out_of_view(page, [".selected"])) == (str(wrong), [])
    row, col = min(large().cells)
    player.type(row * large().cols + col)
    page.tap("#help-errors")
    assert out_of_view(page, [".cell.wrong"]) == []
    page.tap("#erase")
    page.tap("#help-hint")
    assert out_of_view(page, [".selected.hinted"]) == []


@pytest.mark.parametrize("size", [(360, 740), (1366, 650)])
def test_what_was_asked_for_is_in_view(open_game, size):
    killer = kc.generate("killer", difficulty="easy", seed=1)
    player = open_game([killer], viewport=dict(zip(("width", "height"), size)))
    page = player.page
    assert out_of_view(page, ["#combinations li", "#how-to summary"]) == []
    if size[0] < size[1]:
        caption, board, panel = (
            page.locator(part).bounding_box() for part in ("#caption", "#board", "#panel")
        )
        assert panel["y"] - board["y"] - board["height"] - caption["height"] < 30
    page.click("#help-hint")
    assert out_of_view(page, ["#hint-text", "#walk button", "#combinations h3"]) == []
    page.click("#help-missing")
    assert out_of_view(page, ["#missing [scope=row]"]) == []
    player.fill()
    assert out_of_view(page, ["#again", '[data-cell="80"]']) == []


def test_the_numbers_name_a_cell_as_the_command_line_does(open_game):
    puzzle = kc.parse(P10.read_text())
    player = open_game([puzzle])
    player.page.click("#help-hint")
    row, col = divmod(cell := selected(player), puzzle.cols)
    assert f"r{row + 1}c{col + 1}" in re.findall(r"r\d+c\d+", kc.hint(puzzle, {}).text)
    x, y = centre(player.cell(cell))
    across = centre(player.page.locator(f'#column-numbers >> text="{col + 1}"'))[0]
    down = centre(player.page.locator(f'#row-numbers >> text="{row + 1}"'))[1]
    assert (across, down) == pytest.approx((x, y), abs=1)


def test_buttons_the_wheel_and_a_pinch_zoom_the_grid(open_game):
    player = open_game([sudoku()], **PHONE)
    page = player.page

    def side():
        return player.cell(0).bounding_box()["width"]

    fitting = side()
    page.tap("#zoom-in")
    assert side() == pytest.approx(1.25 * fitting, abs=0.1)
    page.tap("#zoom-out")
    session = page.context.new_cdp_session(page)
    for kind, reach in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80), ("touchEnd", 0)):
        fingers = [{"x": 180 + way * reach, "y": 200} for way in (-1, 1) if reach]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert side() == pytest.approx(2 * fitting, abs=1)
    page.evaluate("scroller.dispatchEvent(new WheelEvent('wheel', {ctrlKey: true, deltaY: 100}))")
    assert side() == pytest.approx(1.6 * fitting, abs=1)
    assert page.evaluate("visualViewport.scale") == 1


def test_clues_and_pencil_marks_are_legible_at_360_pixels(open_game):
    pixels = "all => all.map(t => t.getAttribute('font-size') * t.getScreenCTM().a)"
    for puzzle in (large(), kc.parse(P10.read_text())):
        page = open_game([puzzle], **PHONE).page
        assert min(page.locator(".over text").evaluate_all(pixels)) > 10.3
    page = open_game([sudoku(16)], **PHONE).page
    page.tap("#pencil")
    page.tap('#keypad [data-digit="16"]')
    mark = page.locator('.marks >> text="16"')
    assert mark.evaluate("mark => parseFloat(getComputedStyle(mark).fontSize)") >= 9


@pytest.mark.parametrize("forced", ["none", "active"])
def test_marks_show_on_dark_paper_and_dots_keep_their_meaning(open_game, forced):
    class Marked(kc.Sudoku):
        def layout(self):
            dots = [Circle(1, 0.5, 0.1, INK), Circle(2, 0.5, 0.1, PAPER, INK, 0.02)]
            return replace(super().layout(), marks=[*dots, Polyline([(0, 0), (1, 1)], "#000040")])

    page = open_game([Marked(sudoku(4).grid)], color_scheme="dark", forced_colors=forced).page

    def lightness(selector, paint):
        return page.locator(selector).first.evaluate(LIGHTNESS, paint)

    assert lightness(".under rect", "fill") < 70
    for shown in ((".over polyline", "stroke"), (".over circle", "stroke"), (".given", "color")):
        assert lightness(*shown) > 150
    assert [lightness(f".over circle >> nth={n}", "fill") for n in (0, 1)] == [0, 255]
    assert page.eval_on_selector(".selected", "c => getComputedStyle(c).boxShadow") != "none"


@pytest.mark.parametrize(("scheme", "device"), [("light", {}), ("dark", PHONE)])
def test_axe_finds_no_serious_fault(open_game, scheme, device):
    from axe_playwright_python.sync_playwright import Axe

    player = open_game([kc.parse(SMALL), sudoku(4)], color_scheme=scheme, **device)
    page = player.page
    page.clock.resume()

    def faults():
        found = Axe().run(page).response["violations"]
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        return [(fault["id"], node["html"]) for fault in serious for node in fault["nodes"]]

    assert faults() == []
    player.choose()
    player.type(player.first, player.wrong)
    page.click("#help-errors")
    assert faults() == []
    page.click("#undo")
    page.click("#help-hint")
    assert faults() == []
    for cell, digit in player.answers.items():
        player.type(cell, digit)
    assert page.is_visible("#result")
    assert faults() == []
