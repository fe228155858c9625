"""OpenSudoku's XML, in which each puzzle is `<game data="81 digits"/>`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile
from xml.parsers import expat

from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats.alphabets import sudoku_from
from kakuro_cp.formats.reading import Item, ReadOptions, attempt
from kakuro_cp.formats.source import Line
from kakuro_cp.limits import MAX_NESTING
from kakuro_cp.puzzles.sudoku import Sudoku

_OPENING = re.compile(r"\s*<(\?xml|!DOCTYPE|opensudoku|game\b)")


def detect(head: Sequence[Line]) -> bool:
    return any(_OPENING.match(line.text) for line in head[:5])


def read(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    games: list[str] = []
    depth = number = 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > MAX_NESTING:
            raise PuzzleError(f"the XML is nested more than {MAX_NESTING} deep", number)
        if name == "game":
            games.append(attributes.get("data", ""))

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1

    def refuse_entity(*declaration: object) -> None:
        raise PuzzleError("XML entity declarations are not accepted", number)

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.EntityDeclHandler = refuse_entity
    try:
        for number, text in dropwhile(lambda line: not _OPENING.match(line.text), lines):
            parser.Parse(text.strip() + "\n")
            yield from (attempt(number, _build, data, number, options) for data in games)
            games.clear()
        parser.Parse("", True)
    except expat.ExpatError as error:
        yield PuzzleError(f"invalid XML: {expat.ErrorString(error.code)}", number)
    except UnicodeError:
        yield PuzzleError("invalid XML: a character is not Unicode text", number)


def _build(data: str, number: int, options: ReadOptions) -> Sudoku:
    data = data.strip()
    if len(data) != 81:
        raise PuzzleError(f"the game's data has {len(data)} characters, but 81 were expected")
    return sudoku_from(data, options, [number] * 9)
