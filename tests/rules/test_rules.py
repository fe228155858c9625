"""Each rule's constraints, in the kernel, SAT and CP-SAT, against its own check on every grid."""

import pickle
import random
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from operator import ne

import pytest

import kakuro_cp as kc
from kakuro_cp import rules
from kakuro_cp.rules.base import RULES
from tests import brute_force

BLANK = [[0] * 4] * 4
CELLS = list(product(range(4), range(4)))
OURS = [rule for rule in RULES.values() if rule.__module__.startswith("kakuro_cp.")]
PINWHEEL = ["aaab", "cabb", "ccdb", "cddd"]


@cache
def all_grids():
    return sorted(brute_force.solutions(kc.Sudoku(BLANK)))


def sample(kind, rng):
    """A few rules of a kind, with what it interacts with."""

    def some(low, high):
        return rng.sample(CELLS, rng.randint(low, high))

    def edge():
        row, col = rng.randrange(3), rng.randrange(3)
        return [(row, col), rng.choice([(row + 1, col), (row, col + 1)])]

    def dots(count):
        return [rng.choice([rules.WhiteDot, rules.BlackDot])(edge()) for _ in range(count)]

    digits, line = rng.choices(range(1, 5), k=rng.randint(1, 4)), some(2, 4)
    side = rng.choice([(-1, rng.randrange(4)), (rng.randrange(4), 4)])
    return {
        rules.Cage: lambda: [kind(line, rng.choice([None, *range(3, 11)]))],
        rules.ExtraRegion: lambda: [kind(line)],
        rules.Clone: lambda: [kind(line[:2], some(2, 2))],
        rules.Quadruple: lambda: [kind([(1, 1), (1, 2), (2, 1), (2, 2)], digits)],
        rules.OneOf: lambda: [kind(line[0], digits)],
        rules.Arrow: lambda: [kind(line[:1], line)],
        rules.Whisper: lambda: [kind(line, rng.choice([None, 1, 3]))],
        rules.XV: lambda: [kind(edge(), rng.choice("VVX"))],
        rules.LittleKiller: lambda: [kind((-1, rng.randint(-1, 2)), "DR", rng.randint(2, 10))],
        rules.Sandwich: lambda: [kind(side, rng.choice([0, 2, 3, 4, 5]))],
        rules.XSum: lambda: [kind(side, rng.choice([1, 3, 5, 6, 8, 9, 10, 11]))],
        rules.Skyscraper: lambda: [kind(side, rng.randint(1, 5))],
        rules.RowIndexer: lambda: list(map(kind, line)),
        rules.ColumnIndexer: lambda: list(map(kind, line)),
        rules.NonConsecutive: lambda: [kind(), *dots(rng.randint(0, 14))],
        rules.NegativeRatio: lambda: [kind(), rules.BlackDot(edge(), rng.randint(2, 4))],
        rules.NegativeXV: lambda: [
            kind(),
            *(rules.XV(edge(), "V") for _ in range(rng.randrange(2))),
        ],
        **dict.fromkeys(
            [rules.WhiteDot, rules.BlackDot], lambda: [kind(edge(), rng.randint(1, 3))]
        ),
        **dict.fromkeys(
            [rules.Odd, rules.Even, rules.Minimum, rules.Maximum], lambda: list(map(kind, edge()))
        ),
        **dict.fromkeys(
            [rules.Thermometer, rules.Palindrome, rules.BetweenLine, rules.Renban],
            lambda: [kind(line)],
        ),
        **dict.fromkeys(
            [rules.SlowThermometer, rules.RegionSumLine, rules.ZipperLine],
            lambda: [kind(some(3, 6))],
        ),
        **dict.fromkeys([rules.EntropicLine, rules.ModularLine], lambda: [kind(some(2, 5))]),
    }.get(kind, lambda: [kind()])()


