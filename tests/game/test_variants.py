"""Variant Sudoku in the game."""

import json
import re
from dataclasses import dataclass

import pytest

import kakuro_cp as kc
from kakuro_cp import rules as r
from kakuro_cp.game.content import content_of
from kakuro_cp.game.hints import abridged
from tests.drawing.gallery import PANELS
from tests.game.conftest import PHONE


def striped(size, *rules, title=""):
    """Its regions are its rows, and its first column is blank."""
    rows = [[col and (row + col) % size + 1 for col in range(size)] for row in range(size)]
    return kc.Sudoku(rows, title, regions=[[row] * size for row in range(size)], rules=rules)


@dataclass(frozen=True)
class Saying(r.Rule):
    text: str

    def in_words(self, grid):
        return self.text

    def constraints(self, grid):
        return ()

    def check(self, digits, grid):
        return ()


CAGE, SANDWICH = r.Cage([(0, 0), (1, 0)], 3), r.Sandwich((0, -1), 9)


@pytest.mark.parametrize("size", [4, 5, 7, 16])
def test_a_variant_of_any_size_is_stored_whole(size):
    content = content_of(striped(size, CAGE))
    assert list(content["solution"][::size]) == list(range(1, size + 1))
    assert content["clued"] and len(content["hints"]) == size


def test_the_helping_variables_of_a_rule_are_no_cells():
    assert len(content_of(striped(5, SANDWICH))["squares"]) == 25


def test_the_same_givens_under_other_rules_are_another_game():
    rules = [], [CAGE], [SANDWICH], [r.Odd((0, 0))], [r.Odd((2, 0))]
    assert len({content_of(striped(5, *each))["id"] for each in rules}) == len(rules)


def test_the_data_is_utf8_whatever_a_title_holds():
    title = "é\ud800</script>\u2028😀"
    page = kc.to_html(striped(4, title=title)).encode().decode()
    data = re.search(r'id="data">(.*?)</script>', page)[1]
    assert "é" in data and json.loads(data)["puzzles"][0]["title"] == title


def test_abridged_hints_lose_nothing():
    texts = ["Only 1 fits r1c1, in ~a cage.", "Only 2 fits r1c~2, in ~a cage."]
    stored = abridged([{"target": 0, "steps": [texts]}])
    (short,) = stored["hints"][0]["steps"]
    phrases = {f"~{chr(0x100 + index)}": phrase for index, phrase in enumerate(stored["phrases"])}
    assert [re.sub("~.", lambda code: phrases[code[0]], text) for text in short] == texts
    assert len(phrases) == 4 and len(short[0]) < len(texts[0]) / 2


@pytest.mark.system
def test_a_small_variant_is_finished_on_a_phone(open_game):
    player = open_game([striped(5, CAGE, SANDWICH)], color_scheme="dark", **PHONE)
    assert CAGE.sentence in player.text("#caption")
    player.type(0, "Space", 1, "Space")
    total = player.page.locator(".over text", has_text="3").bounding_box()
    mark = player.cell(0).locator(".marks i").first.bounding_box()
    assert mark["y"] >= total["y"] + 0.8 * total["height"]  # The rest is below the baseline.
    for row in range(5):
        assert player.page.is_hidden("#result")
        player.type(5 * row, row + 1)
    assert player.page.is_visible("#result")


@pytest.mark.system
def test_each_rule_is_told_in_french(open_game):
    plain = (
        r.AntiKing,
        r.AntiKnight,
        r.DisjointGroups,
        r.NegativeRatio,
        r.NegativeXV,
        r.NonConsecutive,
    )
    rules = [*(rule for panel in PANELS for rule in panel), *(rule() for rule in plain)]
    sentences = [
        *kc.Sudoku([[0] * 4] * 4, rules=rules).layout().extra_rules,
        *striped(5).layout().rules,
    ]
    player = open_game([striped(5, *map(Saying, [*sentences, "Untold."]))], locale="fr-FR", **PHONE)
    assert player.page.locator("#rules [lang=en]").all_text_contents() == ["Untold."]
    assert player.page.locator("#caption").bounding_box()["height"] < 70
