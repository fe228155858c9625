"""Long hints, as the page joins, folds and draws them."""

import re
from itertools import combinations

import pytest

import kakuro_cp as kc
from tests.game.test_hints import WALK, check
from tests.game.test_input import selected, sudoku
from tests.samples import DATA

pytestmark = pytest.mark.system

LONGEST = """() => {
  const { hints } = JSON.parse(data.textContent).puzzles[0];
  const lengths = hints.map(({ steps }) => steps.reduce((sum, step) => sum + step.length - 5, 0));
  return [lengths.indexOf(Math.max(...lengths)), Math.max(...lengths)];
}"""
# The boxes of the ink, and not of the elements.
BOXES = """(nodes) => nodes.filter((node) => node.textContent).map((node) => {
  const range = new Range();
  range.selectNodeContents(node);
  const { left, right, top, height } = range.getBoundingClientRect();
  return [left, right, top + 0.2 * height, top + 0.8 * height];
})"""


def at_longest_hint(open_game, puzzle):
    player = open_game([puzzle])
    before, deductions = player.page.evaluate(LONGEST)
    player.fill(before)
    return player, deductions


def test_a_cross_sums_longest_hint_is_short_in_itself(open_game):
    *_, third = kc.generate_many("kakuro", 3, difficulty="expert", seed=1, jobs=1)
    player, deductions = at_longest_hint(open_game, third)
    steps = player.page.evaluate(WALK)
    check(steps, player.puzzles[0])
    assert len(steps) < deductions <= 30
    assert any("deductions show that" in step["text"] for step in steps)


def test_a_hint_of_many_contradictions_is_folded_and_hides_nothing(open_game):
    player, deductions = at_longest_hint(open_game, kc.load(DATA / "expert-killer.txt"))
    page, steps = player.page, player.page.evaluate(WALK)
    check(steps, player.puzzles[0])
    assert len(steps) <= 25 < deductions
    page.keyboard.press("Home")
    unfold = """() => {
      const [next, details] = document.querySelectorAll("#hint-next, #hint-details");
      let count = 1;
      for (; next.ariaDisabled !== "true"; count++) {
        if (details.ariaPressed === "false") details.click();
        next.click();
      }
      return count;
    }"""
    assert page.evaluate(unfold) == deductions


def test_a_hint_names_its_cell_and_keys_go_to_its_end(open_game):
    player, _ = at_longest_hint(open_game, sudoku(level="hard"))
    page = player.page
    page.click("#help-hint")
    goal = int(page.get_attribute(".goal", "data-cell"))
    assert player.text("#hint-goal") == f"Leads to r{goal // 9 + 1}c{goal % 9 + 1}"
    count = player.text("#hint-count").split()[-1]
    for key, number in ("PageDown", 2), ("PageUp", 1), ("End", count), ("Home", 1):
        page.keyboard.press(key)
        assert player.text("#hint-count") == f"Step {number} of {count}"
    page.click("#hint-last")
    assert (selected(player), page.is_visible("#hint-write")) == (goal, True)


def overlaps(one, other, gap=0):
    is_abreast = one[2] < other[3] and other[2] < one[3]
    return is_abreast and one[0] < other[1] + gap and other[0] < one[1] + gap


def test_a_killers_hint_keeps_off_the_totals_and_lists_its_own_cage(open_game):
    player = open_game([kc.generate("killer", difficulty="medium", seed=1)])
    page = player.page
    player.fill(page.evaluate(LONGEST)[0])
    page.click("#help-hint")
    totals = page.locator(".over text").evaluate_all(BOXES)
    digits = page.locator(".candidates i").evaluate_all(BOXES)
    assert digits and not any(overlaps(total, digit) for total in totals for digit in digits)
    (heading,) = page.locator("#combinations h3").all_text_contents()
    assert heading.split(",")[0] in player.text("#hint-text")


def test_a_step_lists_no_cage_that_it_only_happens_to_cover(open_game):
    player = open_game([killer := kc.load(DATA / "expert-killer.txt")])
    cages = {cell: rule for rule in killer.rules for cell in rule.cells}
    player.page.click("#help-hint")
    while player.page.get_attribute("#hint-next", "aria-disabled") == "false":
        framed = cages[divmod(selected(player), 9)].value
        named = map(int, re.findall(r"cage of (\d+)", player.text("#hint-text")))
        headings = player.page.locator("#combinations h3").all_text_contents()
        assert {int(heading.split(",")[0]) for heading in headings} <= {framed, *named}
        player.page.keyboard.press("PageDown")


def test_candidates_of_two_digits_stand_apart(open_game):
    player = open_game([sudoku(16)])
    player.page.click("#help-hint")
    digits = player.page.locator(".candidates i").evaluate_all(BOXES)
    assert len(digits) > 9
    assert not any(overlaps(one, other, gap=2) for one, other in combinations(digits, 2))
