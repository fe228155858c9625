"""The rule that no input is lost: each line and field is part of a puzzle, a remark, or an error.

A reader says which lines made each puzzle, and which fields of them it left. It may pass over
anything else, because all the rest comes here, and only what is plainly a remark gets through.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from operator import eq

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.reading import (
    PADDING,
    TITLE_MARK,
    Item,
    Parsed,
    Read,
    ReadOptions,
    is_comment,
    repeats,
)
from kakuro_cp.formats.rule_names import is_classic, rules_in_words, rules_named, states_rule
from kakuro_cp.formats.source import Line
from kakuro_cp.formats.sudoku.grid import PROGRESS, SAVED_MOVE
from kakuro_cp.formats.text import is_header
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.shared.limits import MAX_PUZZLE_CHARS

# These patterns are compiled when first used, as a file that is one puzzle needs none of them.
# A Sudoku in one field: its cells, or the number to which a spreadsheet has rounded them.
_CELLS = (
    r"(?<![0-9._*?xX·-])(?=[._*?xX·-]*+[0-9])[0-9._*?xX·-]{36}|\.{81}|[0-9]E\+[3-9][0-9]\b"
    r"|(?<![\w./=-])(?=0*[1-4.]+0|[1-4]*\.)(?=[0.]{0,15}[1-4])[0-4.]{16}(?![\w.])"
)
_SIGN_OF_A_PUZZLE = (
    r"""(?<![^\s,;|"])(?:[0-9]+\\[0-9]*|\\[0-9]+)(?![^\s,;|"])"""  # A cross-sum's clue
    r'|"(?:kind|puzzle|givens|grid|board|clues|cages|cells)"\s*:|\[\s*\[\s*[0-9"{]'
    r"|<game\b|^pzprv3|^flea [0-9]"
    r"|/p(?:\.html)?\?\w+/[0-9]|N4Ig[\w+/%]{20}"  # Links
)
# Too long for a word, a path or a hash: a letter for each cell's region, or another program's code.
_CODE = r'(?<![^\s,;"])(?![0-9a-f]{128}\b)(?:(?![/,;"])[!-~]){70,}+(?!/)'
_NUMBERS = r"""[-0-9.xX_*?·\s,;|!"'()\[\]{}\u2500-\u257f]*"""
_LETTERS = r"[-.0-9A-Ya-y]{1,2}([\s,;|]+[-.0-9A-Ya-y]{1,2}){3,}|[-.0-9A-Pa-p]{4,25}"
_DATE = r"(19|20)[0-9]{6}|[0-9]{1,4}([-.])[0-9]{1,2}\2[0-9]{1,4}"
_COLUMN_LABELS = "".join(map(str, range(26)))
ASK_FOR_KIND = "for another kind of puzzle, name the kind in a first line, or with --kind (kind=)"
_MAP_OF_REGIONS = (
    "this grid or the one above is a map of regions, and no Sudoku of its own; put it below the "
    "givens, and the line 'sudoku jigsaw' above them"
)
_FEWEST_ROWS = 3
_LONGEST_NUMBER = 6


class Ledger:
    """Follows a text through `read`, and gives an error for whatever that loses.

    A puzzle's own answer, or the same puzzle in another format, is no loss.
    """

    def __init__(self, read: Read, options: ReadOptions, *, rereads: bool = True) -> None:
        self._read, self._options, self._rereads = read, options, rereads
        self._pending: deque[Line] = deque()
        self._characters = 0
        self._previous: Item | None = None
        self._named_rules: dict[str, Line] = {}
        self._prose = ""

    def items(self, lines: Iterable[Line]) -> Iterator[Item]:
        pending, is_map = self._pending, False
        for item in self._read(self._recorded(lines), self._options):
            self._characters, follows_map, is_map = 0, is_map, False
            if isinstance(item, PuzzleError):
                self._note_rules(self._unused(item.line or 0, set()))
            else:
                is_only_line = len(pending) == 1 and pending[0].number == item.line
                if is_only_line or (len(pending) == len(item.lines) and [*pending] == item.lines):
                    pending.clear()
                elif unused := self._unused(*_lines_used(item)):
                    self._note_rules(unused)
                    yield from self._losses(unused, item)
                if self._prose and isinstance(item.puzzle, Sudoku) and not _has_prose(item.puzzle):
                    item.puzzle, item.cells = item.puzzle.with_ruleset(self._prose), ""
                # A list may be long, and few of its puzzles have two 1s in succession.
                is_map = (not item.cells or "11" in item.cells) and _is_map(item.puzzle)
                if follows_map or (is_map and self._previous):
                    item, is_map = PuzzleError(_MAP_OF_REGIONS, item.line), False
                elif item.spare or self._named_rules:
                    item = self._refusal(item) or item
            self._previous = item
            yield item
        yield from self._last_errors(list(pending))

    def _recorded(self, lines: Iterable[Line]) -> Iterator[Line]:
        record = self._pending.append
        for line in lines:
            if length := len(line.text):
                record(line)
            self._characters += length + 1
            if self._characters > MAX_PUZZLE_CHARS:
                cause = f"a single puzzle may take {MAX_PUZZLE_CHARS:,} characters at most"
                raise PuzzleError(cause, line.number)
            yield line

    def _unused(self, last: int, used: set[int]) -> list[Line]:
        unused = []
        while self._pending and self._pending[0].number <= last:
            if (line := self._pending.popleft()).number not in used:
                unused.append(line)
        return unused

    def _last_errors(self, unused: list[Line]) -> Iterator[PuzzleError]:
        if self._previous is None:
            yield nothing_found(unused, self._options)
        elif unused and isinstance(self._previous, Parsed):
            yield from self._losses(unused, self._previous)
            self._named_rules.clear()
            self._prose = ""
            self._note_rules(unused)
            if self._prose:  # It comes too late to join the puzzle.
                self._named_rules["in words"] = Line(unused[0].number, self._prose)
            if error := self._unstated_rule(self._named_rules.items(), self._previous.puzzle):
                yield error

    def _losses(self, unused: list[Line], following: Parsed) -> Iterator[PuzzleError]:
        """The lines after an error may be the rest of its puzzle, so it speaks for them."""
        if isinstance(self._previous, PuzzleError):
            return
        near = self._previous or following
        suspects = _suspects(unused, near)
        if suspects and not self._repeat(suspects, [near, following]):
            number, text = suspects[0]
            if is_comment(text) and "\\" not in text:
                cause = "this comment holds a puzzle, or a part of one; delete it, or only its #"
            else:
                cause = (
                    f"this puzzle is in another format than that of line {near.line}, or is "
                    f"damaged: {quoted(text)}; give each format a file of its own"
                )
            yield PuzzleError(cause, number)

    def _repeat(self, lines: list[Line], neighbours: list[Parsed]) -> bool:
        """Whether these lines hold nothing but a neighbouring puzzle, or its answer."""
        if not self._rereads:
            return False
        bare = [Line(n, text if "\\" in text else text.lstrip("# ")) for n, text in lines]
        return all(
            isinstance(item, Parsed) and any(repeats(item.puzzle, n.puzzle) for n in neighbours)
            for item in Ledger(self._read, self._options, rereads=False).items(bare)
        )

    def _note_rules(self, remarks: list[Line]) -> None:
        """A title speaks for every puzzle below it, until a line says what they are instead."""
        headers = [line for line in remarks if is_header(line.text)]
        if headers or any(is_classic(line.text) for line in remarks):
            self._named_rules.clear()
            self._prose = ""
        self._prose = rules_in_words(line.text for line in remarks) or self._prose
        for line in remarks:
            # This is how we write a title, which may be anything, below the rules that hold.
            if not (headers and line.text.startswith(TITLE_MARK)):
                self._named_rules |= dict.fromkeys(rules_named(line.text), line)

    def _refusal(self, found: Parsed) -> PuzzleError | None:
        named, error = [*self._named_rules.items()], None
        for field in found.spare:
            if not _is_plain_remark(field):
                line = Line(found.line, field)
                named += [(rule, line) for rule in rules_named(field)]
                error = error or self._lost_field(line, found)
        if named and not error:
            error = self._unstated_rule(named, found.puzzle)
        if error:
            error.row = found.row
        else:
            self._named_rules.clear()
        return error

    def _lost_field(self, field: Line, found: Parsed) -> PuzzleError | None:
        # Beside rules in prose stand their drawings, and the same refusal covers both.
        may_be_drawing = self._options.typed_rules or _has_prose(found.puzzle)
        is_cells = re.search(_CELLS, field.text) or field.text.isalpha()
        is_suspect = _holds_puzzle(field.text) and (is_cells or not may_be_drawing)
        if not is_suspect or self._repeat([field], [found]):
            return None
        cause = f"beside the puzzle stands {quoted(field.text)}, which is not its answer"
        return PuzzleError(f"{cause}, and may be another puzzle, regions or cages", field.number)

    def _unstated_rule(
        self, named: Iterable[tuple[str, Line]], puzzle: Puzzle
    ) -> PuzzleError | None:
        if self._options.typed_rules or _has_prose(puzzle):
            return None
        for rule, line in named:
            if not states_rule(puzzle, rule, self._options.unique_combinations):
                return PuzzleError(
                    f"{quoted(line.text.strip(PADDING))} names a rule, {rule}, that was not read; "
                    "state it in a first line such as 'sudoku diagonal', or in an f-puzzles link, "
                    "or pass over it with --typed-rules (typed_rules=True)",
                    line.number,
                )
        return None


def nothing_found(lines: Iterable[Line], options: ReadOptions) -> PuzzleError:
    line = next((line for line in lines if line.text.strip()), None)
    if line is None:
        return PuzzleError("there is no puzzle: the text is empty")
    expected = " ".join(filter(None, [options.kind, "puzzle"]))
    format = f"the {options.format} format" if options.format else "a known format"
    cause = f"found no {expected} in {format}, from {quoted(line.text)} on"
    return PuzzleError(cause, line.number)


def _is_map(puzzle: Puzzle) -> bool:
    """A jigsaw's regions, above or below its givens, can pass for a Sudoku of their own."""
    if not isinstance(puzzle, Sudoku):
        return False
    size, labels = puzzle.rows, [*chain(*puzzle.grid)]
    if any(labels.count(label) != size for label in set(labels)):
        return False
    alike = sum(map(eq, labels, labels[1:])) + sum(map(eq, labels, labels[size:]))
    return alike >= size * (size - 1)


def _lines_used(found: Parsed) -> tuple[int, set[int]]:
    """The last of them, and all. A reader may have joined them into one."""
    used = {number for number, _ in found.lines} | {found.line}
    for number, text in found.lines[:1]:
        used.update(range(number, number + text.count("\n") + 1))
    return max(used), used


def _suspects(unused: list[Line], above: Parsed) -> list[Line]:
    """Those of the lines that could be a puzzle or a part of one."""
    suspects, is_certain, progress = [], False, 0
    for line in unused:
        text = line.text.strip(PADDING)
        bare = text.lstrip("# ")
        if text.startswith(TITLE_MARK):
            continue
        if PROGRESS.fullmatch(text) and isinstance(above.puzzle, Sudoku):
            progress = above.puzzle.rows
        elif _holds_puzzle(bare):
            suspects.append(line)
            is_certain = True
        elif progress:
            progress -= 1
        # An answer that fills no grid is written as comments.
        elif _is_row(bare) and (text == bare or isinstance(above.puzzle, GridPuzzle)):
            suspects.append(line)
            is_certain = is_certain or (text == bare and _is_too_long_for_a_title(text))
    return suspects if is_certain or len(suspects) >= _FEWEST_ROWS else []


def _holds_puzzle(text: str) -> bool:
    if re.search(_CELLS, text) or re.search(_SIGN_OF_A_PUZZLE, text):
        return True
    is_many_numbers = len(text) > 80 and re.fullmatch(_NUMBERS, text) and _is_row(text)
    codes = (code for code in re.findall(_CODE, text) if len(set(filter(str.isalnum, code))) > 3)
    return bool(is_many_numbers) or any(codes)


@lru_cache(maxsize=1024)
def _is_plain_remark(field: str) -> bool:
    is_short_number = len(field) < 16 and field.replace(".", "").isdigit()
    return is_short_number or not (rules_named(field) or _holds_puzzle(field))


def _is_row(text: str) -> bool:
    if re.fullmatch(_DATE, text) or SAVED_MOVE.fullmatch(text):
        return False
    if re.fullmatch(_NUMBERS, text):
        return bool(re.search(r"[0-9]|^[. ]{4,}$", text))
    return bool(re.fullmatch(_LETTERS, text))


def _is_too_long_for_a_title(row: str) -> bool:
    """Whether one row alone is more than a puzzle's number, its size, or its columns' labels."""
    cells = re.findall(r"[0-9.]+", row)
    if not re.fullmatch(_NUMBERS, row) or "".join(cells) in _COLUMN_LABELS:
        return False
    return len(cells) > 3 or sum(map(len, cells)) > _LONGEST_NUMBER


def _has_prose(puzzle: Puzzle) -> bool:
    return isinstance(puzzle, Sudoku) and bool(puzzle.preamble.unread)
