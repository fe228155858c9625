# cython: boundscheck=True, wraparound=True
"""The rules of a cross-sum, restated on the bare grid.

The model rests on `Kakuro.runs`. This finds the runs again, so a fault there cannot pass both.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from kakuro_cp.language.phrases import Phrase
from kakuro_cp.puzzles.base import Grid, Violation, repetition, wrong_digit
from kakuro_cp.puzzles.runs import BLOCK, Run, Square
from kakuro_cp.shared.words import digit_set

Squares = Sequence[Sequence[Square]]

_DIGITS = {digit: digit for digit in range(1, 10)}
_EDGE = (BLOCK,)
_ANY_DIGIT = Phrase("a digit from {first} to {last}", first=1, last=9)


def cell_violations(grid: Squares, solution: Grid) -> list[Violation]:
    violations = []
    for row, squares in enumerate(grid):
        digits = solution[row]
        for col, square in enumerate(squares):
            digit = digits[col]
            if type(square) is not int:
                wanted = Phrase("0, as it is not a white cell") if digit else ""
            elif square:
                wanted = "" if digit == square else Phrase("the given {digit}", digit=square)
            else:
                wanted = "" if digit in _DIGITS else _ANY_DIGIT
            if wanted:
                violations.append(wrong_digit((row, col), digit, wanted))
    return violations


def run_violations(
    grid: Any, solution: Grid, unique_combinations: bool, free_lines: bool
) -> list[Violation]:
    violations: list[Violation] = []
    holder: dict[frozenset[int], Run] = {}
    for direction, lines, ahead, behind in (
        ("across", zip(grid, solution), 1, 3),  # The places of `across` and `left` in a Block.
        ("down", zip(zip(*grid), zip(*solution)), 0, 2),
    ):
        for line, (squares, digits) in enumerate(lines):
            start = near = 0
            for end, square in enumerate(squares + _EDGE):
                if type(square) is int:
                    continue
                if end > start:
                    far = square[behind]
                    is_correct = _is_correct(digits, start, end, near, far)
                    if unique_combinations or not is_correct:
                        row, col = (line, start) if direction == "across" else (start, line)
                        run = Run(direction, row, col, end - start, min(near or far, far or near))
                        held = digits[start:end]
                        if not is_correct:
                            violations += _faults(run, held, (near, far), free_lines)
                        if unique_combinations and run.clue == sum(held):
                            violations += _shared_combination(run, held, holder)
                start, near = end + 1, square[ahead]
    return violations


def _is_correct(digits: tuple[int, ...], start: int, end: int, near: int, far: int) -> bool:
    """Whether these entries are different digits that add up to the clue at either end."""
    is_used, total = [False] * 10, 0
    for place in range(start, end):
        digit = _DIGITS.get(digits[place], 0)
        if not digit or is_used[digit]:
            return False
        is_used[digit] = True
        total += digit
    return near in (0, total) and far in (0, total)


def _faults(
    run: Run, held: tuple[int, ...], clues: tuple[int, int], free_lines: bool
) -> Iterator[Violation]:
    for digit in sorted(set(held) - {0}) if run.clue or not free_lines else ():
        if held.count(digit) > 1:
            cells = tuple(cell for cell, entry in zip(run.cells, held) if entry == digit)
            yield repetition(run, digit, cells)
    if missed := [clue for clue in clues if clue not in (0, sum(held))]:
        total, clue = sum(held), missed[0]
        message = Phrase("{run} adds up to {total}, not {clue}", run=run, total=total, clue=clue)
        yield Violation(message, run.cells)


def _shared_combination(
    run: Run, held: tuple[int, ...], holder: dict[frozenset[int], Run]
) -> list[Violation]:
    combination = frozenset(held)
    if not len(combination) == len(held) > 1:
        return []
    if (other := holder.setdefault(combination, run)) is run:
        return []
    digits = digit_set(held)
    message = Phrase("{other} and {run} both hold {digits}", other=other, run=run, digits=digits)
    return [Violation(message, tuple(dict.fromkeys(other.cells + run.cells)))]
