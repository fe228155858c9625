"""Draw images/puzzles.svg and photograph images/game.png. Needs the extra `ci`, and Chromium."""

import io
import shutil
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

import kakuro_cp as kc
from kakuro_cp.drawing.shapes import PAPER, Drawing, Shape, Text, box, moved, scaled
from kakuro_cp.drawing.svg import svg

ROOT = Path(__file__).parents[2]
IMAGES, PUZZLES = ROOT / "docs" / "images", ROOT / "examples" / "puzzles"


def four_puzzles() -> str:
    puzzles = {
        "A cross-sum": kc.load(PUZZLES / "p10.ent"),
        "A Sudoku": next(kc.load_all(PUZZLES / "sudoku.txt")),
        "Bar views": kc.BarViews([2, 0, 3, 1], [1, 1, 2, 3]),
        "The flea": kc.Flea(8),
    }
    height, widest, gap = 230, 310, 14
    left, shapes = float(gap), list[Shape]()
    for caption, puzzle in puzzles.items():
        picture = kc.solve(puzzle).picture()
        picture = scaled(picture, min(height / picture.height, widest / picture.width))
        shapes += moved(picture.shapes, left, gap + height - picture.height)
        shapes.append(Text(left + picture.width / 2, height + 2 * gap, caption, 15))
        left += picture.width + gap
    bottom = height + 3 * gap
    drawing = Drawing(left, bottom, [box(0, 0, left, bottom, PAPER), *shapes])
    return svg(drawing, "The four puzzles, solved")


def game(browser: Browser, kind: str, moves: int, **device: Any) -> Image.Image:
    """A medium puzzle after its first moves, with a hint open."""
    puzzle = kc.generate(kind, seed=1).changed(title="")
    placements = [placement for step in kc.explain(puzzle) for placement in step.placements]
    page = browser.new_page(**device)
    page.clock.install()
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "game.html")).write_text(kc.to_html(puzzle), "utf-8")
        page.goto(file.as_uri())
    for row, col, digit in placements[:moves]:
        page.locator(f'[data-cell="{row * puzzle.cols + col}"]').focus()
        page.keyboard.press(str(digit))
        page.clock.fast_forward(9000)
    page.click("#help-hint")
    page.mouse.move(0, 0)
    return Image.open(io.BytesIO(page.screenshot()))


def two_games() -> Image.Image:
    height, gap = 800, 12
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        wide, narrow = ({"width": width, "height": height} for width in (1200, 375))
        desktop = game(browser, "kakuro", 9, viewport=wide, locale="en-GB")
        phone = game(browser, "sudoku", 8, viewport=narrow, locale="fr-FR", has_touch=True)
    both = Image.new("RGB", (desktop.width + phone.width + 3 * gap, height + 2 * gap), "#8a919e")
    both.paste(desktop, (gap, gap))
    both.paste(phone, (desktop.width + 2 * gap, gap))
    return both.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)


if __name__ == "__main__":
    (IMAGES / "puzzles.svg").write_text(four_puzzles(), "utf-8")
    two_games().save(IMAGES / "game.png", optimize=True)
