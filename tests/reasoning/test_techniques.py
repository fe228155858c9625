"""Every technique is tried all along some paths, even where a cheaper one applies."""

from functools import cache
from itertools import chain, islice

import pytest

import kakuro_cp as kc
from kakuro_cp.meter import Meter
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.path import deductions
from kakuro_cp.reasoning.techniques import TECHNIQUES
from tests.samples import DATA, ROOT


@cache
def solved_samples(kind):
    puzzles = list(kc.load_all(ROOT / "benchmarks" / "puzzles" / f"{kind}.txt"))[::-1]
    if kind == "kakuro":
        puzzles[3:3] = map(kc.load, sorted(DATA.glob("p10/unique-*.ent")))
    return [(puzzle, list(chain(*kc.solve(puzzle).solution))) for puzzle in puzzles]


def findings(technique, kind):
    for puzzle, solution in solved_samples(kind):
        board = Board(puzzle)
        for _ in islice(deductions(board, solution, Meter()), 0, None, 3):
            if technique.scope == "guess":
                stuck = 1 not in map(int.bit_count, board.candidates)
                found = [stuck and technique.find(board, solution, Meter())]
            elif technique.scope == "board":
                found = [technique.find(board)]
            elif technique.scope == "digit":
                found = [technique.find(board, digit) for digit in range(1, board.cols + 1)]
            else:
                groups = [
                    g for g in board.groups if g.open and (g.clue or technique.scope != "run")
                ]
                found = [technique.find(board, group) for group in groups]
            yield from ((finding, solution) for finding in islice(filter(None, found), 2))


@pytest.mark.parametrize(
    ("kind", "technique"),
    [(kind, technique) for kind, listed in TECHNIQUES.items() for technique in listed],
    ids=lambda value: getattr(value, "name", value),
)
def test_a_technique_finds_steps_and_all_are_true(kind, technique):
    found = list(islice(findings(technique, kind), 12))
    assert found
    for finding, solution in found:
        assert finding.place or finding.remove
        assert not finding.place or solution[finding.place[0]] == finding.place[1], finding
        assert not any(mask >> solution[cell] & 1 for cell, mask in finding.remove.items()), finding
