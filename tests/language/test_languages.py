import re
from functools import cache

import pytest

import kakuro_cp as kc
from kakuro_cp.language.catalogue import catalogue, languages
from kakuro_cp.language.messages import MOST_WORDS, PLACEHOLDER, Fitting, Message, say
from kakuro_cp.reasoning.techniques import TECHNIQUES
from tests.samples import DATA, EXAMPLE, ROOT, SMALL, SUDOKU, cli, python

ENGLISH = re.compile(
    r"r\d+c\d+|\b(the|and|is|at|so|in|of|has|row|column|box|across|down|runs?|cells?|rule)\b", re.I
)


def shown(entry):
    """The arguments that an entry prints, unlike those that it only agrees with."""
    return {name for name, form in PLACEHOLDER.findall(entry) if not {"|", "/"} & set(form)}


@cache
def steps(language):
    puzzles = [kc.load(path) for path in sorted(DATA.glob("p10/unique-*.ent"))[:3]]
    for kind in "kakuro", "sudoku":
        puzzles += list(kc.load_all(ROOT / "benchmarks" / "puzzles" / f"{kind}.txt"))[::-5][:8]
    return [step for puzzle in puzzles for step in kc.explain(puzzle, language=language)]


@pytest.mark.parametrize("language", languages())
def test_catalogues_have_the_same_keys_and_placeholders(language):
    ours, english = catalogue(language).entries, catalogue("en").entries
    assert {k: shown(v) for k, v in ours.items()} == {k: shown(v) for k, v in english.items()}
    for template, translation in catalogue(language).phrases.items():
        assert shown(translation) == shown(template)
    assert {f"technique.{technique.name}" for technique in TECHNIQUES} <= {*ours}


def test_french_steps_have_no_english():
    assert [str(step) for step in steps("fr") if ENGLISH.search(str(step))] == []


@pytest.mark.parametrize("language", languages())
def test_no_step_is_long(language):
    assert max(len(step.text.split()) for step in steps(language)) <= MOST_WORDS


def test_a_long_wording_gives_way_to_a_short_one():
    assert say(Fitting("word " * 61, "short", "shorter")) == "short"


def test_a_grid_full_of_dead_ends_is_told_briefly():
    solution = kc.solve(SUDOKU).solution
    marks = {(r, c): {solution[r][c] % 9 + 1} for r in range(9) for c in range(9)}
    assert "marked cells, such as r1c1" in kc.hint(SUDOKU, marks).text


def test_run_consistency_is_about_one_cell():
    found = [step for step in steps("en") if step.technique == "run consistency"]
    assert found
    for step in found:
        [(row, col)] = {candidate[:2] for candidate in step.eliminations}
        assert f" at r{row + 1}c{col + 1}, " in step.text


@pytest.mark.parametrize(
    ("puzzle", "state"),
    [
        (SUDOKU, {(0, 0): 9}),
        (SUDOKU, {(0, 3): 1}),
        (SMALL, {(1, 1): 3}),
        (SMALL, {(1, 1): 1, (1, 2): 1}),
        (SMALL, {(1, 1): 1, (1, 2): 5}),
        (SMALL, {(1, 1): {2}}),
    ],
)
def test_mistakes_are_in_french(puzzle, state):
    step = kc.hint(puzzle, state, language="fr")
    assert step.technique in ("broken rule", "dead end")
    assert not ENGLISH.search(str(step))


def test_the_rules_of_the_built_in_kinds_are_translated():
    for layout in kc.parse(SUDOKU).layout(), kc.load(EXAMPLE).layout():
        assert all(say(rule, "fr") != rule for rule in [*layout.rules, *layout.extra_rules])


def test_articles_contract_and_an_unknown_label_stays():
    phrase = Message(
        "house.locked", digit=4, house=kc.Phrase("box {number}", number=2), other="row of trees"
    )
    assert say(phrase, "fr") == "le 4 du bloc 2 se trouve forcément dans row of trees"


def test_an_unknown_language_is_refused():
    with pytest.raises(kc.PuzzleError, match="must be 'en' or 'fr'"):
        kc.explain(SMALL, language="de")


@pytest.mark.parametrize("flags", [[], ["--all"]])
def test_the_command_takes_a_language(flags):
    assert "l2c2 vaut 1" in cli("hint", "-", "--language", "fr", *flags, stdin=SMALL).output


def test_solving_and_grading_load_no_catalogue():
    script = (
        "import kakuro_cp as kc; from kakuro_cp.language.catalogue import catalogue\n"
        f"for puzzle in {SUDOKU!r}, kc.load({str(EXAMPLE)!r}): kc.solve(puzzle); kc.grade(puzzle)\n"
        "print(catalogue.cache_info().currsize)"
    )
    assert python("-c", script).stdout == "0\n"
