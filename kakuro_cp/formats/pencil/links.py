"""The bodies of puzz.link URLs, each composed of a few codes that both read and write."""

import re
from collections.abc import Callable, Sequence
from itertools import chain, product
from string import ascii_lowercase, digits
from typing import Any, NamedTuple

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.pencil.forms import Fields
from kakuro_cp.formats.puzzlink import PENCIL_NAMES, with_gaps
from kakuro_cp.formats.writing import refuse
from kakuro_cp.pencil.parts import cells_by_region, checking
from kakuro_cp.pencil.parts.outside import SIDES
from kakuro_cp.puzzles.base import as_rows
from kakuro_cp.puzzles.kinds import pencil_kind

_BASE_36 = digits + ascii_lowercase
_GAPS = _BASE_36[16:]
_ARROWS = " nswe"


class Body:
    """What is left to read of a URL."""

    def __init__(self, text: str, rows: int, cols: int) -> None:
        self.text, self.rows, self.cols = text, rows, cols
        self.position = 0

    def take(self, pattern: str, what: str) -> str:
        if not (match := re.compile(pattern).match(self.text, self.position)):
            rest = self.text[self.position :]
            found = f"has {quoted(rest[:4])}" if rest else "is cut short"
            raise PuzzleError(f"the URL {found} where {what} should be")
        self.position = match.end()
        return match[0]

    def cells(self, count: int, pattern: str, read: Callable[[str], list[Any]]) -> list[Any]:
        """So many values, of which each token gives one or more."""
        values: list[Any] = []
        while len(values) < count:
            values += read(self.take(pattern, "a clue or a gap"))
        if any(value is not None for value in values[count:]):
            raise PuzzleError(f"the URL holds more than its {self.cols}x{self.rows} grid")
        return values[:count]

    def numbers(self, count: int, unknown: object) -> list[Any]:
        def read(token: str) -> list[Any]:
            if token in _GAPS:
                return [None] * (_GAPS.index(token) + 1)
            offset = {"=": 4096, "%": 8192}.get(token[0], 0)
            return [unknown if token == "." else offset + int(token.lstrip("-+=%"), 16)]

        return self.cells(count, r"[0-9a-z.]|-[0-9a-f]{2}|[+=%][0-9a-f]{3}", read)

    def packed(self, count: int, base: int, each: int) -> list[int]:
        """So many digits in a small base, `each` to a character."""
        text = self.take(
            f"[{_BASE_36[: base**each]}]{{{-(-count // each)}}}", "the rest of the grid"
        )
        powers = [base**power for power in reversed(range(each))]
        return [int(character, 36) // power % base for character in text for power in powers][
            :count
        ]


class Code(NamedTuple):
    read: Callable[[Body, Fields], Fields]
    write: Callable[[Any], str]


def _numbers(values: Sequence[Any]) -> str:
    def token(value: Any) -> str:
        if not isinstance(value, int):
            return "" if value is None else "."
        if value < 256:
            return f"{value:x}" if value < 16 else f"-{value:02x}"
        return f"{'+=%'[value // 4096]}{value % 4096:03x}"

    return with_gaps(list(map(token, values)), _GAPS)


def _packed(values: Sequence[int], base: int, each: int) -> str:
    groups = as_rows([*values, *[0] * (-len(values) % each)], each)
    return "".join(_BASE_36[int("".join(map(str, group)), base)] for group in groups)


def _squares(puzzle: Any) -> list[Any]:
    return list(chain.from_iterable(puzzle.grid))


def _grid(read: Callable[[Body, int], Sequence[Any]], write: Callable[[list[Any]], str]) -> Code:
    return Code(
        lambda body, _: {"grid": as_rows(read(body, body.rows * body.cols), body.cols)},
        lambda puzzle: write(_squares(puzzle)),
    )


def numbers(unknown: str | None) -> Code:
    """`unknown` is what the site's question mark stands for."""
    return _grid(lambda body, count: body.numbers(count, unknown), _numbers)


def up_to_four(unknown: str | None) -> Code:
    """A token of 5 to 14 is a number with one or two blanks after it."""

    def read(token: str) -> list[Any]:
        if token in _GAPS:
            return [None] * (_GAPS.index(token) + 1)
        blanks, number = divmod(0 if token == "." else int(token, 16), 5)
        return [unknown if token == "." else number, *[None] * blanks]

    return _grid(lambda body, count: body.cells(count, "[0-9a-eg-z.]", read), _numbers)


def _read_base_36(token: str) -> list[Any]:
    return [None if token in ".%" else int(token.lstrip("-"), 36)]


def _base_36(number: int | None) -> str:
    if number is None:
        return "."
    return _BASE_36[number] if number < 36 else f"-{_BASE_36[number // 36]}{_BASE_36[number % 36]}"


def _read_arrow(token: str) -> list[Any]:
    if token in ascii_lowercase:
        return [None] * (ascii_lowercase.index(token) + 1)
    way, number = int(token.lstrip("-")[0]) % 5, token.lstrip("-")[1:]
    if number != "." and not way:
        raise PuzzleError("the URL has a number without an arrow")
    return ["?" if number == "." else f"{int(number, 16)}{_ARROWS[way]}"]


