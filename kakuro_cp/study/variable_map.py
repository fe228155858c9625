"""The way back from SAT literals to a solution, and its form as comments in DIMACS or OPB.

The comments hold all that decoding needs, so a stored file does not depend on how a later
release numbers its SAT variables.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

from kakuro_cp.backends.solver_output import literals_in
from kakuro_cp.encoders.formula import Formula
from kakuro_cp.errors import ParseError, PuzzleError, quoted
from kakuro_cp.formats import dumps, parse
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.shared.arguments import as_tuple, whole_number

VERSION = 1

_FIRST_LINE = "c kakuro-cp variable map, version "
_VARIABLE = re.compile(r"c var ([0-9]{1,9}) (.*?)(?: \[x([0-9]{1,9})=([0-9]{1,9})\])?")
_LAST_LINES = ("p ", "c variables ")  # The WCNF of 2022 has no p line.
_VALUES_A_LINE = 40
_ESCAPED_CNF = r" \u0063nf"


@dataclass(frozen=True, repr=False)
class VariableMap:
    """`assignments[n - 1]` is the (model variable, value) that SAT variable n asserts.

    `defaults` has the value of each model variable for which no literal is true.
    """

    puzzle: Puzzle
    labels: Mapping[int, str]
    assignments: Sequence[tuple[int, int]]
    defaults: Sequence[int]

    @classmethod
    def of(cls, puzzle: Puzzle, formula: Formula) -> Self:
        own = [pair for pair in formula.assignments if pair[0] < formula.source_variables]
        defaults = [max(0, value) for value in formula.decode([])]  # An empty domain gives -1.
        return cls(puzzle, formula.labels(), own, defaults)

    def decode(self, literals: Iterable[int] | str | None) -> Any:
        """The checked solution for literals in any order, or for a solver's output as text.

        It is None if the solver refuted the formula.
        """
        if isinstance(literals, str):
            literals = literals_in(literals, len(self.labels))
        if literals is None:
            return None
        values = self._values(self._true_variables(literals))
        try:
            solution = self.puzzle.decode(values)
        except (LookupError, ValueError):
            raise ParseError("the variable map is damaged, or is for another puzzle") from None
        if violations := self.puzzle.check(solution):
            raise PuzzleError(f"the assignment is not a solution: {violations[0]}")
        return solution

    def _true_variables(self, literals: Iterable[int]) -> set[int]:
        top = len(self.labels)
        what = f"a literal of this formula of {top:,} variables"
        given = {whole_number(n, what, -top, top) for n in as_tuple(literals, "the literals")}
        if clash := [n for n in given if n > 0 and -n in given]:
            raise PuzzleError(f"the assignment has both {min(clash)} and {-min(clash)}")
        return {n for n in given if n > 0}

    def _values(self, true: set[int]) -> list[int]:
        values = list(self.defaults)
        chosen: dict[int, int] = {}
        for number, (variable, value) in enumerate(self.assignments, 1):
            if number in true:
                if (other := chosen.setdefault(variable, number)) != number:
                    both = f"{self.labels[other]} and {self.labels[number]}"
                    raise PuzzleError(f"the assignment has both {both}")
                values[variable] = value
        # Only a Boolean has no literal for its default value.
        for number, (variable, value) in enumerate(self.assignments, 1):
            if variable not in chosen and value == values[variable]:
                name = self.labels[number].rpartition("=")[0]
                raise PuzzleError(f"the assignment gives {name} no value; it may be cut short")
        return values

    def comments(self) -> Iterator[str]:
        yield f"{_FIRST_LINE}{VERSION}"
        with suppress(PuzzleError):  # What JSON cannot hold is passed to `decode` instead.
            yield comment(f"puzzle {dumps(self.puzzle, 'json').strip()}")
        for start in range(0, len(self.defaults), _VALUES_A_LINE):
            yield "c defaults " + " ".join(map(str, self.defaults[start : start + _VALUES_A_LINE]))
        asserted = [f" [x{variable}={value}]" for variable, value in self.assignments]
        asserted += [""] * (len(self.labels) - len(asserted))
        for (number, label), meaning in zip(self.labels.items(), asserted):
            yield comment(f"var {number} {' '.join(label.split())}{meaning}")

    def opb_comments(self) -> list[str]:
        return [f"*{line[1:]}" for line in (*self.comments(), f"c variables {len(self.labels)}")]

    @classmethod
    def read(cls, text: str, puzzle: Puzzle | None = None) -> Self:
        """The map in a DIMACS, WCNF or OPB text. `puzzle` is needed if JSON could not hold it."""
        labels: dict[int, str] = {}
        assignments: list[tuple[int, int]] = []
        defaults: list[int] = []
        for number, line in _map_lines(text):
            words = line.split()
            if words[1:2] == ["puzzle"] and puzzle is None:
                try:
                    puzzle = parse(line.partition("puzzle")[2], format="json")
                except PuzzleError as error:
                    raise ParseError(error.cause, number) from None
            elif words[1:2] == ["defaults"] and re.fullmatch(r"(\s+[0-9]{1,9})*", line[10:]):
                defaults += map(int, words[2:])
            elif (match := _VARIABLE.fullmatch(line)) and int(match[1]) == len(labels) + 1:
                labels[len(labels) + 1] = match[2].replace(_ESCAPED_CNF, " cnf")
                if match[3]:
                    assignments.append((int(match[3]), int(match[4])))
                    if len(assignments) != len(labels) or int(match[3]) >= len(defaults):
                        raise ParseError("the variable map is damaged above this line", number)
            elif words[1:2] in (["var"], ["defaults"]):
                raise ParseError(f"the variable map is damaged at {quoted(line)}", number)
            elif line.startswith(_LAST_LINES) and words[2:3] != [str(len(labels))]:
                raise ParseError(f"the variable map has only {len(labels):,} variables", number)
        if puzzle is None:
            raise PuzzleError(
                "the variable map names no puzzle, as JSON could not hold it; pass it to decode"
            )
        return cls(puzzle, labels, assignments, defaults)


def comment(text: str) -> str:
    """drat-trim takes the first "cnf" before a number for the header, even in a comment.

    So the word is written with an escape, which JSON undoes by itself.
    """
    return f"c {text}".replace(" cnf", _ESCAPED_CNF)


def _map_lines(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines below the map's first one, down to the DIMACS header."""
    stripped = map(str.strip, text.removeprefix("\ufeff").splitlines())
    lines = enumerate((f"c{line[1:]}" if line[:1] == "*" else line for line in stripped), 1)
    number, line = next((pair for pair in lines if pair[1].startswith(_FIRST_LINE)), (0, ""))
    if not number:
        raise ParseError("there is no variable map: expected a file that `kakuro-cp encode` wrote")
    if (version := line.removeprefix(_FIRST_LINE)) != str(VERSION):
        raise PuzzleError(f"variable map version {quoted(version)} needs a newer kakuro_cp", number)
    for number, line in lines:
        if line:
            yield number, line
        if line.startswith(_LAST_LINES):
            return
    raise ParseError("the file ends inside its variable map", number)
