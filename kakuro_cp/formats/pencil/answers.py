"""Each kind's answer in puzzlekit's form: the size again, and a token for each cell.

A half-done answer has ? in each cell that is undecided.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.pencil import forms
from kakuro_cp.formats.pencil.forms import Body, Rows
from kakuro_cp.formats.reading import WrongAnswer
from kakuro_cp.formats.source import Line
from kakuro_cp.pencil.parts import Cell, Entries, Grid, between
from kakuro_cp.pencil.parts.edges import MARGIN
from kakuro_cp.pencil.parts.kind import UNDECIDED
from kakuro_cp.shared.words import cell_name

Tokens = Mapping[Cell, Any]
"""What each cell has, as `forms.square` reads it. A blank one may be missing."""

_EXITS = {"n": (-1, 0), "s": (1, 0), "e": (0, 1), "w": (0, -1)}
_BRIDGES = {"across": (None, 1, 2), "down": (None, "a", "b")}


class Notation(NamedTuple):
    write: Callable[[Any, Entries], Tokens]
    read: Callable[[Any, Tokens], Entries]


def _require_clue(puzzle: Any, tokens: Tokens, cells: Any) -> None:
    """An answer may repeat what the puzzle prints in a cell, or leave it out."""
    squares, numbers = puzzle.squares(), puzzle.numbers()
    for cell in cells:
        printed = [None, UNDECIDED, squares.get(cell), numbers.get(cell)]
        if cell in squares and re.fullmatch(puzzle.signs, "x"):  # A wall, without its number
            printed.append("x")
        if tokens[cell] not in printed:
            cause = f"holds {quoted(tokens[cell])}, which is no part of an answer there"
            raise PuzzleError(f"{cell_name(cell)} {cause}")


def _read_digits(puzzle: Any, tokens: Tokens) -> Entries:
    cells = puzzle.cells
    _require_clue(puzzle, tokens, [c for c in tokens if c not in cells or type(tokens[c]) is str])
    return {cell: tokens[cell] or 0 for cell in cells if tokens[cell] != UNDECIDED}


def _write_shades(puzzle: Any, held: Entries) -> Tokens:
    """Walls and trees are repeated, where the mark is not x."""
    (symbol,) = puzzle.symbols
    printed = {} if symbol == "x" else puzzle.squares()
    return printed | {cell: symbol for cell, value in held.items() if value}


def _read_shades(puzzle: Any, tokens: Tokens, marks: Sequence[str] = ()) -> Entries:
    held = {cell: int(token in (*puzzle.symbols, *marks)) for cell, token in tokens.items()}
    _require_clue(puzzle, tokens, [cell for cell in held if not held[cell]])
    undecided = _undecided(puzzle, tokens)
    return {cell: value for cell, value in held.items() if cell not in undecided}


def _undecided(puzzle: Any, tokens: Tokens) -> set[Cell]:
    """A ? may also repeat the puzzle's own."""
    squares = puzzle.squares()
    return {cell for cell, token in tokens.items() if token == UNDECIDED != squares.get(cell)}


def _write_inside(puzzle: Any, held: Entries) -> Tokens:
    inside = {}
    for row in range(puzzle.rows):
        crossings = 0
        for col in range(puzzle.cols):
            crossings += held[row, col - 0.5]
            inside[row, col] = "x" if crossings % 2 else None
    return inside


def _read_inside(puzzle: Any, tokens: Tokens) -> Entries:
    _require_clue(puzzle, tokens, [cell for cell, token in tokens.items() if token != "x"])
    signs = {cell: token for cell, token in tokens.items() if token in ("x", UNDECIDED)}
    return _borders(puzzle, signs)


def _borders(puzzle: Any, labels: Tokens) -> Entries:
    sides = {edge: set(map(labels.get, puzzle.cells_of(edge))) for edge in puzzle.places}
    return {edge: len(both) - 1 for edge, both in sides.items() if UNDECIDED not in both}


def _read_areas(puzzle: Any, tokens: Tokens) -> Entries:
    for cell in (cell for cell, token in tokens.items() if token is None):
        raise WrongAnswer(cell, "blank", "is in no area")
    return _borders(puzzle, tokens)


