"""The game plays the pencil puzzles that take digits, and refuses the others."""

import pytest

import kakuro_cp as kc
from tests.game.test_hints import WALK
from tests.samples import ROOT, cli

EXAMPLES = ROOT / "examples/puzzles/pencil.txt"
LOOP = "slitherlink\n2 2\n3 3\n- -"
STR8TS = "str8ts\n3 3\n1x - -\n- - 1\n- 1 x"


def small(kind):
    if kind == "str8ts":
        return kc.parse(STR8TS)
    if kind == "samurai":
        puzzle = next(each for each in kc.load_all(EXAMPLES) if each.kind == kind)
        rows = kc.solve(puzzle).solution
        return puzzle.changed(grid=[*rows[:10], *puzzle.grid[10:12], *rows[12:]])
    return kc.generate(kind, rows=6 if kind == "binairo" else 4, difficulty="easy", seed=1)


@pytest.mark.system
@pytest.mark.parametrize(
    "kind", ["kenken", "skyscrapers", "str8ts", "suguru", "samurai", "binairo"]
)
def test_a_digit_kind_is_finished_from_the_hints_alone(open_game, kind):
    player = open_game([puzzle := small(kind)]).choose(kc.grade(puzzle).level)
    left = dict(player.answers)
    player.type(*left.popitem())
    while left:
        assert player.page.is_hidden("#clashes")
        steps = player.page.evaluate(WALK)
        assert "exhaustive search" not in [step["name"] for step in steps]
        ((cell, digit),) = steps[-1]["found"]
        assert left.pop(cell) == digit
        player.page.keyboard.press(str(digit))
    assert player.page.is_visible("#result")


def test_another_kind_is_refused_with_its_link():
    with pytest.raises(kc.PuzzleError, match="digits, and not slitherlink; play it at") as refusal:
        kc.to_html(LOOP)
    assert kc.parse(str(refusal.value).split()[-1]) == kc.parse(LOOP)


def test_no_puzzles_are_made_of_a_kind_that_cannot_be_played(tmp_path):
    run = cli("play", "akari", "-o", tmp_path / "a.html")
    assert run.exit_code == 2 and "generate akari --to puzzlink" in run.stderr
