import random
from collections import Counter
from itertools import chain, product

import pytest

import kakuro_cp as kc
from kakuro_cp.formats.registry import WRITERS
from kakuro_cp.generators.kakuro.recipe import KakuroRecipe
from kakuro_cp.shared.levels import LEVELS
from tests.samples import EXAMPLE, ROOT, cli, python

LAYOUT = "#####\n#..##\n#....\n#....\n###..\n"


def is_connected(cells):
    reached = [min(cells)]
    for row, col in reached:
        beside = (row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)
        reached += [cell for cell in beside if cell in cells and cell not in reached]
    return len(reached) == len(cells)


def assert_as_published(puzzle):
    white, lengths = set(puzzle.cells), {run.length for run in puzzle.runs}
    assert is_connected(white) and not any(puzzle.cells.values())
    assert white == {(puzzle.rows - row, puzzle.cols - col) for row, col in white}
    assert len(lengths) > 1 and lengths <= set(range(2, 10))
    assert all(run.clue for run in puzzle.runs)
    assert min(puzzle.rows, puzzle.cols) < 8 or 2 * len(white) >= puzzle.rows * puzzle.cols


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("rows", "cols", "rule"), [(5, 5, 0), (8, 8, 0), (5, 17, 0), (10, 8, 1)])
def test_cross_sums(rows, cols, rule, level):
    options = {"rows": rows, "cols": cols, "unique_combinations": rule}
    puzzle = kc.generate("kakuro", difficulty=level, seed=1, **options)
    assert (puzzle.rows, puzzle.cols, puzzle.unique_combinations) == (rows, cols, rule)
    assert kc.solve(puzzle, backend="sat", presolve=False).status == "unique"
    assert kc.grade(puzzle).level == level
    assert_as_published(puzzle)
    assert not rule or kc.solve(kc.Kakuro(puzzle.grid)).status == "multiple"


@pytest.mark.parametrize(
    ("size", "level"), [(4, "easy"), (6, "hard"), (16, "medium"), *product([9], LEVELS)]
)
def test_sudoku(size, level):
    puzzle = kc.generate("sudoku", rows=size, difficulty=level, seed=1)
    given = [bool(digit) for digit in chain(*puzzle.grid)]
    assert (puzzle.rows, given, kc.grade(puzzle).level) == (size, given[::-1], level)


def test_digits_are_varied():
    puzzles = kc.generate_many("kakuro", 5, difficulty="easy", seed=0)
    counts = Counter(filter(None, (d for p in puzzles for d in chain(*kc.solve(p).solution))))
    assert min(counts[digit] for digit in range(1, 10)) > 0.05 * counts.total()


@pytest.mark.parametrize("kind", ["kakuro", "sudoku"])
def test_a_seed_gives_the_same_puzzles_anywhere(kind):
    state = random.getstate()
    here = list(kc.generate_many(kind, 3, seed=7))
    assert random.getstate() == state
    assert here[0] == kc.generate(kind, seed=7) != kc.generate(kind, seed=8)
    run = python("-m", "kakuro_cp", "generate", kind, "--seed", 7, "--count", 3, "--jobs", 2)
    assert run.stdout == "\n".join(map(kc.dumps, here))


def test_a_fresh_seed_is_reported():
    puzzle = kc.generate("sudoku", difficulty="easy")
    assert kc.generate("sudoku", difficulty="easy", seed=int(puzzle.title.split()[1])) == puzzle
    run = cli("generate", "sudoku", "--to", "line")
    assert cli("generate", "sudoku", "--to", "line", *run.stderr.split()[-2:]).stdout == run.stdout


@pytest.mark.parametrize(
    "layout", [LAYOUT, "..##\n....\n....\n##..", LAYOUT.split(), kc.load(EXAMPLE)]
)
def test_a_setters_layout(layout):
    puzzle = kc.generate("kakuro", layout=layout, difficulty="easy", seed=0)
    if not isinstance(layout, kc.Kakuro):
        drawn = ["".join(".#"[square != 0] for square in row) for row in puzzle.grid]
        assert drawn == LAYOUT.split()
    else:
        assert (len(puzzle.cells), puzzle.unique_combinations) == (len(layout.cells), False)
    assert kc.grade(puzzle).level == "easy"


