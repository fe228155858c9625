"""Every technique is tried all along some paths, even where a cheaper one applies."""

from functools import cache
from itertools import chain, islice

import pytest

import kakuro_cp as kc
from kakuro_cp.api import as_puzzle
from kakuro_cp.meter import Meter
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.path import deductions
from kakuro_cp.reasoning.techniques import techniques_for
from kakuro_cp.shared.masks import values_of
from tests.samples import DATA, ROOT, SUDOKU


@cache
def solved_samples(kind):
    puzzles = list(kc.load_all(ROOT / "benchmarks" / "puzzles" / f"{kind}.txt"))[::-1]
    if kind == "kakuro":
        puzzles[3:3] = map(kc.load, sorted(DATA.glob("p10/unique-*.ent")))
    return [(puzzle, list(chain(*kc.solve(puzzle).solution))) for puzzle in puzzles]


def in_scope(group, scope):
    return {"group": True, "sum": group.total, "house": group.shape}[scope]


def applicable(kind):
    samples = {"kakuro": DATA / "p10" / "unique-01.ent", "sudoku": SUDOKU}
    return techniques_for(Board(as_puzzle(samples[kind])))


def all_findings(technique, board, solution):
    if technique.scope == "guess":
        stuck = 1 not in map(int.bit_count, board.candidates)
        found = [stuck and technique.find(board, solution, Meter())]
    elif technique.scope == "board":
        found = [technique.find(board)]
    elif technique.scope == "digit":
        found = [technique.find(board, digit) for digit in values_of(board.all_digits)]
    else:
        groups = [g for g in board.groups if g.open and in_scope(g, technique.scope)]
        found = [technique.find(board, group) for group in groups]
    return filter(None, found)


def is_true(finding, solution):
    if finding.place:
        return solution[finding.place[0]] == finding.place[1]
    return finding.remove and not any(m >> solution[c] & 1 for c, m in finding.remove.items())


def findings(technique, kind):
    for puzzle, solution in solved_samples(kind):
        board = Board(puzzle)
        for _ in islice(deductions(board, solution, Meter()), 0, None, 3):
            yield from ((f, solution) for f in islice(all_findings(technique, board, solution), 2))


@pytest.mark.parametrize(
    ("kind", "technique"),
    [(kind, technique) for kind in ("kakuro", "sudoku") for technique in applicable(kind)],
    ids=lambda value: getattr(value, "name", value),
)
def test_a_technique_finds_steps_and_all_are_true(kind, technique):
    found = list(islice(findings(technique, kind), 12))
    assert found
    for finding, solution in found:
        assert is_true(finding, solution), finding
