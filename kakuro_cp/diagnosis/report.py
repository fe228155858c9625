"""`diagnose`, and what it returns."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

from kakuro_cp.api import PuzzleLike, solve
from kakuro_cp.diagnosis.ambiguity import Ambiguity
from kakuro_cp.diagnosis.changes import single_changes
from kakuro_cp.diagnosis.conflict import ever_smaller_conflicts
from kakuro_cp.diagnosis.repairs import Repair, ranked
from kakuro_cp.diagnosis.statements import (
    Statement,
    as_premises,
    changed,
    is_beyond_mending,
    is_impossible,
)
from kakuro_cp.engine.inquiry import Inquiry, Premise
from kakuro_cp.engine.session import Session
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.meter import Meter
from kakuro_cp.model import Values
from kakuro_cp.puzzles.base import Pictured
from kakuro_cp.reasoning.board import GridPuzzle
from kakuro_cp.reasoning.path import as_grid_puzzle
from kakuro_cp.result import Result
from kakuro_cp.search import Status
from kakuro_cp.shared.words import Cell, cell_name, counted, listing

DEFAULT_TIME_LIMIT = 60.0

_MEMBERS_SHOWN, _REPAIRS_SHOWN = 40, 10


@dataclass(frozen=True, repr=False)
class Diagnosis(Pictured):
    """An unsolvable puzzle has `conflict` and `repairs`, and an ambiguous one the next three.

    If time runs out, `minimal` is False for a conflict that may have members to spare, and
    `complete` is False when repairs, open digits or the givens may be missing.
    """

    puzzle: GridPuzzle
    status: Status
    reason: str
    conflict: tuple[Statement, ...] = ()
    repairs: tuple[Repair, ...] = ()
    open_cells: Mapping[Cell, tuple[int, ...]] = field(default_factory=dict, hash=False)
    givens: Mapping[Cell, int] = field(default_factory=dict, hash=False)
    fixed: GridPuzzle | None = None
    minimal: bool = True
    complete: bool = True

    def to_dict(self) -> dict[str, Any]:
        """The diagnosis as data for `json.dumps`."""
        return {
            "status": self.status.value,
            "reason": self.reason,
            "conflict": [statement.to_dict() for statement in self.conflict],
            "repairs": [repair.to_dict() for repair in self.repairs],
            "open_cells": [{"cell": cell, "digits": d} for cell, d in self.open_cells.items()],
            "givens": [(*cell, digit) for cell, digit in self.givens.items()],
            "minimal": self.minimal,
            "complete": self.complete,
        }

    def __str__(self) -> str:
        details = self._on_ambiguity() if self.open_cells else self._on_conflict()
        return "\n".join([f"{self.status}: {self.reason}", *details])

    def __repr__(self) -> str:
        return f"<Diagnosis {self.status}, for {self.puzzle!r}>"

    def _on_conflict(self) -> Iterator[str]:
        if not self.conflict:
            return
        heading = "These cannot hold together" if self.conflict[1:] else "This cannot hold"
        caveat = "" if self.minimal else " (time ran out before the set was shown to be minimal)"
        yield f"\n{heading}{caveat}:"
        yield from _first(self.conflict, _MEMBERS_SHOWN)
        if self.repairs:
            yield "\nAny one of these changes restores a solution:"
            yield from _first([f"{n}. {r}" for n, r in enumerate(self.repairs, 1)], _REPAIRS_SHOWN)
        if not self.complete:
            yield "\nTime ran out before every single change was tried."
        elif not self.repairs:
            yield "\nNo single change restores a solution."

    def _on_ambiguity(self) -> Iterator[str]:
        symbol, count = self.puzzle.symbol, counted(len(self.open_cells), "cell")
        yield f"\n{'' if self.complete else 'At least '}{count} can vary:"
        for cell, digits in self.open_cells.items():
            yield f"  {cell_name(cell)}: {listing(map(symbol, digits), 'or')}"
        if self.givens:
            named = listing(f"{cell_name(cell)}={symbol(d)}" for cell, d in self.givens.items())
            yield f"\nGiving {named} makes it unique."
        else:
            yield "\nTime ran out before givens were found that make it unique."


def _first(items: Sequence[object], most: int) -> Iterator[str]:
    yield from (f"  {item}" for item in items[:most])
    if items[most:]:
        yield f"  and {len(items) - most:,} more"


def diagnose(puzzle: PuzzleLike, *, time_limit: float | None = DEFAULT_TIME_LIMIT) -> Diagnosis:
    """Why a cross-sum or a Sudoku is not unique, and what would mend it.

    When `time_limit` passes, it returns what it has and says what is missing.
    """
    meter = Meter(time_limit)
    puzzle = as_grid_puzzle(puzzle, "diagnose")
    result = solve(puzzle, time_limit=meter.remaining())
    if result.status is Status.UNSOLVABLE:
        return _of_unsolvable(puzzle, result.reason, meter)
    if result.status is Status.MULTIPLE:
        return _of_ambiguous(puzzle, result, meter)
    if result.status is Status.UNIQUE:
        return Diagnosis(puzzle, result.status, result.reason, fixed=puzzle)
    return Diagnosis(puzzle, result.status, result.reason, complete=False)


def _of_unsolvable(puzzle: GridPuzzle, reason: str, meter: Meter) -> Diagnosis:
    if is_beyond_mending(puzzle):
        reason += " No change of a clue or a given can help."
        return Diagnosis(puzzle, Status.UNSOLVABLE, reason)
    model, statements = as_premises(puzzle)
    premises = list(statements)
    conflict: Sequence[Premise] = [p for p in premises if is_impossible(statements[p])][:1]
    minimal, complete = bool(conflict), False
    conflict = conflict or premises
    witnesses: dict[Premise, Values] = {}
    repairs: list[Repair] = []
    switches = [premise for premise in premises if isinstance(premise, int)]
    with suppress(TimeLimitError), Inquiry(model, meter, switches) as inquiry:
        with suppress(TimeLimitError):
            inquiry.meter = Meter(meter.remaining() / 2)  # The other half is for the repairs.
            for smaller in () if minimal else ever_smaller_conflicts(inquiry, premises, witnesses):
                conflict = smaller
            minimal = True
        inquiry.meter = meter
        for premise, new, is_unique in single_changes(inquiry, premises, conflict, witnesses):
            target, value = statements[premise], new or 0
            status = Status.UNIQUE if is_unique else Status.MULTIPLE
            repairs.append(Repair(target, value, status, changed(puzzle, target, value)))
        complete = True
    found = tuple(statements[premise] for premise in conflict), ranked(repairs)
    return Diagnosis(puzzle, Status.UNSOLVABLE, reason, *found, minimal=minimal, complete=complete)


def _of_ambiguous(puzzle: GridPuzzle, result: Result, meter: Meter) -> Diagnosis:
    ambiguity = Ambiguity(*([*chain(*grid)] for grid in (result.solution, result.alternative)))
    givens = {}
    with suppress(TimeLimitError):
        model = puzzle.model()
        settled = Session(model, meter).propagate().domains or model.domains
        with Inquiry(replace(model, domains=settled), meter) as inquiry:
            ambiguity.explore(inquiry)
            values = ambiguity.settling_values(inquiry)
        givens = {divmod(variable, puzzle.cols): value for variable, value in values.items()}
    return Diagnosis(
        puzzle,
        result.status,
        result.reason,
        open_cells={divmod(v, puzzle.cols): held for v, held in ambiguity.varying().items()},
        givens=givens,
        fixed=puzzle.with_givens(givens) if givens else None,
        complete=bool(givens),
    )
