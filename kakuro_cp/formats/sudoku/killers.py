"""Killer Sudoku as one line that announces its form: JSudoku's code, or a SudokuWiki link."""

import re
from collections.abc import Iterable, Iterator
from itertools import product

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.reading import Item, ReadOptions, link_lines
from kakuro_cp.formats.source import Line
from kakuro_cp.formats.sudoku.blocks import cages_of, diagonals
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.shared.words import Cell, cell_name, counted

_CELLS = list(product(range(9), range(9)))
_JSUDOKU = r"\b[0-9]x[0-9]:[a-z]{0,9}:k:[\w:]*"
_SUDOKUWIKI = r"(?i:sudokuwiki\.org/killersudoku\.\w{3,4}\?bd=)(?:\w+,(?=[0-9]{20}))?[\w%&=]*"
_OTHER_FORMS = {
    r"\b[0-9]x[0-9][a-z]{0,2}k[a-z]{0,3}:[\w]+,\w+,\w+": "a game ID of Simon Tatham's Solo",
    r"\.(?:Cage|Jigsaw|Thermo|Arrow|Sum)~[\w~.]+": "an Interactive Sudoku Solver string",
    r"\bSumoCueV1[\w=+]*": "a SumoCue code",
    r"^(?=[^<]*<)(?=[^^]*\^)[0-9A-Za-z<>^`',.]{81}$": "a Killer whose arrows lead to its sums",
}
CODE = re.compile("|".join([_JSUDOKU, _SUDOKUWIKI, *_OTHER_FORMS]))


def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    return link_lines(lines, options, _build, CODE, "Killer's code", CODE.findall)


def _build(code: str, options: ReadOptions) -> Sudoku:
    for pattern, form in _OTHER_FORMS.items():
        if re.match(pattern, code):
            raise PuzzleError(
                f"this is {form}, which cannot be read; give the puzzle as an f-puzzles link, "
                "or below a line 'sudoku killer' or 'sudoku jigsaw'"
            )
    sums, labels, has_diagonals = (_jsudoku if code[0].isdigit() else _sudokuwiki)(code)
    rules = [*cages_of(sums, labels, [None] * 9), *(diagonals() if has_diagonals else ())]
    return Sudoku([0] * 81, options.title, rules=rules)


def _jsudoku(code: str) -> tuple[list[str], list[str], bool]:
    """Each cell has 256 times its cage's sum, plus its cage's number. A sum of 0 is no cage."""
    boxes, flags, _, *numbers = code.removesuffix(":").split(":")
    if boxes != "3x3" or flags not in ("", "d"):
        raise PuzzleError(f"JSudoku's code must start 3x3::k: or 3x3:d:k:, not {quoted(code)}")
    if len(numbers) != 81:
        raise PuzzleError(f"the JSudoku code has {counted(len(numbers), 'cell')}, not 81")
    sums, labels = [], []
    for cell, number in zip(_CELLS, numbers):
        if not re.fullmatch("[0-9]{1,5}", number):
            raise PuzzleError(f"{quoted(number)} at {cell_name(cell)} is no JSudoku cage")
        total, cage = divmod(int(number), 256)
        # Cells that share a number are a cage, which then lacks its sum.
        is_caged = total or 1 < numbers.count(number) <= 9
        sums.append(str(total))
        labels.append(str(cage) if is_caged else "")
    return sums, labels, flags == "d"


def _sudokuwiki(link: str) -> tuple[list[str], list[str], bool]:
    """Neighbours of one colour are a cage, whose sum stands on one of them."""
    board = link.partition("=")[2]
    if not (match := re.fullmatch(r"([1-9]{81})(?:,|%2[Cc])([0-9]{162})", board)):
        cause = "a SudokuWiki Killer is read only as 81 colours, a comma and 81 sums of two digits"
        raise PuzzleError(f"{cause}, not {quoted(board)}")
    colours = dict(zip(_CELLS, match[1]))
    labels: dict[Cell, str] = {}
    for first in _CELLS:
        waiting, label = [first], str(len(set(labels.values())) + 1)
        while waiting:
            row, col = cell = waiting.pop()
            if cell not in labels and colours.get(cell) == colours[first]:
                labels[cell] = label
                waiting += [(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)]
    sums = [str(int(total)) for total in re.findall("..", match[2])]
    return sums, [labels[cell] for cell in _CELLS], False
