"""A setter's layout: which cells of a cross-sum are white."""

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats import parse
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.runs import BLOCK, Square
from kakuro_cp.shared.words import cell_name


def read_layout(text: str) -> Kakuro:
    """Rows of # for a block and . for a white cell, or a cross-sum in any format."""
    rows = ["".join(line.split()) for line in text.splitlines() if line.strip()]
    if not rows or rows[0].strip("#.") or "\\" in text:
        puzzle = parse(text, kind="kakuro")
        assert isinstance(puzzle, Kakuro)
        return puzzle
    squares: dict[str, Square] = {"#": BLOCK, ".": 0}
    for row, line in enumerate(rows):
        if stray := line.lstrip("#."):
            place = cell_name((row, len(line) - len(stray)))
            raise PuzzleError(f"a layout holds only # and ., not {quoted(stray[0])} at {place}")
    return Kakuro([[squares[character] for character in line] for line in rows])
