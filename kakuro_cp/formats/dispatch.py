"""Hand each section of a text to its reader, and stream the puzzles out of them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, dropwhile, groupby

from kakuro_cp.errors import PuzzleError, quoted, unknown_name
from kakuro_cp.formats import detection, text
from kakuro_cp.formats.accounting import ASK_FOR_KIND, Ledger, nothing_found
from kakuro_cp.formats.reading import (
    Item,
    Parsed,
    ReadOptions,
    is_blank,
    is_comment,
    title_of,
)
from kakuro_cp.formats.registry import (
    BLOCKS,
    DOCUMENTS,
    KINDS,
    READABLE,
    READERS,
    SUDOKU_GRID,
    Reader,
)
from kakuro_cp.formats.source import Line
from kakuro_cp.formats.sudoku import blocks as sudoku_blocks
from kakuro_cp.puzzles.flea import Flea
from kakuro_cp.puzzles.kinds import kind_named
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.shared.words import indefinite


def validated(options: ReadOptions) -> ReadOptions:
    if options.kind is not None and options.kind not in KINDS:
        kind_named(options.kind)
    if options.format is not None and options.format not in READABLE:
        raise unknown_name("format", options.format, READABLE)
    return options


def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    """Each puzzle or error in turn, and at least one of them."""
    try:
        for item in Ledger(_read_whole, options).items(lines):
            if options.kind and isinstance(item, Parsed) and item.kind != options.kind:
                cause = f"this is {indefinite(item.kind)} puzzle, but {options.kind} was asked for"
                item = PuzzleError(cause, item.line)
            if options.typed_rules and isinstance(item, Parsed) and not item.cells:
                item.puzzle = item.puzzle.typed_only()
            yield item
    except PuzzleError as error:
        yield error


def _read_whole(source: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    lines = iter(source)
    head = detection.head_of(lines)
    reader = _choose(head, options)
    is_whole_file = reader in DOCUMENTS and not text.names_variant(head)
    if not is_whole_file and text.detect(head):
        return _read_sections(chain(head, lines), options)
    if options.kind == "flea" and not reader:
        return _read_sections((Line(n, f"flea {t}") for n, t in chain(head, lines) if t), options)
    items = _read_with(reader, head, lines, options) if reader else iter(())
    if options.kind is None and not is_whole_file and detection.is_puzzlekit_form(head):
        return _asking_for_the_kind(items, head, options)
    return items


def _asking_for_the_kind(
    items: Iterator[Item], head: list[Line], options: ReadOptions
) -> Iterator[Item]:
    """What is no Sudoku or cross-sum may be any pencil puzzle, and that is never guessed."""
    first = next(items, None) or nothing_found(head, options)
    if isinstance(first, Parsed) and (flaw := detection.sudoku_flaw(head, first)):
        first = PuzzleError(f"this is no well-formed Sudoku, as {flaw}", first.line)
    if isinstance(first, PuzzleError):
        first.cause += f"; {ASK_FOR_KIND}"
    yield first
    yield from items


def _read_with(
    reader: Reader, head: list[Line], rest: Iterator[Line], options: ReadOptions
) -> Iterator[Item]:
    items = reader.read(chain(head, rest), options)
    is_last_resort = reader is SUDOKU_GRID and not (options.kind or options.format)
    return _without_misleading_errors(items, head, options) if is_last_resort else items


def _without_misleading_errors(
    items: Iterator[Item], head: list[Line], options: ReadOptions
) -> Iterator[Item]:
    """Almost any rows of digits reach the Sudoku reader, whose errors may then mislead."""
    first = next(items, None)
    if isinstance(first, PuzzleError) and not detection.resembles_sudoku(head):
        yield nothing_found(head, options)
        items = dropwhile(lambda item: isinstance(item, PuzzleError), items)
    elif first is not None:
        yield first
    yield from items


@cache
def _readers(format: str | None, kind: str | None) -> list[Reader]:
    named = [r for r in READERS if format in (None, *r.names)]
    return [r for r in named if kind in (None, *r.kinds) or "json" in r.names]


def _choose(head: Sequence[Line], options: ReadOptions) -> Reader | None:
    if not head:
        return None
    allowed = _readers(options.format, options.kind)
    for reader in allowed:
        if reader.detect(head):
            return reader
    # What the caller named is read even when it is unrecognisable, to say what is wrong with it.
    if options.format not in (None, "text", "csv", "grid"):
        return allowed[0] if allowed else None
    return next((r for r in allowed if "text" in r.names), None) if options.kind else None


def _read_sections(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    """The project's own text: each header line governs the lines up to the next."""
    current: Line | None = None

    def header_above(line: Line) -> Line | None:
        nonlocal current
        current = line if text.is_header(line.text) else current
        return current

    title = ""
    for header, section in groupby(lines, header_above):
        body = (line for line in section if line is not header)
        head = detection.head_of(body)
        found = False
        for item in _read_section(header, head, body, options._replace(title=title)):
            found = True
            yield item
        title = "" if found else _title_in(head)
        # A capitalised "Kakuro" with nothing below it is a title for what follows.
        if not found and header is not None and header.text.islower():
            yield PuzzleError(f"no puzzle follows {quoted(header.text)}", header.number)


def _read_section(
    header: Line | None, head: list[Line], rest: Iterator[Line], options: ReadOptions
) -> Iterator[Item]:
    if header is not None:
        try:
            said = text.read_header(header.text, options)
        except PuzzleError as error:
            yield error.at(header.number)
            return
        if isinstance(said, Flea):
            comments = [line for line in head if is_comment(line.text) or is_blank(line.text)]
            title = _title_in(comments) or said.title
            yield Parsed(header.number, Flea(said.modulus, said.max_length, title))
            for line in head:
                if line not in comments:
                    yield PuzzleError("a flea is one line, but more text follows it", line.number)
                    break
            return
        options = said
    has_blocks = set(options.variants) - {sudoku_blocks.DIAGONAL}
    if reader := BLOCKS if has_blocks else _choose(head, options):
        items = _read_with(reader, head, rest, options)
        is_diagonal = sudoku_blocks.DIAGONAL in options.variants
        yield from map(_with_diagonals, items) if is_diagonal else items


def _with_diagonals(item: Item) -> Item:
    if isinstance(item, PuzzleError):
        return item
    if not isinstance(puzzle := item.puzzle, Sudoku):
        return PuzzleError(
            f"the text says sudoku, but this is {indefinite(item.kind)} puzzle", item.line
        )
    try:
        item.puzzle = puzzle.changed(rules=(*puzzle.rules, *sudoku_blocks.diagonals()))
    except PuzzleError as error:
        return error.at(item.line)
    item.cells = ""
    return item


def _title_in(lines: Iterable[Line]) -> str:
    title = ""
    for line in lines:
        title = title_of(line.text, title)
    return title
