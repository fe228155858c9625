"""Each kind's text in puzzlekit's form: a line with the size, and then a few blocks of cells."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.reading import as_number, fields, require_cells, tokens
from kakuro_cp.formats.source import Line
from kakuro_cp.formats.writing import refuse
from kakuro_cp.pencil.parts import cells_by_region, region_name
from kakuro_cp.pencil.parts.outside import SIDES
from kakuro_cp.puzzles.kinds import pencil_kind

Fields = dict[str, Any]
Rows = Sequence[Sequence[object]]

_BLANKS = ("-", ".", "", "_", "–", "—")
_OPERATIONS = {"x": "*", "×": "*", "÷": "/", ":": "/", "−": "-", "–": "-"}
_CAGE = re.compile(r"([0-9]{1,18})([-+*/x×÷:−–]?)")
_remembered = lru_cache(maxsize=1024)  # A grid repeats a few tokens.


class Body(NamedTuple):
    """The lines below the size."""

    lines: Iterator[Line]
    rows: int
    cols: int

    def line(self, what: str) -> Line:
        if (line := next(self.lines, None)) is None:
            raise PuzzleError(f"the text ends too soon: it lacks some of {what}")
        return line

    def block(self, what: str, rows: int, cols: int, read: Callable[[str], Any]) -> list[list[Any]]:
        block = []
        for _ in range(rows):
            line = self.line(what)
            try:
                block.append(list(map(read, cells_of(line, cols))))
            except PuzzleError as error:
                raise error.at(line.number) from None
        return block


class Part(NamedTuple):
    """One block, as it adds to a puzzle's fields and as it is written from a puzzle."""

    read: Callable[[Body], Fields]
    write: Callable[[Any], Rows]


def cells_of(line: Line, count: int) -> list[str]:
    """A spreadsheet pads a short row with empty cells, and may leave a blank one empty."""
    if len(cells := fields(line.text)) != count:
        cells = (
            cells[:count] if len(cells) > count and not any(cells[count:]) else tokens(line.text)
        )
    require_cells(line, len(cells), count)
    return cells


@_remembered
def square(token: str) -> int | str | None:
    """A number, a sign or None. The kind decides whether it has that sign."""
    if token in _BLANKS:
        return None
    return token.lower() if (number := as_number(token)) is None else number


def _number(token: str) -> int | None:
    if isinstance(number := square(token), str):
        raise PuzzleError(f"{quoted(token)} is neither a number nor -")
    return number


@_remembered
def _label(token: str) -> int | str:
    if token in (*_BLANKS, "@", "#"):
        raise PuzzleError(f"{quoted(token)} is no region's label: every cell must be in a region")
    return token if (number := as_number(token)) is None else number


@_remembered
def _cage(token: str) -> tuple[int, str] | None:
    if match := _CAGE.fullmatch(token.lower()):
        return int(match[1]), _OPERATIONS.get(match[2], match[2])
    return None if (total := _number(token)) is None else (total, "")


def _written_grid(puzzle: Any) -> Rows:
    return [[None if s == puzzle.empty else s for s in row] for row in puzzle.grid]


GRID = Part(
    lambda body: {"grid": body.block("the grid", body.rows, body.cols, square)}, _written_grid
)
REGIONS = Part(
    lambda body: {"regions": body.block("the regions", body.rows, body.cols, _label)},
    lambda puzzle: puzzle.regions,
)


def beside(side: str) -> Part:
    """The clues on one side, as one line."""

    def read(body: Body) -> Fields:
        count = body.cols if side in ("top", "bottom") else body.rows
        return {side: body.block(f"the clues at the {side}", 1, count, _number)[0]}

    return Part(read, lambda puzzle: [getattr(puzzle, side)])


def runs(side: str) -> Part:
    """A nonogram's clues on one side, a line for each."""

    def read(body: Body) -> Fields:
        lines = [body.line("the clues") for _ in range(body.cols if side == "top" else body.rows)]
        return {side: list(map(runs_in, lines))}

    def write(puzzle: Any) -> Rows:
        if None in (clues := getattr(puzzle, side)):
            refuse("puzzlekit", "a line without a clue")
        return [clue or [0] for clue in clues]

    return Part(read, write)