def _write_labels(puzzle: Any, held: Entries) -> Tokens:
    return {cell: number for number, cells in enumerate(puzzle.areas(held), 1) for cell in cells}


def _read_sizes(puzzle: Any, tokens: Tokens) -> Entries:
    held = _read_areas(puzzle, tokens)
    if len(held) == len(puzzle.places) and not puzzle.check(puzzle.solution_of(held)):
        for cell, size in puzzle.sizes(held).items():
            if tokens[cell] != size:
                raise WrongAnswer(cell, tokens[cell], f"is not the size of its area, {size}")
    return held


def _write_exits(puzzle: Any, held: Entries) -> Tokens:
    tokens = {}
    for row, col in product(range(puzzle.rows), range(puzzle.cols)):
        taken = [way for way, (r, c) in _EXITS.items() if held.get((row + r / 2, col + c / 2))]
        tokens[row, col] = "x" if held.get((row, col)) else "".join(taken) or None
    return tokens


def _read_exits(puzzle: Any, tokens: Tokens) -> Entries:
    held = dict.fromkeys(puzzle.places, 0)
    exits = {c: t for c, t in tokens.items() if len(str(t)) == 2 and set(str(t)) <= _EXITS.keys()}
    shaded = [cell for cell, token in tokens.items() if token == "x" and cell in held]
    undecided = _undecided(puzzle, tokens)
    _require_clue(puzzle, tokens, sorted(tokens.keys() - exits.keys() - set(shaded)))
    for (row, col), token in exits.items():
        for way, back in zip("nsew", "snwe"):
            if way in token:
                other = row + _EXITS[way][0], col + _EXITS[way][1]
                is_met = back in exits.get(other, "") or other in undecided
                if (edge := between((row, col), other)) not in held or not is_met:
                    raise WrongAnswer((row, col), token, f"leads {way} to no line")
                held[edge] = 1
    for place in list(held) if undecided else ():
        if undecided.issuperset(puzzle.cells_of(place) if place not in tokens else [place]):
            del held[place]
    return held | dict.fromkeys(shaded, 1)


def _write_bridges(puzzle: Any, held: Entries) -> Tokens:
    return {
        cell: _BRIDGES["down" if place[0] % 1 else "across"][count]
        for place, count in held.items()
        for cell in (puzzle.cells_under(place) if count else ())
    }


def _read_bridges(puzzle: Any, tokens: Tokens) -> Entries:
    """No cell shows the bridges between islands that touch, so the numbers must tell them."""
    held, hidden = {}, []
    for place in puzzle.places:
        signs, cells = _BRIDGES["down" if place[0] % 1 else "across"], puzzle.cells_under(place)
        if not cells:
            hidden.append(place)
        elif tokens[cells[0]] in signs and all(tokens[cell] == tokens[cells[0]] for cell in cells):
            held[place] = signs.index(tokens[cells[0]])
        elif any(tokens[cell] != UNDECIDED for cell in cells):
            held[place] = 0
    explained = _write_bridges(puzzle, held)
    for cell, token in tokens.items():
        if (
            token in (1, 2, "a", "b")
            and cell not in explained
            and not puzzle.grid[cell[0]][cell[1]]
        ):
            raise WrongAnswer(cell, token, "is no part of a whole bridge")
    _require_clue(puzzle, tokens, [cell for cell in tokens if cell not in explained])
    return _completed(puzzle, held) if hidden and not _undecided(puzzle, tokens) else held


def _completed(puzzle: Any, held: Entries) -> Entries:
    from kakuro_cp.solving.session import Session

    model, places = puzzle.model(), puzzle.places
    domains = [1 << held[p] if p in held else mask for p, mask in zip(places, model.domains)]
    found = Session(model).search(domains, limit=1).solutions
    return dict(zip(places, found[0])) if found else dict.fromkeys(places, 0) | held


def _read_letters(puzzle: Any, tokens: Tokens) -> Entries:
    held = _read_shades(puzzle, tokens, list("lits"))
    if len(held) == len(puzzle.places) and not puzzle.check(puzzle.solution_of(held)):
        for cell, letter in puzzle.letters(held).items():
            if tokens[cell] not in ("x", letter.lower()):
                raise WrongAnswer(cell, tokens[cell].upper(), f"is part of the shape {letter}")
    return held


