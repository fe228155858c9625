"""The characters in which Sudoku digits are written."""

from collections.abc import Sequence
from functools import lru_cache
from math import isqrt
from string import ascii_uppercase, digits
from typing import TYPE_CHECKING

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.reading import ReadOptions, as_number
from kakuro_cp.puzzles.base import Grid, as_rows
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.puzzles.sudoku.grid import SIZE_BY_CELLS
from kakuro_cp.shared.words import cell_name

if TYPE_CHECKING:
    from kakuro_cp.rules import Rule

BLANKS = ".0_*-Xx?·"
_SEQUENCES = {
    "0": digits + ascii_uppercase,
    "1": digits[1:] + ascii_uppercase,
    "A": ascii_uppercase,
}


def name_of(alphabet: str) -> str:
    return f"{alphabet[0]}-{alphabet[-1]}"


def from_name(name: str) -> str | None:
    """The alphabet with a name such as 0-F, 1-G or A-P."""
    first, _, last = name.upper().partition("-")
    sequence = _SEQUENCES.get(first, "")
    return sequence[: sequence.index(last) + 1] if len(last) == 1 and last in sequence else None


def is_standard(alphabet: str) -> bool:
    return bool(alphabet) and from_name(name_of(alphabet)) == alphabet


def sudoku_from(
    cells: Sequence[str],
    options: ReadOptions,
    line_numbers: Sequence[int | None],
    regions: Sequence[object] | None = None,
    rules: "Sequence[Rule]" = (),
) -> Sudoku:
    """A Sudoku from its cells, row by row; `line_numbers` says where each row was."""
    size = isqrt(len(cells))
    if options.alphabet and len(options.alphabet) != size:
        raise PuzzleError(f"the alphabet {name_of(options.alphabet)} does not fit {size} rows")
    alphabet = options.alphabet or ("" if size <= 9 else _inferred(cells, size))
    table = _digit_table(alphabet, size)
    try:
        values = [table[cell] for cell in cells]
    except KeyError:
        values = []
        for index, cell in enumerate(cells):
            value = table.get(cell, None if alphabet else as_number(cell))
            if value is None or value > size:
                expected = name_of(alphabet) if alphabet else f"1 to {size}"
                cause = f"{quoted(cell)} at {cell_name(divmod(index, size))} is not {expected}"
                raise PuzzleError(f"{cause} or a blank", line_numbers[index // size]) from None
            values.append(value)
    grid = bytearray(values) if len(values) in SIZE_BY_CELLS else as_rows(values, size)
    return Sudoku(grid, options.title, alphabet, regions, rules)


@lru_cache(maxsize=32)
def _digit_table(alphabet: str, size: int) -> dict[str, int]:
    symbols = alphabet or [str(digit) for digit in range(1, size + 1)]
    table = dict.fromkeys(["", *BLANKS], 0)
    for digit, symbol in enumerate(symbols, 1):
        table[symbol] = table[symbol.lower()] = digit
    return table


def _inferred(cells: Sequence[str], size: int) -> str:
    """The alphabet of a large grid, or "" if it is written in numbers."""
    symbols = {cell.upper() for cell in cells}
    from_zero, from_one, letters = (sequence[:size] for sequence in _SEQUENCES.values())
    if any(len(symbol) > 1 for symbol in symbols):
        return ""
    has_letters = bool(symbols & set(letters))
    if not symbols & set(digits[1:]):
        return letters if has_letters else ""
    if from_one[-1] in symbols:
        return from_one
    if "0" in symbols and cells.count("0") <= size:
        return from_zero
    if not has_letters:
        return ""
    if "0" in symbols:
        return from_one
    raise PuzzleError(
        f"with neither 0 nor {from_one[-1]} in the grid, its alphabet is unclear; start the text "
        f"with the line 'sudoku {name_of(from_zero)}' or 'sudoku {name_of(from_one)}'"
    )


def characters(puzzle: Sudoku, solution: Grid | None) -> list[str]:
    """The rows with one character a cell, in the puzzle's alphabet if it reads back unaided."""
    size, grid = puzzle.rows, solution or puzzle.grid

    def written(alphabet: str) -> list[str]:
        return ["".join(f".{alphabet}"[digit] for digit in row) for row in grid]

    if size <= 9:
        return written(digits[1:])
    if is_standard(puzzle.alphabet):
        rows = written(puzzle.alphabet)
        try:
            if _inferred(list("".join(rows)), size) == puzzle.alphabet:
                return rows
        except PuzzleError:
            pass
    return written(ascii_uppercase)
