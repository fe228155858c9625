"""`canonical`: one form for a puzzle and all its disguises, by which repeats are found."""

from collections.abc import Hashable
from functools import cache
from itertools import chain, permutations, product
from typing import TypeVar, overload

from kakuro_cp.api import PuzzleLike, as_puzzle
from kakuro_cp.errors import PuzzleError
from kakuro_cp.generators.kakuro.forms import bordered, complement, transposed
from kakuro_cp.generators.minlex import Minlex
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.sudoku import Sudoku

P = TypeVar("P", bound=Puzzle)


@overload
def canonical(puzzle: P) -> P: ...
@overload
def canonical(puzzle: PuzzleLike) -> Puzzle: ...
def canonical(puzzle: PuzzleLike) -> Puzzle:
    """One puzzle for all the disguises of a classic 9×9 Sudoku, or of a cross-sum. It has no title.

    A Sudoku may be transposed and relabelled, and have its bands, its stacks and the lines within
    them reordered. Of all those forms this is the least, row by row with 0 for a blank: the minlex
    form. A cross-sum may be transposed, and have each digit d turned into 10 − d. Any other puzzle
    is refused.

    >>> import kakuro_cp as kc
    >>> least = kc.canonical("7" + "." * 79 + "4")
    >>> {cell: digit for cell, digit in least.cells.items() if digit}
    {(5, 8): 1, (8, 5): 2}
    """
    puzzle = as_puzzle(puzzle)
    if (least := _least_form(puzzle)) is None:
        puzzle.require_read()
        raise PuzzleError(
            "canonical takes a cross-sum, or a 9x9 Sudoku with no regions or rules of its own"
        )
    return least


def fingerprint(puzzle: Puzzle) -> Hashable:
    """Equal for two puzzles that are one: in any disguise if they have a canonical form."""
    if (least := _least_form(puzzle)) is not None:
        return least
    if isinstance(puzzle, Sudoku) and puzzle.preamble.unread:
        return puzzle, puzzle.preamble  # Equality overlooks the rules that were not read.
    try:
        hash(puzzle)
    except TypeError:
        return object()
    return puzzle


def _least_form(puzzle: Puzzle) -> Puzzle | None:
    """None for a subclass, whose rules may lack the symmetries."""
    if type(puzzle) is Kakuro:
        untitled = puzzle.changed(title="")
        forms = [bordered(untitled), bordered(transposed(untitled))]
        forms += [complement(form) for form in forms]
        return min(forms, key=lambda form: (form.rows, form.runs, [*form.cells.values()]))
    if type(puzzle) is Sudoku and puzzle.rows == 9:
        if puzzle.is_variant or puzzle.preamble.unread:
            return None
        grids = bytes(chain(*puzzle.grid, *zip(*puzzle.grid)))
        return Sudoku(bytearray(Minlex(grids, _column_orders()).search()))
    return None


@cache
def _column_orders() -> bytes:
    """Nine columns for each order that keeps the stacks together."""
    return bytes(
        3 * stack + col
        for stacks, *within in product(permutations(range(3)), repeat=4)
        for stack, cols in zip(stacks, within)
        for col in cols
    )
