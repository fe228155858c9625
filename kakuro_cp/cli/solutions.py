"""How `solve` writes each puzzle's outcome, and counts it."""

from collections.abc import Iterable
from typing import cast

import kakuro_cp as kc
from kakuro_cp.batch import with_puzzle
from kakuro_cp.batch.entries import Entry
from kakuro_cp.batch.tables import solution_fields
from kakuro_cp.cli.batches import RECORDS, TABLE, Batch
from kakuro_cp.cli.output import in_full, note
from kakuro_cp.errors import PuzzleError
from kakuro_cp.formats.registry import WriteFormat
from kakuro_cp.result import Result
from kakuro_cp.search import Status


def write_result(batch: Batch, entry: Entry, result: Result) -> None:
    result = with_puzzle(result, entry.content)
    if batch.to in (RECORDS, TABLE):
        batch.write(entry, solution_fields(result) if batch.to == TABLE else result.to_dict())
    elif batch.to is None:
        text = in_full(str(result), result.puzzle, result.solution)
        batch.records.write(batch.heading(entry, "\n") + f"{text}\n")
    else:
        try:
            text = _written(result, cast(WriteFormat, batch.to), batch.heading(entry, ": "))
        except PuzzleError as error:
            batch.fail(entry, error)
            return
        if text:
            batch.records.write(text)
        else:
            batch.keep_row(entry, {"status": result.status.value, "reason": result.reason})
    batch.tally[result.status] += 1
    if batch.to not in (RECORDS, "s29") and batch.tally[result.status] == 1:
        _point_to_diagnose(result, entry.name)


def write_unique(batch: Batch, entries: Iterable[Entry], solutions: list[str]) -> None:
    """Write many Sudoku at once, as lines or in a table. A solution is 81 digits."""
    if batch.to == TABLE:
        batch.records.write(batch.table.unique_rows(entries, solutions))
    else:
        batch.records.write("\n".join(solutions) + "\n")
    batch.tally[Status.UNIQUE] += len(solutions)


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
            return "Pas de solution\n"
        return text + "La solution n'est pas unique\n" * (status is Status.MULTIPLE)
    return "" if result.solution is None else kc.dumps(result.puzzle, to, result.solution)


def _point_to_diagnose(result: Result, name: str) -> None:
    questions = {Status.UNSOLVABLE: "what is wrong", Status.MULTIPLE: "where the solutions differ"}
    if result.status in questions and isinstance(result.puzzle, kc.PencilPuzzle):
        note(f"{name.removesuffix(' #1')}: 'kakuro-cp diagnose' shows {questions[result.status]}")
