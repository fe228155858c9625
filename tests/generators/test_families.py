import hashlib
import json
import threading
from collections import Counter

import pytest

import kakuro_cp as kc
from kakuro_cp.generators.families import FAMILIES
from tests.samples import cli

VERDICTS = {
    **dict.fromkeys(FAMILIES, ("unique", "multiple")),
    **dict.fromkeys(["pigeonhole", "off-by-one"], ("unsolvable",)),
    **dict.fromkeys(["level-views", "flea"], ("optimal",)),
}


@pytest.mark.parametrize("family", FAMILIES)
def test_a_solver_alone_reaches_the_promised_verdict(family):
    smallest = FAMILIES[family].smallest
    for size in smallest, smallest + 1:
        for seed in range(3):
            puzzle = kc.instance(family, size, seed=seed)
            assert kc.solve(puzzle, backend="sat", presolve=False).status in VERDICTS[family]
            assert kc.parse(kc.dumps(puzzle, "json")) == puzzle


def test_a_family_a_size_and_a_seed_name_one_instance_for_good():
    """Published runs refer to instances by these three, so a change needs a new family."""
    texts = {name: kc.dumps(kc.instance(name, 8, seed=1), "json") for name in FAMILIES}
    digests = {name: hashlib.sha256(text.encode()).hexdigest()[:8] for name, text in texts.items()}
    assert digests == {
        "quasigroup": "76801544",
        "loose": "150e597f",
        "loose-rule": "349c640e",
        "pigeonhole": "360bd921",
        "off-by-one": "be690464",
        "slitherlink": "c1aa69de",
        "level-views": "819767c0",
        "flea": "0d7d7195",
    }


@pytest.mark.parametrize("holes", range(1, 13))
def test_pigeonholes_have_one_run_too_many(holes):
    puzzle = kc.instance("pigeonhole", holes)
    assert sum(0 in row for row in puzzle.grid) == holes + 1
    one_run = puzzle.changed(grid=puzzle.grid[: -2 * holes])
    assert len({frozenset(solution[-1]) for solution in kc.solutions(one_run)}) == holes


def test_off_by_one_is_just_that():
    totals = Counter()
    for run in kc.instance("off-by-one", 9).runs:
        totals[run.direction] += run.clue
    assert abs(totals["across"] - totals["down"]) == 1


def test_quasigroups_are_drawn_from_all_latin_squares():
    """Of the 576 of order 4, a quarter have 12 subsquares of order 2, and the others have 4."""

    def subsquares(grid):
        pairs = [(a, b) for a in range(4) for b in range(a)]
        return sum(
            grid[r][c] == grid[s][d] and grid[r][d] == grid[s][c]
            for r, s in pairs
            for c, d in pairs
        )

    squares = [kc.instance("quasigroup", 4, seed=seed, holes=0) for seed in range(200)]
    assert not any(kc.check(square, square.grid) for square in squares)
    assert 35 < sum(subsquares(square.grid) == 12 for square in squares) < 65


def test_a_latin_square_checks_its_lines_and_givens():
    square = kc.from_dict({"version": 1, "kind": "quasigroup", "grid": [[1, 0], [0, 0]]})
    assert list(kc.solutions(square)) == [((1, 2), (2, 1))]
    assert list(map(str, kc.check(square, [[2, 1], [2, 3]]))) == [
        "r1c1 holds 2, but must hold the given 1",
        "r2c2 holds 3, but must hold a digit from 1 to 2",
        "column 1 repeats 2, at r1c1 and r2c1",
    ]


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("quasigrup", 5), {}, "unknown family"),
        (("pigeonhole", 13), {}, "the size of pigeonhole"),
        (("quasigroup", 10**9), {}, "the size of quasigroup"),
        (("quasigroup", 3), {"holes": 10}, "the number of holes"),
        (("flea", 3), {"holes": 1}, "only a quasigroup"),
        (("quasigroup", 100), {"time_limit": 0}, "time"),
    ],
)
def test_what_cannot_be_made_is_refused(arguments, options, message):
    with pytest.raises(kc.PuzzleError, match=message):
        kc.instance(*arguments, **options)


def test_it_can_be_cancelled():
    (cancel := threading.Event()).set()
    with pytest.raises(kc.TimeLimitError):
        kc.instance("loose", 100, cancel=cancel)


def test_the_command_writes_each_size_and_seed_once():
    def titles(*arguments):
        lines = cli("instances", *arguments).stdout.splitlines()
        return [json.loads(line)["title"] for line in lines]

    assert titles("loose", 5, 5, "--count", 2, "--seed", 7) == ["loose 5 seed 7", "loose 5 seed 8"]
    assert titles("flea", 3, 4, "--count", 2) == ["flea 3", "flea 4"]
    assert {title.split()[0] for title in titles()} == set(FAMILIES)
