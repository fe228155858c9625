"""Killer Sudoku, as a kind of puzzle defined outside the library.

Run `python examples/killer_sudoku.py [FILE]`. The file has a line `9 9`, nine rows with each
cage's sum on one of its cells and - on the others, and nine rows of cage names.
"""

import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import kakuro_cp as kc
from kakuro_cp.model import DistinctSum, Model, Values

Cell = tuple[int, int]
Grid = tuple[tuple[int, ...], ...]

BLANK = kc.Sudoku([[0] * 9] * 9)


@dataclass(frozen=True)
class KillerSudoku(kc.Puzzle):
    """A Sudoku in which the digits of each cage differ and add up to its sum."""

    kind = "killer"

    cages: tuple[tuple[int, tuple[Cell, ...]], ...]

    def model(self) -> Model:
        sudoku = BLANK.model()  # Its variables are the cells, row by row.
        sums = [
            DistinctSum([9 * row + col for row, col in cells], total, f"the cage of {total}")
            for total, cells in self.cages
        ]
        return Model(sudoku.domains, [*sudoku.constraints, *sums], sudoku.names)

    def decode(self, values: Values) -> Grid:
        return BLANK.decode(values)

    def check(self, solution: Grid) -> list[kc.Violation]:
        if violations := BLANK.check(solution):
            return violations
        for total, cells in self.cages:
            digits = [solution[row][col] for row, col in cells]
            if sum(digits) != total or len(set(digits)) < len(digits):
                violations.append(kc.Violation(f"the cage of {total} holds {digits}", cells))
        return violations


def parse(text: str) -> KillerSudoku:
    words = text.split()
    if words[:2] != ["9", "9"] or len(words) != 2 + 2 * 81:
        raise kc.PuzzleError("expected 9 9, then 81 sums or dashes, then 81 cage names")
    cells, sums = defaultdict(list), defaultdict(list)
    for index, (clue, cage) in enumerate(zip(words[2:83], words[83:])):
        cells[cage].append(divmod(index, 9))
        sums[cage] += [] if clue == "-" else [clue]
    for cage, clues in sums.items():
        if len(clues) != 1 or not clues[0].isdecimal():
            raise kc.PuzzleError(f"cage {cage} needs one sum, but has {clues}")
    return KillerSudoku(tuple((int(sums[cage][0]), tuple(cells[cage])) for cage in cells))


if __name__ == "__main__":
    path = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent / "puzzles" / "killer.txt"
    try:
        print(kc.solve(parse(path.read_text(encoding="utf-8-sig", errors="replace"))))
    except (OSError, kc.PuzzleError) as error:
        sys.exit(f"{path}: {error}")
