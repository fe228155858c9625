import ast
import json
import pickle
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

import kakuro_cp as kc
from kakuro_cp.language.catalogue import catalogue, languages
from kakuro_cp.language.messages import say
from kakuro_cp.language.phrases import as_noun
from kakuro_cp.model import AllDifferent, Linear
from kakuro_cp.rules.base import RULES
from tests.game.test_page import puzzles_in
from tests.language.test_languages import ENGLISH
from tests.samples import SMALL, STORED

PUZZLES = [
    *kc.load_all(STORED / "163dce4" / "game-2-played.jsonl"),
    kc.Kakuro([[0, 0], [0, 0]], free_lines=True),
    kc.Sudoku([0] * 16, regions=list("AAABACCBDCCBDDDB")),
    kc.Sudoku(
        [0] * 16,
        rules=[
            kc.rules.Cage([(0, 0), (0, 1)]),
            kc.rules.Whisper([(0, 0), (1, 0)], 2),
            kc.rules.Whisper([(2, 0), (3, 0)], 3),
        ],
    ),
]


def templates_in_the_source():
    for path in Path(kc.__file__).parent.rglob("*.py"):
        if "Phrase(" in (source := path.read_text("utf-8")):
            for node in ast.walk(ast.parse(source)):
                is_phrase = isinstance(node, ast.Call) and ast.unparse(node.func).endswith("Phrase")
                if is_phrase and isinstance(node.args[0], ast.Constant):
                    yield node.args[0].value


@pytest.mark.parametrize("language", [code for code in languages() if code != "en"])
def test_every_template_has_a_translation(language):
    rules = [rule for rule in RULES.values() if rule.__module__.startswith("kakuro_cp.")]
    templates = {
        *templates_in_the_source(),
        *(template for rule in rules for template in (rule.name, rule.sentence)),
        *catalogue("en").table("technique"),
        *catalogue("en").table("term"),
    }
    assert "the given {digit}" in templates
    assert templates - catalogue(language).phrases.keys() == set()


@pytest.mark.parametrize("puzzle", PUZZLES, ids=repr)
def test_all_that_a_built_in_kind_says_is_translated(puzzle):
    grids = [((digit,) * puzzle.cols,) * puzzle.rows for digit in (0, 1)]
    texts = [
        *puzzle.layout().all_rules,
        *(constraint.label for constraint in puzzle.model().constraints),
        *(violation.message for grid in grids for violation in puzzle.check(grid)),
    ]
    assert [said for text in texts if ENGLISH.search(said := say(text, "fr"))] == []


def test_a_phrase_is_a_string_that_survives_a_pickle():
    phrase = kc.Phrase("{other} and {run} both hold {digits}", other=(0, 1), run=5, digits="{1,2}")
    assert json.dumps(phrase) == '"r1c2 and 5 both hold {1,2}"'
    assert say(pickle.loads(pickle.dumps(phrase)), "fr") == (
        "l1c2 et 5 ont la même combinaison, {1,2}"
    )


@pytest.mark.parametrize("text", ["row 2", "the {odd} one", kc.Phrase("the moat {n}", n=2)])
def test_plain_text_and_an_unknown_phrase_stay_as_they_are(text):
    assert say(text, "fr") == as_noun(text) == text


def test_a_rules_name_may_show_any_field():
    @dataclass(frozen=True)
    class Pair(kc.rules.OneOf):
        name = "the pair {values} from {values[0]} at {cell}"

    assert str(Pair((0, 0), (1, 2))) == "the pair (1, 2) from 1 at r1c1"


def labelled(constraint):
    class Labelled(kc.Sudoku):
        def model(self):
            model = super().model()
            return replace(model, constraints=[*model.constraints, constraint])

    return Labelled([[0, 0, 3, 4], [3, 4, 1, 2], [0, 0, 4, 3], [4, 3, 2, 1]])


@pytest.mark.parametrize("label", ["Corners are low.", "Corners are low"])
def test_a_label_that_is_a_sentence_is_quoted(label):
    puzzle = labelled(Linear([(1, 0)], 1, 1, label))
    assert kc.hint(puzzle).text == "The rule “Corners are low” must hold, so r1c1 is 1."
    assert kc.hint(puzzle, {(0, 0): 2}).text == "The rule “Corners are low” is broken."
    assert "respecter la règle «\xa0Corners are low\xa0»," in kc.hint(puzzle, language="fr").text
    assert str(kc.Clue(0, label, ())) == "the rule “Corners are low”"


def test_a_verdict_quotes_a_label_that_is_a_sentence():
    reason = kc.solve(labelled(Linear([(1, 0)], 4, 4, "Corners are high."))).reason
    assert reason.endswith(" to meet the rule “Corners are high”.")


def test_a_group_whose_label_is_a_sentence_is_quoted():
    puzzle = labelled(AllDifferent([0, 7], "These differ."))
    assert kc.hint(puzzle, {(0, 0): 2}).text.startswith("The rule “These differ” ")
    assert puzzles_in(kc.to_html(puzzle))[0]["groupNames"]["en"][-1] == "the rule “These differ”"


def test_a_quoted_phrase_is_translated():
    label = as_noun(kc.parse(SMALL).layout().rules[0])
    assert say(label, "fr") == (
        "la règle «\xa0Placez un chiffre de 1 à 9 dans chaque case blanche\xa0»"
    )
