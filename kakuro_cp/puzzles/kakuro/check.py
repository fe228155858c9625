# cython: boundscheck=True, wraparound=True
"""The rules of a cross-sum, restated on the bare grid.

The model rests on `Kakuro.runs`. This finds the runs again, so a fault there cannot pass both.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from kakuro_cp.puzzles.base import Grid, Violation, shape_violations
from kakuro_cp.puzzles.runs import BLOCK, Run, Square
from kakuro_cp.shared.words import cell_list, cell_name, digit_set

Squares = Sequence[Sequence[Square]]

_DIGITS = {digit: digit for digit in range(1, 10)}
_EDGE = (BLOCK,)
# An entry that is no digit counts as 0. Its bit is set from the start, so it looks like a repeat,
# and its stretch gets the full check.
_NO_DIGIT = 1


def violations(
    grid: Squares, solution: Grid, unique_combinations: bool, free_lines: bool
) -> list[Violation]:
    return shape_violations(solution, len(grid), len(grid[0])) or [
        *cell_violations(grid, solution),
        *run_violations(grid, solution, unique_combinations, free_lines),
    ]


def cell_violations(grid: Squares, solution: Grid) -> Iterator[Violation]:
    for row, squares in enumerate(grid):
        digits = solution[row]
        for col, square in enumerate(squares):
            digit = digits[col]
            if type(square) is not int:
                if not digit:
                    continue
                wanted = "0, as it is not a white cell"
            elif not square:
                if digit in _DIGITS:
                    continue
                wanted = "a digit from 1 to 9"
            elif digit == square:
                continue
            else:
                wanted = f"the given {square}"
            cell = row, col
            yield Violation(f"{cell_name(cell)} holds {digit}, but must hold {wanted}", (cell,))


def run_violations(
    grid: Squares, solution: Grid, unique_combinations: bool, free_lines: bool
) -> Iterator[Violation]:
    holder: dict[frozenset[int], Run] = {}
    stretches = _doubtful_stretches(grid, solution, unique_combinations)
    for direction, line, start, digits, near, far in stretches:
        clue, total, combination = near or far, sum(digits), frozenset(digits)
        missed = near if near != total and near else far if far != total else 0
        repeats = len(combination) < len(digits) and (clue or not free_lines)
        row, col = (line, start) if direction == "across" else (start, line)
        run = Run(direction, row, col, len(digits), min(clue, far or clue))
        for digit in sorted(combination - {0}) if repeats else ():
            cells = tuple(cell for cell, held in zip(run.cells, digits) if held == digit)
            if len(cells) > 1:
                yield Violation(f"{run} repeats {digit}, at {cell_list(cells)}", cells)
        if missed:
            yield Violation(f"{run} adds up to {total}, not {missed}", run.cells)
        elif unique_combinations and clue and len(combination) == len(digits) > 1:
            other = holder.setdefault(combination, run)
            if other is not run:
                message = f"{other} and {run} both hold {digit_set(combination)}"
                yield Violation(message, tuple(dict.fromkeys(other.cells + run.cells)))


def _doubtful_stretches(
    grid: Squares, solution: Grid, doubt_all: bool
) -> list[tuple[str, int, int, tuple[int, ...], int, int]]:
    """The stretches between two blocks that miss a clue or may repeat a digit.

    Each has its direction, line, start, digits, and the clue at either end.
    """
    square: Any
    squares: Any
    stretches = []
    for direction, lines, ahead, behind in (
        ("across", zip(grid, solution), 1, 3),
        ("down", zip(zip(*grid), zip(*solution)), 0, 2),
    ):
        for line, (squares, digits) in enumerate(lines):
            start = near = total = twice = 0
            seen = _NO_DIGIT
            for end, square in enumerate(squares + _EDGE):
                if type(square) is int:
                    digit = _DIGITS.get(digits[end], 0)
                    total += digit
                    twice |= seen & (1 << digit)
                    seen |= 1 << digit
                    continue
                if end > start:
                    far = square[behind]
                    if doubt_all or twice or (near and near != total) or (far and far != total):
                        stretches.append((direction, line, start, digits[start:end], near, far))
                    total, seen, twice = 0, _NO_DIGIT, 0
                start, near = end + 1, square[ahead]
    return stretches
