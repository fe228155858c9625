"""OpenSudoku's XML, in which each puzzle is `<game data="81 digits"/>` or a saved game."""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile
from xml.parsers import expat

from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats.reading import Item, ReadOptions, item_from
from kakuro_cp.formats.source import Line
from kakuro_cp.formats.sudoku.alphabets import sudoku_from
from kakuro_cp.puzzles.sudoku import Sudoku
from kakuro_cp.shared.limits import MAX_NESTING

OPENING = re.compile(r"\s*<(\?xml|!DOCTYPE|opensudoku|game\b)")
_SAVED = re.compile(r"version: *([0-9]{1,9})(?:\s|\\n)*(.*)", re.DOTALL)
_FIELDS_OF_A_CELL = {1: 3, 2: 3, 3: 3, 4: 4, 5: 5}
"""By the version of a saved game. The first is the digit, and the last is 1 if it is editable."""


def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    games: list[tuple[int, str]] = []
    depth = number = first = 0
    root, has_games = "", False
    heading: list[str] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth, root
        depth += 1
        if depth > MAX_NESTING:
            raise PuzzleError(f"the XML is nested more than {MAX_NESTING} deep", number)
        root = root or name
        if name == "game" and "data" not in attributes and root != "opensudoku":
            raise PuzzleError(f"found no puzzle in a known format, only {quoted(root)} XML", number)
        if name == "game":
            games.append((parser.CurrentLineNumber, attributes.get("data", "")))

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1

    def words(text: str) -> None:
        """The collection's name may state a rule, and share its line with the games."""
        if not (has_games or games):
            heading.append(text)

    def refuse_entity(*declaration: object) -> None:
        raise PuzzleError("XML entity declarations are not accepted", number)

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = words, refuse_entity
    try:
        for number, text in dropwhile(lambda line: not OPENING.match(line.text), lines):
            first = first or number
            parser.Parse(text.strip() + "\n")
            for start_line, data in games:
                element = [Line(n, "") for n in range(first + start_line - 1, number + 1)]
                yield item_from(element, _build, data, number, options, spare=[" ".join(heading)])
                has_games = True
            games.clear()
        parser.Parse("", True)
    except expat.ExpatError as error:
        yield PuzzleError(f"invalid XML: {expat.ErrorString(error.code)}", number)
    except UnicodeError:
        yield PuzzleError("invalid XML: a character is not Unicode text", number)


def _build(data: str, number: int, options: ReadOptions) -> Sudoku:
    data = data.strip()
    if saved := _SAVED.match(data):
        return sudoku_from(_givens(int(saved[1]), saved[2]), options, [number] * 9)
    if len(data) != 81:
        raise PuzzleError(f"the game's data has {len(data)} characters, but 81 were expected")
    return sudoku_from(data, options, [number] * 9)


def _givens(version: int, cells: str) -> list[str]:
    if version not in _FIELDS_OF_A_CELL:
        raise PuzzleError(f"the saved game has version {version}, but only 1 to 5 can be read")
    # Version 2 may double a bar.
    fields, step = re.findall(r"[^|\s]+", cells), _FIELDS_OF_A_CELL[version]
    editable = fields[step - 1 :: step]
    if len(fields) != 81 * step or not set(editable) <= {"0", "1"}:
        raise PuzzleError(f"the saved game is not 81 cells of {step} fields, each ending in 0 or 1")
    return [digit if flag == "0" else "0" for digit, flag in zip(fields[::step], editable)]