@pytest.mark.parametrize("kind", OURS, ids=lambda kind: kind.__name__)
def test_every_backend_finds_the_grids_that_the_check_accepts(kind):
    rng = random.Random(kind.key)
    for attempt in range(5):
        puzzle = kc.Sudoku(BLANK, rules=sample(kind, rng))
        expected = [grid for grid in all_grids() if not puzzle.check(grid)]
        assert sorted(kc.solutions(puzzle)) == expected, puzzle.rules
        assert kc.count(puzzle) == len(expected)
        if attempt < 2:
            top = rng.choice(expected or all_grids())[0]
            puzzle = puzzle.with_givens({(0, col): digit for col, digit in enumerate(top)})
            for backend in "sat", "cpsat":
                found = kc.solutions(puzzle, backend=backend, presolve=False)
                assert sorted(found) == [grid for grid in expected if grid[0] == top]
        assert kc.from_dict(puzzle.to_dict()) == pickle.loads(pickle.dumps(puzzle)) == puzzle


@pytest.mark.parametrize("kind", [rules.AntiKing, rules.NonConsecutive, rules.NegativeXV])
def test_rules_that_no_small_grid_meets_hold_on_a_larger_one(kind):
    puzzle = kc.Sudoku([[0] * 9] * 9, rules=[kind()])
    assert kc.solve(puzzle, prove=False).status == "solved"
    assert puzzle.check(kc.solve([[0] * 9] * 9).solution)


@pytest.mark.parametrize(
    ("rule", "holds"),
    [
        (rules.Thermometer([(0, 0), (0, 1), (0, 3)]), True),
        (rules.Thermometer([(0, 1), (0, 0)]), False),
        (rules.Arrow([(0, 2)], [(0, 2), (0, 1), (1, 2)]), True),
        (rules.Arrow([(0, 0), (0, 1)], [(0, 1), (1, 1), (2, 2), (0, 3)]), True),
        (rules.Sandwich((0, -1), 5), True),
        (rules.Sandwich((1, 4), 0), True),
        (rules.LittleKiller((4, 0), "UR", 9), True),
        (rules.BetweenLine([(0, 3), (0, 2), (0, 1)]), True),
        (rules.BetweenLine([(0, 3), (1, 1), (0, 0)]), False),
        (rules.Whisper([(0, 0), (1, 0), (2, 1)]), True),
        (rules.Whisper([(0, 0), (0, 1)]), False),
        (rules.Quadruple([(1, 1), (1, 2), (2, 1), (2, 2)], [4, 4, 1]), True),
        (rules.Maximum((1, 1)), True),
        (rules.Minimum((1, 1)), False),
        (rules.SlowThermometer([(0, 0), (1, 2), (1, 3)]), True),
        (rules.SlowThermometer([(1, 3), (1, 2)]), False),
        (rules.RegionSumLine([(0, 0), (0, 1), (0, 2), (1, 1)]), False),
        (rules.RegionSumLine([(0, 0), (0, 1), (0, 2), (1, 0)]), True),
        (rules.RegionSumLine([(0, 0), (0, 1), (0, 2), (0, 0)]), True),
        (rules.ZipperLine([(0, 0), (0, 2), (0, 1)]), True),
        (rules.ZipperLine([(0, 0), (0, 1), (0, 2), (0, 3)]), True),
        (rules.ZipperLine([(0, 0), (0, 1), (0, 2)]), False),
        (rules.EntropicLine([(0, 0), (0, 1), (0, 3), (1, 2)]), True),
        (rules.EntropicLine([(0, 1), (0, 2)]), False),
        (rules.ModularLine([(0, 0), (0, 1), (0, 2), (0, 3)]), True),
        (rules.ModularLine([(0, 0), (0, 1), (1, 1)]), False),
        (rules.XSum((1, -1), 8), True),
        (rules.XSum((1, 4), 3), True),
        (rules.XSum((4, 1), 3), False),
        (rules.Skyscraper((0, -1), 4), True),
        (rules.Skyscraper((0, 4), 4), False),
        (rules.Skyscraper((4, 1), 2), True),
        (rules.ColumnIndexer((1, 0)), True),
        (rules.RowIndexer((1, 1)), False),
        (rules.RowIndexer((0, 0)), True),
    ],
    ids=str,
)
def test_what_the_rules_mean(rule, holds):
    grid = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
    assert kc.count(kc.Sudoku(grid, rules=[rule])) == holds


