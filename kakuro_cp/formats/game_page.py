"""A puzzle as the game's page of version 1 holds it."""

from collections.abc import Sequence
from typing import Any

from kakuro_cp.formats.writing import leading_clues
from kakuro_cp.puzzles.base import Puzzle, as_rows
from kakuro_cp.puzzles.kakuro import Block, Kakuro
from kakuro_cp.puzzles.sudoku import Sudoku


def puzzle_from_page(old: dict[str, Any]) -> Puzzle:
    squares = [Block(down=s[0], across=s[1]) if isinstance(s, list) else s for s in old["squares"]]
    grid: Any = as_rows(squares, old["cols"])
    if old["kind"] == "sudoku":
        symbols = "".join(old["symbols"])
        return Sudoku(grid, old["title"], symbols if len(symbols) == old["cols"] else "")
    return Kakuro(
        grid, title=old["title"], unique_combinations=old["rule"], free_lines=old["freeLines"]
    )


def page_grid(puzzle: Puzzle) -> Sequence[Sequence[object]] | None:
    """The squares by which that page named a saved game, if it could hold the puzzle."""
    if type(puzzle) is Sudoku and not puzzle.is_variant:
        return puzzle.grid
    if type(puzzle) is not Kakuro:
        return None
    rows = leading_clues(puzzle, "game")
    return [[[s.down, s.across] if isinstance(s, Block) else s for s in row] for row in rows]
