"""The project's own text: a first line that names the kind and its options, then the puzzle.

Below that line comes any format of that kind, so this module reads only the line itself.
"""

import csv
import io
import re
from collections.abc import Sequence
from difflib import get_close_matches

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.reading import PADDING, ReadOptions, title_lines
from kakuro_cp.formats.source import Line
from kakuro_cp.formats.sudoku import alphabets
from kakuro_cp.formats.sudoku import blocks as sudoku_blocks
from kakuro_cp.formats.sudoku.blocks import DIAGONAL, JIGSAW, KILLER, VARIANTS
from kakuro_cp.formats.writing import leading_clues, text_of
from kakuro_cp.puzzles.bar_views import BarViews
from kakuro_cp.puzzles.base import Grid, Puzzle, aligned
from kakuro_cp.puzzles.flea import Flea
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.kinds import BUILT_IN, PENCIL
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.shared.levels import LEVELS

RULE, FREE_LINES = "unique-combinations", "free-lines"

_HEADER = re.compile(
    rf'[\s,;"]*(({"|".join(BUILT_IN)})(?![^\s,;"])|diagonal sudoku[\s,;"]*$)', re.IGNORECASE
)
_PENCIL_HEADER = re.compile(rf'[\s,;"]*({"|".join(PENCIL).replace("-", "[- ]")})[\s,;"]*', re.I)
_FLEA_OPTIONS = re.compile(r"([0-9]{1,9})? ?(?:max-length=([0-9]{1,9}))?")
_NUMBER = re.compile(r"(?:no?\.?|nr\.?|n°|\W*)[0-9][\W0-9x]*")
_LEVELS = {
    *LEVELS,
    "beginner",
    "simple",
    "moderate",
    "intermediate",
    "difficult",
    "fiendish",
    "evil",
}
_COLUMN = re.compile(r"(solution|answer|rating|difficulty|level|id|source|name|clue|rule)s?")


def _words(text: str) -> list[str]:
    words = re.findall(f"[^{PADDING}]+", text[:1000])
    return words[::-1] if [word.lower() for word in words] == [DIAGONAL, "sudoku"] else words


def is_header(text: str) -> bool:
    """Whether a line names a kind with options, right or wrong, and is not a title."""
    if not _HEADER.match(text):
        return bool(_PENCIL_HEADER.fullmatch(text))
    kind, *options = _words(text)
    if not options or (kind in BUILT_IN and kind not in ("kakuro", "sudoku")):
        return True
    if kind.lower() == "flea":
        return bool(_FLEA_OPTIONS.fullmatch(" ".join(options)))
    if kind == "sudoku" and options[0] in VARIANTS and len(options) > 1:
        return not all(_is_label(word.lower(), text) for word in options[1:]) or DIAGONAL in options
    if kind.lower() == "sudoku" and [option.lower() for option in options] == [DIAGONAL]:
        return True
    # A misspelt option must not pass for a title, or the rule would silently be dropped.
    return bool(
        any(option.lower() in (RULE, FREE_LINES) for option in options)
        or get_close_matches(" ".join(options[:2]).lower(), [RULE, FREE_LINES], cutoff=0.7)
        or (kind.islower() and re.fullmatch(r"unique|[a-z]+[-_=][\w=-]+", options[0]))
        or (len(options) == 1 and alphabets.from_name(options[0]))
        or (len(options) == 1 and kind.islower() and not _is_label(options[0].lower(), text))
    )


def _is_label(word: str, text: str) -> bool:
    """Whether the word after a kind cannot be a rule: a number, a level, or a table's column."""
    is_column = any(delimiter in text for delimiter in ",;\t")
    return bool(
        word.strip("()[]") in _LEVELS
        or _NUMBER.fullmatch(word)
        or not any(map(str.isalnum, word))
        or (is_column and _COLUMN.fullmatch(word))
    )


def detect(head: Sequence[Line]) -> bool:
    return any(is_header(text) for _, text in head)


def names_variant(head: Sequence[Line]) -> bool:
    return any(DIAGONAL in text.lower() and is_header(text) for _, text in head[:5])