@pytest.mark.parametrize("size", [7, 9, 13, 16])
def test_rules_whose_constraints_vary_with_the_size_agree_with_their_checks(size):
    rng = random.Random(size)
    first = rng.sample(range(1, size + 1), size)
    grid = [first[row:] + first[:row] for row in range(size)]
    latin = kc.Sudoku(grid, regions=[[None] * size] * size)
    clues = [
        kind(side, value)
        for kind in (rules.Sandwich, rules.XSum, rules.Skyscraper)
        for side in [(rng.randrange(size), -1), (size, rng.randrange(size))]
        for value in kind(side, 1).alternatives(rules.Grid(size, (), ()))
    ]
    lines = [rules.EntropicLine([(0, col), (1, col), (2, col)]) for col in range(size)]
    digits, bare = {(r, c): grid[r][c] for r, c in latin.cells}, rules.Grid(size, (), ())
    right = [rule for rule in clues + lines if not any(rule.check(digits, bare))]
    assert sum(rule in clues for rule in right) == 6
    assert kc.count(latin.changed(rules=right)) == 1
    wrong = [rule for rule in clues + lines if rule not in right]
    for rule in rng.sample(wrong[:-2], 6) + wrong[-2:]:
        assert kc.count(latin.changed(rules=[rule])) == 0, rule


