"""Hints and broken rules, judged from what the page displays."""

import random
import re
from dataclasses import replace
from functools import cache

import pytest

import kakuro_cp as kc
from tests.game.conftest import PHONE
from tests.samples import SMALL

pytestmark = pytest.mark.system

devices = pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
both_kinds = pytest.mark.parametrize("kind", ["sudoku", "kakuro"])

# Presses Hint, then Next to the end, and returns what each step displayed.
WALK = """() => {
  const one = (selector) => document.querySelector(selector);
  const inView = (node) => {
    const [a, b] = [node, one("#scroller")].map((each) => each.getBoundingClientRect());
    return a.top > b.top - 2 && a.bottom < b.bottom + 2 && a.left > b.left - 2
      && a.right < b.right + 2;
  };
  const read = (selector) => [...document.querySelectorAll(`.cell ${selector}`)]
    .map((node) => [+node.closest(".cell").dataset.cell, +node.textContent])
    .filter(([, digit]) => digit);
  const changed = ".cell:has(.struck, .found, .forced)";
  const steps = [];
  one("#help-hint").click();
  while (one("#hint-back").ariaDisabled !== "true") one("#hint-back").click();
  for (;;) {
    steps.push({
      name: one(".hint-heading b").textContent,
      text: one("#hint-text").textContent,
      entries: read(".entry"), candidates: read(".candidates i"), struck: read(".struck"),
      found: read(".found"), supposed: read(".supposed"), forced: read(".forced"),
      inView: !one(changed) || [...document.querySelectorAll(changed)].some(inView),
    });
    if (one("#hint-next").ariaDisabled === "true") return steps;
    one("#hint-next").click();
  }
}"""


@cache
def expert(kind):
    size = {"rows": 7, "cols": 7} if kind == "kakuro" else {}
    return kc.generate(kind, difficulty="expert", seed=1, **size)


def check(steps, puzzle):
    """Each candidate drawn follows from the digits on the board and from earlier strikes."""
    groups = [set(c.variables) for c in puzzle.model().constraints if hasattr(c, "variables")]
    struck, struck_in_chain = set(), set()
    for step in steps:
        pairs = {key: set(map(tuple, step[key])) for key in step if isinstance(step[key], list)}
        placed = pairs["entries"] | pairs["supposed"]
        if not (in_chain := pairs["supposed"] | pairs["forced"]):
            struck_in_chain = set()
        for cell in {cell for cell, _ in pairs["candidates"]}:
            assert cell not in dict(pairs["entries"]), step
            peers = set().union(*(group for group in groups if cell in group))
            seen = {digit for other, digit in placed if other in peers}
            left = {(cell, d) for d in range(1, 10) if d not in seen} - struck - struck_in_chain
            assert {pair for pair in pairs["candidates"] if pair[0] == cell} == left, step
        # A run goes by its ends and a cage by its corner, which may be filled.
        text = re.sub(r"[rl]\d+c\d+\s*(?:[-–]|to|à)\s*[rl]\d+c\d+", "", step["text"])
        text = re.sub(r"cage (?:of|de) \d+ (?:at|en) \w+", "", text)
        for row, col in re.findall(r"\b[rl](\d+)c(\d+)", text):
            cell = (int(row) - 1) * puzzle.cols + int(col) - 1
            assert cell not in dict(pairs["entries"]), step
            assert in_chain or cell in dict(pairs["candidates"]), step
        for cell, digit in pairs["found"] | pairs["forced"]:
            if re.match("naked single|candidat unique", step["name"]):
                assert [d for c, d in pairs["candidates"] if c == cell] == [digit], step
            if step["name"].startswith("hidden single"):
                assert [c for c, d in pairs["candidates"] if d == digit] == [cell], step
        assert step["inView"], step
        (struck_in_chain if in_chain else struck).update(pairs["struck"])
    return struck


@both_kinds
@pytest.mark.parametrize(
    ("options", "strays"), [({}, 0), ({**PHONE, "locale": "fr-FR"}, 0.35)], ids=["path", "astray"]
)
def test_an_expert_puzzle_is_finished_from_the_hints_alone(open_game, kind, options, strays):
    player = open_game([expert(kind)], **options).choose("expert")
    left, chance = dict(player.answers), random.Random(1)
    while left:
        steps = player.page.evaluate(WALK)
        assert not check(steps, player.puzzle) & set(left.items())
        ((cell, digit),) = steps[-1]["found"]
        assert left[cell] == digit
        if chance.random() < strays:
            cell = chance.choice([cell for step in steps for cell, _ in step["candidates"]])
            player.type(cell, left[cell])
        else:
            player.page.keyboard.press(str(digit))
        del left[cell]
    assert player.page.is_visible("#result")


@devices
def test_a_hint_stays_free_until_its_digit_is_placed(open_game, device):
    player = open_game([expert("kakuro")], **device).choose("expert")
    page, paid = player.page, 1
    while len(steps := page.evaluate(WALK)) < 2:
        page.keyboard.press(str(steps[0]["found"][0][1]))
        paid += 1
    ((target, digit),) = steps[-1]["found"]
    page.click("#hint-back")
    player.type(target, "Space", 3, "Space")
    page.reload()
    assert player.text("#hint-text") == steps[-2]["text"]
    page.click("#hint-hide")
    assert page.locator(".reasoned").count() == 0
    page.click("#help-hint")
    page.click("#hint-next")
    assert player.text("#hint-text") == steps[-1]["text"]
    assert "is the cell in row" in player.text("#hint-terms")
    player.type(target, digit % 9 + 1)
    assert "is wrong" in player.text("#hint-text")
    player.type(target, digit)
    assert page.is_hidden("#walk")
    assert player.text("#score") == str(5000 - 100 * paid)


def test_a_mistake_comes_before_a_new_hint(open_game):
    player = open_game([kc.parse(SMALL)]).choose()
    player.type(player.first, player.wrong)
    player.page.click("#help-hint")
    assert ("is wrong" in player.text("#message"), player.text("#score")) == (True, "900")


@devices
def test_broken_rules_are_shown_free(open_game, device):
    player = open_game([kc.parse(SMALL)], **device).choose()
    player.type(4, 2)
    player.type(5, 2)
    assert player.page.locator(".cell.repeated").count() == 2
    assert "2 is repeated in" in player.text("#clashes")
    style = "node => getComputedStyle(node).textDecorationStyle"
    assert player.page.eval_on_selector(".repeated .entry", style) == "wavy"
    player.type(5, "Delete")
    assert player.page.locator(".cell.repeated, #clashes").count() == 0
    assert player.text("#score") == "1000"


@devices
@pytest.mark.parametrize("ruled", [True, False])
def test_one_combination_in_two_runs_is_shown_under_the_rule(open_game, device, ruled):
    player = open_game([replace(kc.parse(SMALL), unique_combinations=ruled)], **device).choose()
    for cell, digit in ((4, 1), (5, 2), (7, 2)):
        player.type(cell, digit)
    assert player.page.locator(".cell.twinned").count() == 3 * ruled
    assert ("1+2 is used by both" in player.text("#message")) == ruled
    assert ("combination appears twice" in player.text("#rules")) == ruled
