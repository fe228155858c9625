"""The generator's player, which is the kernel at a lower strength, against the techniques."""

from random import Random

import pytest

import kakuro_cp as kc
from kakuro_cp.generators.kakuro.filling import Filling
from kakuro_cp.generators.kakuro.layouts import random_layout
from kakuro_cp.generators.kakuro.player import Player
from kakuro_cp.meter import Meter
from kakuro_cp.reasoning.board import Board
from kakuro_cp.reasoning.path import deductions
from kakuro_cp.shared.levels import LEVELS


def left_by_techniques(puzzle, level):
    board = Board(puzzle)
    for _ in deductions(board, (), Meter(), below=LEVELS[level]):
        pass
    cells = (row * puzzle.cols + col for row, col in puzzle.cells)
    return [board.candidates[cell] or 1 << board.digits[cell] for cell in cells]


def change_at_random(filling, cell, rng):
    digit = rng.choice([d for d in range(1, 10) if d != filling.digits[cell]])
    return filling.apply(filling.exchange(cell, digit))


def fillings(rule, seed):
    """Random digits allow few deductions, so most changes that add excess are taken back."""
    rng = Random(seed)
    filling = Filling(random_layout(8, 8, rule, rng, Meter()), rng, Meter())
    player = Player(filling, "hard")
    excess = player.start()
    for step in range(400):
        if undo := change_at_random(filling, rng.randrange(len(filling.digits)), rng):
            if (new := player.start()) > excess + 2:
                filling.apply(undo)
            else:
                excess = new
        if step % 40 == 39:
            yield filling


@pytest.mark.parametrize("rule", [False, True])
@pytest.mark.parametrize("level", ["easy", "medium"])
def test_the_player_deduces_just_what_the_techniques_of_its_level_do(level, rule):
    for seed in range(8):
        for filling in fillings(rule, seed):
            player = Player(filling, level)
            player.start()
            assert player.candidates() == left_by_techniques(filling.puzzle(), level)


@pytest.mark.parametrize("rule", [False, True])
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_revealing_changed_clues_equals_starting_afresh(level, rule):
    rng = Random(0)
    for filling in fillings(rule, 0):
        cell = rng.randrange(len(filling.digits))
        near = {peer for run in filling.runs_of[cell] for peer in filling.runs[run]}
        player = Player(filling, level)
        player.start({run for peer in near for run in filling.runs_of[peer]})
        for _ in range(5):
            change_at_random(filling, cell, rng)
            fresh = Player(filling, level)
            assert player.reveal() == fresh.start()
            assert player.candidates() == fresh.candidates()


@pytest.mark.parametrize("rule", [False, True])
def test_a_changed_filling_still_solves_its_puzzle(rule):
    for filling in fillings(rule, 1):
        puzzle = filling.puzzle()
        grid = [[0] * puzzle.cols for _ in range(puzzle.rows)]
        for (row, col), digit in zip(puzzle.cells, filling.digits):
            grid[row][col] = digit
        assert not puzzle.check(tuple(map(tuple, grid)))


def test_the_player_tells_a_unique_puzzle_from_an_ambiguous_one():
    verdicts = set()
    for seed in range(3):
        for filling in fillings(False, seed):
            player = Player(filling, "expert")
            player.start()
            verdicts.add(unique := player.proves_unique())
            assert unique == (kc.solve(filling.puzzle()).status == "unique")
    assert verdicts == {False, True}
