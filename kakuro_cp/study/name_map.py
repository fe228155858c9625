"""The way back from the values that a solver printed by name, through a listing's heading."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

from kakuro_cp.encoders.listing import HEADING, VERSION
from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats import parse
from kakuro_cp.model import Model, Values
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.shared.masks import lowest
from kakuro_cp.solving.session import Session
from kakuro_cp.study.printed_values import Printed, last_solution
from kakuro_cp.study.variable_map import VariableMap

_FIRST_LINE = re.compile(rf"^\ufeff?(?:[%;]|<!--) {HEADING}", re.MULTILINE)
_COMMENT = re.compile(r"\ufeff?(?:[%;] (.*)|<!-- (.*) -->\s*)")


@dataclass(frozen=True, repr=False)
class NameMap:
    """`words` has each model variable's name in the file, or the digits of its only value.

    Only the answer variables keep their places from one release's model to the next.
    """

    puzzle: Puzzle
    words: Sequence[str]

    @classmethod
    def read(cls, text: str, puzzle: Puzzle | None = None) -> Self:
        words: list[str] = []
        for number, comment in _comments(text):
            key, _, rest = comment.partition(" ")
            if words and key != "values":
                break
            if comment.startswith(HEADING):
                if (version := comment.removeprefix(HEADING).strip()) != str(VERSION):
                    raise PuzzleError(f"version {quoted(version)} needs a newer kakuro_cp", number)
            elif key == "values":
                words += rest.split()
            elif key == "puzzle" and puzzle is None:
                try:
                    puzzle = parse(rest, format="json")
                except PuzzleError as error:
                    raise PuzzleError(error.cause, number) from None
        if puzzle is None:
            raise PuzzleError(
                "the file names no puzzle, as JSON could not hold it; pass it to decode"
            )
        well_formed = all(re.fullmatch(r"[a-z]\w*|[0-9]{1,9}", word) for word in words)
        if not well_formed or len(words) <= max(puzzle.model().answer_variables, default=-1):
            raise PuzzleError("the list of values is damaged, or is for another puzzle")
        return cls(puzzle, words)

    def decode(self, output: Iterable[int] | str) -> Any:
        """The last solution that the solver printed, checked; None if it says there is none."""
        if not isinstance(output, str):
            raise PuzzleError(f"expected the text that the solver printed, not {quoted(output)}")
        if (printed := last_solution(output)) is None:
            return None
        solution = self.puzzle.decode(self._values(self.puzzle.model(), printed))
        if violations := self.puzzle.check(solution):
            raise PuzzleError(f"the assignment is not a solution: {violations[0]}")
        return solution

    def _values(self, model: Model, printed: Printed) -> Values:
        """Those outside the answer are found again, unless they were printed and still fit."""
        given = [int(word) if word.isdigit() else printed.values.get(word) for word in self.words]
        answer = {}
        for variable in model.answer_variables:
            name, value, domain = self.words[variable], given[variable], model.domains[variable]
            if value is None and not printed.rest_is_free:
                raise PuzzleError(f"the assignment gives {name} no value; it may be cut short")
            answer[variable] = given[variable] = value = lowest(domain) if value is None else value
            if value < 0 or not domain >> value & 1:
                raise PuzzleError(f"the assignment is not a solution: {name} cannot be {value}")
        if len(answer) == len(model.domains):
            return [answer[variable] for variable in range(len(answer))]
        values = [value for value in given if value is not None]
        if len(values) == len(given) and model.is_solution(values):
            return values
        known = [1 << answer[v] if v in answer else mask for v, mask in enumerate(model.domains)]
        if not (found := Session(model).search(known, limit=1).solutions):
            raise PuzzleError("the assignment is not a solution: it breaks a constraint")
        return found[0]


def _comments(text: str) -> Iterator[tuple[int, str]]:
    """Each line's number and its comment, which is empty for a line of code."""
    for number, line in enumerate(text.splitlines(), 1):
        match = _COMMENT.fullmatch(line)
        yield number, (match[1] or match[2] or "") if match else ""


def read_map(text: str, puzzle: Puzzle | None = None) -> NameMap | VariableMap:
    """The map in any text that `encode` writes. `puzzle` is needed if JSON could not hold it."""
    return (NameMap if _FIRST_LINE.search(text) else VariableMap).read(text, puzzle)
