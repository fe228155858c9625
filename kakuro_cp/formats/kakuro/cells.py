"""What the cells of a clued grid mean. Its own clues show which symbol is white."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import cast

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.reading import as_number, clue_from
from kakuro_cp.puzzles.runs import BLOCK, Block, Square
from kakuro_cp.shared.limits import MAX_CLUE
from kakuro_cp.shared.words import Cell

Cells = Sequence[Sequence[str]]

_CLUE = re.compile(r"(?:([0-9]{0,30})|-)[\\/](?:([0-9]{0,30})|-)")
_MARK = r"[^\d\s\\/]{1,2}"
_MARKED_CLUE = re.compile(
    rf"([0-9]{{1,30}})[\\/]{_MARK}|{_MARK}[\\/]([0-9]{{1,30}})|({_MARK})[\\/]\3"
)
_SYMBOL = re.compile(r"[^\d\s\\/]{0,5}|-1")
_CROSSES = frozenset("xX")


class StrayCell(PuzzleError):
    """Carries the cell's row, so that a reader can name its line."""

    def __init__(self, token: str, row: int, col: int, white: str = ".", block: str = "#") -> None:
        expected = f"{white or 'an empty cell'}, a digit, {block or '#'}, or a clue such as 12\\7"
        super().__init__(f"cell {col + 1}, {quoted(token)}, is not one of {expected}")
        self.row = row


@lru_cache(maxsize=4096)
def usual_square(token: str) -> Square | None:
    """What a token means unless the grid shows otherwise."""
    if token == "#" or token in _CROSSES:
        return BLOCK
    if token in (".", "-") or not token.strip("_"):
        return 0
    if match := _CLUE.fullmatch(token):
        clue = clue_from(match[1], match[2])
        return clue if max(clue) <= MAX_CLUE else None
    digit = as_number(token)
    return digit if digit is not None and digit <= 9 else None


@lru_cache(maxsize=4096)
def clue_of(token: str) -> Block | None:
    """A clue, whose absent side may hold a mark, as in N\\12."""
    if match := _CLUE.fullmatch(token) or _MARKED_CLUE.fullmatch(token):
        return clue_from(match[1], match[2])
    return None


def is_symbol(token: str) -> bool:
    """Whether a token could stand for a white cell or a block."""
    return usual_square(token) == 0 or _SYMBOL.fullmatch(token) is not None


def squares_of(cells: Cells, across_first: bool = False) -> list[tuple[Square, ...]]:
    """The squares of a rectangle of tokens. `across_first` reads each clue the other way round."""
    tokens = set[str]().union(*cells)
    usual, corner = [*map(usual_square, tokens)], cells[0][0]
    meaning = dict(zip(tokens, usual))
    is_unclear = None in usual or usual.count(0) != 1 or meaning[corner] == 0
    if is_unclear or across_first or (corner not in _CROSSES and tokens & _CROSSES):
        _work_out_symbols(cells, meaning, across_first)
    square_of = cast(dict[str, Square], meaning).__getitem__
    return [tuple(map(square_of, line)) for line in cells]


def _work_out_symbols(cells: Cells, meaning: dict[str, Square | None], across_first: bool) -> None:
    clues = {token: clue for token in meaning if (clue := clue_of(token))}
    if (largest := max(map(max, clues.values()), default=0)) > MAX_CLUE:
        raise PuzzleError(f"the limit for a clue is {MAX_CLUE:,}, not {largest:,}")
    if across_first:
        clues = {token: Block(clue.across, clue.down) for token, clue in clues.items()}
    meaning |= clues
    white, block = _white_symbol(cells, clues), "#"
    if white is not None:
        meaning[white] = 0
        block = _settle_other_symbols(cells, clues, white, meaning)
    for row, line in enumerate(cells):
        for col, token in enumerate(line):
            is_unusual = usual_square(token) is None
            if meaning[token] is None or (is_unusual and _hides_a_clue(cells, row, col, meaning)):
                raise StrayCell(token, row, col, "." if white is None else white, block)


def _clued_lines(cells: Cells, clues: dict[str, Block]) -> Iterator[Iterator[Cell]]:
    """For each sum, the places from its first cell to the edge of the grid."""
    rows, cols = len(cells), len(cells[0])
    for row, line in enumerate(cells):
        for col, token in enumerate(line):
            clue = clues.get(token, BLOCK)
            if clue.across:
                yield ((row, other) for other in range(col + 1, cols))
            if clue.down:
                yield ((other, col) for other in range(row + 1, rows))


def _white_symbol(cells: Cells, clues: dict[str, Block]) -> str | None:
    """The symbol that most clues point at. A # is never white, and the corner seldom is."""
    firsts = filter(None, (next(places, None) for places in _clued_lines(cells, clues)))
    pointed = Counter(cells[row][col] for row, col in firsts)
    corner = cells[0][0]
    symbols = [
        token
        for token in pointed
        if usual_square(token) == 0 or (is_symbol(token) and token not in ("#", corner))
    ]
    return max(symbols, key=lambda s: (pointed[s], s != corner, usual_square(s) == 0), default=None)


def _settle_other_symbols(
    cells: Cells, clues: dict[str, Block], white: str, meaning: dict[str, Square | None]
) -> str:
    """Make blocks of the symbols that stand where no clue reaches, and return the grid's block.

    An unknown symbol must be the grid's only block symbol, so that a slip never passes for one.
    """
    reached = set()
    for places in _clued_lines(cells, clues):
        for row, col in places:
            if isinstance(meaning[cells[row][col]], Block):
                break
            reached.add((row, col))
    outside = Counter(
        token
        for row, line in enumerate(cells)
        for col, token in enumerate(line)
        if (row, col) not in reached and token != white and is_symbol(token)
    )
    for token in meaning.keys() - {white}:
        if usual_square(token) == 0:
            # Underscores of any length are one symbol, which is padded to fit its column.
            if token in outside and not token[:1] == white[:1] == "_":
                meaning[token] = BLOCK
            elif usual_square(white) != 0:
                meaning[token] = None
    known = [token for token in outside if usual_square(token) == BLOCK]
    if known or not outside:
        return known[0] if known else "#"
    [(block, times)] = outside.most_common(1)
    if times > 1 or block == cells[0][0]:
        meaning[block] = BLOCK
        return block
    return "#"


def _hides_a_clue(cells: Cells, row: int, col: int, meaning: dict[str, Square | None]) -> bool:
    """Whether a mark such as the N of N\\12 stands before a run, where a sum belongs."""
    clue = meaning[cells[row][col]]
    if not isinstance(clue, Block) or is_symbol(cells[row][col]):
        return False
    after = [] if clue.across else list(cells[row][col + 1 : col + 2])
    below = [] if clue.down else [line[col] for line in cells[row + 1 : row + 2]]
    return any(isinstance(meaning[token], int) for token in after + below)
