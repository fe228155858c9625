"""`diagnose`, and what it returns."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from kakuro_cp.api import PuzzleLike, as_pencil_puzzle, solved
from kakuro_cp.diagnosis.assumptions import Assumptions, changed
from kakuro_cp.diagnosis.changes import single_changes
from kakuro_cp.diagnosis.clashes import clash
from kakuro_cp.diagnosis.conflict import shrinking_cores
from kakuro_cp.diagnosis.crossings import pair_changes
from kakuro_cp.diagnosis.highlights import of_findings
from kakuro_cp.diagnosis.repairs import PairChange, Repair, in_language, ranked
from kakuro_cp.diagnosis.wording import text_of_diagnosis
from kakuro_cp.drawing.shapes import Drawing
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.language.catalogue import checked_language
from kakuro_cp.language.messages import Message, say
from kakuro_cp.meter import Cancel, Meter
from kakuro_cp.model import Values
from kakuro_cp.puzzles.base import Pictured
from kakuro_cp.puzzles.pencil import PencilPuzzle
from kakuro_cp.puzzles.statements import Statement
from kakuro_cp.reasoning.ambiguity import Ambiguity
from kakuro_cp.result import Result
from kakuro_cp.search import Status
from kakuro_cp.shared.words import Cell
from kakuro_cp.solving.session import Assumption, Session

DEFAULT_TIME_LIMIT = 60.0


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
    pair_changes:   changes of two crossing clues that make it unique, the smallest first.
    minimal:        False if time ran out, and the conflict may have members to spare.
    complete:       False if time ran out, and repairs, open digits or remedies may be missing.
    language:       that of `reason`, `clash`, and all that it prints.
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
    pair_changes: tuple[PairChange, ...] = ()
    language: str = "en"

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
            "conflict": [in_language(statement, self.language) for statement in self.conflict],
            "clash": self.clash,
            "repairs": [repair.to_dict() for repair in self.repairs],
            "open_cells": [{"cell": cell, "digits": d} for cell, d in self.open_cells.items()],
            "untried": [{"cell": cell, "digits": d} for cell, d in self.untried.items()],
            "givens": [(*cell, digit) for cell, digit in self.givens.items()],
            "single_givens": list(self.single_givens),
            "pair_changes": [change.to_dict() for change in self.pair_changes],
            "minimal": self.minimal,
            "complete": self.complete,
        }

    def __str__(self) -> str:
        return text_of_diagnosis(self)

    def __repr__(self) -> str:
        return f"<Diagnosis {self.status}, for {self.puzzle!r}>"


def diagnose(
    puzzle: PuzzleLike,
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    cancel: Cancel | None = None,
    language: str = "en",
) -> Diagnosis:
    """Why a pencil puzzle is not unique, and what would fix it.

    When `time_limit` passes, 60 s unless given, it returns what it has and says what is missing.
    `language` is "en" or "fr".

    >>> import kakuro_cp as kc
    >>> found = kc.diagnose(kc.load("examples/puzzles/typo.txt"))
    >>> print(found.status)
    unsolvable
    >>> print(found.repairs[0])
    change the 12 across at r4c8-r4c9 to 8 (one solution)
    """
    meter, language = Meter(time_limit, cancel), checked_language(language)
    puzzle = as_pencil_puzzle(puzzle, "diagnose")
    result = solved(puzzle, meter)
    verdict = Diagnosis(puzzle, result.status, say(result.reason, language), language=language)
    if result.status is Status.UNSOLVABLE:
        return _of_unsolvable(verdict, meter)
    if result.status is Status.MULTIPLE:
        return _of_ambiguous(verdict, result, meter)
    if result.status is Status.UNIQUE:
        return replace(verdict, fixed=puzzle)
    return replace(verdict, complete=False)


def _of_unsolvable(verdict: Diagnosis, meter: Meter) -> Diagnosis:
    puzzle, language = verdict.puzzle, verdict.language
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
            repaired = changed(puzzle, target, new)
            repairs.append(Repair(target, new or 0, status, repaired, new == 0, language))
        complete = True
    hopeless = Message("diagnosis.hopeless", reason=verdict.reason)
    return replace(
        verdict,
        reason=verdict.reason if conflict else say(hopeless, language),
        conflict=tuple(statements[assumption] for assumption in conflict),
        repairs=ranked(repairs),
        minimal=minimal,
        complete=complete,
        clash=say(why, language),
    )


def _of_ambiguous(verdict: Diagnosis, result: Result, meter: Meter) -> Diagnosis:
    puzzle = verdict.puzzle
    model, places = puzzle.model(), puzzle.places
    both = map(puzzle.entries, (result.solution, result.alternative))
    first, second = ([entries.get(place, 0) for place in places] for entries in both)
    ambiguity = Ambiguity(first, second, model.domains)
    values: dict[int, int] = {}
    singles: list[tuple[int, int]] = []
    changes: list[PairChange] = []
    complete = False
    with suppress(TimeLimitError):
        settled = Session(model, meter).propagate().domains or model.domains
        with Session(model.derived(domains=tuple(settled)), meter) as session:
            ambiguity.explore(session)
            # This comes first, so that there are givens to offer if time runs out.
            values = ambiguity.settling_values(session)
            singles.extend(ambiguity.deciding_values(session))
        changes.extend(pair_changes(puzzle, model, set(ambiguity.varying()), meter))
        complete = True
    if singles and len(values) > 1:
        values = dict(singles[:1])
    givens = {places[variable]: value for variable, value in values.items()}
    changes.sort(key=lambda change: change.size)
    return replace(
        verdict,
        open_cells={places[v]: held for v, held in ambiguity.varying().items()},
        untried={places[v]: left for v, left in ambiguity.untried().items()},
        givens=givens,
        fixed=puzzle.with_givens(givens) if givens and puzzle.takes_givens else None,
        complete=complete,
        single_givens=tuple((*places[v], value) for v, value in singles),
        pair_changes=tuple(replace(change, language=verdict.language) for change in changes),
    )
