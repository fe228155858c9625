"""Puzzles from text and files, in any format that is known, and back to text."""

import os
import re
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from typing import Any, BinaryIO

from kakuro_cp.errors import ParseError, PuzzleError, quoted, unknown_name
from kakuro_cp.formats import dispatch, passages, plain, registry
from kakuro_cp.formats.reading import Item, ReadOptions
from kakuro_cp.formats.registry import WRITERS, ReadFormat, WriteFormat, holds, loses_rules
from kakuro_cp.formats.source import HEAD_BYTES, lines_of_bytes, lines_of_text, texts_of_bytes
from kakuro_cp.puzzles.base import Puzzle, as_solution
from kakuro_cp.puzzles.kinds import stored_class
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.shared.words import indefinite, listing

Source = str | os.PathLike[str] | BinaryIO

_FILE_NAME = re.compile(r"(?:[A-Z]:)?[\w ./\\~-]{1,4000}\.[A-Za-z]\w{0,9}(?<!\.com)")


def parse(
    text: str,
    *,
    kind: str | None = None,
    format: ReadFormat | None = None,
    unique_combinations: bool | None = None,
    typed_rules: bool = False,
) -> Puzzle:
    r"""The one puzzle in `text`. Its kind and format are detected unless they are named.

    `unique_combinations` overrides what the text says, or its format implies, about a cross-sum.
    `typed_rules` passes over the prose and drawings that may be further rules of a Sudoku.

    >>> import kakuro_cp as kc
    >>> kc.parse(".1....2.3......2")
    <Sudoku 4x4, 4 givens>
    >>> kc.parse(r"\8 . . . \8 . . .", unique_combinations=True)
    <Kakuro 1x8, 8 runs, unique combinations>
    """
    if not isinstance(text, str):
        raise PuzzleError(f"expected the text of a puzzle, not {quoted(text)}")
    options = dispatch.validated(ReadOptions(kind, format, unique_combinations, typed_rules))
    try:
        if (puzzle := plain.read(text, options)) is not None:
            return puzzle
        return _only(dispatch.read(lines_of_text(text), options), None)
    except PuzzleError as error:
        if _FILE_NAME.fullmatch(text):
            cause = f"{quoted(text, 200)} is like a file's name, and is no puzzle's text"
            raise ParseError(f"{cause}; use load() or a pathlib.Path") from None
        raise ParseError.of(error) from None


def load(
    path: Source,
    *,
    kind: str | None = None,
    format: ReadFormat | None = None,
    unique_combinations: bool | None = None,
    typed_rules: bool = False,
) -> Puzzle:
    """The one puzzle in a file or a binary stream, whatever its extension. See `parse`.

    >>> import kakuro_cp as kc
    >>> kc.load("examples/puzzles/p10.ent")
    <Kakuro 10x8, 33 runs, unique combinations>
    """
    options = dispatch.validated(ReadOptions(kind, format, unique_combinations, typed_rules))
    with closing(_items(path, options)) as items:
        return _only(items, _name(path))


def load_all(
    path: Source,
    *,
    kind: str | None = None,
    format: ReadFormat | None = None,
    unique_combinations: bool | None = None,
    typed_rules: bool = False,
    on_error: Callable[[PuzzleError], object] | None = None,
) -> Iterator[Puzzle]:
    """Stream the puzzles of a collection.

    A malformed one raises `PuzzleError`, or is passed to `on_error` and skipped.

    >>> import kakuro_cp as kc
    >>> puzzles = kc.load_all("examples/puzzles/sudoku.txt")
    >>> next(puzzles)
    <Sudoku 9x9, 25 givens>
    """
    options = dispatch.validated(ReadOptions(kind, format, unique_combinations, typed_rules))
    is_file = isinstance(path, str | os.PathLike) and os.path.isfile(path)
    return Collection(_items(path, options), on_error, is_file)


class Collection(Iterator[Puzzle]):
    """The puzzles of `load_all`. A batch reads `rows`, where a malformed one does not end them.

    A regular file, unlike a pipe, can be read ahead without waiting.
    """

    def __init__(
        self,
        items: Generator[Item, None, None],
        on_error: Callable[[PuzzleError], object] | None,
        is_file: bool,
    ) -> None:
        def rows() -> Iterator[Puzzle | PuzzleError]:
            for item in items:
                if not isinstance(item, PuzzleError):
                    yield item.puzzle
                elif on_error is None:
                    yield item
                else:
                    on_error(item)

        self.rows, self.close, self.is_file = rows(), items.close, is_file

    def __next__(self) -> Puzzle:
        if isinstance(row := next(self.rows), PuzzleError):
            self.close()
            raise row
        return row


