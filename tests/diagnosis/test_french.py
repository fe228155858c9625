import json
import re

import pytest

import kakuro_cp as kc
from kakuro_cp import rules
from tests.language.test_languages import ENGLISH
from tests.samples import ROOT, cli

TYPO = ROOT / "examples" / "puzzles" / "typo.txt"
ROWS = [[(row, col) for col in range(4)] for row in range(4)]
PUZZLES = [
    kc.load(TYPO),
    kc.parse("# 3\\ 3\\\n\\3 . .\n\\3 . ."),
    kc.parse("# 4\\ 6\\\n\\3 . .\n\\7 . ."),
    kc.parse("# 16\\ 4\\\n\\3 . .\n\\17 . ."),
    kc.parse("# 3\\ 4\\ #\n\\20 . . .\n\\6 . . ."),
    kc.parse("# 3\\ 3\\\n\\3 . .\n\\3 . .", unique_combinations=True),
    kc.parse(r"\2 . ."),
    kc.parse(r"\45" + " ." * 10),
    kc.parse("11" + "." * 14),
    kc.Sudoku([0] * 16, rules=[rules.Cage(row[:2], 3) for row in ROWS]),
    kc.Sudoku([4] + [0] * 15, rules=[rules.Thermometer(ROWS[0][:2])]),
    kc.parse("2 2\n- -\n- -", kind="slitherlink"),
    kc.parse("2 2\n0 4\n- -", kind="slitherlink"),
    kc.parse("2 2\n3 -\n- -", kind="shikaku"),
]


@pytest.mark.parametrize("puzzle", PUZZLES, ids=repr)
def test_a_diagnosis_has_the_same_findings_and_no_english(puzzle):
    english, french = kc.diagnose(puzzle), kc.diagnose(puzzle, language="fr")
    texts = re.findall(r'"(?:text|reason|clash)": "([^"]*)"', json.dumps(french.to_dict()))
    assert [text for text in [str(french), *texts] if ENGLISH.search(text)] == []
    assert not re.search(r"\b(line|to|or|can)\b", str(french))
    assert str(french).count("\n") == str(english).count("\n")
    assert (french.conflict, french.open_cells) == (english.conflict, english.open_cells)


def test_the_command():
    lines = cli("diagnose", TYPO, "--language", "fr").stdout.splitlines()
    assert lines[0].startswith("insoluble\xa0: Dans la région du 27 horizontal en l2c4-l2c8, ")
    assert "  1. remplacer le 12 horizontal en l4c8-l4c9 par 8 (une solution)" in lines


def test_an_unknown_language_is_refused():
    with pytest.raises(kc.PuzzleError, match="language must be"):
        kc.diagnose(TYPO, language="xx")
