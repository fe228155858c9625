import pytest

import kakuro_cp as kc
from kakuro_cp.puzzles.kinds import PENCIL
from tests.samples import cli, python

LEVELS = {
    "kenken": ["easy", "medium", "hard", "expert"],
    "skyscrapers": ["easy", "medium", "hard", "expert"],
    "suguru": ["easy", "medium", "hard", "expert"],
    "binairo": ["easy", "expert"],
    "akari": ["easy", "medium", "hard"],
    "slitherlink": ["easy", "medium", "hard", "expert"],
}
SLOW = {("suguru", "expert"), ("akari", "hard"), ("slitherlink", "expert")}


@pytest.mark.parametrize(
    ("kind", "level"),
    [
        pytest.param(kind, level, marks=[pytest.mark.system] * ((kind, level) in SLOW))
        for kind, levels in LEVELS.items()
        for level in levels
    ],
)
def test_it_is_unique_and_has_its_level(kind, level):
    side = {"akari": 10, "slitherlink": 5, "binairo": 6}.get(kind)
    puzzle = kc.generate(kind, rows=side, difficulty=level, seed=1)
    assert (puzzle.kind, kc.grade(puzzle).level) == (kind, level)
    assert kc.solve(puzzle, backend="sat").status == "unique"
    assert kc.parse(kc.dumps(puzzle)) == puzzle


def test_a_seed_gives_the_same_puzzle_in_another_process_and_from_the_command():
    texts = [kc.dumps(kc.generate(kind, rows=4, seed=3)) for kind in LEVELS]
    script = f"import kakuro_cp as kc\nfor kind in {[*LEVELS]}:\n"
    script += "    print(end=kc.dumps(kc.generate(kind, rows=4, seed=3)))"
    assert python("-c", script).stdout == "".join(texts)
    for kind, text in zip(LEVELS, texts):
        assert cli("generate", kind, "--rows", "4", "--seed", "3").stdout == text
        assert len(set(kc.generate_many(kind, 2, rows=4, difficulty="easy", seed=3))) == 2


@pytest.mark.parametrize(
    ("kind", "rows", "cols"),
    [
        ("suguru", 2, 9),
        ("suguru", 14, 14),
        ("binairo", 4, 6),
        ("akari", 4, 9),
        ("slitherlink", 6, 4),
    ],
)
def test_it_has_the_size_that_was_asked_for(kind, rows, cols):
    puzzle = kc.generate(kind, rows=rows, cols=cols, difficulty="easy", seed=1)
    assert (puzzle.rows, puzzle.cols, kc.count(puzzle, 2)) == (rows, cols, 1)


@pytest.mark.parametrize("kind", [kind for kind in PENCIL if kind not in LEVELS])
def test_another_kind_is_refused(kind):
    with pytest.raises(kc.PuzzleError, match=f"cannot generate a {kind} puzzle; .* slitherlink"):
        kc.generate(kind)


@pytest.mark.parametrize(
    ("kind", "options", "words"),
    [
        ("akari", {"difficulty": "expert"}, "an expert akari puzzle; ask for easy, medium or hard"),
        ("binairo", {"difficulty": "hard"}, "a hard binairo puzzle; ask for easy or expert"),
        ("binairo", {"rows": 7}, "even sides"),
        ("kenken", {"rows": 4, "cols": 5}, "is square"),
        ("skyscrapers", {"rows": 4, "cols": 5}, "is square"),
        ("slitherlink", {"rows": 26}, "from 4 to 25"),
        ("akari", {"symmetry": "mirror"}, "a new akari puzzle has none"),
        ("akari", {"technique": "naked pair"}, "not an akari puzzle"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused(kind, options, words):
    with pytest.raises(kc.PuzzleError, match=words):
        kc.generate(kind, **options)