DIGITS = Notation(lambda puzzle, held: puzzle.numbers() | held, _read_digits)
SHADES = Notation(_write_shades, _read_shades)
EXITS = Notation(_write_exits, _read_exits)

NOTATIONS = {
    **dict.fromkeys(("kenken", "skyscrapers", "str8ts", "suguru", "samurai", "binairo"), DIGITS),
    "lits": Notation(lambda puzzle, held: puzzle.letters(held), _read_letters),
    "slitherlink": Notation(_write_inside, _read_inside),
    "masyu": EXITS,
    "yajilin": EXITS,
    "hashi": Notation(_write_bridges, _read_bridges),
    "shikaku": Notation(_write_labels, _read_areas),
    "fillomino": Notation(lambda puzzle, held: puzzle.sizes(held), _read_sizes),
}
"""Every other kind has `SHADES`."""


def answer_rows(puzzle: Any, solution: Grid) -> Rows:
    tokens = NOTATIONS.get(puzzle.kind, SHADES).write(puzzle, puzzle.entries(solution))
    cells = [[tokens.get((row, col)) for col in range(puzzle.cols)] for row in range(puzzle.rows)]
    return [forms.size_line(puzzle), *cells]


def read_state(puzzle: Any, lines: Sequence[Line]) -> Grid:
    """As `read_answer`. But a player who writes no ? means it by a blank, until all is done."""
    with suppress(WrongAnswer):
        state = read_answer(puzzle, lines)
        if any(None in row for row in state) or not puzzle.check(state):
            return state
    return read_answer(puzzle, lines, blanks_are_open=not puzzle.takes_givens)


def read_answer(puzzle: Any, lines: Sequence[Line], blanks_are_open: bool = False) -> Grid:
    """Rows of tokens, with or without the size above them, or what `show` wrote.

    An undecided place holds None.
    """
    if puzzle.has_edges and lines and all(line.text.startswith(MARGIN.strip()) for line in lines):
        return _read_picture(puzzle, lines, blanks_are_open)
    if len(lines) == puzzle.rows + 1:
        size, *lines = lines
        if (found := forms.read_size(puzzle.kind, size)[:2]) != (puzzle.rows, puzzle.cols):
            cause = (
                f"the answer is {found[0]}x{found[1]}, but the puzzle {puzzle.rows}x{puzzle.cols}"
            )
            raise PuzzleError(cause, size.number)
    if len(lines) != puzzle.rows:
        raise PuzzleError(f"the answer has {len(lines)} lines, but the puzzle {puzzle.rows} rows")
    body = Body(iter(lines), puzzle.rows, puzzle.cols)
    rows = body.block("the answer", puzzle.rows, puzzle.cols, forms.square)
    tokens = {(r, c): token for r, row in enumerate(rows) for c, token in enumerate(row)}
    notation = NOTATIONS.get(puzzle.kind, SHADES)
    if blanks_are_open:
        printed = {} if notation.read is _read_sizes else puzzle.squares()
        tokens |= {c: UNDECIDED for c, token in tokens.items() if token in (None, printed.get(c))}
    solution: Grid = puzzle.solution_of(notation.read(puzzle, tokens))
    return solution


def _read_picture(puzzle: Any, lines: Sequence[Line], blanks_are_open: bool) -> Grid:
    canvas, held = [line.text[len(MARGIN) :] for line in lines], {}
    for place in puzzle.places:
        row, col = puzzle.spot(place)
        sign = canvas[row][col : col + 1] if row < len(canvas) else ""
        if sign != UNDECIDED:
            held[place] = {"-": 1, "|": 1, "x": 1, "=": 2, "H": 2}.get(sign, 0)
    solution: Grid = puzzle.solution_of(held)
    redrawn = puzzle.show(solution).splitlines()
    for line, expected in zip(lines, [*redrawn, ""]):
        is_same = line.text.replace("+", ".") == expected.replace("+", ".")
        if not is_same or len(lines) < len(redrawn):
            cause = f"this is no picture of an answer to the puzzle, from {quoted(line.text)} on"
            raise PuzzleError(cause, line.number)
    if blanks_are_open:
        solution = puzzle.solution_of({place: value for place, value in held.items() if value})
    return solution
