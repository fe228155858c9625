import random
from itertools import product

import pytest

from examples.contest.amoeba import Position
from tests.contest.test_scripts import run

DIRECTIONS = (0, 1), (1, 0), (1, 1), (1, -1)
CELLS = list(product(range(15), repeat=2))


def board_of(ours, theirs):
    marks = dict.fromkeys(ours.split(), "O") | dict.fromkeys(theirs.split(), "X")
    return {(ord(name[0]) - 65, int(name[1:]) - 1): mark for name, mark in marks.items()}


def our_move(board):
    return divmod(Position("".join(board.get(c, ".") for c in CELLS)).best_move(), 15)


def lines_through(board, cell, mark):
    """In each direction, the length of the line that a stone here makes, and its free ends."""
    for down, right in DIRECTIONS:
        length, free = 1, 0
        for sign in (1, -1):
            row, col = cell
            while board.get(end := (row := row + sign * down, col := col + sign * right)) == mark:
                length += 1
            free += end not in board and 0 <= min(end) <= max(end) < 15
        yield length, free


def wins(board, cell, mark):
    return any(length >= 5 for length, _ in lines_through(board, cell, mark))


def greedy_move(board, rng):
    """The cell that does most, at once, for its own lines and against ours."""

    def worth(cell, mark):
        lines = lines_through(board, cell, mark)
        return sum(10**7 if n >= 5 else 10**n * (0, 0.11, 1)[free] for n, free in lines)

    free = (cell for cell in CELLS if cell not in board)
    return max(free, key=lambda cell: (1.2 * worth(cell, "X") + worth(cell, "O"), rng.random()))


@pytest.mark.parametrize(
    ("ours", "theirs", "moves"),
    [
        ("", "", "H8"),
        ("C5 C6 C7 C8", "C4 J1 J2 J3 J4", "C9"),
        ("C5 C6 C7 J1", "K15 L15 N15 O15", "M15"),
        ("A1 O15 A15", "G7 H8 I9", "F6 J10"),
        ("A1 O15 A15", "H5 H6 H8", "H4 H7 H9"),
        ("B2 B3 B4 M2 N14", "B1 B7 H7 H8 H9", "H6 H10"),
    ],
)
def test_urgent_moves(ours, theirs, moves):
    board = board_of(ours, theirs)
    text = "\n".join("".join(board.get((r, c), ".") for c in range(15)) for r in range(15))
    assert run("amoeba", input=text).stdout in [f"{move}\n" for move in moves.split()]


def test_a_win_by_successive_fours_outruns_an_open_three():
    board = board_of("C2 C3 C4 D5 E5 G6 H7", "C1 B5 M7 M8 M9 I8 K2") | board_of("F2 F3", "F1")
    for _ in range(6):
        board[move := our_move(board)] = "O"
        if wins(board, move, "O"):
            return
        threats = [cell for cell in CELLS if cell not in board and wins(board, cell, "O")]
        assert threats, "the opponent was left a free move"
        board[threats[0]] = "X"
    pytest.fail("no win")


def beats_greedy(seed):
    rng = random.Random(seed)
    board = dict(zip(rng.sample(list(product(range(4, 11), repeat=2)), 4), "OXOX"))
    for turn in range(seed % 2, 221):
        mark = "OX"[turn % 2]
        move = our_move(board) if mark == "O" else greedy_move(board, rng)
        assert move not in board
        board[move] = mark
        if wins(board, move, mark):
            return mark == "O"
    return False


@pytest.mark.system
def test_it_beats_a_greedy_player():
    assert sum(map(beats_greedy, range(10))) >= 9