@pytest.mark.parametrize(
    ("kind", "options", "words"),
    [
        ("flea", {}, "choose from kakuro, sudoku"),
        ("sudoku", {"rows": 4, "difficulty": "expert"}, "ask for easy"),
        ("sudoku", {"rows": 7}, "not 7"),
        ("sudoku", {"rows": 9, "cols": 6}, "square"),
        ("sudoku", {"unique_combinations": True}, "cross-sums only"),
        ("sudoku", {"seed": "x"}, "the seed"),
        ("kakuro", {"difficulty": "evil"}, "choose from easy"),
        ("kakuro", {"rows": 4}, "from 5 to 30"),
        ("kakuro", {"rows": 30, "unique_combinations": True}, "drop the unique-combination rule"),
        ("kakuro", {"time_limit": 0}, "allow more time"),
        ("kakuro", {"layout": "#" + "." * 10}, "split it"),
        ("kakuro", {"layout": "##\n#x"}, "'x' at r2c2"),
        ("kakuro", {"layout": LAYOUT, "rows": 9}, "leave out rows"),
        ("kakuro", {"layout": "..#" * 37, "unique_combinations": True}, "only 36 combinations"),
        ("kakuro", {"layout": "..", "difficulty": "expert", "time_limit": None}, "may be none"),
    ],
)
def test_impossible_requests_say_what_to_relax(kind, options, words, monkeypatch):
    monkeypatch.setattr(KakuroRecipe, "most_candidates", 3)
    with pytest.raises(kc.PuzzleError, match=words):
        kc.generate(kind, **options)


def test_a_batch_has_no_duplicates():
    puzzles = kc.generate_many("kakuro", 10, layout=".", difficulty="easy", seed=0)
    assert len({next(puzzles) for _ in range(5)}) == 5
    with pytest.raises(kc.PuzzleError, match="only 5 of 10"):
        next(puzzles)


@pytest.mark.parametrize(
    ("kind", "to"),
    [(k, to) for k in ("kakuro", "sudoku") for to, w in WRITERS.items() if k in w.kinds],
)
def test_every_format_is_read_back(kind, to, tmp_path):
    size = {} if to == "p10" or kind == "sudoku" else {"rows": 6}
    flags = "--count", 2, "--seed", 3, "--to", to, *(("--rows", 6) if size else ())
    assert cli("generate", kind, *flags, "-o", tmp_path / "out").exit_code == 0
    expected = kc.generate_many(kind, 2, seed=3, unique_combinations=to == "p10", **size)
    assert list(kc.load_all(tmp_path / "out")) == list(expected)


@pytest.mark.parametrize("kind", ["kakuro", "sudoku"])
def test_the_benchmark_suite_has_every_level_equally(kind):
    puzzles = kc.load_all(ROOT / "benchmarks" / "puzzles" / f"{kind}.txt")
    levels = Counter(kc.grade(puzzle).level for puzzle in puzzles)
    assert list(levels) == list(LEVELS) and len(set(levels.values())) == 1


@pytest.mark.system
@pytest.mark.parametrize("level", LEVELS)
def test_cp_sat_alone_confirms_two_hundred(level):
    requests = [
        ("kakuro", 10, {"rows": 6}),
        ("kakuro", 10, {"rows": 10, "cols": 8, "unique_combinations": True}),
        ("kakuro", 12, {"rows": 10, "cols": 12}),
        ("kakuro", 3, {"rows": 14, "cols": 22}),
        ("sudoku", 13, {"rows": 9}),
        ("sudoku", 2, {"rows": 12}),
    ]
    for kind, count, options in requests:
        for puzzle in kc.generate_many(kind, count, difficulty=level, seed=5, **options):
            assert kc.solve(puzzle, backend="cpsat", presolve=False).status == "unique"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["kakuro", "--unique-combinations", "--to", "puzzlink"], "cannot hold the unique"),
        (["kakuro", "--rows", 12, "--to", "p10"], "the size 12x8"),
        (["kakuro", "--rows", 0, "--to", "p10"], "not 0"),
        (["sudoku", "--to", "p10"], "cannot hold a sudoku"),
        (["sudoku", "-o", "a.pdf"], "render makes"),
    ],
)
def test_an_unfit_format_is_refused_before_the_work(arguments, words):
    run = cli("generate", *arguments, "--time-limit", 0)
    assert run.exit_code == 2 and words in run.stderr
