"""Hints, grades, candidates and diagnoses of variant Sudoku."""

from dataclasses import replace
from functools import cache
from itertools import chain, islice
from random import Random

import pytest

import kakuro_cp as kc
from kakuro_cp import rules
from kakuro_cp.language.messages import MOST_WORDS, say
from kakuro_cp.meter import Meter
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.path import deductions
from kakuro_cp.reasoning.techniques import TECHNIQUES
from tests.language.test_languages import ENGLISH
from tests.reasoning.test_hints import sound_path
from tests.reasoning.test_techniques import all_findings, is_true
from tests.rules.test_rules import BLANK, OURS, PINWHEEL, sample
from tests.samples import jsonl

EMPTY = [[0] * 9] * 9


@cache
def killer(level):
    return kc.generate("killer", difficulty=level, seed=1)


@cache
def unique_with(kind):
    for seed in range(20):
        if puzzle := kc.diagnose(kc.Sudoku(BLANK, rules=sample(kind, Random(seed)))).fixed:
            return puzzle
    return kc.diagnose(kc.Sudoku([[0] * 6] * 6, rules=[kind()])).fixed  # No 4x4 grid has it.


def assert_well_told(puzzle):
    sound_path(puzzle)
    for step in kc.explain(puzzle, language="fr"):
        assert not ENGLISH.search(str(step)), step
        assert len(step.text.split()) <= MOST_WORDS, step


def follow_hints(puzzle, most):
    solution, state = kc.solve(puzzle).solution, {}
    while len(state) != most and (step := kc.hint(puzzle, state)):
        assert all(solution[r][c] != digit for r, c, digit in step.eliminations), step
        assert all(solution[r][c] in held for (r, c), held in kc.candidates(puzzle, state).items())
        [(row, col, digit)] = step.placements
        assert digit == solution[row][col], step
        state[row, col] = digit
        assert not kc.check(puzzle, step.position.grid(), partial=True)


@pytest.mark.parametrize("kind", OURS, ids=lambda kind: kind.__name__)
def test_every_rule_is_in_french(kind):
    puzzle = kc.Sudoku(BLANK, regions=PINWHEEL, rules=sample(kind, Random(0)))
    layout, faults = puzzle.layout(), puzzle.check(((1, 1, 1, 1),) * 4)
    texts = [*puzzle.rules, *layout.rules, *layout.extra_rules, *(v.message for v in faults)]
    for text in texts:
        assert say(text, "fr") != str(text) and not ENGLISH.search(say(text, "fr"))


@pytest.mark.parametrize("kind", OURS, ids=lambda kind: kind.__name__)
def test_hints_are_sound_under_every_rule(kind):
    assert_well_told(unique_with(kind))
    follow_hints(unique_with(kind), 4)


def test_a_step_quotes_its_rule():
    puzzle = kc.Sudoku(BLANK, rules=[rules.Thermometer([(0, 0), (0, 1), (0, 2), (0, 3)])])
    assert kc.candidates(puzzle)[0, 1] == (2,)
    said = " ".join(step.text for step in kc.explain(kc.diagnose(puzzle).fixed))
    assert "thermometer at r1c1 must hold (digits rise along a thermometer, from its bulb)" in said


def test_innies_and_outies_are_told_with_their_totals():
    [one, _] = (t for t in TECHNIQUES if t.name.endswith("rule of 45"))
    row = [(0, col) for col in range(9)]
    inside = Board(kc.Sudoku(EMPTY, rules=[rules.Cage(row[:4], 10), rules.Cage(row[4:8], 28)]))
    assert str(one.find(inside).text) == (
        "the empty cells of row 1 add up to 45, of which the cages inside take 38, "
        "leaving 7 for r1c9, so r1c9 is 7"
    )
    cages = [rules.Cage(row[:4], 10), rules.Cage([*row[4:], (1, 8)], 38)]
    assert one.find(Board(kc.Sudoku(EMPTY, rules=cages))).place == (17, 3)


@pytest.mark.parametrize(
    "technique", [t for t in TECHNIQUES if t.needs == "sums among houses"], ids=lambda t: t.cost
)
def test_a_cage_technique_finds_steps_and_all_are_true(technique):
    puzzle = killer("hard")
    board, solution, found = Board(puzzle), [*chain(*kc.solve(puzzle).solution)], []
    for _ in islice(deductions(board, solution, Meter()), 0, None, 2):
        found += all_findings(technique, board, solution)
    assert found and all(is_true(finding, solution) for finding in found)
    assert max(len(say(finding.text, "fr").split()) for finding in found) <= MOST_WORDS


def test_a_killer_is_explained():
    assert_well_told(killer("hard"))
    follow_hints(killer("hard"), 6)


def test_a_mistyped_cage_is_found():
    right = killer("easy")
    cage, *others = sorted(right.rules, key=lambda cage: -len(cage.cells))
    found = kc.diagnose(kc.Sudoku(right.grid, rules=[replace(cage, value=cage.value + 1), *others]))
    assert found.complete and right in [repair.puzzle for repair in found.repairs]


@pytest.mark.parametrize("kind", OURS, ids=lambda kind: kind.__name__)
def test_a_wrong_given_is_found_and_spare_ones_go_under_every_rule(kind):
    puzzle = unique_with(kind)
    solution = kc.solve(puzzle).solution
    full = puzzle.with_givens({(row, col): solution[row][col] for row, col in puzzle.cells})
    assert kc.solve(kc.minimize(full)).solution == solution
    blank = next(cell for cell, given in puzzle.cells.items() if not given)
    found = kc.diagnose(puzzle.with_givens({blank: solution[blank[0]][blank[1]] % puzzle.rows + 1}))
    assert puzzle in [repair.puzzle for repair in found.repairs]
    assert all(kc.solve(repair.puzzle).status is repair.status for repair in found.repairs)


@pytest.mark.corpus
@pytest.mark.parametrize(("name", "stride"), [("jigsaw", 1), ("killer", 12), ("fpuzzles", 3)])
def test_published_puzzles_are_explained(corpus, name, stride):
    explained = 0
    for case in jsonl(corpus / "variants" / f"{name}.jsonl")[::stride]:
        puzzle = kc.parse(case["text"], typed_rules=True)
        if kc.solve(puzzle).status == "unique":
            explained += bool(sound_path(puzzle))
    assert explained >= 10
