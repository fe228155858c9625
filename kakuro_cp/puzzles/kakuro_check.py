"""The rules of a cross-sum, restated on the bare grid.

The model rests on `Kakuro.runs`. This finds the runs again, so a fault there cannot pass both.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from kakuro_cp.puzzles.base import Grid, Violation
from kakuro_cp.puzzles.runs import BLOCK, Run, Square
from kakuro_cp.words import cell_list, cell_name, digit_set

Squares = Sequence[Sequence[Square]]

_DIGITS = frozenset(range(1, 10))


def cell_violations(grid: Squares, solution: Grid) -> Iterator[Violation]:
    for index, (square, digit) in enumerate(zip(chain(*grid), chain(*solution))):
        if not square:
            if digit in _DIGITS:
                continue
            wanted = "a digit from 1 to 9"
        elif type(square) is not int:
            if not digit:
                continue
            wanted = "0, as it is not a white cell"
        elif digit == square:
            continue
        else:
            wanted = f"the given {square}"
        cell = divmod(index, len(grid[0]))
        yield Violation(f"{cell_name(cell)} holds {digit}, but must hold {wanted}", (cell,))


def run_violations(
    grid: Squares, solution: Grid, unique_combinations: bool, free_lines: bool
) -> Iterator[Violation]:
    holder: dict[frozenset[int], Run] = {}
    for direction, line, start, digits, near, far in _stretches(grid, solution):
        clue, total, combination = near or far, sum(digits), frozenset(digits)
        missed = near if near != total and near else far if far != total else 0
        repeats = len(combination) < len(digits) and (clue or not free_lines)
        if not (missed or repeats or unique_combinations):
            continue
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


def _stretches(
    grid: Squares, solution: Grid
) -> Iterator[tuple[str, int, int, tuple[int, ...], int, int]]:
    """Between each two blocks: direction, line, start, digits, and the clue at either end."""
    square: Any
    for direction, lines, ahead, behind in (
        ("across", zip(grid, solution), 1, 3),
        ("down", zip(zip(*grid), zip(*solution)), 0, 2),
    ):
        for line, (squares, digits) in enumerate(lines):
            start = near = 0
            for end, square in enumerate((*squares, BLOCK)):
                if square and type(square) is not int:
                    if end > start:
                        yield direction, line, start, digits[start:end], near, square[behind]
                    start, near = end + 1, square[ahead]
