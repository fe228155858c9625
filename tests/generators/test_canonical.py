import random
from itertools import permutations, product

import numpy as np
import pytest

import kakuro_cp as kc
from kakuro_cp import rules
from tests.samples import EXAMPLE, SUDOKU, Diagonal, cli

ORDERS = np.array(
    [
        [3 * band + line for band, lines in zip(bands, within) for line in lines]
        for bands, *within in product(permutations(range(3)), repeat=4)
    ]
)
CLASSIC = kc.solve(SUDOKU).puzzle
RIVAL_CLUES = kc.Kakuro([[kc.Block(across=4), 0, 0, kc.Block(left=5)]])
CROSS_SUM = r"""
#   4\  10\ #
\3  .   .   6\
\10 .   .   2
#   \7  .   .
"""
TRANSPOSED_AND_COMPLEMENTED = r"""
#   17\ 20\ #
\16 .   .   13\
\20 .   .   .
#   \14 8   .
"""


def disguised(puzzle, rng):
    grid = np.array(puzzle)[rng.choice(ORDERS)][:, rng.choice(ORDERS)]
    labels = np.array([0, *rng.sample(range(1, 10), 9)])
    return kc.Sudoku(labels[grid.T if rng.random() < 0.5 else grid])


def relabelled(cells):
    labels = {0: 0}
    return [labels.setdefault(digit, len(labels)) for digit in cells]


@pytest.mark.parametrize("givens", [0, 1, 5, 17, 30, 60, 81])
def test_every_disguise_has_the_same_form(givens):
    rng, full = random.Random(givens), np.ravel(kc.solve(CLASSIC).solution)
    kept = rng.sample(range(81), givens)
    puzzle = kc.Sudoku([digit * (cell in kept) for cell, digit in enumerate(full)])
    least = kc.canonical(puzzle)
    assert {kc.canonical(disguised(puzzle, rng)) for _ in range(3)} == {least}
    assert np.count_nonzero(least) == givens and kc.count(least, 2) == kc.count(puzzle, 2)


@pytest.mark.system
def test_the_form_is_the_least_of_all():
    """Only the arrangements whose first row has the least pattern of blanks can win."""
    grid, forms = np.array(CLASSIC), []
    weights = 2 ** np.arange(8, -1, -1)
    arrangements = [side[:, cols] for side in (grid, grid.T) for cols in ORDERS]
    best = min(((each > 0) @ weights).min() for each in arrangements)
    for each in arrangements:
        orders = ORDERS[((each > 0) @ weights)[ORDERS[:, 0]] == best]
        forms += [relabelled(each[rows].ravel().tolist()) for rows in orders]
    assert kc.canonical(CLASSIC) == kc.Sudoku(min(forms))


def test_a_cross_sum_and_its_disguise_are_written_alike():
    least = kc.canonical(CROSS_SUM)
    assert kc.dumps(least) == kc.dumps(kc.canonical(TRANSPOSED_AND_COMPLEMENTED))
    assert kc.count(least) == kc.count(CROSS_SUM) > 0
    assert least != kc.canonical(CROSS_SUM.replace("2\n", "1\n"))


@pytest.mark.parametrize("puzzle", [kc.load(EXAMPLE), kc.parse(r"\25 . ."), RIVAL_CLUES])
def test_a_cross_sum_keeps_its_rule_and_its_verdict(puzzle):
    least = kc.canonical(puzzle)
    assert least.unique_combinations == puzzle.unique_combinations
    assert kc.count(least) == kc.count(puzzle) and kc.canonical(least) == least


@pytest.mark.parametrize(
    "puzzle",
    [CLASSIC.changed(rules=[rules.AntiKing()]), Diagonal(CLASSIC.grid), "1" + "." * 15, kc.Flea(4)],
)
def test_other_puzzles_are_refused(puzzle):
    with pytest.raises(kc.PuzzleError, match="canonical takes"):
        kc.canonical(puzzle)


def test_a_batch_has_no_disguised_repeat():
    options = {"layout": "..\n..", "difficulty": "easy", "seed": 1}
    puzzles = list(kc.generate_many("kakuro", 25, **options))
    assert len(set(map(kc.canonical, puzzles))) == 25


def test_a_book_refuses_a_repeat():
    with pytest.raises(kc.PuzzleError, match="puzzle 3: it is puzzle 1 in disguise"):
        kc.to_pdf([CLASSIC, EXAMPLE, disguised(CLASSIC, random.Random(1))], book=True)


def test_convert_keeps_the_first_of_each_as_it_is(tmp_path):
    king = CLASSIC.changed(rules=[rules.AntiKing()])
    drafts = [kc.Sudoku([0] * 81).with_ruleset(f"Digits on {x} are odd.") for x in ("red", "blue")]
    kept = [CLASSIC, king, kc.parse(CROSS_SUM), *drafts]
    repeats = [disguised(CLASSIC, random.Random(2)), king, kc.parse(TRANSPOSED_AND_COMPLEMENTED)]
    source, out = tmp_path / "a.jsonl", tmp_path / "b.jsonl"
    source.write_text("".join(kc.dumps(puzzle, "json") for puzzle in kept + repeats))
    result = cli("convert", source, "--distinct", "-o", out)
    assert list(kc.load_all(out)) == kept
    assert result.stderr.count("left out, as it repeats") == 3
