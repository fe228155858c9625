"""A deduction as callers see it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from kakuro_cp.language import Phrase, say
from kakuro_cp.puzzles.base import Grid, Pictured, as_rows
from kakuro_cp.puzzles.grid import GridPuzzle
from kakuro_cp.reasoning.board import Board, Finding
from kakuro_cp.shared.masks import values_of
from kakuro_cp.shared.words import Cell, sentence

if TYPE_CHECKING:
    from kakuro_cp.drawing.shapes import Drawing

Candidate = tuple[int, int, int]


class Position(NamedTuple):
    """The first `known` of the (cell, digit) pairs in `placed`, which a path's steps share."""

    puzzle: GridPuzzle
    placed: Sequence[tuple[int, int]]
    known: int

    def grid(self) -> Grid:
        digits = [0] * (self.puzzle.rows * self.puzzle.cols)
        for cell, digit in islice(self.placed, self.known):
            digits[cell] = digit
        return as_rows(digits, self.puzzle.cols)


@dataclass(frozen=True)
class Step(Pictured):
    """One deduction or mistake. Placements and eliminations are (row, col, digit).

    A hint that takes several deductions to reach a digit lists them in `parts`.
    """

    technique: str
    text: str
    cells: tuple[Cell, ...]
    placements: tuple[Candidate, ...]
    eliminations: tuple[Candidate, ...]
    position: Position = field(compare=False, repr=False)
    parts: tuple["Step", ...] = field(default=(), repr=False)
    language: str = field(default="en", repr=False, kw_only=True)

    @property
    def name(self) -> str:
        """The technique's name in the step's language."""
        return say(Phrase(f"technique.{self.technique}"), self.language)

    @property
    def puzzle(self) -> GridPuzzle:
        return self.position.puzzle

    def picture(self, solution: Any = None) -> "Drawing":
        """The grid after the step, whatever `solution` is."""
        from kakuro_cp.drawing.highlights import of_deduction

        before = self.position.grid()
        after, marked = of_deduction(before, self.cells, self.placements, self.eliminations)
        return self.puzzle.picture(after, marked)

    def to_dict(self) -> dict[str, Any]:
        names = "technique", "text", "cells", "placements", "eliminations"
        parts = {"parts": [part.to_dict() for part in self.parts]} if self.parts else {}
        return {name: getattr(self, name) for name in names} | parts

    def __str__(self) -> str:
        heading = say(Phrase("step.heading", technique=self.name), self.language)
        return "\n".join(map(str, self.parts)) or f"{heading} {self.text}"


def step_from(technique: str, finding: Finding, board: Board) -> Step:
    at = board.position
    return Step(
        technique,
        sentence(say(finding.text, board.setting.language)),
        tuple(map(at, dict.fromkeys(finding.cells))),
        ((*at(finding.place[0]), finding.place[1]),) if finding.place else (),
        tuple((*at(cell), d) for cell, mask in finding.remove.items() for d in values_of(mask)),
        Position(board.puzzle, board.placed, len(board.placed)),
        language=board.setting.language,
    )
