"""How `solve` writes each puzzle's outcome, and counts it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import kakuro_cp as kc
from kakuro_cp.batch import with_puzzle
from kakuro_cp.cli.batches import Batch, json_record, keep_row
from kakuro_cp.cli.inputs import Entry
from kakuro_cp.cli.output import Records, in_full, note
from kakuro_cp.cli.tables import Table
from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats.sudoku import s29
from kakuro_cp.formats.table import WRITERS, WriteFormat, holds
from kakuro_cp.result import Result
from kakuro_cp.search import Status

SOLUTION_COLUMNS = ("status", "solution", "reason")


@dataclass
class SolutionWriter:
    """Writes JSON records, a table, the puzzle format `to`, or else readable grids."""

    batch: Batch
    records: Records
    as_json: bool
    table: Table | None
    to: WriteFormat | None

    def write(self, entry: Entry, result: Result) -> None:
        batch, result = self.batch, with_puzzle(result, entry.content)
        if self.as_json:
            self.records.write(json_record(entry, result.to_dict()))
        elif self.table:
            self.records.write(self.table.row(entry, _table_fields(result)))
        elif self.to is None:
            text = in_full(str(result), result.puzzle, result.solution)
            self.records.write(f"{entry.name}\n" * batch.several + f"{text}\n")
        else:
            try:
                text = _written(result, self.to, f"{entry.name}: " * batch.several)
            except PuzzleError as error:
                self.keep_row(entry, batch.fail(entry, error))
                return
            if text:
                self.records.write(text)
            else:
                self.keep_row(entry, {"status": result.status.value, "reason": result.reason})
        batch.tally[result.status] += 1
        if not self.as_json and self.to != "s29" and batch.tally[result.status] == 1:
            _point_to_diagnose(result, entry.name)

    def write_unique(self, entries: Sequence[Entry], solutions: Sequence[str]) -> None:
        """Write many Sudoku at once, as lines or in a table. A solution is 81 digits."""
        if self.table:
            starts = map(self.table.own_cells, entries)
            solutions = [f'{start},unique,"{digits}",' for start, digits in zip(starts, solutions)]
        self.records.write("\n".join(solutions) + "\n")
        self.batch.tally[Status.UNIQUE] += len(entries)

    def keep_row(self, entry: Entry, fields: dict[str, Any]) -> None:
        """Keep a list of solutions in step with its puzzles, where one has no solution."""
        if self.table:
            self.records.keep_row(self.table.row(entry, fields))
        elif self.as_json:
            self.records.keep_row(json_record(entry, fields))
        elif self.to:
            keep_row(self.records, self.batch, self.to == "json", entry, fields)


def _table_fields(result: Result) -> dict[str, str]:
    if result.solution is None:
        solution = ""
    elif holds("line", result.puzzle):
        solution = WRITERS["line"].write(result.puzzle, result.solution).strip()
    else:
        solution = json.dumps(result.solution, separators=(",", ":"))
    reason = " ".join(result.notes) if result.status is Status.UNIQUE else result.reason
    return {"status": result.status.value, "solution": solution, "reason": reason}


def _written(result: Result, to: WriteFormat, prefix: str) -> str:
    """A result in a puzzle format. What that format cannot say goes to standard error."""
    status = result.status
    states_verdict = to == "s29" and status is not Status.UNKNOWN
    if status in (Status.MULTIPLE, Status.UNSOLVABLE, Status.UNKNOWN) and not states_verdict:
        note(f"{prefix}{status}: {result.reason}")
    else:
        for remark in result.notes:
            note(prefix + remark)
    if states_verdict:
        text = kc.dumps(result.puzzle, to, result.solution)
        if status is Status.SOLVED:
            raise kc.TimeLimitError("time ran out before the verdict that s29 has to state")
        if status is Status.UNSOLVABLE:
            return s29.NO_SOLUTION
        return text + s29.NOT_UNIQUE * (status is Status.MULTIPLE)
    return "" if result.solution is None else kc.dumps(result.puzzle, to, result.solution)


def _point_to_diagnose(result: Result, name: str) -> None:
    questions = {Status.UNSOLVABLE: "what is wrong", Status.MULTIPLE: "where the solutions differ"}
    if result.status in questions and isinstance(result.puzzle, kc.GridPuzzle):
        note(f"{name.removesuffix(' #1')}: 'kakuro-cp diagnose' shows {questions[result.status]}")
