"""The game in Chromium. Every test also fails on a console error or a request."""

import json
import shutil
from itertools import chain

import pytest

import kakuro_cp as kc

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LANDSCAPE = {**PHONE, "viewport": {"width": 640, "height": 360}}

FILL = """(count) => {
  const { hints, solution } = JSON.parse(data.textContent).puzzles[0];
  for (const { target } of hints.slice(0, count ?? undefined)) {
    document.querySelector(`[data-cell="${target}"]`).focus();
    document.querySelector(`#keypad [data-digit="${solution[target]}"]`).click();
  }
}"""


def stored(items):
    return "".join(f"localStorage.setItem({json.dumps(k)}, {json.dumps(v)});" for k, v in items)


class Player:
    def __init__(self, page, puzzles):
        self.page, self.puzzles = page, puzzles

    def choose(self, level="easy"):
        if len(self.puzzles) > 1:
            self.page.click(f"[data-level={level}]")
        self.puzzle = puzzle = next(p for p in self.puzzles if kc.grade(p).level == level)
        solution = list(chain(*kc.solve(puzzle).solution))
        squares = list(chain(*puzzle.grid))
        self.answers = {cell: solution[cell] for cell, square in enumerate(squares) if square == 0}
        self.first = min(self.answers)
        self.right = self.answers[self.first]
        self.wrong = self.right % 9 + 1
        return self

    def cell(self, cell):
        return self.page.locator(f'[data-cell="{cell}"]')

    def entry(self, cell):
        return self.cell(cell).locator(".entry").text_content()

    def click(self, cell, digit, **options):
        self.cell(cell).hover(position={"x": 4, "y": 4})
        self.cell(cell).hover()
        self.cell(cell).locator(f'#pad [data-digit="{digit}"]').click(**options)

    def type(self, cell, *keys):
        self.cell(cell).focus()
        for key in keys:
            self.page.keyboard.press(str(key))

    def think(self, seconds):
        """In short jumps, since the game takes a long one for a sleeping computer."""
        for passed in range(0, seconds, 10):
            self.page.clock.fast_forward(1000 * min(10, seconds - passed))

    def fill(self, count=None):
        """Place the digits of the first so many stored hints, in one call as that is quicker."""
        self.page.evaluate(FILL, count)

    def text(self, selector):
        return self.page.text_content(selector)

    def colour(self, selector):
        return self.page.locator(selector).evaluate("node => getComputedStyle(node).color")

    def parts(self):
        return [row.split("\t") for row in self.page.inner_text("#parts").strip().splitlines()]


@pytest.fixture(scope="package")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def open_game(browser, tmp_path):
    faults, contexts = [], []

    def opened(puzzles, title="", script="", **options):
        if isinstance(puzzles, str):
            puzzles = [kc.generate(puzzles, difficulty=level, seed=1) for level in ("easy", "hard")]
        (path := tmp_path / "game.html").write_text(kc.to_html(puzzles, title=title), "utf-8")
        contexts.append(browser.new_context(**{"locale": "en-GB", **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda r: r.url != path.as_uri() and faults.append(r.url))
        page.clock.install(time=0)
        page.clock.pause_at(60)
        page.add_init_script(script)
        page.goto(path.as_uri())
        return Player(page, puzzles)

    yield opened
    for context in contexts:
        context.close()
    assert faults == []
