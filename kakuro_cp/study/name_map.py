"""The way back from what MiniZinc or an SMT solver printed, through a listing's heading."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from kakuro_cp.encoders.listing import HEADING, VERSION
from kakuro_cp.errors import PuzzleError, quoted
from kakuro_cp.formats import parse
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.solving.session import Session
from kakuro_cp.study.variable_map import VariableMap

_FIRST_LINE = re.compile(rf"^\ufeff?[%;] {HEADING}(.*)", re.MULTILINE)
_VALUE = re.compile(r"\b([a-z]\w*)(?: =)?\s+([0-9]{1,9})[;)]")
_END_OF_SOLUTION = "----------"


@dataclass(frozen=True, repr=False)
class NameMap:
    """`words` has each model variable's name in the file, or the digits of its only value."""

    puzzle: Puzzle
    words: Sequence[str]

    @classmethod
    def read(cls, text: str, puzzle: Puzzle | None = None) -> Self:
        words: list[str] = []
        for number, line in enumerate(text.splitlines(), 1):
            if (first := _FIRST_LINE.match(line)) and first[1].strip() != str(VERSION):
                raise PuzzleError(f"version {quoted(first[1])} needs a newer kakuro_cp", number)
            if words and not line[1:].startswith(" values "):
                break
            key, _, rest = line[2:].partition(" ")
            if key == "values":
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
        if not well_formed or len(words) != len(puzzle.model().domains):
            raise PuzzleError("the list of values is damaged, or is for another puzzle")
        return cls(puzzle, words)

    def decode(self, output: Iterable[int] | str) -> Any:
        """The last solution that the solver printed, checked; None if it says there is none."""
        if not isinstance(output, str):
            raise PuzzleError(f"expected the text that the solver printed, not {quoted(output)}")
        said = set(map(str.strip, output.removeprefix("\ufeff").splitlines()))
        if said & {"unsat", "=====UNSATISFIABLE====="}:
            return None
        if undecided := said & {"unknown", "timeout", "=====UNKNOWN=====", "=====ERROR====="}:
            raise PuzzleError(f"the solver reached no verdict: it says {min(undecided)}")
        if not said & {"sat", _END_OF_SOLUTION}:
            raise PuzzleError("found no solution: expected what MiniZinc or an SMT solver prints")
        last = output if "sat" in said else output.split(_END_OF_SOLUTION)[-2]
        printed = dict(_VALUE.findall(last))
        texts = [word if word.isdigit() else printed.get(word) for word in self.words]
        solution = self.puzzle.decode(self._completed([int(t) if t else None for t in texts]))
        if violations := self.puzzle.check(solution):
            raise PuzzleError(f"the assignment is not a solution: {violations[0]}")
        return solution

    def _completed(self, values: list[int | None]) -> Sequence[int]:
        """MiniZinc prints only the answer variables, so the others are found again."""
        model = self.puzzle.model()
        answer = set(model.answer_variables)
        for variable, (value, mask) in enumerate(zip(values, model.domains)):
            name = self.words[variable]
            if value is None and variable in answer:
                raise PuzzleError(f"the assignment gives {name} no value; it may be cut short")
            if value is not None and not mask >> value & 1:
                raise PuzzleError(f"the assignment is not a solution: {name} cannot be {value}")
        if None not in values:
            return [value for value in values if value is not None]
        known = [mask if v is None else 1 << v for v, mask in zip(values, model.domains)]
        if not (found := Session(model).search(known, limit=1).solutions):
            raise PuzzleError("the assignment is not a solution: it breaks a constraint")
        return found[0]


def read_map(text: str, puzzle: Puzzle | None = None) -> NameMap | VariableMap:
    """The map in any text that `encode` writes. `puzzle` is needed if JSON could not hold it."""
    return (NameMap if _FIRST_LINE.search(text) else VariableMap).read(text, puzzle)
