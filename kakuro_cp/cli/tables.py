"""`--to table`: the input's own columns, then the results, as CSV."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count
from typing import Any

from kakuro_cp.cli.inputs import Entry, Inputs
from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats import dumps
from kakuro_cp.formats.table import format_or_json
from kakuro_cp.shared.files import csv_cell
from kakuro_cp.shared.words import listing

TABLE = "table"

_PLACE_COLUMNS = ("source", "line", "puzzle")


class Table:
    """Gives the text of each row, with the header before the first."""

    def __init__(self, results: Sequence[str], inputs: Inputs, files: Sequence[str]) -> None:
        self._results = results
        # A file can be read twice, so that the header has the columns of them all.
        self._firsts = (next(inputs.entries([file])) for file in files[1:] if os.path.isfile(file))
        self._names: tuple[str, ...] = ()

    def row(self, entry: Entry, fields: Mapping[str, Any]) -> str:
        results = [csv_cell(str(fields.get(name, ""))) for name in self._results]
        return f"{self.own_cells(entry)},{','.join(results)}\n"

    def own_cells(self, entry: Entry) -> str:
        """The start of an entry's row."""
        if not self._names:
            return self._header(entry) + self.own_cells(entry)
        if row := entry.item.row:
            text, columns = row
            names, cells = columns.names, columns.cells(text)
        else:
            names, cells = _PLACE_COLUMNS, _place_cells(entry)
        if names != self._names:
            cells = self._rearranged(dict(zip(_distinct(names), cells)), entry.source)
        return ",".join(map(csv_cell, cells))

    def _header(self, first: Entry) -> str:
        own, *others = map(_names_of, chain([first], self._firsts))
        added = dict.fromkeys(name for names in others for name in _distinct(names))
        self._names = (*own, *(name for name in added if name not in _distinct(own)))
        results = _distinct([*self._names, *self._results])[len(self._names) :]
        return ",".join(map(csv_cell, [*self._names, *results])) + "\n"

    def _rearranged(self, cells: dict[str, str], source: str) -> list[str]:
        row = [cells.pop(name, "") for name in _distinct(self._names)]
        if lost := [name for name, cell in cells.items() if cell and name not in _PLACE_COLUMNS]:
            cause = f"the table was begun without a column for {listing(lost)}"
            raise PuzzleError(f"{cause}; give this list as a file of its own", source=source)
        return row


def _names_of(entry: Entry) -> tuple[str, ...]:
    return entry.item.row[1].names if entry.item.row else _PLACE_COLUMNS


def _place_cells(entry: Entry) -> list[str]:
    puzzle, text = entry.content, ""
    if not isinstance(puzzle, PuzzleError):
        text = dumps(puzzle, format_or_json("line", puzzle)).strip()
    return [entry.source, str(entry.line or ""), text]


def _distinct(names: Iterable[str]) -> list[str]:
    """A name that is taken, in any case, gets a number: solution, solution_2."""
    taken: dict[str, str] = {}
    for name in names:
        numbered = chain([name], (f"{name}_{number}" for number in count(2)))
        free = next(choice for choice in numbered if choice.lower() not in taken)
        taken[free.lower()] = free
    return list(taken.values())