def runs_in(line: Line) -> list[int | None]:
    if None in (lengths := list(map(as_number, tokens(line.text)))):
        raise PuzzleError(f"{quoted(line.text)} is not a list of lengths, or 0", line.number)
    return lengths


def _read_cages(body: Body) -> Fields:
    clues = body.block("the cages' numbers", body.rows, body.cols, _cage)
    regions, cages = REGIONS.read(body)["regions"], []
    for cells in cells_by_region(regions):
        if len(own := [clues[row][col] for row, col in cells if clues[row][col]]) > 1:
            raise PuzzleError(f"{region_name(cells)} has two numbers")
        cages.append(own[0] if own else None)
    return {"grid": [[0] * body.cols] * body.rows, "regions": regions, "cages": cages}


def _write_cages(puzzle: Any) -> Rows:
    if any(puzzle.cells.values()):
        refuse("puzzlekit", "the givens")
    clues = {cells[0]: f"{total}{operation}" for cells, (total, operation) in puzzle.caged()}
    lines = range(puzzle.rows)
    return [*([clues.get((row, col), ".") for col in lines] for row in lines), *puzzle.regions]


def _read_ones_and_twos(body: Body) -> Fields:
    """Many books write 0 and 1, and such a 0 must not pass for a blank."""
    found = GRID.read(body)
    if 0 in (held := {square for row in found["grid"] for square in row}) and 2 not in held:
        raise PuzzleError("a binairo puzzle has 1 and 2, and - for a blank; write 2 for each 0")
    return found


CAGES = Part(_read_cages, _write_cages)

FORMS: dict[str, Sequence[Part]] = {
    "kenken": [CAGES],
    "skyscrapers": [*map(beside, SIDES), GRID],
    "suguru": [GRID, REGIONS],
    "binairo": [GRID._replace(read=_read_ones_and_twos)],
    "nonogram": [runs("top"), runs("left")],
    "star-battle": [REGIONS],
    "tents": [beside("top"), beside("left"), GRID],
    "heyawake": [GRID, REGIONS],
    "lits": [REGIONS],
}
"""Every other kind is just a `GRID`."""


def read_puzzle(name: str, size: Line, lines: Iterator[Line], title: str) -> Any:
    kind = pencil_kind(name)
    rows, cols, found = read_size(name, size)
    kind.check_size(rows, cols)
    for part in FORMS.get(name, [GRID]):
        found |= part.read(Body(lines, rows, cols))
    return kind(**found, title=title)


def read_size(name: str, line: Line) -> tuple[int, int, Fields]:
    """The rows, the columns, and what a third number says."""
    match name, list(map(square, tokens(line.text))):
        case "star-battle", [int(rows), int(cols), int(stars)]:
            return rows, cols, {"stars": stars}
        case "star-battle", _:
            raise PuzzleError("the first line must be the rows, the columns and the stars: 9 9 2")
        case "skyscrapers", [int(rows), int(cols), int(heights)] if heights == rows:
            return rows, cols, {}
        case "skyscrapers", [int(), int(), _, *_]:
            cause = f"{quoted(line.text)} is the size of a variant, with gaps or diagonals"
            raise PuzzleError(f"{cause}, whose rules are not known")
        case _, [int(rows), int(cols)]:
            return rows, cols, {}
    raise PuzzleError(f"expected the rows and columns, such as '7 7', not {quoted(line.text)}")


def size_line(puzzle: Any) -> list[int]:
    third = {"skyscrapers": [puzzle.rows], "star-battle": [getattr(puzzle, "stars", 0)]}
    return [puzzle.rows, puzzle.cols, *third.get(puzzle.kind, [])]


def puzzle_rows(puzzle: Any) -> Rows:
    parts = FORMS.get(puzzle.kind, [GRID])
    return [size_line(puzzle), *(row for part in parts for row in part.write(puzzle))]


def lines_of(rows: Rows) -> list[str]:
    return [" ".join("-" if cell is None else str(cell) for cell in row) for row in rows]
