"""A table of results as CSV: the input's own columns, then those of the results."""

import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count
from typing import Any

from kakuro_cp.batch.entries import Entry
from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats import dumps
from kakuro_cp.formats.registry import WRITERS, format_or_json, holds
from kakuro_cp.result import Result
from kakuro_cp.search import Status
from kakuro_cp.shared.csv_cells import csv_cell
from kakuro_cp.shared.words import listing

SOLUTION_COLUMNS = ("status", "solution", "reason")
GRADE_COLUMNS = ("status", "level", "score", "techniques", "reason")

_PLACE_COLUMNS = ("source", "line", "puzzle")


class ResultTable:
    """Gives the text of each row, with the header before the first.

    `firsts` has the first entry of each later file, so that the header has the columns of them all.
    """

    def __init__(self, results: Sequence[str], firsts: Iterable[Entry]) -> None:
        self._results, self._firsts = results, firsts
        self._names: tuple[str, ...] = ()

    def row(self, entry: Entry, fields: Mapping[str, Any]) -> str:
        results = [csv_cell(str(fields.get(name, ""))) for name in self._results]
        return f"{self._own_cells(entry)},{','.join(results)}\n"

    def unique_rows(self, entries: Iterable[Entry], solutions: Iterable[str]) -> str:
        """`row` for many Sudoku at once, each with the 81 digits of its only solution."""
        starts = map(self._own_cells, entries)
        return "".join(
            [f'{start},unique,"{digits}",\n' for start, digits in zip(starts, solutions)]
        )

    def _own_cells(self, entry: Entry) -> str:
        """The start of an entry's row."""
        if not self._names:
            return self._header(entry) + self._own_cells(entry)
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


def solution_fields(result: Result) -> dict[str, str]:
    if result.solution is None:
        solution = ""
    elif holds("line", result.puzzle):
        solution = WRITERS["line"].write(result.puzzle, result.solution).strip()
    else:
        solution = json.dumps(result.solution, separators=(",", ":"))
    reason = " ".join(result.notes) if result.status is Status.UNIQUE else result.reason
    return {"status": result.status.value, "solution": solution, "reason": reason}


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
