"""puzz.link and pzv.jp URLs, one a line. They are decoded, never fetched."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from string import ascii_uppercase, digits

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.reading import Item, ReadOptions, kakuro_from, link_lines
from kakuro_cp.formats.source import Line
from kakuro_cp.formats.writing import leading_clues, refuse, require_plain
from kakuro_cp.puzzles.base import Grid, Puzzle, as_rows
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.kakuro.grid import check_size
from kakuro_cp.puzzles.runs import BLOCK, Block, Square
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.puzzles.sudoku.grid import BOX_SHAPES
from kakuro_cp.shared.words import listing

URL = re.compile(
    r"(?:/p(?:\.html)?\?(?P<any>\w{1,30})|^\s*(?P<bare>kakuro|sudoku))/(?P<rest>[^\s\"<>,;)&#]*)"
)
_SIZE_AND_BODY = re.compile(r"([0-9]{1,12})/([0-9]{1,12})(?:/(.*?)/?)?")
PENCIL_NAMES = {
    "skyscrapers": ("building", "skyscrapers"),
    "akari": ("lightup", "akari"),
    "star-battle": ("starbattle",),
    "hitori": ("hitori",),
    "heyawake": ("heyawake",),
    "nurikabe": ("nurikabe",),
    "lits": ("lits",),
    "slitherlink": ("slither", "slitherlink"),
    "masyu": ("mashu", "masyu", "pearl"),
    "yajilin": ("yajirin", "yajilin"),
    "hashi": ("hashikake", "hashi", "bridges"),
    "shikaku": ("shikaku",),
    "fillomino": ("fillomino",),
}
"""What the sites call each kind. Every version of them knows the first name."""
_PENCIL_KINDS = {name: kind for kind, names in PENCIL_NAMES.items() for name in names}
_VALUES = digits + "abcdefghij" + ascii_uppercase
_WHITES = "klmnopqrstuvwxyz"
_BLANKS = "ghij" + _WHITES
_SUDOKU_TOKEN = re.compile(r"-[0-9a-f]{2}|.")
# puzz.link's boxes are squares whose side is the root rounded down, except for 2x3 in a 6x6.
_OTHER_BOXES = 12


def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    return link_lines(lines, options, _build, URL, "puzz.link URL")


def _build(url: re.Match[str], options: ReadOptions) -> Puzzle:
    kind = (url["any"] or url["bare"]).removesuffix("_edit").removesuffix("_play")
    if kind not in _DECODERS and kind not in _PENCIL_KINDS:
        raise PuzzleError(f"the URL is for {kind}, but only {listing(KINDS)} can be read")
    # Yajilin's flag only changes how its clues are drawn.
    rest = url["rest"].removeprefix("b/") if _PENCIL_KINDS.get(kind) == "yajilin" else url["rest"]
    if flag := re.match(r"([a-z][a-z:]*)/[0-9]+/[0-9]", rest):
        raise PuzzleError(
            f"the URL's flag {quoted(flag[1])} marks a variant, whose rules are not known"
        )
    match = _SIZE_AND_BODY.fullmatch(rest)
    if not match or (kind in _DECODERS and "/" in (match[3] or "")):
        raise PuzzleError(f"the URL must end in {kind}/COLS/ROWS/BODY")
    rows, cols, body = int(match[2]), int(match[1]), match[3] or ""
    if kind in _DECODERS:
        return _DECODERS[kind](rows, cols, body, options)
    from kakuro_cp.formats.pencil.links import decode

    puzzle: Puzzle = decode(_PENCIL_KINDS[kind], rows, cols, body)
    return puzzle


def _kakuro(rows: int, cols: int, body: str, options: ReadOptions) -> Kakuro:
    try:
        check_size(rows + 1, cols + 1)
    except PuzzleError as error:
        raise PuzzleError(f"the URL claims {cols}x{rows} cells and a border: {error}") from None
    characters = iter(body)

    def take() -> str:
        if (character := next(characters, None)) is None:
            raise PuzzleError(f"the URL is cut short: it ends before its {cols}x{rows} grid does")
        return character

    def clue(character: str) -> int:
        if character != "-" and character not in _VALUES:
            raise PuzzleError(f"the URL has {quoted(character)} where a clue should be")
        return max(_VALUES.find(character), 0)

    inner: list[Square] = []
    while len(inner) < rows * cols:
        character = take()
        if character in _WHITES:
            inner += [0] * (_WHITES.index(character) + 1)
        else:
            inner.append(BLOCK if character == "." else Block(clue(character), clue(take())))
    top = [Block(down=clue(take())) if square == 0 else BLOCK for square in inner[:cols]]
    grid: list[list[Square]] = [[BLOCK, *top]]
    for start in range(0, rows * cols, cols or 1):
        left = Block(across=clue(take())) if inner[start] == 0 else BLOCK
        grid.append([left, *inner[start : start + cols]])
    if len(inner) > rows * cols or next(characters, None):
        raise PuzzleError(f"the URL holds more than its {cols}x{rows} grid")
    return kakuro_from(grid, options)


def _sudoku(rows: int, cols: int, body: str, options: ReadOptions) -> Sudoku:
    if rows != cols or rows not in BOX_SHAPES:
        sizes = listing(BOX_SHAPES, "or")
        raise PuzzleError(f"the URL claims {cols}x{rows} cells, but a Sudoku has {sizes} a side")
    if rows == _OTHER_BOXES:
        raise PuzzleError("puzz.link gives a 12x12 Sudoku 3x3 boxes, but only 3x4 can be read")
    values: list[int] = []
    for match in _SUDOKU_TOKEN.finditer(body):
        token = match[0]
        if token in _BLANKS:
            values += [0] * (_BLANKS.index(token) + 1)
        elif len(token) == 3 or token in "123456789abcdef":
            values.append(int(token.lstrip("-"), 16))
        else:
            raise PuzzleError(f"the URL has {quoted(token)} where a digit or a gap should be")
        if len(values) > rows * cols:
            raise PuzzleError(f"the URL holds more than its {cols}x{rows} grid")
    return Sudoku(as_rows(values + [0] * (rows * cols - len(values)), cols))


_DECODERS = {"kakuro": _kakuro, "sudoku": _sudoku}
KINDS = (*_DECODERS, *PENCIL_NAMES)


def write(puzzle: Kakuro | Sudoku, solution: Grid | None) -> str:
    if solution is not None:
        refuse("puzzlink", "the solution")
    if isinstance(puzzle, Sudoku):
        rows, cols = puzzle.rows, puzzle.cols
        if rows == _OTHER_BOXES:
            refuse("puzzlink", "the 3x4 boxes of a 12x12 Sudoku (puzz.link draws 3x3)")
        givens = [f"{digit:x}" if digit else "" for digit in chain.from_iterable(puzzle.grid)]
        body = with_gaps(["-" * (len(given) > 1) + given for given in givens], _BLANKS)
    else:
        require_plain(puzzle, "puzzlink")
        for run in puzzle.runs:
            if run.clue >= len(_VALUES):
                refuse("puzzlink", f"{run}, a clue above 45")
        top, *lines = leading_clues(puzzle, "puzzlink", border=True)
        rows, cols = len(lines), len(top) - 1
        body = with_gaps([_token(square) for line in lines for square in line[1:]], _WHITES)
        body += "".join(_token(clue, "00")[0] for clue, s in zip(top, lines[0]) if s == 0)
        body += "".join(_token(line[0], "00")[1] for line in lines if line[1] == 0)
    return f"https://puzz.link/p?{puzzle.kind}/{cols}/{rows}/{body}\n"


def _token(square: Square, plain: str = ".") -> str:
    if isinstance(square, int):
        return ""
    return _VALUES[square.down] + _VALUES[square.across] if any(square) else plain


def with_gaps(cells: list[str], gaps: str) -> str:
    """The cells joined, with each stretch of empty ones written as letters that count them."""
    parts = []
    for filled, group in groupby(cells, bool):
        stretch = list(group)
        if filled:
            parts += stretch
        else:
            whole, rest = divmod(len(stretch), len(gaps))
            parts.append(gaps[-1] * whole + (gaps[rest - 1] if rest else ""))
    return "".join(parts)
