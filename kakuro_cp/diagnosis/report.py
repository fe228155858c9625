"""`diagnose`, and what it returns."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from kakuro_cp.api import PuzzleLike, as_pencil_puzzle, solved
from kakuro_cp.diagnosis.ambiguity import Ambiguity
from kakuro_cp.diagnosis.assumptions import Assumptions, changed
from kakuro_cp.diagnosis.changes import single_changes
from kakuro_cp.diagnosis.clashes import clash
from kakuro_cp.diagnosis.conflict import shrinking_cores
from kakuro_cp.diagnosis.highlights import of_findings
from kakuro_cp.diagnosis.repairs import Repair, ranked
from kakuro_cp.drawing.shapes import Drawing
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.meter import Cancel, Meter
from kakuro_cp.model import Values
from kakuro_cp.puzzles.base import Pictured
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.puzzles.statements import Statement
from kakuro_cp.result import Result
from kakuro_cp.search import Status
from kakuro_cp.shared.words import Cell, cell_name, counted, listing
from kakuro_cp.solving.session import Assumption, Session

DEFAULT_TIME_LIMIT = 60.0

_MEMBERS_SHOWN, _REPAIRS_SHOWN = 40, 10


@dataclass(frozen=True, repr=False)
class Diagnosis(Pictured):
    """Why a puzzle has no solution or several. `status` and `reason` are as in a `Result`.

    conflict:       with no solution, clues and givens that cannot hold together.
    clash:          for a conflict of sums, a sentence that says why.
    repairs:        each single change that restores a solution, the likeliest first.
    open_cells:     with several solutions, the digits that each varying cell can take.
    untried:        if time ran out, the further digits that such a cell may or may not take.
    givens:         a few digits that together make the puzzle unique.
    fixed:          the puzzle with those givens, if its kind takes any.
    single_givens:  each (row, col, digit) that alone makes it unique.
    minimal:        False if time ran out, and the conflict may have members to spare.
    complete:       False if time ran out, and repairs, open digits or givens may be missing.
    """

    puzzle: PencilPuzzle
    status: Status
    reason: str
    conflict: tuple[Statement, ...] = ()
    repairs: tuple[Repair, ...] = ()
    open_cells: Mapping[Cell, tuple[int, ...]] = field(default_factory=dict, hash=False)
    givens: Mapping[Cell, int] = field(default_factory=dict, hash=False)
    fixed: PencilPuzzle | None = None
    minimal: bool = True
    complete: bool = True
    clash: str = ""
    single_givens: tuple[tuple[int, int, int], ...] = ()
    untried: Mapping[Cell, tuple[int, ...]] = field(default_factory=dict, hash=False)

    def picture(self, solution: Any = None) -> Drawing:
        marked = of_findings(
            self.conflict, self.repairs, self.open_cells, self.givens, self.untried
        )
        return self.puzzle.picture(solution, marked)

    def to_dict(self) -> dict[str, Any]:
        """The diagnosis as data for `json.dumps`."""
        return {
            "status": self.status.value,
            "reason": self.reason,
            "conflict": [statement.to_dict() for statement in self.conflict],
            "clash": self.clash,
            "repairs": [repair.to_dict() for repair in self.repairs],
            "open_cells": [{"cell": cell, "digits": d} for cell, d in self.open_cells.items()],
            "untried": [{"cell": cell, "digits": d} for cell, d in self.untried.items()],
            "givens": [(*cell, digit) for cell, digit in self.givens.items()],
            "single_givens": list(self.single_givens),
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
        if self.clash and self.clash not in self.reason:
            yield self.clash
        if self.repairs:
            yield "\nAny one of these changes restores a solution:"
            yield from _first([f"{n}. {r}" for n, r in enumerate(self.repairs, 1)], _REPAIRS_SHOWN)
        if not self.complete:
            yield "\nTime ran out before every single change was tried."
        elif not self.repairs:
            yield "\nNo single change restores a solution."

    def _on_ambiguity(self) -> Iterator[str]:
        noun = "place" if self.puzzle.has_edges else "cell"
        symbol, count = self.puzzle.symbol, counted(len(self.open_cells), noun)
        yield f"\n{'' if self.complete else 'At least '}{count} can vary:"
        for cell, digits in self.open_cells.items():
            line = f"  {cell_name(cell)}: {listing(map(symbol, digits), 'or')}"
            if untried := self.untried.get(cell):
                line += f", and perhaps {listing(map(symbol, untried), 'or')}"
            yield line
        if self.givens:
            named = listing(f"{cell_name(cell)}={symbol(d)}" for cell, d in self.givens.items())
            yield f"\nGiving {named} makes it unique."
        else:
            yield "\nTime ran out before givens were found that make it unique."
        if self.single_givens[1:]:
            singles = (f"{cell_name((r, c))}={symbol(d)}" for r, c, d in self.single_givens)
            yield f"Any one of these would do: {', '.join(singles)}."
        if self.givens and not self.complete:
            yield "Time ran out before every single given was tried."


def _first(items: Sequence[object], most: int) -> Iterator[str]:
    yield from (f"  {item}" for item in items[:most])
    if items[most:]:
        yield f"  and {len(items) - most:,} more"


def diagnose(
    puzzle: PuzzleLike,
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    cancel: Cancel | None = None,
) -> Diagnosis:
    """Why a pencil puzzle is not unique, and what would fix it.

    When `time_limit` passes, 60 s unless given, it returns what it has and says what is missing.

    >>> import kakuro_cp as kc
    >>> found = kc.diagnose(kc.load("examples/puzzles/typo.txt"))
    >>> print(found.status)
    unsolvable
    >>> print(found.repairs[0])
    change the 12 across at r4c8-r4c9 to 8 (one solution)
    """
    meter = Meter(time_limit, cancel)
    puzzle = as_pencil_puzzle(puzzle, "diagnose")
    result = solved(puzzle, meter)
    if result.status is Status.UNSOLVABLE:
        return _of_unsolvable(puzzle, result.reason, meter)
    if result.status is Status.MULTIPLE:
        return _of_ambiguous(puzzle, result, meter)
    if result.status is Status.UNIQUE:
        return Diagnosis(puzzle, result.status, result.reason, fixed=puzzle)
    return Diagnosis(puzzle, result.status, result.reason, complete=False)


def _of_unsolvable(puzzle: PencilPuzzle, reason: str, meter: Meter) -> Diagnosis:
    assumptions = Assumptions(puzzle)
    statements = assumptions.statements
    conflict: Sequence[Assumption] = [p for p in statements if assumptions.is_impossible(p)][:1]
    minimal, complete, why = bool(conflict), False, ""
    conflict = conflict or list(statements)
    witnesses: dict[Assumption, Values] = {}
    repairs: list[Repair] = []
    with suppress(TimeLimitError), assumptions.session(meter) as session:
        if not session.propagate(off=session.switched_off(())).domains:
            conflict, minimal = (), True
        with suppress(TimeLimitError):
            session.meter = meter.half()  # The other half is for the repairs.
            for smaller in () if minimal else shrinking_cores(session, conflict, witnesses):
                conflict = smaller
            minimal = True
        session.meter = meter
        why = clash(session, assumptions, conflict)
        for assumption, new, is_unique in single_changes(session, assumptions, conflict, witnesses):
            target, status = statements[assumption], Status.UNIQUE if is_unique else Status.MULTIPLE
            repairs.append(Repair(target, new or 0, status, changed(puzzle, target, new), new == 0))
        complete = True
    return Diagnosis(
        puzzle,
        Status.UNSOLVABLE,
        reason if conflict else f"{reason} No change of a clue or a given can help.",
        tuple(statements[assumption] for assumption in conflict),
        ranked(repairs),
        minimal=minimal,
        complete=complete,
        clash=why,
    )


def _of_ambiguous(puzzle: PencilPuzzle, result: Result, meter: Meter) -> Diagnosis:
    model, places = puzzle.model(), puzzle.places
    both = map(puzzle.entries, (result.solution, result.alternative))
    first, second = ([entries.get(place, 0) for place in places] for entries in both)
    ambiguity = Ambiguity(first, second, model.domains)
    values: dict[int, int] = {}
    singles: list[tuple[int, int]] = []
    complete = False
    with suppress(TimeLimitError):
        settled = Session(model, meter).propagate().domains or model.domains
        with Session(model.derived(domains=tuple(settled)), meter) as session:
            ambiguity.explore(session)
            # This comes first, so that there are givens to offer if time runs out.
            values = ambiguity.settling_values(session)
            singles.extend(ambiguity.deciding_values(session))
        complete = True
    if singles and len(values) > 1:
        values = dict(singles[:1])
    givens = {places[variable]: value for variable, value in values.items()}
    return Diagnosis(
        puzzle,
        result.status,
        result.reason,
        open_cells={places[v]: held for v, held in ambiguity.varying().items()},
        untried={places[v]: left for v, left in ambiguity.untried().items()},
        givens=givens,
        fixed=puzzle.with_givens(givens) if givens and puzzle.takes_givens else None,
        complete=complete,
        single_givens=tuple((*places[v], value) for v, value in singles),
    )
