"""A deduction as callers see it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from kakuro_cp.language.messages import Message, say
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.puzzles.base import Pictured
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.reasoning.board import Finding
from kakuro_cp.reasoning.following import links_of
from kakuro_cp.reasoning.worksheet import Position, Worksheet
from kakuro_cp.shared.masks import values_of
from kakuro_cp.shared.words import Cell, sentence

if TYPE_CHECKING:
    from kakuro_cp.drawing.shapes import Drawing

Candidate = tuple[int, int, int]


@dataclass(frozen=True)
class Step(Pictured):
    """One deduction or mistake.

    technique:     its English name.
    text:          the reasoning, in the step's `language`.
    cells:         those that it rests on.
    placements:    the digits that it places, as (row, col, digit).
    eliminations:  the candidates that it rules out, or the entries to erase, in the same form.
    parts:         the deductions of a hint that takes several to reach a digit.
    links:         the steps of a contradiction, from its assumption to its dead end.
    """

    technique: str
    text: str
    cells: tuple[Cell, ...]
    placements: tuple[Candidate, ...]
    eliminations: tuple[Candidate, ...]
    position: Position = field(compare=False, repr=False)
    parts: tuple["Step", ...] = field(default=(), repr=False)
    links: tuple["Step", ...] = field(default=(), repr=False)
    language: str = field(default="en", repr=False, kw_only=True)
    wording: object = field(default=None, compare=False, repr=False, kw_only=True)
    """The text of a single deduction, before it is put into a language."""

    @property
    def name(self) -> str:
        """The technique's name in the step's language."""
        return say(Phrase(self.technique), self.language)

    @property
    def puzzle(self) -> GridPuzzle:
        return self.position.puzzle

    @property
    def candidates(self) -> dict[Cell, tuple[int, ...]]:
        """The digits that each open cell may hold before the step."""
        return self.position.open_cells()

    def picture(self, solution: Any = None) -> "Drawing":
        """The step on the candidates that it starts from, whatever `solution` is."""
        from kakuro_cp.drawing.highlights import of_deduction

        before = self.position.grid()
        after, marked = of_deduction(before, self.cells, self.placements, self.eliminations)
        return self.puzzle.picture(after, marked._replace(candidates=self.candidates))

    def to_dict(self) -> dict[str, Any]:
        """Each of the `candidates` is (row, col, digits)."""
        names = "technique", "text", "cells", "placements", "eliminations"
        record = {name: getattr(self, name) for name in names}
        record["candidates"] = tuple((*cell, digits) for cell, digits in self.candidates.items())
        for name, steps in (("parts", self.parts), ("links", self.links)):
            if steps:
                record[name] = [step.to_dict() for step in steps]
        return record

    def __str__(self) -> str:
        heading = say(Message("step.heading", technique=self.name), self.language)
        own = [f"{heading} {self.text}", *(f"  {link.text}" for link in self.links)]
        return "\n".join(map(str, self.parts or own))


def step_from(technique: str, finding: Finding, board: Worksheet) -> Step:
    """For a finding that is yet to be applied to the board."""
    at, links = board.at, []
    finding = (finding.fuller and finding.fuller(board)) or finding
    if finding.chain:
        trial = board.fork()
        links = [step_from(*link, trial) for link in links_of(finding.chain, trial)]
    cells = [cell for link in links for cell in link.cells] or map(at, finding.cells)
    return Step(
        technique,
        sentence(say(finding.text, board.setting.language)),
        tuple(dict.fromkeys(cells)),
        ((*at(finding.place[0]), finding.place[1]),) if finding.place else (),
        tuple((*at(cell), d) for cell, mask in finding.remove.items() for d in values_of(mask)),
        board.now(),
        links=tuple(links),
        language=board.setting.language,
        wording=finding.text,
    )
