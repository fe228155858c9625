"""The hints of a pencil puzzle that is no grid of digits."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from kakuro_cp.language.messages import Fitting, Message, Series, say
from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.pencil import Entries, PencilPuzzle
from kakuro_cp.reasoning.cores.finder import Core, Finder
from kakuro_cp.reasoning.cores.grounds import Grounds, Tracer
from kakuro_cp.reasoning.cores.premises import Premises
from kakuro_cp.reasoning.cores.scale import BANDS, rated
from kakuro_cp.reasoning.cores.wording import Names, facts
from kakuro_cp.reasoning.explanation import Candidates, Explanation
from kakuro_cp.reasoning.following import ASSUMPTION, DEAD_END
from kakuro_cp.reasoning.path import first_solution, only_solution
from kakuro_cp.reasoning.state import BROKEN_RULE, read_entries
from kakuro_cp.reasoning.steps import Step
from kakuro_cp.shared.masks import is_single, lowest, values_of
from kakuro_cp.shared.words import Place, sentence

if TYPE_CHECKING:
    from kakuro_cp.drawing.shapes import Drawing

# More wrong entries than this would hide the rule that they break.
_MOST_ENTRIES_BLAMED = 4


class Progress(NamedTuple):
    """The first `known` entries of a `log` that all the steps of a path share, and those supposed.

    `values` has those that each place may take from the start, and `fixed` the places with one.
    """

    puzzle: PencilPuzzle
    values: Mapping[Place, tuple[int, ...]]
    fixed: Mapping[Place, int]
    log: Sequence[tuple[Place, int]]
    known: int
    supposed: Mapping[Place, int] = {}

    def entries(self) -> Entries:
        return {**self.fixed, **dict(self.log[: self.known]), **self.supposed}


@dataclass(frozen=True)
class PencilStep(Step):
    """Its `cells` may be edges, and a placement of 0 says that nothing goes there."""

    position: Progress = field(compare=False, repr=False)  # type: ignore[assignment]

    @property
    def candidates(self) -> dict[Place, tuple[int, ...]]:
        entries = self.position.entries()
        return {place: left for place, left in self.position.values.items() if place not in entries}

    def show(self) -> str:
        """The grid after it, as text that `hint` takes for a state."""
        entries = self.position.entries() | {(r, c): value for r, c, value in self.placements}
        for row, col, _ in self.eliminations:
            del entries[row, col]
        return self.puzzle.show(self.puzzle.solution_of({**entries, **self.position.fixed}))

    def picture(self, solution: Any = None) -> "Drawing":
        """Its grounds are yellow, what it decides green, and what is wrong red."""
        from kakuro_cp.drawing.highlights import FAULT, FOCUS, NOTICE, Highlights

        placed = {(row, col): value for row, col, value in self.placements}
        colours = dict.fromkeys(self.cells, NOTICE) | dict.fromkeys(placed, FOCUS)
        colours |= {(row, col): FAULT for row, col, _ in self.eliminations}
        after = self.puzzle.solution_of(self.position.entries() | placed)
        return self.puzzle.picture(after, Highlights(colours, candidates={}))


def explain(puzzle: PencilPuzzle, is_partial: bool, meter: Meter, language: str) -> Explanation:
    tutor = _Tutor(puzzle, *first_solution(puzzle, meter, is_partial), {}, meter, language)
    steps, entries = list(tutor.steps()), dict(tutor.log)
    left = {place: values for place, values in tutor.values.items() if place not in entries}
    return Explanation(steps, Candidates(left, puzzle, tutor.fixed | entries))


def hint(puzzle: PencilPuzzle, state: Any, meter: Meter, language: str) -> Step | None:
    """A player who has made every mark has finished, without noting each place that has none."""
    entries = read_entries(puzzle, state)
    tutor = _Tutor(puzzle, only_solution(puzzle, meter), True, entries, meter, language)
    if wrong := {place: held for place, held in entries.items() if held != tutor.answer[place]}:
        return tutor.mistake(wrong)
    if all(place in entries for place, value in tutor.answer.items() if value):
        return None
    return next(tutor.steps(), None)


class _Tutor:
    def __init__(
        self,
        puzzle: PencilPuzzle,
        solution: Sequence[int],
        is_unique: bool,
        entries: Entries,
        meter: Meter,
        language: str,
    ) -> None:
        self.puzzle, self.language, self.places = puzzle, language, puzzle.places
        premises = Premises(puzzle.model(), len(solution))
        self.finder = Finder(premises, solution, meter, is_unique)
        self.names = Names(puzzle, premises)
        self.answer = dict(zip(self.places, solution))
        domains = dict(zip(self.places, premises.model.domains))
        self.fixed = {place: lowest(mask) for place, mask in domains.items() if is_single(mask)}
        self.values = {p: values_of(mask) for p, mask in domains.items() if p not in self.fixed}
        self.log = [(p, value) for p, value in entries.items() if value != self.fixed.get(p)]

    def steps(self) -> Iterator[Step]:
        tracer, entered = Tracer(self.finder, self.places), dict(self.log)
        for core in self.finder.cores([v for v, p in enumerate(self.places) if p in entered]):
            yield self._deduction(core, tracer.grounds(core))
            self.log += self._answers(core.places).items()

    def mistake(self, wrong: Entries) -> Step:
        """A broken rule comes before entries that cannot be completed."""
        for violation in self.puzzle.partial_check(self.fixed | dict(self.log)):
            blamed = {place: wrong[place] for place in violation.cells if place in wrong}
            text: object = violation.message
            if 0 < len(blamed) <= _MOST_ENTRIES_BLAMED:
                text = Message("core.broken", fault=text, facts=facts(self.puzzle, blamed))
            return self._step(BROKEN_RULE, text, violation.cells, erased=blamed)
        first = facts(self.puzzle, dict([min(wrong.items())]))
        text = Fitting(
            Message("core.wrong", facts=facts(self.puzzle, wrong)),
            Message("core.many_wrong", count=len(wrong), first=first),
        )
        return self._step(DEAD_END, text, sorted(wrong), erased=wrong)

    def _deduction(self, core: Core, grounds: Grounds) -> Step:
        placed, read = self._answers(core.places), self._answers(grounds.entries)
        names = self.names.of(grounds.premises)
        reasons = (
            [names, Message("core.premises", count=len(names), first=names[0])] if names else []
        )
        wordings = [
            Message(key, facts=known, grounds=reason, result=outcome)
            for reason in reasons or [Message("core.rules")]
            for outcome in self._outcomes(placed)
            for key, known in self._openings(read)
        ]
        if core.proof == "search":
            wordings = [Message("core.searched", step=wording) for wording in wordings]
        cells = [*read, *self.names.marked(grounds.premises), *placed]
        links = tuple(self._links(placed, grounds)) if grounds.links else ()
        return self._step(rated(core)[0], Fitting(*wordings), cells, placed, links=links)

    def _openings(self, read: Entries) -> list[tuple[str, object]]:
        if not read:
            return [("core.by", "")]
        return [("core.given", facts(self.puzzle, read)), ("core.marked", len(read))]

    def _outcomes(self, placed: Entries) -> Iterator[object]:
        """Ever shorter. A mark says more than a blank."""
        yield facts(self.puzzle, placed)
        marks = {place: value for place, value in placed.items() if value}
        if blanks := marks and len(placed) - len(marks):
            yield Message("core.rest_empty", marks=facts(self.puzzle, marks), count=blanks)
        first = facts(self.puzzle, dict([min((marks or placed).items())]))
        yield Message("core.decided", count=len(placed), first=first)

    def _links(self, placed: Entries, grounds: Grounds) -> Iterator[Step]:
        """From the opposite of what is placed to a dead end. Alike links in a row are one."""
        ((place, value),) = placed.items()
        others = [other for other in self.values[place] if other != value]
        cases = Series([self.puzzle.stated([place], other) for other in others], "or")
        supposed = {} if others[1:] else {place: others[0]}
        yield self._step(ASSUMPTION, Message("core.suppose", cases=cases), [place], supposed)
        *links, end = grounds.links
        for _, run in groupby(links, lambda link: say(self.names.of(link.premises))):
            alike = list(run)
            premises = [premise for link in alike for premise in link.premises]
            found = {self.places[v]: held for link in alike for v, held in link.values.items()}
            names = self.names.of(premises) or Message("core.rules")
            text = Message("core.by", grounds=names, result=facts(self.puzzle, found))
            yield self._step(BANDS[0].name, text, self.names.marked(premises), found, supposed)
            supposed = supposed | found
        text = Message("core.fails", grounds=self.names.of(end.premises) or [Message("core.rules")])
        yield self._step(DEAD_END, text, self.names.marked(end.premises), supposed=supposed)

    def _answers(self, variables: Sequence[int]) -> Entries:
        return {self.places[variable]: self.finder.solution[variable] for variable in variables}

    def _step(
        self,
        technique: str,
        text: object,
        cells: Sequence[Place],
        placed: Entries | None = None,
        supposed: Entries | None = None,
        erased: Entries | None = None,
        links: tuple[Step, ...] = (),
    ) -> Step:
        return PencilStep(
            technique,
            sentence(say(text, self.language)),
            tuple(dict.fromkeys(cells)),
            tuple((*place, value) for place, value in (placed or {}).items()),
            tuple((*place, value) for place, value in (erased or {}).items()),
            Progress(self.puzzle, self.values, self.fixed, self.log, len(self.log), supposed or {}),
            links=links,
            language=self.language,
            wording=text,
        )
