"""A player's state: reading it, and finding the mistakes in it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from kakuro_cp.api import count
from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.answers import parse_state
from kakuro_cp.formats.sudoku.pencil_marks import Marked, filled_cells, read_marks
from kakuro_cp.language.messages import Fitting, Message, Series, say
from kakuro_cp.language.phrases import as_noun
from kakuro_cp.model import Constraint, Model
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.partial import partial_violations
from kakuro_cp.puzzles.pencil import Entries, PencilPuzzle
from kakuro_cp.reasoning.following import DEAD_END
from kakuro_cp.reasoning.setting import Setting
from kakuro_cp.reasoning.steps import Step
from kakuro_cp.reasoning.worksheet import Worksheet
from kakuro_cp.shared.arguments import as_tuple, whole_number
from kakuro_cp.shared.masks import mask_of
from kakuro_cp.shared.words import Cell, cell_name, sentence
from kakuro_cp.solving.session import Session

BROKEN_RULE = "broken rule"


class State(NamedTuple):
    """The digits in the grid, givens included, and the pencil marks as masks."""

    entries: dict[Cell, int]
    marks: dict[Cell, int]


def read_state(puzzle: GridPuzzle, state: Any) -> State:
    white, top = puzzle.cells, 0 if state is None else len(puzzle.layout().symbols)
    found = State({cell: given for cell, given in white.items() if given}, {})
    for cell, value in _contents(puzzle, state):
        what = f"the state at {cell_name(cell)}"
        if value is None or _is_own_square(puzzle, cell, value):
            continue
        if isinstance(value, Iterable) and not isinstance(value, str):
            content, into = mask_of(whole_number(v, what, 1, top) for v in value), found.marks
        else:
            content, into = whole_number(value, what, 0, top), found.entries
        if content and cell not in white:
            inside = cell[0] < puzzle.rows and cell[1] < puzzle.cols
            fault = "not a white cell" if inside else "outside the grid"
            raise PuzzleError(f"the state fills {cell_name(cell)}, which is {fault}")
        if content and (into is found.entries or not white[cell]):
            into[cell] = content
    return found


def read_entries(puzzle: PencilPuzzle, state: Any) -> Entries:
    """The decided places of a puzzle of shades or lines."""
    if state is None:
        return {}
    entries = puzzle.entries(parse_state(state, puzzle) if isinstance(state, str) else state)
    most = len(puzzle.layout().symbols)
    for place, value in entries.items():
        whole_number(value, f"the state at {cell_name(place)}", 0, most)
    return entries


def marked_puzzle(text: str) -> tuple[GridPuzzle, Marked] | None:
    """The puzzle and the state of pencil marks that come alone; None for any other text.

    The marks do not say which digits were given, so all the filled cells are taken as givens.
    """
    if (marked := read_marks(text)) is None:
        return None
    puzzle = filled_cells(marked)
    if (solutions := count(puzzle, 2)) != 1:
        raise PuzzleError(
            f"the filled cells of these pencil marks have {'several' if solutions else 'no'} "
            "solutions; give the puzzle first, and the marks as its state"
        )
    return puzzle, marked


def _is_own_square(puzzle: GridPuzzle, cell: Cell, value: Any) -> bool:
    """A state that is a copy of the grid repeats the squares that take no digit."""
    row, col = cell
    if row >= puzzle.rows or col >= puzzle.cols or isinstance(value, int):
        return False
    return type(value) is type(puzzle.grid[row][col])


def _contents(puzzle: GridPuzzle, state: Any) -> Iterator[tuple[Cell, Any]]:
    if isinstance(state, str):
        state = parse_state(state, puzzle)
    elif isinstance(state, GridPuzzle):
        state = state.filled(None)
    if isinstance(state, Mapping):
        for key, value in state.items():
            if not (isinstance(key, tuple) and len(key) == 2):
                raise PuzzleError(f"a state's keys are (row, col), not {quoted(key)}")
            yield (whole_number(key[0], "a row", 0), whole_number(key[1], "a column", 0)), value
    elif state is not None:
        if not isinstance(state, Iterable):
            raise PuzzleError(f"the state must be a grid, a mapping or text, not {quoted(state)}")
        rows = [as_tuple(row, "a row of the state") for row in as_tuple(state, "the state")]
        if len(rows) != puzzle.rows or any(len(row) != puzzle.cols for row in rows):
            raise PuzzleError(f"the state must have {puzzle.rows} rows of {puzzle.cols} cells")
        yield from (((r, c), value) for r, row in enumerate(rows) for c, value in enumerate(row))


def _broken_constraint(puzzle: GridPuzzle, digits: Mapping[int, int]) -> Constraint | None:
    """One whose cells are all filled. A subclass may add it to `model`, and not to `check`."""
    model = puzzle.model()
    domains = [1 << digits[v] if v in digits else mask for v, mask in enumerate(model.domains)]
    filled = [c for c in model.constraints if all(v in digits for v in c.variables)]
    conflict = Session(Model(domains, filled)).propagate().conflict
    return None if conflict is None else filled[conflict]


def board_at(puzzle: GridPuzzle, state: State, language: str) -> Worksheet:
    board = Worksheet(puzzle, setting=Setting(puzzle, language))
    board.enter(state.entries)
    for (row, col), marks in state.marks.items():
        board.remove(row * board.cols + col, ~marks)
    return board


def first_mistake(board: Worksheet, state: State, solution: Sequence[int]) -> Step | None:
    """A broken rule comes before a legal entry that cannot be completed."""
    puzzle, entries, cols = board.puzzle, state.entries, board.cols
    language = board.setting.language
    placed = [(row * cols + col, digit) for (row, col), digit in entries.items()]
    position = board.now()._replace(placed=placed, known=len(placed))
    wrong = sorted((r, c) for (r, c), digit in entries.items() if digit != solution[r * cols + c])

    def mistake(technique: str, text: Message | str, cells: Sequence[Cell]) -> Step:
        erase = tuple((*cell, entries[cell]) for cell in cells if cell in wrong)
        said = sentence(say(text, language))
        return Step(technique, said, tuple(cells), (), erase, position, language=language)

    if wrong:
        if violation := next(iter(partial_violations(puzzle, position.grid())), None):
            return mistake(BROKEN_RULE, violation.message, violation.cells)
        if rule := _broken_constraint(puzzle, dict(placed)):
            cells = [divmod(variable, cols) for variable in dict.fromkeys(rule.variables)]
            return mistake(BROKEN_RULE, Message("mistake.broken", rule=as_noun(rule.label)), cells)
        named = [Message("cell.entry", cell=c, digit=puzzle.symbol(entries[c])) for c in wrong]
        text = Fitting(
            Message("mistake.entries", entries=Series(named, "or")),
            Message("mistake.many_entries", count=len(wrong), first=named[0]),
        )
        return mistake(DEAD_END, text, wrong)
    lacking = [(r, c) for (r, c), m in state.marks.items() if not m >> solution[r * cols + c] & 1]
    if lacking:
        text = Fitting(
            Message("mistake.marks", cells=lacking),
            Message("mistake.many_marks", count=len(lacking), first=lacking[0]),
        )
        return mistake(DEAD_END, text, lacking)
    return None