def items_of(path: Source, in_bulk: bool = False, **options: Any) -> Generator[Item, None, None]:
    """Each puzzle of a collection with its line, and an error in place of a malformed one.

    `in_bulk` allows a `Passage` in place of many.
    """
    return _items(path, dispatch.validated(ReadOptions(**options)), in_bulk)


def dumps(puzzle: Puzzle, format: WriteFormat = "text", solution: Any = None) -> str:
    r"""The puzzle as text, filled in with a correct `solution` if one is given.

    A format that cannot hold all of the puzzle raises `PuzzleError` and says what would be lost.
    A variant Sudoku's solution is its digits alone in a grid format that lacks its rules.

    >>> import kakuro_cp as kc
    >>> puzzle = kc.parse(".1....2.3......2")
    >>> kc.dumps(puzzle, "puzzlink")
    'https://puzz.link/p?sudoku/4/4/g1j2g3l2\n'
    >>> kc.dumps(puzzle, "line", kc.solve(puzzle).solution)
    '2143432132141432\n'
    """
    if not isinstance(format, str) or format not in WRITERS:
        raise unknown_name("format", format, WRITERS)
    if not isinstance(puzzle, Puzzle):
        raise PuzzleError(f"expected a puzzle, not {quoted(puzzle)}")
    if not holds(format, puzzle):
        stored_class(puzzle)  # If JSON cannot hold it either, this says why.
        raise PuzzleError(
            f"the {format} format cannot hold {indefinite(puzzle.kind)} puzzle; json can"
        )
    # A link is played as a puzzle, even when it is filled in.
    if loses_rules(format, puzzle) and (solution is None or format == "puzzlink"):
        assert isinstance(puzzle, Sudoku)
        lost = ["the regions"] * bool(puzzle.regions) + [str(rule) for rule in puzzle.rules[:3]]
        lost += ["the other rules"] * (len(puzzle.rules) > 3) + list(puzzle.preamble.unread)
        raise PuzzleError(f"the {format} format cannot hold {listing(lost)}; json and fpuzzles can")
    if solution is not None:
        solution = as_solution(solution)
        if violations := puzzle.check(solution):
            raise PuzzleError(f"that is not a solution: {violations[0]}")
    return registry.write(format, puzzle, solution)


def _name(path: Source) -> str | None:
    name = path if isinstance(path, str | os.PathLike) else getattr(path, "name", None)
    return os.fspath(name) if isinstance(name, str | os.PathLike) else None


def _items(
    path: Source, options: ReadOptions, in_bulk: bool = False
) -> Generator[Item, None, None]:
    name = _name(path)
    try:
        with _opened(path) as stream:
            if in_bulk:
                items = passages.read(texts_of_bytes(stream), options)
            else:
                items = dispatch.read(lines_of_bytes(stream), options)
            for item in items:
                yield ParseError.of(item).at(source=name) if isinstance(item, PuzzleError) else item
    except OSError as error:
        cause = f"cannot read the file: {error.strerror or error}"
        is_folder = name and os.path.isdir(name)
        yield PuzzleError("this is a folder, not a file" if is_folder else cause, source=name)


def _opened(path: Source) -> AbstractContextManager[BinaryIO]:
    if not isinstance(path, str | os.PathLike):
        if not hasattr(path, "readinto"):
            raise PuzzleError(f"expected a path or a binary stream, not {quoted(path)}")
        return nullcontext(path)
    if "\0" in os.fspath(path):
        raise OSError("a file's name cannot hold a null character")
    return open(path, "rb", buffering=HEAD_BYTES)


def _only(items: Iterator[Item], source: str | None) -> Puzzle:
    first = next(items)
    if isinstance(first, PuzzleError):
        raise first
    second = next(items, None)
    if isinstance(second, PuzzleError):
        raise second
    if second is not None:
        cause = "there is more than one puzzle, where one is expected; Python's load_all reads all"
        raise ParseError(cause, source=source)
    return first.puzzle
