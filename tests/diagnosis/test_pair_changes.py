from itertools import product

import pytest

import kakuro_cp as kc

DRAFTS = {
    "square": "# 9\\ 11\\\n\\10 . .\n\\10 . .",
    "far from the ambiguity": "# 4\\ 9\\ # #\n\\3 . . 12\\ 7\\\n\\15 . . . .\n# \\14 . . .",
    "a bare run": "# 10\\ 9\\ #\n\\12 . . .\n\\16 . . .",
    "a given": "# 10\\ 10\\ 9\\\n\\13 . . 4\n\\16 . . .",
}


def every_change(puzzle):
    """Every two totals for every two clues that share a cell."""
    for first, second in product(puzzle.clues(), repeat=2):
        if first.run.direction < second.run.direction and set(first.cells) & set(second.cells):
            for values in product(first.alternatives, second.alternatives):
                if values[0] != first.value and values[1] != second.value:
                    yield puzzle.with_clues({first.run: values[0], second.run: values[1]})


@pytest.mark.parametrize(
    ("name", "rule"), [*((name, False) for name in DRAFTS), ("square", True), ("a given", True)]
)
def test_they_are_all_that_make_it_unique(name, rule):
    puzzle = kc.parse(DRAFTS[name], unique_combinations=rule)
    changes = kc.diagnose(puzzle).pair_changes
    expected = {changed for changed in every_change(puzzle) if kc.count(changed, 2) == 1}
    assert {change.puzzle for change in changes} == expected and len(changes) == len(expected) > 0
    assert [change.size for change in changes] == sorted(change.size for change in changes)


def test_a_change_in_words_and_as_data():
    found = kc.diagnose("# 3\\ 3\\\n\\3 . .\n\\3 . .")
    text = "change the 3 across at r2c2-r2c3 to 4, and the 3 down at r2c2-r3c2 to 4"
    assert f"  1. {text}\n" in str(found)
    record = found.to_dict()["pair_changes"][0]
    assert (record["text"], record["values"], len(record["targets"])) == (text, (4, 4), 2)


def test_a_sudoku_has_none():
    assert kc.diagnose("1" + "." * 15).pair_changes == ()


def test_a_bare_run_gets_its_new_clue_at_one_end():
    draft = kc.Kakuro([[kc.Block(), 0, 0, kc.Block()]])
    assert draft.with_clues({draft.runs[0]: 4}).grid == ((kc.Block(across=4), 0, 0, kc.Block()),)