def _arrow(clue: str | None) -> str:
    if clue is None or clue == "?":
        return "0." if clue else ""
    way, number = _ARROWS.index(clue[-1]), int(clue[:-1])
    return f"{way}{number:x}" if number < 16 else f"{way + 5}{number:02x}"


_PEARLS = (None, "w", "b")
PEARLS = _grid(
    lambda body, count: [_PEARLS[value] for value in body.packed(count, 3, 3)],
    lambda squares: _packed(list(map(_PEARLS.index, squares)), 3, 3),
)
BASE_36 = _grid(
    lambda body, count: body.cells(count, "[0-9a-z.%]|-[0-9a-z]{2}", _read_base_36),
    lambda squares: "".join(map(_base_36, squares)),
)
ARROWS = _grid(
    lambda body, count: body.cells(
        count, "[a-z]|[0-4][0-9a-f.]|[5-9][0-9a-f]{2}|-[0-4][0-9a-f]{3}", _read_arrow
    ),
    lambda squares: with_gaps(list(map(_arrow, squares)), ascii_lowercase),
)


def _edges(rows: int, cols: int) -> list[list[tuple[tuple[int, int], tuple[int, int]]]]:
    """The pairs of cells side by side, and then those one above the other."""
    across = [((r, c), (r, c + 1)) for r, c in product(range(rows), range(cols - 1))]
    return [across, [((r, c), (r + 1, c)) for r, c in product(range(rows - 1), range(cols))]]


def _read_borders(body: Body, _: Fields) -> Fields:
    borders = set()
    for pairs in _edges(body.rows, body.cols):
        borders |= {pair for pair, bit in zip(pairs, body.packed(len(pairs), 2, 5)) if bit}
    cells = list(product(range(body.rows), range(body.cols)))
    areas = checking.pieces(
        cells, lambda a: [b for b in checking.around(a) if (min(a, b), max(a, b)) not in borders]
    )
    labels = {cell: number for number, area in enumerate(areas) for cell in area}
    if any(labels[one] == labels[other] for one, other in borders):
        raise PuzzleError("the URL has a border that ends inside a region")
    return {"regions": as_rows(map(labels.get, cells), body.cols)}


def _write_borders(puzzle: Any) -> str:
    labels = puzzle.regions
    return "".join(
        _packed([int(labels[r][c] != labels[s][d]) for (r, c), (s, d) in pairs], 2, 5)
        for pairs in _edges(puzzle.rows, puzzle.cols)
    )


def _read_room_numbers(body: Body, found: Fields) -> Fields:
    firsts = [cells[0] for cells in cells_by_region(found["regions"])]
    clues = dict(zip(firsts, body.numbers(len(firsts), None)))
    return {"grid": as_rows(map(clues.get, product(range(body.rows), range(body.cols))), body.cols)}


def _write_room_numbers(puzzle: Any) -> str:
    clues = puzzle.numbers()
    return _numbers([clues.get(cells[0]) for cells in cells_by_region(puzzle.regions)])


def _read_views(body: Body, _: Fields) -> Fields:
    sides = as_rows(body.numbers(4 * body.cols, None), body.cols)
    return dict(zip(SIDES, sides)) | {"grid": [[0] * body.cols] * body.rows}


def _write_views(puzzle: Any) -> str:
    if any(_squares(puzzle)):
        refuse("puzzlink", "the givens")
    return _numbers([clue for side in SIDES for clue in getattr(puzzle, side)])


BORDERS = Code(_read_borders, _write_borders)
STARS = Code(
    lambda body, _: {"stars": int(body.take("[0-9]{1,3}/", "the number of stars")[:-1])},
    lambda puzzle: f"{puzzle.stars}/",
)

CODES: dict[str, Sequence[Code]] = {
    "skyscrapers": [Code(_read_views, _write_views)],
    "akari": [up_to_four("x")],
    "star-battle": [STARS, BORDERS],
    "hitori": [BASE_36],
    "heyawake": [BORDERS, Code(_read_room_numbers, _write_room_numbers)],
    "nurikabe": [numbers("?")],
    "lits": [BORDERS],
    "slitherlink": [up_to_four(None)],
    "masyu": [PEARLS],
    "yajilin": [ARROWS],
    "hashi": [numbers("?")],
    "shikaku": [numbers("?")],
    "fillomino": [numbers(None)],
}


def decode(name: str, rows: int, cols: int, text: str) -> Any:
    kind, body = pencil_kind(name), Body(text, rows, cols)
    kind.check_size(rows, cols)
    found: Fields = {}
    for code in CODES[name]:
        found |= code.read(body, found)
    if text[body.position :].strip("/"):
        raise PuzzleError(f"the URL holds more than its {cols}x{rows} grid")
    return kind(**found)


def write(puzzle: Any, solution: object) -> str:
    if solution is not None:
        refuse("puzzlink", "the solution")
    body = "".join(code.write(puzzle) for code in CODES[puzzle.kind])
    return (
        f"https://puzz.link/p?{PENCIL_NAMES[puzzle.kind][0]}/{puzzle.cols}/{puzzle.rows}/{body}\n"
    )
