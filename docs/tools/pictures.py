"""Make the pictures of the manual. Needs the extra `ci`, Chromium and Poppler."""

import io
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, sync_playwright
from pypdf import PdfReader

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


def stopped_draft() -> str:
    rules = [kc.rules.AntiKnight(), kc.rules.Thermometer([(4, col) for col in range(1, 8)])]
    draft = kc.Sudoku([0] * 81, "Fever", rules=rules).with_givens({(2, 2): 1, (3, 3): 2})
    return kc.to_svg(kc.explain(draft, partial=True))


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


def book() -> Image.Image:
    """Five kinds of page from the book that the manual makes."""
    levels = "easy", "medium", "hard", "expert"
    puzzles = [p for d in levels for p in kc.generate_many("kakuro", 15, difficulty=d, seed=1)]
    pdf = kc.to_pdf(puzzles, book=True, paper="6x9", title="Sixty Kakuro")
    shown = 1, 3, 4, 8, len(PdfReader(io.BytesIO(pdf)).pages) - 3
    width, height, gap = 360, 540, 10
    sheet = Image.new("L", (len(shown) * (width + gap) + gap, height + 2 * gap), 144)
    for index, number in enumerate(shown):
        command = ["pdftoppm", "-gray", "-r", "180", "-f", str(number), "-l", str(number), "-"]
        page = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout
        small = Image.open(io.BytesIO(page)).resize((width, height), Image.Resampling.LANCZOS)
        sheet.paste(small, (gap + index * (width + gap), gap))
    return sheet


if __name__ == "__main__":
    (IMAGES / "puzzles.svg").write_text(four_puzzles(), "utf-8")
    (IMAGES / "draft.svg").write_text(stopped_draft(), "utf-8")
    two_games().save(IMAGES / "game.png", optimize=True)
    book().save(IMAGES / "book.png", optimize=True)