def read_header(text: str, options: ReadOptions) -> ReadOptions | Flea:
    """What the line says about the text below it. A flea is complete in this one line."""
    kind, *words = (word.lower() for word in _words(text))
    if _PENCIL_HEADER.fullmatch(text):
        kind, words = "-".join([kind, *words]), []
    if options.kind not in (None, kind):
        raise PuzzleError(f"the text says {kind}, but {options.kind} was asked for")
    if kind == "flea":
        if not (match := _FLEA_OPTIONS.fullmatch(" ".join(words))):
            raise PuzzleError("a flea is written like 'flea 8' or 'flea 8 max-length=12'")
        return Flea(int(match[1] or 8), int(match[2]) if match[2] else None, options.title)
    options = options._replace(kind=kind)
    for option in words:
        if kind == "kakuro" and option == RULE:
            options = options._replace(unique_combinations=options.unique_combinations is not False)
        elif kind == "kakuro" and option == FREE_LINES:
            options = options._replace(free_lines=True)
        elif kind == "sudoku" and option in VARIANTS:
            options = options._replace(variants=(*options.variants, option))
        elif kind == "sudoku" and (alphabet := alphabets.from_name(option)):
            options = options._replace(alphabet=alphabet)
        else:
            known = {
                "kakuro": f"{RULE} and {FREE_LINES}",
                "sudoku": f"{DIAGONAL}, {JIGSAW}, {KILLER} and an alphabet such as 0-F",
            }
            raise PuzzleError(
                f"unknown option {quoted(option)}; {kind} takes {known.get(kind, 'none')}"
            )
    return options


def _header(puzzle: Puzzle, variants: Sequence[str] = ()) -> str:
    options: Sequence[object] = []
    if isinstance(puzzle, Kakuro):
        options = [RULE] * puzzle.unique_combinations + [FREE_LINES] * puzzle.free_lines
    elif isinstance(puzzle, Sudoku) and alphabets.is_standard(puzzle.alphabet):
        options = [alphabets.name_of(puzzle.alphabet)]
    elif isinstance(puzzle, Flea):
        limit = [] if puzzle.max_length is None else [f"max-length={puzzle.max_length}"]
        options = [puzzle.modulus, *limit]
    return " ".join(map(str, [puzzle.kind, *variants, *options]))


def _cells(puzzle: Kakuro | Sudoku, format: str, solution: Grid | None) -> list[list[str]]:
    if isinstance(puzzle, Kakuro):
        return [[str(s or ".") for s in row] for row in leading_clues(puzzle, format, solution)]
    symbol = puzzle.symbol if alphabets.is_standard(puzzle.alphabet) else lambda n: str(n or ".")
    return [list(map(symbol, row)) for row in solution or puzzle.grid]


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    """A grid's solution fills its cells. Any other follows as a comment."""
    body: list[str] = []
    variants: list[str] = []
    if isinstance(puzzle, Sudoku) and puzzle.is_variant and sudoku_blocks.holds(puzzle):
        variants = sudoku_blocks.variants_of(puzzle)
    if isinstance(puzzle, Sudoku) and {JIGSAW, KILLER}.intersection(variants):
        body = [sudoku_blocks.write(puzzle, _cells(puzzle, "text", solution))]
    elif isinstance(puzzle, Kakuro | Sudoku):
        cells = _cells(puzzle, "text", solution)
        packed = isinstance(puzzle, Sudoku) and puzzle.rows <= 9
        body = ["".join(row) for row in cells] if packed else [aligned(cells)]
    else:
        answer: Sequence[Sequence[object]] = [solution] if solution else []
        if isinstance(puzzle, BarViews):
            rows = (puzzle.rows, puzzle.cols), puzzle.front, puzzle.side
            body, answer = [" ".join(map(str, row)) for row in rows], solution or []
        body += ["# " + " ".join(map(str, row)) for row in answer]
    return text_of([_header(puzzle, variants), *title_lines(puzzle), *body])


def write_csv(puzzle: Kakuro | Sudoku, solution: Grid | None) -> str:
    """The same cells for a spreadsheet. A Sudoku in plain digits needs no first line."""
    rows = _cells(puzzle, "csv", solution)
    if isinstance(puzzle, Sudoku):
        rows = [[cell.strip(".") for cell in row] for row in rows]
    header = _header(puzzle)
    if header != "sudoku":
        rows.insert(0, [header])
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(rows)
    return output.getvalue()
