"""The page reasons with every constraint of a model, and warns of any that is broken."""

import random
from dataclasses import replace
from importlib.resources import files
from itertools import product

import pytest

import kakuro_cp as kc
from examples.futoshiki import EXAMPLE
from kakuro_cp.game.rules import rules_of
from kakuro_cp.model import DistinctCombinations
from kakuro_cp.shared.masks import values_of
from tests.game.test_hints import WALK, check
from tests.game.test_variants import SANDWICH, striped
from tests.models import Parity, random_model
from tests.samples import SMALL

pytestmark = pytest.mark.system

SCRIPT = (files("kakuro_cp.game") / "assets" / "rules.js").read_text("utf-8")
# What the rules together leave of each list of masks, or null.
PROPAGATE = """(cases) => {
  const vocabulary = { index: 0 };
  SCRIPT
  return cases.map(([data, states]) => states.map((masks) => {
    for (const rule of rulesOf(data)) {
      const left = propagated(rule, rule.cells.map((cell) => masks[cell]));
      if (!left) return null;
      rule.cells.forEach((cell, i) => (masks[cell] = left[i]));
    }
    return masks;
  }));
}""".replace("SCRIPT", SCRIPT)


def single_constraints():
    rng = random.Random(1)
    for _ in range(150):
        model = random_model(rng, objectives=False)
        for constraint in model.constraints:
            # The page knows the combination rule from its sums.
            is_other = not isinstance(constraint, DistinctCombinations)
            if is_other and all(0 < mask < 2**30 for mask in model.domains):
                yield replace(model, constraints=[constraint])


def test_the_pages_propagators_agree_with_holds(browser):
    models, cases, truths = list(single_constraints()), [], []
    for model in models:
        every = list(product(*map(values_of, model.domains)))
        tried = random.Random(1).sample(every, min(20, len(every)))
        states = [list(model.domains), *([1 << value for value in each] for each in tried)]
        cases.append([rules_of(model, range(len(model.domains))), states])
        truths.append((tried, [each for each in every if model.constraints[0].holds(each)]))
    assert len({type(model.constraints[0]) for model in models}) >= 10
    with browser.new_page() as page:
        results = page.evaluate(PROPAGATE, cases)
    for model, (left, *verdicts), (tried, solutions) in zip(models, results, truths):
        assert all(mask >> value & 1 for each in solutions for mask, value in zip(left, each))
        for verdict, values in zip(verdicts, tried):
            # Propagation alone need not settle a user's helping variables.
            if values in solutions or not isinstance(model.constraints[0], Parity):
                assert (verdict is not None) == (values in solutions), model


def test_no_search_is_charged_for_what_a_sign_decides(open_game):
    player = open_game([EXAMPLE]).choose(kc.grade(EXAMPLE).level)
    left, chance = dict(player.answers), random.Random(2)
    player.type(5, left.pop(5))
    while left:
        steps = player.page.evaluate(WALK)
        assert "exhaustive search" not in [step["name"] for step in steps]
        ((cell, digit),) = steps[-1]["found"]
        assert left[cell] == digit
        cell = chance.choice([cell, *left])
        player.type(cell, left.pop(cell))


@pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])
def test_no_search_is_charged_for_what_the_rule_of_45_decides(open_game, locale):
    killer = kc.generate("killer", difficulty="medium", seed=1)
    player = open_game([killer], locale=locale).choose("medium")
    left, chance, names = dict(player.answers), random.Random(1), set()
    for _ in range(6):
        stray = chance.choice([*left])
        player.type(stray, left.pop(stray))
        steps = player.page.evaluate(WALK)
        assert not check(steps, killer) & set(left.items())
        names |= {step["name"] for step in steps}
        ((cell, digit),) = steps[-1]["found"]
        assert left.pop(cell) == digit
        player.type(cell, digit)
    assert any("45" in name for name in names)
    assert not names & {"exhaustive search", "recherche exhaustive"}


def test_a_broken_sign_is_shown_free(open_game):
    player = open_game([EXAMPLE])
    player.type(5, 4)
    assert player.page.locator(".cell.broken").count() == 0
    player.type(6, 1)
    assert "These digits break the sign r2c1 < r2c2." in player.text("#clashes")
    assert player.cell(5).get_attribute("title") == "These digits break the sign r2c1 < r2c2."


def test_a_broken_rule_with_helping_variables_is_shown(open_game):
    player = open_game([striped(5, SANDWICH)])
    player.type(0, 1)
    assert player.page.is_hidden("#clashes")
    player.type(0, 3)
    assert "sandwich" in player.text("#clashes")


def test_a_wrong_total_is_shown_free(open_game):
    player = open_game([kc.parse(SMALL)])
    player.type(4, 1)
    player.type(5, 5)
    assert "across at r2c2-r2c3 add up to 6." in player.text("#clashes")
    assert (player.page.locator(".cell.broken").count(), player.text("#score")) == (2, "1000")
    player.type(5, 2)
    assert player.page.is_hidden("#clashes")