@pytest.mark.system
@pytest.mark.parametrize("backend", ["auto", "sat"])
def test_a_16x16_with_a_sandwich_on_every_line_is_solved(backend):
    full = [[(5 * (4 * r + r // 4 + c)) % 16 + 1 for c in range(16)] for r in range(16)]

    def filling(line):
        first, last = sorted([line.index(1), line.index(16)])
        return sum(line[first + 1 : last])

    clues = [rules.Sandwich((n, -1), filling(line)) for n, line in enumerate(full)]
    clues += [rules.Sandwich((-1, n), filling(line)) for n, line in enumerate(zip(*full))]
    rng = random.Random(1)
    puzzle = kc.Sudoku([[d * (rng.random() < 0.4) for d in row] for row in full], rules=clues)
    assert kc.solve(puzzle, backend=backend, presolve=False, prove=False).status == "solved"


@pytest.mark.parametrize(
    "rule", [rules.Sandwich((0, -1), 118), rules.Sandwich((0, -1), 120), rules.XSum((0, -1), 137)]
)
def test_a_sum_that_no_line_of_sixteen_has_is_refuted_without_search(rule):
    assert kc.solve(kc.Sudoku([0] * 256, rules=[rule]), time_limit=20).status == "unsolvable"


def test_a_programs_own_class_keeps_a_key_that_we_took_later(monkeypatch):
    monkeypatch.setitem(RULES, "slowthermometer", rules.SlowThermometer)

    @dataclass(frozen=True)
    class Slow(rules.SlowThermometer):
        key = "slowthermometer"

    puzzle = kc.Sudoku(BLANK, rules=[Slow(CELLS[:2])])
    assert kc.parse(kc.dumps(puzzle, "json")) == kc.parse(kc.dumps(puzzle, "fpuzzles")) == puzzle


def test_regions_replace_the_boxes_however_they_are_given():
    puzzle = kc.Sudoku(BLANK, regions=PINWHEEL)
    regions = [[cell for cell in CELLS if PINWHEEL[cell[0]][cell[1]] == name] for name in "dcba"]
    assert puzzle == kc.Sudoku(BLANK, regions=regions) != kc.Sudoku(BLANK)
    latin = kc.solutions(kc.Sudoku(BLANK, regions=[[None] * 4] * 4))
    expected = {g for g in latin if all(len({g[r][c] for r, c in cells}) == 4 for cells in regions)}
    assert set(kc.solutions(puzzle)) == expected != set()
    assert kc.Sudoku(BLANK, regions=["aabb", "aabb", "ccdd", "ccdd"]) == kc.Sudoku(BLANK)


def test_a_cage_holds_digits_up_to_sixteen():
    cage = rules.Cage([(0, 0), (5, 5)], 31)
    solution = kc.solve(kc.Sudoku([[0] * 16] * 16, rules=[cage]), prove=False).solution
    assert {solution[0][0], solution[5][5]} == {15, 16}


@dataclass(frozen=True)
class Unlike(rules.Rule):
    key, sentence = "unlike", "The two cells differ."

    cells: tuple[tuple[int, int], ...]

    def constraints(self, grid):
        yield grid.related(self.cells, ne)

    def check(self, digits, grid):
        return [self.cells] * (digits[self.cells[0]] == digits[self.cells[1]])


def test_a_users_rule_works_as_ours_do():
    puzzle = kc.Sudoku(BLANK, rules=[Unlike([(0, 0), (3, 3)])])
    assert kc.count(puzzle) == sum(grid[0][0] != grid[3][3] for grid in all_grids())
    assert kc.parse(kc.dumps(puzzle, "json")) == puzzle
    assert "The two cells differ." in kc.to_svg(puzzle)
    found = kc.diagnose(puzzle.with_givens({(0, 0): 1, (3, 3): 1}))
    assert "the Unlike rule at r1c1" in map(str, found.conflict)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: kc.Sudoku(BLANK, rules=[rules.Odd((4, 0))]), "outside the grid"),
        (lambda: kc.Sudoku(BLANK, rules=[rules.Sandwich((1, 1), 2)]), "just outside"),
        (lambda: kc.Sudoku(BLANK, rules=[rules.AntiKing]), "expected a rule"),
        (lambda: kc.Sudoku(BLANK, regions=["aaaa", "abbb", "cccc", "dddd"]), "has 5 cells"),
        (lambda: kc.Sudoku(BLANK, regions=["aabb"]), "4 rows of 4"),
        (lambda: kc.Sudoku([[0] * 25] * 25, rules=[rules.AntiKing()]), "4 to 16 rows"),
        (lambda: rules.Cage(["r1c1"], 3), "must be a list"),
        (lambda: rules.Cage([], 3), "at least"),
        (lambda: rules.Cage([(0, 0)], "3"), "whole number"),
        (lambda: rules.XV([(0, 0), (0, 1)], "Y"), "X or V"),
        (lambda: kc.from_dict(kc.Sudoku(BLANK).to_dict() | {"rules": [{"rule": "fog"}]}), "fog"),
    ],
)
def test_a_faulty_rule_is_refused(make, message):
    with pytest.raises(kc.PuzzleError, match=message):
        make()


def test_cages_that_miss_the_grids_total_are_refuted_by_counting():
    cages = [rules.Cage([(row, col), (row, col + 1)], 5) for row in range(4) for col in (0, 2)]
    assert kc.solve(kc.Sudoku(BLANK, rules=cages)).status == "multiple"
    mistyped = kc.Sudoku(BLANK, rules=cages).with_clues({cages[0]: 6})
    assert "cages add up to 41, but the cells that they cover must add up to 40" in str(
        kc.solve(mistyped)
    )


def test_a_dataclass_subclass_keeps_its_fields_in_order_and_takes_rules():
    @dataclass(frozen=True)
    class Declared(kc.Sudoku):
        kind = "declared"
        author: str = ""

    puzzle = Declared(BLANK, "", "", "Ann", rules=[rules.Odd((0, 0))])
    assert (kc.count(puzzle), kc.from_dict(puzzle.to_dict())) == (144, puzzle)


def test_replace_changes_the_rules_and_keeps_the_rest():
    latin = kc.Sudoku(BLANK, "Rows", regions=[[row] * 4 for row in range(4)])
    odd = replace(latin, rules=[rules.Odd((0, 0))])
    assert (kc.count(odd), odd.title) == (288, "Rows")
    assert replace(odd, title="").rules == (rules.Odd((0, 0)),)


def test_changed_regions_and_rules_are_checked_and_count():
    plain = kc.Sudoku(BLANK)
    assert kc.count(plain.changed(regions=[[row] * 4 for row in range(4)])) == 576  # Latin squares.
    with pytest.raises(kc.PuzzleError, match="outside the grid"):
        plain.changed(rules=[rules.Odd((9, 9))])


def test_an_area_in_two_clones_has_both_their_letters():
    pairs = [((0, 0), (1, 2)), ((0, 0), (2, 1)), ((3, 3), (0, 2))]
    layout = kc.Sudoku(BLANK, rules=[kc.rules.Clone([a], [b]) for a, b in pairs]).layout()
    notes = {(int(m.y), int(m.x)): m.text for m in layout.marks if hasattr(m, "text")}
    assert notes == {(0, 0): "a,b", (1, 2): "a", (2, 1): "b", (3, 3): "c", (0, 2): "c"}
    assert "with the same letter" in layout.extra_rules[0]
